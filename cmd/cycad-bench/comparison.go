package main

import (
	"cmp"
	"errors"
	"image"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/cycad-engine/cycad/cmd/cycad-bench/internal/llvmpipe"
	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/weather"
)

const (
	// warmUpFrames are not timed: in them Mesa compiles its shaders and Cycad fills its caches.
	warmUpFrames = 5
	// A moving camera goes runSpeed metres and turns turnRate degrees in a second, and draws a frame for each tick.
	runSpeed, turnRate = 5.0, 30.0
	// uploadEvery is the number of a moving camera's frames for which llvmpipe keeps one view. An upload takes as long as many.
	uploadEvery = 15
)

// timing is how long each renderer takes for a frame.
type timing struct {
	CycadMS    float64 `json:"cycad_ms"`
	LlvmpipeMS float64 `json:"llvmpipe_ms"`
	Ratio      float64 `json:"ratio"`
}

func newTiming(cycadMS, llvmpipeMS float64) timing {
	return timing{cycadMS, llvmpipeMS, llvmpipeMS / cycadMS}
}

// comparison is the renderers on one level.
type comparison struct {
	run               *session.Session
	cycad, unoccluded *render.Renderer
	mesa              *llvmpipe.Renderer
	picture           *image.RGBA
	frames            int
}

func newComparison(run *session.Session, options render.Options, mesa *llvmpipe.Renderer, picture *image.RGBA, frames int) *comparison {
	c := &comparison{run: run, cycad: render.New(run.World.Level, options), mesa: mesa, picture: picture, frames: frames}
	options.NoOcclusion = true
	c.unoccluded = render.New(run.World.Level, options)
	return c
}

// upload hands a scene to llvmpipe, and draws it a few times.
func (c *comparison) upload(scene *render.Scene) (triangles, calls int, err error) {
	batches := c.unoccluded.ExportTriangles(scene, c.picture.Rect.Dx(), c.picture.Rect.Dy())
	for _, batch := range batches {
		triangles += len(batch.Vertices) / 3
	}
	look := weather.At(cmp.Or(scene.Environment, &c.run.World.Level.Environment), scene.Time)
	calls, err = c.mesa.Prepare(batches, scene, &look.Environment)
	if err != nil {
		return 0, 0, err
	}
	for range warmUpFrames {
		c.mesa.Draw()
	}
	debug.FreeOSMemory() // so that neither pays for the garbage of preparing
	return triangles, calls, nil
}

// inTurns returns the median times of a scene that llvmpipe has been handed, and Cycad's triangles.
func (c *comparison) inTurns(cycad *render.Renderer, scene *render.Scene) (medians timing, triangles int) {
	for range warmUpFrames {
		triangles = cycad.Draw(c.picture, scene).Triangles
	}
	var ours, theirs []time.Duration
	for range c.frames {
		theirs = append(theirs, timed(c.mesa.Draw))
		ours = append(ours, timed(func() { cycad.Draw(c.picture, scene) }))
	}
	return newTiming(cli.Median(ours), cli.Median(theirs)), triangles
}

// standing times one view and, if there is a folder, saves its two pictures there under names that start with stem.
func (c *comparison) standing(out *cli.Streams, v *view, folder, stem string) (report viewReport, err error) {
	scene := sceneFrom(c.run, v)
	report.View = v
	report.LlvmpipeTriangles, report.DrawCalls, err = c.upload(scene)
	if err != nil {
		return report, err
	}
	report.Unoccluded, _ = c.inTurns(c.unoccluded, scene)
	report.timing, report.CycadTriangles = c.inTurns(c.cycad, scene)

	mesaPicture, err := c.mesa.Picture()
	if err != nil {
		return report, err
	}
	report.Difference = difference(c.picture, mesaPicture)
	if folder == "" {
		return report, nil
	}
	stem = filepath.Join(folder, stem)
	return report, errors.Join(out.WritePNG(stem+"-cycad.png", c.picture), out.WritePNG(stem+"-llvmpipe.png", mesaPicture))
}

// moving returns the mean times along a run from a view, in which Cycad bakes the ground and redraws shadows.
func (c *comparison) moving(v view) (timing, error) {
	var ours, theirs time.Duration
	watcher := c.run.Watch()
	for frame := -warmUpFrames; frame < c.frames; frame++ {
		c.run.Step(ecs.Input{})
		watcher.Capture()
		v = v.advanced(c.run.World.Level.Terrain, runSpeed*ecs.TickSeconds, turnRate*ecs.TickSeconds)
		scene := v.show(watcher.Scene(1, 0, 0))
		if frame < 0 {
			c.cycad.Draw(c.picture, scene)
			continue
		}
		if frame%uploadEvery == 0 {
			if _, _, err := c.upload(scene); err != nil {
				return timing{}, err
			}
		}
		theirs += timed(c.mesa.Draw)
		ours += timed(func() { c.cycad.Draw(c.picture, scene) })
	}
	return newTiming(milliseconds(ours)/float64(c.frames), milliseconds(theirs)/float64(c.frames)), nil
}

func (c *comparison) drawAlone(views []view) {
	for i := range views {
		scene := sceneFrom(c.run, &views[i])
		for range c.frames {
			c.cycad.Draw(c.picture, scene)
		}
	}
}

// difference returns the mean gap between the colour channels of two opaque pictures of one size.
func difference(a, b *image.RGBA) float64 {
	total := 0
	for i, value := range a.Pix {
		total += int(max(value, b.Pix[i]) - min(value, b.Pix[i]))
	}
	return float64(total) / float64(3*a.Rect.Dx()*a.Rect.Dy())
}
