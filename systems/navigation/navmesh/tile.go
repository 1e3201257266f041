package navmesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// A tile is side cells wide.
	sideBits = 5
	side     = 1 << sideBits
	// border is the cells round a tile that are rasterised with it, which bounds the room that a span knows of.
	border = 6
	// roomPerCell is the units of a span's room in one cell, and roomPerCorner those across its corners.
	roomPerCell, roomPerCorner = 5, 7
	maxRoom                    = (border + 1) * roomPerCell
	// maxSpans is the most floors that one column has. The lowest are kept.
	maxSpans = 32
	// longestTrace is the most cells that a straight way is followed through.
	longestTrace = 16 * side
	// noPatch is the patch of a span that the body does not fit on.
	noPatch = math.MaxUint16
)

// cell is a square of the ground plane, or the tile that holds it.
type cell struct {
	X int32 `cbor:"X"`
	Y int32 `cbor:"Y"`
}

func (c cell) add(d cell) cell { return cell{c.X + d.X, c.Y + d.Y} }

func (c cell) tile() cell { return cell{c.X >> sideBits, c.Y >> sideBits} }

// index returns the place of a cell within its tile.
func (c cell) index() int { return int(c.Y&(side-1))<<sideBits | int(c.X&(side-1)) }

// directions go anticlockwise from east.
var directions = [4]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// area is the kind of a floor. A body leaves deep water and keep-out boxes, but never enters them.
type area uint8

const (
	steep area = iota
	dry
	deep
	keptOut
)

func (a area) leadsTo(next area) bool { return next == dry || next == a }

// span is the open space over one floor of a cell. Over nothing, the floor is at minus infinity.
type span struct {
	floor, ceiling float32
	patch          uint16
	area           area
	// room is the distance to the nearest cell that is a wall or a drop.
	room uint8
}

// patch is a rectangle of a tile in which a body walks straight from any span to any other. Both corners are in it.
type patch struct{ low, high cell }

// tile is the mesh of one square, for one size of body.
type tile struct {
	// open is set if it is all gentle terrain, and paid if the work of building it has been counted.
	open, paid bool
	// stamp is that of the obstacles that it was built from, and used the tick in which it was last wanted.
	stamp uint64
	used  int64
	epoch int64

	// first says where the spans of each cell begin. It is nil in a tile that has been paid for before a save, until it is wanted.
	first   []uint16
	spans   []span
	patches []patch
}

// blank stands in for a tile that the allowance does not cover.
var blank = tile{first: make([]uint16, side*side+1)}

// layer is the tiles for one size of body.
type layer struct {
	*Mesh
	size  Size
	width float64 // of a cell, in metres
	// climb is the greatest difference in height between neighbours that are one floor, and headroom the least gap.
	climb, headroom float32
	// minRoom is the room that the body needs.
	minRoom uint8
	tiles   map[cell]*tile

	lastKey cell
	last    *tile
	ground  [1]span // scratch
}

func (m *Mesh) layerFor(size Size) *layer {
	const slack = 1.05
	l := m.layers[size]
	if l == nil {
		width := size.cell()
		l = &layer{
			Mesh: m, size: size, width: width, tiles: map[cell]*tile{},
			climb: float32(max(size.Step, slack*size.Gradient*width)), headroom: float32(size.Height),
			// A wall may come to the very edge of its cell, which is half a cell nearer, or less across a corner.
			minRoom: uint8(math.Ceil((size.Radius/width+0.3)*roomPerCell - 1e-9)),
		}
		m.layers[size] = l
	}
	return l
}

func (l *layer) cellAt(p geom.Vec2) cell {
	line := func(metres float64) int32 {
		return int32(math.Floor(geom.Clamp(metres, -farthest, farthest) / l.width))
	}
	return cell{line(p.X), line(p.Y)}
}

func (l *layer) centre(c cell) geom.Vec2 {
	return geom.V2(float64(c.X)+0.5, float64(c.Y)+0.5).Scale(l.width)
}

// region returns the space, at every height, of a tile and some cells round it.
func (l *layer) region(key cell, margin float64) geom.Bounds {
	low := geom.V2(float64(key.X)*side-margin, float64(key.Y)*side-margin).Scale(l.width)
	across := (side + 2*margin) * l.width
	return geom.Bounds{Min: low.At(-farthest), Max: low.Add(geom.V2(across, across)).At(farthest)}
}

// tile returns a tile that matches the world as it stands or, if the mesh stalls, a blank one.
func (l *layer) tile(key cell) *tile {
	if l.last != nil && l.lastKey == key && l.last.epoch == l.epoch {
		return l.last
	}
	if l.stalled {
		return &blank
	}
	t := l.tiles[key]
	if t == nil {
		t = &tile{}
		l.tiles[key] = t
	}
	if t.epoch != l.epoch {
		t.used = l.world.Tick()
		if !l.refresh(key, t) {
			l.stalled = true
			return &blank
		}
		t.epoch = l.epoch
	}
	l.lastKey, l.last = key, t
	return t
}

// refresh brings a tile up to date, and reports whether the allowance covered that.
func (l *layer) refresh(key cell, t *tile) bool {
	region := l.region(key, border)
	l.work += surveyWork
	if t.paid && t.stamp == l.physics.Stamp(region, geom.Vec3{}, l.size.Mass) {
		if t.first == nil {
			l.rebuild(key, t, l.physics.Survey(region, l.size.Mass))
		}
		return true
	}
	survey := l.physics.Survey(region, l.size.Mass)
	l.work += partWork * survey.Parts
	*t = tile{used: t.used}
	if survey.Parts == 0 {
		_, t.open = l.Gentle(l.size, region)
	}
	return t.open || l.build(key, t, survey)
}

// job is how far the building of a tile has got.
type job struct {
	Size  Size   `cbor:"Size"`
	Key   cell   `cbor:"Key"`
	Stamp uint64 `cbor:"Stamp"`
	// Bands is how many have been rasterised. With none, there is no job.
	Bands int `cbor:"Bands"`
}

// build works on a tile while the allowance lasts, and reports whether it is done.
func (l *layer) build(key cell, t *tile, survey ecs.Survey) bool {
	if other := l.job; other.Bands > 0 && (other.Size != l.size || other.Key != key) {
		// Searches that took turns to start their own tiles would finish none.
		l.layerFor(other.Size).tile(other.Key)
		if l.stalled {
			return false
		}
	}
	b, next := &l.builder, job{l.size, key, survey.Stamp, l.job.Bands}
	if l.job != next {
		next.Bands = 0
	}
	l.job = next
	if l.built && l.spent() {
		return false
	}
	l.built = true
	if next.Bands == 0 || b.job != next {
		b.start(l, key, survey)
		for b.job.Bands < min(next.Bands, b.bands) {
			b.rasterise() // this was paid for before a save
		}
	}
	for b.job.Bands < b.bands {
		l.work += b.rasterise()
		l.job = b.job
		if l.spent() {
			return false
		}
	}
	l.work += b.finish(t)
	t.paid, t.stamp, l.job = true, survey.Stamp, job{}
	return true
}

// rebuild makes a tile that was paid for before a save.
func (l *layer) rebuild(key cell, t *tile, survey ecs.Survey) {
	b := &l.builder
	b.start(l, key, survey)
	for b.job.Bands < b.bands {
		b.rasterise()
	}
	b.finish(t)
}

// place is a span of a cell.
type place struct {
	cell
	span
	tile *tile
}

// walkable reports whether the body fits there.
func (s *span) walkable() bool { return s.patch != noPatch }

// column returns a cell's spans, from the lowest. They last until the next call.
func (l *layer) column(c cell) (*tile, []span) {
	l.work++
	t := l.tile(c.tile())
	if !t.open {
		i := c.index()
		return t, t.spans[t.first[i]:t.first[i+1]]
	}
	l.work += heightWork
	height, _ := l.world.Level.Terrain.Height(l.centre(c))
	l.ground[0] = span{floor: float32(height), ceiling: float32(math.Inf(1)), area: dry, room: maxRoom}
	return t, l.ground[:]
}

// joins reports whether the spans of two neighbouring cells are one floor.
func (l *layer) joins(a, b *span) bool {
	return a.area != steep && b.area != steep && max(a.floor-b.floor, b.floor-a.floor) <= l.climb &&
		min(a.ceiling, b.ceiling)-max(a.floor, b.floor) >= l.headroom
}

// step returns the place next to one, on the same floor, whether or not the body fits there.
func (l *layer) step(from place, d cell) (place, bool) {
	c := from.add(d)
	t, spans := l.column(c)
	for i := range spans {
		if l.joins(&from.span, &spans[i]) {
			return place{c, spans[i], t}, true
		}
	}
	return place{}, false
}

// stride is step for a body that is walking.
func (l *layer) stride(from place, d cell) (place, bool) {
	to, ok := l.step(from, d)
	return to, ok && to.walkable() && from.area.leadsTo(to.area)
}

// spot is a place as a save holds it. It outlasts the rebuilding of its tile.
type spot struct {
	_    struct{} `cbor:",toarray"`
	X, Y int32
	Z    float32
}

func (p place) spot() spot { return spot{X: p.X, Y: p.Y, Z: p.floor} }

func (s spot) cell() cell { return cell{s.X, s.Y} }

func (l *layer) point(s spot) geom.Vec3 { return l.centre(s.cell()).At(float64(s.Z)) }

// place returns the floor of a spot's cell that is nearest to its height, if any is within a step of that.
func (l *layer) place(s spot) (found place, ok bool) {
	t, spans := l.column(s.cell())
	least := l.climb
	for _, candidate := range spans {
		if off := max(candidate.floor-s.Z, s.Z-candidate.floor); off <= least && candidate.area != steep {
			found, ok, least = place{s.cell(), candidate, t}, true, off
		}
	}
	return found, ok
}

// trace returns where a body gets to by walking straight from a place to a cell, and whether that is the cell.
func (l *layer) trace(from place, to cell) (place, bool) {
	dx, dy := int64(to.X-from.X), int64(to.Y-from.Y)
	across, along := directions[0], directions[1]
	if dx < 0 {
		dx, across = -dx, directions[2]
	}
	if dy < 0 {
		dy, along = -dy, directions[3]
	}
	if dx+dy > longestTrace {
		return from, false
	}
	stale := false // from's height is that of a cell further back
	for x, y := int64(0), int64(0); x < dx || y < dy; {
		d := along
		if (2*x+1)*dy < (2*y+1)*dx {
			d, x = across, x+1
		} else {
			y++
		}
		if next := from.add(d); from.tile.open && next != to && next.tile() == from.cell.tile() {
			from.cell, stale = next, true
			continue
		}
		if stale {
			_, spans := l.column(from.cell)
			if len(spans) == 0 {
				return from, false // the mesh has stalled
			}
			from.span, stale = spans[0], false
			l.work += side / 2
		}
		next, ok := l.stride(from, d)
		if !ok {
			return from, false
		}
		from = next
	}
	return from, true
}
