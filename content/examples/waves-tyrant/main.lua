local waves = cycad.import("waves")

waves.add{ name = "Tyrant", animals = { ["base:tyrannosaurus"] = 1 } }

cycad.on("waves:began", function(wave)
  if wave.name ~= "Tyrant" then return end
  for _, animal in ipairs(wave.animals) do animal.memory.tyrant = true end
  cycad.notice("Aim for its head.")
end)

-- Its hide turns bullets, but its head is weak.
cycad.on("harm", function(victim, points, _, cause, part)
  if not victim.memory.tyrant or cause ~= "bullet" then return end
  return part == "head" and 3 * points
end)

cycad.on("death", function(victim)
  if victim.memory.tyrant then waves.award(500) end
end)
