-- The opening of the shore. The player stands in the Petrel's bow before dawn, free to look about. A mosasaur breaches, the boat sheers
-- on to the reef, and the player comes to on the sand, at the level's start. Jump skips it.
local player, state = cycad.player, cycad.storage

local DECK = { forward = 2.15, up = 1.8 } -- where the player's pelvis is, from the boat's keel
local COURSE = {
  { seconds = 2, position = { 186, -309, -0.4 }, heading = 48, pitch = 2, roll = 3 },
  { seconds = 4, position = { 176, -300, -0.7 }, heading = 48, pitch = -2, roll = -3 },
  { seconds = 6, position = { 166, -291, -0.4 }, heading = 48, pitch = 2, roll = 3 },
  { seconds = 8, position = { 156, -282, -0.7 }, heading = 48, pitch = -2, roll = -2 },
  { seconds = 9.5, position = { 148, -276, -0.1 }, heading = 62, pitch = 6, roll = -14 },
  { seconds = 11.5, position = { 137, -268, -0.7 }, heading = 44, pitch = -3, roll = 10 },
  { seconds = 13.5, position = { 127, -259, -0.5 }, heading = 54, pitch = 0, roll = -4 },
  { seconds = 13.9, position = { 125, -257.6, 0.5 }, heading = 70, pitch = 16, roll = -24 },
}
local LIMP_SECONDS, CLEARING_SECONDS = 4, 8 -- for which the player lies on the sand, and in which the mist then lifts
local LURK, BREACH = { 158, -262, -5 }, { 143, -271, 3 } -- where the mosasaur waits, and the top of its leap

local function cast_off()
  local boat = cycad.find("petrel-afloat")
  state.beach = { place = player:place(), heading = player:heading() }
  boat:hide(false)
  player:teleport(boat, { heading = boat:heading() })
  player:attach(boat, nil, DECK)
  player:set("unnoticed")
  cycad.act { action = "move", target = boat, stop = COURSE }
  cycad.act { action = "air", daylight = 0.3, rain = { amount = 0.5 } }
  cycad.sound("hum", boat, { loop = true })
  cycad.fire("voyage")
  cycad.find("mosasaur"):suspend()
  cycad.find("mosasaur"):teleport(LURK, { heading = 120 })
end

local function wash_up()
  cycad.stop_sound("hum")
  player:detach()
  player:teleport(state.beach.place, { heading = state.beach.heading })
  player:unset("unnoticed")
  player:sedate(LIMP_SECONDS)
  cycad.find("mosasaur"):suspend(false)
  cycad.act { action = "air", daylight = 1, rain = { amount = 0 }, mist = { distance = 1, height = 400 } }
end

local function come_to()
  cycad.act { action = "air", mist = { distance = 20 }, seconds = LIMP_SECONDS }
end

local function stand_up()
  local boat = cycad.find("petrel-afloat")
  if boat then boat:remove() end
  cycad.act { action = "air", mist = { distance = 0 }, seconds = CLEARING_SECONDS }
  cycad.fire("ashore")
end

-- Each step is the seconds that it lasts, and what begins it.
local STEPS = {
  { 5.9, cast_off },
  { 3.2, function() cycad.find("mosasaur"):move_to(BREACH, "run") end },
  { 4.4, function() cycad.fire("breach") end },
  { 0.4, function() cycad.fire("struck") end },
  { 1, wash_up },
  { LIMP_SECONDS, come_to },
  { 0, stand_up },
}
local WASH_UP = 5 -- the step to which the player can skip

local function play(step)
  local seconds, begin = unpack(STEPS[step])
  begin()
  state.step, state.timer = step, STEPS[step + 1] and cycad.after(seconds, "wreck", step + 1) or nil
end

cycad.timer("wreck", play)

-- It follows a trigger, and not the script's start, so that a save from before the script does not go back to sea.
-- Behind the title, or in a level that extends the shore and lacks the boat or the mosasaur, there is only the beach.
cycad.on("trigger", function(name)
  if name ~= "wake" then return end
  local staged = not cycad.backdrop() and cycad.find("petrel-afloat") and cycad.find("mosasaur")
  play(staged and 1 or #STEPS)
end)

cycad.on("tick", function()
  if state.step and state.step < WASH_UP and select(2, cycad.button("jump")) then
    cycad.cancel(state.timer)
    play(WASH_UP)
  end
end)
