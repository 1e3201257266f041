-- The level's creature "tyrannosaur" overtakes the player, stops in the way, roars and goes on. It hunts only a player who
-- hurts it or walks up to it. It fires the level's trigger "footfall" at each step until the player notices it, and then "tyrant".
local stage = require "base:scenes.stage"
local util = require "base:ai.util"

local AWAY, AHEAD = 55, 85 -- metres from the player to the entrance, and to where it would stop if the player stood still
local STAND_OFF = 34       -- metres in front of the player at which it stops
local ON_MARK = 8          -- metres
local TOO_NEAR = 11        -- metres
local APPROACH_SECONDS, DISPLAY_SECONDS, HUNT_SECONDS = 22, 5, 15
local STEP_SECONDS = 0.7
local GONE = 130           -- metres from the player at which, unseen, it is put back in its lair

local player = cycad.player

local function begin(part, phase, seconds) part.phase, part.ends = phase, cycad.time() + seconds end

local phases = {}

function phases.approach(self, part)
  local x, y = stage.from_player(part.course, STAND_OFF)
  self:move_to(x, y, "run")
  if self.memory.announces and util.seldom(self, "next_step", STEP_SECONDS) then cycad.fire("footfall", self) end
  if self:distance(x, y) < ON_MARK or cycad.time() > part.ends then
    self:stop()
    begin(part, "display", DISPLAY_SECONDS)
  end
end

function phases.display(self, part)
  self:face(player)
  self:look_at(player)
  if not part.roared and math.abs(self:bearing(player)) < 50 then
    part.roared = true
    self:roar()
  end
  if cycad.time() > part.ends and not self:action() then
    self:look_at()
    begin(part, "leave", 0)
  end
end

function phases.leave(self, part)
  if self:distance(player) > GONE and stage.unseen(self:position()) then
    self.memory.part = nil
    return self:teleport(part.lair)
  end
  local x, y = player:position()
  local here_x, here_y = self:position()
  local away = util.heading(x, y, here_x, here_y)
  self:move_to({ util.along(here_x, here_y, away + util.turn(away, part.exit) / 2, 40) }, "run")
end

local function provoke(self)
  self.memory.part.hunts_until = cycad.time() + HUNT_SECONDS
  begin(self.memory.part, "leave", 0)
  stage.loose(self)
end

cycad.behaviour{
  name = "show_itself", species = "base:tyrannosaurus", interval = 0.25,
  score = function(self)
    local part = self.memory.part
    return part and cycad.time() >= part.hunts_until and stage.CUE or 0
  end,
  update = function(self)
    local part = self.memory.part
    if not part then return end
    if part.phase == "display" and self:distance(player) < TOO_NEAR then return provoke(self) end
    phases[part.phase](self, part)
  end,
}

cycad.on("hurt", function(victim, _, attacker)
  if victim.memory.part and attacker == player then provoke(victim) end
end)

return function(course)
  local beast = cycad.find("tyrannosaur")
  if not beast or not beast:alive() or beast:distance(player) < GONE then return false end
  local entrance, mark, exit = stage.crossing(course, AWAY, AHEAD)
  if not entrance then return false end
  local x, y = beast:position()
  local part = { course = course, lair = { x, y }, exit = util.heading(mark[1], mark[2], exit[1], exit[2]), hunts_until = 0 }
  begin(part, "approach", APPROACH_SECONDS)
  beast.memory.part = part
  beast:teleport(entrance, { heading = util.heading(entrance[1], entrance[2], mark[1], mark[2]) })
  stage.announce(beast, "tyrant")
  return true
end
