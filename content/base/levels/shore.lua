-- The bell of the feeding tower calls a giant, which comes to look at her eye to eye.

local STAND_X, STAND_Y = -85.5, 100 -- where it stands for its head to be at the rail
local VISIT_SECONDS = 50
local CLOSE = 3                     -- metres from there at which she greets it

cycad.on("trigger", function(name)
  if name == "bell" then cycad.find("giant-2").memory.called_until = cycad.time() + VISIT_SECONDS end
end)

cycad.behaviour{
  name = "answer_bell", species = "base:brachiosaurus", interval = 0.5,
  score = function(self) return cycad.time() < (self.memory.called_until or 0) and 0.6 or 0 end,
  enter = function(self)
    self:call("call")
    self:move_to(STAND_X, STAND_Y, { pace = "walk", within = 1 })
  end,
  update = function(self)
    self:face(cycad.player)
    self:look_at(cycad.player)
    if self:distance(STAND_X, STAND_Y) < CLOSE then cycad.fire("greeted") end
  end,
}
