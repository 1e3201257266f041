-- The way through base:station. A reckless pilot bridges the gap, and then just runs for the gate.
local route = require "base:pilot.route"

local player, find = cycad.player, cycad.find
local stage, follow, persist, height = route.stage, route.follow, route.persist, route.height

-- Presses a thing from a place, until a test passes.
local function press(name, x, y, done)
  persist("press " .. name, done, function()
    route.defend()
    route.free_hand()
    pilot.walk_to(x, y, { within = 0.12 })
    pilot.use(name)
    pilot.wait(0.2)
  end)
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

local function beast_is_away()
  local beast = find("tyrannosaur")
  return not beast:alive() or beast:behaviour() == "level:slumber" and beast:distance(player) > 30
end

local function bridge()
  stage("the bridge")
  follow { { -30, -190 }, { -32, -165 }, { -32.7, -156 } }
  route.free_hand()
  local function laid() return find("board-1"):distance(-32.7, -140) < 0.5 and height(find("board-1")) > 12 end
  persist("lay the board", laid, function()
    pilot.wait_until(function() return height(find("board-1")) > 12 end, 30)
    route.take_by_end(find("board-1"), 4.4, 3.3)
    route.set_down(0, -32.7, -140, 12.7)
  end)
  for _, along in ipairs({ -3.6, -2, 0, 2, 4 }) do
    local x, y = find("board-1"):point(0, along, 0)
    pilot.walk_to(x, y, { walk = true, within = 0.15 })
  end
end

local function coast_road()
  stage("the coast road")
  follow { { -32, -127 }, { -30, -116 }, { -24, -104 } }
  route.collect("machine-pistol")
  follow { { -24, -100 }, { -15, -78 } }
  pilot.look_at("tyrannosaur")
  pilot.wait_until(function() return select(2, find("tyrannosaur"):position()) > -40 and beast_is_away() end, 60)
  follow { { -8, -62 }, { -1, -48 }, { 0, -37 }, { 8.4, -37 }, { 8.4, -32 } }
  route.collect("rifle")
  stage("the yard")
  follow { { 8.4, -33 }, { 8.4, -37 }, { 0, -37 }, { 0, -19 } }
  see_off("prowler")
end

local function office()
  stage("the office")
  follow { { -4, -6 }, { -16, -4 }, { -16, 2.5 }, { -20, 3 }, { -20, 6.5 } }
  pilot.look_at("code")
  pilot.wait(2)
  follow { { -20, 3 }, { -16, 2 }, { -14.2, 2.9 } }
  route.read("tape-refusal")
  follow { { -12, 3 }, { -12, 7 } }
  pilot.look_at("memo")
  pilot.wait(2)
  route.read("note-order")
  follow { { -12, 6.5 }, { -12, 2.5 }, { -16, 2.5 }, { -16, -4 }, { -9, -11 } }
end

local function over_the_roof()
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
  pilot.walk_to(-20, -24, { within = 1 })
  pilot.walk_to(-28.5, -23.5, { within = 1 })
  pilot.walk_to(-28.6, -21)
  pilot.walk_to(-21, -21.2)
end

local function hatchery(fired)
  stage("the hatchery")
  over_the_roof()
  follow { { -20.8, -24 }, { -20.8, -27 } }
  route.read("note-okafor")
  pilot.walk_to(-24.9, -26.9)
  route.collect("shotgun")
  pilot.walk_to(-20.8, -26.9)
  route.take("key-card")
  route.free_hand()
  follow { { -20.8, -23.6 }, { -17, -23.8 } }
  persist("lift the bar", fired("unbarred"), function() route.pull_away(find("bar"), 0.7) end)
  pilot.wait(1)
  follow { { -16.5, -24 }, { -12.5, -24 }, { -10, -21 }, { 0, -14 } }
end

local function generator(fired)
  stage("the keypad")
  follow { { 16, 4 }, { 22, 11 } }
  route.free_hand()
  persist("open the shed", fired("right-code"), function()
    pilot.walk_to(23.3, 14.2, { within = 0.1 })
    for digit in string.gmatch("4172", ".") do
      pilot.use("key-" .. digit)
      pilot.wait(0.4)
    end
  end)
  stage("the fuel")
  follow { { 22, 10 }, { 17, 4 }, { 26, -12 }, { 35, -16.5 } }
  follow({ { 44, -21 } }, true)
  route.take("fuel-can-1", 90)
  follow({ { 35, -16.5 } }, true)
  follow { { 26, -12 }, { 17, 4 }, { 22, 13 }, { 22, 17 } }
  persist("fuel the generator", fired("fuelled"), function()
    route.take("fuel-can-1")
    pilot.go_to(24.5, 17.6)
    route.set_down(0, 24.5, 19.5, 12.9)
  end)
  stage("the generator")
  route.collect("shed-rifle")
  press("starter", 22, 18.25, fired("power"))
  pilot.walk_to(22, 18)
  pilot.look(180)
  see_off("hunter-1", "hunter-2")
  route.stand_guard(20, function() return find("tyrannosaur"):behaviour() ~= "level:slumber" end)
  pilot.hold("crouch")
  route.stand_guard(120, beast_is_away)
  pilot.hold("crouch", false)
end

local function gate(fired)
  stage("the gate")
  follow { { 22, 13 }, { 16, 13.5 }, { 3, 36 } }
  persist("show the card", fired("card-shown"), function()
    route.take("key-card", 0)
    pilot.go_to(3, 38.7, { within = 0.15 })
    pilot.look_at("reader")
    pilot.wait_until(fired("card-shown"), 2)
  end)
  pilot.walk_to(0, 38.6)
  pilot.hold("crouch")
  route.stand_guard(20, function() return height(find("gate")) > 14.5 end)
  pilot.walk_to(0, 41.2)
  pilot.hold("crouch", false)
  follow { { 0, 48 } }
  pilot.look(180, 5)
  pilot.wait(6)
end

local function headland(fired)
  stage("the radio")
  follow { { -4, 60 }, { -16, 85 }, { -22.6, 98 }, { -22.6, 103 } }
  press("radio", -20.8, 104.65, fired("call"))
  pilot.wait(6)
  route.read("note-radio")
  stage("the beacon")
  follow { { -22.6, 103 }, { -22.6, 99.5 }, { -27, 100 }, { -30, 106 }, { -36, 114 }, { -43, 122 } }
  press("switch", -45.15, 123, fired("lit"))
  follow { { -45, 120 }, { -49, 119 } }
  pilot.look_at("trawler")
  pilot.wait_until(function() return find("hatch"):distance(-37, 125.6) < 0.1 end, 30)
  follow { { -44, 120 }, { -35.8, 123.5 } }
  pilot.walk_to(-35.85, 129)
end

local function headlong()
  for _, point in ipairs { { -30, -116 }, { -24, -100 }, { -8, -62 }, { 0, -44 }, { 0, 38 } } do pilot.walk_to(point, { within = 1.5, stop = false }) end
  pilot.wait(60)
end

return function()
  local fired = route.watch_triggers()
  local function north_of(y) return select(2, player:position()) > y end
  if not north_of(-136) then bridge() end
  if route.style.reckless then return headlong() end
  if not north_of(-30) then coast_road() end
  if select(2, pilot.held()) ~= find("key-card") then -- a save may start the pilot further on
    office()
    hatchery(fired)
  end
  generator(fired)
  gate(fired)
  headland(fired)
end
