package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// lineBias lets a line show on the surface that it lies in: it counts as this much nearer.
	lineBias = 1.01
	// leastSprite is the radius, in pixels, below which a sprite grows fainter instead of smaller.
	leastSprite = 1.0
	// wireColour marks the edges of triangles, as the kernels hold a colour.
	wireColour = 0xFF_40_FF_60
)

// overlay is what is painted over the shaded tiles: sprites, lines, the wireframe and the flash.
type overlay struct {
	discs     []disc
	strokes   []stroke
	flash     color.NRGBA
	wireframe bool
}

// disc is a sprite on the screen.
type disc struct {
	pixels image.Rectangle
	centre geom.Vec2
	radius float64
	w      float32
	alpha  float64 // out of 256
	colour uint32
}

// stroke is a line on the screen. The Z of its ends is one over their depth.
type stroke struct {
	pixels   image.Rectangle
	from, to geom.Vec3
	colour   uint32
	onTop    bool
}

func (o *overlay) project(scene *Scene, v *view) {
	o.discs, o.strokes, o.flash, o.wireframe = o.discs[:0], o.strokes[:0], scene.Flash, scene.Wireframe
	for _, sprite := range scene.Sprites {
		at := v.local(sprite.Position)
		if !(at.Z > NearPlane) {
			continue
		}
		radius := sprite.Radius * v.focal / at.Z
		d := disc{centre: v.pixel(at), radius: max(radius, leastSprite), w: float32(1 / at.Z), colour: atlas.Pack(sprite.Colour)}
		d.alpha = float64(sprite.Colour.A) * max(radius, 0) / d.radius
		reach := geom.V2(d.radius, d.radius)
		if d.pixels = v.pixels(d.centre.Sub(reach), d.centre.Add(reach)); !d.pixels.Empty() {
			o.discs = append(o.discs, d)
		}
	}
	slices.SortStableFunc(o.discs, func(a, b disc) int { return cmp.Compare(a.w, b.w) })
	for _, line := range scene.Lines {
		from, to := v.local(line.From), v.local(line.To)
		if !clipToNear(&from, &to) {
			continue
		}
		s := stroke{from: v.pixel(from).At(1 / from.Z), to: v.pixel(to).At(1 / to.Z), colour: atlas.Pack(line.Colour), onTop: line.OnTop}
		if s.pixels = v.pixels(s.from.Min(s.to).XY(), s.from.Max(s.to).XY()); !s.pixels.Empty() {
			o.strokes = append(o.strokes, s)
		}
	}
}

func (o *overlay) draw(t *kernel.Tile, area image.Rectangle) {
	if o.wireframe {
		outlineFaces(t)
	}
	for i := range o.discs {
		if d := &o.discs[i]; d.pixels.Overlaps(area) {
			d.draw(t, area)
		}
	}
	for i := range o.strokes {
		if s := &o.strokes[i]; s.pixels.Overlaps(area) {
			s.draw(t, area)
		}
	}
	if o.flash.A > 0 {
		flash := atlas.Pack(o.flash)
		for i, colour := range &t.Colours {
			t.Colours[i] = over(colour, flash)
		}
	}
}

// over blends one colour over another by its alpha.
func over(under, colour uint32) uint32 { return kernel.Mix(under, colour, colour>>24+colour>>31) }

// outlineFaces marks each pixel whose neighbour shows another triangle.
func outlineFaces(t *kernel.Tile) {
	for y := range kernel.TileHeight {
		for x := range kernel.TileWidth {
			i := kernel.PixelIndex(x, y)
			right, below := kernel.PixelIndex(min(x+1, kernel.TileWidth-1), y), kernel.PixelIndex(x, min(y+1, kernel.TileHeight-1))
			if t.IDs[i] != t.IDs[right] || t.IDs[i] != t.IDs[below] {
				t.Colours[i] = wireColour
			}
		}
	}
}

func (d *disc) draw(t *kernel.Tile, area image.Rectangle) {
	part, scale := d.pixels.Intersect(area), 1/(d.radius*d.radius)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			offset := geom.V2(float64(x)+0.5, float64(y)+0.5).Sub(d.centre)
			inside, i := 1-offset.Dot(offset)*scale, kernel.PixelIndex(x-area.Min.X, y-area.Min.Y)
			if inside > 0 && d.w > t.Depth[i] {
				t.Colours[i] = kernel.Mix(t.Colours[i], d.colour, uint32(d.alpha*inside*inside*(3-2*inside)))
			}
		}
	}
}

// draw sets one pixel in each column, or in each row if the line is steep.
func (s *stroke) draw(t *kernel.Tile, area image.Rectangle) {
	part, run := s.pixels.Intersect(area), s.to.Sub(s.from)
	first, end, start, length := part.Min.X, part.Max.X, s.from.X, run.X
	if math.Abs(run.Y) > math.Abs(run.X) {
		first, end, start, length = part.Min.Y, part.Max.Y, s.from.Y, run.Y
	}
	for step := first; step < end && length != 0; step++ {
		at := s.from.AddScaled(run, geom.Clamp((float64(step)+0.5-start)/length, 0, 1))
		pixel := image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))
		if i := kernel.PixelIndex(pixel.X-area.Min.X, pixel.Y-area.Min.Y); pixel.In(area) && (s.onTop || float32(at.Z*lineBias) > t.Depth[i]) {
			t.Colours[i] = over(t.Colours[i], s.colour)
		}
	}
}
