package standin

import (
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// hide paints an animal by where each texel lies on its body, so that the pattern runs on from
// one texture to the next: a dark, striped back, a pale belly, and scales.
func hide(u *use) *asset.Texture {
	const stripes, scalesAlong = 22, 260 // on the whole animal
	if u.surface.Alpha != asset.Opaque {
		return teeth(u)
	}
	length := max(u.size.X, u.size.Y, u.size.Z, 0.1)
	texels := func(metres float64) int { return side(2.5*scalesAlong*metres/length, maxTexels) }
	t := blank(u, texels(u.metres.X), texels(u.metres.Y))
	for i := 3; i < len(t.Pix); i += 4 {
		t.Pix[i] = 255
	}
	// Patches of hide with different means would show as a quilt, so all lean to the animal's own.
	base := u.colour().Mix(meanColour(u.mesh), 0.7)
	scales := scaleShades()
	done := make([]bool, t.Width*t.Height)
	for _, f := range u.faces {
		var normals [3]geom.Vec3
		for k, vertex := range f.vertices {
			normals[k] = u.mesh.Normals[vertex].F64()
		}
		scan(f.homed(), t.Width, t.Height, func(x, y int, w geom.Vec3) {
			if done[y*t.Width+x] {
				return
			}
			done[y*t.Width+x] = true
			p, up := blend(f.points, w).Scale(u.scale/length), blend(normals, w).Z
			blotch := paint.Noise(1).At(30*p.Y, 30*(p.Z+math.Abs(p.X)))
			stripe := geom.Smoothstep(0, 0.7, math.Sin(2*math.Pi*stripes*p.Y+2*blotch)) * geom.Smoothstep(-0.35, 0.4, up)
			c := base.Mix(paint.Hex(0xb8a684), 0.55*geom.Smoothstep(-0.15, -0.8, up)).Scale(1 - 0.2*max(0, up) - 0.42*stripe + 0.1*blotch)
			t.Set(x, y, c.Scale(scales[y%scaleTile][x%scaleTile]).NRGBA())
		})
	}
	return t
}

// scaleTile is the side, in texels, of the pattern of scales, each of which is four texels across.
const scaleTile = 64

var scaleShades = sync.OnceValue(func() *[scaleTile][scaleTile]float64 {
	var shades [scaleTile][scaleTile]float64
	for y := range shades {
		for x := range shades[y] {
			cell := paint.Noise(2).Cells(float64(x)/scaleTile, float64(y)/scaleTile, scaleTile/4, scaleTile/4)
			shades[y][x] = 0.84 + 0.14*cell.Random + 0.16*min(1, 3*cell.Edge)
		}
	}
	return &shades
})

// meanColour returns the mean colour of a mesh's textures, weighted by their triangles.
func meanColour(mesh *asset.Mesh) paint.Colour {
	var sum paint.Colour
	count := 0
	for _, part := range mesh.Parts {
		if part.Surface.Texture != nil {
			sum, count = sum.Add(paint.Of(part.Surface.Texture.Average).Scale(float64(len(part.Triangles)))), count+len(part.Triangles)
		}
	}
	return sum.Scale(1 / float64(max(count, 1)))
}

// teeth is for the cut-out cards of an animal, which are its rows of teeth and its claws.
func teeth(u *use) *asset.Texture {
	const width, height, count = 128, 32, 12
	ivory := paint.Hex(0xcfc4a4)
	return eachTexel(blank(u, width, height), func(at geom.Vec2, hole color.NRGBA) color.NRGBA {
		aside := 2 * math.Abs(at.X*count-math.Floor(at.X*count)-0.5)
		if aside > 0.85*math.Abs(math.Cos(math.Pi*at.Y)) {
			return hole
		}
		return ivory.Scale(1 - 0.3*aside).NRGBA()
	})
}

// skin is the player's skin or clothes. A surface's frames are the tattoo that shows the health.
func skin(u *use) *asset.Texture {
	const size, heartsAcross = 128, 1.45
	colour, frame := u.colour(), slices.Index(u.surface.Frames, u.texture)
	if frame >= 0 {
		colour = paint.Of(bareSkin(u.mesh).Colour)
	}
	t := eachTexel(blank(u, size, size), func(at geom.Vec2, _ color.NRGBA) color.NRGBA {
		return colour.Scale(1 + 0.04*paint.Noise(3).Tiled(at.X, at.Y, 6, 6, 3)).NRGBA()
	})
	if frame < 0 {
		return t
	}
	frames := human.Tattoo(t, func(x, y int) geom.Vec2 {
		return geom.V2(0.5, 0.5).Sub(centre(t, x, y)).Scale(2 * heartsAcross)
	})
	return frames[frame*(len(frames)-1)/max(1, len(u.surface.Frames)-1)]
}

// bareSkin returns the surface that most of the player's triangles have, which are those of the hand.
func bareSkin(mesh *asset.Mesh) *asset.Surface {
	return slices.MaxFunc(mesh.Parts, func(a, b asset.Part) int { return len(a.Triangles) - len(b.Triangles) }).Surface
}
