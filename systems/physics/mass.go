package physics

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

const (
	// minMass and maxMass, in kilograms, bound what the solver is given.
	minMass, maxMass = 0.01, 1e7
	// minInertiaAspect is the least thickness, as a share of its length, that a box has for its inertia.
	// A true rod spins about its length so freely that the slightest contact makes it jitter.
	minInertiaAspect = 0.12
)

// massProperties is how a body's mass is distributed, in its own axes and in metres.
type massProperties struct {
	centre geom.Vec3
	// inertia is for each kilogram.
	inertia, inverseInertia geom.Mat3
	volume                  float64
	// radius is how far it reaches from its centre of mass.
	radius float64
}

func computeMassProperties(parts []part, scale float64) massProperties {
	var b massProperties
	boxes := make([]collide.Box, len(parts))
	for i := range parts {
		boxes[i] = parts[i].placed(geom.Transform{Rotation: geom.IdentityQuat(), Scale: scale})
		b.volume += boxes[i].Volume()
		b.centre = b.centre.AddScaled(boxes[i].Centre, boxes[i].Volume())
	}
	b.centre = b.centre.Scale(1 / b.volume)
	for i := range boxes {
		box := &boxes[i]
		share, least := box.Volume()/b.volume, minInertiaAspect*max(box.Half[0], box.Half[1], box.Half[2])
		b.addPoint(box.Centre.Sub(b.centre), share)
		for j, offset := range box.Gyration() {
			if offset.Len() < least {
				offset = box.Axes[j].Scale(least)
			}
			b.addPoint(offset, share/3)
		}
		b.radius = max(b.radius, box.Reach(b.centre))
	}
	b.inverseInertia, _ = b.inertia.Inverse()
	return b
}

// addPoint adds the inertia of a mass at an offset from the centre.
func (b *massProperties) addPoint(offset geom.Vec3, mass float64) {
	column := func(axis geom.Vec3) geom.Vec3 { return offset.Cross(axis.Cross(offset)) }
	b.inertia.X = b.inertia.X.AddScaled(column(geom.Vec3{X: 1}), mass)
	b.inertia.Y = b.inertia.Y.AddScaled(column(geom.Vec3{Y: 1}), mass)
	b.inertia.Z = b.inertia.Z.AddScaled(column(geom.Vec3{Z: 1}), mass)
}

// deriveMass sets the masses that follow from a body's stated one, its scale and its volume.
func (c *collider) deriveMass() {
	b := c.body
	mass := b.Mass * c.at.Scale * c.at.Scale * c.at.Scale
	if !(mass > 0) {
		mass = c.volume * asset.DefaultDensity
	}
	b.ScaledMass = geom.ClampFinite(mass, minMass, maxMass)
	b.SolverMass = max(b.ScaledMass, geom.ClampFinite(b.SolverRange[0], 0, maxMass))
	if b.SolverRange[1] > 0 {
		b.SolverMass = geom.ClampFinite(b.SolverRange[1], minMass, b.SolverMass)
	}
	c.seenMass = massesOf(b)
}

func (c *collider) centreOfMass() geom.Vec3 { return c.at.Position.Add(c.at.Rotation.Rotate(c.centre)) }

// worldInverseInertia returns a body's inverse inertia in the world's axes.
func (c *collider) worldInverseInertia() geom.Mat3 {
	turn := c.at.Rotation.Mat3()
	return turn.Mul(c.inverseInertia).Mul(turn.Transpose()).Scale(1 / (c.body.SolverMass * c.inertiaScale()))
}

func (c *collider) inertiaScale() float64 {
	const least, most = 0.01, 1000
	if c.body.Inertia > 0 {
		return geom.Clamp(c.body.Inertia, least, most)
	}
	return 1
}

// massRatio returns a body's solver mass over its true mass.
func (c *collider) massRatio() float64 { return c.body.SolverMass / c.body.ScaledMass }
