package paint

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Normal returns the texel of a bump map for a unit vector whose parts are to the right, up the picture and out of it.
func Normal(n geom.Vec3) color.NRGBA {
	part := func(v float64) uint8 { return uint8(128.5 + 127*v) }
	return color.NRGBA{R: part(n.X), G: part(n.Y), B: part(n.Z), A: math.MaxUint8}
}

// NormalMap returns the bump map of a relief that tiles. Height gives each texel's, row by row, from
// 0 to 1, and depth is the distance between those, as a share of the picture's width.
func NormalMap(name string, width, height int, depth float64, heightOf func(i int) float64) *asset.Texture {
	t, slope := asset.NewTexture(name, width, height), depth*float64(width)/2
	for y := range height {
		row, above, below := y*width, wrap(y-1, height)*width, wrap(y+1, height)*width
		for x := range width {
			right, up := heightOf(row+wrap(x-1, width))-heightOf(row+wrap(x+1, width)), heightOf(below+x)-heightOf(above+x)
			t.Set(x, y, Normal(geom.V3(slope*right, slope*up, 1).Normalize()))
		}
	}
	return t
}
