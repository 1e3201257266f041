package standin

import (
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/textures"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The kinds of stuff that things are made of.
var (
	bark     = stuff{swatchKey{"bark", 256, 0.4}, geom.V2(1.6, 3.2), grainV, 1}
	rock     = stuff{swatchKey{"rock", 256, 0.5}, geom.V2(2.6, 2.6), noGrain, 1}
	planks   = stuff{swatchKey{"planks", 256, 0.3}, geom.V2(2, 1.8), grainU, 1}
	crate    = stuff{swatchKey{"crate", 256, 0.5}, geom.Vec2{}, noGrain, 1}
	concrete = stuff{swatchKey{"concrete", 256, 0.6}, geom.V2(4, 4), noGrain, 1}
	plate    = stuff{swatchKey{"metal", 128, 0.35}, geom.V2(1.8, 1.8), noGrain, 0.75}
	// worn is any small thing of paint, steel, bone or leather: only a little mottled.
	worn = stuff{rock.swatchKey, geom.V2(0.5, 0.5), noGrain, 0.4}
)

// hints are the words that tell what something is made of. The first that is found counts.
var hints = []struct {
	stuff stuff
	words []string
}{
	{crate, []string{"crate"}},
	{rock, []string{"rock", "rck", "boulder", "bldr", "stone", "cliff"}},
	{concrete, []string{"concrete", "cement", "wall"}},
	{plate, []string{"metal", "steel", "alum", "rust", "barrel"}},
	{bark, []string{"bark", "trunk", "tree", "log", "stump", "stick", "branch"}},
	{planks, []string{"plank", "board", "door", "shack"}},
}

// solid paints an opaque surface. Large ones are weathered, which also hides the swatch's repeats.
func (p *painter) solid(u *use) *asset.Texture {
	const minWeathered = 2.5 // metres
	s := u.stuff()
	colour := u.colour()
	if s == bark {
		colour = colour.Mix(paint.Hex(0x5a3e2c), 0.4) // a mean colour takes in the shade and the moss
	} else if s == concrete || s == rock {
		// Palettes tint greys, and the sun would bleach the palest stone.
		grey := (colour.R + colour.G + colour.B) / 3
		colour = colour.Mix(paint.Grey(grey), 0.4).Mix(paint.Grey(0.36), 0.3)
	}
	t := p.tiled(u, s, colour, maxTexels)
	if s == bark || min(u.metres.X, u.metres.Y) < minWeathered {
		return t
	}
	damp, grime := newField(u.seed(), 3), paint.Colour{R: 0.74, G: 0.78, B: 0.73}
	return eachTexel(t, func(at geom.Vec2, old color.NRGBA) color.NRGBA {
		grit := paint.Noise(4).White(int(at.X*maxTexels), int(at.Y*maxTexels))
		return tinted(old, grime, 1.5*damp.at(at)+0.6*grit-0.65)
	})
}

// stuff judges what an opaque surface is made of.
func (u *use) stuff() stuff {
	const smallest = 0.3 // metres: below this, no pattern of boards or plates would fit
	longest := max(u.size.X, u.size.Y, u.size.Z)
	if u.role == handheld || longest < smallest {
		return worn
	}
	if slices.ContainsFunc(u.mesh.Parts, func(p asset.Part) bool { return p.Surface.Alpha == asset.Cutout && isGreen(p.Surface) }) {
		return bark
	}
	for _, text := range []string{u.texture.Name, u.name, u.material} {
		for _, hint := range hints {
			if mentions(text, hint.words...) {
				return hint.stuff
			}
		}
	}
	c := u.colour()
	brown := c.R > 1.12*c.G && c.R > 1.4*c.B
	squared := share(u.mesh, func(n geom.Vec3) bool { return max(math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z)) > 0.98 }) > 0.6
	slender := longest > 0.5*(u.size.X+u.size.Y+u.size.Z)
	switch {
	case squared && brown:
		return planks
	case squared && c.R > 1.1*c.B:
		return concrete
	case squared || c.B > c.R:
		return plate
	case slender:
		return bark
	default:
		return rock
	}
}

func isGreen(s *asset.Surface) bool {
	if s.Texture == nil {
		return false
	}
	c := paint.Of(s.Texture.Average)
	return c.G > 0.9*c.R && c.G > 1.2*c.B
}

// lattice is for things with holes that are not plants: a wire fence if it is large, or else bars.
func (p *painter) lattice(u *use) *asset.Texture {
	const meshMetres, minFence, bars = 0.12, 1, 6
	t := p.tiled(u, worn, u.colour(), maxTexels)
	fence := min(u.metres.X*u.span.X, u.metres.Y*u.span.Y) > minFence
	cells := func(metres float64, texels int) float64 {
		return geom.Clamp(math.Round(metres/meshMetres), 1, float64(texels/8))
	}
	across, down := cells(u.metres.X, t.Width), cells(u.metres.Y, t.Height)
	wire := func(v, half float64) bool { return math.Abs(v-math.Round(v)) < half }
	return eachTexel(t, func(at geom.Vec2, c color.NRGBA) color.NRGBA {
		x, y := at.X*across, at.Y*down
		c.A = 0
		if (fence && (wire(x+y, 0.13) || wire(x-y, 0.13))) || (!fence && wire(at.Y*bars, 0.3)) {
			c.A = 255
		}
		return c
	})
}

// glow is a flash: a ragged star, white in the middle.
func glow(u *use) *asset.Texture {
	const size, rays = 64, 9
	return eachTexel(blank(u, size, size), func(at geom.Vec2, _ color.NRGBA) color.NRGBA {
		from := at.Sub(geom.V2(0.5, 0.5))
		reach := 0.36 + 0.2*u.seed().Tiled(from.Heading()/(2*math.Pi), 0.5, rays, 1, 2)
		heat := geom.Smoothstep(min(reach, 0.5), 0, from.Len())
		c := u.colour().Mix(paint.Hex(0xfffbe0), heat).NRGBA()
		c.A = paint.Byte(1.6 * heat)
		return c
	})
}

func clouds(u *use) *asset.Texture {
	recipe := textures.Default("clouds")
	recipe.Size, recipe.Colour = maxTexels, u.colour()
	return recipe.Paint(u.texture.Name)
}
