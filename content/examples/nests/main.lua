local base, util = cycad.import("base"), require "base:ai.util"

local DAY = 60 * cycad.option("day")       -- seconds
local INCUBATION, GROWTH = DAY / 4, 2 * DAY -- seconds
local HATCHLING = 0.2                       -- of its parent's size
local CLUTCH = 2
local BREAKING_SPEED = 5                    -- metres a second

-- Each egg or young animal, with its mother, its nest and its date of birth.
cycad.storage.brood = {}
local brood = cycad.storage.brood

-- Day and night

--- Returns the light, from 0 by night to 1 by day. A level begins in the morning, and a third of each day is dark.
local function daylight() return math.max(0, math.min(1, 2 + 3 * math.cos(2 * math.pi * (cycad.time() / DAY - 0.2)))) end

cycad.timer("sky", function() cycad.act{ action = "air", daylight = daylight() } end)
cycad.every(0.5, "sky")

cycad.behaviour{
  name = "sleep", moves = "walk", interval = 0.5,
  -- It comes before idling and stalking, and after an attack or a fright.
  score = function(self) return daylight() < 0.3 and self:drive("pain") == 0 and 0.59 or 0 end,
  update = function(self, dt)
    local nest = self.memory.nest
    if nest and nest:exists() and self:distance(nest) > 2 * self:reach() + 3 and not self:unreachable() then
      return self:move_to(nest, { pace = "trot", within = self:reach() + 2 })
    end
    self:lie_down()
    self:add_drive("fatigue", -3 * dt / DAY)
  end,
}

-- Nests and eggs

local function brood_size()
  local size = 0
  for thing in pairs(brood) do
    if thing:alive() then size = size + 1 else brood[thing] = nil end
  end
  return size
end

local function lay(self)
  local memory = self.memory
  if not memory.nest or not memory.nest:exists() then
    local x, y = self:point(0, self:reach() + 0.5, 0)
    if not util.dry(x, y) then return end
    memory.nest = cycad.spawn("nest", x, y)
    base.set_home(self, x, y)
  end
  local x, y = memory.nest:position()
  for i = 1, math.min(CLUTCH, cycad.option("most") - brood_size()) do
    local egg = cycad.spawn("egg", util.along(x, y, 360 * i / CLUTCH, 0.2))
    brood[egg] = { mother = self, nest = memory.nest }
    cycad.after(INCUBATION, "hatch", { egg = egg, species = self.species, scale = self:scale() })
  end
end

cycad.behaviour{
  name = "nest", moves = "walk", interval = 0.5,
  -- The leader of each group lays, once a day.
  score = function(self)
    if daylight() < 1 or brood[self] or cycad.time() < (self.memory.lays_at or 5) then return 0 end
    return base.leader(self) == self and 0.36 or 0
  end,
  enter = function(self) self.memory.built = 0 end,
  update = function(self, dt)
    local memory, nest = self.memory, self.memory.nest
    if nest and nest:exists() and self:distance(nest) > self:reach() + 2 and not self:unreachable() then
      return self:move_to(nest, { within = self:reach() + 0.5 })
    end
    self:eat() -- which looks like scraping a hollow
    memory.built = memory.built + dt
    if memory.built > 4 then
      memory.lays_at, memory.built = cycad.time() + DAY, 0
      lay(self)
    end
  end,
}

-- An egg breaks if it is thrown about, and its mother remembers a thief.
cycad.on("touch", function(thing, other, _, _, _, speed)
  if speed < BREAKING_SPEED then return end
  for _, egg in ipairs{ thing, other } do
    if egg.prefab == "nests:egg" then cycad.act{ action = "break", target = egg } end
  end
end)

cycad.on("hand", function(action, thing)
  local mother = action == "take" and thing and brood[thing] and brood[thing].mother
  if mother and mother:alive() and mother:distance(thing) < 40 then
    mother:learn(cycad.player)
    mother:hurt(0.1, cycad.player) -- as if the player had struck it
  end
end)

-- The young

cycad.timer("hatch", function(laid)
  local egg, child = laid.egg, brood[laid.egg]
  if not egg:exists() then return end
  local x, y = egg:position()
  egg:remove()
  -- An animal of an imported level belongs to no mod's species, so the mother stands for hers.
  local kind = laid.species:find(":") and laid.species or child.mother:exists() and child.mother
  if not kind then return end
  local young = cycad.spawn(kind, x, y, { scale = laid.scale * HATCHLING, heading = util.between(0, 360) })
  child.born, child.adult = cycad.time(), laid.scale
  brood[young], brood[egg], young.memory.nest = child, nil, child.nest
  young:call("whimper")
  cycad.emit("hatched", young)
end)

cycad.timer("grow", function()
  for thing, child in pairs(brood) do
    if child.born and thing:alive() then
      local grown = math.min(1, (cycad.time() - child.born) / GROWTH)
      thing:set_scale(child.adult * (HATCHLING + (1 - HATCHLING) * grown))
      if grown == 1 then brood[thing] = nil end
    end
  end
end)
cycad.every(1, "grow")

cycad.behaviour{
  name = "follow", interval = 0.5,
  score = function(self)
    local mother = brood[self] and brood[self].mother
    if not mother or not mother:alive() then return 0 end
    return self:distance(mother) > mother:reach() + (self:behaviour() == "nests:follow" and 2 or 5) and 0.45 or 0
  end,
  update = function(self)
    local mother = brood[self] and brood[self].mother
    if mother and mother:exists() then self:move_to(mother, { pace = "run", within = mother:reach() }) end
  end,
}

-- The young leave hunting to their elders.
for _, name in ipairs{ "base:stalk", "base:flank", "base:attack" } do
  cycad.wrap{ name = name, score = function(self, inner) return brood[self] and self:scale() < 0.6 and 0 or inner() end }
end
