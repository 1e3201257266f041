-- How a light hunter fights the player at close quarters. It circles, feints, warns, lunges and backs off.
-- The behaviours attack and snap run it. Its state is memory.duel.
local util = require "ai.util"

local duel = {}

local HEAVY = 1000          -- kilograms from which a hunter simply runs its prey down
local STAND_OFF = 1.15      -- the gap that it keeps from its snout to its prey, in hip heights
local ROOM = 0.5            -- metres added to that, for the prey's own body
local WARNING_SECONDS = 0.6 -- from the start of a threat to the lunge
local LUNGE_SECONDS = 0.4   -- from then until the jaws meet
local FEINT_CHANCE, POUNCE_CHANCE = 0.3, 0.3
local IN_VIEW = 22          -- degrees either side of where its prey faces, within which the one in front stays
local FLANK = 115           -- degrees round from that, at which the others stand
local STRIDE = 40           -- degrees of the circle that it sets out to cover at a time
local CHASE_LEAD = 0.8      -- seconds ahead of running prey that it makes for, or it would brake short of it
local EYES, CHEST = 0.6, 0.35 -- metres above the player's pelvis. It aims there, so that the player sees its jaws.
local PELVIS, SLOPE = 1.05, 0.2 -- the height of that, and the gradient over which it still lunges
local VAIN_LEAPS = 4
local FLEEING = 2           -- metres a second at which prey draws away too fast to be circled

--- Returns whether a hunter duels with a prey. The trait duellist, 1 or 0, overrules its size.
function duel.suits(self, prey)
  local duellist = self.mind.traits.duellist
  return prey == cycad.player and (duellist and duellist > 0 or not duellist and self:mass() < HEAVY)
end

--- Returns the distance from its pelvis at which a hunter keeps its prey.
function duel.range(self)
  local snout, _, height = self:reach()
  return snout + STAND_OFF * height + ROOM
end

local function begin(state, phase, seconds)
  state.phase, state.since, state.seconds = phase, cycad.time(), seconds
end

local function over(state) return cycad.time() - state.since >= state.seconds end

--- Returns how fast prey draws away from a hunter.
local function receding(self, prey)
  local x, y = self:position()
  local ahead_x, ahead_y = util.along(0, 0, util.heading(x, y, prey:position()), 1)
  local vx, vy = prey:velocity()
  return vx * ahead_x + vy * ahead_y
end

--- Returns whether prey is near enough to a hunter's own level, and clear enough of cover, for a lunge.
local function open_to_lunge(self, prey)
  local _, _, own = self:position()
  local _, _, theirs = prey:position()
  local _, _, height = self:reach()
  return math.abs(theirs - PELVIS - (own - height)) < 0.5 * height + SLOPE * self:distance(prey) and util.in_the_open(self, prey)
end

--- Returns the bearing from the prey that a hunter should take, or nil if it hunts alone, and whether another is striking.
local function post(self, prey)
  local own = prey:bearing(self)
  local fellows, leads, side, busy = 0, true, own < 0 and -1 or 1, false
  for _, other in ipairs(self:known("kin")) do
    local theirs = other:alive() and other.memory.prey == prey and other.memory.duel
    if theirs then
      local bearing = math.abs(prey:bearing(other))
      fellows, busy = fellows + 1, busy or theirs.phase == "warn" or theirs.phase == "lunge"
      leads = leads and (math.abs(own) < bearing or math.abs(own) == bearing and self.id < other.id)
    end
  end
  if fellows == 0 then return nil, false end
  return leads and 0 or side * FLANK, busy
end

--- Steps round the prey towards a bearing from it, at a distance, without turning away.
local function step_round(self, prey, bearing, distance)
  local x, y = prey:position()
  local _, _, z = self:position()
  local turn = math.max(-STRIDE, math.min(STRIDE, util.turn(prey:bearing(self), bearing)))
  local to_x, to_y = util.along(x, y, util.heading(x, y, self:position()) + turn, distance)
  self:strafe()
  self:move_to(to_x, to_y, z, "trot")
end

local function close_in(self, prey, within)
  local x, y, z = prey:position()
  local vx, vy = prey:velocity()
  self:strafe(false)
  self:move_to(x + vx * CHASE_LEAD, y + vy * CHASE_LEAD, z, { pace = "run", within = within })
end

local function circle(self, state, prey)
  local own = prey:bearing(self)
  state.bearing = own + (math.random() < 0.5 and -STRIDE or STRIDE)
  if math.abs(own) < 2.5 * IN_VIEW then state.bearing = (own < 0 and 1 or -1) * util.between(0.5, 1) * IN_VIEW end
  self:stop()
  begin(state, "circle", util.between(0.8, 1.8))
end

-- The aim is taken as the warning begins, so any sidestep from then on beats it, and a steady one does not.
local function warn(self, state, prey, pounce)
  local x, y = prey:position()
  local vx, vy = prey:velocity()
  local lead = WARNING_SECONDS + LUNGE_SECONDS
  state.aim_x, state.aim_y, state.pounce = x + vx * lead, y + vy * lead, pounce
  self:stop()
  self:threaten(prey:point(0, 0, EYES))
  begin(state, "warn", WARNING_SECONDS)
end

--- Returns a place to land on the floor that prey stands on, as far short of it as there is room for.
local function foothold(self, prey)
  local x, y, z = prey:position()
  local heading = util.heading(x, y, self:position())
  for share = 1, 0.4, -0.15 do
    local at_x, at_y = util.along(x, y, heading, share * self:reach())
    local drop, _, _, _, floor = cycad.ray(at_x, at_y, z, at_x, at_y, z - PELVIS - 0.4, self)
    if drop and self:can_leap(at_x, at_y, floor) then return at_x, at_y, floor end
  end
end

local function lunge(self, state, prey)
  self:strafe(false)
  if state.pounce then
    local x, y, z
    if not open_to_lunge(self, prey) then x, y, z = foothold(self, prey) end
    state.vain = not open_to_lunge(self, prey) and (state.vain or 0) + 1 or nil
    if x then return self:leap(x, y, z) end
    return self:leap(prey)
  end
  state.vain = nil
  -- It keeps to its line, but goes as far along it as the prey now is.
  local x, y = self:position()
  local _, _, z = prey:point(0, 0, CHEST)
  local depth = self:distance(prey) + receding(self, prey) * LUNGE_SECONDS
  local aim_x, aim_y = util.along(x, y, util.heading(x, y, state.aim_x, state.aim_y), depth)
  self:face(aim_x, aim_y)
  self:bite(aim_x, aim_y, z)
end

local phases = {}

function phases.close(self, state, prey, range)
  local distance = self:distance(prey)
  local open = distance > 3 * range or open_to_lunge(self, prey)
  close_in(self, prey, open and range or self:reach())
  if math.abs(self:bearing(prey)) > 45 then return end
  if distance < range + 1 and open then
    if receding(self, prey) > FLEEING then warn(self, state, prey) else circle(self, state, prey) end
  elseif distance < 3 * range and receding(self, prey) < FLEEING and self:can_leap(prey) and util.in_the_open(self, prey)
    and (not open or self:unreachable() or util.seldom(self, "next_pounce", 5) and state.rounds > 0 and math.random() < POUNCE_CHANCE) then
    warn(self, state, prey, true)
  end
end

function phases.circle(self, state, prey, range)
  local bearing, busy = post(self, prey)
  step_round(self, prey, bearing == 0 and math.max(-IN_VIEW, math.min(IN_VIEW, state.bearing)) or bearing or state.bearing, range)
  if util.seldom(self, "next_cry", 4) then self:call("snarl") end
  if self:distance(prey) > range + 2 or not open_to_lunge(self, prey) then return begin(state, "close", 0) end
  if not over(state) or busy or math.abs(self:bearing(prey)) > 30 then return end
  if not state.feinted and math.random() < FEINT_CHANCE then
    self:threaten(prey:point(0, 0, EYES))
    begin(state, "feint", 0.45)
  else
    warn(self, state, prey)
  end
  state.feinted = state.phase == "feint"
end

function phases.feint(self, state, prey, range)
  step_round(self, prey, prey:bearing(self), range - ROOM)
  if over(state) then circle(self, state, prey) end
end

function phases.warn(self, state, prey, range)
  if self:action() ~= "threaten" then
    state.since = cycad.time() -- only a warning that shows counts
    return self:threaten(prey:point(0, 0, EYES))
  end
  if not state.pounce and self:distance(prey) > range then close_in(self, prey, range - ROOM) end
  if not over(state) then return end
  lunge(self, state, prey)
  state.rounds = state.rounds + 1
  begin(state, "lunge", 0.15)
end

function phases.lunge(self, state, prey)
  if not over(state) or self:action() == "bite" or self:action() == "leap" then return end
  -- Having gained a perch, it has no room to back off.
  if state.vain and open_to_lunge(self, prey) then warn(self, state, prey) else begin(state, "back", util.between(0.5, 0.9)) end
end

function phases.back(self, state, prey, range)
  step_round(self, prey, prey:bearing(self), range + 1)
  if receding(self, prey) > FLEEING then
    begin(state, "close", 0)
  elseif over(state) then
    circle(self, state, prey)
  end
end

--- Carries a duel on, and returns whether the hunter is at grips with its prey.
function duel.fight(self, prey)
  local memory = self.memory
  memory.duel = memory.duel or { phase = "close", rounds = 0 }
  local state = memory.duel
  if self:staggering() then
    self:stop()
    begin(state, "back", 0.8)
    return true
  end
  if state.phase ~= "lunge" then
    self:face(prey)
    self:look_at(prey:point(0, 0, EYES))
  end
  phases[state.phase](self, state, prey, duel.range(self))
  return state.phase ~= "close"
end

--- Returns whether a hunter has leapt at a perch so often that it should give up.
function duel.futile(self) return self.memory.duel and (self.memory.duel.vain or 0) > VAIN_LEAPS end

--- Ends a duel, if there is one.
function duel.leave(self) self.memory.duel = nil end

return duel
