local base, util = cycad.import("base"), require "base:ai.util"

local SPECIES = "pack:hunter"
local BAIT_RANGE, POST_RANGE = 18, 13 -- metres from the prey
local PATIENCE = 25                   -- seconds after which the trap is sprung, ready or not
local ROUT_SECONDS, LATCH_SECONDS = 30, 2.5
local AMBUSH = 0.8                    -- a score above the built-in hunt's, and below retreat's

-- The plan

--- Returns the plan that a hunter is part of, while its trap is being set.
local function setting(self)
  local plan = self.memory.plan
  return plan and not plan.sprung and plan.prey:alive() and plan or nil
end

--- Shares one table among a leader and its kin. The leader is the bait, and the rest take sides in turn.
local function make_plan(leader, prey)
  local plan = { leader = leader, prey = prey, members = { leader }, since = cycad.time() }
  leader.memory.plan = plan
  for _, other in ipairs(leader:known("kin")) do
    if other:alive() then
      table.insert(plan.members, other)
      other.memory.plan, other.memory.posted, other.memory.used = plan, false, {}
      other.memory.side = leader:bearing(other) * (math.abs(leader:bearing(prey)) < 90 and 1 or -1) > 0 and -1 or 1
    end
  end
end

local function ready(plan)
  local posted = true
  for _, member in ipairs(plan.members) do
    if member:alive() then
      if member:drive("pain") > 0 or member:distance(plan.prey) < 6 then return true end
      posted = posted and (member == plan.leader or member.memory.posted)
    end
  end
  return posted or cycad.time() - plan.since > PATIENCE
end

cycad.on("think", function(self)
  if not self:is_a(SPECIES) then return end
  local plan, prey = setting(self), base.prey(self)
  if plan and plan.leader == self and ready(plan) then
    plan.sprung = true
    self:call("attack")
    cycad.emit("sprung", plan.prey)
  elseif prey and not (self.memory.plan and self.memory.plan.prey == prey) then
    local leader, kin = base.leader(self)
    if leader == self and kin > 0 then make_plan(self, prey) end
  end
  plan = self.memory.plan
  if plan and plan.prey:alive() and cycad.time() - plan.since < 4 * PATIENCE then self:learn(plan.prey) end
end)

-- Once the trap is sprung, they go straight in.
cycad.wrap{ name = "base:flank", species = SPECIES, score = function(self, inner) return self.memory.plan and 0 or inner() end }

-- Baiting and flanking

cycad.behaviour{
  name = "bait", species = SPECIES, interval = 0.25,
  score = function(self) return setting(self) and self.memory.plan.leader == self and AMBUSH or 0 end,
  update = function(self)
    local prey = self.memory.plan.prey
    if not prey:exists() then return end
    self:look_at(prey)
    self:face(prey)
    self:move_to(prey, { pace = "walk", within = BAIT_RANGE })
    if self:distance(prey) < 1.5 * BAIT_RANGE then self:threaten(prey) end
    if util.seldom(self, "next_taunt", 3) then self:call("snarl") end
  end,
}

--- Returns a flanker's post, beside and behind the prey, and the ground between prey and bait, which it keeps off.
local function orders(self, plan)
  local x, y = plan.prey:position()
  local front = util.heading(x, y, plan.leader:position())
  local lane_x, lane_y = util.along(x, y, front, BAIT_RANGE)
  return { util.along(x, y, front + 115 * self.memory.side, POST_RANGE) }, { { x, y, POST_RANGE - 3 }, { lane_x, lane_y, 14 } }
end

cycad.behaviour{
  name = "flank", species = SPECIES, interval = 0.25,
  score = function(self) return setting(self) and self.memory.plan.leader ~= self and AMBUSH or 0 end,
  update = function(self)
    local memory, plan = self.memory, self.memory.plan
    if not plan.prey:exists() or not plan.leader:exists() then return end
    local post, lane = orders(self, plan)

    -- While it is watched, it makes for the nearest cover that it has not used yet.
    if not memory.cover and plan.prey:sees(self) and #memory.used < 8 then
      local x, y = self:find_cover(plan.prey, { within = 25, avoid = memory.used })
      memory.cover = x and util.distance(x, y, post[1], post[2]) < self:distance(post) and { x, y } or nil
    end
    if memory.cover then
      self:move_to(memory.cover, "run")
      cycad.line(self, memory.cover, { colour = "#ff8800" })
      if self:arrived() or self:unreachable() then
        table.insert(memory.used, { memory.cover[1], memory.cover[2], 9 })
        memory.cover = nil
      end
      return
    end

    self:crouch(0.8)
    self:face(plan.prey)
    self:move_to(post, { pace = "trot", within = 2, avoid = lane })
    cycad.line(self, post)
    memory.posted = self:distance(post) < 4 or self:unreachable()
  end,
}

-- Doors. One that swings is pushed open on the way. One that is latched takes some work.

local function latch_near(prey)
  for _, door in ipairs(cycad.query("latch")) do
    if door:distance(prey) < 12 then return door end
  end
end

cycad.behaviour{
  name = "work_latch", species = SPECIES, interval = 0.25,
  score = function(self)
    local memory = self.memory
    if memory.door and memory.door:exists() and memory.door:get("latch") then return AMBUSH + 0.02 end
    local prey = base.prey(self)
    local door = prey and latch_near(prey)
    memory.door = door and select(2, self:find_path(prey, { within = 2 })) == "unreachable" and door or nil
    return memory.door and AMBUSH + 0.02 or 0
  end,
  enter = function(self) self.memory.worked = 0 end,
  update = function(self, dt)
    local memory, door = self.memory, self.memory.door
    if not door or not door:exists() then return end
    self:face(door)
    self:look_at(door)
    if self:distance(door) > self:reach() + 1.2 then return self:move_to(door, { pace = "trot", within = self:reach() + 0.6 }) end
    self:rear()
    memory.worked = memory.worked + dt
    if memory.worked > LATCH_SECONDS and door:get("latch") then
      cycad.act{ action = "motor", target = door, force = 0 }
      cycad.sound("base:click", door)
      door:unset("latch")
      if memory.plan then memory.plan.sprung = true end
    end
  end,
}

-- The rout

cycad.on("death", function(victim)
  local plan = victim.memory.plan
  if not plan or plan.leader ~= victim then return end
  plan.sprung = true
  for _, member in ipairs(plan.members) do
    if member:alive() then
      member.memory.routed_until, member.memory.fled = cycad.time() + ROUT_SECONDS, (plan.prey:exists() and plan.prey or victim):place()
      member:reconsider()
    end
  end
end)

cycad.behaviour{
  name = "rout", species = SPECIES, interval = 0.5,
  score = function(self) return cycad.time() < (self.memory.routed_until or 0) and 1 or 0 end,
  enter = function(self) self:call("whimper") end,
  update = function(self) util.move_away(self, self.memory.fled.x, self.memory.fled.y, 30, "run") end,
  exit = function(self) self.memory.plan = nil end,
}
