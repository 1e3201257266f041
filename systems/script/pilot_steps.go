package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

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

// turnUntil turns until the view is along a direction, or as near as the neck allows.
func (c *call) turnUntil(way func() geom.Vec3) {
	const exact, longest = 0.002, 0.6 // radians, and seconds
	c.during(longest, func() bool { return c.turnTo(way()) < exact })
}

func (c *call) lookAt(s spot) {
	c.turnUntil(func() geom.Vec3 { return c.now(s).Sub(c.view().Eye) })
}

// stride is how to walk.
type stride struct {
	within, seconds  float64
	slow, fast, stop bool
	// nearEnough is the distance at which being stuck, as against a table, counts as being there.
	nearEnough float64
}

func (c *call) stride() stride {
	o := c.options("within", "walk", "sprint", "stop", "seconds")
	return stride{max(0.05, o.number("within", 0.3)), o.number("seconds", 600), o.flag("walk"), o.flag("sprint"), o.get("stop", lua.LTBool) != lua.LFalse, 0}
}

// steer sets the stick to move along a direction at a share of full speed, whichever way the player faces.
func (c *call) steer(way geom.Vec2, share float64) {
	stick := way.Normalize().Rotate(-c.view().Heading - c.pilot.controls.Turn).Scale(share)
	c.pilot.controls.Forward, c.pilot.controls.Right = geom.Clamp(stick.Y, -1, 1), geom.Clamp(stick.X, -1, 1)
}

func (c *call) halt() { c.pilot.controls.Forward, c.pilot.controls.Right = 0, 0 }

func (c *call) walk(to spot, how stride) {
	const brakingDistance, squareEnough = 0.8, 0.5 // metres, and radians
	defer c.holding(ecs.Walk, how.slow)()
	defer c.holding(ecs.Sprint, how.fast)()
	nearest, stalled := math.Inf(1), 0
	arrived := c.during(how.seconds, func() bool {
		way := c.now(to).Sub(c.position(ecs.PlayerID)).XY()
		stalled++
		if way.Len() < nearest-0.05 {
			nearest, stalled = way.Len(), 0
		}
		if way.Len() <= how.within || stalled > stuckTicks {
			return true
		}
		share := 1.0
		if how.stop {
			share = geom.Clamp((way.Len()-how.within)/brakingDistance, 0.15, 1)
		}
		c.turnTo(way.At(0))
		if math.Abs(geom.WrapAngle(way.Heading()-c.view().Heading)) > squareEnough && how.stop {
			share = 0
		}
		c.steer(way, share)
		return false
	})
	if how.stop || !arrived || stalled > stuckTicks {
		c.halt()
	}
	if at := c.position(ecs.PlayerID); !arrived || stalled > stuckTicks && nearest > how.nearEnough {
		c.fail("stuck at %.1f, %.1f, %.1f, still %.1f m from %.1f, %.1f", at.X, at.Y, at.Z, at.XY().Dist(c.now(to).XY()), c.now(to).X, c.now(to).Y)
	}
}

func swimTo(c *call) int {
	const level = 0.3 // how near the eye is to the place's height, in metres, when the player stops diving or rising
	to, o := c.place(), c.options("within", "sprint", "seconds")
	within := max(0.05, o.number("within", 0.6))
	defer c.holding(ecs.Sprint, o.flag("sprint"))()
	defer c.holding(ecs.Crouch, false)()
	defer c.halt()
	nearest, stalled := math.Inf(1), 0
	c.during(o.number("seconds", 600), func() bool {
		way := c.now(to).Sub(c.view().Eye)
		stalled++
		if way.Len() < nearest-0.05 || way.Len() <= within {
			nearest, stalled = way.Len(), 0
		}
		c.turnTo(way)
		c.hold(ecs.Crouch, way.Z < -level)
		c.steer(way.XY(), min(1, way.XY().Len()))
		return nearest <= within || stalled > stuckTicks
	})
	if at := c.view().Eye; nearest > within {
		c.fail("stuck at %.1f, %.1f, %.1f, still %.1f m from the place to swim to", at.X, at.Y, at.Z, at.Dist(c.now(to)))
	}
	return 0
}

func goTo(c *call) int {
	const maxPlans, cornerReach, horizon = 200, 0.25, 60.0 // the last two in metres
	// lastStretch is how far, in metres, the player goes straight on from where a path ends, as to a thing by a wall.
	const lastStretch = 1.0
	to, how := c.place(), c.stride()
	for range maxPlans {
		body, _ := navmesh.BodyOf(c.world, ecs.PlayerID)
		here, goal := c.position(ecs.PlayerID).XY().At(c.legs().Feet), navigation.GoalAt(c.physics, c.now(to), to.onGround, max(how.within, lastStretch))
		request := navmesh.Request{Body: body, From: here, Goal: goal, Horizon: horizon}
		path, _ := c.privateMesh().Find(request)
		if path.Unreachable && !goal.AnyFloor {
			request.Goal.AnyFloor = true // it may be a thing on a shelf
			path, _ = c.privateMesh().Find(request)
		}
		if path.Unreachable {
			c.fail("there is no way on foot from %.1f, %.1f to %.1f, %.1f", here.X, here.Y, goal.At.X, goal.At.Y)
		}
		if last := len(path.Corners) - 1; !path.Partial && last >= 0 && path.Corners[last].Move == navmesh.Walk {
			path.Corners = path.Corners[:last]
		}
		for _, corner := range path.Corners {
			c.walk(spot{at: corner.At}, stride{within: cornerReach + corner.Room/2, seconds: how.seconds, slow: how.slow, fast: how.fast, stop: false})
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
			// Aiming for where the jump will have carried the player avoids overshooting.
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
		c.fail("the player is holding %s; drop or stow it first", c.world.Name(held))
	}
	it := spot{at: c.position(id), thing: id}
	if nearest := c.nearestPart(id, c.view().Eye); nearest.XY().Dist(c.position(ecs.PlayerID).XY()) > armsLength {
		c.walk(spot{at: nearest}, stride{within: armsLength, seconds: 600, stop: true, nearEnough: 2 * armsLength})
		c.pause(0.2)
	}
	c.lookAt(it)
	if !c.during(1, func() bool { return c.turnTo(c.now(it).Sub(c.view().Eye)) < 1 && c.arm().Target == id }) {
		c.fail("%s is out of reach, hidden, fixed, too heavy, or behind something else to take", c.world.Name(id))
	}
	c.tap(ecs.Grab)
	if !c.during(3, func() bool { return c.arm().Held == id }) {
		c.fail("the hand did not close on %s", c.world.Name(id))
	}
	c.pause(0.5)
	return 0
}

// release presses a button until the hand is empty.
func (c *call) release(button ecs.Buttons) {
	if c.arm().Held == ecs.None {
		c.fail("the hand is empty")
	}
	c.tap(button)
	if !c.during(2, func() bool { return c.arm().Held == ecs.None }) {
		c.fail("the player is still holding %s", c.world.Name(c.arm().Held))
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
		c.fail("the player is not holding a gun")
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
