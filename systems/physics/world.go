// Package physics moves everything that collides, and answers queries about it.
//
// Walkers and doors stay upright and run on Chipmunk, a 2D solver, in the ground plane. Loose things
// are rigid bodies under a 3D solver of our own. Both collide with the same shapes and terrain, and
// each tick passes impulses between them.
//
// All lasting state is in components or registered. The BVHs of the broad phase are rebuilt on
// loading and may then answer in another order, so their results are tested exactly and sorted.
package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/physics/internal/bvh"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// dt is the length of a tick, in seconds.
const dt = ecs.TickSeconds

// World is the physical side of an ecs world. Like that, it is for one goroutine at a time,
// even for queries. Its methods ignore entities that they do not apply to and numbers that are not finite.
type World struct {
	world    *ecs.World
	surface  *surface
	broad    *broadPhase
	rays     *raycaster
	active   *activeSet
	links    *linkSet
	walkers  *walkerSet
	dynamics *dynamics
	crowd    *crowd
}

// New returns the physics of a world that has yet to be populated.
func New(w *ecs.World) *World {
	p := &World{world: w, surface: newSurface(w.Level), broad: newBroadPhase(w.Level.Scatter)}
	p.rays = &raycaster{world: w, surface: p.surface, broad: p.broad}
	p.active = &activeSet{surface: p.surface, broad: p.broad}
	p.links = &linkSet{world: w, surface: p.surface, broad: p.broad, active: p.active}
	p.walkers = &walkerSet{world: w, surface: p.surface, broad: p.broad}
	p.dynamics = newDynamics(p)
	p.crowd = &crowd{world: w, surface: p.surface, broad: p.broad, walkers: p.walkers, footing: footing{world: w, surface: p.surface}}
	ecs.RegisterFunc(w, "physics", p.save, p.restore)
	return p
}

// System returns the part of the tick that moves things.
func (p *World) System() ecs.System {
	return ecs.System{Name: "physics", Spawned: p.spawned, Removed: p.removed, Step: p.step, Loaded: p.loaded}
}

// step runs one tick. Loose things move first, pushed and weighed down by walkers as those mean to
// move. Walkers then move among them as they lie, so that no walker ends a tick inside one.
func (p *World) step() {
	p.walkers.collect()
	for _, w := range p.walkers.all {
		if p.walkers.prepare(w) {
			p.dynamics.proxies.wakeAhead(w)
		}
	}
	p.dynamics.step()
	p.crowd.step()
}

func (p *World) spawned(id ecs.ID) {
	c := p.addCollider(id)
	if c != nil && c.prefab.Loose {
		object := p.world.Object(id)
		body, masses := *ecs.Bodies.Get(p.world, id), c.newBody()
		body.ScaledMass, body.SolverMass = masses.ScaledMass, masses.SolverMass
		body.Asleep = true
		c.body = ecs.Bodies.Set(p.world, id, body)
		c.body.Wet = p.surface.isWet(c)
		if object == nil || !object.Asleep {
			p.active.wake(c)
		}
	}
	if id == ecs.ObjectID(len(p.world.Level.Objects)-1) {
		p.links.joinLevel()
	}
}

func (p *World) removed(id ecs.ID) {
	p.links.unjoinAll(id)
	if c := p.broad.colliders[id]; c != nil {
		p.active.wakeAround(c)
		p.broad.remove(c)
		delete(p.broad.colliders, id)
	}
}

// loaded rebuilds everything that is derived from the saved state.
func (p *World) loaded() {
	clear(p.broad.colliders)
	p.broad.fixed, p.broad.loose, p.broad.walkers = bvh.Tree[*collider]{}, bvh.Tree[*collider]{}, bvh.Tree[*collider]{}
	p.active.awake, p.walkers.all, p.crowd.chains = nil, nil, nil
	for id := range ecs.Identities.All(p.world) {
		c := p.addCollider(id)
		if c == nil || !c.prefab.Loose {
			continue
		}
		c.body = ecs.Bodies.Get(p.world, id)
		if c.body == nil || !validBody(c.body) {
			c.body = ecs.Bodies.Set(p.world, id, c.newBody())
		}
		masses := c.newBody()
		c.body.ScaledMass, c.body.SolverMass = masses.ScaledMass, masses.SolverMass
		if !c.body.Asleep {
			p.active.add(c)
		}
	}
	for id, f := range walkerShapes.All(p.world) {
		p.walkers.add(id, f)
	}
	p.links.all = slices.DeleteFunc(p.links.all, func(l *link) bool { return !p.links.attach(l) })
}

// addCollider makes the collider of an entity that has boxes, or returns nil.
func (p *World) addCollider(id ecs.ID) *collider {
	prefab, at := p.world.Prefab(id), ecs.Transforms.Get(p.world, id)
	if prefab == nil || prefab.Species != nil || len(prefab.Boxes) == 0 || at == nil {
		return nil
	}
	c := &collider{id: id, layer: ecs.FixedLayer, prefab: prefab, at: at, boxes: make([]collide.Box, len(prefab.Boxes))}
	c.updateBoxes()
	if !inRange(c.bounds.Min) || !inRange(c.bounds.Max) {
		return nil
	}
	if prefab.Loose {
		c.layer, c.massProperties = ecs.LooseLayer, computeMassProperties(prefab.Boxes, at.Scale)
	}
	p.broad.colliders[id] = c
	if nonSolids.Get(p.world, id) == nil {
		p.broad.insert(c)
	}
	return c
}
