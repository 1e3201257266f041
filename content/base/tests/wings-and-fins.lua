-- Run these with: cycad mod test base
local function doing(animal, behaviour) return function() return animal:behaviour() == behaviour end end

local function stage(animal) return animal:get("travel").stage end

local function height(thing) return select(3, thing:position()) end

test.scenario{ name = "perched pteranodons are put up together, soar, and come down again", run = function()
  local near, far = cycad.spawn("pteranodon", 0, 22, { heading = 180 }), cycad.spawn("pteranodon", 6, 36)
  pilot.wait(2)
  assert(near:behaviour() == "base:perch" and stage(near) == "grounded")
  cycad.player:teleport(0, 13)
  pilot.wait_until(function() return stage(near) == "flying" and stage(far) == "flying" end, 3)
  pilot.wait_until(doing(near, "base:soar"), 20)
  assert(height(near) > 8 and near:distance(cycad.player) > 15)
  near:set_drive("fatigue", 1)
  pilot.wait_until(function() return stage(near) == "grounded" end, 40)
  assert(near:distance(cycad.player) > 12)
end }

test.scenario{ name = "a pteranodon fishes without getting wet, and falls when it is shot", level = "tests/lagoon.toml", run = function()
  local flier = cycad.spawn("pteranodon", 30, 25)
  cycad.player:teleport(-100, -100)
  flier:set_drive("hunger", 0.8)
  local lowest, bit = math.huge, false
  pilot.wait_until(function()
    if cycad.water(flier:position()) then lowest = math.min(lowest, height(flier)) end
    bit = bit or flier:action() == "bite"
    return flier:drive("hunger") < 0.6
  end, 40)
  assert(bit and lowest > 0.1 and lowest < 2, "its lowest was " .. lowest)
  flier:set_drive("fatigue", 0)
  pilot.wait_until(function() return height(flier) > 10 end, 20)
  flier:hurt(1000)
  pilot.wait_until(function() return height(flier) < 1 end, 4)
end }

test.scenario{ name = "a mosasaurus cruises and breathes, and leaves alone who stays ashore", level = "tests/lagoon.toml", run = function()
  local swimmer, deepest, breathed = cycad.spawn("mosasaurus", 0, 60, { heading = 180 }), 0, false
  cycad.player:teleport(0, 16)
  pilot.wait(1)
  pilot.wait_until(function()
    assert(stage(swimmer) == "swimming" and swimmer:behaviour() ~= "base:ambush")
    deepest = math.min(deepest, height(swimmer))
    breathed = breathed or swimmer:behaviour() == "base:breathe" and height(swimmer) > -1.2
    return breathed and deepest < -2
  end, 80)
  assert(cycad.player:health() == 100)
end }

test.scenario{ name = "a mosasaurus warns, and then takes a wader", level = "tests/lagoon.toml", run = function()
  local swimmer, y = cycad.spawn("mosasaurus", 5, 60, { heading = 180 }), 18
  while cycad.ground(0, y) > -1.2 do y = y + 0.25 end
  cycad.player:teleport(0, y)
  pilot.wait_until(function() return swimmer:action() == "threaten" end, 20)
  local warned = cycad.time()
  pilot.wait_until(function() return swimmer:action() == "bite" end, 8)
  assert(cycad.time() - warned > 0.4 and cycad.player:health() == 100)
  pilot.wait_until(function() return cycad.player:health() < 100 end, 8)
end }

local function facing_a_spitter()
  local spitter = cycad.spawn("dilophosaurus", 0, 16, { heading = 180 })
  pilot.wait_until(function() return spitter:action() == "threaten" end, 10)
  assert(spitter:behaviour() == "base:spit")
  return spitter
end

test.scenario{ name = "a dilophosaurus spreads its frill, spits, and closes on the blinded", seeds = 2, run = function()
  local spitter, warned = facing_a_spitter(), cycad.time()
  pilot.wait_until(function() return cycad.player:get("blindness") end, 3)
  assert(cycad.time() - warned > 1 and cycad.player:health() < 100)
  pilot.wait_until(function() return spitter:distance(cycad.player) < 4 end, 6)
end }

test.scenario{ name = "a sidestep beats the spit", seeds = 2, run = function()
  local spitter = facing_a_spitter()
  pilot.wait_until(function() return spitter:action() == "bite" end, 3)
  pilot.walk_to(2, 0)
  pilot.wait(0.5)
  assert(not cycad.player:get("blindness") and cycad.player:health() == 100)
end }
