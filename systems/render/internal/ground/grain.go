package ground

import (
	"image/color"
	"math"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// GrainSize is the texels across the grain.
	GrainSize = 512
	// GrainRepeat is the metres that they cover.
	GrainRepeat = 14.0
	// grainLedge is how much brighter a texel gets for each unit that it stands out from the one above.
	grainLedge = 0.42
	// grainSpeckle is how much each texel's brightness strays.
	grainSpeckle = 0.07
)

// fracture is one size of the facets into which rock breaks.
type fracture struct {
	columns, rows int
	// relief is how far facets stand out, tone how much their brightness differs, and crack how dark their borders are.
	relief, tone, crack float64
}

var fractures = [...]fracture{{5, 9, 1, 0.13, 0.5}, {13, 25, 0.55, 0.1, 0.22}, {41, 59, 0.22, 0.07, 0}}

// Grain returns the picture of broken rock that lightens and darkens cliffs. On average it does neither.
var Grain = sync.OnceValue(func() *asset.Texture {
	heights, shades := make([]float64, GrainSize*GrainSize), make([]float64, GrainSize*GrainSize)
	for i := range heights {
		x, y := i%GrainSize, i/GrainSize
		at := geom.V2(float64(x), float64(y)).Scale(1.0 / GrainSize)
		shades[i] = 1 + grainSpeckle*hash(x, y)
		for k := len(fractures) - 1; k >= 0; k-- {
			f := &fractures[k]
			height, shade, chip := f.at(at)
			// The small facets chip the edges of the larger.
			heights[i], shades[i], at = heights[i]+height, shades[i]*shade, at.Add(chip)
		}
	}
	mean := 0.0
	for i := range shades {
		above := heights[(i+len(heights)-GrainSize)%len(heights)]
		shades[i] *= 1 + grainLedge*geom.Clamp(heights[i]-above, -1, 1)
		mean += shades[i] / float64(len(shades))
	}
	texture := asset.NewTexture("grain", GrainSize, GrainSize)
	for i, shade := range shades {
		grey := uint8(min(shade/mean*kernel.FullLight+0.5, math.MaxUint8))
		texture.Set(i%GrainSize, i/GrainSize, color.NRGBA{R: grey, G: grey, B: grey, A: kernel.FullLight})
	}
	return texture
})

// at returns how far the facet at a place stands out, its brightness, and how far it shifts larger ones. Places are in repeats.
func (f *fracture) at(place geom.Vec2) (height, shade float64, chip geom.Vec2) {
	const stray, crackWidth, chipping = 0.42, 0.06, 0.16 // in facets
	p := geom.V2(place.X*float64(f.columns), place.Y*float64(f.rows))
	column, row := int(math.Floor(p.X-0.5)), int(math.Floor(p.Y-0.5))
	nearest, next := math.Inf(1), math.Inf(1)
	var facet, offset geom.Vec2
	for corner := range 4 {
		x, y := column+corner%2, row+corner/2
		wrappedX, wrappedY := (x+f.columns)%f.columns, (y+f.rows)%f.rows
		own := geom.V2(hash(wrappedX+f.rows, wrappedY), hash(wrappedX, wrappedY+f.columns))
		to := p.Sub(geom.V2(float64(x)+0.5, float64(y)+0.5).Add(own.Scale(stray)))
		if distance := to.Len(); distance < nearest {
			nearest, next, facet, offset = distance, nearest, own, to
		} else if distance < next {
			next = distance
		}
	}
	open := max(0, 1-(next-nearest)/crackWidth) * max(0, facet.X+facet.Y/2)
	shade = (1 + f.tone*(facet.Y+1.5*offset.Cross(facet)-offset.Y)) * (1 - f.crack*min(open, 1))
	return f.relief * (facet.X + offset.Y), shade, offset.Scale(chipping / float64(f.columns))
}
