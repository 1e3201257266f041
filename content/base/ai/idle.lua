-- What animals do when nothing presses: wander, graze, drink, rest, herd and investigate.
local util = require "ai.util"

local MEAL_SECONDS, DRINK_SECONDS, SLEEP_SECONDS = 90, 15, 60 -- to go from the most need to none
local FARTHEST_WATER = 150 -- metres

--- Scores a need that is attended to from when it passes `from` until it is down to `to`.
local function need(self, behaviour, drive, from, to)
  local level = self:drive(drive)
  if self:behaviour() == behaviour then return level > to and 0.3 or 0 end
  return level > from and 0.1 + 0.18 * level or 0
end

--- Sends an animal a short way off, keeping near its leader or, if it leads, its home.
local function stroll(self, distance)
  local memory = self.memory
  local x, y = self:position()
  local heading = self:heading() + util.between(-70, 70)
  if self:unreachable() then
    heading = heading + 180
  elseif memory.leader and memory.leader ~= self and memory.leader:exists() then
    if self:distance(memory.leader) > 4 * self:reach() then heading = util.heading(x, y, memory.leader:position()) + util.between(-40, 40) end
  elseif memory.home_x and self:distance(memory.home_x, memory.home_y) > (self.mind.traits.roam or 50) then
    heading = util.heading(x, y, memory.home_x, memory.home_y)
  end
  for turn = 0, 270, 90 do
    local to_x, to_y = util.along(x, y, heading + turn, distance)
    if util.dry(to_x, to_y) then return self:move_to(to_x, to_y) end
  end
end

cycad.behaviour{
  name = "wander", moves = "walk", interval = 0.5,
  score = function() return 0.05 end,
  enter = function(self) self.memory.pause = util.between(0, 1.5) end,
  update = function(self, dt)
    if not (self:arrived() or self:unreachable()) then return end
    local memory = self.memory
    memory.pause = memory.pause - dt
    if memory.pause <= 0 then
      memory.pause = util.between(1, 6)
      stroll(self, util.between(8, 18) + 2 * self:reach())
      if math.random() < 0.15 then self:call("call") end
    end
  end,
}

cycad.behaviour{
  name = "graze", moves = "walk", interval = 0.5,
  score = function(self) return self.mind.diet == "plants" and need(self, "base:graze", "hunger", 0.4, 0.1) or 0 end,
  enter = function(self) self.memory.pause = util.between(2, 8) end,
  update = function(self, dt)
    if not (self:arrived() or self:unreachable()) then return end
    local memory = self.memory
    memory.pause = memory.pause - dt
    if memory.pause > 0 then
      if self:action() ~= "eat" then self:eat() end
      self:add_drive("hunger", -dt / MEAL_SECONDS)
    else
      memory.pause = util.between(5, 12)
      stroll(self, util.between(3, 6) + self:reach())
    end
  end,
}

cycad.behaviour{
  name = "drink", moves = "walk", interval = 0.5,
  score = function(self)
    local score = need(self, "base:drink", "thirst", 0.6, 0.05)
    return score > 0 and cycad.time() >= (self.memory.no_water_until or 0) and score or 0
  end,
  update = function(self, dt)
    local x, y, z = cycad.shore(self)
    local snout = self:reach()
    if x and self:distance(x, y) < snout * 1.2 + 0.5 then
      self:drink(x, y, z)
      self:add_drive("thirst", -dt / DRINK_SECONDS)
      return
    end
    if x then self:move_to(x, y, { within = snout * 0.8 }) end
    if not x or self:distance(x, y) > FARTHEST_WATER or self:unreachable() then
      self:stop()
      self.memory.no_water_until = cycad.time() + 60
    end
  end,
}

--- Returns where the prey or the fresh noise is that would get a lying animal up, if there is one.
local function disturbance(self)
  if self.memory.prey then return self:recall(self.memory.prey) end
  local kind, x, y, z, age = self:heard()
  if kind and kind ~= "call" and age < select(2, self:behaviour()) then return x, y, z end
end

-- An animal with the trait slumber lies at home whenever it is idle, and takes that many seconds to get up unless it is hurt.
cycad.behaviour{
  name = "rest", moves = "walk", interval = 0.5,
  score = function(self)
    local memory, slumber = self.memory, self.mind.traits.slumber
    local score = need(self, "base:rest", "fatigue", 0.7, 0.1)
    if not slumber then return score end
    if self:behaviour() == "base:rest" and self:action() == "lie_down" and self:drive("pain") == 0 then
      memory.rises_at = disturbance(self) and (memory.rises_at or cycad.time() + slumber) or nil
      if memory.rises_at and cycad.time() < memory.rises_at then return 0.9 end
    end
    return math.max(score, 0.08)
  end,
  enter = function(self) self.memory.rises_at = nil end,
  update = function(self, dt)
    local memory = self.memory
    if self.mind.traits.slumber and memory.home_x and self:distance(memory.home_x, memory.home_y) > self:reach() + 1 and not self:unreachable() then
      return self:move_to(memory.home_x, memory.home_y, { within = 1 })
    end
    self:lie_down()
    if memory.rises_at and disturbance(self) then
      local x, y, z = disturbance(self)
      self:look_at(x, y, z)
    end
    self:add_drive("fatigue", -dt / SLEEP_SECONDS)
  end,
}

cycad.behaviour{
  name = "herd", moves = "walk", interval = 0.5,
  score = function(self)
    local leader = self.memory.leader
    if not leader or leader == self or not leader:exists() then return 0 end
    local room = 6 + 2 * self:reach()
    if self:behaviour() ~= "base:herd" then room = room * 1.8 elseif self:unreachable() then return 0 end
    return self:distance(leader) > room and 0.34 or 0
  end,
  update = function(self)
    local leader = self.memory.leader
    if leader:exists() then self:move_to(leader, self:distance(leader) > 25 and "trot" or "walk") end
  end,
}

-- A noise draws a carnivore, or any animal that is curious enough, to go and sniff at the place.
local CURIOUS_SECONDS = 20

cycad.behaviour{
  name = "investigate", moves = "walk", interval = 0.25,
  score = function(self)
    local kind, _, _, _, age = self:heard()
    if not kind or kind == "call" or age > CURIOUS_SECONDS or cycad.time() - age <= (self.memory.satisfied_at or 0) then return 0 end
    if self.mind.diet == "plants" and (kind == "shot" or kind == "step" or self:drive("curiosity") < 0.2) then return 0 end
    -- A fresh noise is a better lead than the place where prey was lost.
    return age < (self.memory.prey_age or 0) and 0.58 or 0.38
  end,
  enter = function(self) self.memory.pause = 4 end,
  update = function(self, dt)
    local kind, x, y, z = self:heard()
    if not kind then return end
    local memory = self.memory
    self:look_at(x, y, z)
    self:move_to(x, y, { pace = self:distance(x, y) > 8 and "trot" or "walk", within = self:reach() })
    if self:arrived() or self:unreachable() then
      if util.seldom(self, "next_sniff", 3) then self:call("sniff") end
      memory.pause = memory.pause - dt
      if memory.pause <= 0 then memory.satisfied_at = cycad.time() end
    end
  end,
}
