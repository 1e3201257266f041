package atlas

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"
)

const (
	opaque = 0xFF << 24
	// solidAlpha is the least alpha that is no hole; visibleAlpha is the same for a translucent picture.
	solidAlpha, visibleAlpha = 128, 4
)

// mipLevel is one level of colours, row by row, on its way into the atlas.
type mipLevel struct {
	texels        []uint32
	width, height int
}

func (s mipLevel) row(y int) []uint32 { return s.texels[y*s.width:][:s.width] }

// convert stores a picture. It returns its working space, which may be given to it again.
func (a *Atlas) convert(p *Picture, space []uint32) []uint32 {
	stored := a.Levels[p.First : p.Last+1]
	levels := make([]mipLevel, len(stored))
	for i := range stored {
		width, height := stored[i].Size()
		if i == 0 { // a picture one texel high has the most in its coarser levels: as many again
			space = slices.Grow(space[:0], 2*width*height)
		}
		space = space[:len(space)+width*height]
		levels[i] = mipLevel{space[len(space)-width*height:], width, height}
	}
	levels[0].read(p)
	for i := 1; i < len(levels); i++ {
		levels[i].halve(levels[i-1], p.MaskArea > 0)
	}
	if p.MaskArea > 0 {
		for i := len(levels) - 1; i > 0; i-- {
			levels[i-1].fillHoles(levels[i])
		}
		a.makeMasks(p, levels)
	}
	for i, level := range levels {
		if p.Use == AlphaTested {
			for k := range level.texels {
				level.texels[k] |= opaque
			}
		}
		stored[i].Store(a.Texels, 0, 0, level.width, level.texels)
	}
	return space
}

func (s mipLevel) read(p *Picture) {
	source := p.Source
	pix := source.Pix
	if source.Width != s.width || source.Height != s.height {
		from := image.Rect(0, 0, source.Width, source.Height)
		// As RGBA the channels are scaled apart, which keeps the colour under an alpha of zero.
		scaled := image.NewRGBA(image.Rect(0, 0, s.width, s.height))
		draw.ApproxBiLinear.Scale(scaled, scaled.Rect, &image.RGBA{Pix: pix, Stride: 4 * source.Width, Rect: from}, from, draw.Src, nil)
		pix = scaled.Pix
	}
	var forced uint32
	if p.Use == Opaque {
		forced = opaque
	}
	for y := range s.height {
		for x, row := 0, s.row(y); x < s.width; x++ {
			row[x] = binary.LittleEndian.Uint32(pix[4*(y*s.width+x):]) | forced
		}
	}
}

// halve fills s from a level twice its size. With byAlpha, holes lend it none of their colour.
func (s mipLevel) halve(finer mipLevel, byAlpha bool) {
	for y := range s.height {
		row, upper, lower := s.row(y), finer.row(2*y&(finer.height-1)), finer.row((2*y+1)&(finer.height-1))
		for x := range row {
			x0, x1 := 2*x&(finer.width-1), (2*x+1)&(finer.width-1)
			row[x] = mean(upper[x0], upper[x1], lower[x0], lower[x1])
			if alpha := row[x] >> 24; byAlpha && alpha != math.MaxUint8 && (upper[x0]|upper[x1]|lower[x0]|lower[x1])&opaque != 0 {
				row[x] = weighted(upper[x0], upper[x1], lower[x0], lower[x1]) | max(alpha, 1)<<24
			}
		}
	}
}

func mean(a, b, c, d uint32) uint32 {
	const even, half = 0x00FF00FF, 0x00020002
	return (a&even+b&even+c&even+d&even+half)>>2&even | (a>>8&even+b>>8&even+c>>8&even+d>>8&even+half)<<6&^even
}

// weighted returns the mean colour of texels by their alpha, which must not be zero in all.
func weighted(texels ...uint32) uint32 {
	var r, g, b, total uint32
	for _, t := range texels {
		r, g, b, total = r+t&0xFF*(t>>24), g+t>>8&0xFF*(t>>24), b+t>>16&0xFF*(t>>24), total+t>>24
	}
	return r/total | g/total<<8 | b/total<<16
}

// fillHoles gives holes the colour round them, so that filtering leaves no fringe on a leaf.
func (s mipLevel) fillHoles(coarser mipLevel) {
	for y := range s.height {
		row, around := s.row(y), coarser.row(y/2)
		for x, texel := range row {
			if texel&opaque == 0 {
				row[x] = around[x/2] &^ opaque
			}
		}
	}
}

func (a *Atlas) makeMasks(p *Picture, levels []mipLevel) {
	threshold, share := uint32(visibleAlpha), 0.0
	if p.Use == AlphaTested {
		threshold, share = solidAlpha, levels[0].shareAbove(solidAlpha)
	}
	mask := p.FirstMask
	if p.MaskArea > p.Area {
		levels[0].doubleInto(a.bits(mask), threshold)
		mask++
	}
	for i, s := range levels {
		out := a.bits(mask + uint32(i))
		if p.Use == AlphaTested && i > 0 {
			threshold = s.thresholdFor(share)
		}
		for y := range s.height {
			for _, texel := range s.row(y) {
				out.add(texel>>24, threshold)
			}
		}
	}
}

// bitWriter fills a mask.
type bitWriter struct {
	words []uint32
	count uint
}

func (a *Atlas) bits(level uint32) bitWriter {
	return bitWriter{words: a.Texels[a.Levels[level].Base:]}
}

// add appends whether a value reaches a threshold.
func (w *bitWriter) add(value, threshold uint32) {
	w.words[w.count/32] |= ^(value - threshold) & (1 << 31) >> (w.count % 32)
	w.count++
}

// doubleInto writes a mask of twice the size, from the filtered alpha.
func (s mipLevel) doubleInto(out bitWriter, threshold uint32) {
	for y := range 2 * s.height {
		near, far := s.row(y/2), s.row((y/2+y%2*2-1)&(s.height-1))
		column := func(x int) uint32 { x &= s.width - 1; return 3*(near[x]>>24) + far[x]>>24 }
		before, here := column(-1), column(0)
		for x := range s.width {
			after := column(x + 1)
			out.add(3*here+before, 16*threshold)
			out.add(3*here+after, 16*threshold)
			before, here = here, after
		}
	}
}

func (s mipLevel) histogram() (counts [256]int) {
	for y := range s.height {
		for _, texel := range s.row(y) {
			counts[texel>>24]++
		}
	}
	return counts
}

func (s mipLevel) shareAbove(alpha int) float64 {
	counts, above := s.histogram(), 0
	for _, count := range counts[alpha:] {
		above += count
	}
	return float64(above) / float64(s.width*s.height)
}

// thresholdFor returns the alpha at which the given share of the level is solid.
// With a fixed threshold, thin needles would melt away with distance.
func (s mipLevel) thresholdFor(share float64) uint32 {
	counts, wanted := s.histogram(), share*float64(s.width*s.height)
	for alpha, solid := math.MaxUint8, 0; alpha > 1; alpha-- {
		solid += counts[alpha]
		if float64(solid) >= wanted {
			return uint32(min(alpha, solidAlpha))
		}
	}
	return 1
}
