-- Steps that pilots share. Get them with require "base:pilot.route".
local util = require "base:ai.util"

local route = {}

--- How the pilot plays. `stealthy` shoots nothing, where a level has a way for that. `butterfingers` throws away each needed thing
--- on first taking it, `vandal` breaks whatever is on the way, and `reckless` takes no care at all.
route.style = {}

local DANGER = 16      -- metres within which a hunter is shot
local TOO_BIG = 1000   -- kilograms above which it is not worth the rounds
local STRIDE = 2.5     -- metres between looks round
local MOST_SETBACKS = 12
local WEAK, RESTED = 55, 90 -- points below which the pilot stops to rest, and at which it goes on
local RETURN_SECONDS = 90   -- the longest that the pilot waits for a lost thing to come back
local TEMPTATION = 14       -- metres within which a vandal cannot leave a thing whole

--- Returns whether the level cannot do without a thing.
function route.needed(thing) return thing:get("needed") ~= nil end

--- Returns the height of a thing's origin.
function route.height(thing) return (select(3, thing:position())) end

local function clamp(value, most) return math.max(-most, math.min(most, value)) end

--- Prints the time, the pilot's health and the name of the stage that it has reached.
function route.stage(name)
  print(string.format("%5.1f s  health %3.0f  %s", cycad.time(), cycad.player:health(), name))
end

local function in_sight(animal)
  local _, _, x, y, z = pilot.view()
  local to_x, to_y, to_z = animal:position()
  local blocked, by = cycad.ray(x, y, z, to_x, to_y, to_z, cycad.player)
  return not blocked or by == animal or by ~= nil and by == pilot.held()
end

--- Returns the nearest live hunter that the pilot can see within a distance, and could hope to kill. A small flier, or one that is only running by, is spared.
function route.hunter(within)
  for _, animal in ipairs(cycad.near(cycad.player, { radius = within, kind = "creature" })) do
    if animal.mind and animal.mind.diet == "meat" and animal:alive() and animal:mass() < TOO_BIG and in_sight(animal)
      and animal:behaviour() ~= "level:cue" and not (animal:get("travel") and animal:mass() < cycad.player:mass()) then
      return animal
    end
  end
end

--- Returns the harm that is left in a thing, which is none unless it is a loaded gun.
local function firepower(thing)
  local gun = thing and thing:get("gun")
  return gun and gun.damage * thing:rounds() or 0
end

--- Returns whether a thing is a gun that is worth firing. Darts are too slow for a fight.
function route.loaded(thing) return firepower(thing) > 0 and thing:get("gun").sedation == 0 end
local loaded = route.loaded

--- Gets a thing that passes a test into the pilot's hand, from the hip or the back. It returns whether there is one.
function route.draw(wanted)
  for _ = 1, 6 do
    local hand, hip, back = pilot.held()
    if hand and wanted(hand) then return true end
    if not (hip and wanted(hip) or back and wanted(back)) then return false end
    if hand and hand:rounds() == 0 or not pcall(pilot.stow) then pilot.drop() end
  end
  return false
end

--- Empties the pilot's hand, without losing what can be stowed. Of two things for one place, the pilot keeps the needed one, or else the better gun.
function route.free_hand()
  local function worth(thing) return route.needed(thing) and math.huge or firepower(thing) end
  local hand = pilot.held()
  if hand and hand:rounds() ~= 0 then pcall(pilot.stow) end
  local other = pilot.held()
  if other and other ~= hand and worth(other) > worth(hand) then pcall(pilot.stow) end
  if pilot.held() then pilot.drop() end
end

--- Shoots at hunters for as long as one is near and the pilot has a loaded gun.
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

local tried = {}

-- Breaks one thing: with a shot, or by throwing it or a stone. The pilot keeps its distance from what explodes.
local function smash(thing)
  local blast = thing:get("explosive")
  if blast and cycad.player:distance(thing) < blast.radius + 1 or not in_sight(thing) then return end
  tried[thing] = true
  for _ = 1, 4 do
    if not thing:exists() then return end
    if route.draw(loaded) then
      pilot.fire(thing)
      pilot.wait(0.4)
    else
      local stone = not blast and route.nearest("base:rock", TEMPTATION)
      if not stone then return end
      route.free_hand()
      pilot.go_to(stone, { within = 1, seconds = 10 })
      pilot.take(stone)
      pilot.go_to(thing, { within = 3, seconds = 10 })
      pilot.look_at(thing)
      pilot.throw()
      pilot.wait(1)
    end
  end
end

--- Returns the nearest loose thing of a prefab within a distance, if there is one.
function route.nearest(prefab, within)
  for _, thing in ipairs(cycad.near(cycad.player, { radius = within, kind = "loose" })) do
    if thing.prefab == prefab then return thing end
  end
end

--- If the pilot is a vandal, breaks what is near and can be broken, and then goes back to where it stood.
function route.vandalise()
  if not route.style.vandal then return end
  local x, y = cycad.player:position()
  for _, thing in ipairs(cycad.near(cycad.player, { radius = TEMPTATION })) do
    if not tried[thing] and thing:exists() and (thing:get("breakable") or thing:get("explosive")) then pcall(smash, thing) end
  end
  if cycad.player:distance(x, y) > 1 then pcall(pilot.go_to, x, y, { within = 0.8, seconds = 20 }) end
end

--- If the pilot is badly hurt, stands guard until most of its health is back.
function route.rest()
  if cycad.player:health() >= WEAK then return end
  route.stand_guard(2 * RESTED, function() return cycad.player:health() >= RESTED end)
end

--- Follows a list of { x, y }, stopping to fight or rest, and stepping round what holds the pilot up. `walk` goes quietly.
--- `heed`, if given, is called before each stride.
function route.follow(points, walk, heed)
  local player = cycad.player
  for _, point in ipairs(points) do
    local x, y = unpack(point)
    local setbacks = 0
    while player:distance(x, y) > 1 do
      route.defend()
      route.rest()
      route.vandalise()
      if heed then heed() end
      local px, py = player:position()
      local share = math.min(1, STRIDE / player:distance(x, y))
      if not pcall(pilot.walk_to, px + (x - px) * share, py + (y - py) * share, { within = 0.8, stop = false, walk = walk }) then
        setbacks = setbacks + 1
        assert(setbacks < MOST_SETBACKS, string.format("the pilot cannot get from %.1f, %.1f to %g, %g", px, py, x, y))
        pilot.move(-0.3, setbacks % 4 < 2 and 1 or -1)
        pilot.wait(setbacks / 2)
      end
    end
  end
  pilot.move(0, 0)
end

--- Returns those of a list of points that are not yet behind the pilot, on a way that leads north. The last is always among them.
function route.onward(points)
  local _, y = cycad.player:position()
  local first = 1
  while first < #points and points[first][2] < y - STRIDE do first = first + 1 end
  return { unpack(points, first) }
end

--- Plays a stage of a way that leads north, unless the pilot is already beyond `ends`, as in a loaded game.
function route.leg(name, ends, steps)
  if select(2, cycad.player:position()) >= ends or cycad.outcome() ~= "playing" then return end
  route.stage(name)
  steps()
end

--- Faces along a heading, edges forward until the middle of what the pilot carries is at a point, and lets go.
function route.set_down(heading, x, y, z)
  local NEAR_ENOUGH, CREEP, SECONDS = 0.07, 0.4, 12 -- metres; a share of the pilot's speed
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

--- Makes attempts until a test passes. After a few it fails, saying what the pilot could not do.
function route.persist(task, done, attempt)
  local MOST_ATTEMPTS = 5
  local trouble
  for _ = 1, MOST_ATTEMPTS do
    if done() then return end
    trouble = select(2, pcall(attempt))
  end
  assert(done(), string.format("the pilot cannot %s: %s", task, trouble or "nothing came of it"))
end

local thrown = {}

--- Takes the thing with a name, wherever it has got to, and returns it. If it is gone or out of reach, the pilot waits for it to come back.
--- `away` is the heading along which butterfingers throws it first: give the worst one, such as over a wall. Otherwise that is behind the pilot.
function route.take(name, away, seconds)
  local deadline, trouble = cycad.time() + (seconds or RETURN_SECONDS), "it is gone"
  while cycad.time() < deadline do
    local thing = cycad.find(name)
    if thing and pilot.held() == thing then
      if not route.style.butterfingers or thrown[name] or not route.needed(thing) then return thing end
      thrown[name] = true
      pilot.look(away or pilot.view() + 180, 40)
      pilot.throw()
      pilot.wait(3)
    elseif not (thing and route.draw(function(carried) return carried == thing end)) then
      route.defend()
      route.free_hand()
      local taken = false
      if thing then
        taken, trouble = pcall(function()
          if cycad.player:distance(thing) > 2 then pilot.go_to(thing, { within = 1.3, seconds = 30 }) end
          pilot.take(thing)
        end)
      end
      if not taken and (not thing or not thing:exists() or cycad.player:distance(thing) > 3) then
        pilot.move(0, 0)
        -- A lost thing comes back only while the pilot looks away from it and from its start, which may be underfoot.
        local heading, pitch = pilot.view()
        pilot.look(heading + 120, pitch < -60 and 80 or -80)
        pilot.wait(6)
      elseif not taken then
        pilot.move(-0.5, 0.5) -- it may show from another side
        pilot.wait(0.6)
        pilot.move(0, 0)
        pilot.wait(2)
      end
    end
  end
  error(string.format("the pilot cannot take %s: %s", name, tostring(trouble)))
end

--- Takes a gun and stows it, if it is still there and has rounds.
function route.collect(name)
  local gun = cycad.find(name)
  if not gun or gun:rounds() == 0 then return end
  route.take(name)
  route.free_hand()
end

--- Takes up a note or a tape, holds it for as long as its words take, and puts it down. If it has been lost, the pilot does without.
function route.read(name)
  local READING, SPEECH = 5, 2.6 -- words a second
  local SEARCH_SECONDS, NEAR = 10, 25 -- and metres
  if not cycad.find(name) or cycad.player:distance(name) > NEAR then return end
  local taken, thing = pcall(route.take, name, nil, SEARCH_SECONDS)
  if not taken then return end
  local note = thing:get("note")
  local _, words = (note or thing:get("tape")).text:gsub("%S+", "")
  pilot.wait(words / (note and READING or SPEECH))
  if pilot.held() == thing then pilot.drop() end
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

--- Picks up a long thing by its near end: stands `stand` metres back along it, and takes it `hold` metres back, both from its middle.
function route.take_by_end(thing, stand, hold)
  pilot.walk_to(thing:point(0, -stand, 0))
  pilot.look_at(thing:point(0, -hold, 0))
  pilot.wait_until(function() return pilot.target() == thing end, 2)
  pilot.press("grab")
  pilot.wait(2)
end

--- Plays the level that is running, in a style. The level base:shore has its route in base:pilot.shore, which returns a function.
function route.play(style)
  route.style = style or {}
  require("base:pilot." .. cycad.level_id():match("[^:]+$"))()
end

return route
