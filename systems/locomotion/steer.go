package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// drive is how a creature is trying to move.
type drive struct {
	// Speed is in metres a second, and Turn in radians a second.
	Speed float64 `cbor:"Speed"`
	Turn  float64 `cbor:"Turn"`
	// Wanted is the speed that it is working up or down to, and Bearing the turn that it has still to make.
	Wanted  float64 `cbor:"Wanted"`
	Bearing float64 `cbor:"Bearing"`
}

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

// paceScale is how much faster the creature is than one at its species' own size.
func (c *creature) paceScale() float64 { return math.Sqrt(c.at.Scale) }

func (c *creature) walkSpeed() float64 { return positive(c.build.WalkSpeed) * c.paceScale() }

// steer sets the walker's wish. A creature only moves the way that it faces.
func (c *creature) steer() {
	const (
		walkFrom = 0.3 // share of walking speed at which the turning circle starts to bind
		walkFull = 0.7 // share at which it binds fully
		closing  = 1.5 // times the bearing that is turned in a beat, at most
	)
	d := &c.Drive
	run := positive(c.build.RunSpeed) * c.paceScale()
	push := max(run, c.hip/c.beat) / (runUp * c.beat)
	rate := positive(c.build.TurnRate) / c.paceScale()

	d.Wanted, d.Bearing = c.course(run, push*braking, rate)
	if c.rooted() {
		d.Wanted, d.Bearing = 0, 0
	}
	if d.Wanted < d.Speed {
		d.Speed = towards(d.Speed, d.Wanted, push*braking*dt)
	} else {
		d.Speed = towards(d.Speed, d.Wanted, push*dt)
	}
	if c.walker.Blocked {
		// Otherwise it would shoot off at a run as the way cleared.
		d.Speed = min(d.Speed, c.Gait.Velocity.Len()+c.walkSpeed())
	}

	fastest := min(rate, cornering*push/max(d.Speed, 1e-6))
	if circle := c.circle(); circle > 0 {
		walking := geom.Smoothstep(walkFrom, walkFull, d.Speed/c.walkSpeed())
		fastest = geom.Lerp(fastest, min(fastest, d.Speed/circle), walking)
	}
	turnPush := rate / (turnUp * c.beat)
	gap := math.Abs(d.Bearing)
	wanted := math.Copysign(min(fastest, math.Sqrt(turnPush*gap), closing*gap/c.beat), d.Bearing)
	d.Turn = towards(d.Turn, wanted, turnPush*dt)

	c.walker.WishHeading = wrap(c.heading + d.Turn*dt)
	c.walker.Wish = c.forward.Scale(d.Speed)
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
	return c.down || c.Act.Fall > 0 || action.Stationary()
}

// course returns the speed to go at and the turn to make, and notes whether the goal is reached.
func (c *creature) course(run, brake, rate float64) (speed, bearing float64) {
	const (
		minFace      = 0.1  // hip heights within which a point has no bearing
		settled      = 0.01 // radians a beat that count as not turning
		stopping     = 1.6  // 2 would brake as late as it can
		overshoot    = 0.1  // hip heights inside the goal's circle
		pivotSpeed   = 0.15 // share of walking speed in the sharpest turn
		sharpTurn    = 2    // radians
		gentleTurn   = 0.4  // radians
		tightCurve   = 1.2  // turning circles within which it shuffles round
		shuffleSpeed = 0.3  // share of walking speed
		spare        = 0.8  // share of its turning and grip that it plans to use
	)
	in, here := c.intent, c.at.Position.XY()
	bearingOf := func(s ecs.OptionalPoint) float64 { return wrap(s.At.XY().Sub(here).Heading() - c.heading) }

	left := math.Inf(1)
	near := nearEnough * c.body.LegLength * c.at.Scale
	if in.Within > near {
		near = in.Within
	}
	if usable(in.Goal) {
		left = in.Goal.At.XY().Dist(here) - near
	}
	c.activity.Arrived = !usable(in.Goal) || left <= 0
	next := in.Via
	if !usable(next) {
		next = in.Goal
	}
	if left <= 0 || !usable(next) {
		if usable(in.Face) && in.Face.At.XY().Dist(here) > minFace*c.hip {
			bearing = bearingOf(in.Face)
		}
		if math.Abs(bearing) < squareEnough && math.Abs(c.Drive.Turn)*c.beat < settled {
			bearing = 0
		}
		return 0, bearing
	}

	speed, bearing = c.walkSpeed(), bearingOf(next)
	if in.Speed > 0 {
		speed = in.Speed
	}
	top := run * (1 - lameSlowing*c.limp) * (1 - hillSlowing*min(1, max(c.Gait.Slope.Len(), math.Abs(c.Posture.Floors[front]))))
	// It aims a little inside the circle, so as to cross the edge at a stroll rather than creep up to it.
	speed = min(speed, max(top, min(run, c.walkSpeed())), math.Sqrt(stopping*brake*(left+overshoot*c.hip)))
	// It slows for a sharp turn, and to a speed at which its turning circle does not shut out the point.
	speed = min(speed, geom.Lerp(pivotSpeed*min(speed, c.walkSpeed()), speed, geom.Smoothstep(sharpTurn, gentleTurn, math.Abs(bearing))))
	radius := next.At.XY().Dist(here) / (2*math.Sin(min(math.Abs(bearing), math.Pi/2)) + 1e-6)
	if radius < tightCurve*c.circle() {
		speed = min(speed, shuffleSpeed*c.walkSpeed())
	}
	return min(speed, spare*rate*radius, math.Sqrt(spare*cornering*brake/braking*radius)), bearing
}
