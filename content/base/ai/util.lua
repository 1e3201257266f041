-- Helpers for behaviours. Other mods get them with require "base:ai.util".
local util = {}

--- Returns a random number from low to high.
function util.between(low, high) return low + (high - low) * math.random() end

--- Returns the distance between two points on the ground.
function util.distance(x1, y1, x2, y2) return math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) end

--- Returns the heading from one point to another, in degrees.
function util.heading(x1, y1, x2, y2) return math.deg(math.atan2(x1 - x2, y2 - y1)) end

--- Returns the turn from one heading to another, from -180 to 180 degrees.
function util.turn(from, to) return (to - from + 180) % 360 - 180 end

--- Returns the point that lies a distance from another, along a heading.
function util.along(x, y, heading, distance)
  local angle = math.rad(heading)
  return x - math.sin(angle) * distance, y + math.cos(angle) * distance
end

--- Returns whether there is dry ground at a point.
function util.dry(x, y) return cycad.ground(x, y) ~= nil and cycad.water(x, y) == nil end

--- Sends an animal a distance directly away from a point, or as nearly so as the ground allows.
function util.move_away(self, x, y, distance, pace)
  local here_x, here_y = self:position()
  local heading = util.heading(x, y, here_x, here_y)
  if self:unreachable() then heading = heading + util.between(-110, 110) end
  for try = 0, 6 do
    local turn = math.ceil(try / 2) * (try % 2 == 0 and 45 or -45)
    local to_x, to_y = util.along(here_x, here_y, heading + turn, distance)
    if util.dry(to_x, to_y) then return self:move_to(to_x, to_y, pace) end
  end
end

--- Returns true at most once in so many seconds, for each animal and key.
function util.seldom(self, key, seconds)
  local memory, now = self.memory, cycad.time()
  if now < (memory[key] or 0) then return false end
  memory[key] = now + seconds * util.between(1, 1.4)
  return true
end

--- Returns how far an animal's snout is from a thing's body, over the ground, and how far that is above its hips.
function util.gap(self, thing)
  local x, y, z = self:nearest_point(thing)
  local _, _, hips = self:position()
  return self:distance(x, y) - self:reach(), z - hips
end

--- Returns whether nothing but creatures lies between an animal's chest and a thing.
function util.in_the_open(self, thing)
  local x, y, z = self:position()
  local _, _, height = self:reach()
  local to_x, to_y, to_z = self:nearest_point(thing)
  local distance, met = cycad.ray(x, y, z + 0.3 * height, to_x, to_y, to_z, self)
  return not distance or met == thing or met ~= nil and met.species ~= nil
end

--- Runs at a thing, and bites once it is in reach or, if told to, lifts it.
function util.strike(self, thing, lift)
  local snout, _, height = self:reach()
  local x, y = self:nearest_point(thing)
  local vx, vy = thing:velocity()
  local gap, rise = util.gap(self, thing)
  local lead = math.min(1, 0.35 + gap / 10) -- seconds
  local _, _, z = thing:position()
  local crowded = gap < -0.35 * snout -- it is under its chin, so it backs to make room
  self:strafe(crowded)
  if crowded then
    self:move_to(self:point(0, -snout, 0))
  else
    self:move_to(x + vx * lead, y + vy * lead, z, { pace = "run", within = snout * 0.85 })
  end
  self:face(thing)
  self:look_at(thing)
  local ahead = math.abs(self:bearing(x, y)) < (gap < 0 and 70 or 45)
  if ahead and gap < 0.6 * height and rise < height * (crowded and 0.5 or 1.2) and rise > -2 * height then
    if lift then self:lift(thing) else self:bite(thing) end
  end
end

return util
