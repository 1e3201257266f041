package window

import (
	"bytes"
	"image/color"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Measures of a label, as multiples of its size.
const (
	lineHeight = 1.3
	padding    = 0.45
)

var (
	ink   = color.NRGBA{R: 240, G: 238, B: 226, A: 255}
	shade = color.NRGBA{A: 150}

	proseFont = NewFont(goregular.TTF)
	fixedFont = NewFont(gomono.TTF)
)

// Font is a typeface.
type Font func() *text.GoTextFaceSource

// NewFont puts off reading a font until it is needed, which commands without a window never do.
func NewFont(file []byte) Font {
	return sync.OnceValue(func() *text.GoTextFaceSource {
		source, err := text.NewGoTextFaceSource(bytes.NewReader(file))
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		return source
	})
}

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
	face := &text.GoTextFace{Source: proseFont(), Size: l.Size}
	if l.Fixed {
		face.Source = fixedFont()
	}
	lines := l.Text
	if l.Width > 0 {
		lines = wrap(lines, face, l.Width)
	}
	margin := geom.V2(1, 1).Scale(padding * l.Size)
	size := geom.V2(text.Measure(lines, face, lineHeight*l.Size)).Add(margin.Scale(2))
	corner := at.Sub(geom.V2(size.X*l.Anchor.X, size.Y*l.Anchor.Y))
	if !l.Bare {
		fill(target, corner, size, shade)
	}

	options := &text.DrawOptions{LayoutOptions: text.LayoutOptions{LineSpacing: lineHeight * l.Size}}
	options.GeoM.Translate(float64(int(corner.X+margin.X)), float64(int(corner.Y+margin.Y))) // whole pixels stay sharp
	if l.Colour.A == 0 {
		l.Colour = ink
	}
	options.ColorScale.ScaleWithColor(l.Colour)
	text.Draw(target, lines, face, options)
	return size
}

func wrap(paragraphs string, face text.Face, width float64) string {
	var lines []string
	for paragraph := range strings.SplitSeq(paragraphs, "\n") {
		line := ""
		for word := range strings.SplitAfterSeq(paragraph, " ") {
			if wanted, _ := text.Measure(line+word, face, 0); line != "" && wanted > width {
				lines, line = append(lines, strings.TrimRight(line, " ")), ""
			}
			line += word
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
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
	const smallest, linesHigh = 12, 32
	return float64(max(smallest, target.Bounds().Dy()/linesHigh))
}
