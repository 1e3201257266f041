-- The pilot of the README's animation, which make.go starts at 49 seconds. A herd walks by then, with seed 0.
local function at_second(second) pilot.wait(second - cycad.time()) end

-- Moves the mouse so many degrees left and up over some seconds, easing in and out.
local function sweep(left, up, seconds)
  local ticks = seconds * 60
  for tick = 1, ticks do
    local share = (1 - math.cos(2 * math.pi * tick / ticks)) / ticks
    pilot.turn(left * share, up * share)
    pilot.wait()
  end
end

local function bend_wrist(left, up, seconds)
  pilot.hold("wrist")
  sweep(left, up, seconds)
  pilot.hold("wrist", false)
end

pilot.take("revolver")
pilot.stow()
pilot.take("stone-2")
pilot.walk_to(-10, -784)
pilot.walk_to(-2, -752)
pilot.look(1, 7)

at_second(49)
pilot.throw()
at_second(50.3)
pilot.press("arm_mode")
pilot.hold("reach")
pilot.stow()
sweep(-27, -8, 0.6)
bend_wrist(55, 10, 0.9)
at_second(53.3)
bend_wrist(-40, 30, 0.7)
at_second(54.5)
pilot.fire()
at_second(55.8)
pilot.stow()
pilot.hold("reach", false)
