package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// flight is the course of a leap, which is fixed as it leaves the ground.
type flight struct {
	// To is where the feet are to land.
	To geom.Vec3 `cbor:"To"`
	// Seconds is how long that takes, and Flown how much of it has passed.
	Seconds float64 `cbor:"Seconds"`
	Flown   float64 `cbor:"Flown"`
}

// The progress of a leap at which it is crouched lowest, leaves the ground and lands.
const gathered, takeOff, touchDown = 0.16, 0.25, 0.8

// leap steers a creature through a leap.
func (c *creature) leap() {
	const landSeconds, landBeats = 0.1, 0.6
	now := c.activity
	switch {
	case now.Progress < takeOff:
		c.gather()
	case now.Progress < touchDown:
		c.soar()
	default:
		now.Progress += (1 - touchDown) * dt / (landSeconds + landBeats*c.beat)
		c.drive()
	}
}

// gather turns to the target, crouches and springs.
func (c *creature) gather() {
	const (
		seconds, beats = 0.1, 0.55 // from a stand
		runUp          = 0.4       // hip heights that it runs on, at most
		square         = 0.2       // radians off its target at which it can spring
		patience       = 3         // seconds for which it tries to turn that far
		hardBraking    = 2.5       // times the usual
	)
	now, d := c.activity, &c.Drive
	if !c.walker.Grounded || c.build.LeapHeight <= 0 || c.build.LeapLength <= 0 || c.Act.Time > patience {
		c.breakOff()
		return
	}
	d.Wanted, d.Bearing = 0, 0
	if steering.Usable(c.Act.Target) {
		d.Bearing = c.bearingOf(c.Act.Target.At)
	}
	step := takeOff * max(dt/(seconds+beats*c.beat), math.Abs(d.Speed)*dt/(runUp*c.hip))
	now.Progress += min(step, takeOff/3)
	if math.Abs(d.Bearing) > square {
		now.Progress = min(now.Progress, gathered)
	}
	c.accelerate(geom.Vec2{}, hardBraking)
	c.turn()
	if now.Progress >= takeOff {
		now.Progress = takeOff
		c.spring()
	}
}

// spring leaves the ground, unless that would be a leap into the void.
func (c *creature) spring() {
	landing, safe := c.landing()
	if !safe {
		c.breakOff()
		return
	}
	w := c.walker
	way := landing.XY().Sub(c.at.Position.XY())
	up, seconds := c.arcTo(way, landing.Z-w.Feet)
	c.Act.Flight = flight{To: landing, Seconds: seconds}
	velocity := c.toModelDirection(way.At(0)).Scale(1 / seconds)
	c.Drive = drive{Speed: velocity.Y, Slip: velocity.X}
	w.Velocity, w.Jump = way.Scale(1/seconds).At(0).Add(w.Carried), up
	for i := range c.body.legs[:2] {
		c.footfall(i)
	}
}

// landing returns where a leap will end, and whether there is anything there to land on.
func (c *creature) landing() (at geom.Vec3, safe bool) {
	const (
		tolerance = 1.15 // times its longest leap that it makes at a pinch
		safeDrop  = 1.5  // leap heights
		unaimed   = 0.6  // share of its longest leap that it makes with no target
	)
	w, here, pounce := c.walker, c.at.Position.XY(), c.Act.Prey != ecs.None
	height := c.build.LeapHeight * c.at.Scale
	at = here.Add(c.forward.Scale(unaimed * c.build.LeapLength * c.at.Scale)).At(w.Feet)
	aimed := steering.Usable(c.Act.Target)
	if aimed {
		at = ecs.LeapLanding(c.world, c.id, c.Act.Target.At, pounce)
	}
	way, rise := at.XY().Sub(here), at.Z-w.Feet
	short := c.build.LeapTakes(way.Len(), rise, c.at.Scale) > tolerance
	if short {
		rise = min(rise, height)
		at = here.Add(way.Scale(1 / max(1, c.build.LeapTakes(way.Len(), rise, c.at.Scale)))).At(w.Feet + rise)
	}
	if aimed && !short && !pounce {
		return at, true
	}
	top := at.Z + w.Step
	if aimed {
		top = max(top, min(c.Act.Target.At.Z, w.Feet+height))
	}
	floor, found := c.ground.Ground(at.XY().At(top), top-min(at.Z, w.Feet)+safeDrop*height, underfoot)
	if !pounce || floor.Point.Z > at.Z {
		at.Z = max(floor.Point.Z, min(at.Z, w.Feet+rise))
	}
	return at, found
}

// arcTo returns the upward speed and the seconds of the lowest leap that goes some way, ends at some height and
// clears what lies between.
func (c *creature) arcTo(way geom.Vec2, rise float64) (up, seconds float64) {
	const (
		minHop, spare = 0.2, 0.5 // hip heights over its landing, and over its highest ledge
		arcs          = 12
	)
	arc := func(apex float64) (up, seconds float64) {
		up = math.Sqrt(2 * ecs.Gravity * apex)
		return up, (up + math.Sqrt(2*ecs.Gravity*(apex-rise))) / ecs.Gravity
	}
	lowest := max(rise, 0) + minHop*c.hip
	highest := max(lowest, c.build.LeapHeight*c.at.Scale+spare*c.hip)
	fallback := highest
	if rise > c.walker.Step {
		fallback = min(highest, rise+2*spare*c.hip)
	}
	for i := range arcs + 1 {
		apex := geom.Lerp(lowest, highest, float64(i)/arcs)
		up, seconds := arc(apex)
		if way.Len() > c.leapSpeed()*seconds {
			continue
		}
		if c.clears(way, up, seconds) {
			return up, seconds
		}
		if c.Act.Prey != ecs.None {
			fallback = min(fallback, apex)
		}
	}
	// Hard by a ledge no arc is clear. It goes up the face, and high enough to have time to get over the edge.
	return arc(fallback)
}

// leapSpeed is its fastest over the ground in a leap, in metres a second. Its longest leap is then an eighth as high as it is long.
func (c *creature) leapSpeed() float64 {
	return math.Sqrt(ecs.Gravity * c.build.LeapLength * c.at.Scale)
}

// clears reports whether the feet, the breast and the chin pass over everything on the way of a leap.
func (c *creature) clears(way geom.Vec2, up, seconds float64) bool {
	const (
		chords       = 10
		sole, margin = 0.02, 0.1 // hip heights above the ground at the start, and to spare in mid-flight
	)
	trunk, head := &c.walker.Segments[asset.Body], &c.walker.Segments[asset.Head]
	// Each is so far ahead of the pelvis, and so far above the feet.
	for _, tip := range [...]geom.Vec2{{Y: sole * c.hip}, {X: trunk.To + trunk.Radius, Y: c.walker.Step / 2}, {X: head.To + head.Radius, Y: head.Bottom}} {
		start := c.at.Position.XY().At(c.walker.Feet + tip.Y)
		from := start
		for i := range chords {
			t := seconds * float64(i) / chords
			to := start.Add(way.Normalize().Scale(min(way.Len()*t/seconds+tip.X, way.Len())).At(up*t - ecs.Gravity*t*t/2 - margin*c.hip*arc(t/seconds)))
			if _, hits := c.ground.Ray(from, to, underfoot); hits {
				return false
			}
			from = to
		}
	}
	return true
}

// soar holds a creature to its course in the air, so that one which has brushed a ledge still goes on over it.
func (c *creature) soar() {
	const (
		scramble, pounceThrust = 5, 0.5 // times gravity
		minLeft                = 0.12   // seconds
		runOn                  = 0.35   // share of its speed that it lands with
	)
	w, f, now := c.walker, &c.Act.Flight, c.activity
	if w.Grounded || w.Sliding {
		speed := min(runOn*w.Velocity.Sub(w.Carried).XY().Dot(c.forward), c.walkSpeed())
		if c.Act.Prey != ecs.None {
			speed /= 2
		}
		now.Progress, c.Drive = touchDown, drive{Speed: speed}
		w.Velocity = c.forward.Scale(speed).At(0).Add(w.Carried)
		return
	}
	f.Flown += dt
	now.Progress = geom.Lerp(takeOff, touchDown, min(f.Flown/max(f.Seconds, dt), 1-1e-6))
	wanted := f.To.XY().Sub(c.at.Position.XY()).At(0).Scale(1 / max(f.Seconds-f.Flown+dt, minLeft)).Limit(c.leapSpeed())
	if f.Seconds-f.Flown < minLeft && f.Flown < f.Seconds+2*dt {
		wanted = wanted.Normalize().Scale(max(wanted.Len(), w.Velocity.XY().Len())) // it does not brake in the air
	}
	thrust := float64(scramble)
	if c.Act.Prey != ecs.None && f.Flown < f.Seconds {
		thrust = pounceThrust
	}
	w.Thrust = wanted.Sub(w.Velocity.XY().At(0)).Scale(1 / dt).Limit(thrust * ecs.Gravity).XY()
}

// flown returns the share of its flight that a leap has covered at some progress.
func flown(progress float64) float64 { return saturate((progress - takeOff) / (touchDown - takeOff)) }

// leaping reports whether the creature is between the take-off and the landing of a leap.
func (c *creature) leaping() bool {
	return c.activity.Action == ecs.Leap && c.activity.Progress >= takeOff && c.activity.Progress < touchDown
}
