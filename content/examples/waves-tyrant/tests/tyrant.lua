local function state() return test.storage("waves") end

--- Shoots at an animal, once it is near, until it is dead.
local function shoot(animal, aim)
  while animal:alive() do
    pilot.wait_until(function() return animal:distance(cycad.player) < 30 end, 40)
    pilot.fire(aim(animal))
  end
end

test.scenario{ name = "a fourth wave comes, and only its head can be shot", level = "tests/arena.toml", seeds = 2,
  difficulty = "easy", options = { ["waves:rest"] = 5 }, run = function()
  local parts = {}
  cycad.on("hurt", function(victim, _, _, cause, part)
    if victim:is_a("tyrannosaurus") and cause == "bullet" then parts[part] = true end
  end)
  pilot.take("gun")
  for number = 1, 3 do
    pilot.wait_until(function() return state().number == number end, 6)
    for _, raptor in ipairs(state().alive) do shoot(raptor, function() return raptor end) end
    pilot.choose("Bandages")
  end

  pilot.wait_until(function() return state().number == 4 end, 6)
  local tyrant, score = state().alive[1], state().score
  assert(tyrant:is_a("tyrannosaurus"))
  for _ = 1, 3 do pilot.fire(tyrant:joint("left_hind_foot")) end
  shoot(tyrant, function() return tyrant:joint("head") end)
  pilot.wait(0.5)
  assert(parts.head and not parts.body and not parts.tail)
  assert(cycad.outcome() == "won" and state().score > score + 500)
end }

test.scenario{ name = "it adds one wave, and leaves the first as it was", level = "tests/arena.toml", options = { ["waves:rest"] = 5 }, run = function()
  pilot.wait(5.5)
  assert(test.text("wave", "waves") == "Wave 1 of 4: Scout, 1 left")
end }
