local BAY, HALF_WIDTH, HALF_DEPTH = 5, 20, 15 -- metres

cycad.on("start", function()
  for x = BAY / 2 - HALF_WIDTH, HALF_WIDTH, BAY do
    cycad.spawn("park:fence", x, -HALF_DEPTH + BAY)
    cycad.spawn("park:fence", x, HALF_DEPTH + BAY)
  end
  for y = BAY / 2 - HALF_DEPTH, HALF_DEPTH, BAY do
    cycad.spawn("park:fence", -HALF_WIDTH, y + BAY, { heading = 90 })
    cycad.spawn("park:fence", HALF_WIDTH, y + BAY, { heading = 90 })
  end
  cycad.act{ action = "park:hatch", species = "park:brachiosaur", position = { 7, 10 } }
  cycad.act{ action = "park:hatch", species = "park:triceratops", position = { -9, -2 } }
end)
