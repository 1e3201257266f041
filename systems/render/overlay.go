package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/weather"
)

const (
	// lineBias lets a line show on the surface that it lies in: it counts as this much nearer.
	lineBias = 1.01
	// minSprite is the radius, in pixels, below which a sprite grows fainter instead of smaller.
	minSprite = 1.0
	// wireColour marks the edges of triangles, as the kernels hold a colour.
	wireColour = 0xFF_40_FF_60
)

// overlay is what is painted over the shaded tiles: sprites, lines, the wireframe, the vignette and the flash.
type overlay struct {
	sprites   []screenSprite
	lines     []screenLine
	flash     color.NRGBA
	vignette  Vignette
	size      image.Point
	wireframe bool
	// mist makes sprites fainter.
	mist asset.Mist
}

// screenSprite is a sprite on the screen.
type screenSprite struct {
	pixels image.Rectangle
	centre geom.Vec2
	radius float64
	w      float32
	alpha  float64 // out of 256
	colour uint32
}

// screenLine is a line on the screen. The Z of its ends is one over their depth.
type screenLine struct {
	pixels   image.Rectangle
	from, to geom.Vec3
	colour   uint32
	onTop    bool
}

func (o *overlay) project(scene *Scene, look *weather.Look, veil *veil, v *view) {
	o.mist = veil.Mist
	o.sprites, o.lines, o.flash, o.wireframe = o.sprites[:0], o.lines[:0], scene.Flash, scene.Wireframe
	o.vignette, o.size = scene.Vignette, image.Pt(v.screen.Width, v.screen.Height)
	o.addHeavens(look, v)
	for _, sprite := range scene.Sprites {
		o.addSprite(sprite, v)
	}
	slices.SortStableFunc(o.sprites, func(a, b screenSprite) int { return cmp.Compare(a.w, b.w) })
	for _, line := range scene.Lines {
		from, to := v.local(line.From), v.local(line.To)
		if !clipToNear(&from, &to) {
			continue
		}
		s := screenLine{from: v.pixel(from).At(1 / from.Z), to: v.pixel(to).At(1 / to.Z), colour: atlas.Pack(line.Colour), onTop: line.OnTop}
		s.pixels = v.pixels(s.from.Min(s.to).XY(), s.from.Max(s.to).XY())
		if !s.pixels.Empty() {
			o.lines = append(o.lines, s)
		}
	}
}

func (o *overlay) addSprite(sprite Sprite, v *view) {
	at := v.local(sprite.Position)
	if !(at.Z > NearPlane) {
		return
	}
	radius := sprite.Radius * v.focal / at.Z
	d := screenSprite{centre: v.pixel(at), radius: max(radius, minSprite), w: float32(1 / at.Z), colour: atlas.Pack(sprite.Colour)}
	d.alpha = float64(sprite.Colour.A) * max(radius, 0) / d.radius * (1 - weather.MistBetween(o.mist, v.eye, sprite.Position))
	reach := geom.V2(d.radius, d.radius)
	d.pixels = v.pixels(d.centre.Sub(reach), d.centre.Add(reach))
	if !d.pixels.Empty() {
		o.sprites = append(o.sprites, d)
	}
}

func (o *overlay) draw(kernels *kernel.Set, w *worker, area image.Rectangle) {
	t := w.tile
	if o.wireframe {
		outlineFaces(t)
	}
	for i := range o.sprites {
		if d := &o.sprites[i]; d.pixels.Overlaps(area) {
			d.draw(kernels, t, &w.disc, area)
		}
	}
	for i := range o.lines {
		if s := &o.lines[i]; s.pixels.Overlaps(area) {
			s.draw(t, area)
		}
	}
	o.vignette.draw(t, area.Min, o.size)
	if o.flash.A > 0 {
		flash := atlas.Pack(o.flash)
		for i, colour := range &t.Colours {
			t.Colours[i] = kernel.Over(colour, flash)
		}
	}
}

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

func (d *screenSprite) draw(kernels *kernel.Set, t *kernel.Tile, disc *kernel.Disc, area image.Rectangle) {
	*disc = kernel.Disc{
		X: float32(d.centre.X - 0.5 - float64(area.Min.X)), Y: float32(d.centre.Y - 0.5 - float64(area.Min.Y)),
		Scale: float32(1 / (d.radius * d.radius)), W: d.w, Alpha: float32(d.alpha), Colour: d.colour,
		Blocks: kernel.BlocksOver(d.pixels.Intersect(area).Sub(area.Min)),
	}
	kernels.BlendDisc(t, disc)
}

// draw sets one pixel in each column, or in each row if the line is steep.
func (s *screenLine) draw(t *kernel.Tile, area image.Rectangle) {
	part, run := s.pixels.Intersect(area), s.to.Sub(s.from)
	first, end, start, length := part.Min.X, part.Max.X, s.from.X, run.X
	if math.Abs(run.Y) > math.Abs(run.X) {
		first, end, start, length = part.Min.Y, part.Max.Y, s.from.Y, run.Y
	}
	for step := first; step < end && length != 0; step++ {
		at := s.from.AddScaled(run, geom.Clamp((float64(step)+0.5-start)/length, 0, 1))
		pixel := image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))
		if i := kernel.PixelIndex(pixel.X-area.Min.X, pixel.Y-area.Min.Y); pixel.In(area) && (s.onTop || float32(at.Z*lineBias) > t.Depth[i]) {
			t.Colours[i] = kernel.Over(t.Colours[i], s.colour)
		}
	}
}
