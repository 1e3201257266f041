package main

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/render"
)

type loadCommand struct {
	Level string `arg:"" help:"${level}"`
	session.Flags
	Size   cli.Size  `default:"1280x720" placeholder:"WxH" help:"Size of the picture (default ${default})."`
	Frames cli.Count `default:"120" placeholder:"N" help:"Then play this many frames, turning once round, before reading the memory (default ${default})."`
	session.RendererFlags
	CPUProfile string `name:"cpuprofile" placeholder:"FILE" help:"Profile all that comes before the first frame is finished."`
	JSON       bool   `help:"Print the report as JSON."`
}

func (*loadCommand) Help() string {
	return `It opens no window, so it leaves out what the desktop's graphics driver takes. Memory is reported on Linux only.

Example:

	cycad-bench load base:valley`
}

type loadReport struct {
	machine
	// The wall time of each stage, and of all three.
	LevelMS      float64 `json:"level_ms"`
	RendererMS   float64 `json:"renderer_ms"`
	DrawMS       float64 `json:"draw_ms"`
	FirstFrameMS float64 `json:"first_frame_ms"`
	// PeakMB is the most resident memory, in millions of bytes.
	PeakMB *float64 `json:"peak_mb"`
}

func (c *loadCommand) Run(out *cli.Streams) error {
	var (
		run      *session.Session
		renderer *render.Renderer
		watcher  *render.Watcher
		picture  = blankPicture(c.Size)
		report   = loadReport{machine: thisMachine()}
	)
	stage := func(work func()) float64 { return milliseconds(timed(work)) }
	err := profiled(out, c.CPUProfile, func() (err error) {
		report.LevelMS = stage(func() { run, err = session.Open(session.Setup{Level: c.Level, Flags: c.Flags}, out) })
		if err != nil {
			return err
		}
		report.RendererMS = stage(func() { renderer, watcher = render.New(run.World.Level, c.Options()), run.Watch() })
		report.DrawMS = stage(func() { renderer.Draw(picture, watcher.Scene(1, 0, 0)) })
		return nil
	})
	if err != nil {
		return err
	}
	defer run.Close()
	for range c.Frames {
		run.Step(ecs.Input{Turn: 2 * math.Pi / float64(c.Frames)})
		watcher.Capture()
		renderer.Draw(picture, watcher.Scene(1, 0, 0))
	}
	report.FirstFrameMS, report.PeakMB = report.LevelMS+report.RendererMS+report.DrawMS, peakMegabytes()
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

// peakMegabytes asks /proc, because getrusage would count the program that started this one.
func peakMegabytes() *float64 {
	var kibibytes float64
	if _, err := fmt.Sscanf(kernelFact("/proc/self/status", "VmHWM"), "%f kB", &kibibytes); err != nil {
		return nil
	}
	return new(kibibytes * 1024 / 1e6)
}

func (r *loadReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores\n", r.CPU, r.Cores)
	out.Printf("first frame  %.0f ms (level %.0f, renderer %.0f, drawing %.0f)\n", r.FirstFrameMS, r.LevelMS, r.RendererMS, r.DrawMS)
	if r.PeakMB != nil {
		out.Printf("peak memory  %.0f MB resident\n", *r.PeakMB)
	}
}
