package lamp

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// picture holds the texels of a [kernel.DepthMap].
type picture struct {
	depths []float32
	// drawn has a bit for each patch in which anything is, laid out as the map's Occupied. The others are for its first row and its first column.
	drawn, firstRows, firstColumns [kernel.Lanes]uint32
}

// reset makes it ready to be drawn afresh, with some rows.
func (p *picture) reset(rows int) {
	*p = picture{depths: slices.Grow(p.depths[:0], rows*kernel.MapStride)[:rows*kernel.MapStride]}
}

// store copies a tile's depth to a place.
func (p *picture) store(t *kernel.Tile, left, top int) {
	for y := range kernel.TileHeight {
		row := (*[kernel.TileWidth]float32)(p.depths[(top+y)*kernel.MapStride+left:])
		blocks := (*[2*kernel.TileWidth - kernel.BlockWidth]float32)(t.Depth[kernel.PixelIndex(0, y):])
		bit := uint32(1) << 31 >> ((top + y) >> kernel.PatchRowBits)
		for patch := 0; patch < kernel.TileWidth; patch += 1 << kernel.PatchColumnBits {
			var found uint32
			for x := patch; x < patch+1<<kernel.PatchColumnBits; x += kernel.BlockWidth {
				run := [kernel.BlockWidth]float32(blocks[2*x:])
				*(*[kernel.BlockWidth]float32)(row[x:]) = run
				found |= math.Float32bits(run[0]) | math.Float32bits(run[1]) | math.Float32bits(run[2]) | math.Float32bits(run[3])
			}
			i, isFirst := (left+patch)>>kernel.PatchColumnBits, y%(1<<kernel.PatchRowBits) == 0
			note := func(bits *uint32, anything bool) {
				if isFirst {
					*bits &^= bit
				}
				if anything {
					*bits |= bit
				}
			}
			note(&p.drawn[i], found != 0)
			note(&p.firstRows[i], isFirst && found != 0)
			note(&p.firstColumns[i], row[patch] != 0)
		}
	}
}

// occupied returns the patches that have anything in them, or in the first column or row after them, which filtering reads too.
func (p *picture) occupied() (all [kernel.Lanes]uint32) {
	for i := range all {
		all[i] = p.drawn[i] | p.firstRows[i]<<1
		if i+1 < len(all) {
			all[i] |= p.firstColumns[i+1] | (p.firstColumns[i+1]&p.firstRows[i+1])<<1
		}
	}
	return all
}
