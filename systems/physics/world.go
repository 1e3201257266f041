// Package physics moves everything that collides, and answers questions about it.
//
// Walkers and doors stay upright and run on Chipmunk, in the ground plane. Loose things tumble
// under a small solver of our own, in space. Both see one world of boxes and terrain, and a
// tick passes impulses between them.
//
// All lasting state is in components or registered. The trees that find things are rebuilt on
// loading, so whatever comes out of them is tested exactly and sorted before it is used.
package physics

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/plane"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
	"github.com/cycad-engine/cycad/systems/physics/internal/tree"
)

// dt is the length of a tick, in seconds.
const dt = ecs.TickSeconds

// World is the physical side of an ecs world. Like that, it is for one goroutine at a time,
// even for queries. Its methods ignore entities that they do not apply to and numbers that are not finite.
type World struct {
	world   *ecs.World
	state   state
	surface surface

	things  map[ecs.ID]*thing
	scatter tree.Tree[scattered]
	fixed   tree.Tree[*thing]
	loose   tree.Tree[*thing]
	upright tree.Tree[*thing]
	// awake lists the loose things to simulate, and walkers every walker, in id order.
	awake   []*thing
	walkers []*walker

	solver rigid.Solver
	crowd  *plane.Crowd // nil when it must be rebuilt
	doors  *plane.Doors // nil until there is one
	scratch
}

// state is what physics saves besides components.
type state struct {
	Links    []*link    `cbor:"Links"` // in id order
	LastLink ecs.LinkID `cbor:"LastLink"`
	// Touches holds the pairs that pressed on each other in the last tick, in key order, and Grips their points.
	Touches []touch `cbor:"Touches"`
	Grips   []grip  `cbor:"Grips"`
}

// scratch is working memory that is kept only to save allocating it again.
type scratch struct {
	foundThings  []*thing
	foundScatter []scattered
	found        []solid
	points       []collide.Point
	warm         []geom.Vec3
	brushes      []collide.Brush
	outline      collide.Outline
	pairs        []pair
	joints       []joint
	shoves       []shove
	bumps        []bump
	contacts     []plane.Contact
	hands        []hand
	islands      []int
	restless     []bool
	moving       []*walker
}

// New returns the physics of a world that has yet to be populated.
func New(w *ecs.World) *World {
	p := &World{world: w, things: map[ecs.ID]*thing{}, surface: newSurface(w.Level)}
	ecs.RegisterFunc(w, "physics", func() (state, error) { return p.state, nil }, p.restore)
	p.plantScatter()
	return p
}

// System returns the part of the tick that moves things.
func (p *World) System() ecs.System {
	return ecs.System{Name: "physics", Spawned: p.spawned, Removed: p.removed, Step: p.step, Loaded: p.loaded}
}

// step runs one tick. Loose things move first, pushed and weighed down by walkers as those mean to
// move. Walkers then move among them as they lie, so that no walker ends a tick inside one.
func (p *World) step() {
	p.musterWalkers()
	p.moving = p.moving[:0]
	for _, w := range p.walkers {
		p.prepare(w)
	}
	p.stepBodies()
	p.stepWalkers()
}

func (p *World) spawned(id ecs.ID) {
	if t := p.adopt(id); t != nil && t.prefab.Loose {
		object := p.world.Object(id)
		body := t.newBody()
		body.Asleep = true
		t.body = ecs.Bodies.Set(p.world, id, body)
		t.body.Wet = p.isWet(t)
		if object == nil || !object.Asleep {
			p.wake(t)
		}
	}
	if id == ecs.ObjectID(len(p.world.Level.Objects)-1) {
		p.joinLevel()
	}
}

func (p *World) removed(id ecs.ID) {
	p.unjoinAll(id)
	if t := p.things[id]; t != nil {
		p.wakeAround(t)
		p.withdraw(t)
		delete(p.things, id)
	}
}

// loaded rebuilds everything that is derived from the saved state.
func (p *World) loaded() {
	clear(p.things)
	p.fixed, p.loose, p.upright = tree.Tree[*thing]{}, tree.Tree[*thing]{}, tree.Tree[*thing]{}
	p.awake, p.walkers, p.crowd = nil, nil, nil
	for id := range ecs.Identities.All(p.world) {
		t := p.adopt(id)
		if t == nil || !t.prefab.Loose {
			continue
		}
		if t.body = ecs.Bodies.Get(p.world, id); t.body == nil || !sound(t.body) {
			t.body = ecs.Bodies.Set(p.world, id, t.newBody())
		}
		if !t.body.Asleep {
			p.enlist(t)
		}
	}
	for id, f := range figures.All(p.world) {
		p.adoptFigure(id, f)
	}
	p.state.Links = slices.DeleteFunc(p.state.Links, func(l *link) bool { return !p.attach(l) })
}

func sound(b *ecs.Body) bool {
	return sane(b.Velocity) && sane(b.Spin) && b.Mass > 0 && b.SolverMass > 0 && geom.Finite(b.Mass+b.SolverMass+b.Still)
}

// farthest bounds every coordinate, speed and impulse that physics accepts.
const farthest = 1e9

// sane reports whether a vector is finite and of a size that arithmetic can bear.
func sane(v geom.Vec3) bool { return v.Dot(v) <= farthest*farthest }

// bounded returns the value nearest to v from low to high, or low for NaN.
func bounded(v, low, high float64) float64 {
	if v > low {
		return min(v, high)
	}
	return low
}

func byID(a, b *thing) int { return cmp.Compare(a.id, b.id) }
