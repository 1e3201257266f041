package main

import (
	"image"
	"runtime"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/systems/render"
)

// settlingFrames are drawn of each view before any is timed, for the ground round it to be baked.
const settlingFrames = 30

// compareFlags go with every command that times two ways of drawing.
type compareFlags struct {
	Frames cli.Count `default:"41" placeholder:"N" help:"Time this many frames of each view in each way (default ${default})."`
	Size   cli.Size  `default:"1280x720" placeholder:"WxH" help:"Size of the pictures (default ${default})."`
	JSON   bool      `help:"Print the report as JSON."`
}

func (f *compareFlags) Validate() error { return cli.Within("--frames", f.Frames, 1, maxFrames) }

// variant is one way to draw a view.
type variant struct {
	renderer *render.Renderer
	scene    *render.Scene
}

// variantResult is how a variant did.
type variantResult struct {
	// FrameMS is the median wall time.
	FrameMS   float64 `json:"frame_ms"`
	Triangles int     `json:"triangles"`
}

// compare times two variants, which take turns frame by frame so that whatever else the machine does slows both.
func (f *compareFlags) compare(a, b variant) (first, second variantResult) {
	picture := blankPicture(f.Size)
	for range min(settlingFrames, f.Frames) {
		first.Triangles, second.Triangles = a.renderer.Draw(picture, a.scene).Triangles, b.renderer.Draw(picture, b.scene).Triangles
	}
	runtime.GC() // so that neither pays for the garbage of loading

	var firstTimes, secondTimes []time.Duration
	for range f.Frames {
		firstTimes = append(firstTimes, timed(func() { a.renderer.Draw(picture, a.scene) }))
		secondTimes = append(secondTimes, timed(func() { b.renderer.Draw(picture, b.scene) }))
	}
	first.FrameMS, second.FrameMS = cli.Median(firstTimes), cli.Median(secondTimes)
	return first, second
}

// sceneFrom returns a game as it is seen from a view.
func sceneFrom(run *session.Session, v *view) *render.Scene {
	return v.show(run.Watch().Scene(1, 0, 0))
}

func blankPicture(size cli.Size) *image.RGBA {
	return image.NewRGBA(image.Rect(0, 0, size.Width, size.Height))
}
