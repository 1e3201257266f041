package main

import (
	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/systems/render"
)

type threadsCommand struct {
	viewFlags
	compareFlags
}

func (*threadsCommand) Help() string {
	return `Without --view it uses the player's view and four seeded standing places, as "render" does.

Example:

	cycad-bench threads base:valley`
}

type threadsReport struct {
	machine
	Views []threadsView `json:"views"`
	// Ratio is the geometric mean of the views' ratios.
	Ratio float64 `json:"ratio"`
}

type threadsView struct {
	View  *view         `json:"view"`
	One   variantResult `json:"one_thread"`
	Two   variantResult `json:"two_threads"`
	Ratio float64       `json:"ratio"`
}

func (c *threadsCommand) Run(out *cli.Streams) error {
	run, views, err := c.open(out)
	if err != nil {
		return err
	}
	defer run.Close()

	one, two := render.New(run.World.Level, render.Options{Threads: 1}), render.New(run.World.Level, render.Options{Threads: 2})
	report := threadsReport{machine: thisMachine()}
	progress, finishProgress := out.Progress()
	for i := range views {
		progress("Timing", float64(i)/float64(len(views)))
		result, scene := threadsView{View: &views[i]}, sceneFrom(run, &views[i])
		result.One, result.Two = c.compare(variant{one, scene}, variant{two, scene})
		result.Ratio = result.One.FrameMS / result.Two.FrameMS
		report.Views = append(report.Views, result)
	}
	report.Ratio = geometricMean(report.Views, func(v threadsView) float64 { return v.Ratio })
	finishProgress()
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

func (r *threadsReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores\n\n", r.CPU, r.Cores)
	out.Printf("%-36s %14s %15s %7s\n", "view", "one thread ms", "two threads ms", "ratio")
	for _, v := range r.Views {
		out.Printf("%-36v %14.2f %15.2f %6.2fx\n", v.View, v.One.FrameMS, v.Two.FrameMS, v.Ratio)
	}
	out.Printf("\nTwo threads are %.2f times as fast as one (geometric mean).\n", r.Ratio)
}
