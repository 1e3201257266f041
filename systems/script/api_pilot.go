package script

import (
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// quickestTurn is how far a pilot turns the view in one tick, in radians.
	quickestTurn = 0.2
	// stuckTicks is how long a pilot pushes on without getting nearer before it gives up.
	stuckTicks = 4 * ecs.TickRate
)

var buttons = map[string]ecs.Buttons{
	"jump": ecs.Jump, "crouch": ecs.Crouch, "walk": ecs.Walk, "reach": ecs.Reach, "grab": ecs.Grab, "use": ecs.Use,
	"throw": ecs.Throw, "stow": ecs.Stow, "wrist": ecs.Wrist, "roll": ecs.Roll, "arm_mode": ecs.ArmMode,
}

func pilotAPI() section {
	const walking = "place: Place, options?: {within?: number, walk?: boolean, stop?: boolean, seconds?: number}"
	return section{"pilot", "A pilot's steps", "For pilots and tests. Each step lets ticks pass and returns when it is done. One that cannot be done raises an error, which `pcall` can catch.", []function{
		{"wait", "seconds?: number", "", flies, "Lets time pass: one tick, unless told.", func(c *call) int { c.pause(c.numberOr(0)); return 0 }},
		{"wait_until", "condition: function, seconds?: number", "", flies, "Waits until a function returns true, for at most `seconds` (60).", waitUntil},
		{"walk_to", walking, "", flies,
			"Runs straight to `within` (0.3) of a place. `walk` goes slowly, and `stop = false` runs on through it, as before a jump.",
			func(c *call) int { c.walk(c.place(), c.stride()); return 0 }},
		{"go_to", walking, "", flies, "Like `walk_to`, but finds a way round obstacles. It does not jump.", goTo},
		{"look_at", "place: Place", "", flies, "Turns the view to a place. A creature is looked at in the chest.",
			func(c *call) int { c.lookAt(c.place()); return 0 }},
		{"look", "heading: number, pitch?: number", "", flies, "Turns the view to a heading and a pitch (0), in degrees.",
			func(c *call) int {
				way := geom.Orient(geom.Radians(c.number()), geom.Radians(c.numberOr(0)), 0).Forward()
				c.turnUntil(func() geom.Vec3 { return way })
				return 0
			}},
		{"jump", "place?: Place", "", flies, "Jumps, steering for a place if one is given, and waits to land.", jump},
		{"take", "thing: Thing", "", flies, "Walks up to a thing, looks at it and takes it.", take},
		{"drop", "", "", flies, "Lets go of what is in the hand.", func(c *call) int { c.release(ecs.Grab); return 0 }},
		{"throw", "", "", flies, "Throws what is in the hand along the view.", func(c *call) int { c.release(ecs.Throw); return 0 }},
		{"stow", "", "", flies, "Puts away what is in the hand or, if that is empty, draws the next thing.", stow},
		{"use", "place?: Place", "", flies, "Looks at a place, if one is given, then swings what is held or presses with the empty hand.",
			func(c *call) int {
				if !c.absent() {
					c.lookAt(c.place())
				}
				c.tap(ecs.Use)
				c.pause(0.6)
				return 0
			}},
		{"fire", "place?: Place", "fired: boolean", flies, "Aims down the sights at a place, if one is given, and pulls the trigger once. It is false if the gun was empty.", fire},
	}}
}

func pilotStateAPI() section {
	return section{"pilot", "A pilot's controls", "These return at once, and take effect in the next tick. The buttons are `" +
		strings.Join(slices.Sorted(maps.Keys(buttons)), "`, `") + "`.", []function{
		{"move", "forward: number, right?: number", "", flies, "Sets the wish to move, each from -1 to 1, until it is changed.",
			func(c *call) int {
				c.pilot.controls.Forward, c.pilot.controls.Right = geom.Clamp(c.number(), -1, 1), geom.Clamp(c.numberOr(0), -1, 1)
				return 0
			}},
		{"turn", "left: number, up?: number", "", flies, "Moves the mouse by so many degrees.",
			func(c *call) int {
				c.pilot.controls.Turn, c.pilot.controls.Tilt = geom.WrapAngle(geom.Radians(c.number())), geom.WrapAngle(geom.Radians(c.numberOr(0)))
				return 0
			}},
		{"press", "button: string", "", flies, "Taps a button.", func(c *call) int { c.pilot.controls.Pressed |= c.button(); return 0 }},
		{"hold", "button: string, down?: boolean", "", flies, "Holds a button down or, given false, lets it up.",
			func(c *call) int { c.hold(c.button(), c.flag()); return 0 }},
		{"view", "", "heading: number, pitch: number, x: number, y: number, z: number", flies, "Where she looks, in degrees, and where her eye is.",
			func(c *call) int {
				view := c.view()
				return c.numbers(geom.Degrees(view.Heading), geom.Degrees(view.Pitch)) + c.point(view.Eye)
			}},
		{"held", "", "hand: Thing?, hip: Thing?, back: Thing?", flies, "What she holds, and what she has stowed.",
			func(c *call) int {
				arm := c.arm()
				return c.give(c.handle(arm.Held), c.handle(arm.Hip), c.handle(arm.Back))
			}},
		{"target", "", "thing: Thing?", flies, "What `grab` would take now.", func(c *call) int { return c.give(c.handle(c.arm().Target)) }},
	}}
}

func (c *call) button() ecs.Buttons {
	button, known := buttons[c.text()]
	if !known {
		c.expected("one of " + strings.Join(slices.Sorted(maps.Keys(buttons)), ", "))
	}
	return button
}

func (c *call) hold(button ecs.Buttons, down bool) {
	controls := &c.pilot.controls
	if down {
		controls.Pressed |= button &^ controls.Held
		controls.Held |= button
	} else {
		controls.Held &^= button
	}
}

// holding holds a button down, and returns a function that leaves it as it was.
func (c *call) holding(button ecs.Buttons, down bool) func() {
	was := c.pilot.controls.Held.Has(button)
	c.hold(button, down || was)
	return func() { c.hold(button, was) }
}

func (c *call) tap(button ecs.Buttons) {
	defer c.holding(button, true)()
	c.wait()
}

func (h *Host) view() *ecs.View { return ecs.Views.Get(h.world, ecs.PlayerID) }

func (h *Host) arm() ecs.Arm {
	if arm := ecs.Arms.Get(h.world, ecs.PlayerID); arm != nil {
		return *arm
	}
	return ecs.Arm{}
}

func (h *Host) legs() *ecs.Walker { return ecs.Walkers.Get(h.world, ecs.PlayerID) }

func waitUntil(c *call) int {
	condition, seconds := c.function(), c.numberOr(60)
	met := c.during(seconds, func() bool {
		c.l.Push(condition)
		c.l.Call(0, 1)
		defer c.l.Pop(1)
		return lua.LVAsBool(c.l.Get(-1))
	})
	if !met {
		c.fail("it did not happen within %g seconds", seconds)
	}
	return 0
}

// now returns where a place is at this moment.
func (c *call) now(s spot) geom.Vec3 {
	if boxes := ecs.HitBoxes.Get(c.world, s.thing); boxes != nil && boxes[0].Box.Half != (geom.Vec3{}) {
		return boxes[0].Box.Centre
	}
	if c.world.Exists(s.thing) {
		return c.position(s.thing)
	}
	return s.at
}

// turnTo moves the mouse towards a direction, and returns how far off the view now is, in radians.
func (c *call) turnTo(way geom.Vec3) float64 {
	view := c.view()
	turn, tilt := geom.WrapAngle(way.XY().Heading()-view.Heading), math.Atan2(way.Z, way.XY().Len())-view.Pitch
	c.pilot.controls.Turn, c.pilot.controls.Tilt = geom.Clamp(turn, -quickestTurn, quickestTurn), geom.Clamp(tilt, -quickestTurn, quickestTurn)
	return math.Hypot(turn, tilt)
}

// turnUntil turns until the view is along a direction, or as near as her neck allows.
func (c *call) turnUntil(way func() geom.Vec3) {
	const exact, longest = 0.002, 0.6 // radians, and seconds
	c.during(longest, func() bool { return c.turnTo(way()) < exact })
}

func (c *call) lookAt(s spot) {
	c.turnUntil(func() geom.Vec3 { return c.now(s).Sub(c.view().Eye) })
}

// stride is how to walk.
type stride struct {
	within, seconds float64
	slow, stop      bool
}

func (c *call) stride() stride {
	o := c.options("within", "walk", "stop", "seconds")
	return stride{max(0.05, o.number("within", 0.3)), o.number("seconds", 600), o.flag("walk"), o.get("stop", lua.LTBool) != lua.LFalse}
}

// steer sets the stick to move along a direction at a share of full speed, whichever way she faces.
func (c *call) steer(way geom.Vec2, share float64) {
	stick := way.Normalize().Rotate(-c.view().Heading - c.pilot.controls.Turn).Scale(share)
	c.pilot.controls.Forward, c.pilot.controls.Right = geom.Clamp(stick.Y, -1, 1), geom.Clamp(stick.X, -1, 1)
}

func (c *call) halt() { c.pilot.controls.Forward, c.pilot.controls.Right = 0, 0 }

func (c *call) walk(to spot, how stride) {
	const brakingDistance, squareEnough = 0.8, 0.5 // metres, and radians
	defer c.holding(ecs.Walk, how.slow)()
	nearest, stalled := math.Inf(1), 0
	arrived := c.during(how.seconds, func() bool {
		way := c.now(to).Sub(c.position(ecs.PlayerID)).XY()
		if stalled++; way.Len() < nearest-0.05 {
			nearest, stalled = way.Len(), 0
		}
		if way.Len() <= how.within || stalled > stuckTicks {
			return true
		}
		share := 1.0
		if how.stop {
			share = geom.Clamp((way.Len()-how.within)/brakingDistance, 0.15, 1)
		}
		if c.turnTo(way.At(0)); math.Abs(geom.WrapAngle(way.Heading()-c.view().Heading)) > squareEnough && how.stop {
			share = 0
		}
		c.steer(way, share)
		return false
	})
	if how.stop || !arrived || stalled > stuckTicks {
		c.halt()
	}
	if at := c.position(ecs.PlayerID); !arrived || stalled > stuckTicks {
		c.fail("stuck at %.1f, %.1f, %.1f, still %.1f m from %.1f, %.1f", at.X, at.Y, at.Z, at.XY().Dist(c.now(to).XY()), c.now(to).X, c.now(to).Y)
	}
}

func goTo(c *call) int {
	const maxPlans, cornerReach = 200, 0.35
	to, how := c.place(), c.stride()
	for range maxPlans {
		goal, here := c.now(to), c.position(ecs.PlayerID)
		path := c.planner.Find(ecs.PlayerID, goal.XY(), how.within)
		if path.Unreachable {
			c.fail("there is no way on foot from %.1f, %.1f to %.1f, %.1f", here.X, here.Y, goal.X, goal.Y)
		}
		// A way that looks straight was checked only so far.
		const sure = 25.0 // metres
		if len(path.Corners) == 0 && goal.XY().Dist(here.XY()) > sure+how.within {
			path.Partial, path.Corners = true, []geom.Vec3{here.Add(goal.Sub(here).XY().Normalize().Scale(sure).At(0))}
		}
		for _, corner := range path.Corners {
			c.walk(spot{at: corner}, stride{cornerReach, how.seconds, how.slow, false})
		}
		if !path.Partial {
			break
		}
	}
	c.walk(to, how)
	return 0
}

func jump(c *call) int {
	steering := !c.absent()
	var to spot
	if steering {
		to = c.place()
		defer c.halt()
	}
	guide := func() {
		if way := c.now(to).Sub(c.position(ecs.PlayerID)).XY(); steering {
			// Aiming for where the jump will have carried her keeps her from sailing past.
			const lead = 0.15 // seconds
			short := way.Sub(c.legs().Velocity.XY().Scale(lead))
			c.steer(short, min(1, 2*short.Len()))
		}
	}
	if steering && c.legs().Velocity.XY().Len() < 1 {
		c.turnUntil(func() geom.Vec3 { return c.now(to).Sub(c.position(ecs.PlayerID)).XY().At(0) })
	}
	c.during(1, func() bool { return c.legs().Grounded })
	guide()
	c.tap(ecs.Jump)
	c.during(10, func() bool {
		guide()
		return c.legs().Grounded
	})
	return 0
}

func take(c *call) int {
	const armsLength = 1.1 // metres
	id := c.thing()
	if held := c.arm().Held; held == id {
		return 0
	} else if held != ecs.None {
		c.fail("she is holding %s; drop or stow it first", c.world.Name(held))
	}
	it := spot{at: c.position(id), thing: id}
	if nearest := c.nearestPart(id, c.view().Eye); nearest.XY().Dist(c.position(ecs.PlayerID).XY()) > armsLength {
		c.walk(spot{at: nearest}, stride{within: armsLength, seconds: 600, stop: true})
		c.pause(0.2)
	}
	c.lookAt(it)
	if !c.during(1, func() bool { return c.turnTo(c.now(it).Sub(c.view().Eye)) < 1 && c.arm().Target == id }) {
		c.fail("%s is out of reach, hidden, fixed, too heavy, or behind something else to take", c.world.Name(id))
	}
	c.tap(ecs.Grab)
	if !c.during(3, func() bool { return c.arm().Held == id }) {
		c.fail("her hand did not close on %s", c.world.Name(id))
	}
	c.pause(0.5)
	return 0
}

// release presses a button until the hand is empty.
func (c *call) release(button ecs.Buttons) {
	if c.arm().Held == ecs.None {
		c.fail("her hand is empty")
	}
	c.tap(button)
	if !c.during(2, func() bool { return c.arm().Held == ecs.None }) {
		c.fail("she is still holding %s", c.world.Name(c.arm().Held))
	}
	c.pause(0.3)
}

func stow(c *call) int {
	before := c.arm().Held
	c.tap(ecs.Stow)
	if !c.during(2, func() bool { return c.arm().Held != before }) {
		c.fail("there is nothing to draw, or no place to stow it")
	}
	c.pause(0.3)
	return 0
}

func fire(c *call) int {
	const steady = 0.012 // radians between the barrel and the target
	gun := c.arm().Held
	if ecs.Magazines.Get(c.world, gun) == nil {
		c.fail("she is not holding a gun")
	}
	aim := func() float64 { return 0 }
	if !c.absent() {
		target := c.place()
		defer c.holding(ecs.Reach, true)()
		aim = func() float64 {
			c.turnTo(c.now(target).Sub(c.view().Eye))
			if barrel := ecs.Transforms.Get(c.world, gun); barrel != nil {
				return barrel.Rotation.Forward().Dist(c.now(target).Sub(barrel.Position).Normalize())
			}
			return 0
		}
	}
	ready := func() bool {
		magazine := ecs.Magazines.Get(c.world, gun)
		return magazine == nil || magazine.ReadyAt <= c.world.Time()
	}
	c.during(0.5, func() bool { return aim() < steady && ready() })
	c.during(3, func() bool { aim(); return ready() })
	c.tap(ecs.Use)
	fired := false
	c.during(0.5, func() bool {
		aim()
		i := slices.IndexFunc(ecs.Shots.Read(c.world), func(s ecs.Shot) bool { return s.Gun == gun })
		fired = i >= 0 && !ecs.Shots.Read(c.world)[i].Dry
		return i >= 0
	})
	return c.truth(fired)
}
