package typeset

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

const (
	// Phases is how many places within a pixel, from left to right, a glyph may start at.
	Phases = 4
	// maxReach is how far from its origin a glyph is drawn, in ems. It bounds what a damaged font can allocate.
	maxReach = 3
)

// Shape is the outline of a glyph. It may be a map's key.
type Shape struct {
	face *font.Face
	id   font.GID
}

// Place returns the pixel of a glyph's origin and its phase, in a line of some size whose baseline starts at (x, y).
func (g Glyph) Place(size, x, y float64) (origin image.Point, phase int) {
	across := math.Round(Phases*(x+g.X*size)) / Phases
	whole := math.Floor(across)
	return image.Pt(int(whole), int(math.Round(y+g.Y*size))), int(Phases * (across - whole))
}

// Mask returns the pixels that a shape covers, with an em of some pixels. Its origin is at (0, 0), moved right by the phase.
func (s Shape) Mask(size float64, phase int) *image.Alpha {
	var outline font.GlyphOutline
	lock.Lock()
	_ = guarded(func() error { // a damaged glyph is left blank
		outline, _ = s.face.GlyphDataOutline(s.id)
		return nil
	})
	lock.Unlock()

	pixel := func(p font.SegmentPoint) (x, y float64) {
		scale := func(units float32) float64 {
			return size * max(-maxReach, min(maxReach, float64(units)/float64(s.face.Upem())))
		}
		return scale(p.X) + float64(phase)/Phases, -scale(p.Y)
	}
	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := pixel(p)
			bounds = bounds.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(math.Floor(x)), int(math.Floor(y)))))
		}
	}
	mask := image.NewAlpha(bounds)
	if bounds.Empty() {
		return mask
	}
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			px, py := pixel(p)
			x[i], y[i] = float32(px-float64(bounds.Min.X)), float32(py-float64(bounds.Min.Y))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	pen.ClosePath()
	pen.DrawOp = draw.Src
	pen.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}

// Draw paints the line with an em of some pixels, and the left end of its baseline at (x, y).
func (l *Line) Draw(target draw.Image, paint image.Image, size, x, y float64) {
	near := target.Bounds().Inset(-int(math.Ceil(maxReach * size)))
	for _, g := range l.Glyphs {
		if origin, phase := g.Place(size, x, y); origin.In(near) {
			mask := g.Shape.Mask(size, phase)
			draw.DrawMask(target, mask.Rect.Add(origin), paint, image.Point{}, mask, mask.Rect.Min, draw.Over)
		}
	}
}
