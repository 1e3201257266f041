package ground

import (
	"github.com/cycad-engine/cycad/ecs/geom"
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
	if c.blockers[caster.Model].stops(at.Unapply(p), at.Rotation.Inverse().Rotate(c.sun.Drift.Scale(-1).At(1))) {
		return 1
	}
	return 0
}
