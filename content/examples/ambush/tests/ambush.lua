test.scenario{ name = "it keeps still until the player is near", seeds = 3, run = function()
  local raptor = cycad.spawn("raptor", 0, 30, { heading = 180 })
  pilot.walk_to(0, 15)
  assert(raptor:behaviour() == "ambush:lurk" and raptor:distance(0, 30) < 1)
  pilot.walk_to(0, 20)
  pilot.wait_until(function() return cycad.player:health() < 100 end, 10)
end }
