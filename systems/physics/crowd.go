package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/plane"
)

const (
	// partingRate is the share of an overlap, per second, by which walkers and their limbs ease out
	// of things, and partingSpeed the fastest that they do so, in metres a second.
	partingRate  = 10.0
	partingSpeed = 2.5
	// maxShift is the furthest, in metres, that a trunk is set back out of an obstacle in one tick.
	maxShift = 0.3
	// shiftPasses is how many times that goes round the obstacles, for corners.
	shiftPasses = 4
	// hindrance is the cosine between a wish and a surface's push beyond which the walker is blocked.
	hindrance = -0.3
)

// bump is what a contact in the plane is between.
type bump struct {
	a       *walker
	segment int
	// other is the walker or obstacle that it meets. Terrain leaves it zero.
	other solid
	gap   float64
}

// stepWalkers moves the walkers among everything else as it now lies.
func (p *World) stepWalkers() {
	p.formCrowd()
	p.contacts, p.bumps = p.contacts[:0], p.bumps[:0]
	for _, w := range p.moving {
		p.crowd.Pose(w.chain, w.Walker, w.place(), w.heading, w.turn())
		p.meetWalkers(w)
	}
	// Obstacles come last, so that they have the last word over a heavier walker.
	for _, w := range p.moving {
		w.firstBump = len(p.bumps)
		p.meetObstacles(w)
		p.meetCliffs(w)
		w.lastBump = len(p.bumps)
	}
	p.crowd.Solve(p.contacts)
	p.reportBumps()
	for _, w := range p.moving {
		p.crowd.Read(w.chain, w.Walker)
		p.tread(w, w.Velocity.XY().Scale(dt).Add(p.setBack(w)))
		w.swing()
		p.stand(w)
		p.wade(w)
	}
}

// formCrowd rebuilds Chipmunk's bodies if the walkers to be moved, or their chains, have changed.
func (p *World) formCrowd() {
	same := p.crowd != nil && p.crowd.Len() == len(p.moving)
	for i, w := range p.moving {
		same = same && w.chain == i && slices.EqualFunc(w.parents, w.Segments, func(parent int, s ecs.Segment) bool { return parent == s.Parent })
	}
	if same {
		return
	}
	for _, w := range p.walkers {
		w.chain = plane.Fixed
	}
	components := make([]*ecs.Walker, len(p.moving))
	for i, w := range p.moving {
		components[i], w.chain, w.parents = w.Walker, i, w.parents[:0]
		for _, s := range w.Segments {
			w.parents = append(w.parents, s.Parent)
		}
	}
	p.crowd = plane.NewCrowd(components)
}

func (p *World) addBump(b bump, other plane.Part, brush collide.Brush) {
	speed := -brush.Gap / dt
	if b.gap = brush.Gap; brush.Gap < 0 {
		speed = min(-brush.Gap*partingRate, partingSpeed)
		if b.segment == 0 && b.other.layer() != ecs.WalkerLayer {
			speed = 0 // setBack parts these without leaving any speed
		}
	}
	p.bumps = append(p.bumps, b)
	p.contacts = append(p.contacts, plane.Contact{
		A: plane.Part{Chain: b.a.chain, Segment: b.segment}, B: other, Point: brush.Point, Normal: brush.Normal, Speed: speed,
	})
}

// meetWalkers adds the contacts with later walkers, and with those that are not moved.
func (p *World) meetWalkers(w *walker) {
	p.foundThings = slices.DeleteFunc(p.upright.Within(p.foundThings[:0], w.thing.reach), func(t *thing) bool {
		return t.walker.chain != plane.Fixed && t.id <= w.thing.id || !t.reach.Overlaps(w.thing.reach)
	})
	slices.SortFunc(p.foundThings, byID)
	for _, t := range p.foundThings {
		other := t.walker
		for i := range w.Segments {
			low, high := w.band(i)
			for j := range other.Segments {
				if otherLow, otherHigh := other.band(j); otherLow > high || otherHigh < low {
					continue
				}
				own, theirs := &w.Segments[i], &other.Segments[j]
				if brush := collide.Strips(strip(own), strip(theirs)); brush.Gap < w.stride(own)+other.stride(theirs) {
					met := solid{name: name{t.id, int32(j)}, thing: t, part: j}
					p.addBump(bump{a: w, segment: i, other: met}, plane.Part{Chain: other.chain, Segment: j}, brush)
				}
			}
		}
	}
}

// brush fills the brushes with where a segment is within margin of a box, between two heights.
func (p *World) brush(w *walker, s *ecs.Segment, box *collide.Box, low, high, margin float64) {
	p.brushes = p.brushes[:0]
	if space := w.space(s, low, high); space.Grow(margin).Overlaps(box.Bounds()) {
		p.outline.SliceBox(box, low, high)
		p.brushes = p.outline.Strip(p.brushes, strip(s), margin)
	}
}

func (p *World) meetObstacles(w *walker) {
	w.near = slices.DeleteFunc(w.near, func(s solid) bool { return w.overlooks(s.thing) })
	for i := range w.near {
		obstacle := &w.near[i]
		if obstacle.thing != nil {
			obstacle.box = obstacle.thing.boxes[obstacle.part] // it may have moved since it was found
		}
		for j := range w.Segments {
			low, high := w.band(j)
			p.brush(w, &w.Segments[j], &obstacle.box, low, high, w.stride(&w.Segments[j]))
			for _, brush := range p.brushes {
				p.addBump(bump{a: w, segment: j, other: *obstacle}, plane.Part{Chain: plane.Fixed}, brush)
			}
		}
	}
}

// meetCliffs keeps the trunk, and whatever is ahead of it, out of ground that is too steep to climb.
func (p *World) meetCliffs(w *walker) {
	terrain := p.surface.terrain
	if terrain == nil {
		return
	}
	for j := range w.Segments {
		s := &w.Segments[j]
		if j > 0 && s.To < s.From {
			continue
		}
		low, high := w.band(j)
		space := w.space(s, low, high)
		if p.surface.slopes.steepest(space) < math.Tan(w.MaxSlope) {
			continue
		}
		for i := range terrain.Within(space.Min.XY(), space.Max.XY()) {
			a, b, c := terrain.Corners(i)
			if max(a.Z, b.Z, c.Z) < low || collide.UpNormal(a, b, c).Z >= math.Cos(w.MaxSlope) {
				continue
			}
			p.outline.SliceTriangle([3]geom.Vec3{a, b, c}, low, high)
			p.brushes = p.outline.Strip(p.brushes[:0], strip(s), w.stride(s))
			downhill := collide.UpNormal(a, b, c).XY()
			for _, brush := range p.brushes {
				// Only its face is a wall. Its other edges are where it joins more ground.
				if brush.Normal.Dot(downhill) > 0 {
					p.addBump(bump{a: w, segment: j}, plane.Part{Chain: plane.Fixed}, brush)
				}
			}
		}
	}
}

// setBack returns the shift that takes a walker's trunk out of whatever it would end the tick in.
func (p *World) setBack(w *walker) (shift geom.Vec2) {
	for range shiftPasses {
		for i := w.firstBump; i < w.lastBump; i++ {
			if b, c := &p.bumps[i], &p.contacts[i]; b.segment == 0 {
				speed := w.Velocity.XY().Dot(c.Normal) + w.Segments[0].Spin*c.Point.Sub(w.place()).Cross(c.Normal)
				shift = shift.Add(c.Normal.Scale(max(0, -(b.gap + speed*dt + shift.Dot(c.Normal)))))
			}
		}
	}
	return shift.At(0).Limit(maxShift).XY()
}

// swing turns a walker's segments by their spins.
func (w *walker) swing() {
	if trunk := &w.Segments[0]; w.round() && !(w.TurnRate > 0) {
		w.heading, trunk.Spin = w.WishHeading, 0
	} else {
		w.heading += trunk.Spin * dt
	}
	w.thing.at.Rotation = geom.Yaw(geom.WrapAngle(w.heading))
	for i := 1; i < len(w.Segments); i++ {
		s := &w.Segments[i]
		s.Bend += (s.Spin - w.Segments[s.Parent].Spin) * dt
	}
}

// reportBumps sends a contact for each segment and thing that pressed on each other.
func (p *World) reportBumps() {
	for i := range p.contacts {
		b, c := &p.bumps[i], &p.contacts[i]
		if c.Impulse <= 0 {
			continue
		}
		began := b.a.meet(b.other.ID, c.Normal)
		if t := b.other.thing; t != nil && t.walker != nil {
			t.walker.meet(b.a.thing.id, c.Normal.Scale(-1))
		} else if t != nil && t.body != nil && !t.body.Asleep {
			continue // the solver in space has reported it
		}
		low, high := b.a.band(b.segment)
		contact := ecs.Contact{
			A: b.a.thing.id, B: b.other.ID, PartA: b.segment, PartB: b.other.part, MaterialA: b.a.Material,
			Point: c.Point.At((low + high) / 2), Normal: c.Normal.At(0), Began: began,
			Impulse: c.Impulse, Closing: max(0, c.Closing), Sliding: c.Sliding, Energy: c.Impulse * max(0, c.Closing) / 2,
		}
		if b.other.prefab != nil {
			contact.Point.Z = b.other.box.Closest(contact.Point).Z
		}
		if b.other.name == (name{}) {
			contact.MaterialB, _ = p.surface.at(c.Point)
		} else {
			contact.MaterialB = p.material(&b.other)
		}
		ecs.Contacts.Send(p.world, contact)
	}
}

// meet notes that something pushed a walker, and reports whether that is new.
func (w *walker) meet(id ecs.ID, normal geom.Vec2) (began bool) {
	w.Blocked = w.Blocked || w.Wish.Normalize().Dot(normal) < hindrance
	if slices.Contains(w.Touching, id) {
		return false
	}
	w.Touching = append(w.Touching, id)
	return !slices.Contains(w.touched, id)
}
