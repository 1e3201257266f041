package raster

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// bins are the triangles of one pass, by tile. All lie in one array, which a counting sort fills, so a tile's
// are close together and no bin has memory of its own to grow.
type bins struct {
	// first is the first tile that has any, and starts the place in sorted of each bin from that one to the last.
	first   int
	starts  []uint32
	sorted  []kernel.Ref
	entries []kernel.Entry
}

func (b *bins) reset(screen Screen) {
	room := entriesPerTile * screen.roomTiles()
	b.entries, b.sorted, b.starts = slices.Grow(b.entries[:0], room), slices.Grow(b.sorted[:0], room), slices.Grow(b.starts[:0], screen.Tiles()+2)
}

func (b *bins) sort() {
	if len(b.entries) == 0 {
		return
	}
	first, last := uint32(math.MaxUint32), uint32(0)
	for _, e := range b.entries {
		first, last = min(first, e.Tile), max(last, e.Tile)
	}
	starts := b.starts[:last-first+3]
	clear(starts)
	counts, next, total := starts[2:], starts[1:], uint32(0)
	for _, e := range b.entries {
		counts[e.Tile-first]++
	}
	for i, count := range counts {
		total += count
		counts[i] = total
	}
	sorted := slices.Grow(b.sorted, len(b.entries))[:len(b.entries)]
	for _, e := range b.entries {
		sorted[next[e.Tile-first]] = e.Ref
		next[e.Tile-first]++
	}
	b.first, b.starts, b.sorted = int(first), starts[:len(starts)-1], sorted
}

func (b *bins) of(tile int) []kernel.Ref {
	if i := tile - b.first; i >= 0 && i+1 < len(b.starts) {
		return b.sorted[b.starts[i]:b.starts[i+1]]
	}
	return nil
}
