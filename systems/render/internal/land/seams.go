package land

import "github.com/cycad-engine/cycad/ecs/geom"

// The sides of a chunk. Each is followed or preceded by its opposite.
const (
	west = iota
	east
	south
	north
	// Sides is their number.
	Sides
)

// cell is a square of the height pyramid.
type cell struct{ level, x, y int }

// Detail is the view for which chunks are chosen.
type Detail struct {
	Eye geom.Vec3
	// Tolerance is the angle, in radians, by which a chunk may stray from the exact mesh.
	Tolerance float64
	// Far is the distance beyond which chunks are left out.
	Far float64
}

// cutOff reports whether some of a chunk may be left out for its distance.
func (d *Detail) cutOff(c *Chunk) bool {
	farthest := d.Eye.Sub(c.Bounds.Min).Abs().Max(d.Eye.Sub(c.Bounds.Max).Abs())
	return farthest.Dot(farthest) > d.Far*d.Far
}

// Splits reports whether a chunk is too coarse, so that its children are drawn in its place.
func (d *Detail) Splits(c *Chunk) bool {
	if len(c.Children) == 0 {
		return false
	}
	gap := d.Eye.Sub(d.Eye.Max(c.Bounds.Min).Min(c.Bounds.Max))
	return c.Error*c.Error >= d.Tolerance*d.Tolerance*gap.Dot(gap)
}

// link finds each chunk's neighbours.
func link(chunks map[cell]*Chunk) {
	for at, c := range chunks {
		for side, step := range [Sides][2]int{west: {-1, 0}, east: {1, 0}, south: {0, -1}, north: {0, 1}} {
			beside := cell{at.level, at.x + step[0], at.y + step[1]}
			for above := c.parent; chunks[beside] == nil && above != nil; above = above.parent {
				beside = cell{beside.level + 1, beside.x >> 1, beside.y >> 1}
			}
			if other := chunks[beside]; other != nil && (beside.level == at.level || len(other.Children) == 0) {
				c.neighbours[side] = other
			}
		}
	}
}

// Skirts says which of a drawn chunk's skirts can show, and whether any must reach further than the least.
// The rest face away, or hang from a border that the neighbour's mesh shares.
func (d *Detail) Skirts(c *Chunk) (shown [Sides]bool, deep bool) {
	low, high := c.Bounds.Min, c.Bounds.Max
	shown = [Sides]bool{west: d.Eye.X < low.X, east: d.Eye.X > high.X, south: d.Eye.Y < low.Y, north: d.Eye.Y > high.Y}
	for side, other := range &c.neighbours {
		switch {
		case !shown[side]:
		case other == nil || !d.Splits(other.parent) || d.cutOff(other):
			deep = true
		case len(c.Children) == 0: // two exact meshes may still differ by rounding
			deep = deep || !d.exactAlong(other, side^1)
		case len(other.Children) > 0 && !d.Splits(other):
			shown[side] = false
		default:
			deep = true
		}
	}
	return shown, deep
}

// exactAlong reports whether only leaves are drawn along one side of a chunk.
func (d *Detail) exactAlong(c *Chunk, side int) bool {
	if len(c.Children) > 0 && !d.Splits(c) {
		return false
	}
	for _, child := range c.Children {
		if child.border(side) == c.border(side) && !d.exactAlong(child, side) {
			return false
		}
	}
	return true
}

// border returns the X or Y of a side.
func (c *Chunk) border(side int) float32 {
	return float32([Sides]float64{west: c.Bounds.Min.X, east: c.Bounds.Max.X, south: c.Bounds.Min.Y, north: c.Bounds.Max.Y}[side])
}
