-- The valley's director and its scenes, with none of the level's own animals but the tyrannosaur.
-- Run these with: cycad mod test base --match scenes
local route = require "pilot.route"
local stealth = require "pilot.stealth"

local player = cycad.player

local SCENES = { "flock", "stampede", "passing", "tailed", "hunt", "kill", "tyrant" }

local function scenario(name, x, y, run)
  test.scenario{ name = "of the scenes, " .. name, level = "base:valley", slow = true, seeds = 3, run = function()
    for _, animal in ipairs(cycad.creatures()) do
      if animal.name ~= "tyrannosaur" then animal:remove() end
    end
    player:teleport(x, y)
    run(route.watch_triggers())
  end }
end

local function unhurt() return player:health() == select(2, player:health()) end

--- Runs on along a heading for a moment, and steps round whatever stops the player.
local function press_on(heading)
  pilot.look(heading or 0)
  pilot.move(1)
  pilot.wait(0.5)
  local vx, vy = player:velocity()
  if vx * vx + vy * vy > 1 then return end
  pilot.move(0, math.random() < 0.5 and 1 or -1)
  pilot.wait(1.5)
end

--- Returns whether the player, who runs north, has come up against something that blocks the view.
local function facing_a_wall()
  local _, _, x, y, z = player:view()
  return cycad.ray(x, y, z, x, y + 3, z, player) ~= nil
end

local function remove_hunters()
  for _, raptor in ipairs(cycad.creatures("base:raptor")) do raptor:remove() end
end

--- Runs north until a trigger fires, and is healed of what came before. The raptors of earlier scenes are taken away.
local function run_until(fired, name)
  local deadline, cleared = cycad.time() + 150, {}
  while not fired(name)() do
    assert(cycad.time() < deadline, name .. " was not staged")
    for _, earlier in ipairs { "tailed", "hunt" } do
      if fired(earlier)() and not cleared[earlier] then
        cleared[earlier] = true
        remove_hunters()
      end
    end
    player:heal(100)
    press_on()
  end
end

local function run_for(seconds)
  local deadline = cycad.time() + seconds
  while cycad.time() < deadline and unhurt() do press_on() end
end

scenario("the tailing raptor attacks a player who never looks back", 0, 0, function(fired)
  run_until(fired, "tailed")
  run_for(18)
  assert(unhurt(), "it gave the player no time")
  run_for(25)
  assert(not unhurt())
end)

scenario("the player can stare it down", 0, 0, function(fired)
  run_until(fired, "tailed")
  pilot.move(0)
  local raptor = cycad.creatures("base:raptor")[1]
  for _ = 1, 30 do
    if not fired("shaken-off")() then pilot.look_at(raptor) end
    pilot.wait(0.5)
  end
  assert(fired("shaken-off")() and unhurt() and (not raptor:exists() or raptor:distance(player) > 40))
end)

scenario("it loses a player who crouches", 0, 0, function(fired)
  run_until(fired, "tailed")
  pilot.hold("crouch")
  run_for(25)
  assert(fired("shaken-off")() and unhurt())
end)

scenario("the raptors at the kill attack if the player runs up to it", -20, 130, function(fired)
  run_until(fired, "hunt")
  run_for(45)
  assert(fired("kill")() and not unhurt())
end)

scenario("the player can creep past the kill", -20, 130, function(fired)
  run_until(fired, "hunt")
  local x, y = player:position()
  stealth.creep { { x, y + 130 } }
  assert(fired("kill")() and unhurt())
end)

scenario("the tyrannosaur roars in the player's view, and spares one who stands still", -60, 260, function(fired)
  local beast = cycad.find("tyrannosaur")
  run_until(fired, "tyrant")
  while facing_a_wall() do press_on() end
  pilot.move(0)
  pilot.wait_until(function() return beast:action() == "roar" and player:sees(beast) end, 25)
  pilot.wait_until(function() return beast:distance(player) > 100 end, 40)
  assert(unhurt())
end)

for _, way in ipairs { { "the western woods", -330, -200, 5 }, { "the eastern plain", 330, -20, -5 }, { "the valley's width", 250, -540, 95 } } do
  local name, x, y, heading = unpack(way)
  scenario("one comes at least each minute across " .. name, x, y, function()
    local last, bitten, is_scene = 0, 0, {}
    for _, scene in ipairs(SCENES) do is_scene[scene] = true end
    cycad.on("trigger", function(trigger)
      if is_scene[trigger] then last = cycad.time() end
    end)
    while cycad.time() < 170 do
      press_on(heading)
      if not unhurt() then bitten = cycad.time() end
      player:heal(100)
      if cycad.time() - last > 15 and cycad.time() - last < 16 then remove_hunters() end
      assert(cycad.time() - math.max(last, bitten) < 60, string.format("nothing happened on the way to %.0f, %.0f", player:position()))
    end
  end)
end

scenario("the hunters that run by do not come back for the player", 30, -740, function()
  local met = 0
  cycad.on("trigger", function(name)
    if name == "passing" then met = met + #cycad.creatures("base:dilophosaurus") end
  end)
  route.follow { { 105, -715 }, { 140, -670 }, { 180, -590 }, { 165, -490 }, { 125, -440 } }
  pilot.wait(40)
  assert(met > 0, "no hunter ran by")
  assert(unhurt())
  for _, hunter in ipairs(cycad.creatures("base:dilophosaurus")) do assert(hunter:distance(player) > 60, "one has stayed") end
end)
