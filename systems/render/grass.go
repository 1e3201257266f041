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

func (pool *batchPool) get() *grassBatch {
	if pool.free == nil {
		made := make([]grassBatch, max(minGrassBatches, pool.size))
		for i := range made {
			pool.put(&made[i])
		}
		pool.size += len(made)
	}
	batch := pool.free
	pool.free, batch.next = batch.next, nil
	return batch
}

// put takes a batch, which may be nil, and all that follow it.
func (pool *batchPool) put(batch *grassBatch) {
	for batch != nil {
		next := batch.next
		pool.free, batch.next = batch, pool.free
		batch = next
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

func (f *grassField) cellSide() float64 { return f.drawing.Range / cellsPerRange }

// corner returns the south-west corner of a cell.
func (f *grassField) corner(x, y int32) geom.Vec2 {
	return geom.V2(float64(x), float64(y)).Scale(f.cellSide())
}

func (f *grassField) cell(at cellIndex) *grassCell {
	wrap := func(i int32) int32 { return (i%cellsKept + cellsKept) % cellsKept }
	c := &f.cells[wrap(at.y)][wrap(at.x)]
	if !c.filled || c.at != at {
		f.fill(c, at)
	}
	return c
}

func (f *grassField) fill(c *grassCell, at cellIndex) {
	pool := f.pool
	pool.put(c.batches)
	pool.places = f.sower.Sow(pool.places[:0], f.corner(at.x, at.y), f.corner(at.x+1, at.y+1))
	*c = grassCell{at: at, filled: true, plants: len(pool.places), bounds: geom.NoBounds()}
	last := &c.batches
	for rest := pool.places; len(rest) > 0; {
		batch := pool.get()
		batch.count = copy(batch.places[:], rest)
		for i := range batch.count {
			batch.instances[i] = newInstance(f.model, f.drawing, &batch.places[i], true)
			c.bounds = c.bounds.Union(batch.instances[i].bounds)
		}
		*last, last, rest = batch, &batch.next, rest[batch.count:]
	}
}

func (r *culler) cullGrass(f *grassField) {
	side, eye := f.cellSide(), r.view.eye.XY()
	index := func(metres float64) int32 {
		return int32(geom.Clamp(math.Floor(metres/side), math.MinInt32/2, math.MaxInt32/2))
	}
	own := cellIndex{index(eye.X), index(eye.Y)}
	for y := own.y - cellRadius; y <= own.y+cellRadius; y++ {
		for x := own.x - cellRadius; x <= own.x+cellRadius; x++ {
			// Within a circle, cells come into reach one by one and not a row in one frame.
			low := f.corner(x, y)
			nearest := geom.V2(geom.Clamp(eye.X, low.X, low.X+side), geom.Clamp(eye.Y, low.Y, low.Y+side))
			if nearest.Dist(eye) <= cellRadius*side {
				r.cullGrassCell(f.cell(cellIndex{x, y}), f.drawing.Range)
			}
		}
	}
}

func (r *culler) cullGrassCell(c *grassCell, reach float64) {
	if c.plants == 0 || r.view.distanceTo(&c.bounds) > reach {
		r.stats.Culled += c.plants
		return
	}
	seen := r.view.classify(&c.bounds)
	if seen == outside {
		r.stats.Culled += c.plants
		return
	}
	for batch := c.batches; batch != nil; batch = batch.next {
		for i := range batch.count {
			r.cullInstance(&batch.instances[i], seen)
		}
	}
}
