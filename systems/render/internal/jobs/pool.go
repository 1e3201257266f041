// Package jobs is a job pool that shares numbered jobs among the cores without allocating.
package jobs

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Pool is a number of workers. It keeps no goroutine unless it is spinning, so it needs no closing.
//
// Workers spin while they wait for each other. A core that has gone to sleep can take longer to wake than a job does.
type Pool struct {
	helpers  []*helper
	spinning atomic.Bool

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

// New returns a pool of at least one worker.
func New(workers int) *Pool {
	p := &Pool{}
	for worker := 1; worker < workers; worker++ {
		h := &helper{}
		h.run = func() {
			p.drain(worker)
			for p.spinning.Load() {
				await(func() bool { return p.unclaimed.Load() > 0 || !p.spinning.Load() })
				p.drain(worker)
			}
			h.running.Store(false)
		}
		p.helpers = append(p.helpers, h)
	}
	return p
}

// Size returns the number of workers.
func (p *Pool) Size() int { return len(p.helpers) + 1 }

// Spin keeps the workers busy-waiting between runs, until [Pool.Park].
func (p *Pool) Spin() {
	p.spinning.Store(true)
	p.wake()
}

// Park lets the workers' goroutines end once they are idle.
func (p *Pool) Park() { p.spinning.Store(false) }

func (p *Pool) wake() {
	for _, h := range p.helpers {
		if h.running.CompareAndSwap(false, true) {
			go h.run()
		}
	}
}

// Run does jobs 0 to jobs-1, starting them in order, and returns when all are done.
// The caller is worker 0, and no worker does two jobs at once.
func (p *Pool) Run(jobs int, work func(worker, job int)) {
	p.work, p.jobs = work, int64(jobs)
	p.unfinished.Store(p.jobs)
	p.unclaimed.Store(p.jobs)
	p.wake()
	p.drain(0)
	await(func() bool { return p.unfinished.Load() == 0 })
}

// spinTime is how long a worker waits before it lets other goroutines run, which is longer than most jobs take.
// One that yields may be moved to another thread, and be kept from its core for milliseconds.
const spinTime = 500 * time.Microsecond

func await(ready func() bool) {
	for began := time.Now(); !ready(); {
		if time.Since(began) > spinTime {
			runtime.Gosched()
		}
	}
}

func (p *Pool) drain(worker int) {
	for left := p.unclaimed.Load(); left > 0; left = p.unclaimed.Load() {
		if p.unclaimed.CompareAndSwap(left, left-1) {
			p.work(worker, int(p.jobs-left))
			p.unfinished.Add(-1)
		}
	}
}
