package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// A walker pushes a thing at pushSpeed, in metres a second, or at pushPerWeight times as many
	// as it outweighs it. So a person who runs at a crate moves it without kicking it away.
	pushSpeed     = 1.3
	pushPerWeight = 0.12
	// minPush is the closing speed, in metres a second, at which a walker wakes a thing.
	minPush = 0.02
	// litterWeight is how many times a walker must outweigh a small thing to kick through it.
	litterWeight = 50.0
	// kickHeight is the share of its step above which a walker kicks litter. It walks over what lies lower.
	kickHeight = 0.4
	// limbShare is the share of a walker's mass that is behind a blow from its head or tail.
	limbShare = 0.1
	// scalp is the depth, in metres, within which a thing is on top of a segment rather than beside it.
	scalp = 0.15
	// heaviestLoad is the most times its own mass that a walker can load a thing with. More makes it jitter.
	heaviestLoad = 15.0
	// landingShare is how much of the momentum of a landing reaches the floor at once. Legs take the rest.
	landingShare = 0.4
	// hardestLanding, in metres a second squared, bounds that force for each kilogram of the floor.
	hardestLanding = 300.0
	// sinkSpeed is the fastest, in metres a second, that a standing walker presses its floor down.
	sinkSpeed = 3.0
)

// shove is a walker's stand-in for one contact with a loose thing.
type shove struct {
	walker *walker
	pair   int
	share  float64
}

// overlooks reports whether a thing is litter to a walker: kicked aside, never stood on or stopped by.
func (w *walker) overlooks(t *thing) bool {
	if t == nil || t.body == nil || t.body.Frozen || len(t.links) > 0 {
		return false
	}
	radius, half := w.Segments[0].Radius, t.boxes[0].Half
	slices.Sort(half[:])
	return t.radius < 2.5*radius && (2*half[1] < radius || t.body.Mass*litterWeight < w.Mass)
}

func (w *walker) standsOn(t *thing) bool { return (w.Grounded || w.Sliding) && w.Floor.ID == t.id }

// push returns the velocity with which a point of a segment bears on a loose thing.
func (w *walker) push(t *thing, s *ecs.Segment, point geom.Vec2) geom.Vec2 {
	arm := point.Sub(w.place())
	velocity := w.Velocity.XY().Add(geom.V2(-arm.Y, arm.X).Scale(s.Spin))
	switch {
	case w.overlooks(t):
		return velocity
	case !w.Grounded || w.PushLimit > 0 && t.body.Mass >= w.PushLimit && len(t.links) == 0:
		return w.Carried.XY()
	}
	limit := max(pushSpeed, pushPerWeight*w.Mass/t.body.Mass)
	return w.Carried.Add(velocity.At(0).Sub(w.Carried).Limit(limit)).XY()
}

// kickBand returns the heights between which a segment pushes a thing.
func (w *walker) kickBand(segment int, t *thing) (low, high float64) {
	if low, high = w.band(segment); segment == 0 && w.overlooks(t) {
		low = w.Feet + w.step*kickHeight
	}
	return low, high
}

// disturb wakes what a walker is about to push, and its floor if it does more than stand.
func (p *World) disturb(w *walker) {
	if w.Jumped || w.Grounded && (w.landed > 0 || w.Wish != geom.Vec2{}) {
		p.stir(p.things[w.Floor.ID])
	}
	for i := range w.near {
		t := w.near[i].thing
		if t == nil || t.body == nil || !t.body.Asleep {
			continue
		}
		for j := range w.Segments {
			s := &w.Segments[j]
			low, high := w.kickBand(j, t)
			p.brush(w, s, &w.near[i].box, low, high, w.stride(s))
			for _, brush := range p.brushes {
				if closing := -w.push(t, s, brush.Point).Dot(brush.Normal); closing > minPush && brush.Gap < touchMargin+closing*dt {
					p.stir(t)
				}
			}
		}
	}
}

// touchWalker adds the contacts between an awake thing and a walker.
func (p *World) touchWalker(t *thing, w *walker) {
	if w.standsOn(t) {
		return
	}
	for part := range t.boxes {
		own := t.solid(part)
		bounds := own.box.Bounds()
		for j := range w.Segments {
			low, high := w.kickBand(j, t)
			if bounds.Min.Z > high-scalp {
				p.touchFromAbove(&own, w, j)
				continue
			}
			s, first := &w.Segments[j], len(p.points)
			p.brush(w, s, &own.box, low, high, margin(t, nil)+w.stride(s)-lookAhead)
			height := geom.Clamp(t.centreOfMass().Z, max(low, bounds.Min.Z), min(high, bounds.Max.Z))
			for _, brush := range p.brushes {
				p.points = append(p.points, collide.Point{Position: brush.Point.At(height), Normal: brush.Normal.At(0).Neg(), Gap: brush.Gap})
			}
			if len(p.brushes) > 0 {
				p.addShove(&own, w, j, first)
			}
		}
	}
}

func (p *World) addShove(own *solid, w *walker, segment, first int) {
	t, share := own.thing, 1.0
	if segment > 0 {
		share = limbShare
	}
	standIn := w.side(segment)
	standIn.mass, standIn.velocity = w.Mass*share, w.push(t, &w.Segments[segment], p.points[first].Position.XY()).At(0)
	standIn.slot = p.solver.Add(rigid.Body{Velocity: standIn.velocity, InverseMass: 1 / (standIn.mass * t.lightness())})
	p.shoves = append(p.shoves, shove{w, len(p.pairs), share})
	p.addPair(p.sideOf(own), standIn, own.box.Centre, first, 0)
}

func (w *walker) side(segment int) side {
	return side{name: name{w.thing.id, int32(segment)}, thing: w.thing, part: segment, material: w.Material}
}

// touchFromAbove lets a thing land on a segment. The top is slippery and does not give.
func (p *World) touchFromAbove(own *solid, w *walker, segment int) {
	const friction = 0.1
	if segment >= len(w.thing.boxes) {
		return
	}
	first := len(p.points)
	p.points = collide.Boxes(p.points, &own.box, &w.thing.boxes[segment], margin(own.thing, nil))
	if len(p.points) == first || p.points[first].Normal.Z < levelEnough {
		p.points = p.points[:first]
		return
	}
	p.shoves = append(p.shoves, shove{w, len(p.pairs), 0})
	p.addPair(p.sideOf(own), w.side(segment), own.box.Centre, first, friction)
}

// addWeight presses a walker's weight, and the force of its landing, on a floor that is awake.
func (p *World) addWeight(w *walker) {
	t := p.things[w.Floor.ID]
	if t == nil || t.slot == rigid.Ground || !w.standsOn(t) || !sane(w.Floor.Point) {
		return
	}
	mass := min(w.Mass*t.lightness(), heaviestLoad*t.body.SolverMass)
	p.solver.Bodies[t.slot].Jolted = true
	j := p.solver.Join(t.slot, rigid.Ground)
	force := mass*ecs.Gravity + min(mass*landingShare*w.landed/dt, hardestLanding*t.body.SolverMass)
	j.Motor(j.Moving(w.Floor.Point, geom.Vec3{Z: -1}, 0), max(sinkSpeed, w.landed), 0, force)
	j.Rows()[0].Impulse = force * rigid.Substep
}

// returnShoves passes what happened to the stand-ins on to their walkers.
func (p *World) returnShoves() {
	for _, s := range p.shoves {
		c, w := &p.pairs[s.pair], s.walker
		if !slices.ContainsFunc(p.solver.Contacts[c.first:][:c.count], func(c rigid.Contact) bool { return c.Total > 0 }) {
			continue
		}
		// Nothing sleeps against a walker, which could leave it hanging in the air.
		c.a.thing.body.Still = 0
		// Two things that each stop a walker do not send it backwards.
		change := p.solver.Bodies[c.b.slot].Velocity.Sub(c.b.velocity).XY().Scale(s.share)
		change = change.Normalize().Scale(max(0, change.Len()-max(0, w.shoved.Dot(change.Normalize()))))
		w.shoved, w.Velocity = w.shoved.Add(change), w.Velocity.Add(change.At(0))
	}
}
