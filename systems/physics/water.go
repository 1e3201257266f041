package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// waterDensity is in kilograms a cubic metre.
	waterDensity = 1000.0
	// A thing that floats does so with between minDraught and maxDraught of itself under water,
	// by its density. Any other is at least sinkingDensity times as dense as water.
	minDraught, maxDraught = 0.3, 0.7
	sinkingDensity         = 1.6
	// waterDrag is the rate, per second, at which a thing as dense as water slows in it.
	waterDrag = 2.5
	// thinnestCell is the least height, in metres, over which a part of a box goes under. Less makes planks flutter.
	thinnestCell = 0.05
)

// waterOver returns the height of the water that any part of a collider is under.
func (s *surface) waterOver(c *collider) (height float64, ok bool) {
	return s.waterAbove(c.bounds.Centre().XY(), c.bounds.Min.Z)
}

func (s *surface) isWet(c *collider) bool {
	_, wet := s.waterOver(c)
	return wet
}

// addBuoyancy adds the lift and drag of water, by the depth of each eighth of each box.
func (in *integrator) addBuoyancy(c *collider, b *rigid.Body) {
	level, wet := in.surface.waterOver(c)
	if !wet {
		return
	}
	density := c.body.ScaledMass / c.volume / waterDensity
	if c.body.Floats {
		density = geom.Clamp(density, minDraught, maxDraught)
	} else {
		density = max(density, sinkingDensity)
	}
	var sunk float64
	var moment geom.Vec3
	for i := range c.boxes {
		box := &c.boxes[i]
		share, height := box.Volume()/8/c.volume, max(box.Extent(geom.Vec3{Z: 1}), thinnestCell)
		for _, corner := range box.Corners() {
			cell := corner.Lerp(box.Centre, 0.5)
			part := share * geom.Clamp((level-cell.Z)/height+0.5, 0, 1)
			sunk, moment = sunk+part, moment.AddScaled(cell.Sub(b.Centre), part)
		}
	}
	lift := geom.Vec3{Z: ecs.Gravity / density}
	b.Acceleration = b.Acceleration.AddScaled(lift, sunk)
	b.AngularAcceleration = b.InverseInertia.Apply(moment.Cross(lift)).Scale(c.body.SolverMass)
	b.Drag += waterDrag * sunk / density
	b.SpinDrag += waterDrag * sunk / density
}

// reportSplash reports a loose thing that has just entered water.
func (in *integrator) reportSplash(c *collider) {
	level, wet := in.surface.waterOver(c)
	if wet && !c.body.Wet && c.bone == 0 {
		ecs.Splashes.Send(in.world, ecs.Splash{
			ID: c.id, Point: c.bounds.Centre().XY().At(level), Speed: c.body.Velocity.Len(), Mass: c.body.ScaledMass, Size: 2 * c.radius,
		})
	}
	c.body.Wet = wet
}
