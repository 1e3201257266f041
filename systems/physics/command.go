package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

// Impulse strikes a loose thing or a walker at a point, in newton seconds. It acts on a loose
// thing's solver mass, which is why a pistol can topple a heavy thing from a Trespasser level.
func (p *World) Impulse(id ecs.ID, point, impulse geom.Vec3) {
	if !inRange(point) || !inRange(impulse) {
		return
	}
	if r := p.ragdolls.current(id); r != nil {
		p.ragdolls.strike(r, point, impulse)
	} else if walker := ecs.Walkers.Get(p.world, id); walker != nil {
		p.SetVelocity(id, walker.Velocity.AddScaled(impulse, 1/geom.ClampFinite(walker.Mass, minMass, maxMass)), geom.Vec3{})
	} else if c := p.tracker.current(id); p.active.movable(c) {
		p.active.keepAwake(c)
		c.body.Velocity = c.body.Velocity.AddScaled(impulse, 1/c.body.SolverMass).Limit(rigid.MaxSpeed)
		twist := c.worldInverseInertia().Apply(point.Sub(c.centreOfMass()).Cross(impulse))
		c.body.Spin = c.body.Spin.Add(twist).Limit(c.maxSpin())
	}
}

// SetVelocity sets the motion of a loose thing, or the velocity of a walker.
func (p *World) SetVelocity(id ecs.ID, velocity, spin geom.Vec3) {
	if !inRange(velocity) || !inRange(spin) {
		return
	}
	if r := p.ragdolls.current(id); r != nil {
		p.ragdolls.setVelocity(r, velocity, spin)
	} else if walker := ecs.Walkers.Get(p.world, id); walker != nil {
		walker.Velocity = velocity.Limit(rigid.MaxSpeed)
		walker.Grounded = walker.Grounded && velocity.Z-walker.Carried.Z < liftOff
	} else if c := p.tracker.current(id); p.active.movable(c) {
		p.active.keepAwake(c)
		c.body.Velocity, c.body.Spin = velocity.Limit(rigid.MaxSpeed), spin.Limit(c.maxSpin())
	}
}

// Wake starts a sleeping thing moving, unless it is frozen, pinned or off the terrain.
func (p *World) Wake(id ecs.ID) {
	if r := p.ragdolls.current(id); r != nil {
		p.ragdolls.wake(r)
	}
	p.active.keepAwake(p.tracker.current(id))
}

// Teleport puts any entity somewhere else, at rest. A loose thing wakes, and a walker takes only the heading.
// Links to the world stay where they are, so they pull a thing back, unless they are floating.
func (p *World) Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat) {
	at, c := ecs.Transforms.Get(p.world, id), p.tracker.current(id)
	if at == nil || !inRange(position) || !rotation.Finite() {
		return
	}
	was := at.Rotation
	at.Position, at.Rotation = position, rotation.Normalize()
	if walker := ecs.Walkers.Get(p.world, id); walker != nil {
		p.walkers.teleport(id, walker, at)
		p.ragdolls.teleport(id)
		return
	}
	if c == nil || c.walker != nil {
		return
	}
	p.active.wakeAround(c)
	p.broad.refit(c)
	p.links.follow(c, at.Rotation.Mul(was.Inverse()))
	if c.body != nil {
		c.sleep()
		c.body.Wet = p.surface.isWet(c)
		p.active.wake(c)
	}
	p.active.wakeAround(c)
}

// Freeze fixes a loose thing where it is, or frees it and wakes it. Freeing it also undoes its welds to the world.
func (p *World) Freeze(id ecs.ID, frozen bool) {
	c := p.tracker.current(id)
	if c == nil || c.body == nil {
		return
	}
	c.body.Frozen, c.seenFrozen = frozen, frozen
	if frozen {
		c.sleep()
		return
	}
	for _, l := range slices.Clone(c.links) {
		if l.weldsToWorld() {
			p.links.unjoin(l.ID)
		}
	}
	p.active.keepAwake(c)
}

// SetSolid takes an entity out of physics, or puts it back, at rest, where its transform then is.
// Taking it out breaks its links.
func (p *World) SetSolid(id ecs.ID, solid bool) {
	if !p.world.Exists(id) || solid == (nonSolids.Get(p.world, id) == nil) {
		return
	}
	c := p.tracker.current(id)
	if !solid {
		nonSolids.Set(p.world, id, nonSolid{})
		p.links.unjoinAll(id)
		if c != nil {
			p.active.wakeAround(c)
			p.broad.remove(c)
			c.sleep()
		}
		return
	}
	nonSolids.Remove(p.world, id)
	if c == nil {
		return
	}
	p.broad.insert(c)
	p.active.keepAwake(c)
}
