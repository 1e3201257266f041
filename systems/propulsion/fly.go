package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

const (
	// steepestBank is the tangent of the most that a flier leans into a turn, and fastestYaw its turn when slow, in radians a beat.
	steepestBank, fastestYaw = 1.1, 0.9
	// thrust and braking are its accelerations, in gravities.
	thrust, braking = 0.45, 0.5
	// fastestClimb and fastestSink are shares of its easy pace.
	fastestClimb, fastestSink = 0.4, 0.55
	// glideSlope is the fall over the run at which it comes down to a goal.
	glideSlope = 0.4
	// headroom is how far above everything it keeps on its way, in sizes.
	headroom = 1.0
	// crouching and launching are the beats from the start of a take-off until it leaves the ground, and until it is flying.
	crouching, launching = 1.1, 2.6
	// walkingRange is the furthest, in sizes, that it would rather walk than fly.
	walkingRange = 2.5
)

// cruise is its easy pace in the air.
func (c *creature) cruise() float64 { return c.pace(c.build.FlySpeed) }

// circle is the radius at which it circles.
func (c *creature) circle() float64 {
	const easy = 1.7 // times the radius of its tightest turn
	return max(c.size, easy*c.cruise()*c.cruise()/(steepestBank*ecs.Gravity))
}

// fly steers a flier, in whatever stage it is.
func (c *creature) fly() {
	if c.newGoal() {
		c.chooseAirTarget(c.intent.Goal.At)
	}
	switch c.journey.Stage {
	case ecs.TakingOff:
		c.takeOff()
	case ecs.Flying, ecs.Landing:
		c.keepFlying()
	case ecs.Grounded, ecs.Swimming, ecs.Leaping:
		c.stand()
	}
}

// chooseAirTarget works out where to go for a goal. One that is on or just above a floor is landed at.
func (c *creature) chooseAirTarget(goal geom.Vec3) {
	const perching, skimming = 2.2, 1.3 // hip heights above a floor within which a goal is on it, and at which it passes over water
	k := &c.Course
	k.Lands, k.Short = false, false
	if terrain := c.world.Level.Terrain; terrain != nil {
		inner := terrain.Bounds.Grow(-c.size)
		inside := goal.Max(inner.Min).Min(inner.Max).XY().At(goal.Z)
		k.Short, goal = inside.Dist(goal) > c.near()+c.size, inside
	}
	floor, low := c.physics.Ground(goal.AddScaled(up, c.hip/2), (perching+0.5)*c.hip, scenery)
	if place, stands := c.standing(goal.AddScaled(up, c.hip/2), (perching+0.5)*c.hip); stands {
		k.Target, k.Lands = ecs.SomePoint(place), true
		if open, found := c.landingPlace(place); found {
			k.Target.At = open
		}
		return
	}
	least := math.Inf(-1)
	if low {
		least, k.Short = floor.Point.Z+perching*c.hip, true // it is too steep to stand on
	}
	if level, wet := c.physics.Water(goal.XY()); wet {
		// A goal on the bed has been given no height, and stands for the surface.
		least, k.Short = level+skimming*c.hip, k.Short && !low || !low && goal.Z < level-c.near()
	}
	k.Target = ecs.SomePoint(goal.XY().At(max(goal.Z, least)))
}

// stand is a flier's time on the ground, where it walks to what is near and takes off for all else.
func (c *creature) stand() {
	const hurry, slip, swamped = 2, 0.4, 0.9 // times its walk, the beats of free fall and the hip heights of water at which it takes wing
	k, w := &c.Course, c.walker
	if len(c.body.Legs) == 0 {
		w.Wish = geom.Vec2{}
	}
	if falling := !w.Grounded && w.Velocity.Z < -slip*c.beat*ecs.Gravity; falling && c.clearance() > 2*c.hip || w.Wading > swamped*c.hip {
		c.enter(ecs.Flying)
		w.Borne, c.Drive.Speed, c.Drive.Climb = true, w.Velocity.XY().Len(), w.Velocity.Z
		return
	}
	if !c.bound() || c.journey.Reached && k.Lands {
		return
	}
	goal, _ := c.standing(c.journey.Goal.At.AddScaled(up, c.hip/2), skyHeight)
	left := goal.XY().Dist(c.at.Position.XY())
	landed := k.Lands && k.Target.At.Dist(c.at.Position) < c.size/2
	near := max(c.intent.Within, c.body.LegLength*c.at.Scale*0.6)
	if len(c.body.Legs) == 0 {
		near = c.near()
	}
	switch {
	case k.Lands && left <= near && math.Abs(goal.Z-c.at.Position.Z) < c.hip+left/2:
		c.arrive()
	case c.activity.Action != ecs.NoAction: // it finishes that first
	case k.Lands && !c.due(lookTicks) && k.Detour.Looked:
		c.watchProgress(left, true)
	case k.Lands && (left < c.size || landed || left < walkingRange*c.size && c.intent.Speed <= hurry*c.pace(c.build.WalkSpeed)) && c.canWalk(goal):
		k.Detour.Looked = true
	case landed:
		c.giveUp()
	default:
		c.Drive, k.Detour, w.Borne = drive{}, detour{}, true
		c.enter(ecs.TakingOff)
		c.propel()
	}
}

// clearance is how far the pelvis is above what is under it, water included.
func (c *creature) clearance() float64 {
	here, height := c.at.Position, skyHeight
	if hit, found := c.physics.Ground(here, 2*c.size, scenery); found {
		height = hit.Distance
	}
	if level, wet := c.physics.Water(here.XY()); wet {
		height = min(height, here.Z-level)
	}
	return height
}

// takeOff crouches, leaps, and beats straight up until there is room to fly.
func (c *creature) takeOff() {
	const leap, forward = 0.5, 0.2 // shares of its easy pace
	d := &c.Drive
	if d.Time > crouching*c.beat {
		d.Climb, d.Speed = leap*c.cruise(), forward*c.cruise()
		if c.Course.Target.Set {
			c.turnTowards(c.Course.Target.At.Sub(c.at.Position).XY().Heading(), fastestYaw/c.beat)
		}
	}
	if d.Time > launching*c.beat {
		c.enter(ecs.Flying)
	}
	c.propel()
}

// keepFlying makes for the target, or circles if there is none.
func (c *creature) keepFlying() {
	k, here := &c.Course, c.at.Position
	c.walker.Borne = true
	if !c.bound() {
		c.loiter()
	}
	out := k.Target.At.Sub(here)
	if !k.Lands && !c.journey.Reached && c.bound() && out.Len() <= c.near() {
		c.arrive()
		if !k.Target.Set {
			c.loiter()
		}
	}
	circling := !k.Lands && (c.journey.Reached || !c.bound())
	aim, spirals := c.aim(circling)
	if c.due(lookTicks) || !k.Detour.Looked {
		c.lookAhead(aim, !circling && !spirals)
		k.Steep = k.Steep || spirals && k.Detour.Blocked
	}
	c.makeFor(aim, !circling && !spirals)
	c.propel()
	if k.Lands && !spirals {
		c.land(out)
	} else if c.journey.Stage == ecs.Landing {
		c.enter(ecs.Flying)
	}
	if !circling {
		c.watchProgress(out.Len(), k.Detour.Blocked || c.walker.Blocked || c.walker.Velocity.Len() < c.cruise()/10)
	}
}

// loiter chooses a target for a flier with no goal: somewhere to land if it means to eat, drink or lie, and else the air where it is.
func (c *creature) loiter() {
	const searchTicks = 60
	k, here := &c.Course, c.at.Position
	if held := settles(c.intent.Action); !k.Target.Set || k.Lands && !held {
		*k = course{Target: ecs.SomePoint(here), Nearest: unbounded}
	} else if held && !k.Lands && c.due(searchTicks) {
		below, _ := c.standing(here, skyHeight)
		if steering.Usable(c.intent.Target) {
			below, _ = c.standing(c.intent.Target.At.AddScaled(up, c.hip), skyHeight)
			below = below.AddScaled(here.Sub(below).XY().Normalize().At(0), c.body.Snout.Y*c.at.Scale)
		}
		if place, found := c.landingPlace(below); found {
			k.Target, k.Lands = ecs.SomePoint(place), true
		}
	}
}

// aim returns the point to fly at just now, and whether that is on a spiral to a target which is too far above or below.
func (c *creature) aim(circling bool) (aim geom.Vec3, spirals bool) {
	const (
		tooSteep = 0.8  // rise over run
		lead     = 0.7  // radians round a circle
		lastDrop = 0.45 // sizes above a landing place at which it comes in
	)
	k, here := &c.Course, c.at.Position
	target, radius := k.Target.At, c.circle()
	far, rise := target.XY().Dist(here.XY()), target.Z-here.Z
	safe := math.Inf(-1)
	if k.Detour.Looked {
		safe = k.Detour.Floor + headroom*c.size
	}
	spirals = !circling && !k.Steep && far < 1.5*radius && math.Abs(rise) > tooSteep*radius
	if circling || spirals {
		around := here.Sub(target).XY().Heading() + math.Copysign(lead, stagger(c.id)-0.5)
		aim = target.XY().Add(geom.Facing(around).Scale(radius / math.Cos(lead/2))).At(max(target.Z, safe))
		aim.Z = here.Z + steering.Limit(aim.Z-here.Z, glideSlope*aim.XY().Dist(here.XY()))
		k.Steep = k.Steep || spirals && rise < 0 && here.Z < safe+c.hip
		return aim, spirals
	}
	// It keeps above what lies on the way, until it must start down.
	if k.Lands {
		target.Z += min(lastDrop*c.size, glideSlope*far)
	}
	reach := min(far, lookSeconds*c.cruise())
	aim = here.Lerp(target, reach/max(far, 1e-9))
	aim.Z = max(aim.Z, min(safe, target.Z+glideSlope*(far-reach)))
	if far <= reach {
		aim = target
	}
	return aim, false
}

// makeFor works the drive round to a point, or round what is in the way. If ends is set, the point is on the way to the target.
func (c *creature) makeFor(aim geom.Vec3, ends bool) {
	const (
		hover     = 0.12 // share of its easy pace below which it never slows for what is ahead
		spare     = 0.7  // share of its braking and turning that it plans to use
		swerving  = 0.35 // share of its easy pace at which it makes a sharp turn round something
		minRun    = 0.15 // sizes over which a slope is measured
		settling  = 0.1  // share of its easy pace at which it touches down
		pullUp    = 1.2  // gravities
		skimming  = 1.1  // hip heights
		closeness = 0.3  // sizes
	)
	d, k, here := &c.Drive, &c.Course, c.at.Position
	out, cruise := aim.Sub(here), c.cruise()
	heading, slope := out.XY().Heading(), out.Z/max(out.XY().Len(), minRun*c.size)
	d.Wanted = cruise
	if ends && c.intent.Speed > cruise {
		d.Wanted = min(c.intent.Speed, max(cruise, c.pace(c.build.RunSpeed)))
	}
	if k.Detour.Blocked {
		heading, slope = k.Detour.Heading, k.Detour.Slope
		d.Wanted = cruise * geom.Lerp(1, swerving, geom.Smoothstep(0, 1, math.Abs(geom.WrapAngle(heading-c.heading))))
	}
	stopping := func(room float64) float64 { return math.Sqrt(2 * spare * braking * ecs.Gravity * max(room, 0)) }
	bearing := math.Abs(geom.WrapAngle(heading - c.heading))
	if far := k.Target.At.XY().Dist(here.XY()); ends && !k.Detour.Blocked {
		// It slows to a speed at which its turning circle does not shut out the target.
		radius := far / (2*math.Sin(min(bearing, math.Pi/2)) + 1e-6)
		d.Wanted = min(d.Wanted, math.Sqrt(spare*steepestBank*ecs.Gravity*radius), spare*fastestYaw/c.beat*radius)
		if k.Lands {
			d.Wanted = min(d.Wanted, stopping(far), far/c.beat+settling*cruise*geom.Smoothstep(0, c.hip/2, far))
		}
		if far < c.hip/2 {
			heading = c.heading
		}
	}
	d.Wanted = min(d.Wanted, max(hover*cruise, stopping(k.Detour.Room-c.body.Snout.Y*c.at.Scale)))
	// Where the way is steep it gives up speed, and beats or drops.
	rise, sink := fastestClimb*cruise, fastestSink*max(cruise, d.Wanted)
	climb := geom.Clamp(slope*max(d.Speed, d.Wanted, closeness*cruise), -sink, rise)
	if math.Abs(slope) > steepestClimb {
		d.Wanted = min(d.Wanted, math.Abs(climb/slope))
	}
	if c.journey.Stage == ecs.Landing && !k.Detour.Blocked {
		above := here.Z - k.Target.At.Z
		climb = max(climb, -stopping(above)/2-settling*cruise)
		if k.Target.At.XY().Dist(here.XY()) < c.hip {
			climb = min(climb, -settling*cruise)
		}
	} else {
		climb = max(climb, (skimming*c.hip-c.clearance())/c.beat)
	}
	if d.Wanted < d.Speed {
		d.Speed = steering.Towards(d.Speed, d.Wanted, 2*braking*ecs.Gravity*dt)
	} else {
		d.Speed = steering.Towards(d.Speed, d.Wanted, thrust*ecs.Gravity*dt)
	}
	if c.walker.Blocked {
		d.Speed = min(d.Speed, c.walker.Velocity.Len()+hover*cruise)
	}
	d.Climb = steering.Towards(d.Climb, min(climb, rise), pullUp*ecs.Gravity*dt)
	c.turnTowards(heading, min(fastestYaw/c.beat, steepestBank*ecs.Gravity/max(d.Speed, 1e-6)))
}

// land begins the flare on the last of the way to a landing place, and ends the flight as the feet touch.
func (c *creature) land(out geom.Vec3) {
	const flareFrom = 1.3 // sizes
	switch near, flaring := out.Len() < flareFrom*c.size, c.journey.Stage == ecs.Landing; {
	case near && !flaring:
		c.enter(ecs.Landing)
	case !near && flaring:
		c.enter(ecs.Flying)
	}
	if c.journey.Stage == ecs.Landing && c.walker.Grounded && out.Len() < c.size/2 {
		c.enter(ecs.Grounded)
		c.walker.Borne, c.walker.Wish, c.Drive = false, geom.Vec2{}, drive{}
		c.Course.Nearest, c.Course.Detour = unbounded, detour{}
		if !c.bound() {
			c.Course = course{}
		}
	}
}
