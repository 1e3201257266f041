-- What a level tells an animal to do: patrol and guard. Each follows the component of its name.
local util = require "ai.util"

-- A duty comes before idling and every need, and after a noise, prey or a threat.
local DUTY = 0.345
-- Going back to a post comes before a chase or a meal, and after flight.
local RECALL = 0.85
local REREAD_SECONDS = 2 -- after which an animal looks again for a duty, which a trigger or a script may have set

--- Returns an animal's component "patrol" or "guard", or nil. Reading one is dear, so it is kept for a while.
local function orders(self, component)
  local memory, now = self.memory, cycad.time()
  if now >= (memory.orders_until or 0) then
    memory.orders_until, memory.patrol, memory.guard = now + REREAD_SECONDS, self:get("patrol"), self:get("guard")
  end
  return memory[component]
end

--- Returns how near to a point an animal must come to be there.
local function slack(self) return math.max(1, self:reach() / 2) end

local function advance(memory, patrol)
  local count, following = #patrol.points, memory.waypoint + (memory.patrol_step or 1)
  if following >= 1 and following <= count then
    memory.waypoint = following
  elseif patrol.route == "loop" then
    memory.waypoint, memory.patrol_step = 1, 1
  elseif patrol.route == "back_and_forth" and count > 1 then
    memory.patrol_step = -(memory.patrol_step or 1)
    memory.waypoint = memory.waypoint + memory.patrol_step
  end
end

cycad.behaviour{
  name = "patrol", interval = 0.25,
  score = function(self) return orders(self, "patrol") and DUTY + 0.001 or 0 end,
  enter = function(self) self.memory.bound_for = nil end,
  update = function(self, dt)
    local memory, patrol = self.memory, orders(self, "patrol")
    if not patrol or #patrol.points == 0 then return end
    memory.waypoint = math.min(memory.waypoint or 1, #patrol.points)
    local x, y = unpack(patrol.points[memory.waypoint])
    local bound = memory.bound_for
    if not bound or bound[1] ~= x or bound[2] ~= y then
      memory.bound_for, memory.halt = { x, y }, patrol.pause
      memory.home_x, memory.home_y = x, y
      return self:move_to(x, y, { pace = patrol.pace, within = slack(self) })
    end
    -- With no pause it turns for the next point before it has slowed for this one.
    local passing = patrol.pause == 0 and self:distance(x, y) < 2 * slack(self)
    if passing or self:arrived() or self:unreachable() then
      memory.halt = memory.halt - dt
      if memory.halt < 0 then advance(memory, patrol) end
    end
  end,
}

--- Returns where a guard's post is, and the way that it faces there.
local function post(self, guard)
  local memory = self.memory
  if not memory.first_post then
    local x, y = self:position()
    memory.first_post = { x, y, self:heading() }
  end
  local place = guard.position or memory.first_post
  return place[1], place[2], guard.heading or memory.first_post[3]
end

cycad.behaviour{
  name = "guard", interval = 0.5,
  score = function(self)
    local guard = orders(self, "guard")
    if not guard then return 0 end
    local memory, x, y = self.memory, post(self, guard)
    local distance = self:distance(x, y)
    -- Once it has turned back it goes most of the way, or it would dither at the edge.
    memory.recalled = distance > guard.radius or memory.recalled and distance > guard.radius / 3
    return memory.recalled and RECALL or DUTY
  end,
  update = function(self)
    local guard = orders(self, "guard")
    if not guard then return end
    local memory, x, y, heading = self.memory, post(self, guard)
    memory.home_x, memory.home_y = x, y
    if self:distance(x, y) > 2 * slack(self) then
      self:move_to(x, y, { pace = memory.recalled and "trot" or "walk", within = slack(self) })
    elseif self:arrived() or self:unreachable() then
      self:face(util.along(x, y, heading, 100))
    end
  end,
}
