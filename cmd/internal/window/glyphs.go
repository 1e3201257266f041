package window

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
)

// maxGlyphPixels is how many are kept on the graphics card before all are forgotten, as while a window is being resized.
const maxGlyphPixels = 8 << 20

type glyphKey struct {
	shape typeset.Shape
	size  float64
	phase int
}

// glyph is the pixels of a shape, which may be nil, and their corner as seen from its origin.
type glyph struct {
	pixels *ebiten.Image
	corner image.Point
}

// glyphCache is for the window's goroutine.
type glyphCache struct {
	made   map[glyphKey]glyph
	pixels int
}

var glyphs glyphCache

// Write draws a line with an em of some pixels, from the left end of its baseline.
func Write(target *ebiten.Image, line *typeset.Line, size float64, start geom.Vec2, colour color.NRGBA) {
	var options ebiten.DrawImageOptions
	options.ColorScale.ScaleWithColor(colour)
	for _, g := range line.Glyphs {
		origin, phase := g.Place(size, start.X, start.Y)
		if made := glyphs.get(glyphKey{g.Shape, size, phase}); made.pixels != nil {
			options.GeoM.Reset()
			options.GeoM.Translate(float64(origin.X+made.corner.X), float64(origin.Y+made.corner.Y))
			target.DrawImage(made.pixels, &options)
		}
	}
}

func (c *glyphCache) get(key glyphKey) glyph {
	made, known := c.made[key]
	if known {
		return made
	}
	if c.made == nil || c.pixels > maxGlyphPixels {
		*c = glyphCache{made: map[glyphKey]glyph{}}
	}
	if mask := key.shape.Mask(key.size, key.phase); !mask.Rect.Empty() {
		made, c.pixels = glyph{ebiten.NewImageFromImage(mask), mask.Rect.Min}, c.pixels+len(mask.Pix)
	}
	c.made[key] = made
	return made
}
