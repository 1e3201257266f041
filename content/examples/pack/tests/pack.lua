local function until_set()
  pilot.wait_until(function() return cycad.find("leader"):behaviour() == "pack:bait" end, 4)
  return cycad.find("leader"), cycad.find("left"), cycad.find("right")
end

test.scenario{ name = "the leader baits while the others come round through cover", level = "pack:clearing", seeds = 3, run = function()
  local player, sprung = cycad.player, false
  cycad.on("pack:sprung", function() sprung = true end)
  local leader, left, right = until_set()
  pilot.wait_until(function() return sprung end, 24)
  assert(player:sees(leader) and leader:distance(player) > 12)
  for _, flanker in ipairs{ left, right } do
    assert(#test.memory(flanker).used > 0, flanker.name .. " took no cover")
    assert(math.abs(player:bearing(flanker)) > 80 and flanker:distance(player) < 18)
  end
  assert(player:bearing(left) * player:bearing(right) < 0, "both came by one side")
  pilot.wait_until(function() return player:health() < 100 end, 15)
end }

test.scenario{ name = "they rout when their leader dies", level = "pack:clearing", seeds = 3, run = function()
  pilot.take("rifle")
  local leader, left, right = until_set()
  while leader:alive() do assert(pilot.fire(leader), "out of rounds") end
  pilot.wait(8)
  for _, other in ipairs{ left, right } do assert(other:behaviour() == "pack:rout" and other:distance(cycad.player) > 60) end
end }

test.scenario{ name = "they work the latch of the shed that the player is in", level = "pack:clearing", seeds = 3, run = function()
  until_set()
  cycad.player:teleport(0, -10.5)
  pilot.wait_until(function() return not cycad.find("door"):get("latch") end, 45)
  pilot.wait_until(function() return cycad.player:health() < 100 end, 30)
end }
