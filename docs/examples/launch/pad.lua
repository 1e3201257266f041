cycad.timer("again", function()
  local crate = cycad.find("crate")
  if launch.height(crate) < 1 then cycad.act{ action = "launch:up", thing = crate, impulse = 300 } end
end)

cycad.on("start", function() cycad.every(4, "again") end)
