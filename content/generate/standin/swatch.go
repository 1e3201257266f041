package standin

import (
	"encoding/binary"
	"image/color"
	"math"
	"sync"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/textures"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxTexels is the longest side of an ordinary stand-in. Memory grows with its square.
	maxTexels = 256
	// texelsPerMetre is the finest that scenery is painted.
	texelsPerMetre = 110
)

// painter paints each kind of stuff once, as a swatch, and cuts and dyes all stand-ins from those.
type painter struct {
	mutex    sync.Mutex
	swatches map[swatchKey]func() *asset.Texture
}

type swatchKey struct {
	generator string
	size      int
	amount    float64
}

// stuff is a swatch, and how it is laid on a surface.
type stuff struct {
	swatchKey
	// metres is what the swatch covers. At zero it is stretched once over the texture.
	metres geom.Vec2
	grain  grain
	// contrast is the share of the swatch's pattern that is kept.
	contrast float64
}

// grain is the direction in which a swatch's pattern runs.
type grain uint8

const (
	noGrain grain = iota
	grainU
	grainV
)

func (p *painter) swatch(key swatchKey) *asset.Texture {
	p.mutex.Lock()
	if p.swatches[key] == nil {
		p.swatches[key] = sync.OnceValue(func() *asset.Texture {
			recipe := textures.Default(key.generator)
			recipe.Size, recipe.Amount = key.size, key.amount
			return recipe.Paint(key.generator)
		})
	}
	swatch := p.swatches[key]
	p.mutex.Unlock()
	return swatch()
}

// dye returns what a swatch must be multiplied by to have a mean colour.
func dye(swatch *asset.Texture, to paint.Colour) paint.Colour {
	from := paint.Of(swatch.Average)
	return paint.Colour{R: to.R / from.R, G: to.G / from.G, B: to.B / from.B}
}

// sample returns the texel at a place on a texture that repeats.
func sample(t *asset.Texture, at geom.Vec2) color.NRGBA {
	index := func(v float64, side int) int { return min(int((v-math.Floor(v))*float64(side)), side-1) }
	return t.At(index(at.X, t.Width), index(at.Y, t.Height))
}

// tiled covers a texture with stuff at its natural size, with at most so many texels a side. Alpha is the relief.
func (p *painter) tiled(u *use, s stuff, colour paint.Colour, maxTexels int) *asset.Texture {
	swatch := p.swatch(s.swatchKey)
	turned := s.grain != noGrain && (s.grain == grainU) != u.lengthwiseU
	if turned {
		s.metres.X, s.metres.Y = s.metres.Y, s.metres.X
	}
	density := float64(texelsPerMetre)
	if u.role == handheld {
		density *= 4
	}
	across := lay(u.metres.X, u.span.X, s.metres.X, density, swatch.Width, maxTexels)
	down := lay(u.metres.Y, u.span.Y, s.metres.Y, density, swatch.Width, maxTexels)
	if s.metres.X > 0 {
		across.shift, down.shift = int(u.seed()%256), int(u.seed()>>8%256)
	}
	columns, rows := across.taps(swatch.Width, 4), down.taps(swatch.Width, 4*swatch.Width)
	if turned {
		columns, rows = across.taps(swatch.Width, 4*swatch.Width), down.taps(swatch.Width, 4)
	}
	// Each channel goes through a table, from the mean of four samples to the dyed value.
	var tables [4][256]uint8
	gain := dye(swatch, colour)
	for mean := range tables[0] {
		v := float64(mean) / 255
		c := colour.Mix(gain.Scale(v), s.contrast).NRGBA()
		tables[0][mean], tables[1][mean], tables[2][mean], tables[3][mean] = c.R, c.G, c.B, max(paint.Byte(v), 1)
	}
	t := asset.NewTexture(u.texture.Name, len(columns), len(rows))
	for y, row := range rows {
		below, above, out := swatch.Pix[row[0]:], swatch.Pix[row[1]:], t.Pix[4*y*t.Width:]
		for x, column := range columns {
			mean := meanOf(below[column[0]:], below[column[1]:], above[column[0]:], above[column[1]:])
			*(*[4]uint8)(out[4*x:]) = [4]uint8{tables[0][uint8(mean)], tables[1][uint8(mean>>32)], tables[2][uint8(mean>>16)], tables[3][uint8(mean>>48)]}
		}
	}
	return t
}

// meanOf averages four texels at once. Red, blue, green and alpha are the low bytes of each 16 bits.
func meanOf(a, b, c, d []uint8) uint64 {
	spread := func(texel []uint8) uint64 {
		v := uint64(binary.LittleEndian.Uint32(texel))
		return (v | v<<24) & 0x00FF00FF00FF00FF
	}
	return (spread(a) + spread(b) + spread(c) + spread(d) + 0x0002000200020002) >> 2
}

// layout is how a swatch is laid along one side of a stand-in.
type layout struct {
	texels, shift int
	copies        float64
}

func lay(metres, span, swatchMetres, density float64, swatchTexels, maxTexels int) layout {
	const maxCopies, fewestCopies = 6, 1.0 / 16
	l := layout{copies: 1}
	if swatchMetres > 0 {
		l.copies = geom.Clamp(metres/swatchMetres, fewestCopies, maxCopies)
	}
	// Only whole copies meet without a seam; a small face that shows no seam takes a cutting.
	if l.copies > 0.6 || repeats(span) {
		l.copies = max(1, math.Round(l.copies))
	}
	l.texels = side(min(metres*density, l.copies*float64(swatchTexels)), maxTexels)
	return l
}

// taps returns, for each texel, the byte offsets of the two samples of the swatch that it takes.
func (l layout) taps(swatchTexels, stride int) [][2]int {
	taps := make([][2]int, l.texels)
	step := l.copies * float64(swatchTexels) / float64(l.texels)
	for i := range taps {
		for k := range taps[i] {
			taps[i][k] = (int((float64(i)+0.25+0.5*float64(k))*step) + l.shift) % swatchTexels * stride
		}
	}
	return taps
}

// blank returns a texture that is all holes, of a colour that filtering can safely bleed.
func blank(u *use, width, height int) *asset.Texture {
	t := asset.NewTexture(u.texture.Name, width, height)
	for p := t.Pix; len(p) > 0; p = p[4:] {
		p[0], p[1], p[2] = u.texture.Average.R, u.texture.Average.G, u.texture.Average.B
	}
	return t
}

// eachTexel replaces every texel of t.
func eachTexel(t *asset.Texture, change func(at geom.Vec2, old color.NRGBA) color.NRGBA) *asset.Texture {
	for y := range t.Height {
		for x := range t.Width {
			t.Set(x, y, change(centre(t, x, y), t.At(x, y)))
		}
	}
	return t
}
