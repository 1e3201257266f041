package physics

import (
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// gripDrift is how far, in metres, a contact may move over a box between ticks and keep its impulse.
	gripDrift = 0.04
	// deep is an overlap, in metres, greater than any blow leaves.
	deep = 0.1
)

// key names a pair of boxes.
type key struct {
	A name `cbor:"A"`
	B name `cbor:"B"`
}

func (k key) before(other key) bool {
	if k.A != other.A {
		return k.A.number() < other.A.number()
	}
	return k.B.number() < other.B.number()
}

// touch is a pair that pressed on each other, with the range of its points in the saved grips.
type touch struct {
	Key   key `cbor:"Key"`
	First int `cbor:"First"`
	Count int `cbor:"Count"`
}

// grip is a point of contact, as the next tick needs it to start from the same impulse.
type grip struct {
	Offset  geom.Vec3 `cbor:"Offset"` // from the centre of box A
	Impulse geom.Vec3 `cbor:"Impulse"`
}

// side is one party to a contact.
type side struct {
	name
	thing    *thing // nil for terrain and scattered boxes
	part     int
	material string
	slot     int
	// mass is its true mass, or zero if it cannot be moved.
	mass float64
	// start is its motion before the solver ran.
	velocity, spin geom.Vec3
}

// pair is two boxes in contact in this tick. Box A is on an awake loose thing.
type pair struct {
	a, b   side
	centre geom.Vec3 // of box A
	// first and count give its range in both the points and the solver's contacts.
	first, count int
	began        bool
}

func (c *pair) key() key { return key{c.a.name, c.b.name} }

// restore checks the saved state as far as using it could otherwise panic.
func (p *World) restore(saved state) error {
	for _, t := range saved.Touches {
		if t.First < 0 || t.Count < 0 || t.First > len(saved.Grips) || t.Count > len(saved.Grips)-t.First {
			return errors.New("a contact refers to points that are not there")
		}
	}
	if slices.ContainsFunc(saved.Grips, func(g grip) bool { return !sane(g.Offset) || !sane(g.Impulse) }) {
		return errors.New("a contact is not finite")
	}
	if slices.ContainsFunc(saved.Links, func(l *link) bool { return l == nil || !l.sound() }) {
		return errors.New("a link is missing or not finite")
	}
	p.state = saved
	return nil
}

// findContacts pairs an awake thing with everything near it that has not had its turn.
func (p *World) findContacts(t *thing) {
	t.paired = true
	for _, l := range t.links {
		p.rouse(l.partner(t))
	}
	p.touchTerrain(t)
	p.search(t.reach, geom.Vec3{}, ecs.Filter{})
	p.foundThings = slices.DeleteFunc(p.foundThings, func(o *thing) bool {
		return o.paired || !o.reach.Overlaps(t.reach) || t.passes(o.id) || t.isHand && o.passes(t.id)
	})
	p.sortFound()
	p.found = p.appendScattered(p.found[:0], t.reach)
	for i := range p.found {
		for part := range t.boxes {
			own := t.solid(part)
			p.touchBoxes(&own, &p.found[i])
		}
	}
	for _, other := range p.foundThings {
		if other.walker != nil {
			p.touchWalker(t, other.walker)
		} else {
			p.touchThings(t, other)
		}
	}
}

// passes reports whether a loose thing goes through an entity: its holder, or one that a link excuses.
func (t *thing) passes(id ecs.ID) bool {
	if id == ecs.None {
		return false
	}
	if t.isHand {
		return id == t.id
	}
	return t.drive != nil && t.drive.Holder == id ||
		slices.ContainsFunc(t.links, func(l *link) bool { return l.A == id || l.B == id || slices.Contains(l.Frame, id) })
}

func (p *World) touchThings(a, b *thing) {
	// Whichever has its turn first, a pair is put the same way round, so that it is found again.
	if b.id < a.id && !a.isHand && p.movable(b) {
		a, b = b, a
	}
	for i := range a.boxes {
		own := a.solid(i)
		for j := range b.boxes {
			other := b.solid(j)
			p.touchBoxes(&own, &other)
		}
	}
}

// margin returns the widest gap that two things could close in this tick. The second may be nil.
func margin(a, b *thing) float64 {
	velocity := a.body.Velocity
	if b != nil && b.body != nil {
		velocity = velocity.Sub(b.body.Velocity)
	}
	return touchMargin + velocity.Len()*dt + a.slack() + b.slack()
}

func (p *World) touchBoxes(a, b *solid) {
	first := len(p.points)
	p.points = collide.Boxes(p.points, &a.box, &b.box, margin(a.thing, b.thing))
	// A thing that only flies past does not wake another.
	meets := func(point collide.Point) bool {
		closing := b.thing.velocityAt(point.Position).Sub(a.thing.velocityAt(point.Position)).Dot(point.Normal)
		return point.Gap <= touchMargin || point.Gap <= touchMargin+closing*dt
	}
	if len(p.points) == first || p.entombs(a.thing, p.points[first]) {
		p.points = p.points[:first]
		return
	}
	if asleep := a.thing.body.Asleep || b.thing != nil && b.thing.body != nil && b.thing.body.Asleep; asleep &&
		slices.ContainsFunc(p.points[first:], meets) {
		p.rouse(a.thing)
		p.rouse(b.thing)
	}
	p.addPair(p.sideOf(a), p.sideOf(b), a.box.Centre, first, math.Sqrt(frictionOf(a.prefab)*frictionOf(b.prefab)))
}

// entombs reports whether a level has put a thing so far inside a box that it is better left there:
// wholly within it, or where the way out is down into the ground.
func (p *World) entombs(t *thing, point collide.Point) bool {
	if point.Gap < -2*t.radius-2*deep {
		return true
	}
	if point.Gap > -deep || point.Normal.Z > -levelEnough {
		return false
	}
	exit := point.Position.AddScaled(point.Normal, -point.Gap)
	height, over := p.surface.terrain.Height(exit.XY())
	return over && exit.Z < height-deep
}

func (p *World) touchTerrain(t *thing) {
	if p.surface.terrain == nil || slices.ContainsFunc(t.links, func(l *link) bool { return l.Sunk }) {
		return
	}
	gradient := p.surface.slopes.steepest(t.bounds)
	for part := range t.boxes {
		first, own := len(p.points), t.solid(part)
		if p.points = collide.Terrain(p.points, &own.box, p.surface.terrain, gradient, margin(t, nil)); len(p.points) > first {
			material, friction := p.surface.at(p.points[first].Position.XY())
			p.addPair(p.sideOf(&own), side{material: material}, own.box.Centre, first, math.Sqrt(frictionOf(t.prefab)*friction))
		}
	}
}

func (p *World) sideOf(s *solid) side {
	made := side{name: s.name, thing: s.thing, part: s.part, material: p.material(s)}
	if t := s.thing; t != nil && t.slot != rigid.Ground {
		made.slot, made.mass, made.velocity, made.spin = t.slot, t.body.Mass, t.body.Velocity, t.body.Spin
		if t.isHand {
			made.Part, made.part = ecs.HandPart, ecs.HandPart
		}
	}
	return made
}

// addPair gives the solver the points from first on, each with the impulse that it had in the last tick.
func (p *World) addPair(a, b side, centre geom.Vec3, first int, friction float64) {
	c := pair{a: a, b: b, centre: centre, first: first, count: len(p.points) - first}
	old, wanted := p.state.Touches, c.key()
	i := sort.Search(len(old), func(i int) bool { return !old[i].Key.before(wanted) })
	var grips []grip
	if c.began = i == len(old) || old[i].Key != wanted; !c.began {
		grips = p.state.Grips[old[i].First:][:old[i].Count]
	}
	p.warm = p.warm[:0]
	for i := first; i < len(p.points); i++ {
		p.warm = append(p.warm, takeGrip(grips, p.points[i].Position.Sub(centre)))
	}
	p.solver.Touch(a.slot, b.slot, p.points[first:], p.warm, friction)
	p.pairs = append(p.pairs, c)
}

// takeGrip returns the impulse of the nearest old point, if it is near enough, and empties that point.
func takeGrip(grips []grip, offset geom.Vec3) (impulse geom.Vec3) {
	nearest, least := -1, gripDrift*gripDrift
	for i := range grips {
		if drift := grips[i].Offset.Sub(offset); drift.Dot(drift) < least {
			nearest, least = i, drift.Dot(drift)
		}
	}
	if nearest >= 0 {
		impulse, grips[nearest].Impulse = grips[nearest].Impulse, geom.Vec3{}
	}
	return impulse
}

// reportContacts keeps the impulses for the next tick and sends an event for each pair that pressed.
func (p *World) reportContacts() {
	touches, grips := p.state.Touches[:0], p.state.Grips[:0]
	for i := range p.pairs {
		c := &p.pairs[i]
		first, total := len(grips), 0.0
		var middle collide.Point
		for j := c.first; j < c.first+c.count; j++ {
			solved, point := &p.solver.Contacts[j], &p.points[j]
			if impulse := solved.Impulse(); (solved.Total > 0 || impulse != geom.Vec3{}) && sane(impulse) {
				grips = append(grips, grip{point.Position.Sub(c.centre), impulse})
				middle.Position = middle.Position.AddScaled(point.Position.AddScaled(point.Normal, -point.Gap), solved.Total)
				middle.Normal = middle.Normal.AddScaled(point.Normal, solved.Total)
				total += solved.Total
			}
		}
		if total == 0 {
			continue
		}
		pressed, event := c.key(), p.describe(c, middle.Position.Scale(1/total), middle.Normal.Normalize(), total)
		if event.Closing > rigid.BlowSpeed {
			grips = grips[:first] // to start from the impulse of a blow would be to bounce
		}
		touches = append(touches, touch{pressed, first, len(grips) - first})
		ecs.Contacts.Send(p.world, event)
	}
	slices.SortFunc(touches, func(a, b touch) int {
		if a.Key.before(b.Key) {
			return -1
		}
		return 1 // no two keys are the same
	})
	p.state.Touches, p.state.Grips = touches, grips
}

func (p *World) describe(c *pair, point, normal geom.Vec3, impulse float64) ecs.Contact {
	a, b := &p.solver.Bodies[c.a.slot], &p.solver.Bodies[c.b.slot]
	before := c.a.velocity.Add(c.a.spin.Cross(point.Sub(a.Centre))).Sub(c.b.velocity).Sub(c.b.spin.Cross(point.Sub(b.Centre)))
	after := a.VelocityAt(point).Sub(b.VelocityAt(point))
	if give := inverse(c.a.mass) + inverse(c.b.mass); give > 0 {
		impulse *= (a.InverseMass + b.InverseMass) / give
	}
	closing := max(0, -before.Dot(normal))
	if c.a.slot == rigid.Ground {
		c.a, c.b, normal = c.b, c.a, normal.Neg()
	}
	return ecs.Contact{
		A: c.a.ID, B: c.b.ID, PartA: c.a.part, PartB: c.b.part, MaterialA: c.a.material, MaterialB: c.b.material,
		Point: point, Normal: normal, Began: c.began, Impulse: impulse, Closing: closing,
		Sliding: after.AddScaled(normal, -after.Dot(normal)).Len(), Energy: impulse * (closing + max(0, -after.Dot(normal))) / 2,
	}
}

// inverse returns one over a mass, where zero stands for an endless one.
func inverse(mass float64) float64 {
	if mass == 0 {
		return 0
	}
	return 1 / mass
}
