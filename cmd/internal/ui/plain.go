package ui

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/formats/typeset"
)

// Lettering is how a widget of one's own writes.
type Lettering struct {
	Font *typeset.Font
	// Size is in pixels.
	Size   float64
	Colour color.NRGBA
	Align  text.Align
}

// Write puts one line halfway up a box, shortened if it is too wide, and returns its width.
func (l Lettering) Write(target *ebiten.Image, line string, box image.Rectangle) int {
	p := pen{font: l.Font, size: l.Size, colour: l.Colour, align: l.Align}
	if box.Dx() <= 0 || line == "" {
		return 0
	}
	p.write(target, line, box)
	return min(p.width(line), box.Dx())
}

// In returns the lettering in another colour.
func (l Lettering) In(colour color.NRGBA) Lettering {
	l.Colour = colour
	return l
}

// Aligned returns the lettering at another place in its box.
func (l Lettering) Aligned(align text.Align) Lettering {
	l.Align = align
	return l
}

// Fill colours a box.
func Fill(target *ebiten.Image, box image.Rectangle, colour color.NRGBA) { fill(target, box, colour) }
