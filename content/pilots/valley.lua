-- Wins base:valley by the road, the bridge, the rock fall and the see-saw:
--
--   cycad sim base:valley --pilot content/pilots/valley.lua

local player, find = cycad.player, cycad.find
local PELVIS = 1.05 -- metres above her feet
local DANGER = 22   -- metres within which a hunter is shot
local STRIDE = 6    -- metres between looks round

local function stage(name)
  print(string.format("%5.1f s  health %3.0f  %s", cycad.tick() / 60, player:health(), name))
end

local function feet() return select(3, player:position()) - PELVIS end

-- Returns the nearest live hunter within a distance.
local function hunter(within)
  local nearest
  for _, animal in ipairs(cycad.creatures()) do
    if animal.mind.diet == "meat" and animal:alive() and player:distance(animal) < within then
      nearest, within = animal, player:distance(animal)
    end
  end
  return nearest
end

-- Gets a loaded gun into her hand, if she has one.
local function arm()
  for _ = 1, 4 do
    local hand, hip, back = pilot.held()
    if hand and (hand:rounds() or 0) > 0 then return true end
    if hand then pilot.drop() elseif hip or back then pilot.stow() else return false end
  end
end

local function defend()
  while hunter(DANGER) and arm() do
    local target = hunter(DANGER)
    if target then pilot.fire(target) end
  end
end

-- Follows a list of points, stopping to fight and going round whatever is in the way.
local function follow(points)
  for _, point in ipairs(points) do
    local x, y = point[1], point[2]
    local setbacks = 0
    while player:distance(x, y) > 2 do
      defend()
      local px, py = player:position()
      local share = math.min(1, STRIDE / player:distance(x, y))
      if not pcall(pilot.walk_to, px + (x - px) * share, py + (y - py) * share, { within = 1, stop = false }) then
        setbacks = setbacks + 1
        assert(setbacks < 20, string.format("no way on from %.0f, %.0f", px, py))
        pilot.move(0, setbacks % 4 < 2 and 1 or -1)
        pilot.wait(1.5)
      end
    end
  end
  pilot.move(0, 0)
end

local function fetch(name)
  pilot.take(find(name))
  pilot.stow()
end

-- Sets the ballast on the low end of the see-saw, beside the way up.
local function weigh_down()
  local ballast = find("ballast")
  local x, y = find("see-saw"):point(0, -3.9, 0)
  if pilot.held() then pilot.stow() end
  for _ = 1, 6 do
    pilot.take(ballast)
    pilot.walk_to(x, y - 4)
    pilot.look(0, 0)
    pilot.move(0.3, 0)
    pcall(pilot.wait_until, function() return select(2, ballast:position()) > y - 0.1 end, 8)
    pilot.move(0, 0)
    pilot.look(0, -20)
    pilot.wait(0.7)
    pilot.drop()
    pilot.wait(1)
    if ballast:distance(x, y) < 0.6 then return end
  end
  error("the ballast will not stay on the see-saw")
end

local function climb_wall()
  local plank = find("see-saw")
  local x, y = plank:position()
  for _ = 1, 5 do
    pcall(function()
      pilot.walk_to(x + 1.6, y - 3)
      pilot.walk_to(x, y - 3)
      pilot.walk_to(x, y + 4.1, { walk = true, within = 0.1 })
      pilot.jump(x, y + 5.4)
    end)
    if feet() > select(3, plank:position()) + 1.5 then return end
  end
  error("she cannot get on to the wall")
end

stage("the lookout")
fetch("revolver")
follow { { -18, -799 }, { -10, -784 }, { -16, -756 }, { -44, -730 }, { -92, -712 }, { -130, -670 }, { -150, -610 }, { -178, -550 }, { -170, -470 } }
stage("the redwoods")
follow { { -150, -390 }, { -185, -300 }, { -215, -210 }, { -225, -150 }, { -225, -116 } }
stage("the bridge")
pilot.walk_to(-225, -113)
pilot.walk_to(-225, -74)
assert(feet() > 10, "she fell into the gorge")
follow { { -226, -62 } }
fetch("rifle")
stage("the edge of the plain")
follow { { -225, -40 }, { -205, 50 }, { -215, 150 }, { -180, 260 }, { -150, 360 }, { -85, 460 }, { -30, 540 }, { 0, 620 }, { 3, 664 } }

stage("the rock fall")
local boulder = find("fall-3")
local function fallen() return select(3, boulder:position()) < 20 end
for _ = 1, 4 do
  if fallen() or not arm() then break end
  pilot.fire(find("prop"))
  pcall(pilot.wait_until, function() return fallen() or hunter(DANGER) end, 4)
  defend()
end
assert(fallen(), "the rocks did not fall")
follow { { 6, 700 }, { 2, 780 }, { 2, 838 } }

stage("the see-saw")
weigh_down()
climb_wall()
stage("the tunnel")
follow { { 1, 870 }, { 0, 918 } }
pilot.walk_to(0, 927)
