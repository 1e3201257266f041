package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/cycad-engine/cycad/cmd/cycad-bench/internal/llvmpipe"
	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// warmUpFrames are not timed: in them Mesa compiles its shaders and Cycad fills its caches.
	warmUpFrames = 5
	defaultViews = 5
	maxViews     = 1000
	maxFrames    = 100_000
)

type renderCommand struct {
	Level string `arg:"" help:"${level}"`
	session.Flags
	View   cli.List[view] `xor:"views" placeholder:"X,Y,Z,HEADING" help:"An eye and its heading in degrees; a pitch may follow. May be repeated."`
	Views  *cli.Count     `xor:"views" placeholder:"N" help:"Use the player's view and seeded standing places, this many in all (default 5)."`
	Frames cli.Count      `default:"21" placeholder:"N" help:"Time this many frames of each view with each renderer (default ${default})."`
	Size   cli.Size       `default:"1280x720" placeholder:"WxH" help:"Size of the pictures (default ${default})."`
	Output string         `short:"o" placeholder:"DIR" help:"Save both pictures of each view here."`
	session.RendererFlags
	NoOcclusion bool   `help:"Turn off Cycad's occlusion culling, which llvmpipe never has."`
	CPUProfile  string `name:"cpuprofile" placeholder:"FILE" help:"After the timing, profile Cycad alone on the same views."`
	JSON        bool   `help:"Print the report as JSON."`
}

func (*renderCommand) Help() string {
	return `The two renderers take turns frame by frame, and each one's median wall time counts. Cycad's time is its whole
frame. llvmpipe is handed the triangles that are in view and face the eye, already lit, sorted, batched and uploaded.
It needs Mesa's OSMesa library (on Debian, libosmesa6).

Examples:

	cycad-bench render base:valley
	cycad-bench render base:valley --view 0,-40,12,-20 --threads 1 --cpuprofile cpu.prof`
}

func (c *renderCommand) Validate() error {
	err := cli.Within("--frames", c.Frames, 1, maxFrames)
	if c.Views != nil {
		err = errors.Join(err, cli.Within("--views", *c.Views, 1, maxViews))
	}
	return err
}

type renderReport struct {
	machine
	Threads  int          `json:"threads"`
	Kernel   string       `json:"kernel"`
	Baseline string       `json:"baseline"`
	Width    int          `json:"width"`
	Height   int          `json:"height"`
	Views    []viewReport `json:"views"`
	// Ratio is the geometric mean of the views' ratios.
	Ratio float64 `json:"ratio"`
}

type viewReport struct {
	View              *view   `json:"view"`
	CycadMS           float64 `json:"cycad_ms"`
	LlvmpipeMS        float64 `json:"llvmpipe_ms"`
	Ratio             float64 `json:"ratio"`
	CycadTriangles    int     `json:"cycad_triangles"`
	LlvmpipeTriangles int     `json:"llvmpipe_triangles"`
	DrawCalls         int     `json:"llvmpipe_draw_calls"`
	// Difference is the mean gap between the two pictures, out of 255.
	Difference float64 `json:"difference"`
}

// comparison is the two renderers on one level.
type comparison struct {
	run     *session.Session
	cycad   *render.Renderer
	mesa    *llvmpipe.Renderer
	picture *image.RGBA
	frames  int
}

func (c *renderCommand) Run(out *cli.Streams) error {
	if err := errors.Join(out.CheckOutputs(cli.Profile.At(c.CPUProfile)), os.MkdirAll(cmp.Or(c.Output, "."), 0o777)); err != nil {
		return err
	}
	options, size := c.Options(), image.Pt(c.Size.Width, c.Size.Height)
	options.Threads, options.NoOcclusion = cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), c.NoOcclusion
	mesa, err := llvmpipe.Open(size, options.Threads)
	if err != nil {
		return err
	}
	defer mesa.Close()
	run, err := session.Open(session.Setup{Level: c.Level, Flags: c.Flags}, out)
	if err != nil {
		return err
	}
	defer run.Close()
	views, err := c.chooseViews(run)
	if err != nil {
		return err
	}

	match := comparison{run, render.New(run.World.Level, options), mesa, image.NewRGBA(image.Rectangle{Max: size}), int(c.Frames)}
	report := renderReport{
		machine: thisMachine(), Threads: options.Threads, Kernel: match.cycad.Kernel(), Baseline: mesa.Name(),
		Width: size.X, Height: size.Y, Ratio: 1,
	}
	progress, finishProgress := out.Progress()
	for i := range views {
		progress("Timing", float64(i)/float64(len(views)))
		result, err := match.compare(out, &views[i], c.Output, fmt.Sprintf("view%d", i+1))
		if err != nil {
			return fmt.Errorf("view %d: %w", i+1, err)
		}
		report.Views = append(report.Views, result)
		report.Ratio *= math.Pow(result.Ratio, 1/float64(len(views)))
	}
	finishProgress()
	if c.CPUProfile != "" {
		if err := profiled(out, c.CPUProfile, func() error { match.drawAlone(views); return nil }); err != nil {
			return err
		}
	}
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

func (c *renderCommand) chooseViews(run *session.Session) ([]view, error) {
	switch {
	case len(c.View) > 0:
		return c.View, nil
	case c.Views != nil:
		return standingViews(run.Game, int(*c.Views))
	default:
		return standingViews(run.Game, defaultViews)
	}
}

func (c *comparison) scene(v *view) *render.Scene {
	scene := c.run.Watch().Scene(1, 0, 0)
	session.LeavePlayer(scene, v.eye)
	scene.Camera.Rotation = v.rotation()
	return scene
}

// compare times one view and, if there is a folder, saves its two pictures there under names that start with stem.
func (c *comparison) compare(out *cli.Streams, v *view, folder, stem string) (viewReport, error) {
	scene, report := c.scene(v), viewReport{View: v}
	for range warmUpFrames {
		report.CycadTriangles = c.cycad.Draw(c.picture, scene).Triangles
	}
	batches := c.cycad.ExportTriangles(scene, c.picture.Rect.Dx(), c.picture.Rect.Dy())
	for _, batch := range batches {
		report.LlvmpipeTriangles += len(batch.Vertices) / 3
	}
	var err error
	report.DrawCalls, err = c.mesa.Prepare(batches, scene, cmp.Or(scene.Environment, &c.run.World.Level.Environment))
	if err != nil {
		return report, err
	}
	for range warmUpFrames {
		c.mesa.Draw()
	}
	runtime.GC() // so that neither pays for the garbage of preparing

	var ours, theirs []time.Duration
	for range c.frames {
		ours = append(ours, timed(func() { c.cycad.Draw(c.picture, scene) }))
		theirs = append(theirs, timed(c.mesa.Draw))
	}
	report.CycadMS, report.LlvmpipeMS = cli.Median(ours), cli.Median(theirs)
	report.Ratio = report.LlvmpipeMS / report.CycadMS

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

func (c *comparison) drawAlone(views []view) {
	for i := range views {
		scene := c.scene(&views[i])
		for range c.frames {
			c.cycad.Draw(c.picture, scene)
		}
	}
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// difference returns the mean gap between the colour channels of two opaque pictures of one size.
func difference(a, b *image.RGBA) float64 {
	total := 0
	for i, value := range a.Pix {
		total += int(max(value, b.Pix[i]) - min(value, b.Pix[i]))
	}
	return float64(total) / float64(3*a.Rect.Dx()*a.Rect.Dy())
}

func (r *renderReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores; %dx%d on %d threads\n", r.CPU, r.Cores, r.Width, r.Height, r.Threads)
	out.Printf("Cycad (%s) against %s\n\n", r.Kernel, r.Baseline)
	out.Printf("%-36s %9s %12s %7s %10s %14s %11s\n", "view", "Cycad ms", "llvmpipe ms", "ratio", "triangles", "for llvmpipe", "difference")
	for _, v := range r.Views {
		out.Printf("%-36v %9.2f %12.2f %6.2fx %10d %14d %11.1f\n",
			v.View, v.CycadMS, v.LlvmpipeMS, v.Ratio, v.CycadTriangles, v.LlvmpipeTriangles, v.Difference)
	}
	out.Printf("\nCycad is %.2f times as fast (geometric mean).\n", r.Ratio)
}
