package render

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// chunkTriangles is a guess at a chunk's triangles, for sharing out work before it is built.
	chunkTriangles = 150
	// drawCost is the work of placing a mesh, counted in triangles.
	drawCost = 12
	// Distances are ranked in 1<<rankBits steps for each of rankDoublings doublings from one metre.
	rankBits, rankDoublings = 6, 13
	rankCount               = rankDoublings << rankBits
)

// draw is one mesh to be projected: a model's, a water's or a chunk of terrain's.
type draw struct {
	mesh      *mesh.Mesh
	model     *mesh.Model
	still     *still
	water     *water
	chunk     *land.Chunk
	transform geom.Transform
	pose      []geom.Transform
	frame     int
	rank      uint16
	// gaps are the lanes left to the other mesh while one detail level dissolves into the next.
	gaps     uint8
	fadingIn bool
	backdrop bool
}

func (d *draw) triangles() int {
	if d.mesh == nil {
		return chunkTriangles
	}
	return d.mesh.Triangles
}

// rank is near enough the logarithm of a distance.
func rank(distance float64) uint16 {
	const mantissaBits = 52
	return uint16(min((math.Float64bits(1+distance)-math.Float64bits(1))>>(mantissaBits-rankBits), rankCount-1))
}

// sortDraws puts what the cullers have listed in order, nearest first, and splits that into batches of like work.
func (r *Renderer) sortDraws() {
	var starts [rankCount + 1]int32
	var work [rankCount]int
	total := 0
	for i := range r.cullers {
		c := &r.cullers[i]
		r.stats.Objects, r.stats.Culled, r.stats.Occluded = r.stats.Objects+c.stats.Objects, r.stats.Culled+c.stats.Culled, r.stats.Occluded+c.stats.Occluded
		for k := range c.draws {
			d := &c.draws[k]
			starts[d.rank+1]++
			work[d.rank] += d.triangles() + drawCost
		}
	}
	for i := range rankCount {
		starts[i+1], total = starts[i+1]+starts[i], total+work[i]
	}
	r.order = slices.Grow(r.order[:0], int(starts[rankCount]))[:starts[rankCount]]
	next, done := 0, 0
	for i := range r.batches {
		first := next
		for ; next < rankCount && done*batchCount < total*(i+1); next++ {
			done += work[next]
		}
		r.batches[i].order = r.order[starts[first]:starts[next]]
	}
	for i := range r.cullers {
		for k := range r.cullers[i].draws {
			d := &r.cullers[i].draws[k]
			r.order[starts[d.rank]] = d
			starts[d.rank]++
		}
	}
}
