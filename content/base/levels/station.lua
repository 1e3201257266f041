-- The tyrannosaur sleeps in the ravine. Running or shooting near it wakes it, and so does the gate's siren.
-- It hunts her for a while and then goes back to sleep, so that she can wait it out indoors.

local LAIR_X, LAIR_Y, LAIR_RADIUS = 58, -26, 4
local HUNT_SECONDS = 45
local NOTICED = 32  -- metres within which she sees that it is asleep
local EARSHOT = 22  -- metres within which it hears her run, or a shot
local WHISKER = 7   -- metres within which even walking disturbs it
local RUNNING = 2.5 -- metres a second
local PATIENCE = 3  -- seconds of disturbance that wake it
local CALMING = 0.2 -- seconds of that which it forgets in each quiet one

local player = cycad.player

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
    if math.floor(unrest) > math.floor(before) then self:call("snarl") end -- her warning
    if unrest > PATIENCE then rouse() end
  end,
}

-- Until it has her in sight, it goes to where she is.
cycad.behaviour{
  name = "close_in", species = "base:tyrannosaurus", interval = 0.5,
  score = function(self) return hunting(self) and 0.6 or 0 end,
  enter = function(self) self:roar() end,
  update = function(self) self:move_to(player, { pace = "run", within = self:reach() }) end,
}

cycad.on("trigger", function(name)
  if name == "card-shown" then rouse() end
end)

cycad.on("hurt", function(victim)
  if victim.name == "tyrannosaur" then rouse() end
end)

cycad.on("noise", function(kind, x, y)
  local beast = kind == "shot" and cycad.find("tyrannosaur")
  if beast and beast:distance(x, y) < EARSHOT then rouse() end
end)
