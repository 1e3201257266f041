package pieces

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Flash returns a muzzle flash that reaches a length along +Y: a star across the barrel and two
// tongues along it. The star has the given number of points.
func Flash(length float64, points int) *asset.Model {
	mesh := &asset.Mesh{}
	part := asset.Part{Surface: &asset.Surface{
		Name: "flash", Texture: flame(points), Alpha: asset.Blend, TwoSided: true, Unlit: true,
	}}
	sheet := func(centre, u, v geom.Vec3) {
		first := uint32(len(mesh.Positions))
		for _, c := range []geom.Vec2{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			mesh.Positions = append(mesh.Positions, centre.AddScaled(u, c.X).AddScaled(v, c.Y).Scale(length).F32())
			mesh.UVs = append(mesh.UVs, asset.UV{U: float32(c.X+1) / 2, V: float32(c.Y+1) / 2})
		}
		part.Triangles = append(part.Triangles, asset.Triangle{first, first + 1, first + 2}, asset.Triangle{first, first + 2, first + 3})
	}
	sheet(geom.V3(0, 0.2, 0), geom.V3(0.5, 0, 0), geom.V3(0, 0, 0.5))
	sheet(geom.V3(0, 0.42, 0), geom.V3(0.24, 0, 0), geom.V3(0, 0.6, 0))
	sheet(geom.V3(0, 0.42, 0), geom.V3(0, 0, 0.24), geom.V3(0, 0.6, 0))
	mesh.Parts = []asset.Part{part}
	mesh.SmoothNormals()
	return asset.NewModel("flash", mesh)
}

// flame paints a ragged star that cools from white through yellow to orange.
func flame(points int) *asset.Texture {
	const size = 64
	t := asset.NewTexture("flame", size, size)
	for y := range size {
		for x := range size {
			p := geom.V2(float64(x)+0.5, float64(y)+0.5).Scale(2.0 / size).Sub(geom.V2(1, 1))
			angle := p.Heading()
			spike := 1 - math.Abs(math.Sin(angle*float64(points)/2))
			heat := geom.Clamp(1-p.Len()/(0.52+0.36*spike+0.08*math.Sin(11*angle)), 0, 1)
			t.Set(x, y, color.NRGBA{
				R: 255, G: uint8(130 + 125*min(1, 1.7*heat)), B: uint8(30 + 210*geom.Smoothstep(0.3, 0.8, heat)),
				A: uint8(255 * geom.Smoothstep(0, 0.45, heat)),
			})
		}
	}
	return t
}
