-- The ways through base:station that its pilot does not take, each from near its spot. Run these with: cycad mod test base --match station
local route = require "pilot.route"

local player, find = cycad.player, cycad.find

--- Declares a scenario that starts at a place. It is given the test of whether a trigger has fired.
local function scenario(name, x, y, run)
  test.scenario{ name = "at the station, " .. name, level = "base:station", slow = true, run = function()
    local fired = route.watch_triggers()
    player:teleport(x, y)
    pilot.wait(1)
    run(fired)
  end }
end

local function give(prefab)
  local x, y = player:point(0, 0.8, 0)
  pilot.take(cycad.spawn(prefab, x, y))
  pilot.wait(0.5)
end

local function go(points)
  for _, point in ipairs(points) do pilot.walk_to(point, { within = 0.5 }) end
end

--- Walks into a drum, from behind it, until it has rolled to within a distance of a thing.
local function roll(drum, goal, within)
  local deadline = cycad.time() + 20
  while drum:distance(goal) > within and cycad.time() < deadline do
    pilot.look_at(drum)
    pilot.move(0.5, 0)
    pilot.wait(0.1)
  end
  pilot.move(0, 0)
  pilot.wait(1)
  assert(drum:distance(goal) < within + 0.5, "it did not roll there")
end

scenario("the bridge cannot be jumped, but the player can swim to the ramp", -31.6, -160, function(fired)
  pilot.walk_to(-31.8, -142.9, { sprint = true, stop = false })
  pcall(pilot.jump, -32, -135)
  pilot.wait(2)
  assert(select(3, player:position()) < 1 and player:alive(), "the player did not come down in the water")
  go { { -36, -141.5 }, { -55, -141.5 }, { -58.7, -141 }, { -58.7, -136.7 }, { -35, -136.7 }, { -32, -136.3 }, { -32, -124 } }
  assert(fired("far-steps")() and fired("secret-landing")())
end)

scenario("the surf warns the player, and then kills", -32, -160, function(fired)
  player:teleport(-64, -148, 0)
  pilot.look(90)
  pilot.move(1)
  pilot.wait_until(fired("deep-water"), 10)
  assert(player:health() == 100)
  pilot.wait_until(function() return not player:alive() end, 30)
end)

scenario("the tyrannosaur tears the fence down, and goes to its lair", -24, -100, function(fired)
  go { { -15, -78 } }
  pilot.wait_until(fired("broken-in"), 30)
  pilot.wait_until(function() return find("tyrannosaur"):action() == "lie_down" end, 60)
  for _, name in ipairs({ "south-bay-1", "south-bay-2" }) do
    assert(select(3, find(name):point(0, 0, 5)) < 13.5, name .. " still stands")
  end
  go { { -8, -62 }, { -1, -48 }, { 0, -35 } }
end)

scenario("a drum rolled to the hatchery blows its door in", -7.5, -24, function()
  roll(find("hatchery-drum"), "hatchery-door", 1.5)
  pilot.walk_to(-6, -25)
  give("revolver")
  assert(pilot.fire(find("hatchery-drum")))
  pilot.wait(2)
  route.free_hand()
  assert(not find("hatchery-door"), "the door held")
  go { { -13, -24 }, { -17.5, -23.8 } }
end)

scenario("a thrown stone smashes the keypad, and the shed opens", 20.5, 11, function(fired)
  pilot.take("stone-2")
  route.persist("smash the keypad", fired("right-code"), function()
    route.take("stone-2")
    pilot.walk_to(23.2, 13.3)
    pilot.look_at("keypad")
    pilot.throw()
    pilot.wait(1.5)
  end)
  pilot.wait(2)
  go { { 22, 14 }, { 22, 17 } }
end)

scenario("a thrown stone breaks the plank under a can of fuel", -7, 22, function()
  local can = find("fuel-can-3")
  assert(select(3, can:position()) > 17)
  route.persist("knock the can down", function() return select(3, can:position()) < 15 end, function()
    route.take("stone-1")
    pilot.walk_to(-9, 25)
    pilot.look_at(-11, 26.2, 17.6)
    pilot.throw()
    pilot.wait(2)
  end)
end)

scenario("the generator brings the tyrannosaur, which tears the roof off and cannot reach the player", 22, 12, function(fired)
  player:teleport(22, 18, 13.1)
  cycad.fire("fuelled")
  pilot.wait(0.1)
  cycad.fire("power")
  pilot.wait(0.1)
  find("hunter-1"):remove()
  find("hunter-2"):remove()
  pilot.wait_until(function() return #cycad.query("tearable") == 0 end, 50)
  pilot.wait_until(function() return find("tyrannosaur"):behaviour() == "level:slumber" end, 40)
  assert(fired("unroofed")() and player:health() == 100)
end)

scenario("a drum opens the postern, so that the player needs no card", -23, 31, function(fired)
  cycad.fire("fuelled")
  roll(find("postern-drum"), "bricks", 1.5)
  pilot.walk_to(-23, 31)
  give("revolver")
  assert(pilot.fire(find("postern-drum")))
  pilot.wait(2)
  cycad.fire("power")
  pilot.wait(0.1)
  find("hunter-2"):remove()
  go { { -23, 38 }, { -23, 45 } }
  assert(fired("through")() and not fired("card")())
end)

scenario("the key card comes back from over the north wall", -30, 30, function()
  find("key-card"):teleport(-30, 48)
  pilot.wait_until(function() return find("key-card"):distance(-20.8, -27.75) < 0.3 end, 60)
end)
