-- Drives, opinions, and the summary that behaviours score from. In an animal's memory it keeps:
--
--   prey, prey_age     what it most wants to attack, and the seconds since it noticed that
--   threat, alarm      what it most fears, and how much, from 0 to 1
--   intruder, crowded  the hunter or player that a plant-eater has its eye on, and for how long that has been too near
--   carcass            the nearest meat
--   fright_x/y/until   where a scare came from, and when it wears off
--   leader, kin        the one that its group follows, and how many kin are about
local util = require "ai.util"

local HUNGER_SECONDS, THIRST_SECONDS, FATIGUE_SECONDS = 600, 900, 1200 -- from none to the most
local PAIN_SECONDS, BREATH_SECONDS = 2, 40 -- from the most to none
local PECKISH = 0.25        -- the hunger at which a carnivore takes an interest in prey
local SHOT_SCARE = 120      -- metres within which a shot sends plant-eaters running
local FRIGHT_SECONDS = 7
local SPACE = 3             -- metres beyond its snout that a plant-eater wants to itself. It looks up at three times that.
local BLAME_RANGE = 30      -- metres within which a hunter is blamed for a blow from out of sight

local function trait(thing, name, usual)
  local mind = thing.mind
  return mind and mind.traits[name] or usual
end

-- An animal makes up its mind about a stranger on first noticing it.
cycad.on("notice", function(self, thing)
  if self:opinion(thing, "fear") then return end
  local fear, anger, hunger = 0, 0, 0
  if not self:is_kin(thing) then
    local size, bravery = thing:mass() / self:mass(), trait(self, "bravery", 0.5)
    local predator = thing.mind and thing.mind.diet == "meat"
    if self.mind.diet == "meat" then
      if predator and size > 4 then
        fear = 1
      elseif size < trait(self, "largest_prey", 2) then
        hunger = predator and trait(self, "cannibal", 0) or 1
      else
        fear = trait(thing, "menace", 0)
      end
    elseif predator then
      fear = size > 0.02 and 1 - bravery / 2 or 0.2
    end
    fear = math.max(fear, trait(thing, "danger", 0))
  end
  if thing == cycad.player then
    local own = self.mind.player_opinion
    fear, anger, hunger = own.fear or fear, own.anger or anger, own.hunger or hunger
  end
  self:set_opinion(thing, "fear", fear)
  self:set_opinion(thing, "anger", anger)
  self:set_opinion(thing, "hunger", hunger)
end)

local function frighten(self, x, y)
  local memory = self.memory
  memory.fright_x, memory.fright_y, memory.fright_until = x, y, cycad.time() + FRIGHT_SECONDS
end

cycad.on("hurt", function(victim, points, attacker)
  if not victim.mind then return end
  local _, most = victim:health()
  victim:add_drive("pain", 2 * points / most)
  if not attacker or attacker == victim or victim:is_kin(attacker) then return end
  local suspect = victim.mind.diet == "plants" and not victim:sees(attacker) and victim.memory.threat
  if suspect and suspect:alive() and victim:distance(suspect) < BLAME_RANGE then attacker = suspect end
  victim:set_opinion(attacker, "anger", 1)
  victim.memory.attacker, victim.memory.hurt_at = attacker, cycad.time()
  if victim.mind.diet == "plants" then
    victim:set_opinion(attacker, "fear", 1)
    frighten(victim, attacker:position())
  end
end)

-- Other mods may send these as "base:alarm", with { x, y }, and "base:prey", with { prey, x, y }.
cycad.on("message", function(self, topic, data)
  if type(data) ~= "table" or type(data.x) ~= "number" or type(data.y) ~= "number" then return end
  if topic == "alarm" then
    frighten(self, data.x, data.y)
  elseif topic == "prey" and type(data.prey) == "userdata" and data.prey:exists() then
    self:learn(data.prey, data.x, data.y)
    if not self:opinion(data.prey, "hunger") then self:set_opinion(data.prey, "hunger", 1) end
  end
end)

local function weigh_strangers(self, memory)
  local mind, hunger, anger = self.mind, self:drive("hunger"), self:drive("anger")
  local eats_meat, wary = mind.diet == "meat", mind.traits.flight_distance or 30
  local prey, prey_age, keenest, threat, alarm, carcass = nil, nil, 0, nil, 0, nil
  local now = cycad.time()
  for _, thing in ipairs(self:known("strangers")) do
    local dread = self:opinion(thing, "fear") or 0
    local shunned = thing == memory.shunned and now < memory.shunned_until
    if eats_meat and not thing:alive() then
      if not shunned then carcass = carcass or thing end
    elseif eats_meat or dread > 0 and thing:alive() then
      local x, y, _, age = self:recall(thing)
      local distance = self:distance(x, y)
      local fear = dread * math.min(1, 2 - 2 * distance / (wary * 1.4))
      if fear > alarm and age < 5 then threat, alarm = thing, fear end
      if eats_meat and not shunned then
        local appetite = math.max(hunger > PECKISH and hunger or 0, anger) * (self:opinion(thing, "hunger") or 0)
        local keenness = (appetite + (self:opinion(thing, "anger") or 0)) / (1 + distance / 20 + age / 4)
        if thing == memory.prey then keenness = keenness * 1.5 end
        if keenness > keenest then prey, prey_age, keenest = thing, age, keenness end
      end
    end
  end
  memory.prey, memory.prey_age, memory.threat, memory.alarm, memory.carcass = prey, prey_age, threat, alarm, carcass
end

-- A plant-eater watches what it fears, and also the player, unless its player_opinion has a fear of 0.
local function mind_its_space(self, memory, dt)
  local intruder, player = memory.threat, cycad.player
  if not intruder and player and self:sees(player) and self.mind.player_opinion.fear ~= 0 and player:alive() then intruder = player end
  if not intruder and not memory.intruder then return end
  local gap = intruder and self:distance(intruder) - self:reach() or math.huge
  memory.intruder = (intruder == memory.threat or gap < 3 * SPACE) and intruder or nil
  memory.crowded = memory.intruder and math.max(0, (memory.crowded or 0) + (gap < SPACE and dt or -dt)) or 0
end

-- What changes slowly is seen to once a second.
local function take_stock(self, memory)
  if not memory.home_x then memory.home_x, memory.home_y = self:position() end
  local pace = self.mind.traits.metabolism or 1
  self:add_drive("pain", -1 / PAIN_SECONDS)
  self:add_drive("winded", -1 / BREATH_SECONDS)
  self:add_drive("hunger", pace / HUNGER_SECONDS)
  self:add_drive("thirst", pace / THIRST_SECONDS)
  self:add_drive("fatigue", pace / FATIGUE_SECONDS)

  local leader, kin = self, 0
  for _, other in ipairs(self:known("kin")) do
    if other:alive() then
      kin = kin + 1
      if other.id < leader.id then leader = other end
    end
  end
  memory.leader, memory.kin = leader, kin
end

cycad.on("think", function(self, dt)
  local memory = self.memory
  memory.turn = (memory.turn or self.id) % 5 + 1
  if memory.turn == 1 or not memory.kin then take_stock(self, memory) end
  weigh_strangers(self, memory)
  if self.mind.diet == "plants" then mind_its_space(self, memory, dt) end

  local noise, x, y, _, age = self:heard()
  if noise == "shot" and age <= dt * 1.5 and self.mind.diet == "plants" and self:distance(x, y) < SHOT_SCARE then
    frighten(self, x, y)
  end
  if memory.prey and memory.kin > 0 and self:sees(memory.prey) and util.seldom(self, "next_report", 2) then
    local prey_x, prey_y = memory.prey:position()
    self:tell("prey", { prey = memory.prey, x = prey_x, y = prey_y })
  end
end)
