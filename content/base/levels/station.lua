-- The tyrannosaur tears its way into the compound ahead of the player, and sleeps in the ravine. Running or shooting near it wakes it,
-- and so do the generator and the gate's siren. It hunts the player for a while and then goes back to sleep, so that it can be waited out indoors.
local tearing = require "base:ai.tearing"

local LAIR_X, LAIR_Y, LAIR_RADIUS = 58, -26, 4
local HUNT_SECONDS = 40
local NOTICED = 32  -- metres within which the player sees that it is asleep
local EARSHOT = 22  -- metres within which it hears the player run, or a shot
local WHISKER = 7   -- metres within which even walking disturbs it
local RUNNING = 2.5 -- metres a second
local PATIENCE = 3  -- seconds of disturbance that wake it
local CALMING = 0.2 -- seconds of that which it forgets in each quiet one
local BRIDGE_Y, FENCE_Y = -159, -44
local AUDIENCE = 38 -- metres from the fence within which the player sees it torn down
local SHEETS = 4    -- of the shed's roof
local STIRRING = 10 -- seconds that the generator takes to wake it

local player = cycad.player

local function standing_bay()
  for _, name in ipairs({ "south-bay-2", "south-bay-1" }) do
    local bay = cycad.find(name)
    if bay and bay:get("base:tearable") then return bay end
  end
end

local function hunting(beast) return cycad.time() < (beast.memory.awake_until or 0) end

local function rouse()
  local beast = cycad.find("tyrannosaur")
  if not beast or not beast:alive() then return end
  beast.memory.awake_until, beast.memory.unrest = cycad.time() + HUNT_SECONDS, 0
  beast:allow("base:feed", false)
  beast:set_drive("hunger", 1)
  beast:set_opinion(player, "anger", 1)
end

local function disturbs(beast)
  local vx, vy = player:velocity()
  return beast:distance(player) < (vx * vx + vy * vy > RUNNING ^ 2 and EARSHOT or WHISKER)
end

cycad.behaviour{
  name = "slumber", species = "base:tyrannosaurus", interval = 0.25,
  score = function(self) return hunting(self) and 0 or 2 end,
  update = function(self, dt)
    if self:distance(LAIR_X, LAIR_Y) > LAIR_RADIUS then return self:move_to(LAIR_X, LAIR_Y, "trot") end
    if self:action() ~= "lie_down" then self:lie_down() end
    if self:distance(player) < NOTICED then cycad.fire("asleep") end
    local before = self.memory.unrest or 0
    local unrest = math.max(0, before + (disturbs(self) and dt or -CALMING * dt))
    self.memory.unrest = unrest
    if math.floor(unrest) > math.floor(before) then self:call("snarl") end -- a warning
    if unrest > PATIENCE then rouse() end
  end,
}

-- It snuffles at the fence until the player is near enough to watch.
cycad.behaviour{
  name = "break_in", species = "base:tyrannosaurus", interval = 0.1,
  score = function(self) return not hunting(self) and select(2, self:position()) < FENCE_Y and standing_bay() and 3 or 0 end,
  update = function(self)
    local bay = standing_bay()
    if not bay then return end
    if select(2, player:position()) < FENCE_Y - AUDIENCE and not self.memory.watched then return self:look_at(bay:point(0, 0, 2)) end
    if not self.memory.watched then self:roar() end
    self.memory.watched = true
    if self:distance(player) < 1.5 * WHISKER then rouse() else tearing.at(self, bay) end
  end,
}

-- Until it has the player in sight, it goes straight there.
cycad.behaviour{
  name = "close_in", species = "base:tyrannosaurus", interval = 0.5,
  score = function(self) return hunting(self) and 0.6 or 0 end,
  enter = function(self) self:roar() end,
  update = function(self) self:move_to(player, { pace = "run", within = self:reach() }) end,
}

cycad.timer("rouse", rouse)

cycad.on("trigger", function(name)
  if name == "card-shown" then rouse() end
  if name == "power" then cycad.after(STIRRING, "rouse") end
end)

-- This goes by how things stand, and not by triggers, so that it holds for a save from any point.
cycad.on("tick", function(tick)
  if tick % 30 ~= 0 then return end
  local _, y = player:position()
  local beast, bay = cycad.find("tyrannosaur"), standing_bay()
  if not beast then
    local late = y > FENCE_Y - AUDIENCE
    if y > BRIDGE_Y then cycad.spawn("base:tyrannosaurus", late and LAIR_X or 0, late and LAIR_Y or FENCE_Y - 7, { name = "tyrannosaur" }) end
    return
  end
  if bay and (not beast:alive() or select(2, beast:position()) > FENCE_Y) then -- it will not be back to do it
    bay:unset("base:tearable")
    cycad.act{ action = "push", target = bay, impulse = { 0, bay:mass(), 0 }, at = { bay:point(0, 0, 6) } }
  end
  if not bay and y < FENCE_Y then cycad.fire("broken-in") end
  if not bay and #cycad.query("base:tearable") < SHEETS then cycad.fire("unroofed") end
  if hunting(beast) then beast:learn(player) end
  if not cycad.storage.breached and not cycad.find("bricks") then
    cycad.storage.breached = true
    rouse()
  end
end)

-- What it tears down or treads on does it no harm.
cycad.on("harm", function(victim, _, attacker, cause)
  if victim.name == "tyrannosaur" and cause == "impact" and not attacker then return false end
end)

cycad.on("hurt", function(victim, _, attacker)
  if victim.name == "tyrannosaur" and attacker == player then rouse() end
end)

cycad.on("noise", function(kind, x, y)
  local beast = kind == "shot" and cycad.find("tyrannosaur")
  if beast and beast:distance(x, y) < EARSHOT then rouse() end
end)
