package render

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
)

const (
	// terrainTolerance is how far, in pixels, the worst point of a coarse chunk of terrain may stray
	// from the exact mesh. The light is baked, so it shows only on a skyline.
	terrainTolerance = 3.0
	// skirtReach is how far a skirt hangs, in tolerances. It is hidden but must still be drawn, so it
	// reaches only as far as a chunk and its neighbour can be off.
	skirtReach = 2
)

func (v *view) terrainDetail() land.Detail {
	return land.Detail{Eye: v.eye, Tolerance: terrainTolerance / v.focal, Far: v.far}
}

func (r *culler) cullChunk(c *land.Chunk, seen containment) {
	distance, detail := r.view.distanceTo(&c.Bounds), r.view.terrainDetail()
	seen = r.within(&c.Bounds, seen)
	if seen == outside || distance > r.view.far || r.occlusion.hides(&c.Bounds) {
		return
	}
	if !detail.Splits(c) {
		r.add(&draw{chunk: c}, distance)
		return
	}
	for _, child := range c.Children {
		r.cullChunk(child, seen)
	}
}

// placeChunk sets the worker's projection for a chunk, and returns its mesh and the skirts to draw.
func (r *Renderer) placeChunk(w *worker, c *land.Chunk) (m *land.Mesh, skirts [land.Sides]bool) {
	p, detail, deep := &w.projection, r.view.terrainDetail(), true
	skirts = [land.Sides]bool{true, true, true, true}
	if r.occlusion.enabled {
		skirts, deep = detail.Skirts(c)
	}
	r.view.place(p, &worldAxes, geom.Vec3{}, geom.Vec3{})
	p.Eye, p.Droop = kernel.Vector(r.view.eye), 0
	if deep {
		p.Droop = float32(skirtReach * detail.Tolerance)
	}
	return r.land.Mesh(c), skirts
}

func (r *Renderer) addChunk(w *worker, b *batch, d *draw) {
	m, skirts := r.placeChunk(w, d.chunk)
	b.ProjectPlaces(&w.projection, m.Places)
	for i := range m.Parts {
		part := &m.Parts[i]
		runs := [1 + land.Sides][]kernel.TriangleBlock{part.Surface}
		for side, shown := range skirts {
			if shown {
				runs[1+side] = part.Skirts[side]
			}
		}
		style := r.terrainStyle(d, part.Marks)
		b.AddRuns(runs[:], &style)
	}
}
