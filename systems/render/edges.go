package render

import (
	"image"
	"slices"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// rowsPerJob are smoothed by one core.
	rowsPerJob = 16
	// edgeMargin is the pixels on each side of a row of the unsmoothed picture: a cache line, so that tiles share none.
	edgeMargin = 16
)

// edges holds the picture before its edges are smoothed, with the rank of each pixel's depth in place of its alpha.
// Smoothing is a stage of its own, since it reads across the borders of tiles.
type edges struct {
	on     bool
	pixels []uint32
	stride int
	stage  func(worker, job int)
}

func (r *Renderer) prepareEdges() {
	e, screen := &r.edges, &r.view.screen
	if e.on = !r.effects.NoSmoothEdges && !r.scene.Wireframe; !e.on {
		return
	}
	e.stride = screen.Columns*kernel.TileWidth + 2*edgeMargin
	size := e.stride * (screen.Rows*kernel.TileHeight + 2*kernel.SmoothReach)
	e.pixels = slices.Grow(e.pixels[:0], size)[:size]
}

// from returns the picture from a pixel on, which may be in the margins.
func (e *edges) from(x, y int) []uint32 {
	return e.pixels[(y+kernel.SmoothReach)*e.stride+edgeMargin+x:]
}

// stash keeps a finished tile. Where it is at a side of the screen, its last pixels are repeated beyond that.
func (r *Renderer) stash(w *worker, area image.Rectangle, depths *kernel.Depths) {
	e, screen := &r.edges, &r.view.screen
	r.kernels.Stash(w.tile, depths, e.from(area.Min.X, area.Min.Y), e.stride)
	shown := area.Intersect(image.Rect(0, 0, screen.Width, screen.Height))
	for away := 1; away <= kernel.SmoothReach; away++ {
		if shown.Min.Y == 0 {
			copy(e.from(shown.Min.X, -away), e.from(shown.Min.X, 0)[:shown.Dx()])
		}
		if last := screen.Height - 1; shown.Max.Y > last {
			copy(e.from(shown.Min.X, last+away), e.from(shown.Min.X, last)[:shown.Dx()])
		}
		for y := shown.Min.Y; y < shown.Max.Y && shown.Min.X == 0; y++ {
			e.from(-away, y)[0] = e.from(0, y)[0]
		}
		for y, last := shown.Min.Y, screen.Width-1; y < shown.Max.Y && shown.Max.X > last; y++ {
			e.from(last+away, y)[0] = e.from(last, y)[0]
		}
	}
}

// smoothEdges finishes the picture, once all its tiles are stashed.
func (r *Renderer) smoothEdges() {
	if r.edges.on {
		r.jobs.Run((r.view.screen.Height+rowsPerJob-1)/rowsPerJob, r.edges.stage)
	}
}

func (r *Renderer) smoothRows(worker, job int) {
	e, screen := &r.edges, &r.view.screen
	whole, rest := screen.Width&-kernel.SmoothStep, r.workers[worker].edge[:4*kernel.SmoothStep]
	for y := job * rowsPerJob; y < min((job+1)*rowsPerJob, screen.Height); y++ {
		pix, from := r.target.Pix[y*r.target.Stride:][:4*screen.Width], e.from(-kernel.SmoothReach, y-kernel.SmoothReach)
		r.kernels.Smooth(pix[:4*whole], from, e.stride)
		if whole < screen.Width {
			r.kernels.Smooth(rest, from[whole:], e.stride)
			copy(pix[4*whole:], rest)
		}
	}
}
