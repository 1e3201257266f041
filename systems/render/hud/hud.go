// Package hud draws text and pictures over a view. It works in software, so an overlay looks the same
// in a window and in a picture made without one.
package hud

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// Height is that of every view, in points. Overlays are measured in points, so they scale with the view.
	Height = 720
	// defaultTextSize is the height of letters, in points.
	defaultTextSize = 24
	// maxViews bounds an overlay's width and height, as a multiple of the view's.
	maxViews = 2
)

// Overlay is a text or a picture on the screen.
type Overlay struct {
	// Text may have several lines.
	Text string
	// Picture, if set, is shown in place of the text. Its pixels must not change afterwards.
	Picture *asset.Texture
	// At is the point of the view where the same point of the overlay goes: (0, 0) puts it in the top left
	// corner, (0.5, 0.5) in the middle and (1, 1) in the bottom right corner.
	At geom.Vec2
	// Offset moves it from there, in points to the right and down.
	Offset geom.Vec2
	// Size is the height of the letters or of the picture, in points. Zero is 24, or the picture's height in pixels.
	Size float64
	Bold bool
	// Colour is that of the letters. The zero value is white.
	Colour color.NRGBA
	// Plate is the colour of a rounded panel behind the text. Without one, the letters have a shadow.
	Plate color.NRGBA
}

// Placed is an overlay as pixels, and where its top left corner goes.
type Placed struct {
	// Image stays the same pointer for as long as the overlay looks the same.
	Image  *image.RGBA
	Corner image.Point
}

// Rasterizer turns overlays into pixels, and keeps those of the last call. The zero value is ready to use.
type Rasterizer struct {
	current, previous map[Overlay]*image.RGBA
	view              image.Point
	placed            []Placed
}

// Draw lays overlays over a picture, the first lowest.
func (r *Rasterizer) Draw(target *image.RGBA, overlays []Overlay) {
	for _, p := range r.Layout(overlays, target.Rect.Size()) {
		draw.Draw(target, p.Image.Rect.Add(target.Rect.Min).Add(p.Corner), p.Image, image.Point{}, draw.Over)
	}
}

// Layout places overlays in a view of some size. The result holds until the next call.
// It leaves out those that are empty, or whose numbers are not finite.
func (r *Rasterizer) Layout(overlays []Overlay, view image.Point) []Placed {
	if r.current == nil || view != r.view {
		r.current, r.previous, r.view = map[Overlay]*image.RGBA{}, map[Overlay]*image.RGBA{}, view
	}
	r.current, r.previous, r.placed = r.previous, r.current, r.placed[:0]
	clear(r.current)
	scale := float64(view.Y) / Height
	for _, o := range overlays {
		if !geom.Finite(o.At.Len() + o.Offset.Len() + o.Size) {
			continue
		}
		pixels := r.rasterize(o, scale)
		if pixels.Rect.Empty() {
			continue
		}
		room := view.Sub(pixels.Rect.Size())
		r.placed = append(r.placed, Placed{pixels, image.Pt(
			round(o.At.X*float64(room.X)+o.Offset.X*scale), round(o.At.Y*float64(room.Y)+o.Offset.Y*scale))})
	}
	return r.placed
}

func (r *Rasterizer) rasterize(o Overlay, scale float64) *image.RGBA {
	o.At, o.Offset = geom.Vec2{}, geom.Vec2{} // moving an overlay leaves its pixels alone
	pixels, limit := cmp.Or(r.current[o], r.previous[o]), r.view.Mul(maxViews)
	switch {
	case pixels != nil:
	case o.Picture != nil:
		pixels = scaled(o.Picture, cmp.Or(o.Size, float64(o.Picture.Height))*scale, limit)
	default:
		pixels = lettered(o, cmp.Or(o.Size, defaultTextSize)*scale, limit)
	}
	r.current[o] = pixels
	return pixels
}

// scaled returns a texture at a height in pixels, or smaller if that would pass the limit.
func scaled(t *asset.Texture, height float64, limit image.Point) *image.RGBA {
	if t.Width < 1 || t.Height < 1 || len(t.Pix) < 4*t.Width*t.Height || height <= 0 {
		return &image.RGBA{}
	}
	source := &image.NRGBA{Pix: t.Pix, Stride: 4 * t.Width, Rect: image.Rect(0, 0, t.Width, t.Height)}
	aspect := float64(t.Width) / float64(t.Height)
	height = min(height, float64(limit.Y), float64(limit.X)/aspect)
	pixels := image.NewRGBA(image.Rect(0, 0, round(height*aspect), round(height)))
	draw.BiLinear.Scale(pixels, pixels.Rect, source, source.Rect, draw.Src, nil)
	return pixels
}

func round(pixels float64) int {
	return int(math.Round(geom.Clamp(pixels, math.MinInt16, math.MaxInt16)))
}
