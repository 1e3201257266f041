package ground

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

// impostor is a plant from the sun, unturned and at its own size.
type impostor struct {
	cover [kernel.ImpostorSize * kernel.ImpostorSize]float32
	// origin is where its corner lands, and scale its texels in a metre.
	origin, scale geom.Vec2
}

func newImpostors(models []*mesh.Model) map[*mesh.Model]*impostor {
	all := make(map[*mesh.Model]*impostor, len(models))
	for _, model := range models {
		all[model] = new(impostor)
	}
	return all
}

func (o *impostor) draw(shadowMap *shadow.Map, mask *shadow.Mask, pictures *atlas.Atlas, sun shadow.Sun, model *mesh.Model) {
	mask.Size = kernel.ImpostorSize
	mask.Draw(shadowMap, pictures, sun, model.Shadow, model.Shadow.Blocks, geom.Identity(), sun.Footprint(model.Bounds.Box()))
	o.origin, o.scale = mask.Origin.Sub(geom.V2(0.5/mask.Scale.X, 0.5/mask.Scale.Y)), mask.Scale
	for i := range o.cover {
		o.cover[i] = mask.Cover(i)
	}
}

// at returns how much of the sun the plant hides from the ray that lands at a place.
func (o *impostor) at(landed geom.Vec2) float32 {
	x, y := uint(int((landed.X-o.origin.X)*o.scale.X)), uint(int((landed.Y-o.origin.Y)*o.scale.Y))
	if x|y >= kernel.ImpostorSize {
		return 0
	}
	return o.cover[y*kernel.ImpostorSize+x]
}

// bakeImpostor lays a plant's impostor on the canvas.
func (b *baker) bakeImpostor(o *impostor, at geom.Transform, within area) {
	index := func(metres float32, low float64) int32 {
		return int32(geom.Clamp((float64(metres)-low)/b.texel, 0, blockSize-1))
	}
	sun, scale := b.casters.sun, o.scale.Scale(1/at.Scale)
	s := &b.impostor
	*s = kernel.Impostor{
		Cover: &o.cover, DriftU: float32(sun.Drift.X * scale.X), DriftV: float32(sun.Drift.Y * scale.Y),
		First: index(within.low.Y, b.low.Y), End: index(within.high.Y, b.low.Y) + 1,
		Left: index(within.low.X, b.low.X) & -kernel.Lanes, Right: index(within.high.X, b.low.X)&-kernel.Lanes + kernel.Lanes,
	}
	s.U, s.V = b.landing(sun.Project(at.Position).Add(o.origin.Scale(at.Scale)), scale)
	b.kernels.BakeImpostor(&b.canvas, s)
}
