package trespasser

import (
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

const (
	// frictionUnit turns the game's friction, from 0 to 10, into a Coulomb coefficient.
	frictionUnit    = 0.08
	defaultFriction = 5
	maxFriction     = 10
	// densityUnit turns the game's g/cm³ into kg/m³.
	densityUnit    = 1000
	defaultDensity = 0.1
	// The game moves everything as if its mass, in kilograms, were between these. Levels
	// depend on it: the demo needs a pistol to topple a trailer.
	minSolverMass, maxSolverMass = 1, 10
	// immovableMass, in kilograms, is the least that the player cannot push. Only shots and triggers move such a thing, so it
	// is given the game's inertia and drag, on which levels count. Lighter things keep Cycad's, for which the arm is made.
	immovableMass = 95
	// The game has no dry friction: each point of contact slows a thing at a rate of its Friction per second.
	// pointsPerContact stands for the corners and edges by which two boxes touch, and is tuned on the demo.
	pointsPerContact = 6
	// minHalfSize, in metres, gives a flat mesh a box with some thickness.
	minHalfSize = 0.009
)

// physical returns the collider and body of a thing. Creatures collide by other means, and get neither.
// A fixed thing's body is off, which keeps its mass for a level that makes it loose.
func (im *importer) physical(t *placed) []asset.Component {
	if !t.props.Bool("Tangible", false) || t.is("CAnimal", "Player") {
		return nil
	}
	parts := im.boxParts(t)
	if len(parts) == 0 {
		return nil
	}
	shape := asset.Shape{Friction: friction(parts[0].props)}
	body := ecs.Body{Floats: t.props.Bool("Floats", false), SolverRange: [2]float64{minSolverMass, maxSolverMass}}
	scale := t.master.placed.Scale
	for _, part := range parts {
		material := part.props.Text("SoundMaterial", t.props.Text("SoundMaterial", ""))
		shape.Boxes = append(shape.Boxes, asset.Collider{Box: part.box().Transformed(t.local(part)), Material: material})
		body.Mass += part.mass() / (scale * scale * scale)
	}
	if t.moves() && body.Mass*scale*scale*scale >= immovableMass {
		body.Inertia, body.Viscosity = inertiaOf(shape.Boxes), pointsPerContact*shape.Friction/frictionUnit
	}
	loose := ecs.Bodies.With(body)
	loose.Off = !t.props.Bool("Moveable", false)
	return []asset.Component{ecs.Colliders.With(shape), loose}
}

// inertiaOf returns how many times harder the game makes boxes to turn than they truly are. It puts 10/96 of the mass at every corner.
func inertiaOf(boxes []asset.Collider) float64 {
	const cornerShare, most = 10.0 / 96, 1000
	var games, solid, volume float64
	centre := centreOf(boxes)
	for _, c := range boxes {
		half, offset := c.Box.Half, c.Box.Centre.Sub(centre)
		games += 8 * cornerShare * (half.Dot(half) + offset.Dot(offset))
		solid += half.X * half.Y * half.Z * (half.Dot(half)/3 + offset.Dot(offset))
		volume += half.X * half.Y * half.Z
	}
	return min(games*volume/solid, most)
}

// boxParts returns the things that each give a box: a compound's helpers, or else the master itself.
func (im *importer) boxParts(t *placed) []*placed {
	if !strings.EqualFold(t.props.Text("Type", ""), "Compound") {
		return []*placed{t.master}
	}
	var parts []*placed
	for _, name := range grf.List[string](t.props, "Model") {
		if part := im.lookUp(t, name); part != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// box returns the thing's own box, in its mesh space. It is centred on the origin, wherever the points lie.
func (t *placed) box() geom.Box {
	least := minHalfSize / t.placed.Scale
	return geom.Box{Rotation: geom.IdentityQuat(), Half: t.meshOwner.stored.Mesh.Extent().Max(geom.V3(least, least, least))}
}

// mass returns the mass of the thing's own box, as it is placed, in kilograms.
func (t *placed) mass() float64 {
	if mass := t.props.Real("Mass", 0); mass > 0 {
		return mass
	}
	density := t.props.Real("Density", 0)
	if density <= 0 {
		density = defaultDensity
	}
	size := t.box().Half.Scale(2 * t.placed.Scale)
	return size.X * size.Y * size.Z * density * densityUnit
}

func friction(props *grf.Group) float64 {
	const minFriction = 0.01 // zero would mean "ordinary" to the neutral model
	return frictionUnit * geom.Clamp(props.Real("Friction", defaultFriction), minFriction, maxFriction)
}
