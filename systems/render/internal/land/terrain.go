package land

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// gridCells is the number of cells along each side of a coarse chunk.
	gridCells = 8
	gridSide  = gridCells + 1
	// leafVertices is the most vertices of the exact mesh that a chunk keeps without being split.
	leafVertices = 100
)

// Land is a terrain cut into a tree of square chunks. A leaf holds the exact triangles; each chunk
// above holds a regular grid, and knows how far that strays from them.
type Land struct {
	Root    *Chunk
	Relief  *HeightPyramid
	terrain *asset.Terrain
	rocky   bool
}

// Chunk is one square of the terrain.
type Chunk struct {
	Bounds geom.Bounds
	// Error is the greatest difference in height, in metres, between its mesh and the exact one.
	Error    float64
	Children []*Chunk

	parent  *Chunk
	heights []float32 // of its grid, if it has children
	mesh    Mesh
	// neighbours are the chunks of its own size on each side, or else larger leaves.
	neighbours [Sides]*Chunk
}

// New cuts up a terrain. If it is rocky, its meshes have their cliffs in parts of their own.
func New(terrain *asset.Terrain, rocky bool) *Land {
	l := &Land{Relief: newHeightPyramid(terrain), terrain: terrain, rocky: rocky}
	vertices := make([]int32, len(terrain.Positions))
	for i := range vertices {
		vertices[i] = int32(i)
	}
	chunks := map[cell]*Chunk{}
	l.Root = l.split(chunks, nil, len(l.Relief.levels)-1, 0, 0, vertices)
	link(chunks)
	return l
}

// split makes the chunk for a cell of the relief, and lists it, or returns nil if it holds no ground.
func (l *Land) split(chunks map[cell]*Chunk, parent *Chunk, level, x, y int, vertices []int32) *Chunk {
	r, whole := l.Relief, l.terrain.Bounds
	heights := r.levels[level][y*(r.side>>level)+x]
	size := r.size / float64(r.side>>level)
	low := r.origin.Add(geom.V2(float64(x), float64(y)).Scale(size))
	c := &Chunk{parent: parent, Bounds: geom.Bounds{
		Min: low.At(max(float64(heights.low), whole.Min.Z)),
		Max: low.Add(geom.V2(size, size)).At(float64(heights.high)).Min(whole.Max),
	}}
	if extent := c.Bounds.Size(); heights.high == noGround || extent.X <= 0 || extent.Y <= 0 {
		return nil
	}
	chunks[cell{level, x, y}] = c
	if level == 0 || len(vertices) <= leafVertices {
		return c
	}
	l.sample(c, vertices)
	middle := low.Add(geom.V2(size, size).Scale(0.5))
	south, north := l.partition(vertices, func(p geom.Vec3f) bool { return float64(p.Y) < middle.Y })
	for row, half := range [][]int32{south, north} {
		west, east := l.partition(half, func(p geom.Vec3f) bool { return float64(p.X) < middle.X })
		for column, quarter := range [][]int32{west, east} {
			if child := l.split(chunks, c, level-1, 2*x+column, 2*y+row, quarter); child != nil {
				c.Children = append(c.Children, child)
				c.Error = max(c.Error, child.Error)
			}
		}
	}
	return c
}

func (l *Land) partition(vertices []int32, first func(geom.Vec3f) bool) (yes, no []int32) {
	count := 0
	for i, v := range vertices {
		if first(l.terrain.Positions[v]) {
			vertices[i], vertices[count] = vertices[count], v
			count++
		}
	}
	return vertices[:count], vertices[count:]
}

// gridPoint returns where vertex i of a chunk's grid lies.
func (c *Chunk) gridPoint(i int) geom.Vec2 {
	return geom.V2(
		geom.Lerp(c.Bounds.Min.X, c.Bounds.Max.X, float64(i%gridSide)/gridCells),
		geom.Lerp(c.Bounds.Min.Y, c.Bounds.Max.Y, float64(i/gridSide)/gridCells))
}

// sample gives a chunk its grid, and measures that against the vertices.
func (l *Land) sample(c *Chunk, vertices []int32) {
	c.heights = make([]float32, gridSide*gridSide)
	for i := range c.heights {
		height, ok := l.terrain.Height(c.gridPoint(i))
		if !ok {
			c.Error = math.Inf(1) // a grid cannot follow a ragged border
			return
		}
		c.heights[i] = float32(height)
	}
	size := c.Bounds.Size()
	// A grid has no holes, so it is wrong by the width of any that it covers.
	for _, hole := range l.terrain.HoleBounds() {
		if hole.Overlaps(geom.Bounds{Min: c.Bounds.Min.XY().At(0), Max: c.Bounds.Max.XY().At(0)}) {
			c.Error = max(c.Error, hole.Size().X, hole.Size().Y)
		}
	}
	for _, v := range vertices {
		p := l.terrain.Positions[v].F64()
		x, y := (p.X-c.Bounds.Min.X)/size.X*gridCells, (p.Y-c.Bounds.Min.Y)/size.Y*gridCells
		column, row := min(int(x), gridCells-1), min(int(y), gridCells-1)
		x, y = x-float64(column), y-float64(row)
		at := c.heights[row*gridSide+column:]
		sw, se, nw, ne := float64(at[0]), float64(at[1]), float64(at[gridSide]), float64(at[gridSide+1])
		height := sw + (se-sw)*x + (ne-se)*y
		if y > x {
			height = sw + (ne-nw)*x + (nw-sw)*y
		}
		if miss := math.Abs(height - p.Z); miss > c.Error {
			c.Error = miss
		}
	}
}
