package ground

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// smallThing is the diagonal, in metres, up to which a thing is lit as a whole by what stands
	// over it. Larger things are shaded only by hills.
	smallThing = 9.0
	// overshadow is how many times a thing's size a caster must be to shade it. That rules out itself.
	overshadow = 1.6
	// sunSpread is how far apart, in sizes of the thing, the rays to the sun start.
	sunSpread = 0.15
)

// Sunlight returns how much of the sun reaches a thing of the given size, from 0 to 1, past the
// hills and the static instances. Without it, a fern would glow in the shadow that is baked under it.
func (g *Ground) Sunlight(worker int, centre geom.Vec3, size float64) float32 {
	seen := float32(g.pastHills(g.casters.sun, centre))
	if seen == 0 || size > smallThing {
		return seen
	}
	b, c := g.bakers[worker], &g.casters
	offsets := [...]geom.Vec3{{Y: 1}, {X: -0.87, Y: -0.5}, {X: 0.87, Y: -0.5}}
	rays := [len(offsets)]float32{1, 1, 1}
	b.found = c.lookup.find(b.found[:0], centre.XY(), centre.XY())
	for _, i := range b.found {
		caster := &c.all[i]
		if c.absent[i] || caster.Model.Size*caster.Transform.Scale < overshadow*size || float64(c.areas[i].high.Z) < centre.Z {
			continue
		}
		for k, offset := range offsets {
			rays[k] *= 1 - c.cover(caster, centre.AddScaled(offset, sunSpread*size))
		}
	}
	return seen * (rays[0] + rays[1] + rays[2]) / float32(len(rays))
}

// cover returns how much of the sun one caster hides from a point.
func (c *casters) cover(caster *Caster, p geom.Vec3) float32 {
	at := caster.Transform
	if outline := c.impostors[caster.Model]; outline != nil {
		return outline.at(c.sun.Project(p.Sub(at.Position)).Scale(1 / at.Scale))
	}
	if hits(caster.Model.Shadow, at.Unapply(p), at.Rotation.Inverse().Rotate(c.sun.Drift.Scale(-1).At(1))) {
		return 1
	}
	return 0
}

// hits reports whether a ray meets a solid part of a mesh.
func hits(m *mesh.Mesh, from, along geom.Vec3) bool {
	for i := range m.Parts {
		if m.Parts[i].Pictures[0].Use != atlas.Opaque {
			continue
		}
		for _, t := range m.Parts[i].Triangles {
			a := mesh.Position(m.Blocks, t[0]).F64().Sub(from)
			b := mesh.Position(m.Blocks, t[1]).F64().Sub(from)
			c := mesh.Position(m.Blocks, t[2]).F64().Sub(from)
			// The ray is inside when it lies on the triangle's own side of all three edges' planes.
			ab := a.Cross(b)
			if side := ab.Dot(c); side*ab.Dot(along) > 0 && side*b.Cross(c).Dot(along) > 0 && side*c.Cross(a).Dot(along) > 0 {
				return true
			}
		}
	}
	return false
}
