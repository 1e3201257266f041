package atlas

import (
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	opaque = 0xFF << 24
	// solidAlpha is the least alpha that is no hole; visibleAlpha is the same for a translucent picture.
	solidAlpha, visibleAlpha = 128, 4
)

// sheet is one level of colours, with its extra column and row.
type sheet struct {
	texels        []uint32
	width, height int
}

func (a *Atlas) sheet(level uint32) sheet {
	l := &a.Levels[level]
	width, height := int(l.LastX)+1, int(l.LastY)+1
	return sheet{a.Texels[l.Base:][:(width+1)*(height+1)], width, height}
}

func (s sheet) row(y int) []uint32 { return s.texels[y*(s.width+1):][:s.width] }

// wrap copies the first column and row past the last.
func (s sheet) wrap() {
	stride := s.width + 1
	for y := range s.height {
		s.texels[y*stride+s.width] = s.texels[y*stride]
	}
	copy(s.texels[s.height*stride:], s.texels[:stride])
}

func (a *Atlas) convert(p *Picture) {
	a.sheet(p.First).read(p)
	for level := p.First + 1; level <= p.Last; level++ {
		a.sheet(level).halve(a.sheet(level-1), p.MaskArea > 0)
	}
	if p.MaskArea > 0 {
		for level := p.Last; level > p.First; level-- {
			a.sheet(level - 1).fillHoles(a.sheet(level))
		}
	}
	for level := p.First; level <= p.Last; level++ {
		a.sheet(level).wrap()
	}
	if p.MaskArea > 0 {
		a.makeMasks(p)
	}
	if p.Use == Holed {
		for level := p.First; level <= p.Last; level++ {
			for i, texels := 0, a.sheet(level).texels; i < len(texels); i++ {
				texels[i] |= opaque
			}
		}
	}
}

func (s sheet) read(p *Picture) {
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
	if p.Use == Solid {
		forced = opaque
	}
	for y := range s.height {
		for x, row := 0, s.row(y); x < s.width; x++ {
			row[x] = binary.LittleEndian.Uint32(pix[4*(y*s.width+x):]) | forced
		}
	}
}

// halve fills s from a sheet twice its size. With byAlpha, holes lend it none of their colour.
func (s sheet) halve(finer sheet, byAlpha bool) {
	for y := range s.height {
		row, upper, lower := s.row(y), finer.row(2*y%finer.height), finer.row((2*y+1)%finer.height)
		for x := range row {
			x0, x1 := 2*x&(finer.width-1), (2*x+1)&(finer.width-1)
			row[x] = mean([4]uint32{upper[x0], upper[x1], lower[x0], lower[x1]}, byAlpha)
		}
	}
}

func mean(texels [4]uint32, byAlpha bool) uint32 {
	const even = 0x00FF00FF
	var redBlue, greenAlpha uint32 = 0x00020002, 0x00020002
	for _, t := range texels {
		redBlue, greenAlpha = redBlue+t&even, greenAlpha+t>>8&even
	}
	plain := redBlue>>2&even | greenAlpha>>2&even<<8
	total := greenAlpha>>16 - 2
	if !byAlpha || total == 0 || total == 4*math.MaxUint8 {
		return plain
	}
	var r, g, b uint32
	for _, t := range texels {
		r, g, b = r+t&0xFF*(t>>24), g+t>>8&0xFF*(t>>24), b+t>>16&0xFF*(t>>24)
	}
	return r/total | g/total<<8 | b/total<<16 | max(plain&opaque, 1<<24)
}

// fillHoles gives holes the colour round them, so that filtering leaves no fringe on a leaf.
func (s sheet) fillHoles(coarser sheet) {
	for y := range s.height {
		row, around := s.row(y), coarser.row(y/2)
		for x, texel := range row {
			if texel&opaque == 0 {
				row[x] = around[x/2] &^ opaque
			}
		}
	}
}

func (a *Atlas) makeMasks(p *Picture) {
	threshold, share := uint32(visibleAlpha), 0.0
	if p.Use == Holed {
		threshold = solidAlpha
		share = a.sheet(p.First).shareAbove(solidAlpha)
	}
	mask := p.FirstMask
	if p.MaskArea > p.Area {
		finest := &a.Levels[p.First]
		a.setMask(mask, func(x, y int) bool {
			const step = kernel.Subtexels / 2
			return finest.Sample(a.Texels, int32(x*step+step/2), int32(y*step+step/2))>>24 >= threshold
		})
		mask++
	}
	for level := p.First; level <= p.Last; level, mask = level+1, mask+1 {
		s := a.sheet(level)
		if p.Use == Holed && level > p.First {
			threshold = s.thresholdFor(share)
		}
		a.setMask(mask, func(x, y int) bool { return s.texels[y*(s.width+1)+x]>>24 >= threshold })
	}
}

func (a *Atlas) setMask(level uint32, solid func(x, y int) bool) {
	l := &a.Levels[level]
	words, bit := a.Texels[l.Base:], 0
	for y := range int(l.LastY) + 1 {
		for x := range int(l.LastX) + 1 {
			if solid(x, y) {
				words[bit/32] |= 1 << 31 >> (bit % 32)
			}
			bit++
		}
	}
}

func (s sheet) histogram() (counts [256]int) {
	for y := range s.height {
		for _, texel := range s.row(y) {
			counts[texel>>24]++
		}
	}
	return counts
}

func (s sheet) shareAbove(alpha int) float64 {
	counts, above := s.histogram(), 0
	for _, count := range counts[alpha:] {
		above += count
	}
	return float64(above) / float64(s.width*s.height)
}

// thresholdFor returns the alpha at which the given share of the sheet is solid.
// With a fixed threshold, thin needles would melt away with distance.
func (s sheet) thresholdFor(share float64) uint32 {
	counts, wanted := s.histogram(), share*float64(s.width*s.height)
	for alpha, solid := math.MaxUint8, 0; alpha > 1; alpha-- {
		if solid += counts[alpha]; float64(solid) >= wanted {
			return uint32(min(alpha, solidAlpha))
		}
	}
	return 1
}
