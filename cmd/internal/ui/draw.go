package ui

import (
	"image"
	"image/color"
	"math"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
)

// pen writes text in one font, size and colour.
type pen struct {
	font *typeset.Font
	// size is in pixels.
	size   float64
	colour color.NRGBA
	align  text.Align
}

func (t Theme) pen(font *typeset.Font, points float64, colour color.NRGBA) pen {
	return pen{font: font, size: float64(t.Px(points)), colour: colour}
}

func (p pen) aligned(align text.Align) pen {
	p.align = align
	return p
}

func (p pen) width(line string) int { return int(math.Ceil(p.font.Line(line).Width * p.size)) }

// leading returns the distance from one line to the next.
func (p pen) leading() int {
	const spacing = 1.2
	return int(spacing * (typeset.Ascent + typeset.Descent) * p.size)
}

// write puts one line halfway up a box, shortened if it is too wide.
func (p pen) write(target *ebiten.Image, line string, box image.Rectangle) {
	if p.width(line) > box.Dx() {
		line = p.font.Shorten(line, float64(box.Dx())/p.size)
	}
	x := box.Min.X
	if p.align == text.AlignCenter {
		x += (box.Dx() - p.width(line)) / 2
	} else if p.align == text.AlignEnd {
		x += box.Dx() - p.width(line)
	}
	baseline := float64(box.Min.Y+box.Dy()/2) + typeset.CapHeight*p.size/2
	window.Write(target, p.font.Line(line), p.size, geom.V2(float64(x), baseline), p.colour)
}

// writeProse is write for a line of a paragraph, which starts at the right if it reads from there.
func (p pen) writeProse(target *ebiten.Image, line string, box image.Rectangle) {
	if p.align == text.AlignStart && p.font.Line(line).RightToLeft {
		p.align = text.AlignEnd
	}
	p.write(target, line, box)
}

// writeLines puts lines one under another from the top of a box.
func (p pen) writeLines(target *ebiten.Image, lines []string, box image.Rectangle) {
	for i, line := range lines {
		p.writeProse(target, line, strip(box, i*p.leading(), p.leading()))
	}
}

// writeSpaced writes a line with a gap after each letter, as titles are set, if its script allows that.
func (p pen) writeSpaced(target *ebiten.Image, line string, box image.Rectangle, gap int) {
	if !typeset.Separable(line) {
		p.write(target, line, box)
		return
	}
	for _, letter := range typeset.Letters(line) {
		if width := p.width(letter); width <= box.Dx() {
			p.write(target, letter, box)
			box.Min.X += width + gap
		}
	}
}

// wrap breaks text between words, or inside one that is wider than a line.
func (p pen) wrap(paragraphs string, width int) []string {
	width -= p.width(" ") // for kerning across the places where a line might have broken
	return p.font.Wrap(paragraphs, float64(width)/p.size)
}

// strip returns a band across a box.
func strip(box image.Rectangle, down, height int) image.Rectangle {
	return image.Rect(box.Min.X, box.Min.Y+down, box.Max.X, box.Min.Y+down+height)
}

// column returns a band down a box.
func column(box image.Rectangle, across, width int) image.Rectangle {
	return image.Rect(box.Min.X+across, box.Min.Y, box.Min.X+across+width, box.Max.Y)
}

// centred returns a band across the middle of a box.
func centred(box image.Rectangle, height int) image.Rectangle {
	return strip(box, (box.Dy()-height)/2, height)
}

func fill(target *ebiten.Image, box image.Rectangle, colour color.NRGBA) {
	vector.FillRect(target, float32(box.Min.X), float32(box.Min.Y), float32(box.Dx()), float32(box.Dy()), colour, false)
}

func outline(target *ebiten.Image, box image.Rectangle, colour color.NRGBA) {
	vector.StrokeRect(target, float32(box.Min.X)+0.5, float32(box.Min.Y)+0.5, float32(box.Dx()-1), float32(box.Dy()-1), 1, colour, false)
}

// stretch draws a picture over the whole of a box, multiplied by a colour.
func stretch(target, picture *ebiten.Image, box image.Rectangle, colour color.Color) {
	size := picture.Bounds().Size()
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(float64(box.Dx())/float64(size.X), float64(box.Dy())/float64(size.Y))
	options.GeoM.Translate(float64(box.Min.X), float64(box.Min.Y))
	options.ColorScale.ScaleWithColor(colour)
	target.DrawImage(picture, options)
}

// ramp is white that fades away to the right.
var ramp = sync.OnceValue(func() *ebiten.Image {
	const width = 1024
	picture := image.NewAlpha(image.Rect(0, 0, width, 1))
	for x := range picture.Pix {
		picture.Pix[x] = uint8(127.5 * (1 + math.Cos(math.Pi*math.Pow(float64(x)/(width-1), 1.5))))
	}
	return ebiten.NewImageFromImage(picture)
})

// fade fills a box with a colour that dies away to the right.
func fade(target *ebiten.Image, box image.Rectangle, colour color.NRGBA) {
	options := &ebiten.DrawImageOptions{}
	options.GeoM.Scale(float64(box.Dx())/float64(ramp().Bounds().Dx()), float64(box.Dy()))
	options.GeoM.Translate(float64(box.Min.X), float64(box.Min.Y))
	options.ColorScale.ScaleWithColor(colour)
	target.DrawImage(ramp(), options)
}

// Sentence gives a text a capital.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
