package plants

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/tube"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// mesher makes the meshes of one layout.
type mesher struct {
	*layout
	outline    outline
	shade      *shade
	bark, leaf *asset.Surface
}

func (m mesher) mesh(d detail) *asset.Mesh {
	mesh := &asset.Mesh{}
	var wood, foliage []asset.Triangle
	for _, l := range m.limbs {
		if l.rank < d.ranks {
			repeat := geom.Clamp(4*m.Radius, 0.5, 2)
			wood = append(wood, tube.Add(mesh, thinned(l.rings, d.stride), max(3, d.sides>>l.rank), repeat)...)
		}
	}
	for _, p := range mesh.Positions {
		footing := 0.72 + 0.28*geom.Smoothstep(0, 4*m.Radius, float64(p.Z))
		mesh.Colours = append(mesh.Colours, paint.Grey(footing*math.Sqrt(m.shade.at(p.F64()))).NRGBA())
	}
	trim := farTrim
	if d.below == 0 {
		trim = nearTrim
	}
	rows := m.outline.fit(d.segments, trim)
	for i, s := range m.sprays {
		// This step has no rhythm in common with the golden angle, so the kept sprays face every way.
		if _, turn := math.Modf(float64(i) * (math.Sqrt2 - 1)); turn < d.share {
			foliage = m.addSpray(mesh, foliage, s, rows, d)
		}
	}
	if len(wood) > 0 {
		mesh.Parts = append(mesh.Parts, asset.Part{Surface: m.bark, Triangles: wood})
	}
	mesh.Parts = append(mesh.Parts, asset.Part{Surface: m.leaf, Triangles: foliage})
	return mesh
}

// thinned keeps the end rings and one in every stride between them.
func thinned(rings []tube.Ring, stride int) []tube.Ring {
	var kept []tube.Ring
	for i, ring := range rings {
		if stride > 1 {
			ring.Lobes = 0
		}
		if i%stride == 0 || i == len(rings)-1 {
			kept = append(kept, ring)
		}
	}
	return kept
}

// at returns the point of the spine at a share of its length, and the turn of the card there.
func (s spray) at(along float64) (geom.Vec3, geom.Quat) {
	// The chord of an arc points halfway between the directions of its ends.
	bend, chord := s.droop*along, along*s.length
	if bend != 0 {
		chord *= math.Sin(bend/2) / (bend / 2)
	}
	return s.base.AddScaled(geom.Orient(s.heading, s.pitch-bend/2, 0).Forward(), chord), geom.Orient(s.heading, s.pitch-bend, s.roll)
}

func (m mesher) addSpray(mesh *asset.Mesh, triangles []asset.Triangle, s spray, rows []row, d detail) []asset.Triangle {
	s.width *= math.Pow(d.share, -0.55)
	s.length *= math.Pow(d.share, -0.1)
	if !d.folded {
		// A flat card is tilted instead, so that it still shows from the side.
		s.roll, s.fold = s.roll+math.Copysign(1.2*s.fold, s.roll), 0
	}
	first, columns := uint32(len(mesh.Positions)), 0
	for _, r := range rows {
		spine, turn := s.at(r.along)
		across := []float64{r.left, r.right}
		if d.folded {
			across = []float64{r.left, 0.5, r.right}
		}
		for _, u := range across {
			out := (u - 0.5) * s.width
			at := spine.Add(turn.Rotate(geom.V3(out*math.Cos(s.fold), 0, -math.Abs(out)*math.Sin(s.fold))))
			normal := at.Sub(s.heart).Normalize().Add(geom.Vec3{Z: 0.35}).Normalize()
			addVertex(mesh, at, normal, u, 1-r.along, s.tint.Scale(m.shade.at(at)))
		}
		columns = len(across)
	}
	return strip(triangles, first, columns, len(rows))
}

func addVertex(mesh *asset.Mesh, at, normal geom.Vec3, u, v float64, colour paint.Colour) {
	// Textures repeat, so the very edge would be filtered with the opposite one.
	const margin = 0.004
	mesh.Positions = append(mesh.Positions, at.F32())
	mesh.Normals = append(mesh.Normals, normal.F32())
	mesh.UVs = append(mesh.UVs, asset.UV{U: float32(u), V: float32(geom.Clamp(v, 3*margin, 1-margin))})
	mesh.Colours = append(mesh.Colours, colour.NRGBA())
}

// strip appends the triangles of a grid of vertices, whose rows run left to right, the lowest first.
func strip(triangles []asset.Triangle, first uint32, columns, rows int) []asset.Triangle {
	for y := range rows - 1 {
		for x := range columns - 1 {
			low := first + uint32(y*columns+x)
			high := low + uint32(columns)
			triangles = append(triangles, asset.Triangle{low, low + 1, high + 1}, asset.Triangle{low, high + 1, high})
		}
	}
	return triangles
}
