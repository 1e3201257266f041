package physics

import (
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// Join links a loose thing to another thing, or to the world if that is [ecs.None], and wakes both.
// Linked things do not collide with each other. Anything without boxes counts as the world.
func (p *World) Join(name string, id, other ecs.ID, coupling asset.Coupling) (ecs.LinkID, error) {
	p.tracker.current(id)
	p.tracker.current(other)
	l, err := p.links.join(p.links.lastID+1, name, id, other, coupling)
	if err != nil {
		return 0, fmt.Errorf("cannot link %q: %w", p.world.Name(id), err)
	}
	p.active.keepAwake(l.a)
	p.active.keepAwake(l.b)
	return l.ID, nil
}

// Unjoin removes a link and wakes what it held.
func (p *World) Unjoin(id ecs.LinkID) { p.links.unjoin(id) }

// SetMotor changes the motor of a hinge or slide.
func (p *World) SetMotor(id ecs.LinkID, motor asset.Motor) {
	if i, found := p.links.find(id); found && checkCoupling(asset.Coupling{Motor: motor}) == nil {
		p.links.all[i].Motor = motor
		p.active.keepAwake(p.links.all[i].a)
	}
}

// Tune gives a link the motor, torque, damping, drag and break force of a coupling, and wakes what it holds.
// Its kind, place, limits and travel stay as they are.
func (p *World) Tune(id ecs.LinkID, coupling asset.Coupling) error {
	i, found := p.links.find(id)
	if !found {
		return fmt.Errorf("there is no link %d", id)
	}
	l := p.links.all[i]
	tuned := l.Coupling
	tuned.Motor, tuned.Damping, tuned.BreakForce = coupling.Motor, coupling.Damping, coupling.BreakForce
	tuned.Torque, tuned.Drag = coupling.Torque, coupling.Drag
	if err := checkCoupling(tuned); err != nil {
		return fmt.Errorf("cannot change link %q: %w", l.Name, err)
	}
	l.Coupling = tuned
	if l.pins() {
		l.a.sleep()
	}
	p.active.keepAwake(l.a)
	p.active.keepAwake(l.b)
	return nil
}

// Refit changes a link to a coupling, and keeps its id. If the freedoms stay the same, so do its place and travel.
// A faulty coupling leaves the link as it was.
func (p *World) Refit(id ecs.LinkID, coupling asset.Coupling) error {
	const alike = 0.999 // the cosine between two axes
	i, found := p.links.find(id)
	if !found {
		return fmt.Errorf("there is no link %d", id)
	}
	old := p.links.all[i]
	if err := checkCoupling(coupling); err != nil {
		return fmt.Errorf("cannot change link %q: %w", old.Name, err)
	}
	along := old.OnA.toWorld(old.a).Rotation.Forward().Dot(coupling.Axis.Normalize()) > alike || !old.travels() && old.Kind != asset.Universal
	if old.Kind == coupling.Kind && old.Slides == coupling.Slides && along && old.Kind != asset.Weld {
		if err := p.Tune(id, coupling); err != nil {
			return err
		}
		old.Min, old.Max, old.Spring, old.Counterweight, old.Floating = coupling.Min, coupling.Max, coupling.Spring, coupling.Counterweight, coupling.Floating
		return nil
	}
	p.links.unjoin(id)
	l, err := p.links.join(id, old.Name, old.A, old.B, coupling)
	if err != nil {
		return fmt.Errorf("cannot change link %q: %w", old.Name, err)
	}
	p.active.keepAwake(l.a)
	return nil
}

// Pinned reports whether a loose thing is frozen, or welded to the world.
func (p *World) Pinned(id ecs.ID) bool {
	c := p.tracker.current(id)
	return c != nil && c.body != nil && (c.body.Frozen || slices.ContainsFunc(c.links, (*link).weldsToWorld))
}

// Hung reports whether a link takes a thing's weight, so that the player can move it however heavy it is.
func (p *World) Hung(id ecs.ID) bool {
	c := p.tracker.current(id)
	return c != nil && c.hung()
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
	for _, l := range p.links.all {
		if id == ecs.None || l.A == id || l.B == id {
			info, at := LinkInfo{l.ID, l.Name, l.A, l.B, l.Coupling, l.Travel}, l.OnB.toWorld(l.b)
			info.Pivot, info.Axis = at.Position, at.Rotation.Forward()
			if l.Floating {
				info.Pivot = l.OnA.toWorld(l.a).Position
			}
			found = append(found, info)
		}
	}
	return found
}
