package ui

import (
	"image"

	"github.com/ebitenui/ebitenui/input"
	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"
)

// Canvas is an ebitenui widget that a function draws.
type Canvas struct {
	*widget.Widget
	draw func(target *ebiten.Image, box image.Rectangle)
}

// NewCanvas returns one with a least size, in pixels.
func NewCanvas(width, height int, draw func(*ebiten.Image, image.Rectangle), options ...widget.WidgetOpt) *Canvas {
	return &Canvas{widget.NewWidget(append(options, widget.WidgetOpts.MinSize(width, height))...), draw}
}

// GetWidget implements [widget.HasWidget].
func (c *Canvas) GetWidget() *widget.Widget { return c.Widget }

// PreferredSize implements [widget.PreferredSizer].
func (c *Canvas) PreferredSize() (int, int) { return c.MinWidth, c.MinHeight }

// Validate implements [widget.PreferredSizeLocateableWidget].
func (c *Canvas) Validate() {}

// Render implements [widget.Renderer].
func (c *Canvas) Render(target *ebiten.Image) {
	if c.Rect.Overlaps(target.Bounds()) {
		c.draw(target, c.Rect)
	}
}

// Pointer returns where the mouse's pointer is, and whether it is over the canvas with nothing in between.
func (c *Canvas) Pointer() (image.Point, bool) {
	at := image.Pt(ebiten.CursorPosition())
	return at, at.In(c.Rect) && c.EffectiveInputLayer().ActiveFor(at.X, at.Y, input.LayerEventTypeAny)
}
