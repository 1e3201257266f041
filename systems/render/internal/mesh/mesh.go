// Package mesh holds models in the form that the kernels read.
package mesh

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Leaves let light through, so their normals count for less and some sun always arrives.
const leafFacing, leafWrap = 0.5, 0.42

// Skin does the same more weakly, and glows a little with the light that it scatters.
const softFacing, softWrap, softGlow = 0.6, 0.25, 0.14

// Mesh is vertices in blocks, and the triangles between them.
type Mesh struct {
	Blocks []kernel.VertexBlock
	// Bindings has an entry for each vertex of a skinned mesh.
	Bindings  []asset.Binding
	Parts     []Part
	Triangles int

	vertices int
	scrolls  []scroll
	// influences are the bindings as the kernels take them, and lastJoint the greatest that they name.
	influences []kernel.Influence
	lastJoint  int
}

// scroll is a run of vertices whose texture slides.
type scroll struct {
	first, end int
	rate       asset.UV // repeats a second
}

// Part is the triangles that share a picture.
type Part struct {
	Triangles []asset.Triangle
	// Blocks are the same triangles, as [Mesh.AddPart] arranges them for the kernels.
	Blocks []kernel.TriangleBlock
	// Pictures has one entry, or one for each frame.
	Pictures []*atlas.Picture
	Interval float64 // seconds between frames; zero if they do not play by themselves
	TwoSided bool
}

// Picture returns the picture that shows at a time, or the chosen frame if none plays.
func (p *Part) Picture(time float64, frame int) *atlas.Picture {
	if len(p.Pictures) == 1 {
		return p.Pictures[0]
	}
	if p.Interval > 0 {
		frame = int(math.Mod(time/p.Interval, float64(len(p.Pictures))))
	}
	return p.Pictures[geom.Clamp(frame, 0, len(p.Pictures)-1)]
}

// Vertex is one vertex on its way into a mesh.
type Vertex struct {
	Position, Normal geom.Vec3f
	UV               asset.UV
	Tint             [3]float32
	Wrap, Glow       float32
}

// Add appends a vertex and returns its index.
func (m *Mesh) Add(v Vertex) uint32 {
	i := m.vertices % kernel.Lanes
	if i == 0 {
		m.Blocks = append(m.Blocks, kernel.VertexBlock{})
	}
	b := &m.Blocks[len(m.Blocks)-1]
	b.X[i], b.Y[i], b.Z[i] = v.Position.X, v.Position.Y, v.Position.Z
	b.NX[i], b.NY[i], b.NZ[i] = v.Normal.X, v.Normal.Y, v.Normal.Z
	b.U[i], b.V[i] = v.UV.U, v.UV.V
	b.R[i], b.G[i], b.B[i] = v.Tint[0], v.Tint[1], v.Tint[2]
	b.Wrap[i], b.Glow[i] = v.Wrap, v.Glow
	m.vertices++
	return uint32(m.vertices - 1)
}

// Vertices returns the number that have been added.
func (m *Mesh) Vertices() int { return m.vertices }

// Vertex returns one of them.
func (m *Mesh) Vertex(index int) Vertex {
	b, i := &m.Blocks[index/kernel.Lanes], index%kernel.Lanes
	return Vertex{
		Position: Position(m.Blocks, uint32(index)), Normal: geom.Vec3f{X: b.NX[i], Y: b.NY[i], Z: b.NZ[i]},
		UV: asset.UV{U: b.U[i], V: b.V[i]}, Tint: [3]float32{b.R[i], b.G[i], b.B[i]}, Wrap: b.Wrap[i], Glow: b.Glow[i],
	}
}

// Scrolls reports whether any part's texture slides.
func (m *Mesh) Scrolls() bool { return len(m.scrolls) > 0 }

// AddPart appends a part whose vertices have been added.
func (m *Mesh) AddPart(part Part) {
	part.Blocks = kernel.AppendBlocks(make([]kernel.TriangleBlock, 0, len(part.Triangles)/kernel.Lanes+1), part.Triangles)
	m.Parts = append(m.Parts, part)
	m.Triangles += len(part.Triangles)
}

// Position returns where vertex i of some blocks is.
func Position(blocks []kernel.VertexBlock, i uint32) geom.Vec3f {
	b, lane := &blocks[i/kernel.Lanes], i%kernel.Lanes
	return geom.Vec3f{X: b.X[lane], Y: b.Y[lane], Z: b.Z[lane]}
}

// lighting is how a surface takes the light, which is stored in its vertices.
type lighting int

const (
	lit lighting = iota
	leafy
	soft
	unlit
	lightings
)

func lightingOf(s *asset.Surface) lighting {
	switch {
	case s.Unlit:
		return unlit
	case s.Alpha == asset.Cutout:
		return leafy
	case s.Soft:
		return soft
	default:
		return lit
	}
}

// convert copies the vertices that are used, once for each lighting that they are used with.
// Triangles with an index out of range are dropped.
func convert(source *asset.Mesh, pictures *atlas.Atlas) *Mesh {
	m := &Mesh{Blocks: make([]kernel.VertexBlock, 0, len(source.Positions)/kernel.Lanes+1)}
	var copies [lightings][]uint32 // one more than each vertex's new index
	for _, from := range source.Parts {
		surface := from.Surface
		if surface == nil {
			surface = &asset.Surface{Colour: color.NRGBA{R: 160, G: 160, B: 160, A: 255}}
		}
		mode := lightingOf(surface)
		scrolls, first := surface.Scroll != asset.UV{}, m.vertices
		if copies[mode] == nil || scrolls { // a part that scrolls shares no vertex
			copies[mode] = make([]uint32, len(source.Positions))
		}
		part := newPart(surface, finishOf(mode, source, &from), pictures)
		part.Triangles = make([]asset.Triangle, 0, len(from.Triangles))
		for _, triangle := range from.Triangles {
			if int(max(triangle[0], triangle[1], triangle[2])) >= len(source.Positions) {
				continue
			}
			for corner, i := range triangle {
				if copies[mode][i] == 0 {
					copies[mode][i] = m.copyVertex(source, int(i), mode) + 1
				}
				triangle[corner] = copies[mode][i] - 1
			}
			part.Triangles = append(part.Triangles, triangle)
		}
		m.AddPart(part)
		if scrolls {
			m.scrolls, copies[mode] = append(m.scrolls, scroll{first, m.vertices, surface.Scroll}), nil
		}
	}
	m.gatherInfluences()
	return m
}

func newPart(s *asset.Surface, finish kernel.Finish, pictures *atlas.Atlas) Part {
	part := Part{Interval: s.Interval, TwoSided: s.TwoSided}
	frames := s.Frames
	if len(frames) == 0 {
		frames = []*asset.Texture{s.Texture}
	}
	for _, frame := range frames {
		part.Pictures = append(part.Pictures, pictures.Surface(frame, s.Colour, atlas.Use(s.Alpha), finish))
	}
	return part
}

func (m *Mesh) copyVertex(source *asset.Mesh, i int, mode lighting) uint32 {
	v := Vertex{Position: source.Positions[i], Normal: geom.Vec3f{Z: 1}, Tint: [3]float32{1, 1, 1}}
	if i < len(source.Normals) {
		v.Normal = source.Normals[i]
	}
	if i < len(source.UVs) {
		v.UV = source.UVs[i]
	}
	if i < len(source.Colours) {
		c := source.Colours[i]
		v.Tint = [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}
	}
	if len(source.Bindings) == len(source.Positions) {
		m.Bindings = append(m.Bindings, source.Bindings[i])
	}
	switch mode {
	case leafy:
		v.Normal, v.Wrap = v.Normal.F64().Scale(leafFacing).F32(), leafWrap
	case soft:
		v.Normal, v.Wrap, v.Glow = v.Normal.F64().Scale(softFacing).F32(), softWrap, softGlow*kernel.FullLight
	case unlit:
		v.Tint, v.Glow = [3]float32{}, kernel.FullLight
	default:
	}
	return m.Add(v)
}
