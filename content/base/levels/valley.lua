-- What happens between the valley's places, on whatever way the player takes. The triggers that the scenes fire are in valley.toml.
local director = require "base:scenes.director"
local passers = require "base:scenes.passers"

local player = cycad.player

local SOUTH, NORTH = -750, 625 -- the lookout and the pass lie beyond these, and have enough of their own

-- No scene is staged this near to a place, in metres, so that nothing distracts from it.
local PLACES = {
  { -146, -646, 35 }, { 158, -668, 35 }, -- the pens
  { -166, -470, 50 }, { 44, -420, 50 },  -- the wrecks
  { -225, -85, 55 },                     -- the bridge and the ranger's post
}

-- The triggers that are something happening, and not just a line on the map.
local EVENTS = {}
for name in ([[view pen bridge ford flock stampede passing tailed hunt kill footfall tyrant]]):gmatch("%S+") do EVENTS[name] = true end

cycad.on("trigger", function(name)
  if name == "directed" then cycad.storage.directed = true end
  if EVENTS[name] then director.happened() end
end)

local function north_of(y) return function() return select(2, player:position()) > y end end

local function hold()
  local _, y = player:position()
  for _, place in ipairs(PLACES) do
    if player:distance(place[1], place[2]) < place[3] then return true end
  end
  return not cycad.storage.directed or y < SOUTH or y > NORTH
end

director.run({
  { play = passers.stampede, due = north_of(-390) },
  { play = require "base:scenes.tail", due = north_of(-30) },
  { play = require "base:scenes.kill", due = north_of(170) },
  { play = require "base:scenes.tyrant", due = north_of(400) },
  { play = passers.flock },
  { play = passers.quarrel },
  { play = passers.family },
  { play = passers.chase },
}, hold)
