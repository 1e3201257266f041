-- How carnivores get a meal: stalk, flank, attack, snap, search and feed.
local duel = require "ai.duel"
local util = require "ai.util"

local LOST_SECONDS = 1.5  -- without a sign of prey, after which it is searched for
local CHARGE = 14         -- metres beyond its snout from which a hunter rushes in
local RING = 13           -- metres from prey at which a pack spreads out
local FLANK_SECONDS = 9   -- the longest that it spends on that
local PATIENCE = 12       -- seconds for which it paces under prey that it cannot get at
local CORNER = 3          -- metres that prey on a roof may move unseen, and still be known to be there
local MEAL_SECONDS = 40
local ATTACK_INTERVAL = 0.1
local ROARING_MASS = 1000 -- kilograms above which it roars before it charges
local MOUTHFUL = 1 / 20   -- the share of its own mass that it snatches up and shakes
local SHAKE_SECONDS = 2.5 -- in which that kills
local QUARRY = 3          -- the multiple of its own mass from which it pounces

--- Returns the prey that an animal is in touch with, if any.
local function quarry(self)
  local memory = self.memory
  local prey = memory.prey
  if not prey or not prey:alive() then return nil end
  if memory.prey_age < LOST_SECONDS then return prey end
  -- Prey on a roof is out of sight from the foot of the wall, but is not lost while it stays there.
  local x, y = self:recall(prey)
  local cornered = self:behaviour() == "base:attack" and ((memory.baulked or 0) > 0 or self:unreachable())
  return cornered and x and prey:distance(x, y) < CORNER and prey or nil
end

--- Gives up on a thing for a while.
local function shun(self, thing)
  self.memory.shunned, self.memory.shunned_until = thing, cycad.time() + 20
end

local function running(thing)
  local vx, vy = thing:velocity()
  return vx * vx + vy * vy > 9
end

local function stopped(thing)
  local vx, vy = thing:velocity()
  return vx * vx + vy * vy < 0.25
end

--- Fights prey in the way that suits the two, and returns whether the hunter is at grips with it.
local function go_for(self, prey)
  if duel.suits(self, prey) then return duel.fight(self, prey) end
  if self:holding() == prey then
    prey:hurt(select(2, prey:health()) * ATTACK_INTERVAL / SHAKE_SECONDS, self)
    return true
  end
  local action, share = self:action(), prey:mass() / self:mass()
  if action == "leap" then return true end
  if share > QUARRY and math.abs(self:bearing(prey)) < 20 and util.gap(self, prey) > self:reach() and self:can_leap(prey)
    and util.seldom(self, "next_pounce", 5) then
    return self:leap(prey)
  end
  util.strike(self, prey, prey ~= cycad.player and share < MOUTHFUL)
  return (action == "bite" or action == "lift") and util.in_the_open(self, prey)
end

--- Sets off to one side, under or outside prey that it cannot get at, to try again from there.
local function pace(self, prey)
  local memory = self.memory
  local x, y = prey:position()
  local here_x, here_y, z = self:position()
  local snout = self:reach()
  memory.pace_side, memory.paces_until = memory.pace_side == 1 and -1 or 1, cycad.time() + util.between(2, 3)
  local heading = util.heading(x, y, here_x, here_y) + memory.pace_side * 60
  local to_x, to_y = util.along(x, y, heading, math.max(self:distance(prey), snout) + snout)
  self:strafe(false)
  self:move_to(to_x, to_y, z, "walk")
  self:look_at(prey)
  if util.seldom(self, "next_cry", 4) then self:call("snarl") end
end

cycad.behaviour{
  name = "stalk", moves = "walk", interval = 0.25,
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
  name = "flank", moves = "walk", interval = 0.2,
  score = function(self)
    local memory, prey = self.memory, quarry(self)
    if not prey or memory.kin == 0 or memory.flanked == prey or self:distance(prey) > 4 * RING then return 0 end
    return self:distance(prey) > RING / 2 and 0.75 or 0
  end,
  enter = function(self)
    local prey = self.memory.prey
    local x, y = prey:position()
    local pack = { self }
    for _, other in ipairs(self:known("kin")) do
      if other:alive() then pack[#pack + 1] = other end
    end
    local own, turns = util.heading(x, y, self:position()), {}
    for _, hunter in ipairs(pack) do turns[hunter] = util.turn(own, util.heading(x, y, hunter:position())) end
    table.sort(pack, function(a, b) return turns[a] < turns[b] or turns[a] == turns[b] and a.id < b.id end)
    -- The one in the middle keeps its line, and holds the prey's eye.
    local middle = math.ceil(#pack / 2)
    for rank, hunter in ipairs(pack) do
      if hunter == self then self.memory.post = own + turns[pack[middle]] + (rank - middle) * math.min(120, 320 / #pack) end
    end
    self.memory.posted_at = nil
  end,
  update = function(self)
    local memory, prey = self.memory, quarry(self)
    if not prey then return end
    local x, y = prey:position()
    local own = util.heading(x, y, self:position())
    local turn = util.turn(own, memory.post)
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
  name = "attack", moves = "walk", interval = ATTACK_INTERVAL,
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
    if not util.seldom(self, "next_roar", 8) then return end
    if self:mass() > ROARING_MASS then self:roar() else self:call("attack") end
  end,
  update = function(self, dt)
    local memory, prey = self.memory, quarry(self)
    if not prey then return end
    local action, progress = self:action()
    if action == "roar" and progress < 0.5 and util.gap(self, prey) > 3 then
      self:face(prey)
      return self:look_at(prey)
    end
    if cycad.time() < (memory.paces_until or 0) then
      memory.baulked = memory.baulked + dt
    elseif go_for(self, prey) then
      memory.baulked = math.max(0, memory.baulked - dt)
    elseif stopped(self) and (self:unreachable() or self:arrived()) then
      memory.baulked = memory.baulked + dt
      if memory.baulked > 1 then pace(self, prey) end
    elseif memory.baulked > 1 and (self:unreachable() or not util.in_the_open(self, prey)) then
      memory.baulked = memory.baulked + dt
    end
    if memory.baulked > PATIENCE or duel.futile(self) then shun(self, prey) end
  end,
  exit = duel.leave,
}

-- One that may not give chase still bites what comes within reach.
cycad.behaviour{
  name = "snap", moves = "walk", interval = ATTACK_INTERVAL,
  score = function(self)
    local prey = quarry(self)
    return prey and self:distance(prey) < math.max(2 * self:reach() + 1, self.memory.duel and duel.range(self) + 2 or 0) and 0.65 or 0
  end,
  update = function(self)
    local prey = quarry(self)
    if prey then go_for(self, prey) end
  end,
  exit = duel.leave,
}

-- Lost prey is looked for where it was last noticed, and then round about, until it is forgotten.
cycad.behaviour{
  name = "search", moves = "walk", interval = 0.25,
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
  name = "feed", moves = "walk", interval = 0.25,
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
