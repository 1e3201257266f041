package jobs

import (
	"sync/atomic"
	"testing"
)

func TestEachJobIsDoneOnceAndNoWorkerDoesTwoAtOnce(t *testing.T) {
	c := New(4)
	busy := make([]atomic.Bool, c.Size())
	for round := range 2000 {
		if round%5 == 0 {
			c.Spin()
		} else if round%5 == 3 {
			c.Park()
		}
		done := make([]int, round%17)
		c.Run(len(done), func(worker, job int) {
			if busy[worker].Swap(true) {
				t.Errorf("worker %d has two jobs", worker)
			}
			done[job]++
			busy[worker].Store(false)
		})
		for job, times := range done {
			if times != 1 {
				t.Fatalf("in round %d, job %d was done %d times", round, job, times)
			}
		}
	}
}
