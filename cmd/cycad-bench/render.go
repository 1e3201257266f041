package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/cycad-engine/cycad/cmd/cycad-bench/internal/llvmpipe"
	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/systems/render"
)

const maxFrames = 100_000

type renderCommand struct {
	viewFlags
	Frames cli.Count `default:"21" placeholder:"N" help:"Time this many frames of each view with each renderer (default ${default})."`
	Size   cli.Size  `default:"1280x720" placeholder:"WxH" help:"Size of the pictures (default ${default})."`
	Output string    `short:"o" placeholder:"DIR" help:"Save both pictures of each view here."`
	session.RendererFlags
	NoOcclusion bool   `help:"Turn off Cycad's occlusion culling, which llvmpipe never has."`
	Effects     bool   `help:"Draw Cycad's effects, which llvmpipe never has."`
	CPUProfile  string `name:"cpuprofile" placeholder:"FILE" help:"After the timing, profile Cycad alone on the same views."`
	JSON        bool   `help:"Print the report as JSON."`
}

func (*renderCommand) Help() string {
	return `The two renderers take turns frame by frame, and each one's median wall time counts. Cycad's time is its whole
frame. llvmpipe is handed the triangles that are in view and face the eye, already lit, sorted, batched and uploaded.
Two more ratios are without occlusion culling, and with a camera that runs on from each view while the game goes on.
It needs Mesa's OSMesa library (on Debian, libosmesa6).

Examples:

	cycad-bench render base:valley
	cycad-bench render base:valley --view 0,-40,12,-20 --threads 1 --cpuprofile cpu.prof`
}

func (c *renderCommand) Validate() error { return cli.Within("--frames", c.Frames, 1, maxFrames) }

type renderReport struct {
	machine
	Threads  int          `json:"threads"`
	Kernel   string       `json:"kernel"`
	Baseline string       `json:"baseline"`
	Width    int          `json:"width"`
	Height   int          `json:"height"`
	Views    []viewReport `json:"views"`
	// The ratios are the geometric means of the views'.
	Ratio           float64 `json:"ratio"`
	UnoccludedRatio float64 `json:"unoccluded_ratio"`
	MovingRatio     float64 `json:"moving_ratio"`
}

type viewReport struct {
	View *view `json:"view"`
	timing
	Unoccluded        timing `json:"unoccluded"`
	Moving            timing `json:"moving"`
	CycadTriangles    int    `json:"cycad_triangles"`
	LlvmpipeTriangles int    `json:"llvmpipe_triangles"`
	DrawCalls         int    `json:"llvmpipe_draw_calls"`
	// Difference is the mean gap between the two pictures, out of 255.
	Difference float64 `json:"difference"`
}

func (c *renderCommand) Run(out *cli.Streams) error {
	if err := errors.Join(out.CheckOutputs(cli.Profile.At(c.CPUProfile)), os.MkdirAll(cmp.Or(c.Output, "."), 0o777)); err != nil {
		return err
	}
	options, size := c.Options(), image.Pt(c.Size.Width, c.Size.Height)
	options.Threads, options.NoOcclusion = cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), c.NoOcclusion
	if !c.Effects {
		options.Effects = render.NoEffects()
	}
	mesa, err := llvmpipe.Open(size, options.Threads)
	if err != nil {
		return err
	}
	defer mesa.Close()
	run, views, err := c.open(out)
	if err != nil {
		return err
	}
	defer run.Close()

	match := newComparison(run, options, mesa, blankPicture(c.Size), int(c.Frames))
	report := renderReport{
		machine: thisMachine(), Threads: options.Threads, Kernel: match.cycad.Kernel(), Baseline: mesa.Name(),
		Width: size.X, Height: size.Y,
	}
	progress, finishProgress := out.Progress()
	for i := range views {
		progress("Timing", float64(i)/float64(2*len(views)))
		result, err := match.standing(out, &views[i], c.Output, fmt.Sprintf("view%d", i+1))
		if err != nil {
			return fmt.Errorf("view %d: %w", i+1, err)
		}
		report.Views = append(report.Views, result)
	}
	if c.CPUProfile != "" {
		if err := profiled(out, c.CPUProfile, func() error { match.drawAlone(views); return nil }); err != nil {
			return err
		}
	}
	for i := range views { // last, as the game goes on meanwhile
		progress("Timing", float64(len(views)+i)/float64(2*len(views)))
		report.Views[i].Moving, err = match.moving(views[i])
		if err != nil {
			return fmt.Errorf("moving on from view %d: %w", i+1, err)
		}
	}
	finishProgress()
	report.Ratio = geometricMean(report.Views, func(v viewReport) float64 { return v.Ratio })
	report.UnoccludedRatio = geometricMean(report.Views, func(v viewReport) float64 { return v.Unoccluded.Ratio })
	report.MovingRatio = geometricMean(report.Views, func(v viewReport) float64 { return v.Moving.Ratio })
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

func (r *renderReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores; %dx%d on %d threads\n", r.CPU, r.Cores, r.Width, r.Height, r.Threads)
	out.Printf("Cycad (%s) against %s\n\n", r.Kernel, r.Baseline)
	out.Printf("%-32s %9s %12s %7s %11s %7s %10s %13s %11s\n",
		"view", "Cycad ms", "llvmpipe ms", "ratio", "unoccluded", "moving", "triangles", "for llvmpipe", "difference")
	for _, v := range r.Views {
		out.Printf("%-32v %9.2f %12.2f %6.2fx %10.2fx %6.2fx %10d %13d %11.1f\n",
			v.View, v.CycadMS, v.LlvmpipeMS, v.Ratio, v.Unoccluded.Ratio, v.Moving.Ratio, v.CycadTriangles, v.LlvmpipeTriangles, v.Difference)
	}
	out.Printf("\nCycad is %.2f times as fast (geometric mean): %.2f without occlusion culling, and %.2f with a moving camera.\n",
		r.Ratio, r.UnoccludedRatio, r.MovingRatio)
}
