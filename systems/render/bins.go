package render

import (
	"image"
	"iter"
	"slices"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
)

// tileBins holds small things, such as stars and raindrops, by the tiles that they touch.
type tileBins[T any] struct {
	columns int
	items   []T
	// last has, for each tile, the number of its last entry. Entries count from 1.
	last    []int32
	entries []binEntry
}

type binEntry struct{ item, previous int32 }

func (b *tileBins[T]) reset(screen *raster.Screen) {
	b.columns, b.items, b.entries = screen.Columns, b.items[:0], b.entries[:0]
	b.last = slices.Grow(b.last[:0], screen.Tiles())[:screen.Tiles()]
	clear(b.last)
}

// add keeps an item that may touch some pixels of the screen.
func (b *tileBins[T]) add(item T, pixels image.Rectangle) {
	if pixels.Empty() {
		return
	}
	for row := pixels.Min.Y / kernel.TileHeight; row*kernel.TileHeight < pixels.Max.Y; row++ {
		for column := pixels.Min.X / kernel.TileWidth; column*kernel.TileWidth < pixels.Max.X; column++ {
			last := &b.last[row*b.columns+column]
			b.entries = append(b.entries, binEntry{int32(len(b.items)), *last})
			*last = int32(len(b.entries))
		}
	}
	b.items = append(b.items, item)
}

// in yields the items of a tile, the last added first.
func (b *tileBins[T]) in(tile int) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for at := b.last[tile]; at != 0 && yield(&b.items[b.entries[at-1].item]); {
			at = b.entries[at-1].previous
		}
	}
}
