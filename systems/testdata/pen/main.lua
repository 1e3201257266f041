cycad.timer("count", function(step) cycad.storage.count = (cycad.storage.count or 0) + step end)

cycad.on("start", function()
  cycad.storage.keeper, cycad.storage.never = cycad.player, math.huge
  cycad.every(0.25, "count", 1)
  cycad.spawn("pen:block", -4, 4, 3, { name = "dropped" })
  cycad.find("beast"):hurt(10)
end)

cycad.behaviour{
  name = "pace",
  species = "pen:beast",
  score = function() return 100 end,
  update = function(self) self.memory.paced = true; self:move_to(12, -12) end,
}
