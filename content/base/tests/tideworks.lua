-- The ways through base:tideworks, each from near its spot. Run these with: cycad mod test base --match tideworks
local route = require "pilot.route"

local player, find = cycad.player, cycad.find

--- Declares a scenario that starts with the player's feet at a place. It is given the test of whether a trigger has fired.
local function scenario(name, place, run, seeds)
  test.scenario{ name = "in the tideworks, " .. name, level = "base:tideworks", slow = true, seeds = seeds, run = function()
    local fired = route.watch_triggers()
    player:teleport(place[1], place[2], place[3] + 1.1)
    pilot.wait(0.5)
    run(fired)
  end }
end

local function unhurt() return player:health() == 100 end

local function go(points, options)
  for _, point in ipairs(points) do pilot.walk_to(point, options or { within = 0.8, stop = false }) end
  pilot.move(0, 0)
end

local function give(prefab)
  local thing = cycad.spawn(prefab, player:point(0, 0.8, 0))
  pilot.wait(1)
  pilot.take(thing)
  pilot.wait(0.5)
end

local function pack(test)
  local count = 0
  for _, animal in ipairs(cycad.creatures("cave-raptor")) do
    if animal:alive() and test(animal) then count = count + 1 end
  end
  return count
end

local function press(name, x, y)
  pilot.walk_to(x, y, { within = 0.12, walk = true })
  pilot.use(name)
end

local ADIT, ROOST, RIFT, QUAY, ISLAND, LOCK = { 3.2, 13, 24 }, { 22, 70, 13 }, { -8, 152.5, 12.05 }, { 4, 216, 1.1 }, { 12, 246, 1.1 }, { 11, 370, 2.5 }

scenario("the boards stop the player until the drum rolls through them", ADIT, function()
  assert(not pcall(go, { { 3.2, 18 }, { 2, 22 }, { 2, 28 } }, { seconds = 4 }), "the player walked through the boards")
  go({ { 3.2, 18 }, { 3.3, 14.2 } }, {})
  pilot.take("chock")
  pilot.wait_until(function() return not find("boards") end, 8)
  pilot.drop()
  go { { 2, 20 }, { 2, 30 } }
end)

scenario("thrown stones break the boards", { 2.4, 22.6, 21.2 }, function()
  route.persist("break the boards", function() return not find("boards") end, function()
    pilot.take(route.nearest("base:rock", 6))
    pilot.walk_to(2, 22.6)
    pilot.look_at(2, 25.1, 22)
    pilot.throw()
    pilot.wait(2)
  end)
  go { { 2, 30 } }
end)

scenario("the pack kills a player who runs through the roost", ROOST, function()
  pcall(go, { { 21, 78 }, { 8, 104 }, { -8, 121 } })
  pcall(go, { { -13, 138 }, { -8, 146 }, { -8, 152 } })
  pilot.wait_until(function() return not player:alive() end, 30)
end, 3)

scenario("the player can creep through the roost while the pack is at the fallen stone", ROOST, function()
  pilot.hold("crouch")
  pilot.wait(4)
  go { { 23, 78 }, { 23.5, 88 }, { 21, 95 }, { 20.5, 101 }, { 15, 110 }, { 5, 117 }, { -3, 121 }, { -9, 123.5 }, { -12, 130 } }
  assert(unhurt())
end, 3)

scenario("a thrown stone draws the pack, and the torch does not", ROOST, function()
  give("torch")
  pilot.hold("crouch")
  pilot.wait(25)
  pilot.look_at("listener-1")
  pilot.wait(3)
  assert(pack(function(animal) return animal:recall(player) end) == 0, "they saw the player")
  pilot.drop()
  pilot.walk_to(20.8, 74)
  pilot.take("stone-1")
  pilot.look(25, 20)
  pilot.throw()
  pilot.wait_until(function() return pack(function(animal) return animal:distance("stone-1") < 8 end) >= 3 end, 15)
end)

scenario("the pump gathers the pack by the drums, which a shot sets off", ROOST, function()
  pilot.hold("crouch")
  pilot.wait(5)
  pilot.walk_to(22, 74)
  pilot.hold("crouch", false)
  press("pump-button/key", 24.1, 74.85)
  pilot.wait_until(function() return pack(function(animal) return animal:distance("pump") < 8 end) == 4 end, 15)
  pilot.wait(15)
  assert(find("pump-drum-1") and find("pump-drum-2"), "the pack set the drums off by itself")
  player:teleport(10, 100, 14.1)
  give("rifle")
  assert(route.draw(route.loaded))
  route.persist("hit a drum", function() return not find("pump-drum-1") end, function() pilot.fire(find("pump-drum-1")) pilot.wait(0.4) end)
  pilot.wait(2)
  assert(pack(function() return true end) <= 2, "the blast killed too few")
end)

scenario("the rift cannot be jumped, but the player can swim out of it", RIFT, function(fired)
  player:teleport(-5.8, 150.8, 13.2)
  pilot.walk_to(-6.2, 154.6, { sprint = true, stop = false })
  pcall(pilot.jump, -6.5, 164)
  pilot.wait(1)
  assert(select(3, player:position()) < 8 and unhurt(), "the player did not come down softly in the water")
  go { { 8, 159 }, { 15, 164 }, { 17, 171 }, { 14, 178.4 }, { 9, 183 }, { 4, 185.5 }, { 4, 194 } }
  assert(fired("barred")() and not fired("crash")())
end)

scenario("the gangway brings the pack, and the grille keeps it out", ROOST, function()
  pilot.wait(4)
  player:teleport(-8.6, 152.6, 13.1)
  pilot.wait(20)
  pilot.take("pin")
  pilot.walk_to(-8, 153)
  pilot.wait_until(function() return select(3, find("gangway"):position()) < 12.5 end, 6)
  go({ { -8, 156 }, { -8, 169 }, { -3, 177 }, { 1, 181 }, { 4, 185.5 }, { 4, 194 } }, { within = 0.9, stop = false, sprint = true })
  pilot.wait_until(function() return pack(function(animal) return animal:distance("grille") < 30 end) > 0 end, 25)
  pilot.wait(10)
  assert(unhurt() and pack(function(animal) return select(2, animal:position()) > 189 end) == 0)
end, 2)

scenario("the board bridges the catwalk that the mosasaur smashes", QUAY, function(fired)
  pilot.wait_until(fired("rammed"), 11)
  assert(find("mosasaur"):distance(12, 229) < 9, "it broke by itself")
  pilot.wait(3)
  local board = find("plank")
  route.take_by_end(board, 2.8, 1.8)
  pilot.look(0)
  pilot.move(0, 0.6)
  pilot.wait_until(function() return board:position() > 11.9 end, 10)
  pilot.walk_to(12, 224, { walk = true })
  route.set_down(0, 12, 229.15, 1.7)
  for along = -2, 2 do
    local x, y = board:point(0, along, 0)
    pilot.walk_to(x, y, { walk = true, within = 0.25 })
  end
  pilot.walk_to(12, 233)
  assert(select(3, player:position()) > 2)
end)

local function swim_over() return pcall(go, { { 6, 248 }, { 8, 268 }, { 8, 274 } }, { within = 0.8, stop = false, sprint = true }) end

scenario("the mosasaur takes a player who just swims for it", ISLAND, function()
  pilot.wait(5)
  swim_over()
  assert(not unhurt())
end, 3)

scenario("the player can swim across while it worries the barrels from the skip", ISLAND, function(fired)
  press("skip-button/key", 9.8, 243.95)
  pilot.wait_until(function() return find("mosasaur"):distance("barrel-1") < 9 end, 15)
  assert(swim_over() and unhurt() and fired("crossed")())
end, 3)

scenario("the crane needs the fuse, which comes back if it sinks", ISLAND, function(fired)
  press("call-button/key", 13.7, 248.5)
  pilot.wait(1)
  assert(not fired("cradle-called")())
  find("fuse"):teleport(2, 240, 1)
  pilot.wait_until(fired("lights-out"), 1)
  pilot.wait_until(function() return find("fuse") and find("fuse"):distance(8.4, 220.3) < 0.2 end, 60)
end)

scenario("a shot at the drum opens the lock without the crank", LOCK, function(fired)
  give("revolver")
  pilot.walk_to(7, 372)
  assert(pilot.fire(find("lock-drum")))
  pilot.wait_until(fired("opening"), 3)
end)

scenario("the pack finds a player who stays by the winch", LOCK, function()
  cycad.fire("opening")
  pilot.walk_to(10, 377)
  pilot.wait_until(function() return not unhurt() end, 40)
end)

scenario("the player can climb out of the lock, and cannot swim out to sea", LOCK, function()
  player:teleport(20, 380, 0)
  assert(not pcall(pilot.walk_to, 20, 392, { seconds = 8 }), "the player got past the gates")
  go { { 21, 342 }, { 20.5, 339.8 }, { 12, 339.8 } }
  assert(select(3, player:position()) > 3.4)
end)

scenario("its three secrets can be reached", { -9, 304, 3 }, function(fired)
  go { { -16, 304 } }
  find("mosasaur"):remove()
  player:teleport(-2, 250, 0)
  pilot.walk_to(-5.4, 250.6)
  player:teleport(19, 44, 19.1)
  pilot.hold("crouch")
  go { { 20, 43.4 }, { 24, 40 }, { 32, 38.5 } }
  assert(fired("store")() and fired("turbine")() and fired("grotto")())
end)
