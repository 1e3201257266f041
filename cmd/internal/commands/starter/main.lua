-- Save this file while the game runs, and the guard changes its ways at once.
local posts = { { -8, 14 }, { 8, 14 }, { 8, 26 }, { -8, 26 } }

cycad.behaviour{
  name = "patrol",
  species = "MODID:sentry", -- "base:raptor" would put every raptor of every level on patrol
  -- The best score runs. Idling scores under 0.35 and hunting over 0.5.
  score = function(self) return 0.4 end,
  update = function(self, dt)
    local memory = self.memory -- saved with the game, and kept through edits
    local post = posts[memory.post] or posts[1]
    self:move_to(post[1], post[2], "walk")
    if self:arrived() or self:unreachable() then
      memory.post = (memory.post or 1) % #posts + 1
    end
  end,
}
