// Package kernel holds the renderer's inner loops, each twice: in portable Go and in AVX2.
//
// The twins give the same bits. Both round after every operation (the Go code converts each
// product to float32, which forbids fusing it into an add) and neither uses an approximate
// reciprocal. The Go twin is the one to read; gen holds the same steps, eight pixels at a time.
//
// The assembly checks no bounds. It stays inside its buffers as long as the indices in each
// [Triangle], [Material] and [Level] are valid: whatever the coordinates are, it masks them.
package kernel

//go:generate go run -tags purego ./gen -out avx2_amd64.s

// Set is one implementation of all the kernels. One call covers a mesh or a tile,
// since Go cannot inline assembly.
type Set struct {
	Name string
	// Project transforms and lights blocks of vertices. Out has eight vertices for each block.
	Project func(p *Projection, blocks []VertexBlock, out []Vertex)
	// Sift finds the triangles that may show. Out has an entry for each block.
	Sift func(s *Sieve, vertices []Vertex, blocks []TriangleBlock, out []Sifted)
	// Clear empties a tile's depth, ids and cells.
	Clear func(t *Tile)
	// Fill draws solid triangles into a tile's depth and ids. Each that shows is added to faces,
	// from index count on, and Fill returns the new count. There must be room for them all.
	Fill func(t *Tile, vertices []Vertex, triangles []Triangle, faces []Face, count int) int
	// Cut is Fill for triangles with holes.
	Cut func(t *Tile, vertices []Vertex, triangles []Triangle, faces []Face, count int, s *Shading) int
	// Lay is Fill for the terrain, which needs no faces: see [Ground].
	Lay func(t *Tile, vertices []Vertex, triangles []Triangle)
	// Survey brings a tile's cells up to date with its depth.
	Survey func(t *Tile)
	// Shade colours each pixel of a tile by the face that its id names. The first face is the sky.
	Shade func(t *Tile, faces []Face, s *Shading)
	// Roughen lays the grain of rock on the cliffs.
	Roughen func(t *Tile, g *Grain)
	// Darken takes the sunlight from the pixels that lie in a shadow.
	Darken func(t *Tile, s *Shadow)
	// Glow lays a disc over the pixels that are behind it.
	Glow func(t *Tile, d *Disc)
	// Blend lays the pixels of layer whose id is not zero over t.
	Blend func(t, layer *Tile)
	// Flood is Blend for water, which clears in the shallows, foams at the shore and mirrors the sky.
	// The mirrored sky is blurred, so it has one pixel for each block.
	Flood func(t, water, mirror *Tile, f *Flood)
	// Sunk reports whether water hides every pixel of a tile.
	Sunk func(t, water *Tile) bool
	// Resolve writes a whole tile, opaque, to rows of RGBA bytes that are stride bytes apart.
	Resolve func(t *Tile, pix []byte, stride int)

	// Between sets a row of a field to a blend of two others.
	Between func(out, from, to *[CanvasSize]float32, t float32)
	// Paint lays a brush's picture on a canvas.
	Paint func(c *Canvas, b *Brush, texels []uint32)
	// Print takes the sun from the parts of a canvas that something stands over.
	Print func(c *Canvas, p *Print)
	// Stamp does the same for a plant that is too small to need its mesh.
	Stamp func(c *Canvas, s *Stamp)
	// Light writes a canvas, lit, to rows of the ground's picture. Alpha is the sun's share of the red.
	Light func(c *Canvas, l *Lamps, out []uint32)
}

// Portable returns the kernels that run anywhere.
func Portable() *Set {
	return &Set{
		Name: "portable", Project: project, Sift: sift, Clear: clearTile, Fill: fill, Cut: cut, Lay: lay, Survey: survey,
		Shade: shade, Roughen: roughen, Darken: darken, Glow: glow, Blend: blend, Flood: flood, Sunk: sunk, Resolve: resolve,
		Between: between, Paint: paint, Print: printShadows, Stamp: stamp, Light: light,
	}
}
