package standin

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// portrait paints a far card as the original was made: by photographing the finest mesh, straight
// through the card. A tree thus keeps its shape when its detail changes.
func portrait(u *use) *asset.Texture {
	t := blank(u, side(float64(u.texture.Width), maxTexels), side(float64(u.texture.Height), maxTexels))
	if len(u.faces) == 0 {
		return t
	}
	card := slices.MaxFunc(u.faces, func(a, b face) int { return cmp.Compare(a.area, b.area) })
	toCard, ok := geom.Mat3{X: card.du, Y: card.dv, Z: card.normal}.Inverse()
	if !ok {
		return t
	}
	corner := card.homed()[0].At(0)
	nearest := slices.Repeat([]float64{math.Inf(-1)}, t.Width*t.Height)
	for _, part := range u.finest.Parts {
		for _, triangle := range part.Triangles {
			var seen, uvs [3]geom.Vec3
			for k, vertex := range triangle {
				seen[k] = toCard.Apply(u.finest.Positions[vertex].F64().Sub(card.points[0])).Add(corner)
				if len(u.finest.UVs) > 0 {
					uvs[k] = uvOf(u.finest, vertex).At(0)
				}
			}
			// An upright card misses the high sun that the boughs catch, so that is painted in.
			light := 0.9 + 0.6*max(0, u.finest.Normals[triangle[0]].F64().Z)
			depths := geom.V3(seen[0].Z, seen[1].Z, seen[2].Z)
			scan([3]geom.Vec2{seen[0].XY(), seen[1].XY(), seen[2].XY()}, t.Width, t.Height, func(x, y int, w geom.Vec3) {
				if depth := depths.Dot(w); depth > nearest[y*t.Width+x] {
					if c, solid := colourAt(part.Surface, blend(uvs, w).XY()); solid {
						nearest[y*t.Width+x] = depth
						t.Set(x, y, c.Scale(light).NRGBA())
					}
				}
			})
		}
	}
	return t
}

func colourAt(s *asset.Surface, uv geom.Vec2) (c paint.Colour, solid bool) {
	if s.Texture == nil || s.Texture.Pix == nil {
		return paint.Of(s.Colour), true
	}
	texel := sample(s.Texture, uv)
	return paint.Of(texel), s.Alpha == asset.Opaque || texel.A >= 128
}
