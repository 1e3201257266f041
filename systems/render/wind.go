package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// A plant of swayHeight metres swings swayRate radians a second, and taller ones more slowly.
	swayHeight, swayRate = 10.0, 1.1
	// flutter and crossSway are the rates of the second and third waves, against that of the first.
	flutter, crossSway = 2.3, 0.8
	// gustLength is the distance, in metres, over which neighbouring plants get a radian out of step.
	gustLength = 9.0
)

// swayOf returns how far the wind blows a model's vertices at the most, for each square unit of their height.
func swayOf(model *mesh.Model) float64 {
	if height := model.Bounds.Max.Z - model.Bounds.Min.Z; height > 0 {
		return model.Source.Sway / height
	}
	return 0
}

// swayPhases returns the angles, in radians, of the three waves that bend a model at the origin.
func swayPhases(model *mesh.Model, time float64) [3]float64 {
	phase := time * swayRate * math.Sqrt(math.Sqrt(swayHeight/max(model.Bounds.Max.Z-model.Bounds.Min.Z, kernel.MinW)))
	return [3]float64{phase, flutter * phase, crossSway * phase}
}

// swayLags returns what is added to them at a place.
func swayLags(at geom.Vec3) [3]float64 {
	lag := -(at.X + 0.4*at.Y) / gustLength
	return [3]float64{lag, flutter*lag + at.Y, crossSway*lag + at.X}
}

// wind returns how far a plant's vertices are blown, for each square unit of their height.
func (r *Renderer) wind(d *draw) geom.Vec3 {
	if d.model.Source.Sway == 0 {
		return geom.Vec3{}
	}
	phases, lags := swayPhases(d.model, r.scene.Time), swayLags(d.transform.Position)
	x, y := kernel.Lean([3]float32{turns(phases[0] + lags[0]), turns(phases[1] + lags[1]), turns(phases[2] + lags[2])})
	return geom.V3(float64(x), float64(y), 0).Scale(swayOf(d.model) * d.transform.Scale)
}
