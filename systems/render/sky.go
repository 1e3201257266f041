package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/weather"
)

// sky is drawn as one face that lies behind everything, and another that water mirrors.
type sky struct {
	above, mirror cloudLayer
	// graded is the copy of the picture that is in use, or nil. Copies holds each picture's.
	graded *gradedSky
	copies map[*atlas.Picture]*gradedSky
}

// cloudLayer is a level sheet of clouds.
type cloudLayer struct {
	material uint32
	// face holds the planes at the screen's first sample.
	face kernel.Face
}

func newSky(first *asset.Sky, pictures *atlas.Atlas) sky {
	picture := pictures.Picture(first.Clouds, first.Colour, atlas.Opaque)
	return sky{
		above: cloudLayer{material: pictures.AddMaterial(kernel.Material{})}, mirror: cloudLayer{material: pictures.AddMaterial(kernel.Material{})},
		copies: map[*atlas.Picture]*gradedSky{picture: newGradedSky(picture, pictures)},
	}
}

func (s *sky) aim(look *weather.Look, v *view, time float64, pictures *atlas.Atlas) {
	const minHaze = 1 * degree
	from := &look.Sky
	height, picture := max(from.Height, 1), pictures.Picture(from.Clouds, from.Colour, atlas.Opaque)
	m := pictures.Materials[picture.Material]
	if s.graded = nil; look.Clear != weather.Unchanged || look.Cloud != weather.Unchanged {
		if s.copies[picture] == nil {
			s.copies[picture] = newGradedSky(picture, pictures)
		}
		s.graded = s.copies[picture]
		s.graded.wanted, m.First = skyGrade(look), s.graded.firstLevel
	}
	m.Edge = float32(height / math.Sin(geom.Clamp(from.Haze, minHaze, math.Pi/2)))
	pictures.Materials[s.above.material] = m
	m.SizeU, m.SizeV, m.Edge = m.SizeU*mirrorBlur, m.SizeV*mirrorBlur, m.Edge*mirrorLift
	pictures.Materials[s.mirror.material] = m
	s.above.aim(from, v, time, height, geom.V2(1, 1))
	s.mirror.aim(from, v, time, -height, geom.V2(kernel.BlockWidth, kernel.BlockHeight))
}

// aim finds where each sample's ray meets the sheet. Samples are a step of pixels apart.
func (s *cloudLayer) aim(from *asset.Sky, v *view, time, height float64, step geom.Vec2) {
	repeat := max(from.Repeat, 1)
	overhead := v.eye.XY().Sub(from.Wind.Scale(time)).Scale(1 / repeat)
	overhead = geom.V2(overhead.X-math.Floor(overhead.X), overhead.Y-math.Floor(overhead.Y))
	along := func(ray geom.Vec3) kernel.Plane {
		w := ray.Z / height
		return kernel.Plane{W: float32(w), U: float32(ray.X/repeat + overhead.X*w), V: float32(ray.Y/repeat + overhead.Y*w)}
	}
	s.face = kernel.Face{Origin: along(v.ray(step.X/2, step.Y/2)), Right: along(v.right.Scale(step.X / v.focal)), Down: along(v.down.Scale(step.Y / v.focal))}
	s.face.Origin.Material = s.material
}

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
