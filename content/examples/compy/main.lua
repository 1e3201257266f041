-- Where the player goes, there will be something dead before long.
cycad.behaviour{
  name = "tag_along", species = "compy:compy", interval = 0.25,
  score = function(self) return self:recall(cycad.player) and 0.4 or 0 end,
  update = function(self)
    local x, y = self:recall(cycad.player)
    if not x then return end
    self:move_to(x, y, { pace = self:distance(x, y) > 6 and "run" or "walk", within = 3 })
    self:look_at(cycad.player)
  end,
}
