package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/weather"
)

// sky is drawn as one face that lies behind everything, and another that water mirrors.
type sky struct {
	above, mirror cloudLayer
	// graded is the recoloured copy of the picture that is in use, or nil. All such copies are kept, by their pictures.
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
