package main

import (
	"image"
	"runtime"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/pace"
	"github.com/cycad-engine/cycad/systems/render"
)

// midTick is the moment that each frame shows. A window's frames fall between ticks, and so pay for blending.
const midTick = 0.5

// frameLoop does for each frame what the game's window does, but for showing the picture and playing the sound.
type frameLoop struct {
	run        *session.Session
	watcher    *render.Watcher
	listener   *foley.Listener
	thread     *pace.RenderThread
	pipelining pace.Pipelining
	// inTurn keeps ticks, and the decoding of recordings, from ever overlapping with drawing.
	inTurn  bool
	picture *image.RGBA
	samples [2 * foley.TickFrames]float32
	memory  runtime.MemStats
}

// frameCost is what one frame took.
type frameCost struct {
	whole, simulation, sound, drawing time.Duration
	// overlapped is set if the tick ran during the drawing. If not, allocations counts those of drawing and mixing.
	overlapped  bool
	allocations uint64
}

func newFrameLoop(run *session.Session, options render.Options, size cli.Size, inTurn bool) *frameLoop {
	l := &frameLoop{
		run: run, watcher: run.Watch(), listener: run.Listen(), inTurn: inTurn,
		thread: pace.NewRenderThread(render.New(run.World.Level, options)), picture: blankPicture(size),
	}
	l.listener.Live = !inTurn
	return l
}

// frame runs a tick and mixes its sound, and draws if asked to. As on the game's audio thread, mixing goes on during drawing.
func (l *frameLoop) frame(input ecs.Input, draw bool) (cost frameCost, err error) {
	simulate := func() {
		cost.simulation = timed(func() { err = l.tick(input) })
		cost.sound = timed(l.listener.Listen)
	}
	if !draw {
		simulate()
		l.mix()
		return cost, err
	}
	cost.overlapped = l.pipelining.On() && !l.inTurn
	if cost.overlapped {
		cost.whole = timed(func() { l.drawDuring(&cost, simulate) })
	} else {
		cost.whole = timed(simulate)
		before := l.allocations()
		cost.whole += timed(func() { l.drawDuring(&cost, func() {}) })
		cost.allocations = l.allocations() - before
	}
	l.pipelining.Observe(cost.whole, cost.simulation)
	return cost, err
}

// drawDuring draws the game as it is, and meanwhile does some work and then mixes.
func (l *frameLoop) drawDuring(cost *frameCost, work func()) {
	cost.drawing = timed(func() {
		scene := l.watcher.Scene(midTick, 0, 0)
		scene.Hurried = true
		l.thread.Start(l.picture, scene)
	})
	work()
	cost.sound += timed(l.mix)
	_, took := l.thread.Wait()
	cost.drawing += took
}

func (l *frameLoop) tick(input ecs.Input) (err error) {
	l.run.Step(input)
	l.watcher.Capture()
	if len(ecs.SafeCheckpoints.Read(l.run.World)) > 0 {
		_, err = l.run.Snapshot() // the game writes it in the background
	}
	return err
}

func (l *frameLoop) mix() { l.listener.Render(l.samples[:]) }

// allocations returns the number that the program has made.
func (l *frameLoop) allocations() uint64 {
	runtime.ReadMemStats(&l.memory)
	return l.memory.Mallocs
}
