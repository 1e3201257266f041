package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	// shadowTexel is the finest detail of a static shadow, in metres. It sets how soft the edge is.
	shadowTexel = 1.0 / 16
	// maxShadowMapSide bounds the picture from the sun that one block needs, on a cliff under a low sun.
	maxShadowMapSide = 192
	// shadowBias is how far above the ground, in metres, a thing must be to shade it.
	shadowBias = 0.03
	// An impostor stands in for a plant that spans fewer than impostorBelow texels. Drawing the meshes of a
	// whole forest would take seconds.
	impostorBelow = 48
	// minCaster is the size, in texels, below which a thing casts no shadow.
	minCaster = 1.5
)

// Caster is a static instance whose shadow is baked.
type Caster struct {
	Model     *mesh.Model // nil if it casts none
	Transform *geom.Transform
}

// casters is the static instances, indexed by where their shadows fall under one sun.
type casters struct {
	// These are the same for every sun.
	all      []Caster
	absent   []bool
	leafy    []*mesh.Model
	blockers map[*mesh.Model]*blocker // of all that are not leafy

	direction geom.Vec3
	sun       shadow.Sun
	areas     []area
	lookup    *index
	impostors map[*mesh.Model]*impostor
	hills     asset.Grid
}

func newCasters(all []Caster) casters {
	c, listed := casters{all: all, absent: make([]bool, len(all)), blockers: map[*mesh.Model]*blocker{}}, map[*mesh.Model]bool{nil: true}
	for _, caster := range all {
		switch model := caster.Model; {
		case listed[model]:
		case model.Leafy:
			c.leafy, listed[model] = append(c.leafy, model), true
		default:
			c.blockers[model], listed[model] = newBlocker(model.Shadow), true
		}
	}
	return c
}

// place finds where the shadow of caster i falls.
func (c *casters) place(g *Ground, i int) {
	c.areas[i] = areaOf(geom.NoBounds())
	if caster := c.all[i]; caster.Model != nil {
		c.areas[i] = areaOf(g.ShadowBounds(c.sun, caster.Model.Bounds.Box().Transformed(*caster.Transform).Bounds()))
		c.lookup.add(i)
	}
}

// ShadowBounds returns a box that holds another and its shadow, as far down as the ground.
func (g *Ground) ShadowBounds(sun shadow.Sun, box geom.Bounds) geom.Bounds {
	swept := box
	const tries = 4 // each finds lower ground that the last sweep has reached, as down a hillside
	for range tries {
		low, _ := g.relief.Heights(swept.Min.XY(), swept.Max.XY())
		floor := max(low, g.terrain.Bounds.Min.Z)
		if floor >= swept.Min.Z && swept != box {
			break
		}
		swept = sun.Sweep(box, floor)
	}
	return swept
}

// castShadows takes the sun from the texels that static instances stand over.
func (b *baker) castShadows() {
	c, placed, drawn := &b.casters, false, false
	b.found = c.lookup.find(b.found[:0], b.low, b.high)
	for _, i := range b.found {
		caster := c.all[i]
		model, at := caster.Model, *caster.Transform
		switch texels := model.Size * at.Scale / b.texel; {
		case c.absent[i] || texels < minCaster:
		case texels < impostorBelow && model.Leafy:
			b.bakeImpostor(c.impostors[model], at, c.areas[i])
		default:
			if !placed {
				b.placeShadowMap()
				placed = true
			}
			// Its area allows for all the heights of the ground about it, and so is far larger than what it shades.
			m := &b.shadowMap
			if areaOf(c.sun.Footprint(model.Bounds.Box().Transformed(at))).overlaps(m.Origin, m.Origin.Add(geom.V2(float64(m.Width)/m.Scale.X, float64(m.Height)/m.Scale.Y))) {
				m.Draw(b.pictures, c.sun, model.Shadow, model.Shadow.Blocks, at)
				drawn = true
			}
		}
	}
	if drawn {
		b.bakeShadowMap()
	}
}

// landing returns gradients that give, for a texel at height zero, its place on a picture from the sun.
func (b *baker) landing(origin, scale geom.Vec2) (u, v kernel.Gradient) {
	first := b.low.Add(geom.V2(0.5, 0.5).Scale(b.texel)).Sub(origin)
	return kernel.Gradient{Origin: float32(first.X * scale.X), East: float32(b.texel * scale.X)},
		kernel.Gradient{Origin: float32(first.Y * scale.Y), North: float32(b.texel * scale.Y)}
}

// placeShadowMap covers the block's ground. The shadow map's texels lie on a grid that neighbouring blocks share.
func (b *baker) placeShadowMap() {
	landed := geom.NoBounds()
	b.eachNode(func(i int, at geom.Vec2) {
		landed = landed.Include(b.casters.sun.Project(at.At(float64(b.heightAt[i]))).At(0))
	})
	texel, extent := max(b.texel, shadowTexel), landed.Size()
	for max(extent.X, extent.Y) > texel*maxShadowMapSide {
		texel *= 2
	}
	const border = 2 // texels, for filtering
	p := &b.shadowMap
	p.Origin = geom.V2(math.Floor(landed.Min.X/texel)-border, math.Floor(landed.Min.Y/texel)-border).Scale(texel)
	p.Scale, p.Sign = geom.V2(1/texel, 1/texel), 1
	p.Reset(int(extent.X/texel)+2*border+2, int(extent.Y/texel)+2*border+2)
}

func (b *baker) bakeShadowMap() {
	p, drift := &b.shadowMap, b.casters.sun.Drift
	b.shadowParams = kernel.ShadowMap{
		Heights: p.Heights, Width: int32(p.Width), Bias: shadowBias,
		DriftU: float32(drift.X * p.Scale.X), DriftV: float32(drift.Y * p.Scale.Y), LastU: float32(p.Width - 2), LastV: float32(p.Height - 2),
	}
	b.shadowParams.U, b.shadowParams.V = b.landing(p.Origin.Add(geom.V2(0.5/p.Scale.X, 0.5/p.Scale.Y)), p.Scale)
	b.kernels.BakeShadow(&b.canvas, &b.shadowParams)
}
