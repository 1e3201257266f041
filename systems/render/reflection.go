package render

import (
	"image"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// mirrorFade is the share of the screen, at its top, over which mirrored scenery gives way to sky.
	mirrorFade = 0.12
	// mirrorSway is how far sideways a ripple's slope turns a mirrored ray, against its rise.
	mirrorSway = 0.09
)

// reflections is the scenery that water mirrors. It is found on the screen, above the water, so
// a tile with water waits for the rows above it.
type reflections struct {
	on      bool
	scenery []kernel.Sight
	// noted counts the tiles of each row that are in scenery.
	noted [MaxSide / kernel.TileHeight]atomic.Int32
}

func (r *Renderer) prepareReflections() {
	m, screen := &r.reflections, &r.view.screen
	m.on = !r.effects.NoReflections && slices.ContainsFunc(r.waters.sheets, func(w water) bool { return w.visible && w.bounds.Min.Z < r.view.eye.Z })
	if !m.on {
		return
	}
	size := screen.Tiles() * kernel.BlockColumns * kernel.BlockRows
	m.scenery = slices.Grow(m.scenery[:0], size)[:size]
	for row := range screen.Rows {
		m.noted[row].Store(0)
	}
}

// noteScenery keeps what a tile shows before its water is drawn. Depths are those of its nearest surfaces.
func (r *Renderer) noteScenery(t *kernel.Tile, corner image.Point, depths *kernel.Depths) {
	if m, stride := &r.reflections, r.view.screen.Columns*kernel.BlockColumns; m.on {
		r.kernels.NoteScenery(t, depths, m.scenery[corner.Y/kernel.BlockHeight*stride+corner.X/kernel.BlockWidth:], stride)
		m.noted[corner.Y/kernel.TileHeight].Add(1)
	}
}

// mirrorScenery lays scenery over the sky in the worker's mirror.
func (r *Renderer) mirrorScenery(w *worker, corner image.Point, sheet *water) {
	m, v := &r.reflections, &r.view
	height := v.eye.Z - sheet.bounds.Min.Z
	if !m.on || !(height > 0) {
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
		Sway: float32(mirrorSway * across), Strength: float32(256 * kernel.BlockHeight / (mirrorFade * float64(v.screen.Height))),
	}
	r.kernels.MirrorScenery(w.mirror, w.layer, &w.reflection)
}
