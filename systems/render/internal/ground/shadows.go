package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	// shadowTexel is the finest detail of a still shadow, in metres. It sets how soft the edge is.
	shadowTexel = 1.0 / 16
	// maxPlateSide bounds the picture from the sun that one block needs, on a cliff under a low sun.
	maxPlateSide = 192
	// shadowBias is how far above the ground, in metres, a thing must be to shade it.
	shadowBias = 0.03
	// stampSize is the side of the outline that stands in for a plant which spans fewer than
	// stampBelow texels. Drawing the meshes of a whole forest would take seconds.
	stampSize, stampBelow = 24, 32
	// leastCaster is the size, in texels, below which a thing casts no shadow.
	leastCaster = 1.5
)

// Caster is a still thing whose shadow is baked.
type Caster struct {
	Model     *mesh.Model // nil if it casts none
	Transform *geom.Transform
}

// casters is the still things, indexed by where their shadows fall.
type casters struct {
	all    []Caster
	absent []bool
	areas  []area
	sun    shadow.Sun
	lookup *index
	stamps map[*mesh.Model]*shadow.Mask
}

func (c *casters) index(g *Ground, sun shadow.Sun) {
	c.sun, c.stamps = sun, map[*mesh.Model]*shadow.Mask{}
	if c.absent == nil {
		c.absent, c.areas = make([]bool, len(c.all)), make([]area, len(c.all))
	}
	var plate shadow.Plate
	for i, caster := range c.all {
		model := caster.Model
		if model == nil {
			c.areas[i] = areaOf(geom.NoBounds())
			continue
		}
		c.areas[i] = areaOf(g.ShadowBounds(sun, model.Bounds.Box().Transformed(*caster.Transform).Bounds()))
		if model.Leafy && c.stamps[model] == nil {
			stamp := &shadow.Mask{Size: stampSize}
			stamp.Draw(&plate, g.pictures, sun, model.Shadow, model.Shadow.Blocks, geom.Identity(), sun.Footprint(model.Bounds.Box()))
			c.stamps[model] = stamp
		}
	}
	c.lookup = newIndex(g.terrain.Bounds, c.areas)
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

// castShadows leaves in shade the share of the sun that reaches each texel past the still things.
func (b *baker) castShadows() {
	for i := range b.shade {
		b.shade[i] = 1
	}
	c, drawn := &b.casters, false
	b.found = c.lookup.find(b.found[:0], b.low, b.high)
	for _, i := range b.found {
		caster := c.all[i]
		model, at := caster.Model, *caster.Transform
		switch texels := model.Size * at.Scale / b.texel; {
		case c.absent[i] || texels < leastCaster:
		case texels < stampBelow && model.Leafy:
			b.stamp(c.stamps[model], at, c.areas[i])
		default:
			if !drawn {
				b.placePlate()
				drawn = true
			}
			b.plate.Draw(b.pictures, c.sun, model.Shadow, model.Shadow.Blocks, at)
		}
	}
	if drawn {
		b.printPlate()
	}
}

// landing returns where the ray through a texel is at height zero.
func (b *baker) landing(x, y int) geom.Vec2 {
	at := geom.V2(b.low.X+(float64(x)+0.5)*b.texel, b.low.Y+(float64(y)+0.5)*b.texel)
	return b.casters.sun.Land(at.At(float64(b.height[y*blockSize+x])))
}

func (b *baker) stamp(outline *shadow.Mask, at geom.Transform, within area) {
	index := func(metres float64) int { return int(geom.Clamp(metres/b.texel, 0, blockSize-1)) }
	x0, x1 := index(float64(within.low.X)-b.low.X), index(float64(within.high.X)-b.low.X)
	y0, y1 := index(float64(within.low.Y)-b.low.Y), index(float64(within.high.Y)-b.low.Y)
	origin, shrink := b.casters.sun.Land(at.Position), 1/at.Scale
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			b.shade[y*blockSize+x] *= 1 - outline.Cover(b.landing(x, y).Sub(origin).Scale(shrink))
		}
	}
}

// placePlate covers the block's ground. The plate's texels lie on a grid that neighbouring blocks share.
func (b *baker) placePlate() {
	landed := geom.NoBounds()
	b.eachNode(func(i int, at geom.Vec2) {
		landed = landed.Include(b.casters.sun.Land(at.At(float64(b.heightAt[i]))).At(0))
	})
	texel, extent := max(b.texel, shadowTexel), landed.Size()
	for max(extent.X, extent.Y) > texel*maxPlateSide {
		texel *= 2
	}
	const border = 2 // texels, for filtering
	p := &b.plate
	p.Origin = geom.V2(math.Floor(landed.Min.X/texel)-border, math.Floor(landed.Min.Y/texel)-border).Scale(texel)
	p.Scale, p.Sign = geom.V2(1/texel, 1/texel), 1
	p.Reset(int(extent.X/texel)+2*border+2, int(extent.Y/texel)+2*border+2)
}

func (b *baker) printPlate() {
	p := &b.plate
	for i := range b.shade {
		at := b.landing(i%blockSize, i/blockSize).Sub(p.Origin)
		u, v := float32(at.X*p.Scale.X-0.5), float32(at.Y*p.Scale.Y-0.5)
		x, y, ground := int(u), int(v), b.height[i]+shadowBias
		fu, fv := u-float32(x), v-float32(y)
		across := func(pair []float32) (lit float32) {
			if pair[0] < ground {
				lit = 1 - fu
			}
			if pair[1] < ground {
				lit += fu
			}
			return lit
		}
		first := y*p.Width + x
		b.shade[i] *= across(p.Heights[first:first+2])*(1-fv) + across(p.Heights[first+p.Width:first+p.Width+2])*fv
	}
}
