package shadow

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// maskBorder is the empty texels round a mask, into which its edge blurs.
	maskBorder = 2
	// fallSteps is the number of steps in which a mask holds the height of its caster.
	fallSteps = 1<<16 - 1
	// fallBias, in metres, keeps a flat thing from shading itself through rounding.
	fallBias = 0.004
)

// Mask is the soft outline of one thing from the sun, in the form of [kernel.Shadow].
type Mask struct {
	Texels []uint32
	Size   int
	// Origin is where the centre of the first texel lands, and Scale the texels in a metre.
	Origin, Scale geom.Vec2
	// Top is the height at which the fall is zero, and FallScale the steps of fall in a metre.
	Top, FallScale float64
}

// Draw makes the mask of a placed mesh that lands within a footprint.
func (m *Mask) Draw(p *Map, pictures *atlas.Atlas, sun Sun, caster *mesh.Mesh, blocks []kernel.VertexBlock, at geom.Transform, footprint geom.Bounds) {
	extent := footprint.Size().Max(geom.V3(fallBias, fallBias, fallBias))
	inner := float64(m.Size - 2*maskBorder)
	m.Scale = geom.V2(inner/extent.X, inner/extent.Y)
	m.Top, m.FallScale = footprint.Max.Z, fallSteps/(extent.Z+2*fallBias)
	texel := geom.V2(1/m.Scale.X, 1/m.Scale.Y)

	p.Reset(m.Size, m.Size)
	p.Origin, p.Scale, p.Sign = footprint.Min.XY().Sub(texel.Scale(maskBorder)), m.Scale, -1
	p.Draw(pictures, sun, caster, blocks, at)
	m.Origin = p.Origin.Add(texel) // each texel of the mask lies between four of the shadow map's
	m.blurAndPack(p)
}

// blurAndPack blurs the shadow map, and packs each texel with its neighbours.
func (m *Mask) blurAndPack(p *Map) {
	size := m.Size
	m.Texels = slices.Grow(m.Texels[:0], size*size)[:size*size]
	texels := m.Texels
	top, scale := float32(m.Top+fallBias), float32(m.FallScale)
	for i, depth := range p.Heights {
		texels[i] = 0
		if depth != Clear {
			texels[i] = uint32(max(0, min(fallSteps, int32((top+depth)*scale))))<<16 | 1
		}
	}
	// Each pass adds the texel to the right, then the one below, and keeps the greatest fall.
	// The border is empty, so running on from the end of a row does no harm.
	merge := func(step, shift int) {
		for i, other := range texels[step:] {
			texels[i] = max(texels[i], other)&^0xFFFF | (texels[i]+other<<shift)&0xFFFF
		}
	}
	merge(1, 0)
	merge(size, 0)
	for i, texel := range texels {
		texels[i] = texel&^0xFFFF | texel&7*15/4
	}
	merge(1, 4)
	merge(size, 8)
}

// Cover returns how much of the sun texel i hides, from 0 to 1.
func (m *Mask) Cover(i int) float32 { return float32(m.Texels[i]&15) / 15 }
