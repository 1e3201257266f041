package navmesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// grid is the cells across a tile with its border.
	grid = side + 2*border
	// A tile whose obstacles may have more than intricate pieces is rasterised in bands of one row.
	intricate = 600
	// upright is the upward part of a normal within which a plane is a wall.
	upright = 1e-4
)

var minusInfinity = float32(math.Inf(-1))

// solid is a stretch of a column that is filled.
type solid struct {
	low, high float32
	// tread is the height of the highest surface in it that is level enough to stand on.
	tread float32
	next  int32 // up the column, or 0
}

// builder makes one tile. Its memory is kept for the next.
type builder struct {
	*layer
	job job
	// bands is how many the tile is rasterised in.
	bands int
	// origin is the south-west cell of the border.
	origin cell
	count  int // work

	// columns holds the lowest solid of each, and solids begins with one that is unused.
	columns [grid * grid]int32
	solids  []solid
	// terrain holds the height of that in each cell, or minus infinity, and sheer says where its triangle is too steep.
	terrain [grid * grid]float32
	sheer   [grid * grid]bool
	// walls, tops and bottoms are the planes of one obstacle.
	walls, tops, bottoms []slope
	spaces
}

// slope is a plane over the grid. It gives a height or, for a wall, how far outside a cell is.
type slope struct {
	base, x, y float64
	level      bool
}

func (s *slope) at(x, y float64) float64 { return s.base + s.x*x + s.y*y }

func (b *builder) start(l *layer, key cell, survey ecs.Survey) {
	b.layer, b.job, b.bands = l, job{Size: l.size, Key: key, Stamp: survey.Stamp}, 1
	if survey.Pieces > intricate {
		b.bands = grid
	}
	b.origin = cell{key.X<<sideBits - border, key.Y<<sideBits - border}
	b.solids = append(b.solids[:0], solid{})
	clear(b.columns[:])
}

// rasterise adds the obstacles of the next band, and returns the work done.
func (b *builder) rasterise() int {
	rows := grid / b.bands
	first := b.job.Bands * rows
	region := b.region(b.job.Key, border)
	region.Min.Y += float64(first) * b.width
	region.Max.Y = region.Min.Y + float64(rows)*b.width
	b.count = surveyWork
	b.physics.Obstacles(region, b.size.Mass, func(o *ecs.Obstacle) { b.addObstacle(o, first, first+rows-1) })
	b.job.Bands++
	return b.count
}

// cellsOf returns the corners of the part of the grid that some bounds overlap. Either may be off the grid.
func (b *builder) cellsOf(bounds geom.Bounds) (x0, y0, x1, y1 int) {
	low, high := b.cellAt(bounds.Min.XY()), b.cellAt(bounds.Max.XY())
	return max(0, int(low.X-b.origin.X)), max(0, int(low.Y-b.origin.Y)), min(grid-1, int(high.X-b.origin.X)), min(grid-1, int(high.Y-b.origin.Y))
}

// addObstacle fills every cell that an obstacle touches in some rows, between the heights that it has there.
func (b *builder) addObstacle(o *ecs.Obstacle, firstRow, lastRow int) {
	b.sortPlanes(o)
	x0, y0, x1, y1 := b.cellsOf(o.Bounds)
	b.count += obstacleWork + 3*len(o.Planes)
	for y := max(y0, firstRow); y <= min(y1, lastRow); y++ {
		from, to := b.clipRow(y, x0, x1)
		b.count += len(b.walls) + max(0, to-from+1)*(2+(len(b.tops)+len(b.bottoms))/4)
		for x := from; x <= to; x++ {
			low, high, level := o.Bounds.Min.Z, math.Inf(1), true
			for i := range b.tops {
				if height := b.tops[i].at(float64(x), float64(y)); height < high {
					high, level = height, b.tops[i].level
				}
			}
			for i := range b.bottoms {
				low = max(low, b.bottoms[i].at(float64(x), float64(y)))
			}
			high = min(high, o.Bounds.Max.Z)
			if low <= high+upright {
				b.fill(y*grid+x, float32(min(low, high)), float32(high), level && len(b.tops) > 0)
			}
		}
	}
}

// sortPlanes takes an obstacle's planes to the grid. Each moves out, so that a cell's centre stands for all of the cell.
func (b *builder) sortPlanes(o *ecs.Obstacle) {
	b.walls, b.tops, b.bottoms = b.walls[:0], b.tops[:0], b.bottoms[:0]
	corner := b.centre(b.origin)
	for _, p := range o.Planes {
		n := p.Normal
		s := slope{
			base: n.XY().Dot(corner) - p.Offset - (math.Abs(n.X)+math.Abs(n.Y))*b.width/2,
			x:    n.X * b.width, y: n.Y * b.width, level: n.Z >= ecs.MinFloorNormalZ,
		}
		if o.Facet {
			s.level = math.Abs(o.Planes[0].Normal.Z) >= ecs.MinFloorNormalZ
		}
		if math.Abs(n.Z) < upright {
			s.base += n.Z * o.Bounds.Centre().Z
			b.walls = append(b.walls, s)
			continue
		}
		s.base, s.x, s.y = -s.base/n.Z, -s.x/n.Z, -s.y/n.Z
		if n.Z > 0 {
			b.tops = append(b.tops, s)
		} else {
			b.bottoms = append(b.bottoms, s)
		}
	}
}

// clipRow returns the part of a row that is inside the walls.
func (b *builder) clipRow(y, x0, x1 int) (first, last int) {
	from, to := float64(x0), float64(x1)
	for i := range b.walls {
		switch w, outside := &b.walls[i], b.walls[i].at(0, float64(y)); {
		case w.x > 0:
			to = min(to, -outside/w.x)
		case w.x < 0:
			from = max(from, -outside/w.x)
		case outside > 0:
			return 0, -1
		}
	}
	if !(from <= to) {
		return 0, -1
	}
	return int(math.Ceil(from)), int(math.Floor(to))
}

// fill makes a column solid between two heights. Gaps too low for the body are filled with it.
func (b *builder) fill(column int, low, high float32, level bool) {
	added := solid{low: low, high: high, tread: minusInfinity}
	if level {
		added.tread = high
	}
	below, at, slot := int32(0), b.columns[column], int32(0)
	for at != 0 && b.solids[at].high+b.headroom <= low {
		below, at = at, b.solids[at].next
	}
	for ; at != 0 && b.solids[at].low < added.high+b.headroom; at = b.solids[at].next {
		old := &b.solids[at]
		added.low, added.high, added.tread, slot = min(added.low, old.low), max(added.high, old.high), max(added.tread, old.tread), at
	}
	if slot == 0 {
		slot, b.solids = int32(len(b.solids)), append(b.solids, solid{})
	}
	added.next = at
	b.solids[slot] = added
	if below == 0 {
		b.columns[column] = slot
	} else {
		b.solids[below].next = slot
	}
}

// addTerrain adds the terrain at the centre of each cell, as a crust that a cave may lie under.
func (b *builder) addTerrain() {
	for i := range b.terrain {
		b.terrain[i] = minusInfinity
	}
	terrain, region := b.world.Level.Terrain, b.region(b.job.Key, border)
	if terrain == nil {
		return
	}
	for i := range terrain.Within(region.Min.XY(), region.Max.XY()) {
		for t := range terrain.Pieces(i) {
			up := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
			if up.Z <= 0 {
				continue
			}
			gradient := up.XY().Scale(-1 / up.Z)
			base, sheer := t[0].Z+gradient.Dot(b.centre(b.origin).Sub(t[0].XY())), gradient.Len() > b.size.Gradient
			b.cover([3]geom.Vec2{t[0].XY(), t[1].XY(), t[2].XY()}, func(y, from, to int) {
				for x := from; x <= to; x++ {
					b.terrain[y*grid+x], b.sheer[y*grid+x] = float32(base+(gradient.X*float64(x)+gradient.Y*float64(y))*b.width), sheer
				}
			})
		}
	}
	for i, height := range b.terrain {
		if height > minusInfinity {
			b.fill(i, height, height, !b.sheer[i] || !b.steepAround(i%grid, i/grid))
		}
	}
}

// cover visits the rows of cells whose centres are in a triangle, which runs anticlockwise.
func (b *builder) cover(t [3]geom.Vec2, visit func(y, from, to int)) {
	const overlap = 1e-6 // metres, so that no centre falls between two triangles
	x0, y0, x1, y1 := b.cellsOf(geom.NoBounds().Include(t[0].At(0)).Include(t[1].At(0)).Include(t[2].At(0)))
	b.count += obstacleWork / 3
	if x0 > x1 || y0 > y1 {
		return
	}
	b.walls = b.walls[:0]
	for i, from := range t {
		edge := t[(i+1)%len(t)].Sub(from)
		out := geom.V2(edge.Y, -edge.X)
		b.walls = append(b.walls, slope{base: out.Dot(b.centre(b.origin).Sub(from)) - overlap*edge.Len(), x: out.X * b.width, y: out.Y * b.width})
	}
	for y := y0; y <= y1; y++ {
		from, to := b.clipRow(y, x0, x1)
		b.count += len(b.walls) + max(0, to-from)/4
		visit(y, from, to)
	}
}

// steepAround reports whether the terrain about a cell is steep for too far to be stepped over.
func (b *builder) steepAround(x, y int) bool {
	reach := max(1, int(math.Round(ecs.SlopeSpan/b.width)))
	height := func(x, y int) float64 {
		return float64(b.terrain[geom.Clamp(y, 0, grid-1)*grid+geom.Clamp(x, 0, grid-1)])
	}
	rise := geom.V2(height(x+reach, y)-height(x-reach, y), height(x, y+reach)-height(x, y-reach))
	b.count += 2
	return !(rise.Len() <= 2*float64(reach)*b.width*b.size.Gradient)
}
