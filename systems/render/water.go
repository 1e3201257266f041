package render

import (
	"cmp"
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// rippleRepeat is the metres covered by the picture of ripples, which is rippleSize texels across.
	rippleRepeat, rippleSize = 14.0, 256
	// waterClarity is one over the metres of water that hide the bed.
	waterClarity = 1 / 2.5
	// waterAlpha is how much of the bed even deep water hides, out of 255.
	waterAlpha = 240
	// Seen from less than glareAngle radians, water begins to mirror the horizon, and edge on it
	// does so by the share glare.
	glareAngle, glare = 32 * degree, 0.8
)

// water is one sheet of water.
type water struct {
	mesh     *mesh.Mesh
	bounds   geom.Bounds
	ripples  *asset.Texture
	material uint32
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
		all.sheets = append(all.sheets, w)
	}
	return all
}

func (r *Renderer) cullWaters() {
	for i := range r.waters.sheets {
		w, look := &r.waters.sheets[i], WaterLook{}
		if i < len(r.scene.Waters) {
			look = r.scene.Waters[i]
		}
		if look.Hidden || w.bounds.Empty() || r.view.sees(&w.bounds) == unseen || r.occlusion.hides(&w.bounds) {
			continue
		}
		colour := cmp.Or(look.Colour, r.level.Waters[i].Colour)
		if r.waters.ripples[colour] == nil {
			r.waters.ripples[colour] = paintRipples(colour)
		}
		w.ripples = r.waters.ripples[colour]
		edge := math.Abs(r.view.eye.Z-w.bounds.Min.Z) / math.Sin(glareAngle)
		setSheet(r.pictures, w.material, r.pictures.Picture(w.ripples, colour, atlas.Relief), kernel.Water, edge, glare)
		r.add(draw{mesh: w.mesh, water: w, transform: geom.Identity()}, r.view.distanceTo(&w.bounds))
	}
}

// rippleShift returns how far, in repeats, the ripples have drifted. They surge a little as they go.
func rippleShift(time float64) geom.Vec2 {
	return geom.V2(math.Mod(0.011*time+0.003*math.Sin(1.3*time), 1), math.Mod(0.006*time+0.003*math.Sin(0.9*time), 1))
}

// paintRipples sums waves that each repeat a whole number of times across the picture.
// Slopes that lean one way catch the sky; the others show the depths.
func paintRipples(deep color.NRGBA) *asset.Texture {
	const waves, goldenAngle = 18, 2.39996
	var sines [rippleSize]float64
	for i := range sines {
		sines[i] = math.Sin(2 * math.Pi * float64(i) / rippleSize)
	}
	slopes := make([]float64, rippleSize*rippleSize)
	for k := range waves {
		heading := geom.Facing(goldenAngle * float64(k)).Scale(3 * math.Pow(1.16, float64(k)))
		across, along := int(math.Round(heading.X)), int(math.Round(heading.Y))
		for i := range slopes {
			slopes[i] += sines[(i%rippleSize*across+i/rippleSize*along+k*k*37)&(rippleSize-1)] / math.Sqrt(waves)
		}
	}
	texture := asset.NewTexture("ripples", rippleSize, rippleSize)
	for i, slope := range slopes {
		glint := 0.2 * geom.Smoothstep(-0.2, 1.8, slope)
		channel := func(c uint8, sky float64) uint8 {
			return uint8(geom.Clamp(geom.Lerp(float64(c)*(1+0.09*slope), sky, glint), 0, math.MaxUint8))
		}
		texture.Set(i%rippleSize, i/rippleSize, color.NRGBA{R: channel(deep.R, 190), G: channel(deep.G, 215), B: channel(deep.B, 240), A: waterAlpha})
	}
	return texture
}
