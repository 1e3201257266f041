-- A raptor falls in behind the player. If the player does not look back, it attacks, and its mate comes in from the side.
-- It leaves if the player stares it down or lies low.
-- It fires the level's trigger "tailed" when the player notices it, and "shaken-off" if it leaves.
local stage = require "base:scenes.stage"
local util = require "base:ai.util"

local ENTRANCE = 32          -- metres from the player
local BEHIND = { 160, -160, 120, -120 } -- degrees from the player's course at which it may enter
local LEFT_BEHIND = 42       -- metres
local FARTHEST, NEAREST = 20, 9 -- metres at which it follows, at first and once it has found its nerve
local NERVE_SECONDS = 24     -- of following unwatched, after which it attacks
local STARE_SECONDS = 3.5    -- of being stared at, after which it leaves
local HIDING_SECONDS = 8     -- of the player's crouching, after which it has lost the trail
local STARE_RANGE, STARE_ANGLE = 30, 30 -- metres, and degrees off the player's line of sight

local player = cycad.player

--- Returns a place out of the player's sight, at the first of some turns from a heading that has a way to the player.
local function entrance(heading, turns)
  local here_x, here_y = player:position()
  for _, turn in ipairs(turns) do
    local x, y = stage.from_player(heading + turn, ENTRANCE)
    if stage.unseen(x, y) and stage.passable(x, y, here_x, here_y) then return { x, y } end
  end
end

local function enter(heading, turns)
  local place = entrance(heading, turns)
  return place and stage.enter("base:raptor", place)
end

--- Brings it up again if water or a thicket has held it back, and the player is not looking.
local function catch_up(self)
  local place = stage.unseen(self:position()) and entrance(player:heading(), BEHIND)
  if place then self:teleport(place, { heading = player:heading() }) end
end

local function attack(self)
  self.memory.tail = nil
  stage.loose(self)
  local mate = cycad.difficulty() ~= "easy" and enter(player:heading(), { 70, -70, 110, -110 })
  if mate then stage.loose(mate) end
end

cycad.behaviour{
  name = "tail", species = "base:raptor", interval = 0.25,
  score = function(self) return self.memory.tail and stage.CUE or 0 end,
  update = function(self, dt)
    local tail = self.memory.tail
    if not tail then return end
    self:look_at(player)
    if self:distance(player) < STARE_RANGE and math.abs(player:bearing(self)) < STARE_ANGLE and player:sees(self) then
      tail.stared = tail.stared + dt
      if self:action() ~= "threaten" then self:stop() end
      self:face(player)
      self:threaten(player)
    elseif cycad.button("crouch") and not self.memory.announces then
      tail.hidden = tail.hidden + dt
      self:stop()
      if util.seldom(self, "next_cry", 2.5) then self:call("sniff") end
    elseif self:distance(player) > LEFT_BEHIND then
      catch_up(self)
    else
      tail.nerve = tail.nerve + dt
      local gap = FARTHEST + (NEAREST - FARTHEST) * tail.nerve / NERVE_SECONDS
      if self:action() == "threaten" then self:stop() end
      self:crouch(0.5)
      self:move_to(player, { pace = self:distance(player) > gap + 4 and "run" or "trot", within = gap })
      if util.seldom(self, "next_cry", 4) then
        self:call("stalk")
        cycad.sound("rustle", self, { gain = 10 })
      end
    end
    if tail.nerve > NERVE_SECONDS then
      attack(self)
    elseif tail.stared > STARE_SECONDS or tail.hidden > HIDING_SECONDS then
      self.memory.tail = nil
      self:set_opinion(player, "hunger", 0)
      stage.dismiss(self)
      cycad.fire("shaken-off", self)
    end
  end,
}

cycad.on("hurt", function(victim) victim.memory.tail = nil end)

return function(course)
  local raptor = enter(course, BEHIND)
  if not raptor then return false end
  raptor.memory.tail = { nerve = 0, stared = 0, hidden = 0 }
  stage.announce(raptor, "tailed")
  return true
end
