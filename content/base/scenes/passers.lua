-- Scenes in which animals cross the player's way and are gone. When the player notices one, it fires the level's trigger "stampede",
-- "flock" or "passing".
local stage = require "base:scenes.stage"
local util = require "base:ai.util"

local passers = {}

local AWAY, AHEAD = 42, 55 -- metres from the player to where walkers enter, and to where they cross
local PACE = 8.5           -- metres a second. Any slower, and they would not overtake the player in a wood.

--- Runs a cast across the player's way. Each of it is { species, scale, metres to the right, metres behind }, from the leader's place.
local function run_across(course, trigger, cast)
  local entrance, mark, exit = stage.crossing(course, AWAY, AHEAD)
  if not entrance then return false end
  local heading = util.heading(entrance[1], entrance[2], mark[1], mark[2])
  for i, part in ipairs(cast) do
    local species, scale, right, behind = unpack(part)
    local function place(point, back)
      local x, y = util.along(point[1], point[2], heading - 90, right)
      return { util.along(x, y, heading, -back) }
    end
    local start = place(entrance, behind)
    if i == 1 or stage.firm(unpack(start)) and stage.unseen(unpack(start)) then
      local animal = stage.enter(species, start, { place(mark, 0), place(exit, 0) }, scale)
      stage.see_off(animal)
      animal:set("build", { run_speed = PACE })
      if species == "base:dilophosaurus" then
        -- With its mind made up about the player, it neither turns back nor tells its kin.
        animal:set_opinion(cycad.player, "fear", 0)
        animal:set_opinion(cycad.player, "hunger", 0)
      end
      if i == 1 then stage.announce(animal, trigger) end
    end
  end
  return true
end

function passers.stampede(course)
  local grazer = "base:parasaurolophus"
  return run_across(course, "stampede", {
    { grazer, 1.1, 0, 0 }, { grazer, 1, 5, 7 }, { grazer, 0.95, -5, 9 }, { grazer, 0.7, 1, 13 }, { grazer, 1, -3, 22 }, { grazer, 0.65, 4, 20 },
  })
end

--- A triceratops sees off a dilophosaur.
function passers.quarrel(course)
  return run_across(course, "passing", { { "base:dilophosaurus", 1, 0, 0 }, { "base:triceratops", 1, 0, 11 } })
end

--- Dilophosaurs are after a calf.
function passers.chase(course)
  return run_across(course, "passing", { { "base:parasaurolophus", 0.5, 0, 0 }, { "base:dilophosaurus", 1, 2, 5 }, { "base:dilophosaurus", 0.9, -2, 8 } })
end

--- Triceratops hurry by, with their young between them.
function passers.family(course)
  return run_across(course, "passing", { { "base:triceratops", 1, 0, -6 }, { "base:triceratops", 0.5, 3, 2 }, { "base:triceratops", 0.9, 0, 9 } })
end

--- Returns whether the player's way ahead is mostly over the litter of a wood.
local function wooded(course)
  local litter = 0
  for i = 1, 6 do
    local x, y = stage.from_player(course + (i % 2 == 0 and 12 or -12), 10 + 10 * i)
    local z = cycad.ground(x, y) or 0
    if select(6, cycad.ray(x, y, z + 1, x, y, z - 1)) == "base:dirt" then litter = litter + 1 end
  end
  return litter > 2
end

--- Pteranodons swoop across the player's way. Trees would hide them, so in a wood they come only if there is no ground for anything else.
function passers.flock(course)
  local ASIDE, OVER, BEYOND = 28, 46, 190 -- metres from the player to the entrance, the lowest point and the exit
  local ENTRY, LOW, HIGH = 14, 5, 25     -- metres above the ground at each
  if wooded(course) and stage.crossing(course, AWAY, AHEAD) then return false end
  local side, view = math.random() < 0.5 and 1 or -1, cycad.player:view()
  for i = 1, 4 do
    local function place(heading, distance, height)
      local x, y = stage.from_player(heading, distance)
      return { x, y, (cycad.water(x, y) or cycad.ground(x, y) or 0) + height + i }
    end
    local bird = stage.enter("base:pteranodon", place(view + side * (60 + 14 * i), ASIDE, ENTRY),
      { place(course + side * (8 - 4 * i), OVER, LOW), place(course - side * (10 + 3 * i), BEYOND, HIGH) })
    if i == 1 then stage.announce(bird, "flock") end
  end
  return true
end

return passers
