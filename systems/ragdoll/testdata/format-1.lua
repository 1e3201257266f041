cycad.on("start", function() cycad.find("dead"):hurt(1000) end)
