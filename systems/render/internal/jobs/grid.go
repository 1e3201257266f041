package jobs

import "sync/atomic"

// Grid shares the squares of a grid among workers, row by row. Each has a band of columns, so that what
// its squares have in common stays in its own cache, and helps with another's when that falls a row behind.
type Grid struct {
	bands []band
	rows  int
}

type band struct {
	first, width int
	claimed      atomic.Int64
	_            [40]byte // a cache line of its own
}

// Reset starts a grid for some workers.
func (g *Grid) Reset(columns, rows, workers int) {
	count := min(workers, columns)
	if len(g.bands) != count {
		g.bands = make([]band, count)
	}
	g.rows = rows
	for i := range g.bands {
		b := &g.bands[i]
		b.first = i * columns / count
		b.width = (i+1)*columns/count - b.first
		b.claimed.Store(0)
	}
}

// Claim gives a worker a square, until none is left. All those of the rows before it have been claimed.
func (g *Grid) Claim(worker int) (column, row int, ok bool) {
	for {
		var least *band
		var next int64
		row = g.rows
		for i := range g.bands {
			b := &g.bands[(worker+i)%len(g.bands)]
			if claimed := b.claimed.Load(); int(claimed)/b.width < row {
				least, next, row = b, claimed, int(claimed)/b.width
			}
		}
		if least == nil {
			return 0, 0, false
		}
		if least.claimed.CompareAndSwap(next, next+1) {
			return least.first + int(next)%least.width, row, true
		}
	}
}
