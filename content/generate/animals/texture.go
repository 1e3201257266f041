package animals

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	textureWidth = 1024
	pitch        = 4 // texels from one point of a patch to the next
	gutter       = 2 // texels round a patch that repeat its edge, for filtering
	tileSide     = 128
	tileScales   = 26 // across the tile
	// scaleLean is the sine of the slope at the rim of a scale, and foldLean that for each unit by which a fold's shade changes between points.
	scaleLean, foldLean = 0.42, 2.2
)

// scaleTexel is one texel of a tile of pebbly scales.
type scaleTexel struct {
	light  int16 // added to a brightness of 256
	dx, dy int8  // to the middle of its scale
	// right and up are the parts of its normal, out of 127.
	right, up int8
}

var scaleTile = sync.OnceValue(func() *[tileSide * tileSide]scaleTexel {
	var tile [tileSide * tileSide]scaleTexel
	for i := range tile {
		cell := paint.Noise(1).Cells(float64(i%tileSide)/tileSide, float64(i/tileSide)/tileSide, tileScales, tileScales)
		toMiddle := cell.Offset.Scale(-0.7 * tileSide / tileScales)
		light := 0.07 - 0.26*geom.Smoothstep(0.3, 0, cell.Edge) + 0.14*(cell.Random-0.5) - 0.1*cell.Offset.Y
		lean := cell.Offset.Normalize().Scale(scaleLean * math.MaxInt8 * min(1, cell.Offset.Len()*2))
		tile[i] = scaleTexel{int16(256 * light), int8(toMiddle.X), int8(toMiddle.Y), int8(lean.X), int8(-lean.Y)}
	}
	return &tile
})

// pack gives each patch its cell, with its rows from left to right, and returns the texture's height.
// Each goes, largest first, as high as it fits on the skyline of those before.
func pack(patches []*patch) (height int) {
	sorted := slices.Clone(patches)
	slices.SortStableFunc(sorted, func(a, b *patch) int { return cmp.Compare(len(b.points), len(a.points)) })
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
	t.Normals = asset.NewTexture(name+" normals", t.Width, t.Height)
	fill(t, t.Average)
	fill(t.Normals, paint.Normal(geom.Vec3{Z: 1}))
	var swatches, folds []swatch
	for _, p := range b.patches {
		swatches, folds = swatches[:0], folds[:0]
		for i := range p.points {
			swatches = append(swatches, swatchOf(b.colour(&p.points[i]), 1-p.points[i].bare))
			folds = append(folds, p.fold(i))
		}
		p.paint(t, swatches, folds)
	}
	return t
}

func fill(t *asset.Texture, colour color.NRGBA) {
	t.Set(0, 0, colour)
	for filled := 4; filled < len(t.Pix); filled *= 2 {
		copy(t.Pix[filled:], t.Pix[:filled])
	}
}

// fold returns the red and green of the bump map at a point, before the scales are added. What is shaded is taken to be sunken.
func (p *patch) fold(i int) swatch {
	row, column := i/p.columns, i%p.columns
	shade := func(row, column int) float64 {
		return p.points[geom.Clamp(row, 0, p.rows-1)*p.columns+geom.Clamp(column, 0, p.columns-1)].shade
	}
	part := func(fall float64) float64 { return 0.5 + geom.Clamp(foldLean*fall/2, -0.5, 0.5)/2 }
	return swatchOf(paint.Colour{R: part(shade(row+1, column) - shade(row-1, column)), G: part(shade(row, column-1) - shade(row, column+1))}, 0)
}

// swatch is a point's red, green and blue and how scaly it is, each a byte in a 16-bit lane,
// so that one multiplication weighs all four.
type swatch uint64

func swatchOf(c paint.Colour, scaly float64) swatch {
	return swatch(paint.Byte(c.R)) | swatch(paint.Byte(c.G))<<16 | swatch(paint.Byte(c.B))<<32 | swatch(paint.Byte(scaly))<<48
}

func (s swatch) lane(i int) int { return int(uint16(s >> (16 * i))) }

// blend returns what lies between four neighbouring points at the middle of a texel.
func blend(row, nextRow []swatch, u, v uint) swatch {
	const steps, lowBytes = 2 * pitch, 0x00FF00FF00FF00FF
	fu, fv := swatch(2*u+1), swatch(2*v+1)
	sum := (row[0]*(steps-fv)+row[1]*fv)*(steps-fu) + (nextRow[0]*(steps-fv)+nextRow[1]*fv)*fu
	return sum / (steps * steps) & lowBytes
}

// paint enlarges the points' colours into the patch's cell. Hide takes its colour from near the
// middle of each scale, so that the edges of a pattern follow the scales and stay crisp.
func (p *patch) paint(t *asset.Texture, swatches, folds []swatch) {
	tile, columns := scaleTile(), uint(p.columns)
	lastX, lastY := (p.rows-1)*pitch-1, (p.columns-1)*pitch-1
	for y := range uint(p.cell.Dy()) {
		first := 4 * ((p.cell.Min.Y+int(y))*t.Width + p.cell.Min.X)
		out, normals := t.Pix[first:], t.Normals.Pix[first:]
		for x := range uint(p.cell.Dx()) {
			scale := tile[y%tileSide*tileSide+x%tileSide]
			if swatches[x/pitch*columns+y/pitch].lane(3) < 128 {
				scale.dx, scale.dy = 0, 0
			}
			u, v := uint(max(0, min(int(x)-gutter+int(scale.dx), lastX))), uint(max(0, min(int(y)-gutter+int(scale.dy), lastY)))
			i := u/pitch*columns + v/pitch
			s := blend(swatches[i:], swatches[i+columns:], u%pitch, v%pitch)
			light := 1<<16 + int(scale.light)*s.lane(3)
			texel := out[4*x:][:3]
			texel[0], texel[1], texel[2] = lit(s.lane(0), light), lit(s.lane(1), light), lit(s.lane(2), light)

			fold := blend(folds[i:], folds[i+columns:], u%pitch, v%pitch)
			right, up := fold.lane(0)-128+int(scale.right)*s.lane(3)>>8, fold.lane(1)-128+int(scale.up)*s.lane(3)>>8
			normal := normals[4*x:][:3]
			normal[0], normal[1], normal[2] = uint8(128+right), uint8(128+up), uint8(255-(right*right+up*up)>>8)
		}
	}
}

// lit multiplies a byte by a brightness in which 1<<16 is 1.
func lit(value, light int) uint8 { return uint8(min(value*light>>16, 255)) }
