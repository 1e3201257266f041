package ground

import "github.com/cycad-engine/cycad/ecs/geom"

// indexSide is the number of cells along each side of an index.
const indexSide = 64

// area is a rectangle of ground.
type area struct{ low, high geom.Vec3f }

func areaOf(b geom.Bounds) area { return area{b.Min.F32(), b.Max.F32()} }

func (a area) overlaps(low, high geom.Vec2) bool {
	return float64(a.low.X) <= high.X && low.X <= float64(a.high.X) && float64(a.low.Y) <= high.Y && low.Y <= float64(a.high.Y)
}

// index finds the areas that overlap a rectangle.
type index struct {
	areas []area
	whole geom.Bounds
	cells [indexSide * indexSide][]int32
}

func newIndex(whole geom.Bounds, areas []area) *index {
	x := &index{areas: areas, whole: whole}
	for i := range areas {
		x.add(i)
	}
	return x
}

// add enters area i.
func (x *index) add(i int) {
	a := x.areas[i]
	if !a.overlaps(x.whole.Min.XY(), x.whole.Max.XY()) {
		return
	}
	x0, y0 := x.cell(a.low.F64().XY())
	x1, y1 := x.cell(a.high.F64().XY())
	for row := y0; row <= y1; row++ {
		for column := x0; column <= x1; column++ {
			x.cells[row*indexSide+column] = append(x.cells[row*indexSide+column], int32(i))
		}
	}
}

// clear empties the cells, and keeps their room.
func (x *index) clear() {
	for i := range x.cells {
		x.cells[i] = x.cells[i][:0]
	}
}

// estimate returns the number of entries in the cells that a rectangle touches.
func (x *index) estimate(low, high geom.Vec2) (entries float64) {
	x0, y0 := x.cell(low)
	x1, y1 := x.cell(high)
	for row := y0; row <= y1; row++ {
		for _, cell := range x.cells[row*indexSide+x0 : row*indexSide+x1+1] {
			entries += float64(len(cell))
		}
	}
	return entries
}

func (x *index) cell(p geom.Vec2) (column, row int) {
	along := func(v, low, high float64) int {
		return int(geom.Clamp((v-low)/max(high-low, 1)*indexSide, 0, indexSide-1))
	}
	return along(p.X, x.whole.Min.X, x.whole.Max.X), along(p.Y, x.whole.Min.Y, x.whole.Max.Y)
}

// find appends each area that overlaps a rectangle, once.
func (x *index) find(found []int32, low, high geom.Vec2) []int32 {
	x0, y0 := x.cell(low)
	x1, y1 := x.cell(high)
	for row := y0; row <= y1; row++ {
		for column := x0; column <= x1; column++ {
			for _, i := range x.cells[row*indexSide+column] {
				if a := x.areas[i]; a.overlaps(low, high) {
					if firstColumn, firstRow := x.cell(a.low.F64().XY()); column == max(firstColumn, x0) && row == max(firstRow, y0) {
						found = append(found, i)
					}
				}
			}
		}
	}
	return found
}
