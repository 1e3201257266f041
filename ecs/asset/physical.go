package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// Physical is how a prefab collides and moves.
type Physical struct {
	// Boxes are its whole collision shape. Without any, things pass through it.
	// Those of a creature are not used, as it collides as a walker.
	Boxes []Collider
	// Loose things tumble; all others are fixed to the world.
	Loose bool
	// Mass is the true mass at scale 1, in kilograms, which rules such as lifting go by.
	Mass float64
	// MinSolverMass and MaxSolverMass, where above zero, bound the mass with which a copy
	// moves and collides, whatever its scale.
	MinSolverMass, MaxSolverMass float64
	// Friction is a Coulomb coefficient. Two things rub with the geometric mean of theirs.
	// Zero gives an ordinary 0.6.
	Friction float64
	Floats   bool
}

// Collider is one box of a collision shape.
type Collider struct {
	Box geom.Box
	// Material names what the box is made of, for sound.
	Material string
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
	Weld  LinkKind = iota // none; a weld to the world is a pin
	Hinge                 // turning about the axis
	Slide                 // moving along the axis
	Ball                  // turning any way about the pivot
)

// Coupling is how a link holds and moves things. The travel of a hinge is in radians,
// anticlockwise about its axis, and that of a slide in metres; both are zero when the link is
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
}

// Motor drives a hinge or a slide at a speed, with at most a force. Without force it is off.
type Motor struct {
	Speed float64 `cbor:"Speed"`
	Force float64 `cbor:"Force"`
}
