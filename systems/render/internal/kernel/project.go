package kernel

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// Lanes is the number of vertices or pixels that are handled together.
	Lanes = 8
	// SubpixelBits is the precision of screen positions.
	SubpixelBits = 8
	// Subpixels is the number of steps in a pixel.
	Subpixels = 1 << SubpixelBits
	// MaxGuard is how far from the centre of the screen, in pixels, a vertex may be.
	// Beyond it, the edge functions of a tile would overflow 32 bits.
	MaxGuard = 8192
	// FullLight is the light that shows a texture's own colour.
	FullLight = 128
	// MaxLight leaves room for rounding below what a byte holds.
	MaxLight = 254
	// Outside is the X of a vertex that is too near or beyond the guard band. Its Y then holds
	// one bit for each of the five planes that it lies outside.
	Outside = math.MinInt32
)

// VertexBlock is eight vertices of a mesh.
type VertexBlock struct {
	X, Y, Z    [Lanes]float32
	NX, NY, NZ [Lanes]float32
	U, V       [Lanes]float32
	// R, G and B multiply the sun and the ambient light.
	R, G, B [Lanes]float32
	// Wrap is sunlight that arrives whichever way the normal points, as it does through leaves.
	Wrap [Lanes]float32
	// Glow is light of the vertex's own.
	Glow [Lanes]float32
}

// PlaceBlock is eight vertices of a mesh that needs no light and no texture coordinates.
type PlaceBlock struct {
	X, Y, Z [Lanes]float32
	// Sag is the farthest that a vertex drops: see [Projection].Droop.
	Sag [Lanes]float32
}

// AppendPlace adds a vertex to blocks that hold count of them.
func AppendPlace(blocks []PlaceBlock, count int, at geom.Vec3f) []PlaceBlock {
	lane := count % Lanes
	if lane == 0 {
		blocks = append(blocks, PlaceBlock{})
	}
	last := &blocks[len(blocks)-1]
	last.X[lane], last.Y[lane], last.Z[lane] = at.X, at.Y, at.Z
	return blocks
}

// Vector returns a vector as the kernels' settings hold it.
func Vector(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// Vertex is a point on the screen. All that follows W has been multiplied by it, and so varies
// linearly across the screen.
type Vertex struct {
	X, Y    int32   // subpixels from the top left corner
	W       float32 // one over the depth in metres
	U, V    float32
	R, G, B float32
}

// Row gives one homogeneous coordinate of a vertex.
// Bend multiplies the square of the vertex's height above the root.
type Row struct{ X, Y, Z, Bend, Offset float32 }

// Projection is how one mesh is placed and lit.
type Projection struct {
	// Right and Down give subpixels from the centre, once divided by Depth.
	Right, Down, Depth Row
	Root               float32 // the height, in the mesh's space, from which it bends
	Near               float32 // metres
	Guard              float32 // subpixels from the centre
	CentreX, CentreY   int32
	OffsetU, OffsetV   float32
	// ToSun and Up are in the mesh's space. The ambient light is multiplied by Level plus the
	// normal's part along Up.
	ToSun, Up    [3]float32
	Level        float32
	Sun, Ambient [3]float32
	// A vertex of a [PlaceBlock] drops by Droop times the sum of its distances from Eye along the mesh's axes.
	Eye   [3]float32
	Droop float32
}

// Point is a lit vertex before the perspective divide.
type Point struct {
	Right, Down, Depth float32
	U, V, R, G, B      float32
}

func (r *Row) apply(x, y, z, bend float32) float32 {
	return float32(r.X*x) + float32(r.Y*y) + float32(r.Z*z) + float32(r.Bend*bend) + r.Offset
}

// atLeast and atMost give the limit for NaN, as the processor's own instructions do.
func atLeast(v, limit float32) float32 {
	if v > limit {
		return v
	}
	return limit
}

func atMost(v, limit float32) float32 {
	if v < limit {
		return v
	}
	return limit
}

// Point transforms and lights vertex i of a block.
func (p *Projection) Point(b *VertexBlock, i int) Point {
	i %= Lanes
	x, y, z := b.X[i], b.Y[i], b.Z[i]
	height := atLeast(z-p.Root, 0)
	bend := height * height
	along := func(d *[3]float32, base float32) float32 {
		return float32(d[0]*b.NX[i]) + float32(d[1]*b.NY[i]) + float32(d[2]*b.NZ[i]) + base
	}
	sun, sky := atLeast(along(&p.ToSun, b.Wrap[i]), 0), along(&p.Up, p.Level)
	light := func(c int, tint float32) float32 {
		return atMost(float32((float32(p.Sun[c]*sun)+float32(p.Ambient[c]*sky))*tint)+b.Glow[i], MaxLight)
	}
	return Point{
		p.Right.apply(x, y, z, bend), p.Down.apply(x, y, z, bend), p.Depth.apply(x, y, z, bend),
		b.U[i] + p.OffsetU, b.V[i] + p.OffsetV, light(0, b.R[i]), light(1, b.G[i]), light(2, b.B[i]),
	}
}

// Place transforms vertex i of a block of places.
func (p *Projection) Place(b *PlaceBlock, i int) Point {
	i %= Lanes
	x, y, z := b.X[i], b.Y[i], b.Z[i]
	away := func(v float32, axis int) float32 { return math.Float32frombits(magnitude(v - p.Eye[axis])) }
	z -= atMost(float32((away(x, 0)+away(y, 1)+away(z, 2))*p.Droop), b.Sag[i])
	row := func(r *Row) float32 { return float32(r.X*x) + float32(r.Y*y) + float32(r.Z*z) + r.Offset }
	return Point{Right: row(&p.Right), Down: row(&p.Down), Depth: row(&p.Depth)}
}

// Divide puts a point that is inside all the planes on the screen.
func (p *Projection) Divide(at *Point) Vertex {
	w := 1 / at.Depth
	return Vertex{
		int32(at.Right*w) + p.CentreX, int32(at.Down*w) + p.CentreY,
		w, at.U * w, at.V * w, at.R * w, at.G * w, at.B * w,
	}
}

// PlaneCount is the number of planes that a vertex can be outside.
const PlaneCount = 5

// Inside returns how far inside each plane a point is: the near plane, then the guard band's sides.
func (p *Projection) Inside(at *Point) [PlaneCount]float32 {
	guard := float32(p.Guard * at.Depth)
	return [PlaneCount]float32{at.Depth - p.Near, guard - at.Right, guard + at.Right, guard - at.Down, guard + at.Down}
}

// onScreen is Divide for any point.
func (p *Projection) onScreen(at Point) Vertex {
	var planes int32
	for bit, distance := range p.Inside(&at) {
		if !(distance >= 0) {
			planes |= 1 << bit
		}
	}
	if planes != 0 {
		return Vertex{X: Outside, Y: planes}
	}
	return p.Divide(&at)
}

func project(p *Projection, blocks []VertexBlock, out []Vertex) {
	for i := range out[:len(blocks)*Lanes] {
		out[i] = p.onScreen(p.Point(&blocks[i/Lanes], i))
	}
}

func projectPlaces(p *Projection, blocks []PlaceBlock, out []Vertex) {
	for i := range out[:len(blocks)*Lanes] {
		out[i] = p.onScreen(p.Place(&blocks[i/Lanes], i))
	}
}
