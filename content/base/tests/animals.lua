-- Run these with: cycad mod test base
local util = require "ai.util"

local function doing(animal, behaviour) return function() return animal:behaviour() == behaviour end end

--- Builds walls 3 m high between corners that are given as x, y, x, y...
local function walls(...)
  local c = { ... }
  for i = 1, #c - 2, 2 do
    local length, heading = util.distance(c[i], c[i + 1], c[i + 2], c[i + 3]), util.heading(c[i], c[i + 1], c[i + 2], c[i + 3])
    for along = 0, length, 3 do
      local x, y = util.along(c[i], c[i + 1], heading, along)
      cycad.spawn("crate", x, y, { scale = 3 }):freeze()
    end
  end
end

test.scenario{ name = "raptors come at prey from several sides, kill it and feed", seeds = 3, run = function()
  cycad.player:teleport(-280, -280)
  local bitten_by_kin = false
  cycad.on("hurt", function(victim, _, attacker) bitten_by_kin = bitten_by_kin or attacker ~= nil and victim.species == attacker.species end)
  local prey, pack, sides = cycad.spawn("parasaurolophus", 0, 0), {}, {}
  for i = 1, 3 do pack[i] = cycad.spawn("raptor", i * 3 - 6, -45) end
  pilot.wait_until(function()
    for i, raptor in ipairs(pack) do
      if not sides[i] and raptor:distance(prey) < 8 then sides[i] = prey:heading() + prey:bearing(raptor) end
    end
    return not prey:alive()
  end, 150)
  local widest = 0
  for _, a in pairs(sides) do
    for _, b in pairs(sides) do widest = math.max(widest, math.abs((a - b + 180) % 360 - 180)) end
  end
  assert(not bitten_by_kin, "they bit each other")
  assert(widest > 60, "they closed in only " .. widest .. " degrees apart")
  pilot.wait_until(function() return pack[1]:action() == "eat" or pack[2]:action() == "eat" end, 20)
end }

test.scenario{ name = "a herd bolts from a shot and regroups", seeds = 3, run = function()
  local herd = {}
  for i = 1, 4 do herd[i] = cycad.spawn("parasaurolophus", i * 9 - 22, 22) end
  local function spread()
    local widest = 0
    for _, animal in ipairs(herd) do widest = math.max(widest, animal:distance(herd[1])) end
    return widest
  end
  pilot.take(cycad.spawn("revolver", 0, 1))
  pilot.look(180)
  assert(pilot.fire())
  for _, animal in ipairs(herd) do pilot.wait_until(doing(animal, "base:flee"), 1) end
  pilot.wait(7)
  for _, animal in ipairs(herd) do assert(animal:distance(cycad.player) > 40) end
  assert(spread() > 35, "they did not scatter")
  pilot.wait_until(function() return spread() < 25 end, 60)
end }

test.scenario{ name = "a hidden, quiet player is lost and searched for", seeds = 3, run = function()
  walls(27, -3, 33, -3, 33, 3, 27, 3, 27, 0)
  local raptor = cycad.spawn("raptor", 0, -35)
  pilot.wait_until(doing(raptor, "base:stalk"), 2)
  cycad.player:teleport(30, 0)
  pilot.hold("crouch")
  pilot.wait_until(doing(raptor, "base:search"), 3)
  pilot.wait_until(function() return raptor:distance(0, 0) < 4 end, 15)
  pilot.wait_until(function() return raptor:recall(cycad.player) == nil end, 30)
  assert(cycad.player:health() == 100)
end }

test.scenario{ name = "a thrown rock draws an animal to the noise", seeds = 3, run = function()
  local rock = cycad.spawn("rock", 0, 1)
  pilot.take(rock)
  local raptor = cycad.spawn("raptor", 18, 12, { heading = -60 })
  raptor:set_drive("hunger", 0)
  pilot.look(0, 25)
  pilot.throw()
  pilot.wait_until(doing(raptor, "base:investigate"), 4)
  pilot.wait_until(function() return raptor:distance(rock) < 4 end, 15)
end }

test.scenario{ name = "an animal goes round a wall, and reports a goal that is walled in", run = function()
  walls(-12, 30, -12, 39, 12, 39, 12, 30)
  walls(27, 57, 33, 57, 33, 63, 27, 63, 27, 60)
  local raptor = cycad.spawn("raptor", 0, 25)
  raptor:suspend()
  pilot.wait()
  raptor:move_to(0, 50, "run")
  pilot.wait_until(function() return raptor:arrived() end, 20)
  raptor:move_to(30, 60, "run")
  pilot.wait_until(function() return raptor:unreachable() end, 10)
  pilot.go_to(0, 45)
end }

test.scenario{ name = "a raptor kills a player who stands in the open", run = function()
  cycad.spawn("raptor", 0, -20)
  pilot.wait_until(function() return not cycad.player:alive() end, 60)
end }

test.scenario{ name = "a raptor keeps clear of a triceratops, even for a meal", seeds = 3, run = function()
  cycad.player:teleport(-280, -280)
  cycad.spawn("triceratops", 0, 0, { heading = 180 })
  cycad.spawn("parasaurolophus", 5, -3):hurt(100000)
  local raptor = cycad.spawn("raptor", 0, -35)
  pilot.wait_until(doing(raptor, "base:flee"), 20)
  pilot.wait(8)
  assert(raptor:health() == select(2, raptor:health()))
end }
