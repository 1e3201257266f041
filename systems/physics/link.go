package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// maxRows is the most rows that a link has in the solver: five locks, a spring, a damper, a motor and two limits.
const maxRows = 10

// link is a joint between a loose thing, A, and another thing or the world, B.
type link struct {
	ID   ecs.LinkID `cbor:"ID"`
	Name string     `cbor:"Name"`
	A    ecs.ID     `cbor:"A"`
	B    ecs.ID     `cbor:"B"`
	asset.Coupling
	// OnA and OnB are the link's own frame, whose Y is its axis, as each side carries it.
	OnA      frame            `cbor:"OnA"`
	OnB      frame            `cbor:"OnB"`
	Travel   float64          `cbor:"Travel"`
	Impulses [maxRows]float64 `cbor:"Impulses"`
	// Frame lists the fixed things that A touched when it was linked to the world, and Sunk says
	// whether it touched the terrain. It passes through those, or a door would bind in its frame.
	Frame []ecs.ID `cbor:"Frame"`
	Sunk  bool     `cbor:"Sunk"`

	a *thing `cbor:"-"`
	b *thing `cbor:"-"` // nil for the world
}

type frame struct {
	Position geom.Vec3 `cbor:"Position"`
	Rotation geom.Quat `cbor:"Rotation"`
}

// on returns the frame in the world, as a thing carries it.
func (f frame) on(t *thing) frame {
	if t == nil {
		return f
	}
	return frame{t.at.Position.Add(t.at.Rotation.Rotate(f.Position)), t.at.Rotation.Mul(f.Rotation)}
}

// within is the inverse of on.
func (f frame) within(t *thing) frame {
	if t == nil {
		return f
	}
	undo := t.at.Rotation.Inverse()
	return frame{undo.Rotate(f.Position.Sub(t.at.Position)), undo.Mul(f.Rotation)}
}

func (l *link) partner(t *thing) *thing {
	if t == l.a {
		return l.b
	}
	return l.a
}

func (l *link) toWorld() bool      { return l.b == nil || l.b.layer != ecs.LooseLayer }
func (l *link) weldsToWorld() bool { return l.Kind == asset.Weld && l.toWorld() }

// pins reports whether the link holds its thing so fast that it need not be simulated.
func (l *link) pins() bool { return l.weldsToWorld() && l.BreakForce == 0 }

func (l *link) sound() bool {
	sum := l.Travel
	for _, impulse := range l.Impulses {
		sum += math.Abs(impulse)
	}
	return checkCoupling(l.Coupling) == nil && geom.Finite(sum) &&
		sane(l.OnA.Position) && sane(l.OnB.Position) && l.OnA.Rotation.Finite() && l.OnB.Rotation.Finite()
}

func checkCoupling(c asset.Coupling) error {
	switch {
	case c.Kind > asset.Ball:
		return fmt.Errorf("%d is no kind of link", c.Kind)
	case !sane(c.Pivot) || !sane(c.Axis) || !sane(geom.V3(c.Min, c.Max, c.BreakForce)) ||
		!sane(geom.V3(c.Damping, c.Spring, 0)) || !sane(geom.V3(c.Motor.Speed, c.Motor.Force, 0)):
		return errors.New("its numbers must be finite and at most 1e9")
	case (c.Kind == asset.Hinge || c.Kind == asset.Slide) && c.Axis.Normalize() == geom.Vec3{}:
		return errors.New("its axis has no direction")
	case c.Min > c.Max:
		return errors.New("its least travel is above its greatest")
	case min(c.Damping, c.Spring, c.Motor.Force, c.BreakForce) < 0:
		return errors.New("its damping, spring and forces cannot be negative")
	}
	return nil
}

// Check returns the first fault in a level's links. [New] leaves faulty links out.
func Check(level *asset.Level) error {
	for i, l := range level.Links {
		err := checkCoupling(l.Coupling)
		switch {
		case l.Object < 0 || l.Object >= len(level.Objects) || l.Other < asset.ToWorld || l.Other >= len(level.Objects):
			err = errors.New("it names an object that the level lacks")
		case l.Object == l.Other:
			err = errors.New("it joins an object to itself")
		case !isLoose(level.Objects[l.Object].Prefab):
			err = fmt.Errorf("%q is not a loose thing with boxes", level.Objects[l.Object].Name)
		}
		if err != nil {
			return fmt.Errorf("link %d (%q): %w", i+1, l.Name, err)
		}
	}
	return nil
}

func isLoose(prefab *asset.Prefab) bool {
	return prefab != nil && prefab.Loose && len(prefab.Boxes) > 0 && prefab.Species == nil
}

func (p *World) joinLevel() {
	for i, given := range p.world.Level.Links {
		other := ecs.None
		if given.Other != asset.ToWorld {
			other = ecs.ObjectID(given.Other)
		}
		p.state.LastLink = ecs.LinkID(i)
		if l, err := p.join(given.Name, ecs.ObjectID(given.Object), other, given.Coupling); err == nil && l.driven() {
			p.stir(l.a)
		}
	}
	p.state.LastLink = ecs.LinkID(len(p.world.Level.Links))
}

// Join links a loose thing to another thing, or to the world if that is [ecs.None], and wakes both.
// Linked things do not collide with each other. Anything without boxes counts as the world.
func (p *World) Join(name string, id, other ecs.ID, coupling asset.Coupling) (ecs.LinkID, error) {
	l, err := p.join(name, id, other, coupling)
	if err != nil {
		return 0, fmt.Errorf("cannot link %q: %w", p.world.Name(id), err)
	}
	p.stir(l.a)
	p.stir(l.b)
	return l.ID, nil
}

func (p *World) join(name string, id, other ecs.ID, coupling asset.Coupling) (*link, error) {
	if err := checkCoupling(coupling); err != nil {
		return nil, err
	}
	switch {
	case other != ecs.None && !p.world.Exists(other):
		return nil, fmt.Errorf("entity %d is not in the world", other)
	case ecs.Walkers.Get(p.world, other) != nil:
		return nil, fmt.Errorf("%q walks, and links hold only things", p.world.Name(other))
	case id == other:
		return nil, errors.New("a thing cannot be linked to itself")
	}
	coupling.Axis = coupling.Axis.Normalize()
	l := &link{ID: p.state.LastLink + 1, Name: name, A: id, B: other, Coupling: coupling}
	if !p.attach(l) {
		return nil, errors.New("it is not a solid, loose thing with boxes")
	}
	own := frame{coupling.Pivot, geom.IdentityQuat()}
	if coupling.Axis != (geom.Vec3{}) {
		own.Rotation = geom.Between(geom.Vec3{Y: 1}, coupling.Axis)
	}
	l.OnA, l.OnB = own.within(l.a), own.within(l.b)
	if l.pins() {
		l.a.stop()
	} else if l.toWorld() && l.Kind != asset.Ball {
		p.findFrame(l)
	}
	p.state.LastLink, p.state.Links = l.ID, append(p.state.Links, l)
	return l, nil
}

// attach ties a link to its things, and reports whether it has any to hold.
func (p *World) attach(l *link) bool {
	if l.a, l.b = p.things[l.A], p.things[l.B]; l.a == nil || l.a.body == nil || !l.a.present || l.a == l.b {
		return false
	}
	if l.b != nil && l.b.walker != nil {
		l.b = nil
	}
	l.a.links = append(l.a.links, l)
	if l.b != nil {
		l.b.links = append(l.b.links, l)
	}
	return true
}

// findFrame notes what a thing binds against as it hangs. What it only rests on, it still collides
// with, unless it moves level, when resting on a floor would do nothing but drag.
func (p *World) findFrame(l *link) {
	reach := -touchMargin / 2
	if l.isDoor() {
		reach = touchMargin / 20
	}
	for part := range l.a.boxes {
		box := &l.a.boxes[part]
		p.found = p.gather(p.found[:0], l.a.bounds.Grow(touchMargin+2*box.Thinnest()), ecs.Filter{Skip: ^ecs.FixedLayer})
		for i := range p.found {
			if s := &p.found[i]; (collide.Gap(box, &s.box) < reach || l.hangsOn(box, &s.box)) && !slices.Contains(l.Frame, s.ID) {
				l.Frame = append(l.Frame, s.ID)
			}
		}
		if p.surface.terrain != nil && len(collide.Terrain(nil, box, p.surface.terrain, p.surface.slopes.steepest(l.a.bounds), reach)) > 0 {
			l.Sunk = true
		}
	}
}

// hangsOn reports whether a fixed box is the post of a hinged door: so near the hinge that the
// leaf, by its thickness, would strike it in turning.
func (l *link) hangsOn(leaf, post *collide.Box) bool {
	if l.Kind != asset.Hinge || !l.isDoor() {
		return false
	}
	hinge := l.OnB.Position.XY().At(leaf.Centre.Z)
	return post.Closest(hinge).Dist(hinge) < 2*leaf.Thinnest()
}

func (p *World) findLink(id ecs.LinkID) (int, bool) {
	return slices.BinarySearchFunc(p.state.Links, id, func(l *link, id ecs.LinkID) int { return cmp.Compare(l.ID, id) })
}

// Unjoin removes a link and wakes what it held.
func (p *World) Unjoin(id ecs.LinkID) {
	i, found := p.findLink(id)
	if !found {
		return
	}
	l := p.state.Links[i]
	p.state.Links = slices.Delete(p.state.Links, i, i+1)
	for _, t := range [2]*thing{l.a, l.b} {
		if t != nil {
			t.links = slices.DeleteFunc(t.links, func(other *link) bool { return other == l })
			p.stir(t)
		}
	}
}

func (p *World) unjoinAll(id ecs.ID) {
	for _, l := range p.Links(id) {
		p.Unjoin(l.ID)
	}
}

// SetMotor changes the motor of a hinge or slide.
func (p *World) SetMotor(id ecs.LinkID, motor asset.Motor) {
	if i, found := p.findLink(id); found && checkCoupling(asset.Coupling{Motor: motor}) == nil {
		p.state.Links[i].Motor = motor
		p.stir(p.state.Links[i].a)
	}
}

// LinkInfo describes a link as it now is.
type LinkInfo struct {
	ID   ecs.LinkID
	Name string
	A, B ecs.ID
	asset.Coupling
	Travel float64
}

// Links returns the links of an entity, or all of them for [ecs.None], in id order.
func (p *World) Links(id ecs.ID) []LinkInfo {
	var found []LinkInfo
	for _, l := range p.state.Links {
		if id == ecs.None || l.A == id || l.B == id {
			info, at := LinkInfo{l.ID, l.Name, l.A, l.B, l.Coupling, l.Travel}, l.OnB.on(l.b)
			info.Pivot, info.Axis = at.Position, at.Rotation.Forward()
			found = append(found, info)
		}
	}
	return found
}
