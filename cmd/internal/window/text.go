package window

import (
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
)

// Measures of a label, as multiples of its size.
const (
	lineHeight = 1.3
	padding    = 0.45
)

var (
	ink   = color.NRGBA{R: 240, G: 238, B: 226, A: 255}
	shade = color.NRGBA{A: 150}
)

// Label is light text on a dark plate, readable over any picture.
type Label struct {
	Text string
	// Size is the height of the letters, in pixels.
	Size float64
	// Fixed chooses letters of one width, for tables and code.
	Fixed bool
	// Colour is that of the letters. Without alpha they have the default one.
	Colour color.NRGBA
	// Bare leaves out the plate.
	Bare bool
	// Width, if above 0, is where lines are broken between words, in pixels.
	Width float64
	// Anchor is the point of the plate that is placed: (0, 0) is its top left and (1, 1) its bottom right.
	Anchor geom.Vec2
}

// Draw puts the label's anchor at a pixel, and returns the size of its plate.
func (l Label) Draw(target *ebiten.Image, at geom.Vec2) geom.Vec2 {
	font := typeset.Regular
	if l.Fixed {
		font = typeset.Mono
	}
	lines, width := strings.Split(l.Text, "\n"), 0.0
	if l.Width > 0 {
		lines = font.Wrap(l.Text, l.Width/l.Size)
	}
	for _, line := range lines {
		width = max(width, font.Line(line).Width)
	}
	height := lineHeight*float64(len(lines)-1) + typeset.Ascent + typeset.Descent
	size := geom.V2(width+2*padding, height+2*padding).Scale(l.Size)
	corner := at.Sub(geom.V2(size.X*l.Anchor.X, size.Y*l.Anchor.Y))
	if !l.Bare {
		fill(target, corner, size, shade)
	}
	if l.Colour.A == 0 {
		l.Colour = ink
	}
	for i, words := range lines {
		line, start := font.Line(words), geom.V2(padding, padding+typeset.Ascent+lineHeight*float64(i))
		if line.RightToLeft {
			start.X += width - line.Width
		}
		start = corner.Add(start.Scale(l.Size))
		Write(target, line, l.Size, geom.V2(math.Floor(start.X), start.Y), l.Colour) // whole pixels stay sharp
	}
	return size
}

func fill(target *ebiten.Image, corner, size geom.Vec2, colour color.NRGBA) {
	vector.FillRect(target, float32(corner.X), float32(corner.Y), float32(size.X), float32(size.Y), colour, false)
}

// extent returns the size of a target, in pixels.
func extent(target *ebiten.Image) geom.Vec2 {
	return geom.V2(float64(target.Bounds().Dx()), float64(target.Bounds().Dy()))
}

// proseSize returns the height of letters, in pixels, that suits a target.
func proseSize(target *ebiten.Image) float64 {
	const smallest, linesHigh = 12, 32 // the first in points
	return max(Pixels(smallest), float64(target.Bounds().Dy()/linesHigh))
}
