package commands

import (
	"errors"
	"image"
	"image/jpeg"
	"io"
	"math"
	"path/filepath"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// turnPerFrame, in degrees, makes each of several frames a new picture.
	turnPerFrame = 0.1
	maxFrames    = 100_000
	jpegQuality  = 88
)

type renderCommand struct {
	Level  string `arg:"" help:"${level}"`
	Output string `short:"o" required:"" placeholder:"F.png" help:"Write the picture here: a PNG, a .jpg or an animated .gif."`
	session.Flags
	At          *cli.Point   `placeholder:"X,Y,Z" help:"Put the eye here, in metres (default: the player's)."`
	Heading     *cli.Degrees `placeholder:"D" help:"Look this many degrees anticlockwise from +Y (default: as the player does)."`
	Pitch       *cli.Degrees `placeholder:"D" help:"Look up by this many degrees, from -90 to 90 (default: as the player does)."`
	FOV         *cli.Degrees `placeholder:"D" help:"Vertical field of view, in degrees (default 60, or that of the game's camera)."`
	Size        *cli.Size    `placeholder:"WxH" help:"Size of the picture (default 1280x720, or 640x360 for a GIF)."`
	Load        string       `placeholder:"FILE" help:"Start from this saved game."`
	Replay      string       `placeholder:"FILE" help:"Take the player's input from this replay."`
	Pilot       string       `placeholder:"FILE" help:"Let this Lua script work the player's controls."`
	Ticks       cli.Count    `placeholder:"N" help:"Run this many ticks first, at 60 to the second."`
	Frames      cli.Count    `default:"1" placeholder:"N" help:"Draw this many frames, turning 0.1 degrees each, and keep the last."`
	Seconds     *cli.Count   `placeholder:"N" help:"Length of a GIF, which starts after --ticks (default 5)."`
	FPS         *cli.Count   `placeholder:"N" help:"Frames a second in a GIF: a divisor of 60, up to 30 (default 15)."`
	NoOcclusion bool         `help:"Draw even what occluders and hills hide. The picture should be the same."`
	Wireframe   bool         `help:"Show the edges of triangles."`
	session.RendererFlags
	JSON bool `help:"Print the report as JSON."`
}

// renderReport is what render prints. Other programs read it, so fields are added but never changed.
type renderReport struct {
	FrameMS   float64 `json:"frame_ms"`
	Triangles int     `json:"triangles"`
	Kernel    string  `json:"kernel"`
	Objects   int     `json:"objects"`
	Culled    int     `json:"culled"`
	Occluded  int     `json:"occluded"`
}

func (*renderCommand) Help() string {
	return `Z is up. It needs no display and no graphics card.

Examples:

	cycad render base:valley -o valley.png
	cycad render base:valley -o above.png --at 0,-60,80 --heading -20 --pitch -35
	cycad render base:valley -o last.png --frames 100 --json
	cycad render base:valley -o walk.gif --replay walk.replay --ticks 600 --seconds 4`
}

func (c *renderCommand) Validate() error {
	err := errors.Join(cli.Within("--frames", c.Frames, 1, maxFrames), checkOneInput(c.Pilot, c.Replay), c.checkGIF())
	if c.FOV != nil {
		err = errors.Join(err, checkFOV(*c.FOV))
	}
	if c.Pitch != nil {
		err = errors.Join(err, cli.Within("--pitch", *c.Pitch, -90, 90))
	}
	return err
}

func checkFOV(fov cli.Degrees) error { return cli.Within("--fov", fov, 1, 170) }

func (c *renderCommand) Run(out *cli.Streams) error {
	if c.Output == "" {
		return errors.New("--output needs a file name")
	}
	progress, finishProgress := out.Progress()
	defer finishProgress()
	setup := session.Setup{Level: c.Level, Flags: c.Flags, Load: c.Load, Replay: c.Replay, Progress: progress}
	if err := out.CheckOutputs(c.output()); err != nil {
		return err
	}
	run, err := session.Open(setup, out)
	if err != nil {
		return err
	}
	defer run.Close()
	nameDefaultKeys(run)
	if err := out.CheckOutputs(c.output()); err != nil { // now against what the level has read
		return err
	}
	step := func() error { run.Step(ecs.Input{}); return nil }
	if c.Pilot != "" {
		pilot, err := run.Scripts().Pilot(c.Pilot)
		if err != nil {
			return err
		}
		defer pilot.Close()
		step = func() error { run.Step(pilot.Input()); return pilot.Err() }
	}
	for tick := range c.Ticks {
		if err := step(); err != nil {
			return err
		}
		progress("Simulating", float64(tick)/float64(c.Ticks))
	}

	options := c.Options()
	options.NoOcclusion = c.NoOcclusion
	timer := &frameTimer{renderer: render.New(run.World.Level, options), watcher: run.Watch(), progress: progress}
	if c.wantsGIF() {
		err = c.writeGIF(out, timer, step)
	} else {
		err = c.writeStill(out, timer)
	}
	finishProgress()
	if err != nil {
		return err
	}
	report := timer.report()
	if c.JSON {
		return out.JSON(report)
	}
	out.Printf("%s: %dx%d, %d triangles, %.1f ms a frame (%s)\n",
		c.Output, c.size().Width, c.size().Height, report.Triangles, report.FrameMS, report.Kernel)
	return nil
}

func (c *renderCommand) size() cli.Size {
	switch {
	case c.Size != nil:
		return *c.Size
	case c.wantsGIF():
		return cli.Size{Width: 640, Height: 360}
	default:
		return cli.Size{Width: 1280, Height: 720}
	}
}

func (c *renderCommand) extension() string { return strings.ToLower(filepath.Ext(c.Output)) }

func (c *renderCommand) wantsJPEG() bool { return c.extension() == ".jpg" || c.extension() == ".jpeg" }

func (c *renderCommand) output() cli.Output {
	switch {
	case c.wantsGIF():
		return cli.GIF.At(c.Output)
	case c.wantsJPEG():
		return cli.JPEG.At(c.Output)
	default:
		return cli.PNG.At(c.Output)
	}
}

func (c *renderCommand) writeStill(out *cli.Streams, timer *frameTimer) error {
	picture := image.NewRGBA(image.Rect(0, 0, c.size().Width, c.size().Height))
	for frame := range int(c.Frames) {
		timer.draw(picture, c.scene(timer.watcher, geom.Radians(turnPerFrame*float64(frame))), int(c.Frames))
	}
	if !c.wantsJPEG() {
		return out.WritePNG(c.Output, picture)
	}
	return out.WriteFile(c.output(), func(w io.Writer) error { return jpeg.Encode(w, picture, &jpeg.Options{Quality: jpegQuality}) })
}

// frameTimer draws frames, and keeps what the report says of them.
type frameTimer struct {
	renderer *render.Renderer
	watcher  *render.Watcher
	progress func(stage string, done float64)
	times    []time.Duration
	last     render.Stats
}

// draw draws the next of so many frames.
func (s *frameTimer) draw(picture *image.RGBA, scene *render.Scene, frames int) {
	s.progress("Drawing", float64(len(s.times))/float64(frames))
	began := time.Now()
	s.last = s.renderer.Draw(picture, scene)
	s.times = append(s.times, time.Since(began))
}

func (s *frameTimer) report() renderReport {
	return renderReport{
		FrameMS: cli.Median(s.times), Triangles: s.last.Triangles, Kernel: s.renderer.Kernel(),
		Objects: s.last.Objects, Culled: s.last.Culled, Occluded: s.last.Occluded,
	}
}

// scene returns the view that the flags ask for, turned further by some radians.
func (c *renderCommand) scene(watcher *render.Watcher, turn float64) *render.Scene {
	scene := watcher.Scene(1, 0, 0)
	heading, pitch := scene.Camera.Rotation.Heading(), math.Asin(geom.Clamp(scene.Camera.Rotation.Forward().Z, -1, 1))
	if c.Heading != nil {
		heading = c.Heading.Radians()
	}
	if c.Pitch != nil {
		pitch = c.Pitch.Radians()
	}
	if c.At != nil {
		session.LeavePlayer(scene, c.At.Vec3)
	}
	if c.Heading != nil || c.Pitch != nil {
		scene.Camera.Rotation = geom.Orient(heading, pitch, 0)
	}
	scene.Camera.Rotation = geom.Yaw(turn).Mul(scene.Camera.Rotation)
	if c.FOV != nil {
		scene.Camera.FOV = c.FOV.Radians()
	}
	scene.Wireframe = c.Wireframe
	return scene
}
