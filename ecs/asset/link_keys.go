package asset

import (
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
	Kind       string      `key:"kind" choices:"weld,hinge,door,slide,ball" default:"weld" help:"The freedom that it leaves. A door is a hinge at the thing's -X edge."`
	Pivot      *geom.Vec3  `key:"pivot" unit:"metres" help:"Where it holds, in the thing's own space. Left out, at the origin."`
	Axis       *geom.Vec3  `key:"axis" help:"That of a hinge (+Z) or a slide (+X), in the thing's own space."`
	Limits     *[2]float64 `key:"limits" range:"-100000,100000" help:"Bounds on its travel from how it is placed, in degrees or metres. A door's are -100 and 100."`
	Damping    *float64    `key:"damping" default:"0.5" range:"0,1000" help:"The rate, per second, at which free travel slows."`
	Spring     float64     `key:"spring" unit:"hertz" range:"0,10" help:"The frequency of a spring that returns it."`
	Speed      *float64    `key:"speed" range:"-2000,2000" help:"That of a motor, in degrees or metres a second."`
	Force      *float64    `key:"force" unit:"newtons" range:"0,100000000" help:"The most that the motor gives; about a hinge, a torque. Left out, 20 for each kilogram."`
	BreakForce float64     `key:"break_force" unit:"newtons" range:"0,100000000" help:"The load at which it lets go. At 0 it never does."`
}

// Complete implements [schema.Completer].
func (k *LinkKeys) Complete(given schema.Keys) {
	if k.Kind == "weld" {
		refuse(given, "on a weld", "damping")
	}
	if k.Kind == "weld" || k.Kind == "ball" {
		refuse(given, "on a "+k.Kind, "axis", "limits", "spring", "speed", "force")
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
	c := Coupling{Axis: geom.Vec3{Z: 1}, BreakForce: k.BreakForce}
	var limits [2]float64
	unit := geom.Radians(1)
	switch k.Kind {
	case "door":
		c.Kind, limits = Hinge, [2]float64{-doorSwing, doorSwing}
		if bounds := shape.Bounds(); !bounds.Empty() {
			c.Pivot = geom.V3(bounds.Min.X, bounds.Centre().Y, bounds.Centre().Z)
		}
	case "hinge":
		c.Kind = Hinge
	case "slide":
		c.Kind, c.Axis, unit = Slide, geom.Vec3{X: 1}, 1
	case "ball":
		c.Kind = Ball
	}
	c.Pivot = at.Apply(or(k.Pivot, c.Pivot))
	if c.Kind != Weld {
		c.Damping = or(k.Damping, defaultDamping)
	}
	if c.Kind == Weld || c.Kind == Ball {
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
	k := LinkKeys{Kind: [...]string{Weld: "weld", Hinge: "hinge", Slide: "slide", Ball: "ball"}[c.Kind], BreakForce: c.BreakForce}
	if pivot := at.Unapply(c.Pivot); pivot != (geom.Vec3{}) {
		k.Pivot = &pivot
	}
	if c.Kind != Weld && c.Damping != defaultDamping {
		k.Damping = &c.Damping
	}
	if c.Kind == Weld || c.Kind == Ball {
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
