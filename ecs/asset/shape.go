package asset

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

const (
	// DefaultDensity gives a mass to a thing that states none, in kilograms a cubic metre.
	DefaultDensity = 500
	// DefaultFriction is the Coulomb coefficient of wood on earth.
	DefaultFriction = 0.6
)

// Shape is the whole of what a thing collides with.
type Shape struct {
	Boxes []Collider `cbor:"Boxes" key:"box" help:"Its boxes, in place of those that its model or generator gives."`
	Fit   Fit        `cbor:"Fit" key:"collider" choices:"auto,mesh,hull,box,sphere,capsule,cylinder" help:"The shape that is fitted to its model. Left to itself, a model file gives its mesh if fixed and its hull if loose. Stated boxes win."`
	// Model, if set, is what the fit goes by. The boxes then only say roughly where the thing is, as for the hand's grip.
	Model    *Model `cbor:"Model"`
	Material string `cbor:"Material" key:"material" like:"material_like" names:"material" help:"What it sounds like, where a box does not say."`
	// Friction of zero stands for [DefaultFriction].
	Friction float64 `cbor:"Friction" key:"friction" default:"0.6" range:"0,10" help:"A Coulomb coefficient. Two things rub with the geometric mean of theirs."`
}

// Complete lets stated boxes win over a fit, and keeps a typed friction of zero from standing for the default.
func (s *Shape) Complete(given schema.Keys) {
	const frictionless = 1e-12
	if given.Has("box") {
		s.Fit, s.Model = FitAuto, nil
	}
	if given.Has("friction") {
		s.Friction = max(s.Friction, frictionless)
	}
}

// MaterialOf returns what one of the boxes is made of.
func (s *Shape) MaterialOf(box int) string { return cmp.Or(s.Boxes[box].Material, s.Material) }

// Bounds returns the least aligned box that holds all the boxes. It is empty for a nil shape.
func (s *Shape) Bounds() geom.Bounds {
	bounds := geom.NoBounds()
	for i := 0; s != nil && i < len(s.Boxes); i++ {
		bounds = bounds.Union(s.Boxes[i].Box.Bounds())
	}
	return bounds
}

// Volume returns the sum of the primitives' volumes at scale 1, in cubic metres.
func (s *Shape) Volume() (volume float64) {
	for _, c := range s.Primitives() {
		volume += c.volume()
	}
	return volume
}

// Collider is one box of a collision shape, or the round shape that fills it.
type Collider struct {
	Box       geom.Box  `cbor:"Box" key:",inline"`
	Primitive Primitive `cbor:"Primitive,omitempty" key:"shape" choices:"box,sphere,capsule,cylinder" help:"What fills the box. A capsule lies along its longest side, and a cylinder across the two that are most alike."`
	Material  string    `cbor:"Material" key:"material" like:"material_like" names:"material" help:"What this box sounds like."`
}
