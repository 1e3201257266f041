-- Stages a scene near the player whenever it has been quiet for too long, on whatever way the player takes.
--
-- A scene is { play = function(course), due = function() }. `play` is given the heading that the player is travelling on, and returns
-- whether it found room. One with `due` is played once, at the first lull after that returns true. The others take turns
-- to fill longer silences.
local stage = require "base:scenes.stage"
local util = require "base:ai.util"

local director = {}

local BEAT = 0.5              -- seconds between decisions
local LULL, SILENCE = 14, 30  -- seconds of quiet before a scene that is due, and before any other
local GRACE = 10              -- seconds that a scene has to be noticed. The quiet ends only then, so one that the player misses is followed by another.
local STRIDE = 12             -- metres of the player's way over which the course is measured
local HEADWAY = 30            -- metres that the player must have gone since the last scene, so that nothing is set on one who stands and reads
local SIGHTING = 35           -- metres
local THREAT = 45             -- metres within which a hunter is enough to be going on with

local player, state = cycad.player, cycad.storage
state.quiet, state.played = 0, {}

--- Notes that something has just happened.
function director.happened() state.quiet = 0 end

local function follow_course()
  local x, y = player:position()
  state.step = state.step or { x, y }
  state.last_scene = state.last_scene or { x, y }
  if player:distance(state.step) > STRIDE then state.course, state.step = util.heading(state.step[1], state.step[2], x, y), { x, y } end
end

-- The player's first sight of one of the level's own animals is as good as a scene.
local function note_sightings()
  for _, animal in ipairs(cycad.near(player, { radius = SIGHTING, kind = "creature" })) do
    local memory = animal.memory
    if animal.mind and not memory.extra and not memory.sighted and player:sees(animal) then
      memory.sighted = true
      director.happened()
    end
  end
end

local function threatened()
  for _, animal in ipairs(cycad.near(player, { radius = THREAT, kind = "creature" })) do
    if animal.mind and animal.mind.diet == "meat" and animal:alive() and not animal.memory.leaving and not animal:get("travel") then return true end
  end
end

--- Returns the numbers of the scenes that may be played now, best first.
local function candidates(scenes)
  local due, fillers = {}, {}
  for i, scene in ipairs(scenes) do
    if not scene.due then
      fillers[#fillers + 1] = i
    elseif not state.played[i] and scene.due() and not threatened() then
      due[#due + 1] = i
    end
  end
  table.sort(fillers, function(a, b) return (state.played[a] or 0) < (state.played[b] or 0) end)
  for _, i in ipairs(state.quiet >= SILENCE and fillers or {}) do due[#due + 1] = i end
  return due
end

--- Starts the director. Call it at a script's top level. Nothing is staged while `hold`, a function, returns true.
function director.run(scenes, hold)
  cycad.timer("direct", function()
    if not player or cycad.outcome() ~= "playing" then return end
    stage.tend()
    follow_course()
    note_sightings()
    state.quiet = state.quiet + BEAT
    if state.quiet < LULL or not state.course or player:distance(state.last_scene) < HEADWAY or hold() then return end
    if cycad.time() - (state.staged_at or -GRACE) < GRACE then return end
    for _, i in ipairs(candidates(scenes)) do
      if scenes[i].play(state.course) then
        state.played[i], state.last_scene, state.staged_at = cycad.time(), { player:position() }, cycad.time()
        return
      end
    end
  end)
  cycad.every(BEAT, "direct")
  cycad.on("hurt", function(victim, _, attacker)
    if victim == player or attacker == player then director.happened() end
  end)
end

return director
