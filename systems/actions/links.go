package actions

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

func (m mover) unlink(call *ecs.ActionCall, a asset.Unlink) error {
	other := call.Thing(a.Other)
	if a.Other != "" && other == ecs.None {
		return nil
	}
	for _, id := range call.Things(a.Thing) {
		m.cut(id, other)
	}
	return nil
}

// cut takes away the links between a thing and another, or the world, and returns the last of them, or nil.
func (m mover) cut(id, other ecs.ID) (last *physics.LinkInfo) {
	for _, l := range m.between(id, other) {
		last = &l
		m.physics.Unjoin(l.ID)
	}
	return last
}

// between returns the links between a thing and another, or the world, oldest first.
func (m mover) between(id, other ecs.ID) []physics.LinkInfo {
	return slices.DeleteFunc(m.physics.Links(id), func(l physics.LinkInfo) bool {
		partner := l.B
		if partner == id {
			partner = l.A
		}
		// Whatever cannot move is as good as the world.
		return partner != other && (other != ecs.None || ecs.Bodies.Get(m.world, partner) != nil)
	})
}

func (m mover) link(call *ecs.ActionCall, a asset.Relink) (err error) {
	w, other := m.world, call.Thing(a.Other)
	if a.Other != "" && other == ecs.None {
		return nil
	}
	for _, id := range call.Things(a.Thing) {
		release(w, id)
		release(w, other)
		err = cmp.Or(err, m.relink(id, other, a))
	}
	return err
}

func (m mover) relink(id, other ecs.ID, a asset.Relink) error {
	w, olds := m.world, m.between(id, other)
	name, coupling := w.Name(id), a.Keys.Coupling(*ecs.Transforms.Get(w, id), ecs.Colliders.Get(w, id), m.mass(id))
	isWeld := func(l physics.LinkInfo) bool { return l.Kind == asset.Weld }
	switch first := slices.IndexFunc(olds, func(l physics.LinkInfo) bool { return !isWeld(l) }); {
	case a.Replaces == asset.ReplaceNone && coupling.Kind == asset.Weld && slices.ContainsFunc(olds, isWeld):
		return nil
	case a.Replaces == asset.ReplaceNone:
		olds = nil
	case a.Replaces == asset.ReplaceFirst && first >= 0:
		olds = olds[:first+1]
	}
	for i, old := range olds {
		name = old.Name
		if a.KeepPivot {
			coupling.Pivot = old.Pivot
		}
		if a.Replaces == asset.ReplaceFirst && i == len(olds)-1 && old.A == id {
			return m.physics.Refit(old.ID, coupling)
		}
		m.physics.Unjoin(old.ID)
	}
	_, err := m.physics.Join(name, id, other, coupling)
	return err
}

func (m mover) mass(id ecs.ID) float64 {
	if body := ecs.Bodies.Get(m.world, id); body != nil {
		return body.ScaledMass
	}
	return 0
}

func (m mover) tuneLinks(call *ecs.ActionCall, a asset.TuneLink) error {
	lever := 1.0
	if a.Lever != "" {
		lever = m.travel(call.Thing(a.Lever))
	}
	for _, id := range call.Things(a.Thing) {
		for _, l := range m.physics.Links(id) {
			change := a
			if a.Speed != nil && a.Force == nil && !a.Add && !m.hasOwnMotor(id, l) {
				change.Force = new(asset.DefaultMotorForce(m.mass(id)))
			}
			if c := tuned(l.Coupling, change, lever); c != l.Coupling {
				if err := m.physics.Tune(l.ID, c); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// hasOwnMotor reports whether the level gives a thing a motor or, for one that was made in play, whether its link has one.
func (m mover) hasOwnMotor(id ecs.ID, link physics.LinkInfo) bool {
	if m.world.Object(id) == nil {
		return link.Motor.Force != 0
	}
	return slices.ContainsFunc(m.world.Level.Links, func(l asset.Link) bool { return ecs.ObjectID(l.Object) == id && l.Motor.Force != 0 })
}

func tuned(c asset.Coupling, a asset.TuneLink, lever float64) asset.Coupling {
	change := func(old float64, given *float64, scale float64) float64 {
		switch {
		case given == nil:
			return old
		case a.Add:
			return old + *given*scale
		}
		return *given * scale
	}
	// A motor's direction is the sign of its speed, which here goes with the force so that forces can be summed.
	force := math.Copysign(c.Motor.Force, c.Motor.Speed)
	if a.Speed != nil && !a.Add {
		force = c.Motor.Force
	}
	force, speed, slides := change(force, a.Force, lever), math.Abs(c.Motor.Speed), c.Kind == asset.Slide
	set(&speed, a.Speed)
	set(&slides, a.Slide)
	if a.Speed != nil && !slides {
		speed = geom.Radians(speed)
	}
	c.Motor = asset.Motor{Speed: speed * math.Copysign(1, force), Force: math.Abs(force)}
	c.Damping, c.BreakForce = max(0, change(c.Damping, a.Damping, 1)), max(0, change(c.BreakForce, a.BreakForce, 1))
	if c.Kind.Turns() {
		c.Torque, c.Drag = change(c.Torque, a.Torque, lever), max(0, change(c.Drag, a.Drag, 1))
	}
	return c
}

// travel returns how far a thing has turned on its hinge or moved along its slide.
func (m mover) travel(id ecs.ID) float64 {
	if id == ecs.None {
		return 0
	}
	for _, l := range m.physics.Links(id) {
		if l.Kind == asset.Hinge || l.Kind == asset.Slide {
			return l.Travel
		}
	}
	return 0
}
