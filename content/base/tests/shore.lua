-- The second solutions, secrets and bounds of base:shore, each from near its spot. Its pilot shows the first solutions.
-- Run these with: cycad mod test base --match shore
local route = require "pilot.route"

local player, find = cycad.player, cycad.find

--- Declares a scenario that skips the crossing, and starts at a place with no animal on land.
local function scenario(name, x, y, run)
  test.scenario{ name = "on the shore, " .. name, level = "base:shore", slow = true, seeds = 2, run = function()
    local fired = route.watch_triggers()
    pilot.wait(0.2)
    pilot.press("jump")
    pilot.wait_until(fired("ashore"), 10)
    for _, animal in ipairs(cycad.creatures()) do
      if animal.name ~= "mosasaur" then animal:remove() end
    end
    player:teleport(x, y)
    pilot.wait(0.5)
    run(fired)
  end }
end

local function north() return (select(2, player:position())) end

local function arm(gun)
  pilot.take(cycad.spawn(gun, player:point(0, 1, 0)))
  pilot.wait(1)
end

test.scenario{ name = "on the shore, the mosasaur breaches in view, and the player wakes unhurt by the wreck", level = "base:shore", slow = true, seeds = 3, run = function()
  local fired, beast = route.watch_triggers(), find("mosasaur")
  pilot.wait_until(function() return select(3, beast:position()) > 1 and player:sees(beast) and player:distance(beast) < 25 end, 12)
  pilot.wait_until(fired("ashore"), 15)
  assert(player:distance("petrel") < 15 and player:grounded() and player:health() == 100 and not player:get("unnoticed"))
end }

local function leap_the_moat(sprint)
  local moat = find("moat")
  local function at(along) return { moat:point(6.5, along, 3.5) } end
  pilot.walk_to(at(-11))
  pilot.walk_to(at(-0.8), { sprint = sprint, stop = false, within = 0.5 })
  pilot.hold("sprint", sprint)
  pilot.jump(at(6))
  pilot.wait(1)
  return select(3, player:position()) > 3
end

scenario("a sprint clears the footbridge", 28.5, -172.5, function() assert(leap_the_moat(true)) end)

scenario("a run falls short of it, and the player can climb out", 28.5, -172.5, function()
  assert(not leap_the_moat(false))
  pilot.go_to(30, -180)
end)

scenario("the cable drum rolls through the boards", 5, -147, function()
  pilot.take("chock")
  pilot.move(-1)
  pilot.wait(0.7)
  pilot.move(0)
  pilot.wait_until(function() return not find("boards") end, 10)
  pilot.wait(3)
  route.follow { { 5, -143.5 }, { 7.5, -139 }, { 7.5, -133.5 } }
  assert(north() > -135 and player:health() == 100)
end)

scenario("the club breaks the boards", 7.5, -139, function()
  arm("club")
  pilot.walk_to(7.5, -136.9)
  for _ = 1, 20 do
    if find("boards") then pilot.use(7.5, -136, 3.7) end
    pilot.wait(0.6)
  end
  assert(not find("boards"))
end)

scenario("the fuel kills the dilophosaur as it passes", -9.4, -95, function()
  pilot.take("revolver")
  pilot.go_to(-7, -96)
  pilot.wait_until(function() return find("spitter") and find("spitter"):distance("fuel-1") < 3 end, 15)
  pilot.fire("fuel-1")
  pilot.wait_until(function() return not find("spitter"):alive() end, 3)
end)

scenario("a stone breaks the padlock", -29.8, -72, function(fired)
  pilot.take("gate-stone")
  pilot.go_to(-29.8, -70)
  pilot.look_at("padlock")
  pilot.throw()
  pilot.wait_until(fired("unlocked"), 3)
end)

scenario("a shot clears the tank from the cabin's door, and the shotgun is still inside", -108, 156, function()
  arm("revolver")
  pilot.fire("tank")
  pilot.wait_until(function() return not find("tank") end, 3)
  route.take("shotgun")
  assert(player:health() == 100)
end)

local function dash_through_gate(sprint)
  route.pull_away(find("bar"), 1.5)
  pilot.go_to(-74.4, 293.3)
  pilot.look_at(-80, 296.5)
  pilot.wait(7)
  pcall(function()
    pilot.walk_to(-79.6, 296.2, { sprint = sprint, stop = false, within = 0.6 })
    pilot.walk_to(-80, 303, { sprint = sprint })
  end)
  return north() > 300
end

scenario("the player's own weight opens the gate, for long enough to sprint through", -80, 294, function() assert(dash_through_gate(true)) end)

scenario("it shuts before the player can run through", -80, 294, function() assert(not dash_through_gate(false)) end)

scenario("the player can swim to the reef, and take the gun there", 92, -256, function(fired)
  find("mosasaur"):remove()
  pilot.walk_to(116.6, -254.4, { sprint = true })
  pilot.take("reef-gun")
  assert(fired("reef")())
end)

scenario("the mosasaur bites one who swims out into the bay", 100, -270, function()
  pcall(pilot.walk_to, 150, -275, { seconds = 15 })
  pilot.wait_until(function() return player:health() < 100 end, 40)
end)

scenario("beyond the bay the current warns the player, and then drowns", 195, -250, function(fired)
  find("mosasaur"):remove()
  pilot.look(-90)
  pilot.move(1)
  pilot.wait_until(fired("deep-water"), 15)
  assert(player:health() == 100, "the player was hurt before any warning")
  pilot.wait_until(function() return cycad.outcome() == "dead" end, 30)
end)

scenario("the far side of the lake has a secret", -5, 90, function(fired)
  route.take("lake-note")
  assert(fired("lake-hide")())
end)
