-- Wins the public demo of Trespasser by the route that its makers meant, with only the player's controls:
--
--   cycad sim path/to/demo.scn --pilot content/pilots/trespasser-demo.lua
--
-- Nothing here is timed. Each stage watches what the world does and tries again until it is right.

local player = cycad.player
local PELVIS = 1.05 -- metres above the pilot's feet
local GRAVITY = 10
local TRAILER_TARGET = "posts" -- or "body", which takes more rounds

local function feet()
  return select(3, player:position()) - PELVIS
end

local function speed(thing)
  local x, y, z = thing:velocity()
  return math.sqrt(x * x + y * y + z * z)
end

local function still(thing)
  return speed(thing) < 0.02
end

local function stage(name)
  print(string.format("%5.1f s  health %3.0f  %s", cycad.tick() / 60, player:health(), name))
end

---------------------------------------------------------------------------------------------------
-- Moving

local function turn_to(dx, dy)
  local wanted = math.deg(math.atan2(-dx, dy))
  return (wanted - pilot.view() + 180) % 360 - 180
end

-- Pushes the stick towards a place for one tick, easing off near it. The pilot turns to face it unless told not to.
local function steer(x, y, pace, keep_view)
  local px, py = player:position()
  local off, distance = turn_to(x - px, y - py), player:distance(x, y)
  local turn = 0
  if distance > 0.5 and not keep_view then
    turn = math.max(-10, math.min(10, off))
    pilot.turn(turn, -0.1 * select(2, pilot.view()))
  end
  pace = (pace or 1) * math.min(1, distance / 0.6)
  pilot.move(pace * math.cos(math.rad(off - turn)), -pace * math.sin(math.rad(off - turn)))
  pilot.wait()
  pilot.move(0, 0)
end

-- Steers a fall so that it ends on a place.
local function land_on(x, y, z)
  while not player:grounded() do
    local vx, vy, vz = player:velocity()
    local seconds = math.max(0.1, (vz + math.sqrt(math.max(0, vz * vz + 2 * GRAVITY * (feet() - z)))) / GRAVITY)
    steer(x - vx * seconds, y - vy * seconds, 1, true)
  end
end

-- Gets on to each of a list of ledges {x, y, z} in turn. It is false if the pilot falls back or is held up.
local function climb(ledges)
  local reached = feet()
  for _, ledge in ipairs(ledges) do
    local x, y, z = unpack(ledge)
    local deadline = cycad.tick() + 5 * 60
    while not (player:grounded() and feet() > z - 0.15 and player:distance(x, y) < 0.3) do
      if cycad.tick() > deadline or player:grounded() and feet() < reached - 0.5 then
        return false
      end
      if player:grounded() and feet() < z - 0.35 and player:distance(x, y) < 1.5 then
        pilot.press("jump")
      end
      steer(x, y, 0.7)
    end
    reached = z
  end
  return true
end

---------------------------------------------------------------------------------------------------
-- Fighting

local function rounds(gun)
  return gun and gun:rounds() or 0
end

local function rounds_left()
  local hand, hip, back = pilot.held()
  return rounds(hand) + rounds(hip) + rounds(back)
end

-- Draws a loaded gun, if the pilot has one anywhere.
local function arm()
  while rounds(pilot.held()) == 0 and rounds_left() > 0 do
    pcall(pilot.held() and pilot.drop or pilot.stow)
    pilot.wait()
  end
  return rounds(pilot.held()) > 0
end

local function empty_hand()
  if rounds(pilot.held()) > 0 then
    pcall(pilot.stow)
  end
  if pilot.held() then
    pilot.drop()
  end
end

local function in_sight(creature)
  local _, _, x, y, z = pilot.view()
  local cx, cy, cz = creature:position()
  local distance, hit = cycad.ray(x, y, z, cx, cy, cz, player)
  return not distance or hit == creature or hit and hit == pilot.held()
end

-- Returns the nearest raptor that the pilot can see within a range. The tyrannosaur is not worth a bullet.
local function threat(range)
  for _, creature in ipairs(cycad.near(player, { radius = range, kind = "creature" })) do
    if creature ~= player and creature:alive() and select(2, creature:health()) < 1000 and in_sight(creature) then
      return creature
    end
  end
end

-- Stands and shoots until no raptor is within range, and says whether there was one.
local function defend(range)
  local SPARE = 3 -- rounds to keep for the crates
  local fought = false
  while rounds_left() > SPARE and threat(range or 16) and arm() do
    pilot.fire(threat(range or 16) or player)
    fought = true
  end
  return fought
end

local function rest_until(health)
  while player:health() < health do
    defend(25)
    pilot.wait(0.2)
  end
end

-- Goes to a place, fighting on the way and stepping round whatever the pilot bumps into.
local function go(x, y, within)
  local stalled, side, deadline = 0, 1, cycad.tick() + 120 * 60
  while player:distance(x, y) > (within or 0.2) do
    assert(cycad.tick() < deadline, string.format("the pilot cannot get to %g, %g", x, y))
    if cycad.tick() % 10 == 0 and player:grounded() then
      defend()
    end
    steer(x, y)
    stalled = speed(player) < 0.3 and stalled + 1 or 0
    if stalled > 30 then
      stalled, side = 0, -side
      pilot.move(0.3, side)
      pilot.jump()
    end
  end
end

-- Runs a function until it returns true.
local function persist(what, tries, attempt)
  for try = 1, tries do
    local finished, result = pcall(attempt, try)
    if finished and result then
      return
    end
    print("again: " .. what .. (finished and "" or ": " .. tostring(result)))
  end
  error("the pilot could not " .. what)
end

---------------------------------------------------------------------------------------------------
-- The route

local function cross_the_gap()
  local DECK, CRATES = 66.8, 68.54
  persist("climb the crates by the gap", 3, function()
    go(759.2, 328.3)
    return climb { { 758.1, 329.5, 67.82 }, { 758.3, 331, CRATES } }
  end)
  go(759.4, 331.3, 0.15)
  pilot.look_at(740, 330.6, CRATES + 1.6)
  pilot.move(1)
  pilot.wait_until(function() return player:position() < 755.6 end, 3)
  pilot.jump()
  assert(feet() > DECK - 0.2, "the pilot fell short of the west deck")
end

local function take_gun(name)
  local gun = cycad.find(name)
  go(gun:position(), 321.9)
  pilot.take(gun)
end

local function shoot_the_trailer_down(trailer)
  local EDGE = 720 -- east of this it is off its piers
  local posts = { cycad.find("Scontrailerpost2-00"), cycad.find("Scontrailerpost2-01") }
  local function standing(post)
    return select(3, post:position()) > 64.2 and math.abs(post:position() - 719.73) < 1.2
  end
  -- It stands on two loose posts on the pilot's side. Shots at its body drag their tops over.
  for _, gun in ipairs { "PHuntingRifle-01", "PS&W686-01", "PSpasFrame03-02" } do
    take_gun(gun)
    go(736.5, 322.3)
    go(735.5, 322.3)
    while trailer:position() < EDGE and rounds(pilot.held()) > 0 do
      local x, y, z = trailer:position()
      if TRAILER_TARGET == "body" and still(trailer) then
        local post = standing(posts[1]) and posts[1] or posts[2]
        pilot.fire(x + 1.4, select(2, post:position()), z - 1.05)
      elseif TRAILER_TARGET == "body" then
        pilot.look_at(trailer)
      elseif standing(posts[1]) or standing(posts[2]) then
        posts[1], posts[2] = posts[2], posts[1]
        if standing(posts[1]) then
          pilot.fire(posts[1])
        end
      elseif still(trailer) then
        pilot.fire(x, y, z + 1)
      end
      pilot.wait(0.5)
    end
    pilot.wait(2)
    while not still(trailer) do
      pilot.look_at(trailer)
      pilot.wait()
    end
    pilot.drop()
    if trailer:position() > EDGE then
      return
    end
  end
  error("the trailer would not fall")
end

-- Returns the highest spot along the middle of the trailer that the pilot can reach by running off the deck.
local function landing_place(trailer)
  local best
  for along = -4, 4 do
    local x, y = trailer:point(0, along, 0)
    local _, hit, _, _, z = cycad.ray(x, y, 66, x, y, 55)
    local score = hit == trailer and x > 729.5 and z - 0.1 * math.abs(y - 327)
    if score and (not best or score > best.score) then
      best = { x, y, z, score = score }
    end
  end
  assert(best, "the trailer lies too far from the deck")
  return unpack(best)
end

local function jump_on_to(trailer)
  go(738.5, 323.3)
  go(738.2, 326.8)
  local x, y, z = landing_place(trailer)
  go(736, 326.8, 0.4)
  while player:grounded() do
    steer(x, y)
  end
  land_on(x, y, z)
  -- Only the trailer makes the fall one that the pilot can live through, even after sliding off it.
  assert(player:alive(), "the pilot missed the trailer")
end

local function cross_the_valley()
  rest_until(70)
  go(player:position(), 336, 0.5)
  for _, place in ipairs { { 738, 337.5 }, { 745, 345 }, { 745, 404 }, { 745.3, 408 }, { 745.3, 414 } } do
    go(place[1], place[2], 0.7)
  end
end

local function shoot_a_crate_down()
  local BEAM = 57
  local crates = { cycad.find("PcrateINGEN01-1002"), cycad.find("PcrateINGEN01-1000"), cycad.find("PcrateINGEN01-1001") }
  local fallen
  go(743, 417)
  persist("shoot a crate off the beam", 9, function(try)
    defend()
    assert(arm(), "the pilot has no rounds left")
    pilot.fire(crates[math.ceil(try / 3)])
    pilot.wait(2)
    for _, crate in ipairs(crates) do
      fallen = fallen or select(3, crate:position()) < BEAM and crate
    end
    return fallen
  end)
  return fallen
end

-- Sets the crate down against the lowest of the great crates that lead up to the wall.
local function carry(crate)
  local X, Y = 741, 429.7
  if crate:distance(X, Y) < 0.45 then
    return
  end
  defend(30)
  empty_hand()
  pilot.go_to(crate, { within = 1.5 })
  pilot.take(crate)
  go(742.6, 427, 0.4)
  go(741.75, 428.55, 0.1)
  pilot.look_at(740.16, 430.99, 51.2)
  pilot.wait(0.8)
  pilot.drop()
  pilot.wait_until(function() return still(crate) end, 5)
end

local function climb_the_wall(crate)
  -- The last drop takes two thirds of the pilot's health, and there is no resting on the wall: climbing it calls the tyrannosaur.
  rest_until(90)
  persist("climb the wall", 6, function()
    carry(crate)
    if player:distance(crate) > 2 then
      pilot.go_to(741.75, 428.55)
    end
    local x, y, z = crate:position()
    return climb {
      { x, y, z + 0.45 }, { 740.2, 431, 52.5 }, { 739.2, 432.6, 53.25 }, { 738.8, 434.1, 54.2 }, { 740, 435.4, 54.84 },
      { 740.9, 436.1, 54.84 }, { 740.8, 437.8, 55.62 }, { 740.9, 441.8, 55.62 }, { 740.5, 443, 56.6 },
      { 740.1, 443.55, 57.34 }, { 739.5, 444.6, 58.43 },
    }
  end)
end

local function leave()
  -- The tyrannosaur waits in the straight way, so the pilot keeps to the east of its reach.
  for _, place in ipairs { { 738.6, 447 }, { 735.5, 449.5 }, { 733, 451.5 }, { 730, 455 }, { 731.5, 460 }, { 735, 467 }, { 735, 473 }, { 731.5, 481 }, { 727, 488 } } do
    go(place[1], place[2], 0.5)
  end
  error("the pilot has passed the exit, and the level has not ended")
end

local trailer = cycad.find("Scontrailershore-00")
pilot.wait(0.5)

stage("over the gap")
cross_the_gap()

stage("to the guns")
take_gun("PMac10-01")
pilot.stow()
take_gun("PM14Rifle-01")
pilot.stow()

stage("shooting the trailer down")
shoot_the_trailer_down(trailer)
take_gun("PSpasFrame03-02")

stage("on to the trailer")
jump_on_to(trailer)

stage("past the raptors")
cross_the_valley()

stage("a crate for the wall")
local crate = shoot_a_crate_down()

stage("up the wall")
climb_the_wall(crate)

stage("to the exit")
leave()
