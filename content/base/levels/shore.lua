-- The wreck, and what the shore's animals do on cue.
local stage = require "base:scenes.stage"
require "base:scenes.wreck"

-- Soon after the player wakes, two grazers run out of the palms, across the view and away along the water's edge.

local RUN_AFTER = 4 -- seconds from the player's waking

cycad.timer("run", function()
  for _, name in ipairs { "runner-1", "runner-2" } do
    local runner = cycad.find(name)
    if runner then
      runner:suspend(false)
      stage.send(runner, { { 84, -246 }, { 92, -232 } })
    end
  end
  cycad.fire("herd")
end)

cycad.on("trigger", function(name)
  if name == "ashore" then cycad.after(RUN_AFTER, "run") end
end)

-- The dilophosaur of the paddock comes straight for the player.

cycad.on("spawn", function(thing)
  if thing.name == "spitter" then stage.loose(thing) end
end)

-- The bell of the feeding tower calls a giant, which comes to look at the player eye to eye.

local STAND_X, STAND_Y = -80.5, 100 -- where it stands for its head to be at the rail
local RAIL = { -92.5, 99.3, 12.4 }  -- where it looks for its food
local VISIT_SECONDS = 50
local CLOSE, FACING = 3, 25         -- metres from there, and degrees from facing the player, at which it is greeted

cycad.on("trigger", function(name)
  if name == "bell" then cycad.find("giant-2").memory.called_until = cycad.time() + VISIT_SECONDS end
end)

cycad.behaviour{
  name = "answer_bell", species = "base:brachiosaurus", interval = 0.5,
  score = function(self) return cycad.time() < (self.memory.called_until or 0) and 0.6 or 0 end,
  enter = function(self) self:call("call") end,
  update = function(self)
    if self:distance(STAND_X, STAND_Y) >= CLOSE then self:move_to(STAND_X, STAND_Y, { pace = "walk", within = 1 }) end
    self:face(cycad.player)
    self:look_at(cycad.player)
    if self:distance(STAND_X, STAND_Y) < CLOSE and math.abs(self:bearing(cycad.player)) < FACING then
      self:eat(unpack(RAIL))
      cycad.fire("greeted")
    end
  end,
}

-- It keeps to the lake's side of the tower. From the other side, its neck could not get past.

local POOL_X, POOL_Y = -72, 84
local STRAYED, BACK = 16, 6 -- metres from there

cycad.behaviour{
  name = "keep_to_lake", species = "base:brachiosaurus", interval = 0.5,
  score = function(self)
    local leash = self:behaviour() == "level:keep_to_lake" and BACK or STRAYED
    return self.name == "giant-2" and self:distance(POOL_X, POOL_Y) > leash and cycad.time() >= (self.memory.called_until or 0) and 0.6 or 0
  end,
  update = function(self) self:move_to(POOL_X, POOL_Y, "walk") end,
}
