-- How a scene brings animals on and takes them off again. They enter out of the player's sight, follow a list of marks, and are
-- removed once they are far away and unseen.
local util = require "base:ai.util"

local stage = {}

stage.CUE = 2 -- the score of a behaviour that plays a part, which is above all the built-in ones

local WINGS = 64         -- degrees from the player's line of sight beyond which a thing is off the widest screen
local ON_MARK = 7        -- metres from a mark at which an animal turns for the next
local MARK_SECONDS = 25  -- after which it gives up on one
local GONE = 110         -- metres from the player at which an unseen animal is removed
local NOTICED, FELT = 70, 25 -- metres within which the player notices an animal that is in sight, and one that is not
local STEEPEST = 0.55    -- the gradient up to which ground is fit to play on
local WADE = 0.5         -- metres of water that still count as ground

local player = cycad.player

--- Returns whether an animal can stand at a point.
function stage.firm(x, y)
  local z, east, north = cycad.ground(x, y), cycad.ground(x + 3, y), cycad.ground(x, y + 3)
  return z and east and north and util.distance(z, z, east, north) / 3 < STEEPEST and (cycad.water(x, y) or z) - z < WADE
end

--- Returns whether an animal can go straight from one point to another, as far as the terrain goes.
function stage.passable(x1, y1, x2, y2)
  local steps = math.ceil(util.distance(x1, y1, x2, y2) / 6)
  for step = 0, steps do
    if not stage.firm(x1 + (x2 - x1) * step / steps, y1 + (y2 - y1) * step / steps) then return false end
  end
  return true
end

--- Returns whether a point is outside the player's view.
function stage.unseen(x, y)
  local heading, _, eye_x, eye_y = player:view()
  return math.abs(util.turn(heading, util.heading(eye_x, eye_y, x, y))) > WINGS
end

--- Returns the point at a heading and a distance from the player.
function stage.from_player(heading, distance)
  local x, y = player:position()
  return util.along(x, y, heading, distance)
end

--- Finds a way that starts out of the player's sight, about `away` metres off, and crosses the player's course `ahead` metres on.
--- It returns the entrance, the crossing and the exit, each as { x, y }, or nil if the ground has no room for one.
function stage.crossing(course, away, ahead)
  local side = math.random() < 0.5 and 1 or -1
  for _, veer in ipairs { 0, 20, -20 } do
    local mark_x, mark_y = stage.from_player(course + veer, ahead)
    for _, turn in ipairs { 75, -75, 100, -100, 130, -130 } do
      local x, y = stage.from_player(course + side * turn, away)
      if stage.unseen(x, y) and stage.passable(x, y, mark_x, mark_y) then
        local across = course + (side * turn > 0 and -70 or 70)
        return { x, y }, { mark_x, mark_y }, { util.along(mark_x, mark_y, across, GONE) }
      end
    end
  end
end

--- Makes an animal that is removed when it has played its part. It runs through `marks`, each { x, y } or, for a flier, { x, y, z }.
function stage.enter(species, place, marks, scale)
  local toward = marks and marks[1] or { player:position() }
  local animal = cycad.spawn(species, place, { heading = util.heading(place[1], place[2], toward[1], toward[2]), scale = scale })
  animal.memory.extra = true
  stage.send(animal, marks)
  return animal
end

--- Has an animal run through marks, whatever else it would do.
function stage.send(animal, marks)
  animal.memory.marks, animal.memory.mark_by = marks, cycad.time() + MARK_SECONDS
  animal:reconsider()
end

--- Keeps an animal going away from the player once it has run through its marks, until it can be removed.
function stage.see_off(animal) animal.memory.leaving = true end

--- Sends an animal straight away from the player, and sees it off.
function stage.dismiss(animal)
  stage.see_off(animal)
  local x, y = player:position()
  stage.send(animal, { { stage.from_player(util.heading(x, y, animal:position()), GONE + 2 * ON_MARK) } })
end

--- Fires one of the level's triggers when the player first notices an animal.
function stage.announce(animal, trigger) animal.memory.announces = trigger end

--- Sets a hunter on the player.
function stage.loose(animal)
  animal.memory.marks, animal.memory.leaving = nil, nil
  animal:learn(player)
  animal:set_opinion(player, "anger", 1)
  animal:reconsider()
end

--- Announces the animals that the player has come to notice, and removes those that are done with. Call it about twice a second.
function stage.tend()
  for _, animal in ipairs(cycad.creatures()) do
    local memory = animal.memory
    if memory.extra or memory.announces then
      local distance = animal:distance(player)
      if memory.announces and (distance < FELT or distance < NOTICED and player:sees(animal)) then
        cycad.fire(memory.announces, animal)
        memory.announces = nil
      elseif memory.extra and (memory.leaving or not memory.marks) and distance > GONE and stage.unseen(animal:position()) then
        animal:remove()
      elseif memory.leaving and not memory.marks and animal:alive() and distance < GONE then
        stage.dismiss(animal)
      end
    end
  end
end

cycad.behaviour{
  name = "cue", interval = 0.25,
  score = function(self) return self.memory.marks and stage.CUE or 0 end,
  update = function(self)
    local memory = self.memory
    local mark = memory.marks and memory.marks[1]
    if not mark then return end
    if self:distance(mark) < ON_MARK or cycad.time() > memory.mark_by then
      table.remove(memory.marks, 1)
      return stage.send(self, memory.marks[1] and memory.marks)
    end
    self:move_to(mark, "run")
    if util.seldom(self, "next_cry", 5) then self:call("call") end
  end,
}

cycad.on("death", function(victim) victim.memory.marks = nil end)

return stage
