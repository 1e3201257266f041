-- Counts the levels, in storage that also holds what cannot be carried.
local Tally = {}
Tally.__index = Tally
function Tally:add() self.levels = self.levels + 1 end

cycad.storage.tally = setmetatable({ levels = 0 }, Tally)

cycad.on("start", function()
  assert(cycad.storage.note == nil, "a thing came along from the level before")
  cycad.storage.tally:add()
  cycad.storage.note = cycad.find("note")
  cycad.act{ action = "figure", name = "Levels " .. cycad.difficulty(), add = cycad.storage.tally.levels }
  if cycad.level_id() == "trek:yard" then cycad.player:hurt(50) end
end)

cycad.on("load", function() cycad.act{ action = "figure", name = "Loads" } end)
