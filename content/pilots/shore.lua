-- Wins base:shore with only the player's controls:
--
--   cycad sim base:shore --pilot content/pilots/shore.lua

local route = require "base:pilot.route"

local player, find = cycad.player, cycad.find
local stage, follow, persist, fired = route.stage, route.follow, route.persist, route.watch_triggers()

local function height(thing) return (select(3, thing:position())) end

-- Carries a crate from the south to a place by the fence, so many crates up.
local function stack(crate, x, y, tier)
  local z = cycad.ground(x, y) + 0.5 + tier
  persist("stack " .. crate.name, function() return crate:distance(x, y) < 0.35 and math.abs(height(crate) - z) < 0.2 end, function()
    local from_x, from_y = crate:position()
    if from_y > y - 2.5 then pilot.go_to(from_x, from_y - 1.5) end
    pilot.take(crate)
    pilot.walk_to(x, y - 4.5)
    pilot.walk_to(x, y - 3)
    route.set_down(0, x, y, z + 0.12)
  end)
end

stage("the beach")
pilot.wait(2)
pilot.take("stone-1")
pilot.look(-60, 20)
pilot.throw()
follow { { 74.5, -266 }, { 76, -255 }, { 75, -236 } }
pilot.go_to(70, -222, { within = 1 })
follow { { 58, -207 }, { 44, -195 }, { 32, -185 }, { 22, -175 } }

stage("the moat")
local cobbles = 0
persist("drop the drawbridge", fired("knocked"), function()
  cobbles = cobbles + 1
  pilot.take("cobble-" .. cobbles)
  local x, y, z = find("drawbridge"):position()
  pilot.look_at(x, y, z + 1)
  pilot.throw()
  pilot.wait(4)
end)
pilot.walk_to(18.2, -171.2)
follow { { 11, -164 }, { 3, -152 }, { 1, -143 } }

stage("the fence")
local x, y = find("crate-1"):position()
stack(find("crate-2"), x, y - 0.03, 1)
stack(find("crate-3"), x, y - 1.12, 0)
persist("get over the fence", function() return select(2, player:position()) > y + 1 end, function()
  pilot.walk_to(x, y - 2.5)
  pilot.jump(x, y - 1.15)
  pilot.jump(x, y)
  pilot.jump(x, y + 2.5)
end)

stage("the truck")
follow { { 0, -130 }, { 0, -118 }, { -9, -101 }, { -9.4, -95 } }
pilot.take("revolver")

stage("the padlock")
follow { { -15, -94 }, { -28, -78 }, { -30.5, -72 } }
persist("break the padlock", fired("unlocked"), function()
  pilot.fire("padlock")
  pilot.wait(2)
end)
pilot.stow()

stage("the rise")
follow { { -30.7, -66 }, { -34, -55 }, { -42, -32 }, { -46, -2 }, { -58, 28 }, { -88, 56 }, { -104, 86 }, { -100, 93 } }

stage("the tower")
local tower = find("tower")
local stairs = { { -4.05, -4 }, { -4.05, 2.7 }, { -2.7, 2.7 }, { -2.7, -3.5 }, { 0, -3.3 }, { 1.1, -1.2 } }
local function climb(from, to, by)
  for i = from, to, by do pilot.walk_to(tower:point(stairs[i][1], stairs[i][2], 0)) end
end
climb(1, #stairs, 1)
persist("ring the bell", fired("bell"), function() pilot.use("bell") end)
pilot.walk_to(tower:point(0.8, -2.4, 0))
pilot.look(-90, 5)
pilot.wait_until(fired("greeted"), 45)
pilot.wait(5)
climb(#stairs, 1, -1)

stage("the cabin")
follow { { -103, 99 }, { -106, 110 }, { -108, 140 }, { -111, 156 }, { -116, 157.4 } }
local tank = find("tank")
persist("drag the tank away", function() return tank:distance("cabin") > 4.6 end, function() route.pull_away(tank, 4) end)
pilot.go_to(-118.2, 157.4)
pilot.walk_to(-120.4, 157.5)
pilot.take("shotgun")
pilot.walk_to(-120.2, 157.4)
pilot.walk_to(-118.2, 157.4)
pilot.go_to(-113, 168, { within = 1 })

stage("the wood")
follow { { -114, 180 }, { -110, 220 }, { -90, 254 }, { -80, 285 }, { -80, 294 } }

stage("the gate")
route.free_hand()
route.pull_away(find("bar"), 1)
local pan = find("pan")
for i, across in ipairs({ 0.6, -0.8, -0.8 }) do
  local weight = find("weight-" .. i)
  persist("load " .. weight.name, function() return weight:distance(pan) < 1.3 end, function()
    route.defend()
    route.free_hand()
    local from_x, from_y = weight:position()
    pilot.go_to(from_x, from_y - 1.4)
    pilot.take(weight)
    pilot.walk_to(pan:point(across, -4, 0))
    route.set_down(0, pan:point(across, i == 3 and -0.5 or 0.6, 0.75))
  end)
end
follow { { -78, 289 }, { -80, 292 } }
route.stand_guard(4, fired("exit"))
follow { { -80, 300 }, { -79, 316 } }
