-- The ways through base:valley, each from near its spot. Run these with: cycad mod test base --match valley
local route = require "pilot.route"

local player, find = cycad.player, cycad.find

--- Declares a scenario that starts at a place, with no animals but a pair, which it is given: those of the den, unless told.
local function scenario(name, x, y, run, pair)
  test.scenario{ name = "in the valley, " .. name, level = "base:valley", slow = true, seeds = 4, run = function()
    local first, second = find((pair or "den-raptor") .. "-1"), find((pair or "den-raptor") .. "-2")
    for _, animal in ipairs(cycad.creatures()) do
      if animal ~= first and animal ~= second then animal:remove() end
    end
    player:teleport(x, y)
    pilot.wait(2)
    run(first, second)
  end }
end

local function unhurt() return player:health() == select(2, player:health()) end

--- Goes on up the pass, so far east of the den's road, until the player is well past or is hurt.
local function go_by(east)
  for y = select(2, player:position()) + 5, 750, 5 do
    if unhurt() then pilot.go_to(east, y, { within = 1.5, stop = false }) end
  end
end

local function await_deaths(first, second)
  pilot.wait_until(function() return not first:alive() and not second:alive() end, 6)
end

scenario("the ford can be waded, and the lake swum to its secret", 99, -30, function()
  pilot.walk_to(100, -10)
  assert(cycad.water(100, -10) and unhurt())
  local fired = route.watch_triggers()
  player:teleport(-20, -640)
  pilot.walk_to(7.5, -615)
  route.take("island-tape")
  assert(fired("island")() and unhurt())
end)

scenario("the raptors catch a player who runs by the den", 8, 670, function()
  go_by(8)
  assert(not unhurt())
end)

scenario("the player can creep by the den", 8, 675, function(first, second)
  pilot.hold("crouch")
  go_by(8)
  assert(unhurt() and not first:recall(player) and not second:recall(player))
end)

scenario("a thrown stone empties the den, so that the player can run by", 12, 665, function(first, second)
  pilot.hold("crouch")
  pilot.take(cycad.spawn("rock", 12, 666))
  local stone = pilot.held()
  pilot.go_to(12, 690)
  pilot.look(135, 35)
  pilot.throw()
  pilot.go_to(12, 702)
  pilot.wait_until(function() return first:distance(stone) < 10 and second:distance(stone) < 10 end, 20)
  pilot.hold("crouch", false)
  go_by(8)
  assert(unhurt())
end)

scenario("one shot from the road drops the boulders on the den", 3, 664, function(first, second)
  pilot.take(cycad.spawn("revolver", 3, 665))
  pilot.wait(1)
  assert(pilot.fire(find("prop")))
  await_deaths(first, second)
end)

scenario("the ranger's path leads to the prop, which the player can pull away", -50, 710, function(first, second)
  pilot.go_to(-34, 711)
  pilot.go_to(-29.5, 703.5)
  pcall(pilot.take, find("prop"))
  await_deaths(first, second)
  assert(unhurt())
end)

for pair, site in pairs { ["lorry-spitter"] = { -172, -488, "lorry-fuel-1" }, ["truck-spitter"] = { 28, -434, "truck-fuel-2" } } do
  local x, y, fuel = unpack(site)
  scenario("one shot at " .. fuel .. " kills the dilophosaurs", x, y - 6, function(first, second)
    pilot.take(cycad.spawn("revolver", x, y - 5))
    pilot.walk_to(x, y)
    assert(pilot.fire(fuel))
    await_deaths(first, second)
  end, pair)
end

scenario("the player can creep round the lorry", -180, -505, function(first, second)
  pilot.hold("crouch")
  for _, point in ipairs { { -184, -480 }, { -184, -455 }, { -172, -432 } } do pilot.go_to(point, { within = 1.5 }) end
  assert(unhurt() and not first:recall(player) and not second:recall(player))
end, "lorry-spitter")

scenario("the player can swim the river where there is no bridge", -70, -120, function()
  route.follow { { -40, -80 }, { -30, 10 } }
  assert(unhurt())
end)

scenario("the fuel drum blows the gate in, once it has been dragged there", -5.5, 847, function()
  local drum = find("gate-fuel")
  pilot.take(drum)
  pilot.move(-1)
  pilot.wait_until(function() return select(2, player:position()) > 853.9 end, 20)
  pilot.move(0)
  pilot.drop()
  pilot.go_to(-1, 842)
  pilot.take(cycad.spawn("revolver", -1, 843))
  assert(pilot.fire(drum))
  pilot.wait_until(function() return not find("pass-gate") end, 3)
  route.follow { { -4.5, 851 }, { -4.5, 860 } }
  assert(unhurt())
end)

scenario("a sprint up the see-saw outruns its tipping", 2, 836, function()
  local x, y = find("see-saw"):position()
  pcall(pilot.walk_to, x, y + 3.6, { sprint = true, stop = false })
  pilot.hold("sprint")
  pilot.jump(x, y + 8)
  pilot.wait(1)
  assert(select(2, player:position()) > 854.4)
end)

scenario("the player can swim up the gorge to its secret", -200, -95, function()
  local fired = route.watch_triggers()
  pilot.walk_to(-225, -94)
  pilot.walk_to(-225, -91)
  pilot.take("gorge-rifle")
  assert(fired("gorge")() and unhurt())
end)
