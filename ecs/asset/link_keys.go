package asset

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

const (
	// defaultDamping is the rate, per second, at which a link slows unless it says otherwise.
	defaultDamping = 0.5
	// doorSwing is how far, in degrees, a door opens each way.
	doorSwing = 100
)

// LinkKeys is a [Coupling] as it is typed, in the space of the thing that it holds. Travel is in degrees, or in metres for a slide.
type LinkKeys struct {
	Kind          string      `key:"kind" choices:"weld,hinge,door,slide,ball,universal,guide" default:"weld" help:"The freedom that it leaves. A door is a hinge at the thing's -X edge. A universal turns any way but about its axis. A guide only moves along its slides."`
	Pivot         *geom.Vec3  `key:"pivot" unit:"metres" help:"Where it holds, in the thing's own space. Left out, at the origin."`
	Axis          *geom.Vec3  `key:"axis" help:"That of a hinge or a universal (+Z) or a slide (+X), in the thing's own space."`
	Limits        *[2]float64 `key:"limits" range:"-100000,100000" help:"Bounds on its travel from how it is placed, in degrees or metres. A door's are -100 and 100."`
	Damping       *float64    `key:"damping" default:"0.5" range:"0,1000" help:"The rate, per second, at which free travel slows."`
	Spring        float64     `key:"spring" unit:"hertz" range:"0,10" help:"The frequency of a spring that returns it."`
	Speed         *float64    `key:"speed" range:"-2000,2000" help:"That of a motor, in degrees or metres a second."`
	Force         *float64    `key:"force" unit:"newtons" range:"0,100000000" help:"The most that the motor gives; about a hinge, a torque. Left out, 20 for each kilogram."`
	BreakForce    float64     `key:"break_force" unit:"newtons" range:"0,100000000" help:"The load at which it lets go. At 0 it never does."`
	Slides        *SlideKeys  `key:"slides" help:"The world's axes along which the pivot is free too, as in { x = true, z = true }."`
	Torque        float64     `key:"torque" unit:"newton metres" range:"-100000000,100000000" help:"Turns it steadily, about a hinge's axis or else the thing's own Z."`
	Drag          float64     `key:"drag" unit:"newton metres" range:"0,100000000" help:"The torque against each radian a second of turning."`
	Counterweight float64     `key:"counterweight" range:"0,1" help:"The share of the thing's weight that is cancelled."`
	Turned        float64     `key:"turned" unit:"degrees" range:"-180,180" help:"The travel with which a hinge starts."`
	Floating      bool        `key:"floating" help:"Lets a link to the world go with its thing: a teleport moves it, and it keeps a push's velocity in the directions that it locks. The player then cannot move what is too heavy to move when loose."`
}

// SlideKeys marks axes of the world.
type SlideKeys struct {
	X bool `key:"x" help:"East and west."`
	Y bool `key:"y" help:"North and south."`
	Z bool `key:"z" help:"Up and down."`
}

var linkKindNames = [...]string{Weld: "weld", Hinge: "hinge", Slide: "slide", Ball: "ball", Universal: "universal", Guide: "guide"}

// Complete implements [schema.Completer].
func (k *LinkKeys) Complete(given schema.Keys) {
	refuse(given, "on a "+k.Kind, map[string][]string{
		"weld":      {"damping", "axis", "limits", "spring", "speed", "force", "slides", "torque", "drag", "turned"},
		"guide":     {"damping", "axis", "limits", "spring", "speed", "force", "torque", "drag", "turned"},
		"ball":      {"axis", "limits", "spring", "speed", "force", "turned"},
		"universal": {"limits", "spring", "speed", "force", "turned"},
		"slide":     {"slides", "torque", "drag", "turned"},
	}[k.Kind]...)
	if k.Kind == "guide" && or(k.Slides, SlideKeys{}) == (SlideKeys{}) {
		given.Errorf("slides", "a guide needs at least one")
	}
	if k.Axis != nil && k.Axis.Normalize() == (geom.Vec3{}) {
		given.Errorf("axis", "has no direction")
	}
	if l := k.Limits; l != nil && (l[0] > 0 || l[1] < 0 || l[0] == l[1]) {
		given.Errorf("limits", "must leave some travel and include 0, which is how the object is placed")
	}
}

// DefaultMotorForce returns the force or torque of a motor that states none, for a thing of some kilograms.
func DefaultMotorForce(mass float64) float64 {
	const perKilogram, most = 20, 1e8
	return min(perKilogram*mass, most)
}

// Coupling returns the link in the world, for a thing with a place, a shape that may be nil, and a mass at that scale.
func (k LinkKeys) Coupling(at geom.Transform, shape *Shape, mass float64) Coupling {
	free := or(k.Slides, SlideKeys{})
	c := Coupling{
		Kind: LinkKind(max(0, slices.Index(linkKindNames[:], k.Kind))), Axis: geom.Vec3{Z: 1}, BreakForce: k.BreakForce, Slides: [3]bool{free.X, free.Y, free.Z},
		Torque: k.Torque, Drag: k.Drag, Counterweight: k.Counterweight, Turned: k.Turned, Floating: k.Floating,
	}
	var limits [2]float64
	unit := geom.Radians(1)
	switch k.Kind {
	case "door":
		c.Kind, limits = Hinge, [2]float64{-doorSwing, doorSwing}
		if bounds := shape.Bounds(); !bounds.Empty() {
			c.Pivot = geom.V3(bounds.Min.X, bounds.Centre().Y, bounds.Centre().Z)
		}
	case "slide":
		c.Axis, unit = geom.Vec3{X: 1}, 1
	}
	c.Pivot = at.Apply(or(k.Pivot, c.Pivot))
	if c.Kind != Weld && c.Kind != Guide {
		c.Damping = or(k.Damping, defaultDamping)
	}
	if c.Kind == Weld || c.Kind == Ball || c.Kind == Guide {
		return c
	}
	limits = or(k.Limits, limits)
	c.Axis = at.Rotation.Rotate(or(k.Axis, c.Axis)).Normalize()
	c.Min, c.Max, c.Spring = limits[0]*unit, limits[1]*unit, k.Spring
	if k.Speed != nil || k.Force != nil {
		c.Motor = Motor{Speed: or(k.Speed, 0) * unit, Force: or(k.Force, DefaultMotorForce(mass))}
	}
	return c
}

// Keys is the inverse of [LinkKeys.Coupling], for a thing that is placed at.
func (c Coupling) Keys(at geom.Transform) LinkKeys {
	k := LinkKeys{
		Kind: linkKindNames[c.Kind], BreakForce: c.BreakForce,
		Torque: c.Torque, Drag: c.Drag, Counterweight: c.Counterweight, Turned: c.Turned, Floating: c.Floating,
	}
	if c.Slides != [3]bool{} {
		k.Slides = &SlideKeys{c.Slides[0], c.Slides[1], c.Slides[2]}
	}
	if pivot := at.Unapply(c.Pivot); pivot != (geom.Vec3{}) {
		k.Pivot = &pivot
	}
	if c.Kind != Weld && c.Kind != Guide && c.Damping != defaultDamping {
		k.Damping = &c.Damping
	}
	if c.Kind == Weld || c.Kind == Ball || c.Kind == Guide {
		return k
	}
	unit := 1.0
	if c.Kind == Hinge {
		unit = geom.Radians(1)
	}
	k.Axis, k.Spring = new(at.Rotation.Inverse().Rotate(c.Axis)), c.Spring
	if c.Min != c.Max {
		k.Limits = &[2]float64{c.Min / unit, c.Max / unit}
	}
	if c.Motor != (Motor{}) {
		k.Speed, k.Force = new(c.Motor.Speed/unit), &c.Motor.Force
	}
	return k
}
