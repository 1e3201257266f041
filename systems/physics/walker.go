package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// maxWalkerSize bounds each length of a walker, and minRadius is its thinnest segment, in metres.
	maxWalkerSize = 1000.0
	minRadius     = 0.01
	// defaultMaxSlope is the steepest terrain, in radians, for a walker that gives no limit.
	defaultMaxSlope = 35 * math.Pi / 180
	// maxTurnSpeed, in radians a second, bounds the spin of every segment.
	maxTurnSpeed = 4 * math.Pi
	// turnBraking is the deceleration, in radians a second squared, with which a turn comes to its end.
	turnBraking = 25.0
	// lookAhead is how much further than it means to go, in metres, a walker looks for obstacles.
	lookAhead = 0.1
	// liftOff is the upward speed, in metres a second, that takes a walker off its feet.
	liftOff = 1.0
)

// walkerShapes holds the boxes of each walker as physics last placed it. Queries see those,
// whatever has been done to its component since, so they are saved.
var walkerShapes = ecs.NewComponent[walkerShape]("physics-figure")

type walkerShape struct {
	Boxes []collide.Box `cbor:"Boxes"`
	// Hip is the height at which the pelvis was placed.
	Hip float64 `cbor:"Hip"`
}

// walker is the character controller of one entity. All that it keeps between ticks can be rebuilt.
type walker struct {
	*ecs.Walker
	collider *collider
	placed   *walkerShape
	// chain is its index in the crowd, or solver2d.Static while it is not moved. Parents is the shape of that chain.
	chain   int
	parents []int

	heading float64
	// step is the tallest ledge that it can get on to in this tick.
	step float64
	// landed is the speed with which it landed in the last tick.
	landed float64
	// pushed is the change that loose things have made to its velocity in this tick.
	pushed geom.Vec2
	// near holds the boxes that it could meet in this tick.
	near []shape
	// onCrust is set where those include the ground, which then counts as no more than they do.
	onCrust bool
	// firstPair and lastPair give the range of its contacts with what stands still.
	firstPair, lastPair int
	touched             []ecs.ID
}

// sanitize clamps the numbers that other systems have written to what the solvers can handle.
func (w *walker) sanitize() {
	speed := func(v geom.Vec3) geom.Vec3 {
		if !inRange(v) {
			return geom.Vec3{}
		}
		return v.Limit(rigid.MaxSpeed)
	}
	w.Wish, w.Thrust, w.Velocity, w.Carried = speed(w.Wish.At(0)).XY(), speed(w.Thrust.At(0)).XY(), speed(w.Velocity), speed(w.Carried)
	w.Mass, w.Hip, w.Step = geom.ClampFinite(w.Mass, minMass, maxMass), geom.ClampFinite(w.Hip, 0, maxWalkerSize), geom.ClampFinite(w.Step, 0, maxWalkerSize)
	w.Response, w.Jump = geom.ClampFinite(w.Response, 0, maxMagnitude), geom.ClampFinite(w.Jump, 0, rigid.MaxSpeed)
	if !(w.MaxSlope > 0 && w.MaxSlope < math.Pi/2) {
		w.MaxSlope = defaultMaxSlope
	}
	if !geom.Finite(w.WishHeading) {
		w.WishHeading = w.heading
	}
	for i := range w.Segments {
		s := &w.Segments[i]
		s.Parent = geom.Clamp(s.Parent, 0, max(0, i-1))
		s.From, s.To, s.Radius = clampAbs(s.From, maxWalkerSize), clampAbs(s.To, maxWalkerSize), geom.ClampFinite(s.Radius, minRadius, maxWalkerSize)
		s.Bottom, s.Top = clampAbs(s.Bottom, maxWalkerSize), geom.ClampFinite(s.Top, minRadius, maxWalkerSize)
		s.Swing, s.Frequency = geom.ClampFinite(s.Swing, 0, math.Pi), geom.ClampFinite(s.Frequency, 0, maxDriveHertz)
		s.Rest, s.Bend, s.Spin = clampAbs(s.Rest, s.Swing), clampAbs(s.Bend, math.Pi), clampAbs(s.Spin, maxTurnSpeed)
	}
}

func (w *walker) position() geom.Vec2 { return w.collider.at.Position.XY() }

// isDisc reports whether the walker is a single disc, which nothing can keep from turning.
func (w *walker) isDisc() bool {
	return len(w.Segments) == 1 && w.Segments[0].From == 0 && w.Segments[0].To == 0
}

// gravity is the acceleration with which the walker falls.
func (w *walker) gravity() float64 {
	if w.Borne {
		return 0
	}
	return ecs.Gravity
}

func (w *walker) steer() {
	if w.Borne {
		w.Velocity = w.Velocity.Lerp(w.Wish.At(clampAbs(w.Climb, rigid.MaxSpeed)), dt/(w.Response+dt))
		w.Grounded, w.Sliding, w.Jump = false, false, 0
		return
	}
	if w.Grounded {
		wish := w.Wish.Add(w.Carried.XY())
		w.Velocity = w.Velocity.XY().Lerp(wish, dt/(w.Response+dt)).At(w.Carried.Z)
	} else {
		w.Velocity = w.Velocity.AddScaled(w.Thrust.At(0), dt)
	}
	if w.Grounded && w.Jump > 0 {
		w.Velocity.Z, w.Grounded, w.Jumped, w.Wedged = max(w.Carried.Z, 0)+w.Jump, false, true, 0
	}
	if !w.Grounded && !w.Sliding && w.Velocity.Z < -scrambleSpeed {
		w.step = min(w.step, fallingStep)
	}
	w.Jump = 0
}

// turnSpeed returns the spin that takes a walker towards the heading that it wants.
func (w *walker) turnSpeed() float64 {
	left := geom.WrapAngle(w.WishHeading - w.heading)
	rate := min(math.Abs(left)/dt, math.Sqrt(2*turnBraking*math.Abs(left)), maxTurnSpeed)
	if w.TurnRate > 0 {
		rate = min(rate, w.TurnRate)
	}
	return math.Copysign(rate, left)
}

// sweepMargin returns how far any part of a segment may move sideways in this tick.
func (w *walker) sweepMargin(s *ecs.Segment) float64 {
	swing := (math.Abs(s.Spin) + math.Abs(w.Segments[0].Spin)) * max(math.Abs(s.From), math.Abs(s.To))
	return (w.Velocity.XY().Len()+swing)*dt + lookAhead
}

func capsuleOf(s *ecs.Segment) collide.Capsule2D {
	return collide.Capsule2D{Start: s.Start, End: s.End, Radius: s.Radius}
}

// band returns the heights between which a segment is stopped by things.
func (w *walker) band(segment int) (low, high float64) {
	s := &w.Segments[segment]
	low = w.step
	if segment > 0 {
		low = max(low, s.Bottom)
	}
	return w.Feet + low, w.Feet + max(s.Top, low)
}

// segmentBounds returns the bounds of a segment between two heights, with room for its stride.
func (w *walker) segmentBounds(s *ecs.Segment, low, high float64) geom.Bounds {
	room := s.Radius + w.sweepMargin(s)
	return geom.Bounds{
		Min: geom.V3(min(s.Start.X, s.End.X)-room, min(s.Start.Y, s.End.Y)-room, low),
		Max: geom.V3(max(s.Start.X, s.End.X)+room, max(s.Start.Y, s.End.Y)+room, high),
	}
}

// sweptBounds returns the bounds of everything that a walker could touch in this tick.
func (w *walker) sweptBounds() geom.Bounds {
	slack := w.Velocity.Len()*dt + w.step + lookAhead
	reach := geom.Bounds{Min: w.position().At(w.Feet), Max: w.position().At(w.Feet)}.Grow(w.Segments[0].Radius)
	for i := range w.Segments {
		reach = reach.Union(w.segmentBounds(&w.Segments[i], w.Feet-slack, w.Feet+w.Segments[i].Top+slack))
	}
	return reach
}
