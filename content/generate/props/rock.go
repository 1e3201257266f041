package props

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Rock describes a boulder, whose origin is its middle.
type Rock struct {
	Seed    paint.Noise
	Size    geom.Vec3
	Surface *asset.Surface
	Repeat  float64 // metres covered by one repeat of the texture
	Moss    float64 // how green its top is, from 0 to 1
	Rugged  float64 // from 0, a worn boulder, to 1, a crag with sheer faces and ledges
}

// Make returns the rock and a box that lies just inside it.
func (r Rock) Make(name string) (*asset.Model, geom.Box) {
	// A ball has flat faces split off it, each given by the point on it nearest the middle.
	rng := r.Seed.RNG()
	var cuts []geom.Vec3
	for range 16 {
		facing := geom.V3(rng.About(1), rng.About(1), rng.About(1-0.6*r.Rugged)).Normalize()
		cuts = append(cuts, facing.Scale(rng.Between(0.78, 1.08)-0.1*r.Rugged))
	}
	for _, axis := range []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		cuts = append(cuts, axis, axis.Neg())
	}
	model := &asset.Model{Name: name, Details: []asset.Detail{
		{Mesh: r.mesh(cuts, 6)}, {Mesh: r.mesh(cuts, 3), Below: 0.25}, {Mesh: r.mesh(cuts, 2), Below: 0.07},
	}}
	return model, geom.Box{Rotation: geom.IdentityQuat(), Half: r.Size.Scale(0.39)}
}

// point returns the surface in a direction from the middle, before it is stretched to size.
func (r Rock) point(cuts []geom.Vec3, direction geom.Vec3) geom.Vec3 {
	const sharpness = 22 // the greater, the less worn the edges
	sum := math.Pow(1/1.25, sharpness)
	for _, cut := range cuts {
		if nearness := direction.Dot(cut) / cut.Dot(cut); nearness > 0.5 {
			sum += math.Pow(nearness, sharpness)
		}
	}
	rough := r.Seed.Fractal(2*direction.X+1.3*direction.Z, 2*direction.Y-1.1*direction.Z, 2)
	return direction.Scale(math.Pow(sum, -1.0/sharpness) * (1 + 0.07*rough + 0.2*r.relief(direction))).Mul(r.Size.Scale(0.5))
}

// relief returns how far a rugged rock juts out in a direction, from -1 to 1: in beds, crossed by upright clefts.
func (r Rock) relief(direction geom.Vec3) float64 {
	beds := (r.Seed + 1).At(0.8*direction.X+0.6*direction.Y, 4*direction.Z)
	clefts := (r.Seed + 2).At(2.6*direction.X, 2.6*direction.Y)
	return r.Rugged * geom.Clamp(1.2*beds+1.4*clefts, -1, 1)
}

// mesh bends a cube of so many cells a side to the rock's shape.
func (r Rock) mesh(cuts []geom.Vec3, cells int) *asset.Mesh {
	m := &asset.Mesh{Parts: []asset.Part{{Surface: r.Surface}}}
	for _, face := range faces(geom.V3(1, 1, 1)) {
		for i := range (cells + 1) * (cells + 1) {
			x, y := i%(cells+1), i/(cells+1)
			across := func(cell int) float64 { return math.Tan((float64(cell)/float64(cells) - 0.5) * math.Pi / 2) }
			direction := face.centre.AddScaled(face.right, across(x)).AddScaled(face.up, across(y)).Normalize()
			p, step := r.point(cuts, direction), 0.4/float64(cells)
			slope := func(along geom.Vec3) geom.Vec3 {
				return r.point(cuts, direction.AddScaled(along, step).Normalize()).Sub(r.point(cuts, direction.AddScaled(along, -step).Normalize()))
			}
			tangent := direction.Perpendicular()
			normal := slope(tangent).Cross(slope(direction.Cross(tangent))).Normalize()
			moss := r.Moss * geom.Smoothstep(0.3, 0.9, normal.Z+r.Seed.At(3*direction.X, 3*direction.Y))
			light := paint.Grey((0.6 + 0.4*geom.Smoothstep(-0.8, 0.2, direction.Z)) * (1 + 0.4*min(0, r.relief(direction))))
			m.Positions, m.Normals = append(m.Positions, p.F32()), append(m.Normals, normal.F32())
			m.UVs = append(m.UVs, asset.UV{U: float32(p.Dot(face.right) / r.Repeat), V: float32(-p.Dot(face.up) / r.Repeat)})
			m.Colours = append(m.Colours, light.Mix(paint.Colour{R: 0.62, G: 0.85, B: 0.38}, moss).NRGBA())
			if here := uint32(len(m.Positions) - 1); x > 0 && y > 0 {
				below := here - uint32(cells+1)
				m.Parts[0].Triangles = append(m.Parts[0].Triangles, asset.Triangle{below - 1, below, here}, asset.Triangle{below - 1, here, here - 1})
			}
		}
	}
	return m
}
