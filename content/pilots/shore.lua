-- Wins base:shore with only the player's controls:
--
--   cycad sim base:shore --pilot content/pilots/shore.lua

local player = cycad.player

local function stage(name)
  print(string.format("%5.1f s  health %3.0f  %s", cycad.tick() / 60, player:health(), name))
end

local function loaded(gun)
  return gun and (gun:rounds() or 0) > 0
end

-- Shoots at the raptor for as long as it is near and in sight.
local function defend()
  local raptor = cycad.find("raptor")
  while raptor:alive() and player:distance(raptor) < 14 do
    local _, _, x, y, z = pilot.view()
    local rx, ry, rz = raptor:position()
    local blocked, by = cycad.ray(x, y, z, rx, ry, rz, player)
    if blocked and by ~= raptor and not (by and by == pilot.held()) or not loaded(pilot.held()) then return end
    pilot.fire(raptor)
  end
end

-- Follows a list of places in short runs, so that she looks out between them, and steps aside if she is held up.
local function follow(places)
  for _, place in ipairs(places) do
    local x, y = unpack(place)
    local failures = 0
    while player:distance(x, y) > 1 do
      defend()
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

-- Carries a crate to a place beside the fence from the south, and lets go of it at a height above the ground.
local function set_down(crate, x, y, height)
  local _, cy = crate:position()
  if cy > y - 2.5 then pilot.go_to(select(1, crate:position()), cy - 1.5) end
  pilot.take(crate)
  pilot.walk_to(x, y - 4.5)
  pilot.walk_to(x, y - 3)
  pilot.look(0, 0)
  local z = cycad.ground(x, y) + height + 0.62
  for _ = 1, 10 * 60 do
    local at_x, at_y, at_z = crate:position()
    if math.max(math.abs(x - at_x), math.abs(y - at_y), math.abs(z - at_z)) < 0.07 or pilot.held() ~= crate then break end
    pilot.turn(0, math.max(-1, math.min(1, 2 * (z - at_z))))
    pilot.move(at_z > z - 0.08 and math.max(-0.4, math.min(0.4, 1.5 * (y - at_y))) or 0, math.max(-0.4, math.min(0.4, 2 * (x - at_x))))
    pilot.wait()
  end
  pilot.move(0, 0)
  if pilot.held() then pilot.drop() end
  pilot.wait(1)
end

local function build_steps()
  local base, top, step = cycad.find("crate-1"), cycad.find("crate-2"), cycad.find("crate-3")
  local x, y, z = base:position()
  for _, move in ipairs({ { top, y - 0.03, 1 }, { step, y - 1.12, 0 } }) do
    local crate, to_y, height = unpack(move)
    local tries = 0
    while crate:distance(x, to_y) > 0.35 or math.abs(select(3, crate:position()) - z - height) > 0.2 do
      tries = tries + 1
      assert(tries < 5, "the crates will not stack")
      set_down(crate, x, to_y, height)
    end
  end
  return x, y
end

stage("the beach")
follow { { 74.5, -266 }, { 74, -255 }, { 75, -236 } }
pilot.go_to(48, -198, { within = 1 })
follow { { 28, -180 }, { 11, -163 }, { 1, -143 } }

stage("the fence")
local x, y = build_steps()
for _ = 1, 5 do
  if select(2, player:position()) > y + 1 then break end
  pilot.walk_to(x, y - 2.5)
  pilot.jump(x, y - 1.15)
  pilot.jump(x, y)
  pilot.jump(x, y + 2.5)
end

stage("the truck")
follow { { 0, -130 }, { 0, -118 }, { -9, -101 }, { -9.4, -95 } }
pilot.take("revolver")

stage("the rise and the lake")
follow { { -15, -94 }, { -33, -64 }, { -42, -32 }, { -46, -2 }, { -58, 28 }, { -88, 56 }, { -106, 96 }, { -108, 140 } }

stage("the wood")
follow { { -114, 180 }, { -110, 220 }, { -90, 254 }, { -80, 285 }, { -80, 294 } }

stage("the gate")
pilot.stow()
pilot.take("bar")
pilot.move(-1, 0)
pilot.wait(1)
pilot.move(0, 0)
if pilot.held() then pilot.drop() end
pilot.stow()
pilot.wait(2)
follow { { -80, 300 }, { -79, 316 } }
