package standin

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The kinds of ground.
var (
	litter = stuff{swatchKey{"litter", 256, 0.1}, geom.V2(3, 3), noGrain, 0.8}
	grass  = stuff{swatchKey{"grass", 128, 0.5}, geom.V2(4, 4), noGrain, 1}
	dirt   = stuff{swatchKey{"dirt", 256, 0.3}, geom.V2(3.5, 3.5), noGrain, 1}
	crag   = stuff{rock.swatchKey, geom.V2(6, 6), noGrain, 1}
)

// A stored mean is rounded to a palette, which makes browns garish and hides the green among
// them. So green ground is mixed with moss, and brown with humus.
var moss, humus = paint.Hex(0x31461f), paint.Hex(0x3e3424)

func (p *painter) ground(u *use) *asset.Texture {
	strip := repeats(u.span.X) != repeats(u.span.Y)
	s, colour := u.groundStuff(strip)
	if u.surface.Alpha == asset.Opaque {
		if s != litter {
			return p.tiled(u, s, colour, maxTexels)
		}
		// This is most of what a player sees, so it gets more texels and patches of green.
		return mossy(u, p.tiled(u, s, colour, 2*maxTexels))
	}
	t := p.tiled(u, s, colour, maxTexels)
	switch {
	case strip:
		return track(u, t)
	case repeats(u.span.X):
		return fray(u, t, 0.5, func(geom.Vec2) float64 { return 0.45 })
	default:
		return fray(u, t, 0.55, u.depthInMesh())
	}
}

func (u *use) groundStuff(strip bool) (stuff, paint.Colour) {
	c, words := u.colour(), u.texture.Name+" "+u.material
	hard := mentions(words, "cement", "concrete", "asphalt", "road")
	switch {
	case c.R > 3*c.G:
		return worn, c // blood
	case mentions(words, "rock", "stone", "cliff"):
		return crag, c.Mix(paint.Grey(0.3), 0.5)
	case hard && u.surface.Alpha == asset.Opaque:
		return concrete, c
	case hard || strip:
		return dirt, c.Mix(humus, 0.15)
	case mentions(words, "sand", "gravel", "mud", "water"):
		return dirt, c.Mix(humus, 0.3)
	case mentions(words, "grass") || isGreen(u.surface):
		return grass, c.Mix(moss, 0.75)
	default:
		return litter, c.Mix(humus, 0.5)
	}
}

// fieldCells is the number of samples along a side of a field.
const fieldCells = 32

// field is tiling noise about 0.5, worked out on a coarse grid because it is smooth.
type field [fieldCells + 1][fieldCells + 1]float64

func newField(seed paint.Noise, features int) *field {
	var f field
	for y := range f {
		for x := range f[y] {
			f[y][x] = 0.5 + 0.8*seed.Tiled(float64(x)/fieldCells, float64(y)/fieldCells, features, features, 3)
		}
	}
	return &f
}

// at takes a point within the unit square.
func (f *field) at(p geom.Vec2) float64 {
	x, y := int(p.X*fieldCells), int(p.Y*fieldCells)
	across := p.X*fieldCells - float64(x)
	return geom.Lerp(geom.Lerp(f[y][x], f[y][x+1], across), geom.Lerp(f[y+1][x], f[y+1][x+1], across), p.Y*fieldCells-float64(y))
}

// tinted returns c at amount 0 or less, and c times gain at 1 or more. It keeps alpha.
func tinted(c color.NRGBA, gain paint.Colour, amount float64) color.NRGBA {
	const one = 256
	share := float64(min(max(int(amount*one), 0), one)) / one
	channel := func(v uint8, gain float64) uint8 { return uint8(min(int(float64(v)*(1+(gain-1)*share)), 255)) }
	return color.NRGBA{R: channel(c.R, gain.R), G: channel(c.G, gain.G), B: channel(c.B, gain.B), A: c.A}
}

func mossy(u *use, t *asset.Texture) *asset.Texture {
	patches, green := newField(u.seed(), 4), paint.Colour{R: 0.86, G: 1.14, B: 0.98}
	return eachTexel(t, func(at geom.Vec2, old color.NRGBA) color.NRGBA {
		return tinted(old, green, 1.8*patches.at(at)-0.3)
	})
}

// fray makes paint thin out raggedly, stones and tufts last, as depth falls from 1 to 0.
func fray(u *use, t *asset.Texture, ragged float64, depth func(geom.Vec2) float64) *asset.Texture {
	patches := newField(u.seed(), 4)
	return eachTexel(t, func(at geom.Vec2, c color.NRGBA) color.NRGBA {
		d := depth(at)
		if d <= 0 {
			c.A = 0
			return c
		}
		cover := d + 2*ragged*(patches.at(at)-0.5) + 0.7*(float64(c.A)/255-0.45)
		c.A = paint.Byte(geom.Smoothstep(0.25, 0.65, cover) * min(1, 8*d))
		return c
	})
}

// track makes a strip into a road or path: worn along its length, and frayed at its sides.
func track(u *use, t *asset.Texture) *asset.Texture {
	const narrowestRoad, verge = 3.5, 0.2 // metres, and a share of the width
	width, aside := u.metres.X, func(at geom.Vec2) float64 { return math.Abs(at.X - 0.5) }
	if repeats(u.span.X) {
		width, aside = u.metres.Y, func(at geom.Vec2) float64 { return math.Abs(at.Y - 0.5) }
	}
	rut := 0.0
	if width > narrowestRoad {
		rut = 0.17
	}
	eachTexel(t, func(at geom.Vec2, old color.NRGBA) color.NRGBA {
		return tinted(old, paint.Grey(1.2), geom.Smoothstep(0.13, 0.02, math.Abs(aside(at)-rut)))
	})
	return fray(u, t, 0.3, func(at geom.Vec2) float64 { return (0.5 - aside(at)) / verge })
}

// depthInMesh returns how far within the decal each place on the texture is: 1 in the middle of
// its mesh and 0 at the ellipse that touches its sides. A patch may be made of several textures.
func (u *use) depthInMesh() func(geom.Vec2) float64 {
	if len(u.faces) == 0 {
		return func(geom.Vec2) float64 { return 1 }
	}
	f, bounds := u.faces[0], u.mesh.Bounds()
	corner := f.homed()[0]
	origin := f.points[0].AddScaled(f.du, -corner.X).AddScaled(f.dv, -corner.Y).Sub(bounds.Centre()).XY()
	half := bounds.Size().Scale(0.5).Max(geom.V3(1e-6, 1e-6, 0))
	return func(at geom.Vec2) float64 {
		p := origin.Add(f.du.XY().Scale(at.X)).Add(f.dv.XY().Scale(at.Y))
		return geom.Clamp(1.7*(1-geom.V2(p.X/half.X, p.Y/half.Y).Len()), 0, 0.85)
	}
}
