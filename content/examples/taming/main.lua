local util = require "base:ai.util"

local SPECIES = "base:triceratops"
local MEALS = cycad.option("meals")

-- Food

-- In any level with a triceratops, melons lie at the player's feet.
cycad.on("start", function()
  if not cycad.player or #cycad.creatures(SPECIES) == 0 then return end
  for i = 1, MEALS + 1 do
    local x, y = cycad.player:point(0.5 * i - 1.25, 2, 0)
    cycad.spawn("melon", x, y, { name = "melon " .. i })
  end
end)

-- Only a melon that the player has handled is a gift.
cycad.on("hand", function(action, thing)
  if action == "take" and thing and thing.prefab == "taming:melon" then thing.memory.gift = true end
end)

local function nearest_gift(self)
  for _, thing in ipairs(cycad.near(self, { radius = 30, kind = "loose" })) do
    if thing.prefab == "taming:melon" and thing.memory.gift then return thing end
  end
end

local function is_tame(thing) return (thing.memory.meals or 0) >= MEALS end

local function swallow(self, melon)
  melon:remove()
  self:call("swallow")
  if is_tame(self) then return end
  self.memory.meals = (self.memory.meals or 0) + 1
  self:set("mind", { player_opinion = { fear = 0 } }) -- so that it lets the player come close
  cycad.text("trust", ("Trust: %d of %d"):format(self.memory.meals, MEALS))
  if is_tame(self) then cycad.emit("tamed", self) end
end

cycad.behaviour{
  name = "beg", species = SPECIES, interval = 0.2,
  score = function(self)
    self.memory.gift = nearest_gift(self)
    return self.memory.gift and 0.92 or 0
  end,
  enter = function(self) self.memory.chewed = 0 end,
  update = function(self, dt)
    local memory, melon = self.memory, self.memory.gift
    if not melon or not melon:exists() then return end
    self:look_at(melon)
    if self:distance(melon) > self:reach() + 0.8 or math.abs(self:bearing(melon)) > 30 then
      self:move_to(melon, { within = self:reach() })
      self:face(melon)
      return
    end
    self:eat(melon)
    memory.chewed = memory.chewed + dt
    if memory.chewed > 2 then
      memory.chewed = 0
      swallow(self, melon)
    end
  end,
}

-- The whistle

cycad.control{ name = "whistle", key = { "G", "Pad Up" } }

cycad.on("taming:tamed", function(animal)
  cycad.text("trust", "{whistle} to whistle, {ride} to ride")
  cycad.storage.unnamed = animal
  cycad.ask("name", "It trusts you now. What will you call it?", { "Bramble", "Duchess", "Tank" })
end)

cycad.on("choice", function(question, _, name)
  if question == "name" then cycad.storage.unnamed.memory.name = name end
end)

cycad.on("control", function(name)
  if name ~= "whistle" then return end
  cycad.sound("base:bird", cycad.player)
  for _, animal in ipairs(cycad.near(cycad.player, { radius = 200, kind = "creature" })) do
    if is_tame(animal) and animal:alive() then
      animal.memory.called = true
      animal:call("call")
      cycad.subtitle((animal.memory.name or "It") .. " has heard.")
    end
  end
end)

cycad.behaviour{
  name = "come", species = SPECIES, interval = 0.25,
  score = function(self) return self.memory.called and 0.95 or 0 end,
  update = function(self)
    local player = cycad.player
    self:look_at(player)
    self:move_to(player, { pace = self:distance(player) > 15 and "run" or "walk", within = self:reach() + 1.5 })
    if self:arrived() or self:unreachable() then self.memory.called = false end
  end,
}

-- Riding

cycad.control{ name = "ride", label = "Mount or dismount", key = { "H", "Pad Down" } }

local function dismount()
  local player = cycad.player
  local x, y = util.along(0, 0, player:parent():heading() + 90, 3 * player:mass())
  player:detach()
  player:impulse(x, y, 2 * player:mass()) -- a hop to the left
end

cycad.on("control", function(name)
  if name ~= "ride" then return end
  local player = cycad.player
  if player:parent() then return dismount() end
  local animal = player:looking_at(5)
  if animal and is_tame(animal) and animal:alive() then
    player:attach(animal, "pelvis", { forward = 0.7, up = 1 })
    animal.memory.called = false
    animal:reconsider()
  end
end)

cycad.on("death", function(victim)
  if cycad.player and cycad.player:parent() == victim then dismount() end
end)

cycad.behaviour{
  name = "carry", species = SPECIES, interval = 0.1,
  score = function(self) return cycad.player and cycad.player:parent() == self and 2 or 0 end,
  update = function(self)
    local forward, right = cycad.movement()
    local x, y = self:position()
    x, y = util.along(x, y, self:heading() - 35 * right, 12)
    self:face(right ~= 0 and { x, y } or nil)
    if forward > 0 then self:move_to(x, y, cycad.button("walk") and "walk" or "run") else self:stop() end
  end,
}
