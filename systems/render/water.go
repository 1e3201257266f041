package render

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// Foam reaches out to between these depths, in metres, as the surf comes and goes surfRate radians a second.
	minSurf, maxSurf, surfRate = 0.1, 0.26, 0.9
	// foamAlpha is how much foam hides, out of 255.
	foamAlpha = 230
	// mirrorBlur is how many blocks a texel of the clouds covers in the water.
	mirrorBlur = 3
	// mirrorLift thins the haze in the water, as ripples show the sky from higher up.
	mirrorLift = 3
	// readyColours is how many colours of water are painted at the start, so that coming upon one costs no frame.
	readyColours = 8
)

// water is one sheet of water.
type water struct {
	mesh    *mesh.Mesh
	bounds  geom.Bounds
	ripples *atlas.Picture
	params  kernel.Water
	// material is the sheet's own copy of its picture's, by which a tile tells sheets apart.
	material uint32
	visible  bool
}

// waters is a level's water.
type waters struct {
	sheets  []water
	ripples map[color.NRGBA]*asset.Texture
}

func newWaters(sheets []asset.Water, pictures *atlas.Atlas) waters {
	all := waters{ripples: map[color.NRGBA]*asset.Texture{}}
	for _, sheet := range sheets {
		w := water{mesh: &mesh.Mesh{}, bounds: geom.NoBounds(), material: pictures.AddMaterial(kernel.Material{})}
		triangles := make([]asset.Triangle, len(sheet.Triangles))
		for i, corners := range sheet.Triangles {
			for k, corner := range corners {
				w.bounds = w.bounds.Include(corner.At(sheet.Height))
				triangles[i][k] = w.mesh.Add(mesh.Vertex{
					Position: corner.At(sheet.Height).F32(), Normal: geom.Vec3f{Z: 0.7}, Tint: [3]float32{1, 1, 1},
					UV: asset.UV{U: float32(corner.X / rippleRepeat), V: float32(corner.Y / rippleRepeat)},
				})
			}
		}
		w.mesh.AddPart(mesh.Part{Triangles: triangles})
		if len(all.ripples) < readyColours {
			all.picture(sheet.Colour, pictures)
		}
		all.sheets = append(all.sheets, w)
	}
	return all
}

// picture returns the ripples of water of some colour.
func (w *waters) picture(colour color.NRGBA, pictures *atlas.Atlas) *atlas.Picture {
	if w.ripples[colour] == nil {
		w.ripples[colour] = paintRipples(colour)
	}
	return pictures.Picture(w.ripples[colour], colour, atlas.Relief)
}

// waterLook returns how a sheet is drawn in the frame.
func (r *Renderer) waterLook(sheet int) (look WaterLook) {
	if sheet < len(r.scene.Waters) {
		look = r.scene.Waters[sheet]
	}
	look.Colour = cmp.Or(look.Colour, r.level.Waters[sheet].Colour)
	return look
}

// updateWaters gives each sheet its look for the frame.
func (r *Renderer) updateWaters() {
	for i := range r.waters.sheets {
		w, look := &r.waters.sheets[i], r.waterLook(i)
		w.visible = !look.Hidden && !w.bounds.Empty() && r.view.classify(&w.bounds) != outside
		if !w.visible {
			continue
		}
		w.ripples = r.waters.picture(look.Colour, r.atlas)
		r.atlas.Materials[w.material] = r.atlas.Materials[w.ripples.Material]
		w.params = kernel.Water{
			Height: float32(math.Abs(r.view.eye.Z - w.bounds.Min.Z)), Foam: atlas.Pack(foamColour(r.environment)),
			Surf: float32(1 / geom.Lerp(minSurf, maxSurf, 0.5+0.5*math.Sin(r.scene.Time*surfRate))),
		}
	}
}

func (r *culler) cullWaters() {
	for i := range r.waters.sheets {
		if w := &r.waters.sheets[i]; w.visible && !r.occlusion.hides(&w.bounds) {
			r.add(&draw{mesh: w.mesh, water: w, transform: geom.Identity()}, r.view.distanceTo(&w.bounds))
		}
	}
}

// waterMayShow reports whether any sheet's plane passes before a cell of a tile. Under most land, none does.
func (r *Renderer) waterMayShow(t *kernel.Tile, area image.Rectangle) bool {
	const rounding = 1.01
	v, farthest := &r.view, float64(t.Farthest())
	middle := v.ray(float64(area.Min.X+area.Max.X)/2, float64(area.Min.Y+area.Max.Y)/2).Z
	spread := (math.Abs(v.right.Z)*kernel.TileWidth + math.Abs(v.down.Z)*kernel.TileHeight) / 2 / v.focal
	for i := range r.waters.sheets {
		w := &r.waters.sheets[i]
		if rise := w.bounds.Min.Z - v.eye.Z; w.visible && (middle/rise+spread/math.Abs(rise))*rounding > farthest {
			return true
		}
	}
	return false
}

func foamColour(e *asset.Environment) color.NRGBA {
	const white, sunShare = 235, 0.55 // foam's own colour, out of 255, and the share of the sun that it catches
	lit := func(sun, ambient float64) uint8 {
		return uint8(geom.Clamp(white*(sunShare*sun+ambient), 0, math.MaxUint8))
	}
	return color.NRGBA{R: lit(e.Sun.R, e.Ambient.R), G: lit(e.Sun.G, e.Ambient.G), B: lit(e.Sun.B, e.Ambient.B), A: foamAlpha}
}

// blendWater lays the nearest water over a tile.
func (r *Renderer) blendWater(w *worker, corner image.Point) {
	sheet := &r.waters.sheets[0]
	for i := range r.waters.sheets { // sheets seldom share a tile, so the first to show speaks for all
		if other := &r.waters.sheets[i]; other.material == w.layerFaces[1].Origin.Material {
			sheet = other
		}
	}
	if r.immersion != nil && sheet.bounds.Min.Z > r.view.eye.Z {
		r.kernels.BlendUnderside(w.tile, w.layer, &sheet.params)
		return
	}
	mirror, slant := w.mirror, w.tile.Slant // its ids stay zero, so it is all sky
	mirror.Slant = [3]float32{slant[0], slant[1] * kernel.BlockWidth, slant[2] * kernel.BlockHeight}
	sky := &w.layerFaces[0]
	*sky = r.sky.mirror.face.Moved(float32(corner.X)/kernel.BlockWidth, float32(corner.Y)/kernel.BlockHeight)
	r.kernels.Shade(mirror, w.layerFaces[:1], &r.mirrored)
	r.mirrorScenery(w, corner, sheet)
	r.kernels.BlendWater(w.tile, w.layer, mirror, &sheet.params)
}
