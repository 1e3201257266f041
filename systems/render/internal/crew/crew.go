// Package crew shares numbered jobs among the cores without allocating.
package crew

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Crew is a number of workers. It keeps no goroutine unless it is rallied, so it needs no closing.
//
// Workers wait for each other awake. A core that has gone to sleep can take longer to wake than a job does.
type Crew struct {
	helpers []*helper
	rallied atomic.Bool

	// Work and jobs may be read only by a worker that has claimed a job.
	work                  func(worker, job int)
	jobs                  int64
	unclaimed, unfinished atomic.Int64
}

// helper is a worker other than the caller.
type helper struct {
	running atomic.Bool
	run     func()
}

// New returns a crew of at least one worker.
func New(workers int) *Crew {
	c := &Crew{}
	for worker := 1; worker < workers; worker++ {
		h := &helper{}
		h.run = func() {
			for c.drain(worker); c.rallied.Load(); c.drain(worker) {
				await(func() bool { return c.unclaimed.Load() > 0 || !c.rallied.Load() })
			}
			h.running.Store(false)
		}
		c.helpers = append(c.helpers, h)
	}
	return c
}

// Size returns the number of workers.
func (c *Crew) Size() int { return len(c.helpers) + 1 }

// Rally keeps the workers awake between runs, until [Crew.Dismiss].
func (c *Crew) Rally() {
	c.rallied.Store(true)
	c.wake()
}

// Dismiss lets the workers go.
func (c *Crew) Dismiss() { c.rallied.Store(false) }

func (c *Crew) wake() {
	for _, h := range c.helpers {
		if h.running.CompareAndSwap(false, true) {
			go h.run()
		}
	}
}

// Run does jobs 0 to jobs-1, starting them in order, and returns when all are done.
// The caller is worker 0, and no worker does two jobs at once.
func (c *Crew) Run(jobs int, work func(worker, job int)) {
	c.work, c.jobs = work, int64(jobs)
	c.unfinished.Store(c.jobs)
	c.unclaimed.Store(c.jobs)
	c.wake()
	c.drain(0)
	await(func() bool { return c.unfinished.Load() == 0 })
}

// patience is how long a worker waits before it lets other goroutines run, which is longer than most jobs take.
// One that yields may be moved to another thread, and be kept from its core for milliseconds.
const patience = 500 * time.Microsecond

func await(ready func() bool) {
	for began := time.Now(); !ready(); {
		if time.Since(began) > patience {
			runtime.Gosched()
		}
	}
}

func (c *Crew) drain(worker int) {
	for left := c.unclaimed.Load(); left > 0; left = c.unclaimed.Load() {
		if c.unclaimed.CompareAndSwap(left, left-1) {
			c.work(worker, int(c.jobs-left))
			c.unfinished.Add(-1)
		}
	}
}
