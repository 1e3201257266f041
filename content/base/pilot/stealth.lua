-- Crossing open country without being noticed.
local util = require "base:ai.util"

local stealth = {}

local STRIDE = 3        -- metres between looks round
local MARGIN = 10       -- metres beyond a hunter's sight at which she crouches
local CROUCHED = 0.45   -- the share of its sight at which an animal makes her out then
local BERTH = 1.35      -- the multiple of that which she tries to keep
local FARTHEST = 130    -- metres beyond which no animal sees her
local WADE = 0.9        -- metres of water that she will step into
local VEER = 20         -- degrees that she turns at a time to find a shallower step
local SLOWEST, PATIENCE = 1, 60 -- metres a second, and seconds more, that she allows for each stretch

local player = cycad.player

--- Returns whether she must crouch, whether she is being chased, and the push that the hunters near her give to her course.
local function survey()
  local px, py = player:position()
  local crouch, chased, push_x, push_y = false, false, 0, 0
  for _, animal in ipairs(cycad.near(player, { radius = FARTHEST, kind = "creature" })) do
    if animal.mind and animal.mind.diet == "meat" and animal:alive() and not animal:get("travel") and animal:behaviour() ~= "level:cue" then
      local sight, distance, x, y = animal:get("mind").sight, player:distance(animal), animal:position()
      local doing, crowding = animal:behaviour(), sight * CROUCHED * BERTH / distance
      crouch = crouch or distance < sight + MARGIN
      chased = chased or (doing == "base:attack" or doing == "base:spit") and distance < 12
      if crowding > 1 then push_x, push_y = push_x + crowding * (px - x) / distance, push_y + crowding * (py - y) / distance end
    end
  end
  return crouch and not chased, chased, push_x, push_y
end

--- Returns the end of a stride along a heading, turned as little as it takes to keep her out of deep water.
local function stride(heading)
  local x, y = player:position()
  for turn = 0, 90, VEER do
    for _, side in ipairs { 1, -1 } do
      local to_x, to_y = util.along(x, y, heading + side * turn, STRIDE)
      local surface = cycad.water(to_x, to_y)
      if not surface or surface - cycad.ground(to_x, to_y) < WADE then return to_x, to_y end
    end
  end
  return util.along(x, y, heading, STRIDE)
end

--- Follows a list of points that lead north. She crouches wherever a hunter could see her, goes round one that still might,
--- and sprints from one that has.
function stealth.creep(points)
  for _, point in ipairs(points) do
    local x, y = unpack(point)
    local deadline = cycad.time() + player:distance(x, y) / SLOWEST + PATIENCE
    while player:distance(x, y) > STRIDE and select(2, player:position()) < y + STRIDE do
      local crouch, chased, push_x, push_y = survey()
      local px, py = player:position()
      assert(cycad.time() < deadline, string.format("she cannot creep from %.1f, %.1f to %g, %g", px, py, x, y))
      local heading = util.heading(px, py, x, y)
      if not chased and (push_x ~= 0 or push_y ~= 0) then
        -- She turns from her way by as much as it leads towards the hunters, which takes her round them.
        local away = util.heading(0, 0, push_x, push_y)
        local off, widest = util.turn(away, heading), math.max(20, 150 - 60 * util.distance(0, 0, push_x, push_y))
        heading = away + math.max(-widest, math.min(widest, off))
      end
      pilot.hold("crouch", crouch)
      local to_x, to_y = stride(heading)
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
