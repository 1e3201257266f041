package ground

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// sketch is a block that there is no time to bake, and is enlarged from a coarser level meanwhile.
type sketch struct {
	block
	// from is the level, or [noLevel].
	from int
}

// noLevel is coarser than any.
const noLevel = maxLevels

// within returns the block of a coarser level that holds b.
func (b block) within(level int) block {
	return block{level, b.x >> (level - b.level), b.y >> (level - b.level)}
}

// Sketch fills block i of those planned as sketches, once the due ones are baked. Different workers may do so at the same time.
func (g *Ground) Sketch(worker, i int) { g.bakers[worker].sketch(g.sketches[i]) }

func (b *baker) sketch(s sketch) {
	if s.from == noLevel {
		for i := range b.canvas.Colours {
			b.canvas.Colours[i] = atlas.Pack(bare) & 0xFFFFFF
		}
	} else {
		b.enlarge(s)
	}
	b.store(s.block)
}

// enlarge paints the canvas from a copy of the coarser texels, since those of the blocks round them may be anything.
func (b *baker) enlarge(s sketch) {
	coarse, scale := s.within(s.from), 1/float64(int(1)<<(s.from-s.level))
	corner := geom.V2(float64(s.x), float64(s.y)).Scale(scale).Sub(geom.V2(float64(coarse.x), float64(coarse.y))).Scale(blockSize)
	left, top, side := int(corner.X)-1, int(corner.Y)-1, (int(blockSize*scale)+2+kernel.StripWidth)&-kernel.StripWidth
	from, part := b.level(s.from), b.canvas.Colours[:side*side]
	x0, y0 := coarse.corner()
	for y := range side {
		for x := range side {
			part[y*side+x] = from.At(b.pictures.Texels, x0+geom.Clamp(left+x, 0, blockSize-1), y0+geom.Clamp(top+y, 0, blockSize-1))
		}
	}
	copied, _ := kernel.NewLevel(0, blockSize, blockSize)
	copied.Store(b.coarse[:], 0, 0, side, part)
	for i := range b.canvas.Cover {
		b.canvas.Cover[i] = 1
	}
	first, step := corner.Sub(geom.V2(float64(left)-scale/2, float64(top)-scale/2)).Scale(kernel.Subtexels), float32(scale*kernel.Subtexels)
	b.brush = kernel.Brush{
		Level: copied, End: blockSize, Layered: true,
		U: kernel.Gradient{Origin: float32(first.X), East: step}, V: kernel.Gradient{Origin: float32(first.Y), North: step},
	}
	b.kernels.Paint(&b.canvas, &b.brush, b.coarse[:])
}
