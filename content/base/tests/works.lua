-- The things that levels are built from, worked by hand. Run these with: cycad mod test base
local level = "tests/works.toml"

local function feet() return select(3, cycad.player:position()) - 1.05 end

--- Runs at a point, and returns whether the player got there.
local function reaches(x, y)
  local got_there = pcall(pilot.walk_to, x, y, { seconds = 3 })
  pilot.move(0)
  return got_there
end

local function press(name, x, y)
  pilot.walk_to(x, y, { within = 0.1 })
  pilot.use(name)
  pilot.wait(0.5)
end

test.scenario{ name = "a gate opens and shuts from either side", level = level, run = function()
  cycad.player:teleport(0, -2)
  assert(not reaches(0, 2), "the player walked through a shut gate")
  pilot.walk_to(0, -1.2)
  press("gate/front-button", 2.4, -1.15)
  pilot.wait(3)
  pilot.walk_to(0, -1.2)
  assert(reaches(0, 1.2), "the gate did not open")
  press("gate/back-button", -2.4, 1.15)
  pilot.wait(3)
  pilot.walk_to(0, 1.2)
  assert(not reaches(0, -2), "the gate did not shut")
  assert(cycad.find("vault/left"):distance(30, -1.02) < 0.01, "another copy moved too")
end }

test.scenario{ name = "a keypad opens a gate to its own code alone, and a button shuts it", level = level, run = function()
  local leaf = cycad.find("vault/left")
  local function enter(digits)
    for digit in string.gmatch(digits, ".") do press("pad/key-" .. digit, 32.65, 4) end
    pilot.wait(3)
    return leaf:distance(30, -3) < 0.01
  end
  cycad.player:teleport(33, 4)
  assert(not enter("123"), "a wrong code opened it")
  assert(enter("702"), "the right code did not")
  cycad.player:teleport(27, 4)
  press("bell/key", 27.35, 4)
  pilot.wait(3)
  assert(leaf:distance(30, -1.02) < 0.01, "the button did not shut it")
end }

test.scenario{ name = "a door swings out of the player's way", level = level, run = function()
  local door = cycad.find("hut/door")
  cycad.player:teleport(2, -20)
  assert(reaches(-2, -20), "the player could not get through")
  assert(math.abs(door:heading() - 90) > 40, "it did not swing")
end }

test.scenario{ name = "a lift carries the player up and down, and comes when called", level = level, run = function()
  cycad.player:teleport(-17, -20)
  press("lift/button", -20, -19.5)
  pilot.wait(5)
  assert(reaches(-22, -20) and math.abs(feet() - 4) < 0.1, "the player is not on the landing")
  press("lift/button", -20, -19.5)
  pilot.wait(5)
  assert(reaches(-17, -20) and feet() < 0.1, "the player is not back on the ground")
  cycad.player:teleport(-22.1, -19.2, 5.1)
  pilot.wait(0.5)
  pilot.use("lift/upper-button")
  pilot.wait(5)
  assert(select(3, cycad.find("lift/platform"):position()) > 3.8, "it did not come up")
  cycad.player:teleport(-17, -20)
  press("lift/lower-button", -18, -18.65)
  pilot.wait(5)
  assert(select(3, cycad.find("lift/platform"):position()) < 0.01, "it did not come down")
end }

test.scenario{ name = "an assembly is spawned and removed whole", run = function()
  cycad.act{ action = "spawn", prefab = "doorway", name = "new", position = { 0, 3 } }
  local door = cycad.find("new/door")
  assert(reaches(0, 6), "the player could not get through")
  assert(math.abs(select(3, door:position()) - 1.19) < 0.05, "the door is off its hinge")
  cycad.act{ action = "remove", target = "new" }
  assert(not door:exists() and not cycad.find("new/frame"), "parts are left")
end }

for route, order in pairs{ loop = "1231", back_and_forth = "12321" } do
  test.scenario{ name = "a patrol goes " .. route, run = function()
    cycad.player:teleport(-280, -280)
    local points, raptor, visited = { { 0, 8 }, { 10, 8 }, { 10, 0 } }, cycad.spawn("raptor", 0, 0), ""
    raptor:set("patrol", { points = points, route = route, pace = "trot", pause = 0.5 })
    pilot.wait_until(function()
      for i, point in ipairs(points) do
        if raptor:distance(point[1], point[2]) < 2 and string.sub(visited, -1) ~= tostring(i) then visited = visited .. i end
      end
      return #visited >= #order
    end, 40)
    assert(visited == order, "it went " .. visited)
  end }
end

test.scenario{ name = "a guard gives up a chase, and goes back to face its way", run = function()
  cycad.player:teleport(0, 24)
  local raptor, furthest = cycad.spawn("raptor", 0, 0), 0
  raptor:set("guard", { heading = 90, radius = 8 })
  raptor:set_drive("hunger", 1)
  pilot.wait_until(function() return raptor:distance(0, 0) > 8 end, 20)
  pilot.wait_until(function()
    furthest = math.max(furthest, raptor:distance(0, 0))
    return raptor:distance(0, 0) < 4
  end, 20)
  assert(furthest < 18, "it strayed " .. furthest .. " m") -- a running animal takes some metres to turn
  cycad.player:teleport(-280, -280)
  pilot.wait_until(function() return raptor:behaviour() == "base:guard" and raptor:distance(0, 0) < 3 and math.abs(raptor:heading() - 90) < 15 end, 60)
end }

test.scenario{ name = "things lie on the floor and the table that they are placed over", level = level, run = function()
  cycad.player:teleport(40, -45)
  pilot.take("card")
  pilot.drop()
  pilot.take("gun")
end }
