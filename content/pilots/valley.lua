-- Wins base:valley by the road, the bridge, the rock fall and the see-saw:
--
--   cycad sim base:valley --pilot content/pilots/valley.lua

local route = require "base:pilot.route"
local player, find, stage, follow = cycad.player, cycad.find, route.stage, route.follow
local PELVIS = 1.05 -- metres above her feet

local function feet() return select(3, player:position()) - PELVIS end

local function fetch(name)
  pilot.take(find(name))
  pilot.stow()
end

-- Sets the ballast on the low end of the see-saw, beside the way up.
local function weigh_down()
  local ballast = find("ballast")
  local x, y = find("see-saw"):point(0, -3.9, 0)
  route.free_hand()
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
local function fallen() return select(3, find("fall-3"):position()) < 20 end
route.persist("bring down the rocks", fallen, function()
  assert(route.draw(function(thing) return (thing:rounds() or 0) > 0 end), "she has no loaded gun")
  pilot.fire(find("prop"))
  route.stand_guard(4, fallen)
end)
follow { { 6, 700 }, { 2, 780 }, { 2, 838 } }

stage("the see-saw")
weigh_down()
climb_wall()
stage("the tunnel")
follow { { 1, 870 }, { 0, 918 } }
pilot.walk_to(0, 927)
