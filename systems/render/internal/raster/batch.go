// Package raster sorts triangles into the tiles of the screen.
package raster

import (
	"image"
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Pass is a stage in drawing a tile.
type Pass int

// The passes, in order. Opaque things go first, as they are cheap to draw and then hide leaves, which are not.
const (
	Terrain Pass = iota
	Cliff
	Opaque
	AlphaTested
	Water
	Translucent
	passCount
)

// contents returns what the pass needs of a packet.
func (p Pass) contents() kernel.Contents {
	switch p {
	case Terrain, Cliff:
		return kernel.Bare
	case AlphaTested, Translucent:
		return kernel.Masked
	default:
		return kernel.Indexed
	}
}

// A batch has room from the start for this many vertices and packets, and entries in each pass, for each tile
// of the screen. It is enough for a forest, so that walking into one allocates nothing.
const verticesPerTile, packetsPerTile, entriesPerTile = 48, 6, 16

// maxRoomTiles is the most tiles for which room is made. A larger screen shows few more triangles.
const maxRoomTiles = 480

// crossingRoom is the number of one mesh's triangles that a batch has room to clip from the start.
const crossingRoom = 1024

// Screen is a picture's size in pixels and in tiles.
type Screen struct{ Width, Height, Columns, Rows int }

// NewScreen returns the screen of the given size in pixels.
func NewScreen(width, height int) Screen {
	return Screen{width, height, (width + kernel.TileWidth - 1) / kernel.TileWidth, (height + kernel.TileHeight - 1) / kernel.TileHeight}
}

// Tiles returns the number of tiles.
func (s Screen) Tiles() int { return s.Columns * s.Rows }

// Corner returns the first pixel of a tile. Tiles are counted row by row.
func (s Screen) Corner(tile int) image.Point {
	return image.Pt(tile%s.Columns*kernel.TileWidth, tile/s.Columns*kernel.TileHeight)
}

func (s Screen) roomTiles() int { return min(s.Tiles(), maxRoomTiles) }

// Style is how a set of triangles is drawn.
type Style struct {
	Pass     Pass
	Material uint32
	// Picture supplies the masks of the AlphaTested and Translucent passes.
	Picture  *atlas.Picture
	TwoSided bool
	Stipple  uint8 // see [kernel.Packet]
}

// Batch is a run of meshes, projected and sorted into tiles by one worker.
type Batch struct {
	// Triangles counts those that face the eye and may cover a pixel.
	Triangles int

	kernels *kernel.Set
	screen  Screen
	bins    [passCount]bins
	packets []kernel.Packet
	// vertices holds those that packets index, and after them those of the mesh in hand.
	vertices []kernel.Vertex
	indexed  int

	// The mesh in hand has blocks or places.
	projection *kernel.Projection
	blocks     []kernel.VertexBlock
	places     []kernel.PlaceBlock
	first      uint32

	params    kernel.PackParams
	survivors kernel.Survivors
	fan       []kernel.TriangleBlock // of the triangle last clipped
	crossing  []asset.Triangle       // those that cross a plane and wait to be clipped
}

// Reset empties the batch.
func (b *Batch) Reset(kernels *kernel.Set, screen Screen) {
	b.kernels, b.screen, b.Triangles, b.indexed = kernels, screen, 0, 0
	b.params.LastX, b.params.LastY, b.params.Columns = int32(screen.Width-1), int32(screen.Height-1), uint32(screen.Columns)
	b.vertices, b.packets = slices.Grow(b.vertices[:0], verticesPerTile*screen.roomTiles()), slices.Grow(b.packets[:0], packetsPerTile*screen.roomTiles())
	b.fan, b.crossing = slices.Grow(b.fan[:0], 1), slices.Grow(b.crossing[:0], crossingRoom)
	for i := range b.bins {
		b.bins[i].reset(screen)
	}
}

// Close sorts what has been added. Only then can the batch be drawn.
func (b *Batch) Close() {
	for i := range b.bins {
		b.bins[i].sort()
	}
}

// Bin returns the triangles of a pass that may touch a tile, in the order they were added.
func (b *Batch) Bin(pass Pass, tile int) []kernel.Ref { return b.bins[pass].of(tile) }

// Draw draws one of a pass's bins into its tile, and appends the faces that show. Shading supplies the masks.
func (b *Batch) Draw(t *kernel.Tile, pass Pass, bin []kernel.Ref, faces []kernel.Face, shading *kernel.Shading) []kernel.Face {
	if pass.contents() == kernel.Bare {
		b.kernels.RasterTerrain(t, b.packets, bin)
		return faces
	}
	count := len(faces)
	room := slices.Grow(faces, len(bin)*kernel.Lanes)[:count+len(bin)*kernel.Lanes]
	if pass.contents() == kernel.Masked {
		return room[:b.kernels.RasterAlphaTested(t, b.vertices, b.packets, bin, room, count, shading)]
	}
	return room[:b.kernels.RasterOpaque(t, b.vertices, b.packets, bin, room, count)]
}

// Project takes a mesh's vertices. Its triangles follow through [Batch.Add].
func (b *Batch) Project(projection *kernel.Projection, blocks []kernel.VertexBlock) {
	b.projection, b.blocks, b.places = projection, blocks, nil
	b.kernels.Project(projection, blocks, b.room(len(blocks)))
}

// ProjectPlaces is Project for a mesh that is drawn only in the passes of the terrain.
func (b *Batch) ProjectPlaces(projection *kernel.Projection, places []kernel.PlaceBlock) {
	b.projection, b.blocks, b.places = projection, nil, places
	b.kernels.ProjectPlaces(projection, places, b.room(len(places)))
}

// room returns the vertices of the next mesh. They replace any that no packet needs, which are still in the cache.
func (b *Batch) room(blocks int) []kernel.Vertex {
	count := blocks * kernel.Lanes
	b.vertices, b.first = slices.Grow(b.vertices[:b.indexed], count)[:b.indexed+count], uint32(b.indexed)
	return b.vertices[b.first:]
}

// Add sorts triangles of the last mesh into the tiles.
func (b *Batch) Add(triangles []kernel.TriangleBlock, style *Style) {
	b.AddRuns([][]kernel.TriangleBlock{triangles}, style)
}

// AddRuns is Add for several runs of triangles, which then share packets.
func (b *Batch) AddRuns(runs [][]kernel.TriangleBlock, style *Style) {
	p := &b.params
	p.Backs, p.Contents, p.Material, p.Stipple = 0, style.Pass.contents(), style.Material, uint32(style.Stipple)
	if style.TwoSided {
		p.Backs = kernel.KeepBacks
	}
	if p.Contents == kernel.Masked {
		p.FirstMask, p.LastMask, p.MaskArea = style.Picture.FirstMask, style.Picture.LastMask, style.Picture.MaskArea
	}
	for _, triangles := range runs {
		b.add(triangles, b.first, style.Pass)
	}
	if len(b.crossing) > 0 {
		b.clipCrossing(style.Pass)
	}
	if b.survivors.Count > 0 {
		b.pack(0, style.Pass)
		b.survivors.Count = 0
	}
}

// add packs the triangles that may show, except those too few to fill a packet, and sets aside those that must be clipped.
func (b *Batch) add(triangles []kernel.TriangleBlock, first uint32, pass Pass) {
	s := &b.survivors
	b.params.First = first
	for some := range slices.Chunk(triangles, kernel.CullRun) {
		if b.kernels.CullTriangles(&b.params.CullParams, b.vertices, some, s) {
			b.setAside(some)
		}
		packed := 0
		for ; packed+kernel.Lanes <= s.Count; packed += kernel.Lanes {
			b.pack(packed, pass)
		}
		for i := 0; i < len(s.Corners) && packed > 0; i++ {
			*(*[kernel.Lanes]uint32)(s.Corners[i][:]) = [kernel.Lanes]uint32(s.Corners[i][packed:])
		}
		s.Count -= packed
	}
}

func (b *Batch) setAside(culled []kernel.TriangleBlock) {
	for i := range culled {
		for block, lanes := &culled[i], b.survivors.Crossing[i]; lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros32(lanes)
			b.crossing = append(b.crossing, asset.Triangle{block.A[lane], block.B[lane], block.C[lane]})
		}
	}
}

// pack makes a packet of the survivors from one on, and bins it.
func (b *Batch) pack(first int, pass Pass) {
	index, bins := len(b.packets), &b.bins[pass]
	b.packets, b.params.Index = slices.Grow(b.packets, 1)[:index+1], uint32(index)
	entries := slices.Grow(bins.entries, b.screen.Tiles())
	written := b.kernels.Pack(&b.params, b.vertices, &b.survivors, first, &b.packets[index], entries[len(entries):cap(entries)])
	bins.entries = entries[:len(entries)+written]
	b.Triangles += min(b.survivors.Count-first, kernel.Lanes)
	if b.params.Contents != kernel.Bare {
		b.indexed = len(b.vertices)
	}
}
