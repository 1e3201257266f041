package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// drive is how a creature is trying to move.
type drive struct {
	// Speed is forwards and Slip to the right, in metres a second. Turn is in radians a second.
	Speed float64 `cbor:"Speed"`
	Slip  float64 `cbor:"Slip"`
	Turn  float64 `cbor:"Turn"`
	// Wanted is the speed that it is working up or down to, and Bearing the turn that it has still to make.
	Wanted  float64 `cbor:"Wanted"`
	Bearing float64 `cbor:"Bearing"`
}

// pace is its speed in whatever direction.
func (d *drive) pace() float64 { return geom.V2(d.Speed, d.Slip).Len() }

const (
	// runUp is the beats taken to reach a full run, and braking how many times faster that speed is lost.
	runUp, braking = 5.0, 1.4
	// turnUp is the beats taken to reach the fastest turn.
	turnUp = 1.2
	// cornering is the most sideways acceleration, as a multiple of the most forward.
	cornering = 1.1
	// nearEnough is the least distance, in legs, at which a goal counts as reached.
	nearEnough = 0.5
	// squareEnough is the bearing, in radians, that is not worth moving the feet for.
	squareEnough = 0.1
	// lameSlowing and hillSlowing are the shares of top speed lost to the worst limp, and to a slope of 1 in 1.
	lameSlowing, hillSlowing = 0.45, 0.7
)

func (c *creature) walkSpeed() float64 { return steering.Positive(c.build.WalkSpeed) * c.paceScale }

func (c *creature) runSpeed() float64 { return steering.Positive(c.build.RunSpeed) * c.paceScale }

// push is its acceleration, in metres a second squared, and turnRate its fastest turn, in radians a second.
func (c *creature) push() float64     { return max(c.runSpeed(), c.hip/c.beat) / (runUp * c.beat) }
func (c *creature) turnRate() float64 { return steering.Positive(c.build.TurnRate) / c.paceScale }

// steer sets the walker's wish.
func (c *creature) steer() {
	d, w := &c.Drive, c.walker
	w.Thrust = geom.Vec2{}
	switch {
	case c.activity.Stagger > 0:
		c.reel()
	case c.activity.Action == ecs.Leap:
		c.leap()
	case c.Act.Lunging && c.activity.Progress < lungeUntil:
		c.lunge()
	default:
		c.drive()
	}
	if !c.leaping() {
		c.stopShort()
	}
	w.WishHeading = wrap(c.heading + d.Turn*dt)
	w.Wish = c.forward.Scale(d.Speed).Add(geom.V2(c.forward.Y, -c.forward.X).Scale(d.Slip))
	if !c.leaping() {
		c.standOff()
	}
}

// drive walks and turns as the intent asks.
func (c *creature) drive() {
	d := &c.Drive
	wanted, bearing := c.course()
	if c.rooted() {
		wanted, bearing = geom.Vec2{}, 0
	}
	d.Wanted, d.Bearing = wanted.Len(), bearing
	c.accelerate(wanted, 1)
	if c.walker.Blocked {
		// Otherwise it would shoot off at a run as the way cleared.
		d.Speed = min(d.Speed, c.Gait.Velocity.Len()+c.walkSpeed())
	}
	c.turn()
}

// accelerate works towards a velocity in the model's space, with so many times its usual effort.
func (c *creature) accelerate(wanted geom.Vec2, effort float64) {
	const sideways = 0.6 // share of that effort
	d, gain := &c.Drive, effort*c.push()*dt
	approach := func(v, to, gain float64) float64 {
		if (to-v)*v < 0 {
			return steering.Towards(v, to, braking*gain)
		}
		return steering.Towards(v, to, gain)
	}
	d.Speed, d.Slip = approach(d.Speed, wanted.Y, gain), approach(d.Slip, wanted.X, sideways*gain)
}

// turn works towards the drive's bearing.
func (c *creature) turn() {
	const (
		walkFrom = 0.3 // share of walking speed at which the turning circle starts to bind
		walkFull = 0.7 // share at which it binds fully
		closing  = 1.5 // times the bearing that is turned in a beat, at most
	)
	d, rate := &c.Drive, c.turnRate()
	speed := math.Abs(d.Speed)
	fastest := min(rate, cornering*c.push()/max(speed, 1e-6))
	if circle := c.circle(); circle > 0 {
		walking := geom.Smoothstep(walkFrom, walkFull, speed/c.walkSpeed())
		fastest = geom.Lerp(fastest, min(fastest, speed/circle), walking)
	}
	turnPush := rate / (turnUp * c.beat)
	gap := math.Abs(d.Bearing)
	wanted := math.Copysign(min(fastest, math.Sqrt(turnPush*gap), closing*gap/c.beat), d.Bearing)
	d.Turn = steering.Towards(d.Turn, wanted, turnPush*dt)
}

// stopShort brakes a creature that is making for the player, so that its snout stops there. One that is far heavier runs the player down.
func (c *creature) stopShort() {
	const (
		trampling = 15   // times the player's mass
		snout     = 1.03 // times the snout's reach that it keeps the player at
	)
	p, d := &c.player, &c.Drive
	if d.Speed <= 0 || !p.alive || c.walker.Mass > trampling*p.mass {
		return
	}
	out, trunk := c.toModelDirection(p.feet.Sub(c.at.Position)), &c.walker.Segments[asset.Body]
	if out.Y < 0 || math.Abs(out.X) > trunk.Radius+p.radius || p.feet.Z > c.walker.Feet+trunk.Top || p.eye.Z < c.walker.Feet {
		return
	}
	gap, brake := max(0, out.Y-p.radius-snout*c.body.Snout.Y*c.at.Scale), braking*c.push()
	if c.Act.Lunging {
		brake *= lungeEffort
	}
	fastest := math.Sqrt(brake*gap) + max(0, p.velocity.Dot(c.forward))
	d.Speed = max(min(d.Speed, fastest), d.Speed-lungeEffort*brake*dt)
}

// bearingOf returns the turn that would face a point, or none if that is right by the pelvis.
func (c *creature) bearingOf(point geom.Vec3) float64 {
	const near = 0.1 // hip heights
	out := point.XY().Sub(c.at.Position.XY())
	if out.Dot(out) < near*near*c.hip*c.hip {
		return 0
	}
	return wrap(out.Heading() - c.heading)
}

// circle is the radius of the tightest curve that a quadruped walks. To turn more sharply it must slow to a shuffle.
func (c *creature) circle() float64 {
	const trunks = 2.3 // radius, in lengths from hips to shoulders
	g := c.body.girdles
	return trunks * (g[len(g)-1].centre.Y - g[0].centre.Y) * c.at.Scale
}

// rooted reports whether the creature cannot walk for now.
func (c *creature) rooted() bool {
	action := c.activity.Action
	return c.down || c.Act.Fall > 0 || c.seized || action.Stationary()
}

// course returns the velocity to go at, in the model's space, and the turn to make. It notes whether the goal is reached.
func (c *creature) course() (velocity geom.Vec2, bearing float64) {
	const (
		stopping  = 1.6 // 2 would brake as late as it can
		overshoot = 0.1 // hip heights inside the goal's circle
	)
	in, here := c.intent, c.at.Position.XY()
	left := math.Inf(1)
	if in.Remaining > 0 {
		left = in.Remaining
	} else if near := nearEnough * c.body.LegLength * c.at.Scale; steering.Usable(in.Goal) {
		if in.Within > near {
			near = in.Within
		}
		left = in.Goal.At.XY().Dist(here) - near
	}
	c.activity.Arrived = !steering.Usable(in.Goal) || left <= 0
	next := in.Via
	if !steering.Usable(next) {
		next = in.Goal
	}
	if left <= 0 || !steering.Usable(next) {
		return geom.Vec2{}, c.facing()
	}

	walk, run := c.walkSpeed(), c.runSpeed()
	speed := walk
	if in.Speed > 0 {
		speed = in.Speed
	}
	if in.SpeedLimit > 0 {
		speed = min(speed, in.SpeedLimit)
	}
	top := run * (1 - lameSlowing*c.limp) * (1 - hillSlowing*min(1, max(c.Gait.Slope.Len(), math.Abs(c.Posture.Floors[front]))))
	// It aims a little inside the circle, so as to cross the edge at a stroll rather than creep up to it.
	speed = min(speed, max(top, min(run, walk)), math.Sqrt(stopping*braking*c.push()*(left+overshoot*c.hip)))
	way := next.At.XY().Sub(here)
	switch {
	case in.Reverse:
		bearing = wrap(way.Heading() - c.heading + math.Pi)
		return c.stepping(c.toModelDirection(way.At(0)).XY(), speed), bearing
	case in.Strafe:
		return c.stepping(c.toModelDirection(way.At(0)).XY(), speed), c.facing()
	}
	bearing = wrap(way.Heading() - c.heading)
	return geom.Vec2{Y: c.cornerSpeed(speed, bearing, way.Len())}, bearing
}

// facing returns the turn that faces what the intent says to, if that is worth moving the feet for.
func (c *creature) facing() (bearing float64) {
	const settled = 0.01 // radians a beat that count as not turning
	if steering.Usable(c.intent.Face) {
		bearing = c.bearingOf(c.intent.Face.At)
	}
	if math.Abs(bearing) < squareEnough && math.Abs(c.Drive.Turn)*c.beat < settled && c.Drive.Slip == 0 {
		return 0
	}
	return bearing
}

// stepping returns the velocity of a creature that goes some way of the model's space without turning to it.
func (c *creature) stepping(way geom.Vec2, speed float64) geom.Vec2 {
	// Its fastest backwards and sideways, in hip heights a beat, on two legs and on four.
	back, side := 0.7, 0.5
	if !c.body.biped() {
		back, side = 0.3, 0.2
	}
	way = way.Normalize()
	unit := math.Sqrt(ecs.Gravity*c.body.shortest*c.at.Scale) * (1 - lameSlowing*c.limp)
	// A heavy animal is no nimbler than its run allows.
	unit = min(unit, c.runSpeed()/2)
	ahead := back * unit
	if way.Y > 0 {
		ahead = c.runSpeed()
	}
	return way.Scale(min(speed, 1/max(math.Hypot(way.X/(side*unit), way.Y/ahead), 1e-9)))
}

// cornerSpeed slows for a sharp turn, and to a speed at which the turning circle does not shut out a point some metres off.
func (c *creature) cornerSpeed(speed, bearing, distance float64) float64 {
	const (
		pivotSpeed   = 0.15 // share of walking speed in the sharpest turn
		sharpTurn    = 2    // radians
		gentleTurn   = 0.4  // radians
		tightCurve   = 1.2  // turning circles within which it shuffles round
		shuffleSpeed = 0.3  // share of walking speed
		spare        = 0.8  // share of its turning and grip that it plans to use
	)
	speed = min(speed, geom.Lerp(pivotSpeed*min(speed, c.walkSpeed()), speed, geom.Smoothstep(sharpTurn, gentleTurn, math.Abs(bearing))))
	radius := distance / (2*math.Sin(min(math.Abs(bearing), math.Pi/2)) + 1e-6)
	if radius < tightCurve*c.circle() {
		speed = min(speed, shuffleSpeed*c.walkSpeed())
	}
	return min(speed, spare*c.turnRate()*radius, math.Sqrt(spare*cornering*c.push()*radius))
}
