//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Fastest returns the quickest kernels that this processor can run.
func Fastest() *Set {
	if !cpu.X86.HasAVX2 {
		return Portable()
	}
	return &Set{
		Name: "avx2", Project: projectAVX2, Sift: siftAVX2,
		Clear: clearAVX2, Fill: fillAVX2, Cut: cutAVX2, Lay: layAVX2, Survey: surveyAVX2,
		Shade: shadeAVX2, Roughen: roughenAVX2, Darken: darkenAVX2, Glow: glowAVX2,
		Blend: blendAVX2, Flood: floodAVX2, Sunk: sunkAVX2, Resolve: resolveAVX2,
		Between: betweenAVX2, Paint: paintAVX2, Print: printAVX2, Stamp: stampAVX2, Light: lightAVX2,
	}
}

//go:noescape
func projectAVX2(p *Projection, blocks []VertexBlock, out []Vertex)

//go:noescape
func siftAVX2(s *Sieve, vertices []Vertex, blocks []TriangleBlock, out []Sifted)

//go:noescape
func clearAVX2(t *Tile)

//go:noescape
func fillAVX2(t *Tile, vertices []Vertex, triangles []Triangle, faces []Face, count int) int

//go:noescape
func cutAVX2(t *Tile, vertices []Vertex, triangles []Triangle, faces []Face, count int, s *Shading) int

//go:noescape
func layAVX2(t *Tile, vertices []Vertex, triangles []Triangle)

//go:noescape
func surveyAVX2(t *Tile)

//go:noescape
func shadeAVX2(t *Tile, faces []Face, s *Shading)

//go:noescape
func roughenAVX2(t *Tile, grain *Grain)

//go:noescape
func darkenAVX2(t *Tile, s *Shadow)

//go:noescape
func glowAVX2(t *Tile, d *Disc)

//go:noescape
func blendAVX2(t, layer *Tile)

//go:noescape
func floodAVX2(t, water, mirror *Tile, f *Flood)

//go:noescape
func sunkAVX2(t, water *Tile) bool

//go:noescape
func resolveAVX2(t *Tile, pix []byte, stride int)

//go:noescape
func betweenAVX2(out, from, to *[CanvasSize]float32, t float32)

//go:noescape
func paintAVX2(c *Canvas, b *Brush, texels []uint32)

//go:noescape
func printAVX2(c *Canvas, p *Print)

//go:noescape
func stampAVX2(c *Canvas, p *Stamp)

//go:noescape
func lightAVX2(c *Canvas, l *Lamps, out []uint32)
