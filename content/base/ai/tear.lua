-- How a heavy hunter gets at prey that hides behind or under things with the component `tearable`.
local tearing = require "ai.tearing"
local util = require "ai.util"

local HEAVY = 1000 -- kilograms from which a hunter tears
local SHELTER = 6  -- metres from prey within which a thing counts as its shelter
local FRESH = 4    -- seconds since it last noticed the prey

--- Returns the tearable thing nearest to a hunter, of those that shelter its prey.
local function shelter(self)
  local prey = self.memory.prey
  if not prey or not prey:exists() or self.memory.prey_age > FRESH or self:mass() < HEAVY then return end
  local nearest
  for _, thing in ipairs(cycad.query("base:tearable")) do
    if thing:distance(prey) < SHELTER and (not nearest or self:distance(thing) < self:distance(nearest)) then nearest = thing end
  end
  return nearest and not util.in_the_open(self, prey) and nearest or nil
end

cycad.behaviour{
  name = "tear", moves = "walk", interval = 0.1,
  score = function(self) return shelter(self) and 0.78 or 0 end,
  update = function(self)
    local thing = shelter(self)
    if thing then tearing.at(self, thing) end
  end,
}
