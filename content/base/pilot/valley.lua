-- The ways through base:valley. The pilot fights its way along the road or, if stealthy, creeps along the game trail,
-- and swims the river to keep clear of the pack. A reckless one runs straight up the middle.
local route = require "base:pilot.route"
local stealth = require "base:pilot.stealth"

local player, find, leg = cycad.player, cycad.find, route.leg

local PELVIS = 1.05 -- metres above the pilot's feet
local RESPECT = 40  -- metres within which the pilot stands still for the tyrannosaur

local function feet() return select(3, player:position()) - PELVIS end

local function let_it_pass()
  local beast = find("tyrannosaur")
  while beast and player:distance(beast) < RESPECT do
    pilot.move(0, 0)
    pilot.look_at(beast)
    route.defend()
    pilot.wait()
  end
end

local function follow(points) route.follow(route.onward(points), false, let_it_pass) end

-- Takes a gun that lies near by, unless it has been blown away.
local function collect(name)
  local gun = find(name)
  if gun and player:distance(gun) < 12 then route.collect(name) end
end

-- With a shotgun on the pilot's back, the rifle stays in the hand.
local function carry_rifle()
  local rifle = find("rifle")
  if rifle and rifle:rounds() > 0 and player:distance(rifle) < 12 then route.take("rifle") end
end

local function lookout()
  collect("revolver")
  pilot.go_to(-26, -795, { within = 1 })
  route.read("first-count")
  pilot.go_to(-10, -784, { within = 1 })
end

local function pen()
  follow { { -16, -756 }, { -44, -730 }, { -92, -712 }, { -130, -670 }, { -141, -644 } }
  route.read("west-pen-log")
end

local function lorry()
  follow { { -150, -610 }, { -178, -550 }, { -176, -510 }, { -172, -488 } }
  for _ = 1, 2 do
    if find("lorry-fuel-1") and route.draw(route.loaded) then pilot.fire("lorry-fuel-1") end
    route.stand_guard(2, function() return false end)
  end
  follow { { -169, -470 } }
  collect("lorry-shotgun")
  route.read("lorry-docket")
  pilot.go_to(-167, -452, { within = 1 })
end

local function bridge()
  follow { { -150, -390 }, { -185, -300 }, { -215, -210 }, { -225, -150 }, { -225, -116 } }
  route.follow(route.onward { { -225, -113 }, { -225, -74 } })
  assert(feet() > 10, "the pilot fell into the gorge")
end

local function post()
  follow { { -226, -62 } }
  route.read("order-note")
  carry_rifle()
  pilot.go_to(-225, -45, { within = 1 })
end

local function plain()
  follow { { -205, 50 }, { -213, 124 } }
  route.read("sixth-count")
  carry_rifle()
  follow { { -215, 150 }, { -180, 260 }, { -150, 360 }, { -85, 460 }, { -30, 540 }, { 0, 620 }, { 3, 664 } }
end

-- Between its cliffs there is only one line to take.
local function creep_by_the_den()
  pilot.hold("crouch")
  for _, point in ipairs(route.onward { { 8, 680 }, { 9, 700 }, { 9, 720 }, { 8, 740 }, { 3, 755 } }) do pilot.go_to(point, { within = 1.5, stop = false }) end
  pilot.hold("crouch", false)
end

local function den()
  local function fallen() return select(3, find("fall-3"):position()) < 20 end
  for _ = 1, 3 do
    if fallen() or not route.draw(route.loaded) then break end
    pilot.fire("prop")
    route.stand_guard(4, fallen)
  end
  if fallen() then route.stand_guard(3, function() return false end) else creep_by_the_den() end
end

local function game_trail()
  stealth.creep(route.onward { { -16, -756 }, { 45, -740 }, { 105, -715 }, { 150, -662 } })
  route.read("east-pen-log")
  stealth.creep(route.onward { { 152, -664 }, { 156, -650 }, { 180, -590 }, { 165, -490 }, { 125, -440 }, { 60, -430 }, { 30, -340 }, { 58, -238 } })
  route.read("fourth-count")
  stealth.creep(route.onward { { 51, -233 }, { -20, -130 }, { -40, -80 }, { -40, 10 }, { -80, 110 }, { -90, 260 }, { -60, 410 } })
  stealth.creep(route.onward { { -30, 540 }, { 0, 620 }, { 8, 668 } })
  creep_by_the_den()
end

local function run_straight()
  pilot.go_to(-10, -784, { within = 1 })
  for _, point in ipairs { { -44, -730 }, { -110, -680 }, { -110, -560 }, { 30, -340 }, { 100, -10 }, { 0, 190 }, { 0, 620 }, { 2, 838 } } do
    while player:distance(point) > 3 do
      if not pcall(pilot.walk_to, point, { within = 2, stop = false, sprint = true }) then
        pilot.move(0, 1)
        pilot.wait(1)
      end
    end
  end
end

-- Sets the ballast on the low end of the see-saw, beside the way up.
local function weigh_down()
  local x, y = find("see-saw"):point(0, -3.9, 0)
  route.persist("weigh down the see-saw", function() return find("ballast"):distance(x, y) < 0.6 end, function()
    local ballast = route.take("ballast", 0)
    pilot.go_to(x, y - 4)
    pilot.look(0, 0)
    pilot.move(0.3, 0)
    pcall(pilot.wait_until, function() return select(2, ballast:position()) > y - 0.1 end, 8)
    pilot.move(0, 0)
    pilot.look(0, -20)
    pilot.wait(0.7)
    pilot.drop()
    pilot.wait(1)
  end)
end

local function wall()
  local plank = find("see-saw")
  local x, y, z = plank:position()
  follow { { 6, 700 }, { 2, 780 }, { 2, 835 } }
  route.read("pass-tape")
  if not find("pass-gate") then return route.follow { { -4.5, 850 }, { -4.5, 859 } } end
  route.persist("get on to the wall", function() return feet() > z + 1.5 or select(2, player:position()) > 855 end, function()
    weigh_down()
    pilot.walk_to(x + 1.6, y - 3)
    pilot.walk_to(x, y - 3)
    pilot.walk_to(x, y + 4.1, { walk = true, within = 0.1 })
    pilot.jump(x, y + 5.4)
  end)
end

return function()
  if route.style.reckless then return run_straight() end
  if route.style.stealthy then
    leg("the game trail", 750, game_trail)
  else
    leg("the lookout", -785, lookout)
    leg("the pen", -640, pen)
    leg("the lorry", -455, lorry)
    leg("the bridge", -76, bridge)
    leg("the ranger's post", -50, post)
    leg("the plain", 660, plain)
    leg("the den", 720, den)
  end
  leg("the wall", 855, wall)
  follow { { 1, 870 }, { 0, 918 } }
  pilot.walk_to(0, 927)
end
