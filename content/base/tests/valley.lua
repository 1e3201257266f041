-- The ways through base:valley, each from near its spot. Run these with: cycad mod test base --match valley
local player, find = cycad.player, cycad.find

--- Declares a scenario that starts at a place, with no animals but the two of the den, which it is given.
local function scenario(name, x, y, run)
  test.scenario{ name = "in the valley, " .. name, level = "base:valley", seeds = 4, run = function()
    local first, second = find("den-raptor-1"), find("den-raptor-2")
    for _, animal in ipairs(cycad.creatures()) do
      if animal ~= first and animal ~= second then animal:remove() end
    end
    player:teleport(x, y)
    pilot.wait(2)
    run(first, second)
  end }
end

local function unhurt() return player:health() == select(2, player:health()) end

--- Goes on up the pass, so far east of the den's road, until she is well past or is hurt.
local function go_by(east)
  for y = select(2, player:position()) + 5, 750, 5 do
    if unhurt() then pilot.go_to(east, y, { within = 1.5, stop = false }) end
  end
end

local function await_deaths(first, second)
  pilot.wait_until(function() return not first:alive() and not second:alive() end, 6)
end

scenario("the ford can be waded, but the lake drowns her", 99, -30, function()
  pilot.walk_to(100, -10)
  assert(cycad.water(100, -10) and unhurt())
  player:teleport(-20, -640)
  pilot.wait_until(function() return not player:alive() end, 10)
end)

scenario("the raptors catch her if she runs by the den", 8, 670, function()
  go_by(8)
  assert(not unhurt())
end)

scenario("she can creep by the den", 8, 675, function(first, second)
  pilot.hold("crouch")
  go_by(8)
  assert(unhurt() and not first:recall(player) and not second:recall(player))
end)

scenario("a thrown stone empties the den, so that she can run by", 12, 665, function(first, second)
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

scenario("the ranger's path leads to the prop, which she can pull away", -50, 710, function(first, second)
  pilot.go_to(-34, 711)
  pilot.go_to(-29.5, 703.5)
  pcall(pilot.take, find("prop"))
  await_deaths(first, second)
  assert(unhurt())
end)
