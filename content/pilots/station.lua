-- Wins base:station with only the player's controls:
--
--   cycad sim base:station --pilot content/pilots/station.lua

local player = cycad.player

local function stage(name)
  print(string.format("%5.1f s  health %3.0f  %s", cycad.tick() / 60, player:health(), name))
end

local function loaded(gun)
  return gun and (gun:rounds() or 0) > 0
end

-- Follows a list of places in short runs, and steps aside if she is held up.
local function follow(places)
  for _, place in ipairs(places) do
    local x, y = unpack(place)
    local failures = 0
    while player:distance(x, y) > 1 do
      local px, py = player:position()
      local share = math.min(1, 2.5 / player:distance(x, y))
      if not pcall(pilot.walk_to, px + (x - px) * share, py + (y - py) * share, { within = 0.8, stop = false }) then
        failures = failures + 1
        assert(failures < 12, string.format("she cannot get from %.1f, %.1f to %g, %g", px, py, x, y))
        pilot.move(-0.3, failures % 4 < 2 and 1 or -1)
        pilot.wait(failures / 2)
      end
    end
  end
  pilot.move(0, 0)
end

local function press(name)
  pilot.use(name)
  pilot.wait(0.4)
end

-- Does something until a door has moved aside.
local function open(name, attempt)
  local door = cycad.find(name)
  local x, y = door:position()
  for _ = 1, 4 do
    attempt()
    if pcall(pilot.wait_until, function() return door:distance(x, y) > 1.2 end, 5) then return end
  end
  error(name .. " will not open")
end

stage("the coast road")
follow { { -30, -190 }, { -33, -150 }, { -24, -100 }, { -8, -62 }, { -1, -48 }, { 0, -37 }, { 8.4, -37 }, { 8.4, -32 } }
pilot.take("rifle")

stage("the office")
follow { { 8.4, -37 }, { 0, -37 }, { -2, -20 }, { -16, -4 }, { -16, 2.5 }, { -12, 3 }, { -12, 7 } }
pilot.stow()
pilot.take("key-card")
pilot.stow()
if not loaded(pilot.held()) then pilot.stow() end

stage("the keypad")
follow { { -12, 6.5 }, { -12, 2.5 }, { -16, 2.5 }, { -16, -4 }, { 0, -4 }, { 22, 10 } }
while pilot.held() do pilot.drop() end
pilot.walk_to(23.3, 14.2, { within = 0.1 })
open("shed-door", function()
  for digit in string.gmatch("4172", ".") do press("key-" .. digit) end
end)

stage("the generator")
pilot.walk_to(22, 14)
pilot.walk_to(22, 18.25, { within = 0.1 })
press("starter")
pilot.stow()

stage("the gate")
follow { { 22, 13 }, { 16, 13.5 }, { 3, 36 } }
pilot.walk_to(3, 38.7, { within = 0.1 })
open("gate", function() pilot.look_at("reader") end)
follow { { -0.9, 38 }, { -0.9, 44 }, { -4, 60 } }

stage("the radio")
pilot.drop()
follow { { -16, 85 }, { -22.6, 98 }, { -22.6, 104 } }
pilot.walk_to(-20.8, 104.7, { within = 0.15 })
press("radio")
pilot.wait(30)
