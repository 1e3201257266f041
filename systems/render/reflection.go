package render

import (
	"image"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// mirrorFade is the share of the screen's height, above its top, over which mirrored scenery gives way to sky.
	mirrorFade = 0.3
	// mirrorSway is how far sideways a ripple's slope turns a mirrored ray, against its rise.
	mirrorSway = 0.09
	// The sun's path on water is glitterDiscs discs that each hide up to glitterAlpha, out of 256. It reaches
	// glitterLength and glitterWidth radians from its middle. The moon's is moonGlitter as strong.
	glitterDiscs, glitterAlpha               = 17, 130
	glitterLength, glitterWidth, moonGlitter = 0.2, 0.085, 0.6
)

// reflections is the scenery that water mirrors. It is found on the screen, above the water, so
// a tile with water waits for the rows above it.
type reflections struct {
	on      bool
	scenery []kernel.Sight
	// glitter is the path of the sun or the moon, in the pixels of a mirror as large as the screen.
	glitter []screenSprite
	// noted counts the tiles of each row that are in scenery.
	noted [MaxSide / kernel.TileHeight]atomic.Int32
}

func (r *Renderer) prepareReflections() {
	m, screen := &r.reflections, &r.view.screen
	m.on = !r.effects.NoReflections && slices.ContainsFunc(r.order, func(d *draw) bool { return d.water != nil && d.water.bounds.Min.Z < r.view.eye.Z })
	if !m.on {
		return
	}
	size := screen.Tiles() * kernel.BlockColumns * kernel.BlockRows
	m.scenery = slices.Grow(m.scenery[:0], size)[:size]
	m.glitter = m.glitter[:0]
	if r.look.Sky.Clouds != nil || r.look.Clock.Set {
		r.addGlitter(r.look.ToSun, r.look.SunColour, r.look.SunDisc)
		r.addGlitter(r.look.ToMoon, moonColour, r.look.MoonDisc*moonGlitter)
	}
	for row := range screen.Rows {
		m.noted[row].Store(0)
	}
}

// addGlitter adds a column of soft discs about the place where a light in the sky is mirrored.
func (r *Renderer) addGlitter(towards, colour geom.Vec3, shown float64) {
	v, brightest := &r.view, max(colour.X, colour.Y, colour.Z)
	shown *= geom.Smoothstep(indoors, outdoors, r.skyAt(v.eye))
	for i := 0; i < glitterDiscs && shown > 0 && brightest > 0; i++ {
		along := float64(i)/(glitterDiscs-1)*2 - 1
		at := v.local(v.eye.Add(towards.XY().At(along*glitterLength - towards.Z)))
		if !(at.Z > 0.5/v.longestRay) {
			continue
		}
		pixel := v.pixel(at)
		d := screenSprite{
			centre: geom.V2(pixel.X/kernel.BlockWidth, pixel.Y/kernel.BlockHeight), radius: glitterWidth * v.focal / at.Z / kernel.BlockWidth, w: 1,
			alpha: glitterAlpha * shown * (1.1 - along*along), colour: atlas.Pack(rgb.Colour(colour.Scale(0.6 / brightest).Add(geom.V3(0.4, 0.4, 0.4)))),
		}
		d.pixels = image.Rect(int(d.centre.X-d.radius), int(d.centre.Y-d.radius), int(d.centre.X+d.radius)+1, int(d.centre.Y+d.radius)+1)
		r.reflections.glitter = append(r.reflections.glitter, d)
	}
}

// noteScenery keeps what a tile shows before its water is drawn. Depths are those of its nearest surfaces.
func (r *Renderer) noteScenery(t *kernel.Tile, corner image.Point, depths *kernel.Depths) {
	if m, stride := &r.reflections, r.view.screen.Columns*kernel.BlockColumns; m.on {
		r.kernels.NoteScenery(t, depths, m.scenery[corner.Y/kernel.BlockHeight*stride+corner.X/kernel.BlockWidth:], stride)
		m.noted[corner.Y/kernel.TileHeight].Add(1)
	}
}

// mirrorScenery lays glitter and scenery over the sky in the worker's mirror.
func (r *Renderer) mirrorScenery(w *worker, corner image.Point, sheet *water) {
	m, v := &r.reflections, &r.view
	height := v.eye.Z - sheet.bounds.Min.Z
	if !m.on || !(height > 0) {
		return
	}
	area := image.Rect(0, 0, kernel.BlockColumns, kernel.BlockRows).Add(image.Pt(corner.X/kernel.BlockWidth, corner.Y/kernel.BlockHeight))
	for i := range m.glitter {
		if d := &m.glitter[i]; d.pixels.Overlaps(area) {
			d.draw(r.kernels, w.mirror, &w.disc, area)
		}
	}
	if fall := v.gradient(corner, geom.Vec3{Z: -1}, 0); fall.Origin+min(fall.East, 0)*kernel.TileWidth+min(fall.North, 0)*kernel.TileHeight >= kernel.SteepFall {
		return
	}
	for row := range corner.Y / kernel.TileHeight {
		for int(m.noted[row].Load()) < v.screen.Columns {
			runtime.Gosched()
		}
	}
	byBlock := func(axis geom.Vec3, offset float64) kernel.Gradient {
		g := v.gradient(corner, axis, offset)
		return kernel.Gradient{Origin: g.Origin, East: g.East * kernel.BlockWidth, North: g.North * kernel.BlockHeight}
	}
	across, down := v.focal/kernel.BlockWidth, v.focal/kernel.BlockHeight
	w.reflection = kernel.Reflection{
		Scenery: m.scenery, Stride: int32(v.screen.Columns * kernel.BlockColumns),
		X: float32(corner.X / kernel.BlockWidth), Y: float32(corner.Y / kernel.BlockHeight), LastX: float32((v.screen.Width - 1) / kernel.BlockWidth),
		Fall: byBlock(geom.Vec3{Z: -1}, 0), Nearness: float32(1 / height), Ahead: float32(v.forward.Z),
		Across: byBlock(v.right.Scale(-v.forward.Z*across), v.right.Z*across), Up: byBlock(v.down.Scale(-v.forward.Z*down), v.down.Z*down),
		Top:  float32(-mirrorFade * float64(v.screen.Height) / kernel.BlockHeight),
		Sway: float32(mirrorSway * across), Strength: float32(256 * kernel.BlockHeight / (mirrorFade * float64(v.screen.Height))),
	}
	r.kernels.MirrorScenery(w.mirror, w.layer, &w.reflection)
}
