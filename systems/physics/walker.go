package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/plane"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// largestWalker bounds each length of a walker, and minRadius is its thinnest segment, in metres.
	largestWalker = 1000.0
	minRadius     = 0.01
	// ordinarySlope is the steepest terrain, in radians, for a walker that gives no limit.
	ordinarySlope = 35 * math.Pi / 180
	// fastestTurn, in radians a second, bounds the spin of every segment.
	fastestTurn = 4 * math.Pi
	// turnBraking is the deceleration, in radians a second squared, with which a turn comes to its end.
	turnBraking = 25.0
	// lookAhead is how much further than it means to go, in metres, a walker looks for obstacles.
	lookAhead = 0.1
	// liftOff is the upward speed, in metres a second, that takes a walker off its feet.
	liftOff = 1.0
)

// figures are on walkers that physics has placed. Queries see a walker as it was then,
// whatever has been done to its component since, so that is saved.
var figures = ecs.NewComponent[figure]("physics-figure")

type figure struct {
	Boxes []collide.Box `cbor:"Boxes"`
	// Hip is the height at which the pelvis was placed.
	Hip float64 `cbor:"Hip"`
}

// walker is the working state of an entity that walks. Nothing in it outlasts a tick but what can be rebuilt.
type walker struct {
	*ecs.Walker
	thing  *thing
	figure *figure
	// chain is its index in the crowd, or plane.Fixed while it is not moved. Parents is the shape of that chain.
	chain   int
	parents []int

	heading float64
	// step is the tallest ledge that it can get on to in this tick.
	step float64
	// landed is the speed with which it landed in the last tick.
	landed float64
	// shoved is the change that loose things have made to its velocity in this tick.
	shoved geom.Vec2
	// near holds the boxes that it could meet in this tick.
	near []solid
	// firstBump and lastBump give the range of its contacts with what stands still.
	firstBump, lastBump int
	touched             []ecs.ID
}

func (p *World) adoptFigure(id ecs.ID, f *figure) *walker {
	at := ecs.Transforms.Get(p.world, id)
	if p.things[id] != nil || at == nil || len(f.Boxes) == 0 {
		return nil
	}
	t := &thing{id: id, layer: ecs.WalkerLayer, at: at, boxes: f.Boxes}
	t.walker = &walker{thing: t, figure: f, chain: plane.Fixed}
	t.enclose()
	if p.things[id] = t; ghosts.Get(p.world, id) == nil {
		p.insert(t)
	}
	return t.walker
}

// musterWalkers lists the walkers, taking in new ones and dropping any that are walkers no more.
func (p *World) musterWalkers() {
	p.walkers = p.walkers[:0]
	for id, component := range ecs.Walkers.All(p.world) {
		if len(component.Segments) == 0 {
			continue
		}
		t := p.things[id]
		if t == nil {
			at := ecs.Transforms.Get(p.world, id)
			f := figure{Boxes: []collide.Box{{Centre: at.Position}}, Hip: bounded(component.Hip, 0, largestWalker)}
			t = p.adoptFigure(id, figures.Set(p.world, id, f)).thing
		}
		if t.walker != nil {
			t.walker.Walker = component
			p.walkers = append(p.walkers, t.walker)
		}
	}
	if len(p.walkers) == figures.Len(p.world) {
		return
	}
	for id := range figures.All(p.world) {
		if component := ecs.Walkers.Get(p.world, id); component == nil || len(component.Segments) == 0 {
			figures.Remove(p.world, id)
			if t := p.things[id]; t != nil && t.walker != nil {
				p.withdraw(t)
				delete(p.things, id)
			}
		}
	}
}

// tame brings the numbers that others have written within what the solvers can bear.
func (w *walker) tame() {
	speed := func(v geom.Vec3) geom.Vec3 {
		if !sane(v) {
			return geom.Vec3{}
		}
		return v.Limit(rigid.MaxSpeed)
	}
	w.Wish, w.Thrust, w.Velocity, w.Carried = speed(w.Wish.At(0)).XY(), speed(w.Thrust.At(0)).XY(), speed(w.Velocity), speed(w.Carried)
	w.Mass, w.Hip, w.Step = bounded(w.Mass, minMass, maxMass), bounded(w.Hip, 0, largestWalker), bounded(w.Step, 0, largestWalker)
	w.Response, w.Jump = bounded(w.Response, 0, farthest), bounded(w.Jump, 0, rigid.MaxSpeed)
	if !(w.MaxSlope > 0 && w.MaxSlope < math.Pi/2) {
		w.MaxSlope = ordinarySlope
	}
	if !geom.Finite(w.WishHeading) {
		w.WishHeading = w.heading
	}
	for i := range w.Segments {
		s := &w.Segments[i]
		s.Parent = geom.Clamp(s.Parent, 0, max(0, i-1))
		s.From, s.To, s.Radius = within(s.From, largestWalker), within(s.To, largestWalker), bounded(s.Radius, minRadius, largestWalker)
		s.Bottom, s.Top = within(s.Bottom, largestWalker), bounded(s.Top, minRadius, largestWalker)
		s.Swing, s.Frequency = bounded(s.Swing, 0, math.Pi), bounded(s.Frequency, 0, stiffestDrive)
		s.Rest, s.Bend, s.Spin = within(s.Rest, s.Swing), within(s.Bend, math.Pi), within(s.Spin, fastestTurn)
	}
}

// within returns the value nearest to v that is no further than limit from zero, or zero for NaN.
func within(v, limit float64) float64 {
	switch {
	case v > limit:
		return limit
	case v < -limit:
		return -limit
	case math.IsNaN(v):
		return 0
	}
	return v
}

func (w *walker) place() geom.Vec2 { return w.thing.at.Position.XY() }

// round reports whether the walker is a single disc, whose heading nothing can hinder.
func (w *walker) round() bool {
	return len(w.Segments) == 1 && w.Segments[0].From == 0 && w.Segments[0].To == 0
}

// prepare turns a walker's wishes into a velocity, finds what is near it and wakes what it is about to disturb.
func (p *World) prepare(w *walker) {
	t := w.thing
	w.heading = t.at.Rotation.Heading()
	w.tame()
	w.Feet, w.step = t.at.Position.Z-w.figure.Hip, w.Step
	w.landed, w.Landing, w.Jumped, w.Blocked, w.shoved = bounded(w.Landing, 0, rigid.MaxSpeed), 0, false, false, geom.Vec2{}
	w.touched, w.Touching = append(w.touched[:0], w.Touching...), w.Touching[:0]
	if !t.present || w.Parked || !sane(t.at.Position) || t.id != ecs.PlayerID && !p.surface.holds(w.place()) {
		w.Velocity, w.Jump = geom.Vec3{}, 0
		p.stand(w)
		return
	}
	p.moving = append(p.moving, w)
	w.steer()
	plane.Lay(w.Segments, w.place(), w.heading)
	t.reach = w.reach()
	p.upright.Move(t.leaf, t.reach)
	w.near = p.gather(w.near[:0], t.reach, ecs.Filter{Skip: ecs.WalkerLayer})
	w.near = slices.DeleteFunc(w.near, func(s solid) bool { return p.holds(w, s.thing) })
	p.disturb(w)
}

// holds reports whether a thing, which may be nil, is in a walker's grasp.
func (p *World) holds(w *walker, t *thing) bool {
	if t == nil || t.body == nil || len(t.links) > 0 && t.links[0].toWorld() {
		return false // holding a door by its handle is no way through it
	}
	drive := ecs.Drives.Get(p.world, t.id)
	return drive != nil && drive.Holder == w.thing.id
}

func (w *walker) steer() {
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

// turn returns the spin that takes a walker towards the heading that it wants.
func (w *walker) turn() float64 {
	left := geom.WrapAngle(w.WishHeading - w.heading)
	rate := min(math.Abs(left)/dt, math.Sqrt(2*turnBraking*math.Abs(left)), fastestTurn)
	if w.TurnRate > 0 {
		rate = min(rate, w.TurnRate)
	}
	return math.Copysign(rate, left)
}

// stride returns how far any part of a segment may move sideways in this tick.
func (w *walker) stride(s *ecs.Segment) float64 {
	swing := (math.Abs(s.Spin) + math.Abs(w.Segments[0].Spin)) * max(math.Abs(s.From), math.Abs(s.To))
	return (w.Velocity.XY().Len()+swing)*dt + lookAhead
}

func strip(s *ecs.Segment) collide.Strip {
	return collide.Strip{Start: s.Start, End: s.End, Radius: s.Radius}
}

// band returns the heights between which a segment is stopped by things.
func (w *walker) band(segment int) (low, high float64) {
	s := &w.Segments[segment]
	if low = w.step; segment > 0 {
		low = max(low, s.Bottom)
	}
	return w.Feet + low, w.Feet + max(s.Top, low)
}

// space returns the bounds of a segment between two heights, with room for its stride.
func (w *walker) space(s *ecs.Segment, low, high float64) geom.Bounds {
	room := s.Radius + w.stride(s)
	return geom.Bounds{
		Min: geom.V3(min(s.Start.X, s.End.X)-room, min(s.Start.Y, s.End.Y)-room, low),
		Max: geom.V3(max(s.Start.X, s.End.X)+room, max(s.Start.Y, s.End.Y)+room, high),
	}
}

// reach returns the bounds of everything that a walker could touch in this tick.
func (w *walker) reach() geom.Bounds {
	slack := w.Velocity.Len()*dt + w.step + lookAhead
	reach := geom.Bounds{Min: w.place().At(w.Feet), Max: w.place().At(w.Feet)}.Grow(w.Segments[0].Radius)
	for i := range w.Segments {
		reach = reach.Union(w.space(&w.Segments[i], w.Feet-slack, w.Feet+w.Segments[i].Top+slack))
	}
	return reach
}

// stand puts a walker's pelvis over its feet and its boxes round its segments.
func (p *World) stand(w *walker) {
	t, f := w.thing, w.figure
	if !sane(w.place().At(w.Feet)) {
		return
	}
	t.at.Position.Z, f.Hip = w.Feet+w.Hip, w.Hip
	plane.Lay(w.Segments, w.place(), w.heading)
	f.Boxes = f.Boxes[:0]
	for i := range w.Segments {
		s := &w.Segments[i]
		ahead, bottom := s.End.Sub(s.Start).Normalize(), min(s.Bottom, s.Top)
		if ahead == (geom.Vec2{}) {
			ahead = geom.Facing(w.heading)
		}
		f.Boxes = append(f.Boxes, collide.Box{
			Centre: s.Start.Lerp(s.End, 0.5).At(w.Feet + (bottom+s.Top)/2),
			Axes:   [3]geom.Vec3{{X: ahead.Y, Y: -ahead.X}, ahead.At(0), {Z: 1}},
			Half:   [3]float64{s.Radius, math.Abs(s.To-s.From)/2 + s.Radius, (s.Top - bottom) / 2},
		})
	}
	t.boxes = f.Boxes
	if t.enclose(); t.present {
		p.upright.Move(t.leaf, t.bounds)
	}
}

func (p *World) teleportWalker(id ecs.ID, component *ecs.Walker, at *geom.Transform) {
	heading := at.Rotation.Heading()
	at.Rotation, component.WishHeading = geom.Yaw(heading), heading
	component.Footing = ecs.Footing{Feet: at.Position.Z - component.Hip}
	for i := range component.Segments {
		component.Segments[i].Bend, component.Segments[i].Spin = 0, 0
	}
	if view := ecs.Views.Get(p.world, id); view != nil {
		view.Heading = heading
	}
	if t := p.things[id]; t != nil && t.walker != nil && len(component.Segments) > 0 {
		w := t.walker
		w.Walker, w.heading = component, heading
		w.tame()
		p.stand(w)
	}
}
