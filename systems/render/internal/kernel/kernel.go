// Package kernel holds the renderer's inner loops, in portable Go and in AVX2, AVX-512 and NEON.
//
// All versions give the same bits. They round after every operation (the Go code converts each
// product to float32, which forbids fusing it into an add) and none uses an approximate
// reciprocal. The Go version is the one to read; gen holds the same steps in vectors, and writes the others.
//
// The assembly checks no bounds. It stays inside its buffers as long as the indices in each
// [Packet], [Material] and [Level] are valid: whatever the coordinates are, it masks them.
package kernel

//go:generate go run -tags purego ./gen

// Set is one implementation of all the kernels. One call covers a mesh or a tile,
// since Go cannot inline assembly.
type Set struct {
	Name string
	// Skin poses blocks of vertices, each by its run of influences.
	Skin func(joints []Joint, influences []Influence, blocks, out []VertexBlock)
	// Project transforms and lights blocks of vertices. Out has eight vertices for each block.
	Project func(p *Projection, blocks []VertexBlock, out []Vertex)
	// ProjectPlaces is Project for vertices that have only a place. It leaves all that follows W undefined.
	ProjectPlaces func(p *Projection, blocks []PlaceBlock, out []Vertex)
	// PlaceGrove turns, bends and lights eight billboards, and places them from the eye. Each block of card is one of their vertices.
	PlaceGrove func(s *Stand, grove *Grove, card, out []VertexBlock)
	// CullTriangles drops back faces and triangles that cover no pixel from up to [CullRun] blocks, and adds
	// the rest to out. It reports whether any must be clipped.
	CullTriangles func(s *CullParams, vertices []Vertex, blocks []TriangleBlock, out *Survivors) bool
	// Pack fills a packet with up to eight survivors, from index first on. It writes an entry for each tile
	// that any of them may touch, and returns their number. There must be room for every tile.
	Pack func(p *PackParams, vertices []Vertex, from *Survivors, first int, packet *Packet, entries []Entry) int
	// Clear empties a tile's visibility buffer and hierarchical Z.
	Clear func(t *Tile)
	// RasterOpaque draws a bin's triangles into a tile's visibility buffer: its depth and ids. Each that shows is added to faces,
	// from index count on, and RasterOpaque returns the new count. There must be room for them all.
	RasterOpaque func(t *Tile, vertices []Vertex, packets []Packet, bin []Ref, faces []Face, count int) int
	// RasterAlphaTested is RasterOpaque for triangles with holes.
	RasterAlphaTested func(t *Tile, vertices []Vertex, packets []Packet, bin []Ref, faces []Face, count int, s *Shading) int
	// RasterTerrain is RasterOpaque for the terrain, which needs no faces: see [Ground].
	RasterTerrain func(t *Tile, packets []Packet, bin []Ref)
	// UpdateHiZ brings a tile's hierarchical Z up to date with its depth.
	UpdateHiZ func(t *Tile)
	// Shade colours each pixel of a tile by the face that its id names. The first face is the sky.
	Shade func(t *Tile, faces []Face, s *Shading)
	// ApplyDetail multiplies the cliffs by a detail texture of rock.
	ApplyDetail func(t *Tile, g *DetailTexture)
	// ApplyShadow takes the sunlight from the pixels that lie in a shadow.
	ApplyShadow func(t *Tile, s *Shadow)
	// BlendDisc lays a disc over the pixels that are behind it.
	BlendDisc func(t *Tile, d *Disc)
	// Blend lays the pixels of layer whose id is not zero over t.
	Blend func(t, layer *Tile)
	// BlendWater is Blend for water, which clears in the shallows, foams at the shore and mirrors the sky.
	// The mirrored sky is blurred, so it has one pixel for each block.
	BlendWater func(t, water, mirror *Tile, f *Water)
	// WaterCovers reports whether water hides every pixel of a tile.
	WaterCovers func(t, water *Tile) bool
	// Resolve writes a whole tile, opaque, to rows of RGBA bytes that are stride bytes apart.
	Resolve func(t *Tile, pix []byte, stride int)

	// TintGround changes the light on the terrain's pixels of a tile that has just been shaded.
	TintGround func(t *Tile, s *Shading, g *GroundTint)
	// GradeSky recolours texels, whose number is a multiple of [SkyGradeStep]. Their alpha becomes how clear the sky is.
	GradeSky func(out, from []uint32, g *SkyGrade)
	// ApplyVeil lays mist over a tile whose nearest surfaces are at some depths.
	ApplyVeil func(t *Tile, ws *Depths, v *Veil)
	// BlendUnderside is BlendWater for an eye that is under it.
	BlendUnderside func(t, water *Tile, f *Water)
	// ApplyRing lays waves on the pixels whose nearest surface is before the tile's own depth, and so is water.
	ApplyRing func(t *Tile, ws *Depths, r *Ring)
	// NoteScenery writes what a tile's blocks show, for water to mirror, to rows that are stride long. Ws are its nearest surfaces.
	NoteScenery func(t *Tile, ws *Depths, out []Sight, stride int)
	// MirrorScenery lays the scenery that water mirrors over the sky in BlendWater's mirror.
	MirrorScenery func(mirror, water *Tile, r *Reflection)
	// Stash writes a whole tile to rows that are stride pixels apart, with the rank of each depth as alpha.
	Stash func(t *Tile, ws *Depths, out []uint32, stride int)
	// Smooth writes a row of opaque pixels, whose number is a multiple of [SmoothStep], with their edges smoothed.
	// From is what Stash wrote, and starts [SmoothReach] pixels above and to the left.
	Smooth func(pix []byte, from []uint32, stride int)

	// Lerp sets a row of a field to a blend of two others.
	Lerp func(out, from, to *[CanvasSize]float32, t float32)
	// Paint lays a brush's picture on a canvas.
	Paint func(c *Canvas, b *Brush, texels []uint32)
	// BakeShadow takes the sunlight from the parts of a canvas that a shadow map covers.
	BakeShadow func(c *Canvas, p *ShadowMap)
	// BakeImpostor does the same for a plant that is too small to need its mesh.
	BakeImpostor func(c *Canvas, s *Impostor)
	// Light writes a canvas, lit, to out, which may be its own colours. Alpha is the sun's share of the red.
	Light func(c *Canvas, l *Lights, out []uint32)

	// FindDepthRange measures what a tile shows.
	FindDepthRange func(t *Tile, r *DepthRange)
	// ChooseSamples picks one or two pixels in each block of a tile, and one of those for each pixel.
	ChooseSamples func(t *Tile, faces []Face, c *Choice, materials []Material, s *Samples)
	// PlaceSamples finds where they are and how they face. It leaves them under an open sky, with no lamps.
	PlaceSamples func(t *Tile, l *Lens, s *Samples)
	// AddLamp, AddSunMap and AddSkyVolume each change one kind of light at the samples that they reach.
	AddLamp      func(s *Samples, l *Lamp)
	AddSunMap    func(s *Samples, m *SunMap)
	AddSkyVolume func(s *Samples, v *SkyVolume)
	// FindGains turns the samples' light into what their pixels must be multiplied by.
	FindGains func(s *Samples, r *Relighting)
	// Relight multiplies a shaded tile by those, behind its fog.
	Relight func(t *Tile, gains *Gains, r *Relighting, s *Shading)
	// ApplyBumps lightens and darkens faces by their normal maps, and ApplyGlow adds their emissive maps.
	ApplyBumps func(t *Tile, faces []Face, m *Maps, s *Shading, gains *Gains)
	ApplyGlow  func(t *Tile, faces []Face, m *Maps, s *Shading)
}

// Available returns the kernels that this processor can run, from the default to [Portable].
func Available() []*Set { return append(vectorSets(), Portable()) }

// Fastest returns the default kernels, which are the quickest known on this processor.
func Fastest() *Set { return Available()[0] }

// Portable returns the kernels that run anywhere.
func Portable() *Set {
	return &Set{
		Name: "portable", Project: project, Skin: skin, ProjectPlaces: projectPlaces, PlaceGrove: placeGrove, CullTriangles: cullTriangles, Pack: packTriangles,
		Clear: clearTile, RasterOpaque: rasterOpaque, RasterAlphaTested: rasterAlphaTested, RasterTerrain: rasterTerrain, UpdateHiZ: updateHiZ,
		Shade: shade, ApplyDetail: applyDetail, ApplyShadow: applyShadow, BlendDisc: blendDisc, Blend: blend, BlendWater: blendWater, WaterCovers: waterCovers, Resolve: resolve,
		TintGround: tintGround, GradeSky: gradeSky, ApplyVeil: applyVeil, BlendUnderside: blendUnderside, ApplyRing: applyRing,
		NoteScenery: noteScenery, MirrorScenery: mirrorScenery, Stash: stash, Smooth: smooth,
		Lerp: lerp, Paint: paint, BakeShadow: bakeShadow, BakeImpostor: bakeImpostor, Light: light,
		FindDepthRange: findDepthRange, ChooseSamples: chooseSamples, PlaceSamples: placeSamples, AddLamp: addLamp, AddSunMap: addSunMap, AddSkyVolume: addSkyVolume,
		FindGains: findGains, Relight: relight, ApplyBumps: applyBumps, ApplyGlow: applyGlow,
	}
}
