-- How carnivores get a meal: stalk, flank, attack, snap, search and feed.
local util = require "ai.util"

local LOST_SECONDS = 1.5  -- without a sign of prey, after which it is searched for
local CHARGE = 14         -- metres beyond its snout from which a hunter rushes in
local RING = 13           -- metres from prey at which a pack spreads out
local FLANK_SECONDS = 9   -- the longest that it spends on that
local PATIENCE = 12       -- seconds for which it paces under prey that it cannot get at
local MEAL_SECONDS = 40

--- Returns the prey that an animal is in touch with, if any.
local function quarry(self)
  local memory = self.memory
  local prey = memory.prey
  return prey and memory.prey_age < LOST_SECONDS and prey:alive() and prey or nil
end

--- Gives up on a thing for a while.
local function shun(self, thing)
  self.memory.shunned, self.memory.shunned_until = thing, cycad.time() + 20
end

local function running(thing)
  local vx, vy = thing:velocity()
  return vx * vx + vy * vy > 9
end

cycad.behaviour{
  name = "stalk", interval = 0.25,
  score = function(self) return quarry(self) and 0.55 or 0 end,
  update = function(self)
    local prey = quarry(self)
    if not prey then return end
    local near = self:distance(prey) < 2 * CHARGE
    self:crouch(near and 0.7 or 0)
    self:look_at(prey)
    self:move_to(prey, { pace = near and "walk" or "trot", within = self:reach() + 3 })
    if util.seldom(self, "next_cry", 10) then self:call("stalk") end
    if self:unreachable() and select(2, self:behaviour()) > PATIENCE then shun(self, prey) end
  end,
}

-- Each hunter of a pack takes its own place on a ring round the prey, and they go in from there.
cycad.behaviour{
  name = "flank", interval = 0.2,
  score = function(self)
    local memory, prey = self.memory, quarry(self)
    if not prey or memory.kin == 0 or memory.flanked == prey or self:distance(prey) > 4 * RING then return 0 end
    return self:distance(prey) > RING / 2 and 0.75 or 0
  end,
  enter = function(self)
    local prey = self.memory.prey
    local x, y = prey:position()
    local own = util.heading(x, y, self:position())
    local hunters, to_the_right, lean = 1, 0, 0
    for _, other in ipairs(self:known("kin")) do
      if other:alive() then
        local turn = (util.heading(x, y, other:position()) - own + 180) % 360 - 180
        hunters, lean = hunters + 1, lean + turn
        if turn < 0 or turn == 0 and other.id < self.id then to_the_right = to_the_right + 1 end
      end
    end
    local apart = math.min(130, 320 / hunters)
    self.memory.post = own + lean / hunters + (to_the_right - (hunters - 1) / 2) * apart
    self.memory.posted_at = nil
  end,
  update = function(self)
    local memory, prey = self.memory, quarry(self)
    if not prey then return end
    local x, y = prey:position()
    local own = util.heading(x, y, self:position())
    local turn = (memory.post - own + 180) % 360 - 180
    -- Going round by stages keeps it from cutting past the prey.
    local to_x, to_y = util.along(x, y, own + math.max(-45, math.min(45, turn)), RING)
    local posted = math.abs(turn) < 20 and self:distance(prey) < RING + 4
    self:move_to(to_x, to_y, posted and "walk" or "run")
    self:face(prey)
    self:look_at(prey)
    memory.posted_at = memory.posted_at or posted and cycad.time() or nil
    local ready = memory.posted_at ~= nil
    for _, other in ipairs(self:known("kin")) do
      if other:behaviour() == "base:flank" and not other.memory.posted_at then ready = false end
    end
    if ready or self:unreachable() or select(2, self:behaviour()) > FLANK_SECONDS then memory.flanked = prey end
  end,
}

cycad.behaviour{
  name = "attack", interval = 0.1,
  score = function(self)
    local prey = quarry(self)
    if not prey then return 0 end
    local committed = self:behaviour() == "base:attack" or self.memory.flanked == prey or not self:allowed("base:stalk")
    local provoked = self:opinion(prey, "anger") == 1
    if committed or provoked or running(prey) or self:distance(prey) < CHARGE + self:reach() then return 0.7 end
    return 0
  end,
  enter = function(self)
    self.memory.baulked = 0
    if util.seldom(self, "next_cry", 8) then
      if self:mass() > 1000 then self:roar() else self:call("attack") end
    end
  end,
  update = function(self, dt)
    local memory, prey = self.memory, quarry(self)
    if not prey then return end
    util.strike(self, prey)
    if self:action() == "bite" then
      memory.baulked = 0
    elseif self:unreachable() or self:arrived() then
      memory.baulked = memory.baulked + dt
      if util.seldom(self, "next_cry", 4) then self:call("snarl") end
      if memory.baulked > PATIENCE then shun(self, prey) end
    end
  end,
}

-- One that may not give chase still bites what comes within reach.
cycad.behaviour{
  name = "snap", interval = 0.1,
  score = function(self)
    local prey = quarry(self)
    return prey and self:distance(prey) < 2 * self:reach() + 1 and 0.65 or 0
  end,
  update = function(self)
    local prey = quarry(self)
    if prey then util.strike(self, prey) end
  end,
}

-- Lost prey is looked for where it was last noticed, and then round about, until it is forgotten.
cycad.behaviour{
  name = "search", interval = 0.25,
  score = function(self) return self.memory.prey and self.memory.prey_age >= LOST_SECONDS and 0.5 or 0 end,
  enter = function(self) self.memory.casting, self.memory.flanked = false, nil end,
  update = function(self)
    local memory = self.memory
    local x, y
    if memory.prey then x, y = self:recall(memory.prey) end
    if not x then return end
    if not memory.casting then
      self:move_to(x, y, { pace = "trot", within = self:reach() })
      memory.casting = self:arrived() or self:unreachable()
    elseif self:arrived() or self:unreachable() then
      self:call("sniff")
      self:crouch(0.4)
      self:move_to(util.along(x, y, util.between(0, 360), util.between(4, 10)))
    end
  end,
}

cycad.behaviour{
  name = "feed", interval = 0.25,
  score = function(self)
    local memory = self.memory
    if not memory.carcass or self:drive("hunger") < (self:behaviour() == "base:feed" and 0.05 or 0.2) then return 0 end
    -- It leaves a meal for whatever comes too close or has just hurt it.
    local prey = quarry(self)
    if prey and (self:distance(prey) < 3 * self:reach() or cycad.time() - (memory.hurt_at or -99) < 5 and prey == memory.attacker) then return 0 end
    return self:distance(memory.carcass) < 30 and 0.8 or 0.45
  end,
  update = function(self, dt)
    local carcass = self.memory.carcass
    if not carcass or not carcass:exists() then return end
    local snout, _, height = self:reach()
    local x, y = self:nearest_point(carcass)
    if util.gap(self, carcass) < height * 0.5 and math.abs(self:bearing(x, y)) < 40 then
      self:eat(carcass)
      self:add_drive("hunger", -dt / MEAL_SECONDS)
      return
    end
    self:move_to(x, y, { pace = self:distance(x, y) > 10 and "trot" or "walk", within = snout * 0.8 })
    self:face(x, y)
    if self:unreachable() then shun(self, carcass) end
  end,
}
