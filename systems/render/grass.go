package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// cellsPerRange is how many cells lie between the eye and the end of a field's range.
	// More spread the filling over more frames, and take longer to look through.
	cellsPerRange = 3
	// cellRadius is how many are looked at on each side of the eye's own. One is spare, as things stray from their cells.
	cellRadius = cellsPerRange + 1
	// cellsKept is how many a field holds along each side. One more than are looked at lets the eye cross a line and come back.
	cellsKept = 2*cellRadius + 2
	// grassBatchSize is the number of plants in a batch, and minGrassBatches the fewest that are made at once.
	grassBatchSize, minGrassBatches = 16, 1024
)

// grassField is scatter that is generated in square cells as the eye comes near them. A cell takes the
// place of the one that is cellsKept away, which the eye has left behind.
type grassField struct {
	sower   asset.Sower
	drawing *asset.Drawing
	model   *mesh.Model
	pool    *batchPool
	cells   [cellsKept][cellsKept]grassCell
}

type cellIndex struct{ x, y int32 }

type grassCell struct {
	at      cellIndex
	filled  bool
	plants  int
	batches *grassBatch
	bounds  geom.Bounds
}

// grassBatch is some of a cell's plants.
type grassBatch struct {
	instances [grassBatchSize]instance
	places    [grassBatchSize]geom.Transform
	count     int
	next      *grassBatch
}

// batchPool holds the memory that all fields share, so that walking through them allocates nothing.
type batchPool struct {
	places []geom.Transform
	free   *grassBatch
	size   int
}

func (n *batchPool) get() *grassBatch {
	if n.free == nil {
		made := make([]grassBatch, max(minGrassBatches, n.size))
		for i := range made {
			n.put(&made[i])
		}
		n.size += len(made)
	}
	t := n.free
	n.free, t.next = t.next, nil
	return t
}

// put takes a batch, which may be nil, and all that follow it.
func (n *batchPool) put(t *grassBatch) {
	for t != nil {
		next := t.next
		n.free, t.next = t, n.free
		t = next
	}
}

func newGrassFields(level *asset.Level, models *mesh.Library) (fields []grassField) {
	shared := &batchPool{}
	for i := range level.Scatter {
		s := &level.Scatter[i]
		drawing := ecs.Drawings.In(s.Prefab)
		if s.Sower == nil || drawing == nil || drawing.Model == nil || !(drawing.Range > 0) {
			continue
		}
		if model := models.Model(drawing.Model); len(model.Details) > 0 {
			fields = append(fields, grassField{sower: s.Sower, drawing: drawing, model: model, pool: shared})
		}
	}
	return fields
}

func (m *grassField) cellSide() float64 { return m.drawing.Range / cellsPerRange }

// corner returns the south-west corner of a cell.
func (m *grassField) corner(x, y int32) geom.Vec2 {
	return geom.V2(float64(x), float64(y)).Scale(m.cellSide())
}

func (m *grassField) cell(at cellIndex) *grassCell {
	wrap := func(i int32) int32 { return (i%cellsKept + cellsKept) % cellsKept }
	p := &m.cells[wrap(at.y)][wrap(at.x)]
	if !p.filled || p.at != at {
		m.fill(p, at)
	}
	return p
}

func (m *grassField) fill(p *grassCell, at cellIndex) {
	n := m.pool
	n.put(p.batches)
	n.places = m.sower.Sow(n.places[:0], m.corner(at.x, at.y), m.corner(at.x+1, at.y+1))
	*p = grassCell{at: at, filled: true, plants: len(n.places), bounds: geom.NoBounds()}
	last := &p.batches
	for rest := n.places; len(rest) > 0; {
		t := n.get()
		t.count = copy(t.places[:], rest)
		for i := range t.count {
			t.instances[i] = newInstance(m.model, m.drawing, &t.places[i], true)
			p.bounds = p.bounds.Union(t.instances[i].bounds)
		}
		*last, last, rest = t, &t.next, rest[t.count:]
	}
}

func (r *culler) cullGrass(m *grassField) {
	side, eye := m.cellSide(), r.view.eye.XY()
	index := func(metres float64) int32 {
		return int32(geom.Clamp(math.Floor(metres/side), math.MinInt32/2, math.MaxInt32/2))
	}
	own := cellIndex{index(eye.X), index(eye.Y)}
	for y := own.y - cellRadius; y <= own.y+cellRadius; y++ {
		for x := own.x - cellRadius; x <= own.x+cellRadius; x++ {
			// Within a circle, cells come into reach one by one and not a row in one frame.
			low := m.corner(x, y)
			nearest := geom.V2(geom.Clamp(eye.X, low.X, low.X+side), geom.Clamp(eye.Y, low.Y, low.Y+side))
			if nearest.Dist(eye) <= cellRadius*side {
				r.cullGrassCell(m.cell(cellIndex{x, y}), m.drawing.Range)
			}
		}
	}
}

func (r *culler) cullGrassCell(p *grassCell, reach float64) {
	if p.plants == 0 || r.view.distanceTo(&p.bounds) > reach {
		r.stats.Culled += p.plants
		return
	}
	seen := r.view.classify(&p.bounds)
	if seen == outside {
		r.stats.Culled += p.plants
		return
	}
	for t := p.batches; t != nil; t = t.next {
		for i := range t.count {
			r.cullInstance(&t.instances[i], seen)
		}
	}
}
