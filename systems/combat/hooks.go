package combat

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// observers keep health in step with vitals and scale, and rounds with guns.
func (c *Combat) observers() []ecs.Observer {
	w := c.world
	return []ecs.Observer{
		ecs.Vitals.Observe(ecs.Hooks[asset.Vitals]{
			Added:   func(id ecs.ID, _ *asset.Vitals) { addDerived(w, id, ecs.Healths) },
			Changed: c.vitalsChanged,
			Removed: func(id ecs.ID, _ *asset.Vitals) { ecs.Healths.Remove(w, id) },
		}),
		ecs.Healths.Observe(ecs.Hooks[ecs.Health]{
			Added:   func(id ecs.ID, _ *ecs.Health) { victims.Set(w, id, victim{Vigour: ecs.VigourOf(w, id)}) },
			Removed: c.healthRemoved,
		}),
		ecs.Transforms.Observe(ecs.Hooks[geom.Transform]{Replaced: func(id ecs.ID, _ *geom.Transform) { c.followScale(id) }}),
		ecs.Guns.Observe(ecs.Hooks[asset.Gun]{
			Added:   func(id ecs.ID, _ *asset.Gun) { addDerived(w, id, ecs.Magazines) },
			Changed: c.gunChanged,
			Removed: func(id ecs.ID, _ *asset.Gun) { ecs.Magazines.Remove(w, id) },
		}),
	}
}

// addDerived gives an entity the starting value of a component that is derived from another, unless it has one.
func addDerived[T any](w *ecs.World, id ecs.ID, component *ecs.Component[T]) {
	if start := component.Original(w, id); start != nil && !component.Has(w, id) {
		component.Set(w, id, *start)
	}
}

// vitalsChanged passes new limits on to health, which keeps its share of the points.
func (c *Combat) vitalsChanged(id ecs.ID, old, now *asset.Vitals) {
	health := ecs.Healths.Get(c.world, id)
	if health == nil {
		return
	}
	c.followScale(id)
	vigour := ecs.VigourOf(c.world, id)
	if most := clampPoints(now.Points * vigour); now.Points != old.Points {
		health.Points, health.Max = health.Fraction()*most, most
	}
	if now.Regeneration != old.Regeneration {
		health.Regeneration = clampPoints(now.Regeneration * vigour)
	}
}

// healthRemoved forgets an entity's wounds. A player who can no longer be hurt gets up.
func (c *Combat) healthRemoved(id ecs.ID, _ *ecs.Health) {
	victims.Remove(c.world, id)
	if id != ecs.PlayerID {
		return
	}
	c.state.Blows, c.state.Darkened = nil, false
	if control := ecs.Controls.Get(c.world, id); control != nil {
		control.Limp = false
	}
	if view := ecs.Views.Get(c.world, id); view != nil {
		view.Flash, view.Jolt = color.NRGBA{}, geom.Vec3{}
	}
}

// gunChanged gives a gun that has not been fired the rounds that it now starts with.
func (c *Combat) gunChanged(id ecs.ID, old, now *asset.Gun) {
	if magazine := ecs.Magazines.Get(c.world, id); magazine != nil && magazine.Rounds == old.Rounds {
		magazine.Rounds = now.Rounds
	}
}

// vitals returns those of an entity. One with none has no team or armour, and does no harm.
func (c *Combat) vitals(id ecs.ID) asset.Vitals {
	if vitals := ecs.Vitals.Get(c.world, id); vitals != nil {
		return *vitals
	}
	return asset.Vitals{}
}

// loaded limits saved points to a maximum that the files may have lowered since, and makes sure that a harm can be blamed.
func (c *Combat) loaded() {
	if c.state.Format1Pain > 0 {
		c.state.Format1Pain, c.state.Darkened = 0, true // so that its flash is cleared
	}
	for id, health := range ecs.Healths.All(c.world) {
		health.Points = min(health.Points, health.Max)
		if !victims.Has(c.world, id) {
			victims.Set(c.world, id, victim{})
		}
	}
}

// followScale keeps an animal's health in step with its scale, so that it is as hurt and as drugged as it was.
func (c *Combat) followScale(id ecs.ID) {
	v := victims.Get(c.world, id)
	if v == nil {
		return
	}
	vigour := ecs.VigourOf(c.world, id)
	if health := ecs.Healths.Get(c.world, id); health != nil && v.Vigour > 0 && vigour != v.Vigour {
		*health = health.Scaled(vigour / v.Vigour)
	}
	v.Vigour = vigour
}
