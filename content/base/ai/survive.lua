-- What comes before all else: flee, retreat, stay_near and stay_away.
local util = require "ai.util"

local BADLY_HURT = 0.3 -- the share of its health below which an animal of no bravery breaks off

local SPRINT_SECONDS = 7 -- for which an animal flees at a full run
local STARTLE_SECONDS = 0.5 -- for which a plant-eater stares and calls before it bolts from what it has only seen
local TRAMPLE_SPEED, TRAMPLE_POINTS = 4, 30 -- metres a second, and the harm done

local function flight_pace(self) return self:drive("winded") < 0.95 and "run" or "trot" end

local function frightened(self) return cycad.time() < (self.memory.fright_until or 0) end

-- A heavy animal at a run knocks aside, and hurts, what is in its path.
local function trample(self)
  local vx, vy = self:velocity()
  if vx * vx + vy * vy < TRAMPLE_SPEED ^ 2 then return end
  local thing = self:known("strangers")[1]
  if not thing or not thing:alive() or thing:mass() > self:mass() / 8 then return end
  if self:distance(thing) < self:reach() + 1 and math.abs(self:bearing(thing)) < 25 and util.seldom(self, "next_trample", 2) then
    thing:hurt(TRAMPLE_POINTS, self)
    thing:impulse(vx * thing:mass() / 2, vy * thing:mass() / 2, 0)
  end
end

cycad.behaviour{
  name = "flee", moves = "walk", interval = 0.5,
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
    if not x then return end
    local grazer = self.mind.diet == "plants"
    if grazer and not frightened(self) and select(2, self:behaviour()) < STARTLE_SECONDS then return self:look_at(x, y) end
    self:look_at()
    util.move_away(self, x, y, 25, flight_pace(self))
    if grazer then trample(self) end
  end,
}

cycad.behaviour{
  name = "retreat", moves = "walk", interval = 0.5,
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
  name = "stay_away", moves = { "walk", "fly" }, interval = 0.5,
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
