-- What the animals of the tideworks do on cue, and the noises of its machines. How they hunt by ear is in ai/listen.lua.

local DIN = 70          -- metres that a machine or the gangway's fall carries
local CUE = 2           -- the score of a cue, which is above all else
local RAM_SECONDS = 12  -- after which the span breaks, even if the mosasaur has not got to it
local SPAN = { x = 12, y = 229.15, z = 1 }
local DEN = { x = 43, y = 320.5, z = 2.4 }

local player, state = cycad.player, cycad.storage

local function din(place) cycad.noise(place, { kind = "machine", range = DIN }) end

local function lit(name)
  local appearance = cycad.find(name):get("appearance")
  return not (appearance and appearance.hidden)
end

cycad.timer("machines", function()
  if lit("pump-lamp") then din("pump") end
  if state.opening and not state.dawn then din("winch") end
  if not state.unpropped and not cycad.find("prop") then cycad.fire("unpropped") end
  if state.hall and not state.rammed and cycad.time() > state.hall + RAM_SECONDS then cycad.fire("rammed") end
end)

cycad.on("start", function() cycad.every(0.5, "machines") end)

local cues = {
  answered = function() cycad.find("listener-1"):call("call") end,
  crash = function() din({ -8, 163, 12.5 }) end,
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

-- While the cradle hangs stalled, it comes up beside her and snaps.
cycad.behaviour{
  name = "menace", species = "base:mosasaurus", interval = 0.2,
  score = function()
    local dry = select(3, player:position()) > 1.5
    return dry and state["cradle-sent"] and cycad.time() < state["cradle-sent"] + 20 and CUE or 0
  end,
  update = function(self)
    local snout, stalled = self:reach(), (state.stalled or 0) > state["cradle-sent"]
    if not stalled then return self:move_to(-1, 260, -3, "trot") end
    self:move_to(9.6, 260.5, -0.2, { pace = "run", within = snout })
    self:face(player)
    self:look_at(player)
    if self:distance(player) < snout + 5 and self:action() ~= "roar" then self:roar() end
  end,
}

-- The pack goes back underground at dawn.
cycad.behaviour{
  name = "go_home", species = "base:cave-raptor", interval = 0.5,
  score = function(self) return state.dawn and self.name:match("^latecomer") and CUE or 0 end,
  update = function(self) self:move_to(DEN, { pace = "trot", within = 2 }) end,
}
