package navmesh

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// noLink stands for a neighbour that is a wall or a drop.
const noLink = -1

// spaces are the spans of the tile that is being built, with its border.
type spaces struct {
	first [grid*grid + 1]int32
	spans []span
	// links has the neighbour of each span in each of the directions.
	links [][4]int32
	row   []int32 // scratch
}

// finish turns what has been rasterised into a tile, and returns the work done.
func (b *builder) finish(t *tile) int {
	const spanWork = 9
	b.count = 0
	b.addTerrain()
	b.findSpans()
	b.markWater()
	b.markKeepOut()
	b.link()
	b.measureRoom()
	t.patches = nil
	for y := border; y < border+side; y++ {
		for x := border; x < border+side; x++ {
			for i := b.first[y*grid+x]; i < b.first[y*grid+x+1]; i++ {
				if b.free(i, b.spans[i].area) {
					t.patches = append(t.patches, b.growPatch(i, x, y, uint16(len(t.patches))))
				}
			}
		}
	}
	t.first, t.spans = make([]uint16, 1, side*side+1), make([]span, 0, len(b.spans)*side*side/(grid*grid))
	for y := border; y < border+side; y++ {
		row := b.first[y*grid+border:][:side+1]
		for _, end := range row[1:] {
			t.first = append(t.first, uint16(len(t.spans)+int(end-row[0])))
		}
		t.spans = append(t.spans, b.spans[row[0]:row[side]]...)
	}
	b.job = job{}
	return b.count + spanWork*len(b.spans)
}

// findSpans lists the spaces between the solids.
func (b *builder) findSpans() {
	b.spans = b.spans[:0]
	for column, at := range b.columns {
		b.first[column] = int32(len(b.spans))
		if b.terrain[column] == minusInfinity {
			b.spans = append(b.spans, span{floor: minusInfinity, ceiling: b.bottomOf(at), patch: noPatch})
		}
		for n := 1; at != 0 && n < maxSpans; at, n = b.solids[at].next, n+1 {
			s := &b.solids[at]
			space := span{floor: s.high, ceiling: b.bottomOf(s.next), patch: noPatch}
			if s.high-s.tread <= float32(b.size.Step) {
				space.area = dry
			}
			b.spans = append(b.spans, space)
		}
	}
	b.first[grid*grid] = int32(len(b.spans))
}

func (b *builder) bottomOf(at int32) float32 {
	if at == 0 {
		return float32(math.Inf(1))
	}
	return b.solids[at].low
}

// markWater marks the floors that are too deep to wade.
func (b *builder) markWater() {
	region := flat(b.region(b.job.Key, border))
	for i, bounds := range b.waters {
		water := &b.world.Level.Waters[i]
		bed := float32(water.Height - b.size.Wade)
		if !bounds.Overlaps(region) || !slices.ContainsFunc(b.spans, func(s span) bool { return s.area == dry && s.floor < bed }) {
			continue
		}
		for _, t := range water.Triangles {
			if t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) < 0 {
				t[1], t[2] = t[2], t[1]
			}
			b.cover(t, func(y, from, to int) {
				for j := b.first[y*grid+from]; from <= to && j < b.first[y*grid+to+1]; j++ {
					if s := &b.spans[j]; s.area == dry && s.floor < bed {
						s.area = deep
					}
				}
			})
		}
	}
}

// markKeepOut marks the floors on which the body's feet or hips would be in a keep-out box.
func (b *builder) markKeepOut() {
	const cellWork = 6
	if !b.size.KeepsOut {
		return
	}
	for _, box := range b.world.Level.Scripting.KeepOut {
		x0, y0, x1, y1 := b.cellsOf(box.Bounds())
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				b.count += cellWork
				at := b.centre(b.origin.add(cell{int32(x), int32(y)}))
				for i := b.first[y*grid+x]; i < b.first[y*grid+x+1]; i++ {
					s := &b.spans[i]
					if feet := at.At(float64(s.floor)); s.area == dry && (box.Contains(feet) || box.Contains(feet.Add(geom.Vec3{Z: b.size.Wade / wadeDepth}))) {
						s.area = keptOut
					}
				}
			}
		}
	}
}

// link joins each span to its neighbours.
func (b *builder) link() {
	b.links = slices.Grow(b.links[:0], len(b.spans))[:len(b.spans)]
	for i := range b.links {
		b.links[i] = [4]int32{noLink, noLink, noLink, noLink}
	}
	join := func(i int32, column, direction int) {
		for j := b.first[column]; j < b.first[column+1]; j++ {
			if b.joins(&b.spans[i], &b.spans[j]) {
				b.links[i][direction], b.links[j][direction+2] = j, i
				return
			}
		}
	}
	for y := range grid {
		for x := range grid {
			for i := b.first[y*grid+x]; i < b.first[y*grid+x+1]; i++ {
				if x+1 < grid {
					join(i, y*grid+x+1, 0)
				}
				if y+1 < grid {
					join(i, (y+1)*grid+x, 1)
				}
			}
		}
	}
}

// measureRoom finds how far each span is from a wall or a drop, by a chamfer transform: one sweep north-east and one back.
func (b *builder) measureRoom() {
	for i := range b.spans {
		b.spans[i].room = maxRoom
	}
	for i := range b.spans {
		b.narrow(i, 2)
	}
	for i := range slices.Backward(b.spans) {
		b.narrow(i, 0)
	}
}

// narrow lessens a span's room by that of its neighbours in a direction and the next, and of the corner after each.
func (b *builder) narrow(i, direction int) {
	room := b.spans[i].room
	for d := direction; d < direction+2; d++ {
		next := b.links[i][d&3]
		if next == noLink {
			room = roomPerCell
			break
		}
		beyond := uint8(0)
		if corner := b.links[next][(d+1)&3]; corner != noLink {
			beyond = b.spans[corner].room
		}
		room = min(room, b.spans[next].room+roomPerCell, beyond+roomPerCorner)
	}
	b.spans[i].room = room
}

// free reports whether a span, which may be noLink, is one of an area that the body fits on and no patch has taken.
func (b *builder) free(i int32, a area) bool {
	return i != noLink && a != steep && b.spans[i].area == a && b.spans[i].patch == noPatch && b.spans[i].room >= b.minRoom
}

// growPatch takes as many spans as it can east of one, and then as many whole rows to the north.
func (b *builder) growPatch(start int32, x, y int, number uint16) patch {
	a := b.spans[start].area
	b.row = b.row[:0]
	for i := start; x+len(b.row) < border+side && b.free(i, a); i = b.links[i][0] {
		b.row, b.spans[i].patch = append(b.row, i), number
	}
	top := y
	for ; top+1 < border+side && b.rowIsFree(a); top++ {
		for k, i := range b.row {
			b.row[k] = b.links[i][1]
			b.spans[b.row[k]].patch = number
		}
	}
	return patch{b.origin.add(cell{int32(x), int32(y)}), b.origin.add(cell{int32(x + len(b.row) - 1), int32(top)})}
}

// rowIsFree reports whether the spans north of the row are free, and are one floor.
func (b *builder) rowIsFree(a area) bool {
	for k, i := range b.row {
		north := b.links[i][1]
		if !b.free(north, a) || k > 0 && b.links[north][2] != b.links[b.row[k-1]][1] {
			return false
		}
	}
	return true
}
