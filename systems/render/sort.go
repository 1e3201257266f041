package render

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// chunkTriangles is a guess at a chunk's triangles, for sharing out work before it is built.
	chunkTriangles = 150
	// drawCost is the work of placing a mesh, counted in triangles.
	drawCost = 12
	// Distances are ranked in 1<<depthKeyBits steps for each of depthKeyDoublings doublings from one metre.
	depthKeyBits, depthKeyDoublings = 6, 13
	depthKeyCount                   = depthKeyDoublings << depthKeyBits
)

// draw is one mesh to be projected: a model's, a grove's, a water's or a chunk of terrain's.
type draw struct {
	mesh      *mesh.Mesh
	model     *mesh.Model
	instance  *instance
	grove     *grove
	water     *water
	chunk     *land.Chunk
	transform geom.Transform
	pose      []geom.Transform
	frame     int
	variant   atlas.Variant
	depthKey  uint16
	// stipple has the lanes left to the other mesh while one detail level dissolves into the next.
	stipple  uint8
	fadingIn bool
	backdrop bool
}

func (d *draw) triangles() int {
	if d.mesh == nil {
		return chunkTriangles
	}
	return d.mesh.Triangles
}

// depthKey is a sort key, roughly the logarithm of a distance.
func depthKey(distance float64) uint16 {
	const mantissaBits = 52
	return uint16(min((math.Float64bits(1+distance)-math.Float64bits(1))>>(mantissaBits-depthKeyBits), depthKeyCount-1))
}

// sortDraws puts what the cullers have listed in order, nearest first, and splits that into batches of like work.
func (r *Renderer) sortDraws() {
	var starts [depthKeyCount + 1]int32
	var work [depthKeyCount]int
	total := 0
	for i := range r.cullers {
		c := &r.cullers[i]
		r.stats.Objects, r.stats.Culled, r.stats.Occluded = r.stats.Objects+c.stats.Objects, r.stats.Culled+c.stats.Culled, r.stats.Occluded+c.stats.Occluded
		for k := range c.draws {
			d := &c.draws[k]
			starts[d.depthKey+1]++
			work[d.depthKey] += d.triangles() + drawCost
		}
	}
	for i := range depthKeyCount {
		starts[i+1], total = starts[i+1]+starts[i], total+work[i]
	}
	r.order = slices.Grow(r.order[:0], int(starts[depthKeyCount]))[:starts[depthKeyCount]]
	next, done := 0, 0
	for i := range r.batches {
		first := next
		for ; next < depthKeyCount && done*batchCount < total*(i+1); next++ {
			done += work[next]
		}
		r.batches[i].order = r.order[starts[first]:starts[next]]
	}
	for i := range r.cullers {
		for k := range r.cullers[i].draws {
			d := &r.cullers[i].draws[k]
			r.order[starts[d.depthKey]] = d
			starts[d.depthKey]++
		}
	}
}
