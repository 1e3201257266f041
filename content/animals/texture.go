package animals

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"github.com/cycad-engine/cycad/content/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	textureWidth = 1024
	pitch        = 4 // texels from one point of a patch to the next
	gutter       = 2 // texels round a patch that repeat its edge, for filtering
	tileSide     = 128
	tileScales   = 26 // across the tile
)

// scaleTexel is one texel of a tile of pebbly scales.
type scaleTexel struct {
	light  float32 // added to a brightness of 1
	dx, dy int8    // to the middle of its scale
}

var scaleTile = sync.OnceValue(func() *[tileSide * tileSide]scaleTexel {
	var tile [tileSide * tileSide]scaleTexel
	for i := range tile {
		cell := paint.Noise(1).Cells(float64(i%tileSide)/tileSide, float64(i/tileSide)/tileSide, tileScales, tileScales)
		toMiddle := cell.Offset.Scale(-0.7 * tileSide / tileScales)
		light := 0.07 - 0.26*geom.Smoothstep(0.3, 0, cell.Edge) + 0.14*(cell.Random-0.5) - 0.1*cell.Offset.Y
		tile[i] = scaleTexel{float32(light), int8(toMiddle.X), int8(toMiddle.Y)}
	}
	return &tile
})

// pack gives each patch its cell, with its rows from left to right, and returns the texture's height.
// Each goes, tallest first, as high as it fits on the skyline of those before.
func pack(patches []*patch) (height int) {
	sorted := slices.Clone(patches)
	slices.SortStableFunc(sorted, func(a, b *patch) int { return cmp.Compare(b.columns, a.columns) })
	var skyline [textureWidth / pitch]int
	for _, p := range sorted {
		left, top := 0, slices.Max(skyline[:p.rows])
		for x := 1; x+p.rows <= len(skyline); x++ {
			if skyline[x] < top && skyline[x] != skyline[x-1] {
				if y := slices.Max(skyline[x:][:p.rows]); y < top {
					left, top = x, y
				}
			}
		}
		for x := range p.rows {
			skyline[left+x] = top + p.columns
		}
		p.cell = image.Rect(left*pitch, top*pitch, (left+p.rows)*pitch, (top+p.columns)*pitch)
	}
	for height = pitch; height < slices.Max(skyline[:])*pitch; {
		height *= 2
	}
	return height
}

func (p *patch) uv(row, column int, t *asset.Texture) asset.UV {
	return asset.UV{
		U: float32(p.cell.Min.X+gutter+row*pitch) / float32(t.Width),
		V: float32(p.cell.Min.Y+gutter+column*pitch) / float32(t.Height),
	}
}

// paint returns the texture of all patches.
func (b *builder) paint(name string) *asset.Texture {
	t := asset.NewTexture(name, textureWidth, pack(b.patches))
	t.Average = b.skin.flank.NRGBA()
	t.Set(0, 0, t.Average)
	for filled := 4; filled < len(t.Pix); filled *= 2 {
		copy(t.Pix[filled:], t.Pix[:filled])
	}
	var swatches []swatch
	for _, p := range b.patches {
		swatches = swatches[:0]
		for i := range p.points {
			c := b.colour(&p.points[i]).Scale(255)
			swatches = append(swatches, swatch{float32(c.R), float32(c.G), float32(c.B), float32(1 - p.points[i].bare)})
		}
		p.paint(t, swatches)
	}
	return t
}

// swatch is a point's colour, from 0 to 255, and how scaly it is.
type swatch struct{ r, g, b, scaly float32 }

func (s swatch) mix(o swatch, t float32) swatch {
	return swatch{s.r + (o.r-s.r)*t, s.g + (o.g-s.g)*t, s.b + (o.b-s.b)*t, s.scaly + (o.scaly-s.scaly)*t}
}

// paint enlarges the points' colours into the patch's cell. Hide takes its colour from near the
// middle of each scale, so that the edges of a pattern follow the scales and stay crisp.
func (p *patch) paint(t *asset.Texture, swatches []swatch) {
	tile := scaleTile()
	lastX, lastY := (p.rows-1)*pitch-1, (p.columns-1)*pitch-1
	for y := range p.cell.Dy() {
		out := t.Pix[4*((p.cell.Min.Y+y)*t.Width+p.cell.Min.X):]
		for x := range p.cell.Dx() {
			scale := tile[y%tileSide*tileSide+x%tileSide]
			u, v := x-gutter, y-gutter
			if swatches[x/pitch*p.columns+y/pitch].scaly > 0.5 {
				u, v = u+int(scale.dx), v+int(scale.dy)
			}
			u, v = max(0, min(u, lastX)), max(0, min(v, lastY))
			i, fu, fv := u/pitch*p.columns+v/pitch, (float32(u%pitch)+0.5)/pitch, (float32(v%pitch)+0.5)/pitch
			s := swatches[i].mix(swatches[i+1], fv).mix(swatches[i+p.columns].mix(swatches[i+p.columns+1], fv), fu)
			light := 1 + scale.light*s.scaly
			out[4*x], out[4*x+1], out[4*x+2] = level(s.r*light), level(s.g*light), level(s.b*light)
		}
	}
}

func level(v float32) uint8 { return uint8(max(0, min(int32(v), 255))) }
