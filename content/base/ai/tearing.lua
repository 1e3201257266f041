-- How an animal rips away a thing with the component `tearable`. Other mods get it with require "base:ai.tearing".
local util = require "base:ai.util"

local tearing = {}

local STRETCH = 3     -- metres beyond its snout at which it gets a hold on a thing's edge
local FLING = 7       -- metres a second, both up and aside
local TOPPLE = 1.6    -- metres a second

local function wrench(self, thing)
  local tearable, x, y, z = thing:get("base:tearable"), thing:position()
  cycad.sound("base:creak", thing, { gain = 12 })
  cycad.sound("base:thud", thing, { gain = 6 })
  if tearable.bites > 1 then return thing:set("base:tearable", { bites = tearable.bites - 1 }) end
  thing:unset("base:tearable")
  local mass = thing:mass()
  if tearable.topples then
    local along_x, along_y = util.along(0, 0, self:heading(), TOPPLE * mass)
    cycad.act{ action = "push", target = thing, impulse = { along_x, along_y, 0 }, at = { x, y, z + 2 * select(3, self:reach()) } }
  else
    local along_x, along_y = util.along(0, 0, self:heading() + (self:bearing(thing) < 0 and -90 or 90), FLING * mass)
    local snout_x, snout_y = self:joint("snout")
    local near = { x + (snout_x - x) * 0.15, y + (snout_y - y) * 0.15, z }
    cycad.act{ action = "push", target = thing, impulse = { along_x, along_y, FLING * mass }, at = near }
  end
end

--- Goes to a tearable thing and bites at it. Call it in each update, until the thing has lost its component.
function tearing.at(self, thing)
  local memory, snout, _, height = self.memory, self:reach()
  local x, y, z = self:nearest_point(thing)
  z = math.max(z, select(3, self:position()) - height / 4)
  local action, progress = self:action()
  self:move_to(x, y, { pace = self:distance(x, y) > 2 * snout and "run" or "walk", within = snout * 0.9 })
  self:face(x, y)
  self:look_at(x, y, z)
  if action == "bite" and memory.tearing and progress > 0.5 then
    memory.tearing = nil
    wrench(self, thing)
  elseif not action and self:distance(x, y) < snout + STRETCH and math.abs(self:bearing(x, y)) < 35 and util.seldom(self, "next_tear", 1.6) then
    memory.tearing = true
    self:bite(x, y, z)
  end
end

return tearing
