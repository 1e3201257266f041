-- How a hunter with the trait `spits`, its range in metres, takes prey: it stands off, spreads its frill as a warning, and spits.
-- It leaves prey that is blinded, or too near, to the ordinary attack.
local util = require "ai.util"

local WARNING = 1.1 -- seconds from the opening of the frill to the spit
local AIMING = 0.25 -- seconds before the spit at which its aim is fixed
local RELOAD = 2.5  -- seconds from one spit to the next warning, at least
local TOO_NEAR = 1  -- metres beyond its snout

cycad.behaviour{
  name = "spit", moves = "walk", interval = 0.05,
  score = function(self)
    local range, memory = self.mind.traits.spits, self.memory
    local prey = range and memory.prey
    if not prey or memory.prey_age > 1.5 or not prey:alive() or prey:get("blindness") then return 0 end
    local distance = self:distance(prey)
    return distance < 2.5 * range and distance > self:reach() + TOO_NEAR and 0.84 or 0
  end,
  enter = function(self) self.memory.spits_at = nil end,
  update = function(self)
    local memory, now, range = self.memory, cycad.time(), self.mind.traits.spits
    local prey = memory.prey
    if not prey or not prey:exists() then return end
    self:look_at(prey)
    self:face(prey)
    if not memory.spits_at then
      local inside = self:distance(prey) < range and self:sees(prey)
      if not inside or self:distance(prey) > 0.7 * range then
        self:move_to(prey, { pace = inside and "walk" or "trot", within = self:reach() + 2 * TOO_NEAR })
      else
        self:stop()
      end
      if inside and math.abs(self:bearing(prey)) < 25 and now >= (memory.next_spit or 0) then
        self:stop()
        memory.spits_at, memory.aim = now + WARNING, nil
        self:threaten(prey)
      end
    elseif now < memory.spits_at - AIMING or not memory.aim then
      local x, y, z = prey:position()
      memory.aim = { x, y, z + 0.5 }
      if prey ~= cycad.player then memory.aim = { prey:joint("head") } end
      self:threaten(prey)
    elseif now >= memory.spits_at then
      cycad.act{ action = "spit", from = self, position = memory.aim }
      memory.spits_at, memory.next_spit = nil, now + RELOAD * util.between(1, 1.5)
      self:bite(prey)
    end
  end,
}
