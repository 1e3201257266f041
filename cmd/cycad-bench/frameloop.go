package main

import (
	"image"
	"runtime"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/internal/systems/foley"
	"github.com/cycad-engine/cycad/systems/render"
)

// midTick is the moment that each frame shows. A window's frames fall between ticks, and so pay for blending.
const midTick = 0.5

// frameLoop does for each frame what the game's window does, but for showing the picture and playing the sound.
type frameLoop struct {
	run      *session.Session
	watcher  *render.Watcher
	listener *foley.Listener
	renderer *render.Renderer
	picture  *image.RGBA
	samples  [2 * foley.TickFrames]float32
	memory   runtime.MemStats
}

// frameCost is what one frame took.
type frameCost struct {
	whole, simulation, sound, drawing time.Duration
	// allocations are those of drawing and mixing.
	allocations uint64
}

func newFrameLoop(run *session.Session, options render.Options, size cli.Size) *frameLoop {
	l := &frameLoop{
		run: run, watcher: run.Watch(), listener: run.Listen(), renderer: render.New(run.World.Level, options), picture: blankPicture(size),
	}
	l.listener.Live = true
	return l
}

// frame runs a tick and mixes its sound, and draws it if asked to.
func (l *frameLoop) frame(input ecs.Input, draw bool) (cost frameCost, err error) {
	cost.simulation = timed(func() { err = l.tick(input) })
	cost.sound = timed(l.listener.Listen)
	if !draw {
		l.mix()
		return cost, err
	}
	before := l.allocations()
	cost.sound += timed(l.mix)
	cost.drawing = timed(func() { l.renderer.Draw(l.picture, l.watcher.Scene(midTick, 0, 0)) })
	cost.allocations = l.allocations() - before
	cost.whole = cost.simulation + cost.sound + cost.drawing
	return cost, err
}

func (l *frameLoop) tick(input ecs.Input) (err error) {
	l.run.Step(input)
	l.watcher.Capture()
	if len(ecs.Checkpoints.Read(l.run.World)) > 0 {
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
