package main

import (
	"runtime"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/systems/render"
)

// compassPoints is the number of ways in which each forest is looked at.
const compassPoints = 4

type plantsCommand struct{ compareFlags }

func (*plantsCommand) Help() string {
	return `Both woods are flat, with 200 plants to the hectare, and the same plants are in view in each.

Example:

	cycad-bench plants`
}

type plantsReport struct {
	machine
	Small woodReport `json:"small"`
	Large woodReport `json:"large"`
}

type woodReport struct {
	Plants int `json:"plants"`
	// The frame's time and triangles are means over the views.
	variantResult
	FirstFrameMS float64 `json:"first_frame_ms"`
	// HeapMB is what the game and its renderer hold after the first frame, in millions of bytes.
	HeapMB float64 `json:"heap_mb"`
}

func (c *plantsCommand) Run(out *cli.Streams) error {
	report := plantsReport{machine: thisMachine()}
	small, smallRenderer, err := c.load(smallForest, &report.Small, out)
	if err != nil {
		return err
	}
	defer small.Close()
	large, largeRenderer, err := c.load(largeForest, &report.Large, out)
	if err != nil {
		return err
	}
	defer large.Close()

	for i := range compassPoints {
		heading := float64(i) * 360 / compassPoints
		inSmall, inLarge := c.compare(
			variant{smallRenderer, sceneFrom(small.Session, &view{eye: small.eye, heading: heading})},
			variant{largeRenderer, sceneFrom(large.Session, &view{eye: large.eye, heading: heading})})
		report.Small.addView(inSmall)
		report.Large.addView(inLarge)
	}
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

// load brings a forest to its first frame, and notes what that took.
func (c *plantsCommand) load(side int, report *woodReport, out *cli.Streams) (w forest, renderer *render.Renderer, err error) {
	before := liveHeap()
	took := timed(func() {
		w, err = openForest(side, "", out)
		if err == nil {
			renderer = render.New(w.World.Level, render.Options{})
			renderer.Draw(blankPicture(c.Size), sceneFrom(w.Session, &view{eye: w.eye}))
		}
	})
	if err == nil {
		*report = woodReport{Plants: w.plants(), FirstFrameMS: milliseconds(took), HeapMB: (liveHeap() - before) / 1e6}
	}
	return w, renderer, err
}

// liveHeap returns the number of bytes that are in use.
func liveHeap() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}

func (r *woodReport) addView(s variantResult) {
	r.FrameMS += s.FrameMS / compassPoints
	r.Triangles += s.Triangles / compassPoints
}

func (r *plantsReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores\n\n%-16s %10s %10s %8s\n", r.CPU, r.Cores, "", "small", "large", "ratio")
	row := func(name string, decimals int, small, large float64) {
		out.Printf("%-16s %10.*f %10.*f %7.2fx\n", name, decimals, small, decimals, large, large/small)
	}
	row("plants", 0, float64(r.Small.Plants), float64(r.Large.Plants))
	row("triangles drawn", 0, float64(r.Small.Triangles), float64(r.Large.Triangles))
	row("frame ms", 2, r.Small.FrameMS, r.Large.FrameMS)
	row("first frame ms", 0, r.Small.FirstFrameMS, r.Large.FirstFrameMS)
	row("heap MB", 0, r.Small.HeapMB, r.Large.HeapMB)
}
