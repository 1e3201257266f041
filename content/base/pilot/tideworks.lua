-- The way through base:tideworks. A stealthy pilot swims the rift, and any other drops the gangway. A reckless one just runs through the roost.
local route = require "base:pilot.route"

local player, find = cycad.player, cycad.find
local stage, follow, persist = route.stage, route.follow, route.persist

local ELBOW_ROOM = 6 -- metres within which the pilot keeps still for a listener that is on the move
local PATIENCE = 8   -- seconds for which the pilot does so

local function listeners(within)
  local near = {}
  for _, animal in ipairs(cycad.creatures("base:cave-raptor")) do
    if animal:alive() and animal:distance(player) < within then near[#near + 1] = animal end
  end
  return near
end

local function hunted()
  for _, animal in ipairs(listeners(10)) do
    if animal:behaviour() == "base:attack" then return true end
  end
end

local function crowded()
  for _, animal in ipairs(listeners(ELBOW_ROOM)) do
    local vx, vy = animal:velocity()
    if vx * vx + vy * vy > 0.1 then return true end
  end
end

-- Creeps through some points, and keeps still while a listener goes by. Found out, the pilot fights or, unarmed, sprints on.
local function creep(points)
  for _, point in ipairs(points) do
    local waited = 0
    while player:distance(point) > 1 do
      local found = hunted()
      pilot.hold("crouch", not found)
      if found then route.defend() end
      if not found and crowded() and waited < PATIENCE then
        pilot.move(0, 0)
        pilot.wait(0.2)
        waited = waited + 0.2
      else
        local x, y = player:position()
        local share = math.min(1, 1.5 / player:distance(point))
        if not pcall(pilot.walk_to, x + (point[1] - x) * share, y + (point[2] - y) * share, { within = 0.8, stop = false, sprint = found }) then
          pilot.move(-0.3, 1)
          pilot.wait(0.6)
        end
      end
    end
  end
  pilot.move(0, 0)
  pilot.hold("crouch", false)
end

local function dash(points)
  for _, point in ipairs(points) do pcall(pilot.walk_to, point, { within = 0.9, stop = false, sprint = true }) end
  pilot.move(0, 0)
end

-- Presses a button from a place, until a test passes.
local function press(name, x, y, done)
  persist("press " .. name, done, function()
    route.free_hand()
    pilot.walk_to(x, y, { within = 0.12, walk = true })
    pilot.use(name)
    pilot.wait(0.3)
  end)
end

local function torch_in_hand() route.draw(function(thing) return thing.prefab == "base:torch" end) end

local function sinkhole(fired)
  stage("the sinkhole")
  pilot.look(8, 30)
  pilot.wait(4)
  follow { { -1, -5 }, { -3.6, -2.6 } }
  route.read("note-lamps")
  route.take("torch")
  stage("the adit")
  follow { { 1, 3 }, { 2, 10 }, { 3.2, 13.4 } }
  if find("boards") then
    persist("pull out the chock", fired("unchocked"), function()
      route.free_hand()
      pilot.walk_to(3.3, 14.2)
      pilot.look_at(find("chock"):point(0.55, 0, 0))
      pilot.wait(0.3)
      pilot.press("grab")
      pilot.wait(0.5)
    end)
    pilot.look(5, -12)
    pilot.wait_until(function() return not find("boards") end, 10)
    route.free_hand()
  end
  torch_in_hand()
  follow { { 2, 18 }, { 2, 30 }, { 2.5, 36 }, { 9, 41 }, { 18, 44 } }
end

local function grotto()
  stage("the grotto")
  pilot.hold("crouch")
  follow { { 20, 43.4 }, { 24, 40 }, { 30, 39 } }
  pilot.hold("crouch", false)
  follow { { 32.6, 38.2 } }
  route.read("note-grotto")
  route.collect("revolver")
  torch_in_hand()
  pilot.hold("crouch")
  follow { { 30, 39 }, { 24, 40 }, { 19, 44.5 } }
  pilot.hold("crouch", false)
end

local function roost(fired)
  follow { { 25, 52 }, { 23.4, 58.4 } }
  route.read("note-pack")
  torch_in_hand()
  stage("the roost")
  creep { { 23, 61 }, { 22, 69 }, { 22, 73 } }
  pilot.look_at(9, 93, 15)
  pilot.wait(7)
  press("pump-button/key", 24.1, 74.85, fired("pump-run"))
  pilot.look_at("pump")
  pilot.wait(4)
  torch_in_hand()
  creep { { 22.5, 76 }, { 22, 88 }, { 20.5, 93 }, { 20, 101 }, { 15, 110 }, { 5, 116 }, { -3, 120 }, { -9, 123 } }
end

local function rift(fired)
  creep { { -12, 130 } }
  stage("the rift")
  for _, point in ipairs { { -12.8, 138 }, { -8, 146 }, { -8.6, 152.6 } } do pilot.walk_to(point, { walk = not hunted(), within = 0.6 }) end
  if route.style.stealthy then
    pilot.walk_to(-6.3, 153.5)
    pilot.walk_to(-6.2, 157, { within = 1 })
    for _, point in ipairs { { 8, 159 }, { 15, 164 }, { 17, 171 }, { 14, 178.4 }, { 9, 183 } } do pilot.walk_to(point, { within = 1 }) end
  else
    route.free_hand()
    persist("pull the pin", fired("unpinned"), function() pilot.take("pin") pilot.wait(0.2) end)
    pilot.drop()
    pilot.walk_to(-8, 153)
    pilot.look(0)
    pilot.wait_until(function() return route.height(find("gangway")) < 12.5 end, 10)
    dash { { -8, 156 }, { -8, 169 }, { -3, 177 }, { 1, 181 } }
  end
  dash { { 4, 185.5 }, { 4, 194 } }
  torch_in_hand()
  pilot.look(180)
  pilot.wait(4)
  if hunted() and select(2, listeners(10)[1]:position()) > 189 then route.defend() end
  route.rest()
end

local function hall(fired)
  pilot.walk_to(4, 213, { within = 1 })
  stage("the turbine hall")
  pilot.walk_to(4, 218)
  pilot.look_at(12, 229, 1)
  pilot.wait_until(fired("rammed"), 20)
  pilot.wait(3)
  follow { { 0.8, 218.2 } }
  route.read("note-log")
  follow { { 8.2, 219.2 } }
  route.take("fuse", 30)
  follow { { 12, 221 } }
  persist("jump the gap", function() return select(2, player:position()) > 230.4 and route.height(player) > 2 end, function()
    if route.height(player) < 2 then pilot.walk_to(3, 225) pilot.walk_to(3, 220) end
    pilot.walk_to(12, 221.5, { within = 0.15 })
    pilot.walk_to(12, 227.6, { stop = false, within = 0.2 })
    pilot.jump(12, 231.5)
  end)
  follow { { 12, 243.5 }, { 14.2, 247 } }
  stage("the crane")
  persist("fit the fuse", fired("fused"), function()
    route.take("fuse")
    pilot.walk_to(14.5, 248.2, { within = 0.15 })
    pilot.look_at(14.6, 248.9, 2.41)
    pilot.wait_until(fired("fused"), 2)
  end)
  press("call-button/key", 13.7, 248.5, fired("cradle-called"))
  pilot.look_at("cradle")
  pilot.wait_until(function() return find("cradle"):distance(12, 251.35) < 0.01 end, 20)
  pilot.wait(0.3)
  pilot.walk_to(12, 249)
  press("go-button", 12.4, 251.35, fired("cradle-sent"))
  torch_in_hand()
  pilot.look(70, -10)
  pilot.wait_until(function() return find("cradle"):distance(12, 270.65) < 0.05 end, 40)
  follow { { 12, 273.5 }, { 4, 278 }, { 4, 286 }, { 0, 295 }, { -4, 301 }, { -6.6, 305 } }
end

local function camp()
  stage("the camp")
  route.read("last-tape")
  follow { { -9.5, 304 }, { -16.2, 304 } }
  route.read("note-store")
  route.collect("shotgun")
  follow { { -9.5, 304 }, { -7.2, 304.8 } }
  route.take("crank")
  follow { { -4, 304.5 }, { -3.8, 309 }, { -1, 316 }, { 7, 322 }, { 9, 334 } }
end

local function lock(fired)
  stage("the sea lock")
  follow { { 11, 345 }, { 11.5, 360.4 }, { 7, 360.4 }, { 6.4, 361.6 } }
  route.free_hand()
  route.read("note-lock")
  follow { { 7, 360.4 }, { 11.5, 360.4 } }
  persist("start the winch", fired("opening"), function()
    follow { { 11.5, 370 }, { 9.5, 377 } }
    if fired("opening")() then return end
    route.take("crank", -90)
    pilot.walk_to(8.9, 379.4, { within = 0.15 })
    pilot.look_at(9, 380.1, 3.8)
    pilot.wait_until(fired("opening"), 2)
  end)
  dash { { 11, 366 }, { 11, 360.4 }, { 7, 360.4 } }
  pilot.walk_to(5.6, 361)
  pilot.look(-90)
  while not fired("moored")() do
    if hunted() then route.defend() end
    pilot.wait(0.1)
  end
  stage("the boat")
  for _, point in ipairs { { 7, 360.4 }, { 11.5, 360.4 }, { 12, 368 }, { 13.2, 368 } } do pcall(pilot.walk_to, point) end
  pilot.look(180, 8)
  pilot.wait(45)
end

local function headlong()
  for _, point in ipairs { { 25, 52 }, { 22, 69 }, { 21, 78 }, { 8, 104 }, { -8, 121 }, { -12.8, 138 }, { -8, 146 }, { -8.6, 152.6 } } do
    pcall(pilot.walk_to, point, { within = 1, stop = false })
  end
  pilot.move(0, 0)
  pilot.wait(60)
end

return function()
  local fired = route.watch_triggers()
  sinkhole(fired)
  if route.style.reckless then return headlong() end
  grotto()
  roost(fired)
  rift(fired)
  hall(fired)
  camp()
  lock(fired)
end
