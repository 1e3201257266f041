test.scenario{ name = "it follows the player and does no harm", seeds = 3, run = function()
  local compy = cycad.spawn("compy", 0, -8)
  pilot.walk_to(10, 20)
  pilot.wait_until(function() return compy:distance(cycad.player) < 4 end, 10)
  assert(cycad.player:health() == 100)
end }
