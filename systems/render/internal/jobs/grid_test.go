package jobs

import (
	"sync/atomic"
	"testing"
)

func TestAGridGivesOutEachSquareOnce(t *testing.T) {
	const rows = 9
	for _, c := range []struct{ columns, workers int }{{1, 1}, {7, 3}, {2, 5}} {
		var grid Grid
		grid.Reset(c.columns, rows, c.workers)
		claims := make([]atomic.Int32, c.columns*rows)
		New(c.workers).Run(c.workers, func(worker, _ int) {
			for column, row, ok := grid.Claim(worker); ok; column, row, ok = grid.Claim(worker) {
				claims[row*c.columns+column].Add(1)
			}
		})
		for i := range claims {
			if n := claims[i].Load(); n != 1 {
				t.Errorf("%+v: square %d is claimed %d times", c, i, n)
			}
		}
	}
}

func TestALoneWorkerFinishesEachRowBeforeTheNext(t *testing.T) {
	var grid Grid
	grid.Reset(6, 3, 3)
	for i := range 18 {
		if column, row, _ := grid.Claim(1); row != i/6 || column != (i+2)%6 {
			t.Fatalf("claim %d is column %d of row %d", i, column, row)
		}
	}
}
