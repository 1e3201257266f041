package render

import (
	"image"
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
)

const (
	// grainRange is the depth, in metres, at which the grain of cliffs has faded away.
	// Thick fog cuts it to the distance at which that hides half.
	grainRange = 300.0
	// grainSharpness scales a pixel's footprint before a level is chosen, across a cliff and into it.
	grainSharpness, grainEdgeSharpness = 1.1, 0.5
)

// cliffs is the grain of the steep ground near the eye.
type cliffs struct {
	picture *atlas.Picture
	reach   float64 // metres
}

func newCliffs(pictures *atlas.Atlas) cliffs {
	return cliffs{picture: pictures.Picture(ground.Grain(), color.NRGBA{}, atlas.Relief)}
}

// terrainStyle returns how a part of a chunk is drawn.
func (r *Renderer) terrainStyle(d *draw, marks uint32) raster.Style {
	if marks&kernel.Sheer != 0 && d.depthKey <= depthKey(r.cliffs.reach*r.view.longestRay) {
		return raster.Style{Pass: raster.Cliff, Material: marks}
	}
	return raster.Style{Pass: raster.Terrain}
}

// addCliffDetail lays the grain on a tile's cliffs.
func (r *Renderer) addCliffDetail(w *worker, corner image.Point) {
	v, picture := &r.view, r.cliffs.picture
	ray := func(axis geom.Vec3) kernel.Ray {
		axis = axis.Scale(1 / ground.GrainRepeat)
		return kernel.Ray{
			Eye: float32(math.Mod(axis.Dot(v.eye), 1)), Origin: float32(axis.Dot(v.ray(float64(corner.X)+0.5, float64(corner.Y)+0.5))),
			Right: float32(axis.Dot(v.right) / v.focal), Down: float32(axis.Dot(v.down) / v.focal),
		}
	}
	const strength, texelsPerMetre = 256 / kernel.Sheer, ground.GrainSize / ground.GrainRepeat
	w.detail = kernel.DetailTexture{
		Texels: r.atlas.Texels, Levels: r.atlas.Levels[picture.First : picture.Last+1],
		X: ray(geom.Vec3{X: 1}), Y: ray(geom.Vec3{Y: 1}), Z: ray(geom.Vec3{Z: -1}),
		Width: float32(grainSharpness * texelsPerMetre / v.focal), Stretch: grainEdgeSharpness * texelsPerMetre,
		Strength: strength, Fade: float32(strength / r.cliffs.reach), Farthest: float32(1 / r.cliffs.reach),
		Blocks: kernel.BlocksOver(image.Rect(0, 0, kernel.TileWidth, kernel.TileHeight)),
	}
	r.kernels.ApplyDetail(w.tile, &w.detail)
}
