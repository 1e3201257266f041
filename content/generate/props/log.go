package props

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/content/generate/tube"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Log describes a fallen trunk that lies along Y, with its origin at its middle.
type Log struct {
	Seed           paint.Noise
	Length, Radius float64
	Bark, End      *asset.Surface
	Moss           float64 // how green its top is, from 0 to 1
}

// Make returns the log and its box.
func (l Log) Make(name string) (*asset.Model, geom.Box) {
	model := &asset.Model{Name: name, Details: []asset.Detail{
		{Mesh: l.mesh(6, 11)}, {Mesh: l.mesh(2, 7), Below: 0.4}, {Mesh: l.mesh(1, 4), Below: 0.12},
	}}
	return model, geom.Box{Rotation: geom.IdentityQuat(), Half: geom.V3(0.82*l.Radius, l.Length/2, 0.82*l.Radius)}
}

func (l Log) mesh(stretches, sides int) *asset.Mesh {
	rings := make([]tube.Ring, stretches+1)
	for i := range rings {
		along := float64(i)/float64(stretches) - 0.5
		centre := geom.V3(0.4*l.Radius*l.Seed.At(2*along, 0.5), along*l.Length, 0)
		rings[i] = tube.Ring{Centre: centre, Radius: l.Radius * (1 - 0.25*along + 0.12*l.Seed.At(5*along, 3.5)), Lobes: 0.06}
	}
	m := &asset.Mesh{}
	m.Parts = []asset.Part{{Surface: l.Bark, Triangles: tube.Add(m, rings, sides, geom.Clamp(4*l.Radius, 0.4, 2))}, {Surface: l.End}}
	for i, normal := range m.Normals {
		moss := l.Moss * geom.Smoothstep(0.1, 0.9, float64(normal.Z)+l.Seed.At(float64(m.Positions[i].Y), 7.5))
		m.Colours = append(m.Colours, paint.Grey(0.8+0.2*float64(normal.Z)).Mix(paint.Colour{R: 0.55, G: 1, B: 0.45}, moss).NRGBA())
	}
	l.addEnd(m, rings[0].Centre, 0, sides, -1)
	l.addEnd(m, rings[stretches].Centre, stretches*(sides+1), sides, 1)
	return m
}

// addEnd closes the ring of vertices that begins at rim with a rotted hollow, facing along Y or against it.
func (l Log) addEnd(m *asset.Mesh, centre geom.Vec3, rim, sides int, facing float64) {
	add := func(p geom.Vec3, light float64) {
		m.Positions, m.Normals = append(m.Positions, p.F32()), append(m.Normals, geom.Vec3{Y: facing}.F32())
		m.UVs = append(m.UVs, asset.UV{U: float32(p.Dist(centre) / l.Radius / 2), V: float32(math.Abs(p.Z) / l.Radius / 8)})
		m.Colours = append(m.Colours, paint.Grey(light).NRGBA())
	}
	middle := uint32(len(m.Positions))
	add(centre.Sub(geom.Vec3{Y: facing * min(0.4*l.Radius, l.Length/4)}), 0.45)
	for side := range sides + 1 {
		add(m.Positions[rim+side].F64(), 1)
		t := asset.Triangle{middle, middle + uint32(side), middle + uint32(side) + 1}
		if facing < 0 {
			t[1], t[2] = t[2], t[1]
		}
		if side > 0 {
			m.Parts[1].Triangles = append(m.Parts[1].Triangles, t)
		}
	}
}
