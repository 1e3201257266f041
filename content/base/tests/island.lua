-- What the island's pilots never do, since they make no mistakes. Run these with: cycad mod test base
local route = require "pilot.route"

local function type_code(digits)
  for digit in string.gmatch(digits, ".") do
    pilot.use("key-" .. digit)
    pilot.wait(0.4)
  end
  pilot.wait(2)
end

test.scenario{ name = "the shed stays shut after a wrong code, and its engine needs fuel", level = "base:station", run = function()
  local fired, door = route.watch_triggers(), cycad.find("shed-door")
  local x, y = door:position()
  cycad.player:teleport(23.3, 14.2)
  pilot.wait(0.5)
  type_code("4173")
  assert(fired("wrong-code")() and door:distance(x, y) < 0.05, "a wrong code was not refused")
  type_code("4172")
  assert(door:distance(x, y) > 1.2, "the right code does not work after a wrong one")

  pilot.walk_to(22, 14)
  pilot.walk_to(22, 18.25, { within = 0.1 })
  pilot.use("starter")
  assert(fired("dry")() and not fired("power")(), "the engine started without fuel")
end }
