package render

import (
	"image"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// A vignette begins and is whole at these distances from the middle of the picture, as shares of that to an edge.
const vignetteClear, vignetteWhole = 0.45, 1.1

// Vignette stains the edges of the picture, whatever its shape, and leaves the middle clear.
type Vignette struct {
	// Colour's alpha is the opacity where the stain is whole.
	Colour color.NRGBA
	// All is its strength all round, and Sides what is added to that at the right, top, left and bottom. Each is from 0 to 1.
	All   float64
	Sides [4]float64
}

// at returns its opacity, out of 256, at a pixel of a picture of some size.
func (v *Vignette) at(pixel, size image.Point) int {
	from := geom.V2(2*float64(pixel.X)/float64(size.X)-1, 1-2*float64(pixel.Y)/float64(size.Y))
	way, strength := from.Normalize(), v.All
	for i, along := range [...]float64{way.X, way.Y, -way.X, -way.Y} {
		if along > 0 {
			strength += v.Sides[i] * along * along * along
		}
	}
	if !(strength > 0) {
		return 0
	}
	return int(float64(v.Colour.A) * min(1, strength) * geom.Smoothstep(vignetteClear, vignetteWhole, from.Len()))
}

// draw stains a tile. The opacity is found at the corners of small cells, and blended between them.
func (v *Vignette) draw(t *kernel.Tile, corner, size image.Point) {
	const cell = 16 // pixels
	if v.Colour.A == 0 {
		return
	}
	colour := atlas.Pack(v.Colour)
	for top := 0; top < kernel.TileHeight; top += cell {
		for left := 0; left < kernel.TileWidth; left += cell {
			at := func(x, y int) int { return v.at(corner.Add(image.Pt(left+x, top+y)), size) }
			a, b, c, d := at(0, 0), at(cell, 0), at(0, cell), at(cell, cell)
			for y := 0; y < cell && a+b+c+d > 0; y++ {
				start, end := a*cell+(c-a)*y, b*cell+(d-b)*y
				for x := range cell {
					i := kernel.PixelIndex(left+x, top+y)
					t.Colours[i] = kernel.Mix(t.Colours[i], colour, uint32(start*cell+(end-start)*x)/(cell*cell))
				}
			}
		}
	}
}
