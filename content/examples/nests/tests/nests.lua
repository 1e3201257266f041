local function first(prefab)
  for _, thing in ipairs(cycad.near(0, 0, { radius = 200 })) do
    if thing.prefab == prefab then return thing end
  end
end

test.scenario{ name = "eggs hatch, and the young grow and sleep by night", level = "tests/field.toml", seeds = 2, options = { day = 1 }, run = function()
  local mother, young = cycad.find("mother"), nil
  cycad.on("nests:hatched", function(animal) young = animal end)
  pilot.wait_until(function() return first("nests:egg") end, 15)
  pilot.wait_until(function() return young end, 16)
  assert(young.species == mother.species and young:scale() < 0.25 and young:health() < mother:health() / 10)

  pilot.wait_until(function() return mother:action() == "lie_down" and young:action() == "lie_down" end, 30)
  assert(mother:behaviour() == "nests:sleep" and young:distance(first("nests:nest")) < 10)
  pilot.wait_until(function() return young:behaviour() ~= "nests:sleep" end, 25)
  assert(young:scale() > 0.35)
end }

test.scenario{ name = "a stolen egg is missed, and breaks if it is thrown", level = "tests/field.toml", run = function()
  local mother = cycad.find("mother")
  pilot.wait_until(function() return first("nests:egg") end, 15)
  local egg = first("nests:egg")
  local x, y = egg:position()
  pilot.walk_to(x + 8, y + 2) -- round the mother
  pilot.take(egg)
  assert(mother:opinion(cycad.player, "anger") == 1)
  pilot.look(180, 0)
  pilot.throw()
  pilot.wait_until(function() return not egg:exists() end, 4)
end }
