-- The way through base:shore. It takes the first solution of each obstacle, unless that has been blown up or broken.
local route = require "base:pilot.route"

local player, find = cycad.player, cycad.find
local leg, persist, height, fired = route.leg, route.persist, route.height, route.watch_triggers()

local function follow(points) route.follow(route.onward(points)) end

local function beach()
  pilot.wait(0.2)
  pilot.wait_until(function() return not player:parent() and not player:sedated() end, 30)
  pilot.wait(2)
  route.read("form")
  follow { { 76, -255 }, { 75, -236 }, { 71, -221 } }
  route.read("muster")
  route.read("landing-tape")
  pilot.go_to(64, -214, { within = 1 })
end

local function moat()
  local bridge = find("drawbridge")
  local function lowered() return height(bridge) < 3 end
  follow { { 58, -207 }, { 44, -195 }, { 32, -185 }, { 22, -175 } }
  persist("drop the drawbridge", lowered, function()
    route.take("cobble-1", 20)
    pilot.go_to(19.5, -172.5)
    local x, y, z = bridge:position()
    pilot.look_at(x, y, z + 1)
    pilot.throw()
    pilot.wait_until(lowered, 5)
  end)
  pilot.wait(1)
  pilot.walk_to(18.2, -171.2)
  route.follow { { 11, -164 }, { 8, -161 } }
end

-- Carries a crate from the south to a place by the fence, so many crates up.
local function stack(name, x, y, tier)
  local z = cycad.ground(x, y) + 0.5 + tier
  persist("stack " .. name, function() return find(name):distance(x, y) < 0.35 and math.abs(height(find(name)) - z) < 0.2 end, function()
    local from_x, from_y = find(name):position()
    if from_y > y - 2.5 then pilot.go_to(from_x, from_y - 1.5) end
    route.take(name, 180)
    pilot.walk_to(x, y - 4.5)
    pilot.walk_to(x, y - 3)
    route.set_down(0, x, y, z + 0.12)
  end)
end

local function fence()
  local X, Y = 1.4, -136.75 -- where the first crate stands
  follow { { 3, -152 }, { 1, -143 } }
  if not find("boards") then return route.follow { { 7.5, -139 }, { 7.5, -133 } } end
  persist("get over the fence", function() return select(2, player:position()) > Y + 1 end, function()
    stack("crate-1", X, Y, 0)
    stack("crate-2", X, Y - 0.03, 1)
    stack("crate-3", X, Y - 1.12, 0)
    pilot.walk_to(X, Y - 2.5)
    pilot.jump(X, Y - 1.15)
    pilot.jump(X, Y)
    pilot.jump(X, Y + 2.5)
  end)
end

local function paddock()
  follow { { 0, -130 }, { 0, -118 }, { -9, -101 }, { -9.4, -95 } }
  route.take("revolver", 180)
  route.stand_guard(15, function() return find("spitter") and not find("spitter"):alive() end)
  pilot.go_to(-15, -94, { within = 1 })
  route.follow { { -28, -78 }, { -30.5, -72 } }
  persist("break the padlock", function() return not find("padlock") end, function()
    if route.draw(route.loaded) then
      pilot.fire("padlock")
    else
      route.take("gate-stone")
      pilot.go_to(-29.8, -70)
      pilot.look_at("padlock")
      pilot.throw()
    end
    pilot.wait(2)
  end)
  route.free_hand()
  route.follow { { -30.7, -69.5 }, { -30.7, -66 } }
end

local function tower()
  local STAIRS = { { -4.05, -4 }, { -4.05, 2.7 }, { -2.7, 2.7 }, { -2.7, -3.5 }, { 0, -3.3 }, { 1.1, -1.2 } }
  local frame = find("tower")
  local function climb(from, to, by)
    for i = from, to, by do pilot.walk_to(frame:point(STAIRS[i][1], STAIRS[i][2], 0)) end
  end
  follow { { -34, -55 }, { -42, -32 }, { -46, -2 }, { -58, 28 }, { -88, 56 }, { -104, 86 }, { -100, 93 } }
  route.free_hand()
  climb(1, #STAIRS, 1)
  persist("ring the bell", fired("bell"), function() pilot.use("bell") end)
  pilot.walk_to(frame:point(0.8, -2.4, 0))
  pilot.look(-90, 5)
  pcall(pilot.wait_until, fired("greeted"), 45)
  pilot.wait(5)
  climb(#STAIRS, 1, -1)
end

local function cabin()
  follow { { -103, 99 }, { -106, 110 }, { -108, 140 }, { -111, 156 }, { -116, 157.4 } }
  route.free_hand()
  persist("drag the tank away", function() return not find("tank") or find("tank"):distance("cabin") > 4.6 end, function()
    route.pull_away(find("tank"), 4)
  end)
  pilot.go_to(-118.2, 157.4)
  pilot.walk_to(-120.4, 157.5)
  route.take("shotgun")
  pilot.go_to(-113, 168, { within = 1 })
end

local function gate()
  local pan = find("pan")
  follow { { -114, 180 }, { -110, 220 }, { -90, 254 }, { -80, 285 }, { -80, 294 } }
  route.free_hand()
  route.pull_away(find("bar"), 1)
  for i, across in ipairs({ 0.6, -0.8, -0.8 }) do
    local name = "weight-" .. i
    persist("load " .. name, function() return find(name):distance(pan) < 1.3 end, function()
      local from_x, from_y = find(name):position()
      pcall(pilot.go_to, from_x, from_y - 1.4)
      route.take(name, 150)
      pilot.walk_to(pan:point(across, -4, 0))
      route.set_down(0, pan:point(across, i == 3 and -0.5 or 0.6, 0.75))
    end)
  end
  route.follow { { -78, 289 }, { -80, 292 } }
  route.stand_guard(4, fired("exit"))
end

return function()
  leg("the beach", -218, beach)
  leg("the moat", -164, moat)
  leg("the fence", -136, fence)
  leg("the paddock", -68, paddock)
  leg("the tower", 92, tower)
  leg("the cabin", 165, cabin)
  leg("the gate", 298, gate)
  follow { { -80, 300 }, { -79, 316 } }
end
