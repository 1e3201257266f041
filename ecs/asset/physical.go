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

// ToWorld is the Other of a [Link] that joins its object to the world.
const ToWorld = -1

// Link joins a loose object to another object, or to the world.
type Link struct {
	Name string
	// Object and Other index the level's objects.
	Object, Other int
	Coupling
}

// LinkKind is the freedom that a link leaves. Saves store the values, so new ones go at the end.
type LinkKind uint8

// The kinds of link.
const (
	Weld      LinkKind = iota // none; a weld to the world is a pin
	Hinge                     // turning about the axis
	Slide                     // moving along the axis
	Ball                      // turning any way about the pivot
	Universal                 // turning any way but about the axis
	Guide                     // no turning: it only moves along its Slides
)

// Coupling is how a link holds and moves things. The travel of a hinge is in radians,
// anticlockwise about its axis, and that of a slide in metres; both count from where the link is
// made. Forces about a hinge are torques.
type Coupling struct {
	Kind LinkKind `cbor:"Kind"`
	// Pivot and Axis are in the world, as things stand when the link is made.
	Pivot geom.Vec3 `cbor:"Pivot"`
	Axis  geom.Vec3 `cbor:"Axis"`
	// Min and Max bound the travel, unless they are equal.
	Min float64 `cbor:"Min"`
	Max float64 `cbor:"Max"`
	// Damping is the rate, per second, at which free travel slows.
	Damping float64 `cbor:"Damping"`
	// Spring is the frequency, in hertz, of a spring that returns the travel to zero.
	Spring float64 `cbor:"Spring"`
	Motor  Motor   `cbor:"Motor"`
	// BreakForce is the load, in newtons, at which the link lets go. At zero it never does.
	BreakForce float64 `cbor:"BreakForce"`
	// Slides marks the world's axes along which the pivot is free too. A weld and a slide have none.
	Slides [3]bool `cbor:"Slides,omitzero"`
	// Torque turns the thing steadily, and Drag is the torque against each radian a second of its turning.
	Torque float64 `cbor:"Torque,omitempty"`
	Drag   float64 `cbor:"Drag,omitempty"`
	// Counterweight is the share of the thing's weight that is cancelled.
	Counterweight float64 `cbor:"Counterweight,omitempty"`
	// Turned is the travel with which a hinge starts.
	Turned float64 `cbor:"Turned,omitempty"`
	// Floating lets a link to the world go with its thing, when that is teleported or given a velocity.
	Floating bool `cbor:"Floating,omitempty"`
}

// Turns reports whether a link of this kind lets its thing turn.
func (k LinkKind) Turns() bool { return k == Hinge || k == Ball || k == Universal }

// Motor drives a hinge or a slide at a speed, with at most a force. Without force it is off.
type Motor struct {
	Speed float64 `cbor:"Speed"`
	Force float64 `cbor:"Force"`
}
