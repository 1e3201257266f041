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
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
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
	tracker  *tracker
	ragdolls *ragdollSet
	dynamics *dynamics
	movers   *kinematicSet
	crowd    *crowd

	obstacles obstacleFinder
}

// New returns the physics of a world that has yet to be populated.
func New(w *ecs.World) *World {
	p := &World{world: w, surface: newSurface(w.Level), broad: newBroadPhase(w.Level.Scatter)}
	p.rays = &raycaster{world: w, surface: p.surface, broad: p.broad}
	p.obstacles = obstacleFinder{world: w, broad: p.broad}
	p.active = &activeSet{surface: p.surface, broad: p.broad}
	p.links = &linkSet{world: w, surface: p.surface, broad: p.broad, active: p.active, given: levelLinks(w.Level), lastID: ecs.LinkID(len(w.Level.Links))}
	p.walkers = &walkerSet{world: w, surface: p.surface, broad: p.broad, rays: p.rays}
	p.tracker = &tracker{
		world: w, surface: p.surface, broad: p.broad, active: p.active, links: p.links, walkers: p.walkers, byID: map[ecs.ID]*collider{},
	}
	p.ragdolls = newRagdollSet(p)
	p.movers = &kinematicSet{world: w, broad: p.broad, active: p.active, ragdolls: p.ragdolls, teleport: p.Teleport}
	p.dynamics = newDynamics(p)
	p.crowd = &crowd{world: w, surface: p.surface, broad: p.broad, walkers: p.walkers, footing: footing{world: w, surface: p.surface}}
	ecs.RegisterFunc(w, "physics", p.save, p.restore)
	return p
}

// System returns the part of the tick that moves things.
func (p *World) System() ecs.System {
	t := p.tracker
	return ecs.System{
		Name: "physics", Start: p.links.joinLevel, Poll: p.poll, Removed: t.forget, Step: p.step, Loaded: p.loaded,
		Observers: []ecs.Observer{
			ecs.Colliders.Observe(syncing[asset.Shape](t)),
			ecs.Bodies.Observe(syncing[ecs.Body](t)),
			p.ragdolls.observer(),
			ecs.Transforms.Observe(ecs.Hooks[geom.Transform]{Replaced: func(id ecs.ID, _ *geom.Transform) { t.current(id) }}),
		},
	}
}

func (p *World) poll() {
	p.tracker.poll()
	p.ragdolls.poll()
}

// step runs one tick. Loose things move first, carried by kinematic ones, and pushed and weighed down by walkers as those
// mean to move. Walkers then move among them as they lie, so that no walker ends a tick inside one.
func (p *World) step() {
	p.tracker.syncWalkers()
	p.movers.begin()
	for _, w := range p.walkers.all {
		if p.walkers.prepare(w) {
			p.dynamics.proxies.wakeAhead(w)
		}
	}
	p.dynamics.step()
	p.movers.arrive()
	p.crowd.step()
	p.movers.end()
}

// loaded rebuilds everything that is derived from the saved state.
func (p *World) loaded() {
	p.broad.clear()
	p.active.awake, p.walkers.all, p.crowd.chains = nil, nil, nil
	p.tracker.load()
	p.ragdolls.load()
	p.links.all = slices.DeleteFunc(p.links.all, func(l *link) bool { return !p.links.attach(l) })
}
