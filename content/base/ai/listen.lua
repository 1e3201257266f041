-- What animals with the trait `listens` do: they go to a noise, whatever made it. So a thrown thing or a machine draws them off.
local util = require "ai.util"

local RUSH = 0.62           -- above looking for lost prey, and below attacking prey that is at hand
local WORRY = 0.75          -- above a swimmer's ambush
local INTEREST_SECONDS = 14 -- for which a noise holds a walker, from when it last heard it
local CAST = 4              -- metres round a noise over which it hunts for the cause
local SAME_PLACE = 3        -- metres within which a new noise is more of the last
local SPLASH_SECONDS, LONGEST_SPLASH = 6, 26 -- for which a splash holds a swimmer: this, and one more for each kilogram that fell
local AT_HAND = 9           -- metres within which a swimmer prefers the player to any splash

--- Returns where the noise is that a listener is attending to, if there is one.
local function noise(self)
  if not self.mind.traits.listens then return end
  local kind, x, y, z, age = self:heard()
  local memory, now = self.memory, cycad.time()
  if kind and kind ~= "call" and age < 1 then memory.noise = { kind = kind, x = x, y = y, z = z, ends = now - age + INTEREST_SECONDS } end
  return memory.noise and now < memory.noise.ends and memory.noise or nil
end

cycad.behaviour{
  name = "rush", moves = "walk", interval = 0.25,
  score = function(self) return noise(self) and RUSH or 0 end,
  enter = function(self) self.memory.rushed_to = nil end,
  update = function(self)
    local memory = self.memory
    local at, last = memory.noise, memory.rushed_to
    if not last or util.distance(at.x, at.y, last.x, last.y) > SAME_PLACE then
      memory.rushed_to, memory.casting = at, false
      if util.seldom(self, "next_cry", 4) then self:call("attack") end
      self:crouch(0)
      self:look_at(at.x, at.y, at.z)
      return self:move_to(at.x, at.y, at.z, { pace = "run", within = self:reach() + 1 })
    end
    if self:action() == "bite" then return end
    if self:distance(at.x, at.y) > 2 * CAST then
      self:move_to(at.x, at.y, at.z, { pace = "run", within = self:reach() + 1 }) -- a long way is found a stretch at a time
    elseif not memory.casting then
      if not (self:arrived() or self:unreachable() or self:distance(at.x, at.y) < CAST) then return end
      memory.casting = true
      if at.kind == "machine" then self:roar() else self:bite(at.x, at.y, at.z) end
    elseif util.seldom(self, "next_cast", 2) then
      local x, y = util.along(at.x, at.y, util.between(0, 360), CAST)
      self:call(math.random() < 0.5 and "sniff" or "hiss")
      self:crouch(0.5)
      self:look_at()
      self:move_to(x, y, select(3, self:position()), "walk")
    end
  end,
}

cycad.behaviour{
  name = "worry", moves = "swim", interval = 0.5,
  score = function(self)
    if not self.mind.traits.listens then return 0 end
    local memory, now = self.memory, cycad.time()
    local kind, x, y, z, age, source = self:heard()
    if kind == "splash" and age < 1 and source and source:exists() and source ~= cycad.player and not source.species then
      memory.splash = { x = x, y = y, z = z, ends = now - age + math.min(LONGEST_SPLASH, SPLASH_SECONDS + source:mass()) }
    end
    local tempted = memory.quarry and memory.quarry:exists() and self:distance(memory.quarry) < AT_HAND
    return memory.splash and now < memory.splash.ends and not tempted and WORRY or 0
  end,
  update = function(self)
    local at, snout = self.memory.splash, self:reach()
    self:move_to(at.x, at.y, at.z - 0.5, { pace = "run", within = snout })
    self:face(at.x, at.y)
    if self:distance(at.x, at.y) < 1.5 * snout and util.seldom(self, "next_snap", 2) then self:bite(at.x, at.y, at.z) end
  end,
}
