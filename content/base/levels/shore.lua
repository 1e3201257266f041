-- Two things that the shore's animals do on cue.

-- As she wakes, two grazers run out of the palms, across her view and away along the water's edge.

local RUN = { { 64, -252 }, { 76, -250 }, { 85, -243 }, { 94, -212 } }
local RUN_FROM, RUN_UNTIL = 1.5, 30 -- seconds into the level
local CORNER = 5                    -- metres from one point at which it turns for the next

cycad.behaviour{
  name = "run_past", species = "base:parasaurolophus", interval = 0.2,
  score = function(self)
    return self.name:find("^runner") and cycad.time() < RUN_UNTIL and RUN[self.memory.leg or 1] and 0.8 or 0
  end,
  update = function(self)
    local leg = self.memory.leg or 1
    if cycad.time() < RUN_FROM or not RUN[leg] then return end
    local x, y = unpack(RUN[leg])
    self:move_to(x, y, "run")
    if self:distance(x, y) < CORNER then
      self.memory.leg = leg + 1
      self:call("call")
    end
  end,
}

-- The bell of the feeding tower calls a giant, which comes to look at her eye to eye.

local STAND_X, STAND_Y = -80.5, 100 -- where it stands for its head to be at the rail
local RAIL = { -92.5, 99.3, 12.4 }  -- where it looks for its food
local VISIT_SECONDS = 50
local CLOSE, FACING = 3, 25         -- metres from there, and degrees from facing her, at which she greets it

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
    local leash = self:behaviour() == "base:keep_to_lake" and BACK or STRAYED
    return self.name == "giant-2" and self:distance(POOL_X, POOL_Y) > leash and cycad.time() >= (self.memory.called_until or 0) and 0.6 or 0
  end,
  update = function(self) self:move_to(POOL_X, POOL_Y, "walk") end,
}
