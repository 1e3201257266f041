-- Hunters run down a grazer on the player's way, and feed there. They mind their meal unless they see or hear the player close by.
-- It fires the level's trigger "hunt" when the player notices the chase, and "kill" as the grazer falls.
local stage = require "base:scenes.stage"
local util = require "base:ai.util"

local AWAY, AHEAD = 48, 84 -- metres from the player to the entrance, and to the kill
local SIGHT = 28            -- metres that they see with their heads down
local WARNING_SECONDS = 1.5 -- for which they hiss at the player before they attack
local GRUDGE_SECONDS = 6    -- without a sign of the player, after which they go back to the meal
local RANGE = 70            -- metres from the kill to which they chase the player
local FRESH = 0.6           -- seconds for which a sight or sound of the player counts

local player = cycad.player

--- Returns the seconds since an animal noticed the player.
local function since_noticed(self) return select(4, self:recall(player)) or math.huge end

local function disturb(self)
  self.memory.angry = true
  stage.loose(self)
end

local function feed(self, carcass, dt)
  local memory, snout = self.memory, self:reach()
  local uneasy = since_noticed(self) < FRESH
  memory.unease = math.max(0, memory.unease + (uneasy and dt or -dt / 2))
  if memory.unease > WARNING_SECONDS then return disturb(self) end
  if uneasy then
    self:face(player)
    return self:threaten(player)
  end
  if util.gap(self, carcass) < snout / 3 then return self:eat(carcass) end
  local x, y = self:nearest_point(carcass)
  self:move_to(x, y, { pace = "trot", within = snout * 0.8 })
  self:face(x, y)
end

cycad.behaviour{
  name = "run_down", interval = 0.25,
  score = function(self)
    local memory = self.memory
    memory.angry = memory.angry and since_noticed(self) < GRUDGE_SECONDS or nil
    return memory.meal and memory.meal:exists() and not memory.angry and stage.CUE or 0
  end,
  enter = function(self) self.memory.unease = 0 end,
  update = function(self, dt)
    local meal = self.memory.meal
    if not meal:exists() then return end
    if not meal:alive() then return feed(self, meal, dt) end
    self:look_at(meal)
    self:move_to(meal, { pace = "run", within = self:reach() })
    if util.seldom(self, "next_cry", 3) then self:call("attack") end
    if not meal.memory.marks then
      self:bite(meal)
      meal:hurt(select(2, meal:health()) * 2, self)
      cycad.fire("kill", meal)
    end
  end,
}

cycad.on("hurt", function(victim, _, attacker)
  if victim.memory.meal and attacker == player then disturb(victim) end
end)

return function(course)
  local entrance, mark = stage.crossing(course, AWAY, AHEAD)
  if not entrance then return false end
  local grazer = stage.enter("base:parasaurolophus", entrance, { mark }, 0.85)
  stage.announce(grazer, "hunt")
  for _, turn in ipairs { 155, -155 } do
    local raptor = stage.enter("base:raptor", { util.along(entrance[1], entrance[2], grazer:heading() + turn, 9) })
    raptor.memory.meal = grazer
    raptor:set("mind", { sight = SIGHT })
    raptor:set("guard", { position = mark, radius = RANGE })
    raptor:allow("base:feed", false)
    raptor:set_opinion(grazer, "hunger", 0)
  end
  return true
end
