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
	if !sane(point) || !sane(impulse) {
		return
	}
	if walker := ecs.Walkers.Get(p.world, id); walker != nil {
		p.SetVelocity(id, walker.Velocity.AddScaled(impulse, 1/bounded(walker.Mass, minMass, maxMass)), geom.Vec3{})
	} else if t := p.things[id]; p.stir(t) {
		t.body.Velocity = t.body.Velocity.AddScaled(impulse, 1/t.body.SolverMass).Limit(rigid.MaxSpeed)
		twist := t.inverseInertiaNow().Apply(point.Sub(t.centreOfMass()).Cross(impulse))
		t.body.Spin = t.body.Spin.Add(twist).Limit(rigid.MaxSpin)
	}
}

// SetVelocity sets the motion of a loose thing, or the velocity of a walker.
func (p *World) SetVelocity(id ecs.ID, velocity, spin geom.Vec3) {
	if !sane(velocity) || !sane(spin) {
		return
	}
	if walker := ecs.Walkers.Get(p.world, id); walker != nil {
		walker.Velocity = velocity.Limit(rigid.MaxSpeed)
		walker.Grounded = walker.Grounded && velocity.Z-walker.Carried.Z < liftOff
	} else if t := p.things[id]; p.stir(t) {
		t.body.Velocity, t.body.Spin = velocity.Limit(rigid.MaxSpeed), spin.Limit(rigid.MaxSpin)
	}
}

// Wake starts a sleeping thing moving, unless it is frozen, pinned or off the terrain.
func (p *World) Wake(id ecs.ID) { p.stir(p.things[id]) }

// Teleport puts any entity somewhere else, at rest. A loose thing wakes, and a walker takes only the heading.
// Links to the world stay where they are, so they pull a thing back.
func (p *World) Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat) {
	at, t := ecs.Transforms.Get(p.world, id), p.things[id]
	if at == nil || !sane(position) || !rotation.Finite() {
		return
	}
	at.Position, at.Rotation = position, rotation.Normalize()
	if walker := ecs.Walkers.Get(p.world, id); walker != nil {
		p.teleportWalker(id, walker, at)
		return
	}
	if t == nil || t.walker != nil {
		return
	}
	p.wakeAround(t)
	p.refresh(t)
	if t.body != nil {
		t.stop()
		t.body.Wet = p.isWet(t)
		p.wake(t)
	}
	p.wakeAround(t)
}

// refresh moves a thing's boxes, and its leaf, to its transform.
func (p *World) refresh(t *thing) {
	t.place()
	if t.present {
		p.treeOf(t).Move(t.leaf, t.bounds)
	}
}

// Freeze fixes a loose thing where it is, or frees it and wakes it. Freeing it also undoes its welds to the world.
func (p *World) Freeze(id ecs.ID, frozen bool) {
	t := p.things[id]
	if t == nil || t.body == nil {
		return
	}
	if t.body.Frozen = frozen; frozen {
		t.stop()
		return
	}
	for _, l := range slices.Clone(t.links) {
		if l.weldsToWorld() {
			p.Unjoin(l.ID)
		}
	}
	p.stir(t)
}

// SetSolid takes an entity out of physics, or puts it back, at rest, where its transform then is.
// While it is out, anyone may move it. Taking it out breaks its links.
func (p *World) SetSolid(id ecs.ID, solid bool) {
	if !p.world.Exists(id) || solid == (ghosts.Get(p.world, id) == nil) {
		return
	}
	t := p.things[id]
	if !solid {
		ghosts.Set(p.world, id, ghost{})
		p.unjoinAll(id)
		if t != nil {
			p.wakeAround(t)
			p.withdraw(t)
		}
		return
	}
	if at := ecs.Transforms.Get(p.world, id); !at.Finite() || !sane(at.Position) {
		return
	}
	ghosts.Remove(p.world, id)
	if t == nil {
		return
	}
	if t.walker == nil {
		t.place()
	}
	p.insert(t)
	p.stir(t)
}
