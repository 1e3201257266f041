-- What swimmers do: cruise, come up to breathe, hunt what is in the water, feed, and sound when they are hurt.
local util = require "ai.util"

local BREATH_SECONDS = 50 -- that it stays under. The trait `gills` does away with breathing.
local WADING = 0.5        -- metres of water in which a thing is within its world
local WARNING = 0.7       -- seconds for which it shows at the surface before it strikes
local PATIENCE = 10       -- seconds for which it waits off prey that it cannot get at
local CHEST = 0.4         -- metres above the pelvis of its prey at which it aims, so that its jaws show
local MEAL_SECONDS = 25

--- Returns the heights of the surface and the bed at a point, or nil where there is no water.
local function water(x, y)
  local level, bed = cycad.water(x, y), cycad.ground(x, y)
  if level and bed then return level, bed end
end

--- Sends it some metres off, as near to a heading as finds deep water, at a share of the depth.
local function strike_out(self, heading, distance, down, pace)
  local x, y = self:position()
  local _, _, girth = self:reach()
  for try = 0, 15 do
    local turn = math.ceil(try % 8 / 2) * (try % 2 == 0 and 45 or -45)
    local to_x, to_y = util.along(x, y, heading + turn, try < 8 and distance or distance / 2)
    local level, bed = water(to_x, to_y)
    if level and level - bed > 2.7 * girth then
      return self:move_to(to_x, to_y, level - (level - bed - girth) * down, { pace = pace, within = self:reach() })
    end
  end
end

local function surfaced(self)
  local x, y, z = self:position()
  local _, _, girth = self:reach()
  return z > (cycad.water(x, y) or z) - 1.5 * girth
end

cycad.behaviour{
  name = "cruise", moves = "swim", interval = 0.5,
  score = function() return 0.1 end,
  update = function(self)
    if not (self:arrived() or self:unreachable()) then return end
    local memory, x, y = self.memory, self:position()
    local heading = self:heading() + (self:unreachable() and 180 or 0) + util.between(-60, 60)
    if memory.leader and memory.leader ~= self and memory.leader:exists() and self:distance(memory.leader) > 5 * self:reach() then
      heading = util.heading(x, y, memory.leader:position())
    elseif memory.home_x and self:distance(memory.home_x, memory.home_y) > (self.mind.traits.roam or 50) then
      heading = util.heading(x, y, memory.home_x, memory.home_y)
    end
    strike_out(self, heading, util.between(4, 7) * self:reach(), math.random() < 0.4 and 0 or util.between(0.3, 0.9), "walk")
  end,
}

cycad.behaviour{
  name = "breathe", moves = "swim", interval = 0.25,
  score = function(self)
    local memory = self.memory
    memory.breathed_at = memory.breathed_at or cycad.time() - util.between(0, BREATH_SECONDS)
    local held = (cycad.time() - memory.breathed_at) / BREATH_SECONDS
    if self.mind.traits.gills or held < 1 then return 0 end
    return held > 2 and 0.95 or 0.4
  end,
  enter = function(self) self.memory.pause = 3 end,
  update = function(self, dt)
    local memory = self.memory
    if self:arrived() or self:unreachable() then strike_out(self, self:heading(), 4 * self:reach(), 0, "walk") end
    if not surfaced(self) and select(2, self:behaviour()) < 20 then return end
    if memory.pause == 3 then self:call("hiss") end
    memory.pause = memory.pause - dt
    if memory.pause <= 0 then memory.breathed_at = cycad.time() end
  end,
}

--- Returns the nearest stranger in the water that it would eat: one that is alive or, if that is false, a carcass.
local function in_water(self, alive)
  local memory = self.memory
  if self.mind.diet ~= "meat" then return end
  for _, thing in ipairs(self:known("strangers")) do
    local x, y, z, age = self:recall(thing)
    local level, bed = water(x, y)
    local wanted = self:drive("hunger") > 0.25 and (self:opinion(thing, "hunger") or 0) > 0 or alive and self:opinion(thing, "anger") == 1
    local shunned = thing == memory.given_up and cycad.time() < memory.given_up_until
    if wanted and not shunned and thing:alive() == alive and level and level - bed > WADING and z < level + 2 and (age < 6 or not alive) then return thing end
  end
end

local function give_up(self, thing) self.memory.given_up, self.memory.given_up_until = thing, cycad.time() + 20 end

-- It closes with its back out of the water, gapes, and then strikes.
cycad.behaviour{
  name = "ambush", moves = "swim", interval = 0.1,
  score = function(self)
    self.memory.quarry = in_water(self, true)
    return self.memory.quarry and 0.7 or 0
  end,
  enter = function(self) self.memory.baulked, self.memory.warned_at = 0, nil end,
  update = function(self, dt)
    local memory = self.memory
    local prey = memory.quarry
    if not prey or not prey:alive() or self:action() == "bite" then return end
    local snout = self:reach()
    local x, y, z = self:nearest_point(prey)
    local gap = self:distance(x, y) - snout
    self:move_to(x, y, math.min(select(3, prey:position()), cycad.water(x, y) or z), { pace = gap > 25 and "trot" or "run", within = snout })
    self:face(prey)
    self:look_at(prey:point(0, 0, CHEST))
    if gap > 1.5 * snout or math.abs(self:bearing(x, y)) > 50 then
      memory.warned_at = nil
    elseif not memory.warned_at then
      memory.warned_at = cycad.time()
      self:threaten(prey:point(0, 0, CHEST))
    elseif cycad.time() - memory.warned_at > WARNING and gap < 0.2 * snout then
      memory.warned_at, memory.baulked = nil, 0
      return self:bite(prey:point(0, 0, CHEST))
    end
    local vx, vy = self:velocity()
    if vx * vx + vy * vy < 1 then memory.baulked = memory.baulked + dt end
    if memory.baulked > PATIENCE then give_up(self, prey) end
  end,
}

cycad.behaviour{
  name = "gorge", moves = "swim", interval = 0.25,
  score = function(self)
    self.memory.meal = in_water(self, false)
    return self.memory.meal and 0.6 or 0
  end,
  update = function(self, dt)
    local meal = self.memory.meal
    if not meal or not meal:exists() then return end
    local x, y, z = self:nearest_point(meal)
    self:face(x, y)
    if self:distance(x, y) < 1.1 * self:reach() and math.abs(self:bearing(x, y)) < 30 then
      self:eat(meal)
      return self:add_drive("hunger", -dt / MEAL_SECONDS)
    end
    if self:unreachable() then return give_up(self, meal) end
    self:move_to(x, y, z, { pace = "trot", within = self:reach() })
  end,
}

-- A hunter that is badly hurt, and anything else that is hurt or afraid, makes for the bottom.
cycad.behaviour{
  name = "sound", moves = "swim", interval = 0.5,
  score = function(self)
    local memory, points, most = self.memory, self:health()
    local hurt = cycad.time() - (memory.hurt_at or -99) < 15
    if self.mind.diet == "meat" then hurt = hurt and points < most / 2 end
    return (hurt or (memory.alarm or 0) > 0.5) and 0.9 or 0
  end,
  update = function(self)
    if not (self:arrived() or self:unreachable()) then return end
    local memory, heading = self.memory, self:heading()
    local from = memory.threat or memory.attacker
    if from and from:exists() then
      local x, y = from:position()
      heading = util.heading(x, y, self:position())
    end
    strike_out(self, heading, 6 * self:reach(), 1, "run")
  end,
}

cycad.behaviour{
  name = "stay_away", moves = "swim", interval = 0.5,
  score = function(self)
    local target, start, stop = self:leash("away")
    return target and self:distance(target) < (self:behaviour() == "base:stay_away" and stop or start) and 0.98 or 0
  end,
  update = function(self)
    local target = self:leash("away")
    if not target then return end
    local x, y = target:position()
    strike_out(self, util.heading(x, y, self:position()), 4 * self:reach(), 0.5, "trot")
  end,
}
