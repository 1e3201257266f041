package navmesh

import (
	"math"
	"math/bits"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// heuristicWeight is how much a search favours patches near the goal. Above 1 it tries far fewer, for slightly longer paths.
	heuristicWeight = 1.4
	// wadeCost is the metres of dry ground that are as bad as one of deep water.
	wadeCost = 4.0
	// linkSpacing is the cells along an edge from one try at a leap to the next.
	linkSpacing = 3
)

func (p patch) clamp(c cell) cell {
	return cell{geom.Clamp(c.X, p.low.X, p.high.X), geom.Clamp(c.Y, p.low.Y, p.high.Y)}
}

// block returns the square of so many cells, a power of two, that holds a cell.
func block(c cell, across int32) patch {
	low := cell{c.X &^ (across - 1), c.Y &^ (across - 1)}
	return patch{low, low.add(cell{across - 1, across - 1})}
}

// allPatches returns the patches of the tile with a key.
func (t *tile) allPatches(key cell) []patch {
	if t.open {
		return []patch{block(cell{key.X << sideBits, key.Y << sideBits}, side)}
	}
	return t.patches
}

// inPatch returns the place of a cell in the same patch as another.
func (l *layer) inPatch(other place, c cell) place {
	t, spans := l.column(c)
	for _, s := range spans {
		if s.patch == other.patch {
			return place{c, s, t}
		}
	}
	return other
}

// grain returns the cells across the parts into which patches are cut in a cell's tile, so that a way can bend round a zone.
func (s *searcher) grain(c cell) int32 {
	const finest = 2
	across := int32(side)
	for _, z := range s.Request.Avoid {
		if flat(s.region(c.tile(), 0)).Grow(z.Radius).Overlaps(geom.Bounds{Min: z.Centre.XY().At(0), Max: z.Centre.XY().At(0)}) {
			across = min(across, 1<<(bits.Len(uint(geom.Clamp(z.Radius/s.width/2, finest, side)))-1))
		}
	}
	return across
}

// patchOf returns the patch that a place is in, cut to a grain.
func patchOf(p place, grain int32) patch {
	part := block(p.cell, grain)
	if p.tile.open {
		return part
	}
	whole := p.tile.patches[p.patch]
	return patch{whole.clamp(part.low), whole.clamp(part.high)}
}

func (s *searcher) keyOf(p place) patchKey { return keyOf(p, s.grain(p.cell)) }

func keyOf(p place, grain int32) patchKey {
	low := patchOf(p, grain).low
	return patchKey{X: low.X, Y: low.Y, Number: p.patch}
}

// expansion is a node whose neighbours are being found.
type expansion struct {
	*searcher
	f     *frontier
	index int32
	here  place
	from  geom.Vec3
	// towards is what the search heads for, unless it spreads evenly.
	towards geom.Vec3
	spreads bool
}

// expand takes the best open node, shows it to inspect and, if that agrees, opens its neighbours. If the mesh stalls, the node stays open.
func (s *searcher) expand(f *frontier, inspect func(index int32, here place, p patch) bool) {
	open := f.Open.take()
	s.work += nodeWork / 4
	if f.Nodes[open.Node].Closed {
		return
	}
	here, ok := s.place(f.Nodes[open.Node].At)
	area := 0.0
	if ok && here.walkable() {
		p := patchOf(here, s.grain(here.cell))
		f.Nodes[open.Node].Wet = here.area == deep
		area = float64(p.high.X-p.low.X+1) * float64(p.high.Y-p.low.Y+1) * s.width * s.width
		e := expansion{s, f, open.Node, here, s.point(here.spot()), s.goal.At, s.Request.Purpose != ToGoal}
		if f == &s.Backward {
			e.towards = s.Request.From
		}
		for d := 0; d < len(directions) && (d > 0 || inspect(open.Node, here, p)); d++ {
			e.side(p, d)
		}
	}
	if s.stalled {
		f.Open.add(open)
		return
	}
	s.work += nodeWork
	f.Nodes[open.Node].Closed, f.Expanded, f.Area = true, f.Expanded+1, f.Area+area
}

// edge is one side of a patch: count cells from a first, each a step along from the last.
type edge struct {
	first, along, out cell
	count             int32
}

func (e edge) at(k int32) cell { return cell{e.first.X + k*e.along.X, e.first.Y + k*e.along.Y} }

func (p patch) edge(direction int) edge {
	e := edge{first: p.low, along: directions[1], out: directions[direction], count: p.high.Y - p.low.Y + 1}
	if e.out.X == 0 {
		e.along, e.count = directions[0], p.high.X-p.low.X+1
	}
	if e.out.X > 0 {
		e.first.X = p.high.X
	} else if e.out.Y > 0 {
		e.first.Y = p.high.Y
	}
	return e
}

// side opens what lies beyond one side of the patch. Each run of cells that borders one other patch is a portal.
func (e *expansion) side(p patch, direction int) {
	rim := p.edge(direction)
	beyond := rim.first.add(rim.out)
	grain := e.grain(beyond)
	if e.here.tile.open && e.tile(beyond.tile()).open && grain >= rim.count {
		e.portal(rim, 0, rim.count-1, grain)
		return
	}
	var run patchKey
	start := int32(-1)
	for k := range rim.count {
		inside := e.inPatch(e.here, rim.at(k))
		outside, ok := e.stride(inside, rim.out)
		var key patchKey
		if ok {
			key = keyOf(outside, grain)
		} else if (inside.X*rim.along.X+inside.Y*rim.along.Y)%linkSpacing == 0 {
			e.links(inside, rim.out)
		}
		if start >= 0 && (!ok || key != run) {
			e.portal(rim, start, k-1, grain)
			start = -1
		}
		if ok && start < 0 {
			start, run = k, key
		}
	}
	e.work += 2 * int(rim.count)
	if start >= 0 {
		e.portal(rim, start, rim.count-1, grain)
	}
}

// portal opens the patch beyond a run of cells, by way of the one that lies most nearly on the line to the goal.
func (e *expansion) portal(rim edge, first, last, grain int32) {
	along, out, origin := rim.along.vector(), rim.out.vector(), e.centre(rim.first)
	from, to := e.from.XY().Sub(origin), e.towards.XY().Sub(origin)
	ideal := from.Dot(along)
	if near, far := math.Abs(from.Dot(out)), math.Abs(to.Dot(out)); !e.spreads && near+far > 0 {
		ideal = geom.Lerp(ideal, to.Dot(along), near/(near+far))
	}
	for _, k := range [...]int32{int32(geom.Clamp(math.Round(ideal/e.width), float64(first), float64(last))), first, last} {
		inside := e.inPatch(e.here, rim.at(k))
		outside, ok := e.stride(inside, rim.out)
		if ok && avoids(e.Request.Avoid, e.from, e.point(outside.spot())) {
			e.open(node{Patch: keyOf(outside, grain), Exit: inside.spot(), At: outside.spot()}, e.from.Dist(e.point(outside.spot())), false)
			return
		}
	}
}

func (c cell) vector() geom.Vec2 { return geom.V2(float64(c.X), float64(c.Y)) }

// open offers the frontier a node that costs so much more than this one.
func (e *expansion) open(n node, cost float64, irreversible bool) {
	e.work += nodeWork / 4
	if e.here.area == deep {
		cost *= wadeCost
	}
	n.Parent, n.Cost = e.index, e.f.Nodes[e.index].Cost+float32(cost)
	if irreversible && (e.Confined == 0 || e.f != &e.Forward) {
		if _, known := e.f.find(n.Patch); !known && len(e.f.Drops) < maxDrops && e.f == &e.Forward {
			e.f.Drops = append(e.f.Drops, n)
		}
		return
	}
	ahead := 0.0
	if way := e.towards.Sub(e.point(n.At)); !e.spreads {
		if e.goal.AnyFloor {
			way.Z = 0
		}
		ahead = heuristicWeight * way.Len()
	}
	e.f.relax(n, ahead)
}
