-- Fights at close quarters. Run these with: cycad mod test base
local util = require "ai.util"

local player = cycad.player
local REACTION_SECONDS = 0.25 -- from seeing a warning to moving

local function hungry(species, x, y)
  local hunter = cycad.spawn(species, x, y, { heading = util.heading(x, y, 0, 0) })
  hunter:set_drive("hunger", 1)
  return hunter
end

--- Turns the view towards a thing's chest, no faster than a hand on a mouse.
local function track(thing)
  local heading, pitch, x, y, z = pilot.view()
  local to_x, to_y, to_z = thing:point(0, 0.5, 0.1)
  local function gently(degrees) return math.max(-4, math.min(4, degrees)) end
  local rise = math.deg(math.atan2(to_z - z, util.distance(x, y, to_x, to_y)))
  pilot.turn(gently(util.turn(heading, util.heading(x, y, to_x, to_y))), gently(rise - pitch))
end

--- Faces a raptor and sidesteps each warning, until a function that is called every tick returns true.
local function dodge(raptor, done)
  local side, warned_at = 1, nil
  while player:alive() and not done() do
    local action = raptor:action()
    if action == "threaten" and not warned_at then
      side, warned_at = -side, cycad.time()
    elseif action == nil then
      warned_at = nil
    end
    pilot.move(0, warned_at and cycad.time() - warned_at > REACTION_SECONDS and side or 0)
    track(raptor)
    pilot.wait()
  end
end

test.scenario{ name = "a raptor warns before each lunge, in view, and kills a player who stands still", seeds = 50, run = function()
  local raptor, warned, last, lunges, nearest = hungry("raptor", 0, 16), 0, nil, 0, math.huge
  pilot.wait_until(function()
    local action = raptor:action()
    if action ~= last and (action == "bite" or action == "leap") then
      assert(last == "threaten" and warned >= 0.4, "it struck after a warning of " .. warned .. " s")
      assert(math.abs(player:bearing(raptor)) < 40, "it struck from out of view")
      lunges = lunges + 1
    end
    warned, last = action == "threaten" and warned + 1 / 60 or 0, action
    nearest = math.min(nearest, raptor:distance(player))
    return not player:alive()
  end, 60)
  assert(lunges >= 2, "it killed in " .. lunges .. " lunges")
  assert(nearest > 0.7 * raptor:reach(), "its hips came within " .. nearest .. " m")
end }

test.scenario{ name = "a sidestep beats the lunge", seeds = 2, run = function()
  local raptor, lunges, last = hungry("raptor", 0, 12), 0, nil
  dodge(raptor, function()
    local action = raptor:action()
    if action ~= last and (last == "bite" or last == "leap") then lunges = lunges + 1 end
    last = action
    assert(cycad.time() < 40, "it has stopped attacking")
    return lunges == 3
  end)
  assert(player:health() == 100, "the player has " .. player:health() .. " points")
end }

-- The player holds fire until it has struck once, and aims unsteadily.
test.scenario{ name = "a player who sidesteps beats a raptor with a revolver", seeds = 50, run = function()
  local revolver = cycad.spawn("revolver", 0, 1)
  pilot.take(revolver)
  pilot.look(0)
  local raptor, fires_at = hungry("raptor", util.between(-8, 8), 16), nil
  dodge(raptor, function()
    if not fires_at and raptor:action() == "bite" then fires_at = cycad.time() + 1 end
    if fires_at and cycad.time() > fires_at and raptor:action() == nil then
      pilot.turn(util.between(-3, 3), util.between(-3, 3))
      pilot.press("use")
      fires_at = cycad.time() + 1.5
    end
    assert(cycad.time() < 60, "the fight goes on, with " .. revolver:rounds() .. " rounds left")
    return not raptor:alive() or raptor:behaviour() == "base:retreat"
  end)
  assert(player:alive())
end }

test.scenario{ name = "a club staggers a raptor", run = function()
  pilot.take(cycad.spawn("club", 0, 1))
  pilot.look(0)
  local raptor = hungry("raptor", 0, 12)
  pilot.wait_until(function()
    track(raptor)
    if raptor:action() == "bite" then pilot.press("use") end
    return raptor:staggering()
  end, 20)
end }

test.scenario{ name = "a shot staggers a raptor out of its lunge", run = function()
  pilot.take(cycad.spawn("revolver", 0, 1))
  pilot.look(0)
  local raptor = hungry("raptor", 0, 12)
  pilot.wait_until(function() track(raptor) return raptor:action() == "threaten" end, 15)
  pilot.press("use")
  pilot.wait_until(function() return raptor:staggering() end, 0.3)
  pilot.wait(1)
  assert(player:health() == 100)
end }

test.scenario{ name = "a pack keeps one in front while the others flank", seeds = 2, run = function()
  local pack = { hungry("raptor", -3, 30), hungry("raptor", 0, 30), hungry("raptor", 3, 30) }
  pilot.wait_until(function() return player:health() < 100 end, 40)
  local bearings = {}
  for i, raptor in ipairs(pack) do bearings[i] = math.abs(player:bearing(raptor)) end
  table.sort(bearings)
  assert(bearings[1] < 35 and bearings[2] > 60, "their bearings are " .. table.concat(bearings, ", "))
end }

local function perch(height, width)
  cycad.spawn("crate", 20, 0, height - width / 2, { scale = width }):freeze()
  player:teleport(20, 0, height + 1.05)
end

test.scenario{ name = "a raptor leaps at a player on a low perch", seeds = 3, run = function()
  perch(1.5, 2.5)
  hungry("raptor", 20, 14)
  pilot.wait_until(function() return player:health() < 100 end, 20)
end }

test.scenario{ name = "a raptor paces under a high perch, and gives up", run = function()
  perch(4, 4)
  local raptor = hungry("raptor", 20, 14)
  pilot.wait_until(function() return raptor:distance(player) < 6 end, 15)
  local since, x, y = cycad.time(), raptor:position()
  local walked = 0
  pilot.wait_until(function()
    assert(raptor:action() ~= "bite", "it bit at nothing")
    walked, x, y = walked + raptor:distance(x, y), raptor:position()
    return raptor:behaviour() ~= "base:attack"
  end, 30)
  assert(cycad.time() - since > 5 and walked > 6, "it paced for only " .. walked .. " m")
  assert(player:health() == 100)
end }

test.scenario{ name = "a tyrannosaur roars before it charges", run = function()
  local rex = hungry("tyrannosaurus", 0, 30)
  pilot.wait_until(function() return rex:action() == "roar" end, 15)
  assert(rex:distance(player) > 15)
  pilot.wait_until(function() return player:health() < 100 end, 15)
end }

test.scenario{ name = "a triceratops looks up, warns, and then charges", run = function()
  local animal = cycad.spawn("triceratops", 0, 12, { heading = 180 })
  pilot.wait_until(function() return animal:behaviour() == "base:watch" end, 2)
  pilot.wait(2)
  assert(animal:action() == nil)
  pilot.walk_to(0, 12 - animal:reach() - 2)
  pilot.wait_until(function() return animal:action() == "threaten" end, 3)
  pilot.wait(2)
  assert(player:health() == 100)
  pilot.wait_until(function() return player:health() < 100 end, 8)
end }

test.scenario{ name = "a shot triceratops charges, and a shot parasaur flees", run = function()
  pilot.take(cycad.spawn("revolver", 0, 1))
  local brave, timid = cycad.spawn("triceratops", 0, 16, { heading = 90 }), cycad.spawn("parasaurolophus", 0, -20, { heading = 90 })
  assert(pilot.fire(timid) and pilot.fire(brave))
  pilot.wait_until(function() return player:health() < 100 end, 12)
  assert(timid:distance(player) > 35)
end }

test.scenario{ name = "a triceratops that is stung from behind turns on a hunter", run = function()
  player:teleport(0, -60)
  local animal, raptor = cycad.spawn("triceratops", 0, 0), cycad.spawn("raptor", 0, 21)
  raptor:suspend()
  pilot.wait(1)
  animal:hurt(10, player)
  pilot.wait_until(function() return raptor:health() < select(2, raptor:health()) end, 15)
end }

test.scenario{ name = "a tyrannosaur snatches up small prey, and kills it", run = function()
  player:teleport(-280, -280)
  local prey, rex = cycad.spawn("parasaurolophus", 0, 0, { scale = 0.4 }), hungry("tyrannosaurus", 0, 18)
  prey:suspend()
  pilot.wait_until(function() return rex:holding() == prey end, 15)
  pilot.wait_until(function() return not prey:alive() end, 5)
  pilot.wait_until(function() return rex:action() == "eat" end, 15)
end }
