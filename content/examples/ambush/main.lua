local SPRING = 12   -- metres at which it breaks cover
local PATIENCE = 90 -- seconds after which it gives up, and hunts as usual
local COOLDOWN = 30 -- seconds before it hides again

local function nearest_prey(self)
  for _, thing in ipairs(self:known("strangers")) do
    if thing:alive() and self:sees(thing) and (self:opinion(thing, "hunger") or 0) > 0 then return thing end
  end
end

cycad.behaviour{
  name = "lurk", species = "base:raptor", interval = 0.2,
  -- It outscores stalking and attacking, until it steps aside for them.
  score = function(self) return self:drive("hunger") > 0.3 and cycad.time() >= (self.memory.next_lurk or 0) and 0.78 or 0 end,
  enter = function(self) self:crouch(1) end,
  update = function(self)
    local prey, _, waited = nearest_prey(self), self:behaviour()
    self:look_at(prey)
    self:face(prey)
    if prey and self:distance(prey) < SPRING or waited > PATIENCE or self:drive("pain") > 0 then
      self.memory.next_lurk = cycad.time() + COOLDOWN
      self:reconsider()
    end
  end,
}
