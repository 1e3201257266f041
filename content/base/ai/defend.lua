-- How a plant-eater meets what comes near: it looks up, warns, and then, if it is brave, charges. A timid one flees.
local util = require "ai.util"

local WARNING_SECONDS = 1.6 -- for which it displays before a charge
local TOLERANCE = 4         -- seconds for which it puts up with a stranger that stays in its space
local CHARGE_SECONDS = 6
local GRUDGE_SECONDS, GRUDGE_RANGE = 15, 45 -- within which, and metres within which, it goes for what has hurt it

local function brave(self) return (self.mind.traits.bravery or 0.5) > 0.6 or not self:allowed("base:flee") end

local function grudge(self)
  local memory = self.memory
  local attacker = memory.attacker
  if not attacker or cycad.time() - memory.hurt_at > GRUDGE_SECONDS or not attacker:alive() then return nil end
  return not self.mind.traits.tail_fighter and self:distance(attacker) < GRUDGE_RANGE and attacker or nil
end

--- Returns what an animal has to stand up to, if anything.
local function foe(self)
  local memory = self.memory
  local threat = memory.threat
  if threat and threat:alive() and self:distance(threat) < 8 + 2 * self:reach() then return grudge(self) or threat end
  return grudge(self) or (memory.crowded or 0) > TOLERANCE and memory.intruder or nil
end

local function display(self, thing)
  self:face(thing)
  self:threaten(thing)
  if util.seldom(self, "next_cry", 5) then self:call("snarl") end
end

cycad.behaviour{
  name = "watch", moves = "walk", interval = 0.25,
  score = function(self) return self.memory.intruder and 0.4 or 0 end,
  update = function(self)
    local memory = self.memory
    local intruder = memory.intruder
    if not intruder or not intruder:exists() then return end
    self:look_at(intruder)
    if memory.crowded > TOLERANCE and not brave(self) then
      local x, y = intruder:position()
      util.move_away(self, x, y, 15, "trot")
    elseif memory.crowded > 1 then
      display(self, intruder)
    elseif self:action() == "threaten" then
      self:stop()
    end
  end,
}

local function fight_with_tail(self, thing)
  local _, tail = self:reach()
  if math.abs(self:bearing(thing)) > 100 and self:distance(thing) < tail + 1 then return self:tail_swipe(thing) end
  local x, y = self:position()
  self:face(util.along(x, y, util.heading(x, y, thing:position()) + 180, 10))
end

cycad.behaviour{
  name = "defend", moves = "walk", interval = 0.1,
  score = function(self)
    local memory = self.memory
    if not (memory.threat or memory.intruder or memory.attacker) or self.mind.diet ~= "plants" or not brave(self) then return 0 end
    return cycad.time() >= (memory.outmatched_until or 0) and foe(self) and 0.9 or 0
  end,
  enter = function(self)
    self.memory.charge_at = cycad.time() + WARNING_SECONDS
    if util.seldom(self, "next_roar", 8) then self:roar() end
  end,
  update = function(self)
    local memory, thing, now = self.memory, foe(self), cycad.time()
    if not thing or not thing:alive() then return end
    self:look_at(thing)
    if self.mind.traits.tail_fighter then return fight_with_tail(self, thing) end
    if now < memory.charge_at then
      if self:action() == "roar" then self:face(thing) else display(self, thing) end
      return
    end
    if self:action() == "threaten" then self:stop() end
    util.strike(self, thing)
    if self:unreachable() then
      memory.outmatched_until = now + GRUDGE_SECONDS -- so it flees from what it cannot get at
    elseif now > memory.charge_at + CHARGE_SECONDS or self:action() == "bite" and select(2, self:action()) > 0.7 then
      self:stop()
      memory.charge_at = now + WARNING_SECONDS
    end
  end,
}
