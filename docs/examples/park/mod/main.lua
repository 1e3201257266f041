-- The rules that a modder can change without Go. The table `park` and the event come from animals.go.
local GRANT = 200 -- dollars, for the first animal of each species

cycad.on("start", function()
  cycad.notice("Drag with {park:build} to fence a paddock. Drag with {park:orbit} to turn.", 8)
end)

cycad.on("park:hatched", function(animal, species)
  animal:call("call")
  if cycad.storage[species] then return end
  cycad.storage[species] = true
  park.pay(GRANT)
  cycad.notice("A new species! The park gets a grant of $" .. GRANT .. ".")
end)
