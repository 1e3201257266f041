-- Wins base:station with only the player's controls:
--
--   cycad sim base:station --pilot content/pilots/station.lua

local route = require "base:pilot.route"

local player, find = cycad.player, cycad.find
local stage, follow, persist, fired = route.stage, route.follow, route.persist, route.watch_triggers()

local function height(thing) return (select(3, thing:position())) end

-- Presses a thing from where she stands, until a trigger fires.
local function press(name, trigger)
  route.free_hand()
  persist("press " .. name, fired(trigger), function() pilot.use(name) end)
end

-- Waits for hunters that are on their way, until each is dead or has run off.
local function see_off(...)
  local names = { ... }
  route.stand_guard(30, function()
    for _, name in ipairs(names) do
      local hunter = find(name)
      if not hunter or hunter:alive() and hunter:behaviour() ~= "base:retreat" then return false end
    end
    return true
  end)
end

stage("the bridge")
follow { { -30, -190 }, { -32, -165 }, { -32.7, -156 } }
local board = find("board-1")
persist("lay the board", function() return board:distance(-32.7, -140) < 0.5 and height(board) > 12 end, function()
  pilot.wait_until(function() return height(board) > 12 end, 10)
  pilot.walk_to(board:point(0, -4.4, 0))
  pilot.look_at(board:point(0, -3.3, 0))
  pilot.wait_until(function() return pilot.target() == board end, 2)
  pilot.press("grab")
  pilot.wait(2)
  route.set_down(0, -32.7, -140, 12.7)
end)
for _, along in ipairs({ -3.6, -2, 0, 2, 4 }) do
  local x, y = board:point(0, along, 0)
  pilot.walk_to(x, y, { walk = true, within = 0.15 })
end

stage("the coast road")
follow { { -32, -127 }, { -30, -116 }, { -24, -100 }, { -8, -62 }, { -1, -48 }, { 0, -37 }, { 8.4, -37 }, { 8.4, -32 } }
pilot.take("rifle")

stage("the yard")
follow { { 8.4, -33 }, { 8.4, -37 }, { 0, -37 }, { 0, -19 } }
see_off("prowler")

stage("the office")
follow { { -4, -6 }, { -16, -4 }, { -16, 2.5 }, { -20, 3 }, { -20, 6.5 } }
pilot.look_at("code")
pilot.wait(2)
follow { { -20, 3 }, { -16, 2 }, { -12, 3 }, { -12, 7 } }
pilot.look_at("memo")
pilot.wait(2)
follow { { -12, 6.5 }, { -12, 2.5 }, { -16, 2.5 }, { -16, -4 }, { -9, -11 } }

stage("the hatchery")
route.free_hand()
local crate, x, y = find("crate-1"), -19, -16.85
persist("set the crate by the wall", function() return crate:distance(x, y) < 0.35 end, function()
  pilot.take(crate)
  pilot.walk_to(x, y + 5)
  pilot.walk_to(x, y + 3)
  route.set_down(180, x, y, 12.62)
end)
persist("climb to the roof", function() return height(player) > 16 end, function()
  pilot.walk_to(x, y + 1.4)
  pilot.jump(x, y)
  pilot.jump(x, y - 1.5)
  pilot.jump(x, y - 3.2)
end)
follow { { -20, -24 }, { -28.5, -23.5 } }
pilot.walk_to(-28.6, -21)
pilot.walk_to(-21, -21.2)
follow { { -20.8, -24 }, { -20.8, -27 } }
pilot.take("key-card")
pilot.stow()
pilot.walk_to(-24.9, -26.9)
pilot.take("shotgun")
pilot.walk_to(-20.8, -26.9)
follow { { -20.8, -23.6 }, { -17, -23.8 } }
local shotgun = pilot.held()
pilot.drop()
route.pull_away(find("bar"), 0.7)
local side = 0
persist("take up the shotgun", function() return pilot.held() == shotgun end, function()
  route.free_hand()
  if side > 0 then -- the bar has fallen in the way, so come at it from another side
    local gun_x, gun_y = shotgun:position()
    pcall(pilot.walk_to, gun_x + 0.7 * math.cos(2 * side), gun_y + 0.7 * math.sin(2 * side))
  end
  side = side + 1
  pilot.take(shotgun)
end)

stage("the keypad")
follow { { -16.5, -24 }, { -11, -24 }, { 0, -14 }, { 16, 4 }, { 22, 11 } }
pilot.drop()
pilot.walk_to(23.3, 14.2, { within = 0.1 })
persist("open the shed", fired("right-code"), function()
  for digit in string.gmatch("4172", ".") do
    pilot.use("key-" .. digit)
    pilot.wait(0.4)
  end
end)

stage("the fuel")
follow { { 22, 10 }, { 17, 4 }, { 26, -12 }, { 37, -17.5 } }
follow({ { 44, -21 } }, true)
route.free_hand()
pilot.take("fuel-can-1")
follow({ { 37, -17.5 } }, true)
follow { { 26, -12 }, { 17, 4 }, { 22, 13 }, { 22, 17 } }
persist("fuel the generator", fired("fuelled"), function()
  pilot.take("fuel-can-1")
  pilot.walk_to(24.5, 17.6)
  route.set_down(0, 24.5, 19.5, 12.9)
end)

stage("the generator")
pilot.walk_to(22, 18.25, { within = 0.1 })
press("starter", "power")
follow { { 22, 13 } }
pilot.take(shotgun)
pilot.walk_to(22, 14)
pilot.walk_to(22, 17.5)
pilot.look(180)
see_off("hunter-1", "hunter-2")

stage("the gate")
follow { { 22, 13 }, { 16, 13.5 }, { 3, 36 } }
persist("show the card", fired("card-shown"), function()
  route.defend()
  if pilot.held() and pilot.held():rounds() then pilot.drop() end
  route.draw(function(thing) return thing.name == "key-card" end)
  pilot.walk_to(3, 38.7, { within = 0.1 })
  pilot.look_at("reader")
  pilot.wait_until(fired("card-shown"), 2)
end)
pilot.walk_to(0, 38.6)
pilot.hold("crouch")
pilot.wait_until(function() return height(find("gate")) > 14.5 end, 20)
pilot.walk_to(0, 41.2)
pilot.hold("crouch", false)
follow { { 0, 48 } }
pilot.look(180, 5)
pilot.wait(6)

stage("the radio")
follow { { -4, 60 }, { -16, 85 }, { -22.6, 98 }, { -22.6, 103 } }
pilot.walk_to(-20.8, 104.65, { within = 0.15 })
press("radio", "call")
pilot.wait(13)

stage("the beacon")
follow { { -22.6, 103 }, { -22.6, 99.5 }, { -27, 100 }, { -30, 106 }, { -36, 114 }, { -43, 122 } }
pilot.walk_to(-45.15, 123, { within = 0.1 })
press("switch", "lit")
follow { { -45, 120 }, { -49, 119 } }
pilot.look_at("trawler")
pilot.wait(30)
