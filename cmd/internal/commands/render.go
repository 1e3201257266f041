package commands

import (
	"errors"
	"image"
	"math"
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
)

type renderCommand struct {
	Level  string `arg:"" help:"A .scn, .grf or level .toml, a folder that holds one level, or a name such as base:valley."`
	Output string `short:"o" required:"" placeholder:"F.png" help:"Write the picture here."`
	session.Flags
	At          *cli.Point   `placeholder:"X,Y,Z" help:"Put the eye here, in metres (default: the player's)."`
	Heading     *cli.Degrees `placeholder:"D" help:"Look this many degrees anticlockwise from +Y (default: as the player does)."`
	Pitch       *cli.Degrees `placeholder:"D" help:"Look up by this many degrees, from -90 to 90 (default: as the player does)."`
	FOV         cli.Degrees  `default:"60" placeholder:"D" help:"Vertical field of view, in degrees (default ${default})."`
	Size        cli.Size     `default:"1280x720" placeholder:"WxH" help:"Size of the picture (default ${default})."`
	Load        string       `placeholder:"FILE" help:"Start from this saved game."`
	Ticks       cli.Count    `placeholder:"N" help:"Run this many ticks first, at 60 to the second."`
	Frames      cli.Count    `default:"1" placeholder:"N" help:"Draw this many frames, turning 0.1 degrees each, and keep the last."`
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
	cycad render base:valley -o last.png --frames 100 --json`
}

func (c *renderCommand) Validate() error {
	err := errors.Join(checkFOV(c.FOV), cli.Within("--frames", c.Frames, 1, maxFrames))
	if c.Pitch != nil {
		err = errors.Join(err, cli.Within("--pitch", *c.Pitch, -90, 90))
	}
	return err
}

func checkFOV(fov cli.Degrees) error { return cli.Within("--fov", fov, 1, 170) }

func (c *renderCommand) Run(out *cli.Streams, added extensions) error {
	if c.Output == "" {
		return errors.New("--output needs a file name")
	}
	if err := cli.CheckOutputs(c.Output); err != nil {
		return err
	}
	progress, finishProgress := out.Progress()
	defer finishProgress()
	run, err := session.Open(session.Setup{Level: c.Level, Flags: c.Flags, Extensions: added, Load: c.Load, Progress: progress}, out)
	if err != nil {
		return err
	}
	defer run.Close()
	for tick := range c.Ticks {
		run.Step(ecs.Input{})
		progress("Simulating", float64(tick)/float64(c.Ticks))
	}

	picture := image.NewRGBA(image.Rect(0, 0, c.Size.Width, c.Size.Height))
	report := c.draw(picture, run, progress)
	finishProgress()
	if err := cli.WritePNG(c.Output, picture); err != nil {
		return err
	}
	if c.JSON {
		return out.JSON(report)
	}
	out.Printf("%s: %dx%d, %d triangles, %.1f ms a frame (%s)\n",
		c.Output, c.Size.Width, c.Size.Height, report.Triangles, report.FrameMS, report.Kernel)
	return nil
}

func (c *renderCommand) draw(picture *image.RGBA, run *session.Session, progress func(string, float64)) renderReport {
	options := c.Options()
	options.NoOcclusion = c.NoOcclusion
	renderer := render.New(run.World.Level, options)
	watcher := run.Watch()
	times := make([]time.Duration, c.Frames)
	var stats render.Stats
	for frame := range times {
		progress("Drawing", float64(frame)/float64(len(times)))
		began := time.Now()
		stats = renderer.Draw(picture, c.scene(watcher, geom.Radians(turnPerFrame*float64(frame))))
		times[frame] = time.Since(began)
	}
	return renderReport{
		FrameMS: cli.Median(times), Triangles: stats.Triangles, Kernel: renderer.Kernel(),
		Objects: stats.Objects, Culled: stats.Culled, Occluded: stats.Occluded,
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
	scene.Camera.Rotation, scene.Camera.FOV = geom.Orient(heading+turn, pitch, 0), c.FOV.Radians()
	scene.Wireframe = c.Wireframe
	return scene
}
