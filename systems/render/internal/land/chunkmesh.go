package land

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// minSkirt is the depth, in metres, of the skirt that even an exact chunk has.
	minSkirt = 0.02
	// maxPrepared is the number of triangles in the largest terrain whose meshes are all made beforehand.
	// Each takes some 50 bytes.
	maxPrepared = 300_000
	// A triangle is a cliff if the upward part of its normal is under gentlestCliff, and a steeper one for each cliffStep less.
	gentlestCliff, cliffStep = 0.62, 0.06
)

// Mesh is a chunk's triangles.
type Mesh struct {
	Places []kernel.PlaceBlock
	Parts  []Part
}

// Part is those that are equally steep.
type Part struct {
	// Marks are those of a cliff: see [kernel.Sheer].
	Marks   uint32
	Surface []kernel.TriangleBlock
	// Skirts hang from the chunk's border on each side, and fill the gap to a neighbour at another level of detail.
	Skirts [Sides][]kernel.TriangleBlock
}

// Mesh returns a chunk's triangles. Different chunks may be asked for at the same time.
func (l *Land) Mesh(c *Chunk) *Mesh {
	if c.mesh.Places == nil {
		l.build(c, l.newBuilder())
	}
	return &c.mesh
}

// Prepare makes every chunk's mesh, so that no frame has to. A huge terrain's are still made as they come into view.
func (l *Land) Prepare() {
	if len(l.terrain.Triangles) <= maxPrepared && l.Root != nil {
		l.buildTree(l.Root, l.newBuilder())
	}
}

func (l *Land) buildTree(c *Chunk, b *builder) {
	if !math.IsInf(c.Error, 1) {
		l.build(c, b)
	}
	for _, child := range c.Children {
		l.buildTree(child, b)
	}
}

func (l *Land) build(c *Chunk, b *builder) {
	clear(b.indices)
	b.chunk, b.places, b.skirt = c, b.places[:0], 0
	// A chunk is drawn only where its parent's error would show, so no neighbour is off by much more.
	if c.parent != nil {
		b.skirt = float32(min(2*c.parent.Error, c.Bounds.Size().Len()))
	}
	if len(c.Children) > 0 {
		b.addGrid(c)
	} else {
		for i := range l.terrain.Within(c.Bounds.Min.XY(), c.Bounds.Max.XY()) {
			for piece := range l.terrain.Pieces(i) {
				b.addClipped(piece[0], piece[1], piece[2])
			}
		}
	}
	c.mesh = Mesh{Places: append([]kernel.PlaceBlock{}, b.places...)}
	b.blocks = b.blocks[:0]
	var ends [len(b.triangles)][1 + Sides]int
	for marks := range b.triangles {
		for run, triangles := range &b.triangles[marks] {
			b.blocks = kernel.AppendBlocks(b.blocks, triangles)
			ends[marks][run], b.triangles[marks][run] = len(b.blocks), triangles[:0]
		}
	}
	blocks, first := slices.Clone(b.blocks), 0
	for marks, end := range ends {
		part := Part{Marks: uint32(marks), Surface: blocks[first:end[0]]}
		for side := range part.Skirts {
			part.Skirts[side] = blocks[end[side]:end[side+1]]
		}
		if first = end[Sides]; len(part.Surface) > 0 {
			c.mesh.Parts = append(c.mesh.Parts, part)
		}
	}
}

// place is a position as a key. Bits hash several times as fast as floats.
type place [3]uint32

// builder makes the meshes of chunks, one after another.
type builder struct {
	terrain *asset.Terrain
	rocky   bool
	chunk   *Chunk
	skirt   float32 // the most metres that its skirts drop
	places  []kernel.PlaceBlock
	blocks  []kernel.TriangleBlock
	indices map[place]uint32
	// triangles are by their marks. The surface comes first, and then each side's skirt.
	triangles [kernel.Sheer + kernel.AlongY + 1][1 + Sides][]asset.Triangle
}

func (l *Land) newBuilder() *builder {
	return &builder{terrain: l.terrain, rocky: l.rocky, indices: make(map[place]uint32, 2*gridSide*gridSide)}
}

func (b *builder) vertex(p geom.Vec3f) uint32 {
	key := place{math.Float32bits(p.X), math.Float32bits(p.Y), math.Float32bits(p.Z)}
	index, found := b.indices[key]
	if !found {
		index, b.places = uint32(len(b.indices)), kernel.AppendPlace(b.places, len(b.indices), p)
		b.indices[key] = index
	}
	return index
}

// under returns the hem below a vertex.
func (b *builder) under(p geom.Vec3f) uint32 {
	known := len(b.indices)
	index := b.vertex(geom.Vec3f{X: p.X, Y: p.Y, Z: p.Z - minSkirt})
	if len(b.indices) > known {
		b.places[index/kernel.Lanes].Sag[index%kernel.Lanes] = b.skirt
	}
	return index
}

// add adds a triangle, and hangs a skirt under any edge on the chunk's border.
func (b *builder) add(corners ...geom.Vec3f) {
	runs := &b.triangles[0]
	if b.rocky {
		runs = &b.triangles[cliffMarks(corners[0].F64(), corners[1].F64(), corners[2].F64())]
	}
	runs[0] = append(runs[0], asset.Triangle{b.vertex(corners[0]), b.vertex(corners[1]), b.vertex(corners[2])})
	for i, p := range corners {
		q := corners[(i+1)%3]
		if side := b.sideOf(p, q); side < Sides && (!b.overhangs(p) || !b.overhangs(q)) {
			runs[1+side] = append(runs[1+side],
				asset.Triangle{b.vertex(q), b.vertex(p), b.under(p)}, asset.Triangle{b.vertex(q), b.under(p), b.under(q)})
		}
	}
}

// sideOf returns the side of the chunk along which an edge runs, or else [Sides].
func (b *builder) sideOf(p, q geom.Vec3f) (side int) {
	for ; side < Sides && (p.X == q.X || p.Y == q.Y); side++ {
		if border := b.chunk.border(side); side < south && p.X == border && q.X == border || side >= south && p.Y == border && q.Y == border {
			return side
		}
	}
	return Sides
}

// overhangs reports whether a point is on an upper floor, under which a skirt would hang in plain view.
func (b *builder) overhangs(p geom.Vec3f) bool {
	const headroom = 0.3 // metres
	lowest, over := b.terrain.Height(p.F64().XY())
	return over && float64(p.Z) > lowest+headroom
}

// cliffMarks returns how steep a triangle is and which way it runs, as the kernels mark it.
func cliffMarks(a, b, c geom.Vec3) int {
	normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
	marks := int(geom.Clamp(1+(gentlestCliff-normal.Z)/cliffStep, 0, kernel.Sheer))
	if marks > 0 && math.Abs(normal.X) > math.Abs(normal.Y) {
		marks += kernel.AlongY
	}
	return marks
}

func (b *builder) addGrid(c *Chunk) {
	at := func(i int) geom.Vec3f { return c.gridPoint(i).At(float64(c.heights[i])).F32() }
	for row := range gridCells {
		for column := range gridCells {
			sw := row*gridSide + column
			b.add(at(sw), at(sw+1), at(sw+gridSide+1))
			b.add(at(sw), at(sw+gridSide+1), at(sw+gridSide))
		}
	}
}

// addClipped adds the part of a triangle that is in the chunk.
func (b *builder) addClipped(p, q, r geom.Vec3) {
	low, high := b.chunk.Bounds.Min, b.chunk.Bounds.Max
	least, most := p.Min(q).Min(r), p.Max(q).Max(r)
	if most.X <= low.X || most.Y <= low.Y || least.X >= high.X || least.Y >= high.Y {
		return
	}
	if least.X >= low.X && least.Y >= low.Y && most.X <= high.X && most.Y <= high.Y {
		b.add(p.F32(), q.F32(), r.F32())
		return
	}
	var one, other [7]geom.Vec3 // each cut adds at most one corner
	polygon := append(other[:0], p, q, r)
	polygon = geom.ClipPolygon(one[:0], polygon, func(p geom.Vec3) float64 { return p.X - low.X })
	polygon = geom.ClipPolygon(other[:0], polygon, func(p geom.Vec3) float64 { return high.X - p.X })
	polygon = geom.ClipPolygon(one[:0], polygon, func(p geom.Vec3) float64 { return p.Y - low.Y })
	polygon = geom.ClipPolygon(other[:0], polygon, func(p geom.Vec3) float64 { return high.Y - p.Y })
	for i := 2; i < len(polygon); i++ {
		if polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0])).Z > 0 {
			b.add(polygon[0].F32(), polygon[i-1].F32(), polygon[i].F32())
		}
	}
}
