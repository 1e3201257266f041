-- Wins the outpost of the tutorial, and on the way checks that each part of it works.
local player = cycad.player

local function animals(radius)
  local found = {}
  for _, creature in ipairs(cycad.near(player, { radius = radius, kind = "creature" })) do
    if creature ~= player and creature:alive() then found[#found + 1] = creature end
  end
  return found
end

local function in_sight(creature)
  local _, _, x, y, z = pilot.view()
  local cx, cy, cz = creature:position()
  local distance, hit = cycad.ray(x, y, z, cx, cy, cz, player)
  return not distance or hit == creature or hit == pilot.held()
end

-- Shoots at whatever comes near, for some seconds.
local function stand(seconds)
  local last = cycad.tick() + seconds * 60
  while cycad.tick() < last do
    for _, creature in ipairs(animals(9)) do
      if in_sight(creature) then pilot.fire(creature) end
    end
    pilot.wait(0.1)
  end
end

local patrols = animals(60)
assert(#patrols == 2, "there must be two animals at first")
for _, animal in ipairs(patrols) do
  local first = animal:get("patrol").points[1]
  pilot.wait_until(function() return animal:distance(first[1], first[2]) < 1.5 end, 20)
end

local gun
for _, thing in ipairs(cycad.near(player, { radius = 4 })) do
  if thing:get("gun") then gun = thing end
end
assert(not pcall(pilot.walk_to, 0, 8, { seconds = 4 }), "the gate is open from the start")
pilot.move(0)
pilot.take(gun)
pilot.stow()

-- The gate may face either way, and has a button on each side.
local button = cycad.find("gate-1/front-button")
if select(2, button:position()) > 6 then button = cycad.find("gate-1/back-button") end
local x, y = button:position()
pilot.walk_to(x, y - 0.65, { within = 0.1 })
pilot.use(button)
pilot.wait(0.5)
pilot.stow()
pilot.walk_to(0, 4.5)
stand(2.5)

local before = #animals(200)
pilot.walk_to(0, 9)
pilot.wait(0.2)
assert(#animals(200) > before, "the ambush was not sprung")
pilot.walk_to(7, 19)
