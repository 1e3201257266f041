package main

import (
	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/systems/render"
)

// Each of these goes on from [forestLevel]. The eye looks north across a clearing.
const (
	clearing = `outside = "clearing"

[area.clearing]
points = [[-60, 0], [60, 0]]
radius = 50
fade = 1
`
	// The wall is 5 m high and 8 m away.
	wall = clearing + `
[[row]]
prefab = "base:wall"
points = [[-30, 8], [30, 8]]
spacing = 6

[[occluder]]
size = [60, 5]
position = [0, 8, 2.5]
`
	// The ridge is 16 m high and 48 m away, and wooded from its crest on.
	ridge = clearing + `
[[terrain.shape]]
points = [[-400, 48], [400, 48]]
radius = 4
fade = 36
raise = 16
`
)

type occlusionCommand struct{ compareFlags }

func (*occlusionCommand) Help() string {
	return `One wood is seen across a clearing: behind a wall, behind a ridge, and in the open. Each is drawn with and
without occlusion culling, in turns.

Example:

	cycad-bench occlusion`
}

type occlusionReport struct {
	machine
	Wall  occlusionView `json:"wall"`
	Ridge occlusionView `json:"ridge"`
	Open  occlusionView `json:"open"`
}

type occlusionView struct {
	With    variantResult `json:"with"`
	Without variantResult `json:"without"`
	// Removed is the share of the frustum's triangles that culling removes, and Cost the share by which
	// it lengthens the frame.
	Removed float64 `json:"removed"`
	Cost    float64 `json:"cost"`
}

func (c *occlusionCommand) Run(out *cli.Streams) (err error) {
	report := occlusionReport{machine: thisMachine()}
	report.Wall, err = c.measure(wall, out)
	if err != nil {
		return err
	}
	report.Ridge, err = c.measure(ridge, out)
	if err != nil {
		return err
	}
	report.Open, err = c.measure(clearing, out)
	if err != nil {
		return err
	}
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

func (c *occlusionCommand) measure(scenery string, out *cli.Streams) (v occlusionView, err error) {
	w, err := openForest(smallForest, scenery, out)
	if err != nil {
		return v, err
	}
	defer w.Close()
	level, scene := w.World.Level, sceneFrom(w.Session, &view{eye: w.eye})
	v.With, v.Without = c.compare(
		variant{render.New(level, render.Options{}), scene}, variant{render.New(level, render.Options{NoOcclusion: true}), scene})
	v.Removed = 1 - float64(v.With.Triangles)/float64(max(1, v.Without.Triangles))
	v.Cost = v.With.FrameMS/v.Without.FrameMS - 1
	return v, nil
}

func (r *occlusionReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores\n\n", r.CPU, r.Cores)
	out.Printf("%-15s %10s %10s %8s %11s %8s %8s\n", "", "triangles", "left", "removed", "ms without", "with", "cost")
	row := func(name string, v occlusionView) {
		out.Printf("%-15s %10d %10d %7.1f%% %11.2f %8.2f %+7.1f%%\n",
			name, v.Without.Triangles, v.With.Triangles, 100*v.Removed, v.Without.FrameMS, v.With.FrameMS, 100*v.Cost)
	}
	row("behind a wall", r.Wall)
	row("behind a ridge", r.Ridge)
	row("in the open", r.Open)
}
