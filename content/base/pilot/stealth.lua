-- Crossing open country without being noticed.
local util = require "base:ai.util"

local stealth = {}

local STRIDE = 3        -- metres between looks round
local MARGIN = 10       -- metres beyond a hunter's sight at which the pilot crouches
local CROUCHED = 0.45   -- the share of its sight at which an animal makes the pilot out then
local BERTH = 1.35      -- the multiple of that which the pilot tries to keep
local FARTHEST = 130    -- metres beyond which no animal sees the pilot
local WADE = 0.6        -- metres of water
local HORNS = 22        -- metres that the pilot keeps from a grazer that would stand its ground
local SLOWEST, PATIENCE = 1, 120 -- metres a second, and seconds more, that the pilot allows for each stretch

local player = cycad.player

--- Returns whether the pilot must crouch, whether it is being chased, and the push that the nearest animals give to its course.
local function survey()
  local px, py = player:position()
  local crouch, chased, push_x, push_y = false, false, 0, 0
  local function shun(animal, berth)
    local distance, x, y = player:distance(animal), animal:position()
    if distance < berth then push_x, push_y = push_x + berth * (px - x) / distance ^ 2, push_y + berth * (py - y) / distance ^ 2 end
  end
  for _, animal in ipairs(cycad.near(player, { radius = FARTHEST, kind = "creature" })) do
    if animal.mind and animal.mind.diet == "meat" and animal:alive() and not animal:get("travel") and animal:behaviour() ~= "level:cue" then
      local sight, distance, doing = animal:get("mind").sight, player:distance(animal), animal:behaviour()
      crouch = crouch or distance < sight + MARGIN
      chased = chased or (doing == "base:attack" or doing == "base:spit") and distance < 12
      shun(animal, sight * CROUCHED * BERTH)
    elseif animal.mind and animal:alive() and (animal.mind.traits.menace or 0) > 0 and animal.mind.player_opinion.fear ~= 0 then
      shun(animal, HORNS)
    end
  end
  return crouch and not chased, chased, push_x, push_y
end

--- Returns whether the pilot is in water in which to crouch would be to dive.
local function wading()
  local x, y = player:position()
  return (cycad.water(x, y) or -math.huge) - cycad.ground(x, y) > WADE
end

--- Follows a list of points that lead north. The pilot crouches wherever a hunter could see it, goes round one that still might,
--- and sprints from one that has.
function stealth.creep(points)
  for _, point in ipairs(points) do
    local x, y = unpack(point)
    local deadline = cycad.time() + player:distance(x, y) / SLOWEST + PATIENCE
    while player:distance(x, y) > STRIDE and select(2, player:position()) < y + STRIDE do
      local crouch, chased, push_x, push_y = survey()
      local px, py = player:position()
      assert(cycad.time() < deadline, string.format("the pilot cannot creep from %.1f, %.1f to %g, %g", px, py, x, y))
      local heading = util.heading(px, py, x, y)
      if not chased and (push_x ~= 0 or push_y ~= 0) then
        -- The pilot turns from its way by as much as that leads towards the hunters, and so goes round them.
        local away = util.heading(0, 0, push_x, push_y)
        local off, widest = util.turn(away, heading), math.max(20, 150 - 60 * util.distance(0, 0, push_x, push_y))
        heading = away + math.max(-widest, math.min(widest, off))
      end
      pilot.hold("crouch", crouch and not wading())
      local to_x, to_y = util.along(px, py, heading, STRIDE)
      if not pcall(pilot.walk_to, to_x, to_y, { within = 1, stop = false, sprint = chased })
        and not pcall(pilot.go_to, { util.along(px, py, heading, 3 * STRIDE) }, { within = 2, seconds = 10 }) then
        pilot.move(0, math.random() < 0.5 and 1 or -1)
        pilot.wait(1.5)
      end
    end
  end
  pilot.move(0, 0)
  pilot.hold("crouch", false)
end

return stealth
