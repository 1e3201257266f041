package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// setShading brings the frame's fog and ground up to date for the kernels.
func (r *Renderer) setShading() {
	e := r.environment
	s := &r.solid
	s.Texels, s.Levels, s.Materials = r.atlas.Texels, r.atlas.Levels, r.atlas.Materials
	if v := &r.view; r.ground != nil {
		s.Ground = r.ground.Aim(v.eye.XY(), v.ray(0.5, 0.5), v.right.Scale(1/v.focal), v.down.Scale(1/v.focal))
	}
	setFog(s, e.Fog, r.view.far)
	r.cliffs.reach = grainRange
	if e.Fog.Half > 0 {
		r.cliffs.reach = geom.Clamp(e.Fog.Half, 1, grainRange)
	}

	// The sun's share of the light runs from nothing in the shade to its most on a face that looks at it.
	shaded, sun := r.working.Ambient.R*(ground.SkyLevel+ground.SkyRise), max(r.working.Sun.R, kernel.MinW)
	s.ShareScale = float32(1 / (shaded + sun))
	s.ShareBase = float32(-shaded * kernel.FullLight / (shaded + sun))

	s.Columns, s.Rows = kernel.BlockColumns, kernel.BlockRows
	r.mirrored = *s
	r.mirrored.Columns, r.mirrored.Rows = kernel.BlockColumns/kernel.BlockWidth, kernel.BlockRows/kernel.BlockHeight

	r.translucent = *s
	t := &r.translucent
	t.Sparse, t.ShareScale, t.ShareBase, t.FogColour[3] = true, 0, kernel.FullLight, math.MaxUint8
	r.shadows.setTint(r.working)
}

func setFog(s *kernel.Shading, fog asset.Fog, far float64) {
	// The curve's pieces are spent on the distances at which it still changes.
	const wholly, shrink = 0.995, 0.95
	end := far
	for fog.Amount(end*shrink) > wholly && end > NearPlane {
		end *= shrink
	}
	s.FogScale = float32(kernel.FogSteps / end)
	at := func(step int) float64 { return fog.Amount(end*float64(step)/kernel.FogSteps)*kernel.FullFog + 0.5 }
	for step := range kernel.FogSteps {
		slope := at(step+1) - at(step)
		s.FogSlope[step], s.FogBase[step] = float32(slope), float32(at(step)-slope*float64(step))
	}
	s.FogColour = [4]uint16{uint16(fog.Colour.R), uint16(fog.Colour.G), uint16(fog.Colour.B)}
}
