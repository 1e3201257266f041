package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/tree"
)

const (
	// ordinaryFriction is the Coulomb coefficient of whatever does not give one.
	ordinaryFriction = 0.6
	// ordinaryDensity, in kilograms a cubic metre, gives the mass of whatever does not give one.
	ordinaryDensity = 100.0
	// minMass and maxMass, in kilograms, bound what the solver is given.
	minMass, maxMass = 0.01, 1e7
	// minHalf is half the thinnest side that a box can have, in metres.
	minHalf = 0.002
	// stoutness is the least thickness, as a share of its length, that a box has for its inertia.
	// A true rod spins about its length so freely that the slightest contact makes it shiver.
	stoutness = 0.12
)

// ghosts are on entities that have been taken out of physics.
var ghosts = ecs.NewComponent[ghost]("physics-ghost")

type ghost struct{}

// thing is an entity that collides. All of it is derived from components.
type thing struct {
	id     ecs.ID
	layer  ecs.Layers
	prefab *asset.Prefab // nil for a walker
	at     *geom.Transform
	body   *ecs.Body // nil unless it is loose
	walker *walker   // nil unless it is one
	links  []*link   // in id order

	boxes  []collide.Box // in the world
	bounds geom.Bounds
	// reach is where it could get to in this tick. Outside the solver, it equals bounds.
	reach   geom.Bounds
	leaf    tree.Leaf
	present bool // it is in a tree
	build

	listed bool // it is in the awake list
	paired bool // its contacts for this tick have been found
	slot   int  // its index in the solver, or rigid.Ground
	drive  *ecs.Drive
	isHand bool // it is the hand of the walker with its id
}

// build is how a loose thing's mass is spread, in its own axes and in metres.
type build struct {
	centre geom.Vec3
	// inertia is for each kilogram.
	inertia, inverseInertia geom.Mat3
	volume                  float64
	// radius is how far it reaches from its centre of mass.
	radius float64
}

// adopt makes the thing for an entity that has boxes, or returns nil.
func (p *World) adopt(id ecs.ID) *thing {
	prefab, at := p.world.Prefab(id), ecs.Transforms.Get(p.world, id)
	if prefab == nil || prefab.Species != nil || len(prefab.Boxes) == 0 || at == nil {
		return nil
	}
	t := &thing{id: id, layer: ecs.FixedLayer, prefab: prefab, at: at, boxes: make([]collide.Box, len(prefab.Boxes))}
	t.place()
	if !sane(t.bounds.Min) || !sane(t.bounds.Max) {
		return nil
	}
	if prefab.Loose {
		t.layer, t.build = ecs.LooseLayer, measure(prefab.Boxes, at.Scale)
	}
	p.things[id] = t
	if ghosts.Get(p.world, id) == nil {
		p.insert(t)
	}
	return t
}

func placeBox(box geom.Box, at geom.Transform) collide.Box {
	box = box.Transformed(at)
	box.Half = box.Half.Max(geom.V3(minHalf, minHalf, minHalf))
	return collide.NewBox(box)
}

// place moves the thing's boxes to its transform.
func (t *thing) place() {
	for i := range t.boxes {
		t.boxes[i] = placeBox(t.prefab.Boxes[i].Box, *t.at)
	}
	t.enclose()
}

func (t *thing) enclose() {
	t.bounds = t.boxes[0].Bounds()
	for i := 1; i < len(t.boxes); i++ {
		t.bounds = t.bounds.Union(t.boxes[i].Bounds())
	}
	t.reach = t.bounds
}

func measure(colliders []asset.Collider, scale float64) build {
	var b build
	boxes := make([]collide.Box, len(colliders))
	volume := func(box *collide.Box) float64 { return 8 * box.Half[0] * box.Half[1] * box.Half[2] }
	for i, collider := range colliders {
		boxes[i] = placeBox(collider.Box, geom.Transform{Rotation: geom.IdentityQuat(), Scale: scale})
		b.volume += volume(&boxes[i])
		b.centre = b.centre.AddScaled(boxes[i].Centre, volume(&boxes[i]))
	}
	b.centre = b.centre.Scale(1 / b.volume)
	for i := range boxes {
		box := &boxes[i]
		share, least := volume(box)/b.volume, stoutness*max(box.Half[0], box.Half[1], box.Half[2])
		b.addPoint(box.Centre.Sub(b.centre), share)
		for j, axis := range box.Axes {
			b.addPoint(axis.Scale(max(box.Half[j], least)), share/3)
		}
		for _, corner := range box.Corners() {
			b.radius = max(b.radius, corner.Dist(b.centre))
		}
	}
	b.inverseInertia, _ = b.inertia.Inverse()
	return b
}

// addPoint adds the inertia of a mass at an offset from the centre.
func (b *build) addPoint(offset geom.Vec3, mass float64) {
	column := func(axis geom.Vec3) geom.Vec3 { return offset.Cross(axis.Cross(offset)) }
	b.inertia.X = b.inertia.X.AddScaled(column(geom.Vec3{X: 1}), mass)
	b.inertia.Y = b.inertia.Y.AddScaled(column(geom.Vec3{Y: 1}), mass)
	b.inertia.Z = b.inertia.Z.AddScaled(column(geom.Vec3{Z: 1}), mass)
}

func (t *thing) newBody() ecs.Body {
	mass := t.prefab.Mass * t.at.Scale * t.at.Scale * t.at.Scale
	if !(mass > 0) {
		mass = t.volume * ordinaryDensity
	}
	mass = bounded(mass, minMass, maxMass)
	solverMass := max(mass, bounded(t.prefab.MinSolverMass, 0, maxMass))
	if t.prefab.MaxSolverMass > 0 {
		solverMass = bounded(t.prefab.MaxSolverMass, minMass, solverMass)
	}
	return ecs.Body{Mass: mass, SolverMass: solverMass}
}

func (t *thing) centreOfMass() geom.Vec3 { return t.at.Position.Add(t.at.Rotation.Rotate(t.centre)) }

// inverseInertiaNow returns a loose thing's inverse inertia in the world's axes.
func (t *thing) inverseInertiaNow() geom.Mat3 {
	turn := t.at.Rotation.Mat3()
	return turn.Mul(t.inverseInertia).Mul(turn.Transpose()).Scale(1 / t.body.SolverMass)
}

// velocityAt returns the velocity of a point of any thing, nil included.
func (t *thing) velocityAt(point geom.Vec3) geom.Vec3 {
	if t == nil || t.body == nil || t.body.Asleep {
		return geom.Vec3{}
	}
	return t.body.Velocity.Add(t.body.Spin.Cross(point.Sub(t.centreOfMass())))
}

// lightness returns a loose thing's solver mass over its true mass.
func (t *thing) lightness() float64 { return t.body.SolverMass / t.body.Mass }

func frictionOf(prefab *asset.Prefab) float64 {
	if prefab == nil || !(prefab.Friction > 0) {
		return ordinaryFriction
	}
	return min(prefab.Friction, farthest)
}

func (p *World) treeOf(t *thing) *tree.Tree[*thing] {
	switch t.layer {
	case ecs.LooseLayer:
		return &p.loose
	case ecs.WalkerLayer:
		return &p.upright
	default:
		return &p.fixed
	}
}

func (p *World) insert(t *thing) {
	if !t.present {
		t.leaf, t.present = p.treeOf(t).Add(t, t.bounds), true
	}
}

// withdraw takes a thing out of its tree and out of the simulation.
func (p *World) withdraw(t *thing) {
	if t.present {
		p.treeOf(t).Remove(t.leaf)
		t.present = false
	}
	if t.body != nil {
		t.stop()
	}
}

// stop puts a loose thing to sleep. The awake list drops it at the next tick.
func (t *thing) stop() {
	t.body.Velocity, t.body.Spin, t.body.Asleep, t.body.Still = geom.Vec3{}, geom.Vec3{}, true, 0
}

// movable reports whether a thing, nil included, is loose and free to be woken.
func (p *World) movable(t *thing) bool {
	return t != nil && t.body != nil && t.present && !t.body.Frozen && !slices.ContainsFunc(t.links, (*link).pins) &&
		(!t.body.Asleep || p.surface.holds(t.at.Position.XY()))
}

// wake starts a thing moving, if it can, and reports whether it is awake.
func (p *World) wake(t *thing) bool {
	if !p.movable(t) {
		return false
	}
	t.body.Asleep = false
	p.enlist(t)
	return true
}

// stir wakes a thing and puts off its sleep.
func (p *World) stir(t *thing) bool {
	if !p.wake(t) {
		return false
	}
	t.body.Still = 0
	return true
}

func (p *World) enlist(t *thing) {
	if !t.listed {
		t.listed, p.awake = true, append(p.awake, t)
	}
}

// wakeAround wakes whatever lies against a thing or is linked to it, before it goes or is moved.
func (p *World) wakeAround(t *thing) {
	if !t.present {
		return
	}
	p.found = p.gather(p.found[:0], t.bounds.Grow(touchMargin), ecs.Filter{Skip: ^ecs.LooseLayer, Ignore: [3]ecs.ID{t.id}})
	for i := range p.found {
		s := &p.found[i]
		if slices.ContainsFunc(t.boxes, func(box collide.Box) bool { return collide.Gap(&box, &s.box) <= touchMargin }) {
			p.stir(s.thing)
		}
	}
	for _, l := range t.links {
		p.stir(l.partner(t))
	}
}
