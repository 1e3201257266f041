-- What fliers do: soar, perch, fish, and take wing from danger.
local util = require "ai.util"

local FLIGHT_SECONDS, REST_SECONDS = 100, 45 -- from fresh to spent, and back
local LOWEST, HIGHEST = 14, 34               -- metres above the ground at which it soars
local SHY_SECONDS = 12                       -- for which it keeps away after a scare
local CATCH = 0.35                           -- the hunger that one fish stills

local function aloft(self) return self:get("travel").stage ~= "grounded" end

--- Returns the height of the ground or the water at a point, or nil off the level.
local function floor(x, y) return cycad.water(x, y) or cycad.ground(x, y) end

--- Returns a point within its range of its home.
local function somewhere(self)
  local memory = self.memory
  if not memory.home_x then memory.home_x, memory.home_y = self:position() end
  return util.along(memory.home_x, memory.home_y, util.between(0, 360), (self.mind.traits.roam or 50) * math.sqrt(math.random()))
end

--- Returns the nearest living stranger that is too big to be ignored and nearer than some metres.
local function intruder(self, within)
  local _, _, height = self:position()
  for _, thing in ipairs(self:known("strangers")) do
    local x, y, z, age = self:recall(thing)
    if self:distance(x, y) > within then return end
    if age < 2 and math.abs(z - height) < within / 2 and thing:alive() and thing:mass() > self:mass() then return thing end
  end
end

cycad.behaviour{
  name = "soar", moves = "fly", interval = 0.5,
  score = function() return 0.1 end,
  enter = function(self) self.memory.circling = 0 end,
  update = function(self, dt)
    local memory = self.memory
    self:add_drive("fatigue", dt / FLIGHT_SECONDS)
    if util.seldom(self, "next_cry", 14) then self:call("call") end
    if not (self:arrived() or self:unreachable()) then return end
    memory.circling = memory.circling - dt
    if memory.circling > 0 and not self:unreachable() then return end
    -- A flock keeps loosely to its leader.
    local x, y = somewhere(self)
    if memory.leader and memory.leader ~= self and memory.leader:exists() then
      x, y = memory.leader:position()
      x, y = util.along(x, y, util.between(0, 360), util.between(10, 25))
    end
    local z = floor(x, y)
    if z then
      self:move_to(x, y, z + util.between(LOWEST, HIGHEST), { within = 6 })
      memory.circling = util.between(0, 14)
    end
  end,
}

--- Returns the best of a few places to sit: dry, high, and well away from whatever it knows of.
local function choose_perch(self)
  local best, best_x, best_y, best_z
  local clear = 2 * (self.mind.traits.flight_distance or 12)
  for _ = 1, 10 do
    local x, y = somewhere(self)
    local ground = util.dry(x, y) and cycad.ground(x, y)
    if ground then
      local _, _, _, _, z = cycad.ray(x, y, ground + 60, x, y, ground - 1, self)
      local worth = z or ground
      for _, thing in ipairs(self:known("strangers")) do
        if thing:distance(x, y) < clear then worth = worth - 100 end
      end
      if not best or worth > best then best, best_x, best_y, best_z = worth, x, y, z or ground end
    end
  end
  return best_x, best_y, best_z
end

cycad.behaviour{
  name = "perch", moves = "fly", interval = 0.5,
  score = function(self)
    local tired = self:drive("fatigue")
    if self:behaviour() == "base:perch" then return tired > 0.02 and 0.3 or 0 end
    return (tired > 0.75 or tired > 0.1 and not aloft(self)) and 0.3 or 0
  end,
  enter = function(self) self.memory.pause = util.between(3, 9) end,
  update = function(self, dt)
    local memory = self.memory
    if aloft(self) then
      if not (self:arrived() or self:unreachable()) then return end
      local x, y, z = choose_perch(self)
      if x then self:move_to(x, y, z, { within = 4 }) end
      return
    end
    self:add_drive("fatigue", -dt / REST_SECONDS)
    self:look_at(self:known("strangers")[1])
    memory.pause = memory.pause - dt
    if memory.pause > 0 then return end
    memory.pause = util.between(5, 14)
    if math.random() < 0.35 then self:roar() else self:face(somewhere(self)) end
  end,
}

-- It comes in low along the water, and snaps as it passes.
cycad.behaviour{
  name = "fish", moves = "fly", interval = 0.1,
  score = function(self)
    local wants = self.mind.diet == "meat" and self:drive("hunger") > 0.5 and cycad.time() >= (self.memory.next_cast or 0)
    return wants and 0.35 or 0
  end,
  enter = function(self)
    local memory = self.memory
    memory.fish_x = nil
    for _ = 1, 12 do
      local x, y = somewhere(self)
      local level = cycad.water(x, y)
      if level and level - (cycad.ground(x, y) or level) > 1 and self:distance(x, y) > 30 then
        memory.fish_x, memory.fish_y, memory.fish_z = x, y, level
        return self:move_to(x, y, level)
      end
    end
    memory.next_cast = cycad.time() + 60
  end,
  update = function(self)
    local memory = self.memory
    if not memory.fish_x then return end
    if self:distance(memory.fish_x, memory.fish_y) < 2.5 * self:reach() and aloft(self) then
      self:bite(memory.fish_x, memory.fish_y, memory.fish_z)
    end
    if self:arrived() then self:add_drive("hunger", -CATCH) end
    if self:arrived() or self:unreachable() then memory.fish_x, memory.next_cast = nil, cycad.time() + 15 end
  end,
}

local function scare(self, x, y)
  local memory = self.memory
  memory.scare_x, memory.scare_y, memory.scared_until = x, y, cycad.time() + SHY_SECONDS
end

-- One that is put up takes the rest of its flock with it.
cycad.on("message", function(self, topic, data)
  if topic == "take_wing" and type(data) == "table" and type(data.x) == "number" and type(data.y) == "number" then scare(self, data.x, data.y) end
end)

cycad.behaviour{
  name = "take_wing", moves = "fly", interval = 0.5,
  score = function(self)
    local memory, now = self.memory, cycad.time()
    local near = intruder(self, self.mind.traits.flight_distance or 12)
    local noise, x, y, _, age = self:heard()
    if near then
      scare(self, near:position())
    elseif noise == "shot" and age < 0.5 then
      scare(self, x, y)
    elseif now - (memory.hurt_at or -99) < 0.5 then
      scare(self, self:position())
    end
    return now < (memory.scared_until or 0) and 0.88 or 0
  end,
  enter = function(self)
    self:call("call")
    self:tell("take_wing", { x = self.memory.scare_x, y = self.memory.scare_y }, 25)
  end,
  update = function(self)
    if not (self:arrived() or self:unreachable()) then return end
    local memory, x, y = self.memory, self:position()
    local away = util.heading(memory.scare_x, memory.scare_y, x, y)
    for _, turn in ipairs{ util.between(-30, 30), 70, -70, 140, -140 } do
      local to_x, to_y = util.along(x, y, away + turn, 50)
      local z = floor(to_x, to_y)
      if z then return self:move_to(to_x, to_y, z + util.between(LOWEST, HIGHEST), { pace = "run", within = 8 }) end
    end
  end,
}
