// Package crew shares numbered jobs among the cores without allocating.
package crew

import (
	"sync"
	"sync/atomic"
)

// Crew is a number of workers. It keeps no goroutine between runs, so it needs no closing.
type Crew struct {
	helpers []func()
	work    func(worker, job int)
	jobs    int64
	next    atomic.Int64
	done    sync.WaitGroup
}

// New returns a crew of at least one worker.
func New(workers int) *Crew {
	c := &Crew{}
	for worker := 1; worker < workers; worker++ {
		c.helpers = append(c.helpers, func() {
			defer c.done.Done()
			c.drain(worker)
		})
	}
	return c
}

// Size returns the number of workers.
func (c *Crew) Size() int { return len(c.helpers) + 1 }

// Run does jobs 0 to jobs-1, starting them in order, and returns when all are done.
// The caller is worker 0, and no worker does two jobs at once.
func (c *Crew) Run(jobs int, work func(worker, job int)) {
	c.work, c.jobs = work, int64(jobs)
	c.next.Store(0)
	for _, helper := range c.helpers[:max(0, min(len(c.helpers), jobs-1))] {
		c.done.Add(1)
		go helper()
	}
	c.drain(0)
	c.done.Wait()
}

func (c *Crew) drain(worker int) {
	for job := c.next.Add(1) - 1; job < c.jobs; job = c.next.Add(1) - 1 {
		c.work(worker, int(job))
	}
}
