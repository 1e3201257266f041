package asset

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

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
