//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Fastest returns the quickest kernels that this processor can run.
func Fastest() *Set {
	if !cpu.X86.HasAVX2 {
		return Portable()
	}
	return &Set{
		Name: "avx2", Project: projectAVX2, CullTriangles: cullTrianglesAVX2,
		Clear: clearAVX2, RasterOpaque: rasterOpaqueAVX2, RasterAlphaTested: rasterAlphaTestedAVX2, RasterTerrain: rasterTerrainAVX2, UpdateHiZ: updateHiZAVX2,
		Shade: shadeAVX2, ApplyDetail: applyDetailAVX2, ApplyShadow: applyShadowAVX2, BlendDisc: blendDiscAVX2,
		Blend: blendAVX2, BlendWater: blendWaterAVX2, WaterCovers: waterCoversAVX2, Resolve: resolveAVX2,
		Lerp: lerpAVX2, Paint: paintAVX2, BakeShadow: bakeShadowAVX2, BakeImpostor: bakeImpostorAVX2, Light: lightAVX2,
	}
}

//go:noescape
func projectAVX2(p *Projection, blocks []VertexBlock, out []Vertex)

//go:noescape
func cullTrianglesAVX2(s *CullParams, vertices []Vertex, blocks []TriangleBlock, out []CullResult)

//go:noescape
func clearAVX2(t *Tile)

//go:noescape
func rasterOpaqueAVX2(t *Tile, vertices []Vertex, triangles []Triangle, faces []Face, count int) int

//go:noescape
func rasterAlphaTestedAVX2(t *Tile, vertices []Vertex, triangles []Triangle, faces []Face, count int, s *Shading) int

//go:noescape
func rasterTerrainAVX2(t *Tile, vertices []Vertex, triangles []Triangle)

//go:noescape
func updateHiZAVX2(t *Tile)

//go:noescape
func shadeAVX2(t *Tile, faces []Face, s *Shading)

//go:noescape
func applyDetailAVX2(t *Tile, grain *DetailTexture)

//go:noescape
func applyShadowAVX2(t *Tile, s *Shadow)

//go:noescape
func blendDiscAVX2(t *Tile, d *Disc)

//go:noescape
func blendAVX2(t, layer *Tile)

//go:noescape
func blendWaterAVX2(t, water, mirror *Tile, f *Water)

//go:noescape
func waterCoversAVX2(t, water *Tile) bool

//go:noescape
func resolveAVX2(t *Tile, pix []byte, stride int)

//go:noescape
func lerpAVX2(out, from, to *[CanvasSize]float32, t float32)

//go:noescape
func paintAVX2(c *Canvas, b *Brush, texels []uint32)

//go:noescape
func bakeShadowAVX2(c *Canvas, p *ShadowMap)

//go:noescape
func bakeImpostorAVX2(c *Canvas, p *Impostor)

//go:noescape
func lightAVX2(c *Canvas, l *Lights, out []uint32)
