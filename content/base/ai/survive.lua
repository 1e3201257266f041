-- What comes before all else: defend, flee, retreat, stay_near and stay_away.
local util = require "ai.util"

local BADLY_HURT = 0.3 -- the share of its health below which an animal of no bravery breaks off

local SPRINT_SECONDS = 7 -- for which an animal flees at a full run

local function flight_pace(self) return self:drive("winded") < 0.95 and "run" or "trot" end

local function frightened(self) return cycad.time() < (self.memory.fright_until or 0) end

-- A brave plant-eater stands its ground against what comes near, with its tail or its head.
cycad.behaviour{
  name = "defend", interval = 0.1,
  score = function(self)
    local threat = self.memory.threat
    if not threat or self.mind.diet ~= "plants" or not threat:alive() then return 0 end
    local brave = (self.mind.traits.bravery or 0.5) > 0.6 or not self:allowed("base:flee")
    return brave and self:distance(threat) < 8 + 2 * self:reach() and 0.9 or 0
  end,
  enter = function(self) if util.seldom(self, "next_cry", 8) then self:roar() end end,
  update = function(self)
    local threat = self.memory.threat
    if not threat or not threat:alive() then return end
    local _, tail = self:reach()
    local behind = math.abs(self:bearing(threat)) > 100
    self:look_at(threat)
    if behind and self:distance(threat) < tail + 1 then
      self:tail_swipe(threat)
    elseif self.mind.traits.tail_fighter then
      local x, y = self:position()
      self:face(util.along(x, y, util.heading(x, y, threat:position()) + 180, 10))
    elseif util.gap(self, threat) < 2.5 then
      util.strike(self, threat)
    else
      self:stop()
      self:face(threat)
    end
  end,
}

cycad.behaviour{
  name = "flee", interval = 0.5,
  score = function(self)
    local enough = self:behaviour() == "base:flee" and 0.1 or 0.5 - 0.4 * self:drive("fear")
    return (frightened(self) or (self.memory.alarm or 0) > enough) and 0.87 or 0
  end,
  update = function(self, dt)
    local memory = self.memory
    self:add_drive("winded", dt / SPRINT_SECONDS)
    local x, y = memory.fright_x, memory.fright_y
    if memory.threat and self:recall(memory.threat) then
      x, y = self:recall(memory.threat)
      if util.seldom(self, "next_alarm", 6) then
        self:call("call")
        self:tell("alarm", { x = x, y = y })
      end
    end
    if x then util.move_away(self, x, y, 25, flight_pace(self)) end
  end,
}

cycad.behaviour{
  name = "retreat", interval = 0.5,
  score = function(self)
    local memory = self.memory
    if not memory.attacker or cycad.time() - memory.hurt_at > 15 or not memory.attacker:alive() then return 0 end
    local points, most = self:health()
    return points / most < BADLY_HURT * 2 * (1 - (self.mind.traits.bravery or 0.5)) and 0.93 or 0
  end,
  enter = function(self) self:call("whimper") end,
  update = function(self)
    local x, y = self:recall(self.memory.attacker)
    if x then util.move_away(self, x, y, 30, flight_pace(self)) end
  end,
}

cycad.behaviour{
  name = "stay_near", interval = 0.5,
  score = function(self)
    local target, start, stop = self:leash("near")
    if not target then return 0 end
    return self:distance(target) > (self:behaviour() == "base:stay_near" and stop or start) and 0.96 or 0
  end,
  update = function(self)
    local target, _, stop = self:leash("near")
    if target then self:move_to(target, { pace = self.mind.diet == "meat" and "run" or "trot", within = stop * 0.8 }) end
  end,
}

cycad.behaviour{
  name = "stay_away", interval = 0.5,
  score = function(self)
    local target, start, stop = self:leash("away")
    if not target then return 0 end
    return self:distance(target) < (self:behaviour() == "base:stay_away" and stop or start) and 0.98 or 0
  end,
  update = function(self)
    local target = self:leash("away")
    if not target then return end
    local x, y = target:position()
    util.move_away(self, x, y, 15, "trot")
  end,
}
