-- Steps that pilots share. Get them with require "base:pilot.route".
local util = require "base:ai.util"

local route = {}

local DANGER = 16      -- metres within which a hunter is shot
local TOO_BIG = 1000   -- kilograms above which it is not worth the rounds
local STRIDE = 2.5     -- metres between looks round
local MOST_SETBACKS = 12

local function clamp(value, most) return math.max(-most, math.min(most, value)) end

--- Prints the time, her health and the name of the stage that she has reached.
function route.stage(name)
  print(string.format("%5.1f s  health %3.0f  %s", cycad.time(), cycad.player:health(), name))
end

local function in_sight(animal)
  local _, _, x, y, z = pilot.view()
  local to_x, to_y, to_z = animal:position()
  local blocked, by = cycad.ray(x, y, z, to_x, to_y, to_z, cycad.player)
  return not blocked or by == animal or by ~= nil and by == pilot.held()
end

--- Returns the nearest live hunter that she can see within a distance, and could hope to kill.
function route.hunter(within)
  for _, animal in ipairs(cycad.near(cycad.player, { radius = within, kind = "creature" })) do
    if animal.mind and animal.mind.diet == "meat" and animal:alive() and animal:mass() < TOO_BIG and in_sight(animal) then
      return animal
    end
  end
end

local function loaded(thing) return thing ~= nil and (thing:rounds() or 0) > 0 end

--- Gets a thing that passes a test into her hand, from her hip or her back. It returns whether she has one.
function route.draw(wanted)
  for _ = 1, 6 do
    local hand, hip, back = pilot.held()
    if hand and wanted(hand) then return true end
    if not (hip and wanted(hip) or back and wanted(back)) then return false end
    if hand and hand:rounds() == 0 or not pcall(pilot.stow) then pilot.drop() end
  end
  return false
end

--- Empties her hand, without losing what can be stowed.
function route.free_hand()
  local hand = pilot.held()
  if hand and hand:rounds() ~= 0 then pcall(pilot.stow) end
  if pilot.held() then pilot.drop() end
end

--- Shoots at hunters for as long as one is near and she has a loaded gun.
function route.defend()
  while route.hunter(DANGER) and route.draw(loaded) do
    pilot.move(0, 0)
    local target = route.hunter(DANGER)
    if target then pilot.fire(target) else pilot.wait() end
  end
end

--- Stands ready, and shoots at hunters, until a test passes or so many seconds are up.
function route.stand_guard(seconds, done)
  local deadline = cycad.time() + seconds
  route.draw(loaded)
  while cycad.time() < deadline and not done() do
    route.defend()
    pilot.wait(0.1)
  end
end

--- Follows a list of { x, y }, stopping to fight and stepping round what holds her up. `walk` goes quietly.
function route.follow(points, walk)
  local player = cycad.player
  for _, point in ipairs(points) do
    local x, y = unpack(point)
    local setbacks = 0
    while player:distance(x, y) > 1 do
      route.defend()
      local px, py = player:position()
      local share = math.min(1, STRIDE / player:distance(x, y))
      if not pcall(pilot.walk_to, px + (x - px) * share, py + (y - py) * share, { within = 0.8, stop = false, walk = walk }) then
        setbacks = setbacks + 1
        assert(setbacks < MOST_SETBACKS, string.format("she cannot get from %.1f, %.1f to %g, %g", px, py, x, y))
        pilot.move(-0.3, setbacks % 4 < 2 and 1 or -1)
        pilot.wait(setbacks / 2)
      end
    end
  end
  pilot.move(0, 0)
end

--- Faces along a heading, edges forward until the middle of what she carries is at a point, and lets go.
function route.set_down(heading, x, y, z)
  local NEAR_ENOUGH, CREEP, SECONDS = 0.07, 0.4, 12 -- metres; a share of her speed
  local thing, deadline = pilot.held(), cycad.time() + SECONDS
  local ahead_x, ahead_y = util.along(0, 0, heading, 1)
  pilot.look(heading, 0)
  while cycad.time() < deadline and pilot.held() do
    local at_x, at_y, at_z = thing:position()
    local ahead, right, up = (x - at_x) * ahead_x + (y - at_y) * ahead_y, (x - at_x) * ahead_y - (y - at_y) * ahead_x, z - at_z
    if math.max(math.abs(ahead), math.abs(right), math.abs(up)) < NEAR_ENOUGH then break end
    pilot.turn(0, clamp(2 * up, 1))
    pilot.move(up < NEAR_ENOUGH and clamp(1.5 * ahead, CREEP) or 0, clamp(2 * right, CREEP))
    pilot.wait()
  end
  pilot.move(0, 0)
  if pilot.held() then pilot.drop() end
  pilot.wait(1)
end

--- Makes attempts until a test passes. After a few it fails, saying what she could not do.
function route.persist(task, done, attempt)
  local MOST_ATTEMPTS = 5
  local trouble
  for _ = 1, MOST_ATTEMPTS do
    if done() then return end
    trouble = select(2, pcall(attempt))
  end
  assert(done(), string.format("she cannot %s: %s", task, trouble or "nothing came of it"))
end

--- Listens to the level's triggers. It returns a function that, given a name, makes a test of whether that one has fired.
function route.watch_triggers()
  local fired = {}
  cycad.on("trigger", function(name) fired[name] = true end)
  return function(name) return function() return fired[name] end end
end

--- Takes hold of a thing, backs away with it for some seconds, and lets go.
function route.pull_away(thing, seconds)
  pilot.take(thing)
  pilot.move(-1, 0)
  pilot.wait(seconds)
  pilot.move(0, 0)
  if pilot.held() then pilot.drop() end
end

return route
