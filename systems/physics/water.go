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

func (p *World) waterAt(t *thing) (height float64, ok bool) {
	return p.surface.waterAbove(t.bounds.Centre().XY(), t.bounds.Min.Z)
}

func (p *World) isWet(t *thing) bool {
	_, wet := p.waterAt(t)
	return wet
}

// float adds the lift and drag of water, by the depth of each eighth of each box.
func (p *World) float(t *thing, b *rigid.Body) {
	level, wet := p.waterAt(t)
	if !wet {
		return
	}
	density := t.body.Mass / t.volume / waterDensity
	if t.prefab.Floats {
		density = geom.Clamp(density, minDraught, maxDraught)
	} else {
		density = max(density, sinkingDensity)
	}
	var sunk float64
	var moment geom.Vec3
	for i := range t.boxes {
		box := &t.boxes[i]
		share, height := box.Half[0]*box.Half[1]*box.Half[2]/t.volume, max(box.Reach(geom.Vec3{Z: 1}), thinnestCell)
		for _, corner := range box.Corners() {
			cell := corner.Lerp(box.Centre, 0.5)
			part := share * geom.Clamp((level-cell.Z)/height+0.5, 0, 1)
			sunk, moment = sunk+part, moment.AddScaled(cell.Sub(b.Centre), part)
		}
	}
	lift := geom.Vec3{Z: ecs.Gravity / density}
	b.Acceleration = b.Acceleration.AddScaled(lift, sunk)
	b.AngularAcceleration = b.InverseInertia.Apply(moment.Cross(lift)).Scale(t.body.SolverMass)
	b.Drag += waterDrag * sunk / density
	b.SpinDrag += waterDrag * sunk / density
}

// splash reports a loose thing that has just entered water.
func (p *World) splash(t *thing) {
	level, wet := p.waterAt(t)
	if wet && !t.body.Wet {
		ecs.Splashes.Send(p.world, ecs.Splash{
			ID: t.id, Point: t.bounds.Centre().XY().At(level), Speed: t.body.Velocity.Len(), Mass: t.body.Mass, Size: 2 * t.radius,
		})
	}
	t.body.Wet = wet
}
