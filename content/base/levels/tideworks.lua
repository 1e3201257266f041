-- What the animals of the tideworks do on cue, and the noises of its machines. How they hunt by ear is in ai/listen.lua.

local DIN = 70          -- metres that a machine or the gangway's fall carries
local CUE = 2           -- the score of a cue, which is above all else
local ERRAND = 0.64     -- that of an errand, which is above a noise and below an attack
local RAM_SECONDS = 12  -- after which the span breaks, even if the mosasaur has not got to it
local SPAN = { x = 12, y = 229.15, z = 1 }
local DEEP, ALONGSIDE, SNAP = { x = 0, y = 250, z = -4 }, { x = 6, y = 257.5, z = 0 }, { x = 9.8, y = 259.3, z = 2.4 }
local PUMP, WINCH = { x = -3, y = 95, z = 13.5 }, { x = 9, y = 378.5, z = 3 } -- on the floor before each
local GRILLE_Y = 189
local QUAY = 2.5        -- the height of the lock's sides
local TRAIL = { { 43, 320.5 }, { 35, 326 }, { 29, 335 }, { 16, 335.5 }, { 11, 344 }, { 11.4, 356 }, { 11.4, 368 }, { 10, 376 } }

local player, state = cycad.player, cycad.storage

local function din(place) cycad.noise(place, { kind = "machine", range = DIN }) end

local function lit(name)
  local appearance = cycad.find(name):get("appearance")
  return not (appearance and appearance.hidden)
end

cycad.timer("machines", function()
  if lit("pump-lamp") then din(PUMP) end
  if state.opening and not state.dawn then din(WINCH) end
  if not state.unpropped and not cycad.find("prop") then cycad.fire("unpropped") end
  if state.hall and not state.rammed and cycad.time() > state.hall + RAM_SECONDS then cycad.fire("rammed") end
end)

cycad.on("start", function() cycad.every(0.5, "machines") end)

local cues = {
  answered = function() cycad.find("listener-1"):call("call") end,
  crash = function() din({ -8, 163, 12.5 }) end,
  hall = function() -- those that are shut out have no more to do
    for _, animal in ipairs(cycad.creatures("base:cave-raptor")) do
      if select(2, animal:position()) < GRILLE_Y then animal:remove() end
    end
  end,
}

-- Each trigger's last firing is kept by its name.
cycad.on("trigger", function(name)
  state[name] = cycad.time()
  if cues[name] then cues[name]() end
end)

-- The mosasaur shows itself by smashing the catwalk.
cycad.behaviour{
  name = "ram", species = "base:mosasaurus", interval = 0.1,
  score = function() return state.hall and (not state.rammed or cycad.time() < state.rammed + 2) and CUE or 0 end,
  update = function(self)
    if state.rammed then return end
    local snout = self:reach()
    self:move_to(SPAN.x - 2, SPAN.y + 1, -0.3, { pace = "run", within = snout - 1.5 })
    self:face(SPAN)
    self:look_at(SPAN)
    local action, progress = self:action()
    if action == "bite" and progress > 0.4 then return cycad.fire("rammed") end
    if self:distance(SPAN) < snout + 2 then self:bite(SPAN) elseif self:distance(SPAN) < 3 * snout then self:threaten(SPAN) end
  end,
}

-- While the cradle hangs stalled, it comes up beside the player, and roars and snaps.
cycad.behaviour{
  name = "menace", species = "base:mosasaurus", interval = 0.2,
  score = function()
    local dry = select(3, player:position()) > 1.5
    return dry and state["cradle-sent"] and cycad.time() < state["cradle-sent"] + 20 and CUE or 0
  end,
  update = function(self)
    self:face(player)
    if (state.stalled or 0) < state["cradle-sent"] then return self:move_to(DEEP, "trot") end
    self:move_to(ALONGSIDE, "trot")
    self:look_at(player)
    if self:action() or self:distance(player) > self:reach() + 6 then return end
    self.memory.roared = not self.memory.roared
    if self.memory.roared then self:roar() else self:bite(SNAP) end
  end,
}

-- Takes an animal along the trail, a stage at a time, in the direction 1 or -1.
local function follow_trail(self, direction, pace)
  local memory = self.memory
  local point = TRAIL[memory.stage or 1]
  if self:distance(point) < 4 then memory.stage = math.max(1, math.min(#TRAIL, (memory.stage or 1) + direction)) end
  self:move_to(point[1], point[2], QUAY, { pace = pace, within = 1.5 })
end

local function latecomer(self) return self.name:match("^latecomer") end

-- The pack knows its way to the winch. It turns aside only if it hears the player.
cycad.behaviour{
  name = "come_out", species = "base:cave-raptor", interval = 0.25,
  score = function(self) return latecomer(self) and self.memory.stage ~= #TRAIL and ERRAND or 0 end,
  enter = function(self) self:call("call") end,
  update = function(self) follow_trail(self, 1, "run") end,
}

-- It goes back underground at dawn.
cycad.behaviour{
  name = "go_home", species = "base:cave-raptor", interval = 0.25,
  score = function(self) return state.dawn and latecomer(self) and CUE or 0 end,
  update = function(self) follow_trail(self, -1, "trot") end,
}
