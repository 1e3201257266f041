local util = require "base:ai.util"

local SIZES, WORTH = { easy = 0.7, normal = 1, hard = 1.2 }, { easy = 5, normal = 10, hard = 20 }
local DISTANCE = 55 -- metres from the player at which a wave appears
local SUPPLIES = { ["A shotgun"] = "base:shotgun", ["A rifle"] = "base:rifle" }

-- The list is a local, not storage: other mods add to it from their top levels, which run again after each edit.
local waves = {
  { name = "Scout", animals = { ["base:raptor"] = 1 } },
  { name = "Pair", animals = { ["base:raptor"] = 2 } },
  { name = "Pack", animals = { ["base:raptor"] = 4 } },
}

local game = cycad.storage -- number, score, alive, and next_at while the player rests

local function show()
  local wave = waves[(game.number - 1) % #waves + 1]
  cycad.text("score", "Score " .. game.score, { at = "top_right", size = 30, bold = true })
  if game.next_at then
    cycad.text("wave", ("Wave %d in %d"):format(game.number + 1, math.ceil(game.next_at - cycad.time())), { at = "top_right" })
  else
    local of = cycad.option("endless") and "" or " of " .. #waves
    cycad.text("wave", ("Wave %d%s: %s, %d left"):format(game.number, of, wave.name, #game.alive), { at = "top_right", colour = "#ffb347" })
  end
end

local function award(points)
  game.score = (game.score or 0) + points
  cycad.act{ action = "figure", name = "Score", add = points }
end

local function supply(prefab)
  local x, y = cycad.player:point(0, 1.2, 0)
  cycad.spawn(prefab, x, y, { name = "supply " .. game.number })
end

--- Returns a dry place some way from the player, as near to a heading as there is one.
local function entrance(heading)
  local x, y = cycad.player:position()
  for try = 0, 47 do
    local at = { util.along(x, y, heading + 30 * try, DISTANCE * (1 - try / 60)) }
    if util.dry(at[1], at[2]) then return at end
  end
  return { util.along(x, y, heading, 8) }
end

local function release()
  game.number, game.next_at = game.number + 1, nil
  local wave, round = waves[(game.number - 1) % #waves + 1], math.ceil(game.number / #waves)
  local heading = cycad.player:heading() + util.between(-50, 50)
  for species, count in pairs(wave.animals) do
    for _ = 1, count * round do
      heading = heading + 7
      local animal = cycad.spawn(species, entrance(heading), { heading = heading + 180, scale = SIZES[cycad.difficulty()] })
      animal:set("mind", { player_opinion = { hunger = 1, anger = 1, fear = 0 } })
      animal:allow("base:retreat", false)
      animal:allow("base:feed", false)
      animal.memory.attacker = true
      table.insert(game.alive, animal)
    end
  end
  cycad.sound("base:horn")
  cycad.emit("began", { number = game.number, name = wave.name, animals = game.alive })
end

local function clear()
  cycad.emit("cleared", { number = game.number, score = game.score })
  if game.number >= #waves and not cycad.option("endless") then return cycad.win() end
  game.next_at = cycad.time() + cycad.option("rest")
  cycad.ask("supply", ("Wave %d is over. What do you need?"):format(game.number), { "A shotgun", "A rifle", "Bandages" })
end

cycad.on("choice", function(question, _, choice)
  if question ~= "supply" then return end
  if SUPPLIES[choice] then supply(SUPPLIES[choice]) else cycad.player:heal(100) end
end)

cycad.on("death", function(victim, killer)
  if victim.memory.attacker and killer == cycad.player then
    award(WORTH[cycad.difficulty()] * math.ceil(math.sqrt(victim:mass() / 150)))
  end
end)

cycad.timer("clock", function()
  for i = #game.alive, 1, -1 do
    if not game.alive[i]:alive() then table.remove(game.alive, i) end
  end
  if game.next_at and cycad.time() >= game.next_at then
    release()
  elseif not game.next_at and #game.alive == 0 and cycad.outcome() == "playing" then
    clear()
  end
  show()
end)

-- Until it is in touch with the player, an attacker runs straight there. The built-in hunt then outscores this.
cycad.behaviour{
  name = "close_in", interval = 0.5,
  score = function(self) return self.memory.attacker and 0.6 or 0 end,
  update = function(self)
    self:learn(cycad.player)
    self:move_to(cycad.player, "run")
  end,
}

cycad.export{
  --- Starts the waves in this level.
  begin = function()
    if game.number then return end
    game.number, game.score, game.alive, game.next_at = 0, 0, {}, cycad.time() + cycad.option("rest")
    supply("base:shotgun")
    cycad.every(0.25, "clock")
  end,

  --- Adds a wave, such as { name = "Pair", animals = { ["base:raptor"] = 2 } }, at a place in the list or else last.
  add = function(wave, place)
    assert(type(wave) == "table" and type(wave.name) == "string" and type(wave.animals) == "table", "a wave needs a name and animals")
    table.insert(waves, math.min(place or math.huge, #waves + 1), wave)
  end,

  --- Adds to the score.
  award = award,
}
