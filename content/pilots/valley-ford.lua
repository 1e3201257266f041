-- Crosses base:valley unarmed, by the game trail, the ford and the open plain, and stops at the gate:
--
--   cycad sim base:valley --pilot content/pilots/valley-ford.lua

local player, stage = cycad.player, require("base:pilot.route").stage
local STRIDE = 4   -- metres between looks round
local MARGIN = 12  -- metres that she keeps beyond a hunter's sight
local CROUCHED = 0.45 -- the share of its sight at which an animal makes her out then
local WADE = 0.8   -- metres of water that she will step into
local VEER = math.rad(20) -- how far she turns at a time to find a shallower step

-- Returns the hunter that is nearest to seeing her upright, and by how many metres it falls short.
local function watcher()
  local nearest, least = nil, math.huge
  for _, animal in ipairs(cycad.creatures("base:raptor")) do
    local spare = player:distance(animal) - animal.mind.sight
    if animal:alive() and spare < least then nearest, least = animal, spare end
  end
  return nearest, least
end

-- Returns the end of a stride from x, y along dx, dy, turned as little as it takes to keep her out of deep water.
local function stride(x, y, dx, dy)
  local heading = math.atan2(dy, dx)
  for turn = 0, math.pi, VEER do
    for _, angle in ipairs { heading + turn, heading - turn } do
      local to_x, to_y = x + math.cos(angle) * STRIDE, y + math.sin(angle) * STRIDE
      local surface = cycad.water(to_x, to_y)
      if not surface or surface - cycad.ground(to_x, to_y) < WADE then return to_x, to_y end
    end
  end
  error("there is deep water all round her")
end

-- Follows a list of points, crouching wherever a hunter could see her, and bearing away from one that still might.
local function creep(points)
  for _, point in ipairs(points) do
    local x, y = point[1], point[2]
    while player:distance(x, y) > STRIDE and select(2, player:position()) < y + STRIDE do
      local hunter, spare = watcher()
      pilot.hold("crouch", spare < MARGIN)
      local px, py = player:position()
      local dx, dy = (x - px) / player:distance(x, y), (y - py) / player:distance(x, y)
      local crowding = hunter.mind.sight * CROUCHED * 1.4 / player:distance(hunter)
      if crowding > 1 then
        local hx, hy = hunter:position()
        dx, dy = dx + crowding * (px - hx) / player:distance(hunter), dy + crowding * (py - hy) / player:distance(hunter)
        -- With the hunter dead ahead the two cancel out, so she edges round it.
        if dx * dx + dy * dy < 0.25 then dx, dy = (hy - py) / player:distance(hunter), (px - hx) / player:distance(hunter) end
      end
      local to_x, to_y = stride(px, py, dx, dy)
      if not pcall(pilot.walk_to, to_x, to_y, { within = 1, stop = false }) then
        pilot.move(0, math.random() < 0.5 and 1 or -1)
        pilot.wait(1.5)
      end
    end
  end
  pilot.move(0, 0)
end

stage("the lookout")
creep { { -18, -799 }, { -10, -784 }, { -16, -756 }, { 45, -740 }, { 105, -715 }, { 150, -660 }, { 180, -590 }, { 165, -490 }, { 125, -440 }, { 60, -430 } }
stage("the stream")
creep { { 30, -340 }, { 65, -230 }, { 90, -110 }, { 98, -50 } }
stage("the ford")
creep { { 100, -10 }, { 90, 50 } }
stage("the plain")
creep { { 45, 105 }, { 0, 190 }, { -15, 300 }, { -45, 410 }, { -30, 540 }, { 0, 620 } }
stage("the den")
creep { { 10, 680 }, { 12, 735 }, { 2, 780 }, { 1, 830 } }
stage("the gate")
