package hud

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
)

// Measures of a text, as multiples of the height of its letters.
const (
	lineHeight   = 1.3
	baseline     = 1.0 // below the top of a line
	sideMargin   = 0.6
	topMargin    = 0.25
	cornerRadius = 0.35
	shadowOffset = 0.06
)

var (
	white  = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	shadow = color.NRGBA{A: 170}
)

// lettered draws an overlay's text with letters of a size in pixels, cropped to the limit.
func lettered(o Overlay, size float64, limit image.Point) *image.RGBA {
	if o.Text == "" || size < 1 {
		return &image.RGBA{}
	}
	size = min(size, float64(limit.Y))
	font := typeset.Regular
	if o.Bold {
		font = typeset.Bold
	}
	lines, width := strings.Split(o.Text, "\n"), 0.0
	for _, line := range lines {
		width = max(width, font.Line(line).Width*size)
	}
	left, top, pitch := round(sideMargin*size), round(topMargin*size), round(lineHeight*size)
	pixels := image.NewRGBA(image.Rect(0, 0, min(round(math.Ceil(width))+2*left, limit.X), min(len(lines)*pitch+2*top, limit.Y)))
	write := func(colour color.NRGBA, offset int) {
		for i, words := range lines[:min(len(lines), limit.Y/pitch+1)] {
			line, x := font.Line(words), float64(left+offset)
			if line.RightToLeft {
				x += width - line.Width*size
			}
			line.Draw(pixels, image.NewUniform(colour), size, x, float64(top+i*pitch+round(baseline*size)+offset))
		}
	}
	if o.Plate.A > 0 {
		draw.DrawMask(pixels, pixels.Rect, image.NewUniform(o.Plate), image.Point{}, roundedMask(pixels.Rect, cornerRadius*size), image.Point{}, draw.Src)
	} else {
		write(shadow, max(1, round(shadowOffset*size)))
	}
	write(cmp.Or(o.Colour, white), 0)
	return pixels
}

// roundedMask covers a rectangle, but for its corners.
func roundedMask(area image.Rectangle, radius float64) *image.Alpha {
	mask := image.NewAlpha(area)
	beyond := func(i, length int) float64 { return max(0, radius-0.5-float64(min(i, length-1-i))) }
	for y := range area.Dy() {
		for x := range area.Dx() {
			cover := radius + 0.5 - math.Hypot(beyond(x, area.Dx()), beyond(y, area.Dy()))
			mask.Pix[y*mask.Stride+x] = uint8(math.MaxUint8 * geom.Clamp(cover, 0, 1))
		}
	}
	return mask
}

// TextHeight returns that of a text's overlay, for letters of a size.
func TextHeight(text string, size float64) float64 {
	return size * (lineHeight*float64(1+strings.Count(text, "\n")) + 2*topMargin)
}
