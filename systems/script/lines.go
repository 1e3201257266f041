package script

import (
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/systems/render"
)

// maxLines bounds the lines that scripts have drawn. Past it, the older half goes.
const maxLines = 4000

// drawnLine is a line and the last tick in which it shows. Lines are no part of the game, and are not saved.
type drawnLine struct {
	render.Line
	until int64
}

func drawLine(c *call) int {
	const fuel, defaultSeconds = 20, 0.25
	c.charge(fuel)
	line := drawnLine{Line: render.Line{From: c.place().at, To: c.place().at, OnTop: true}}
	o := c.options("colour", "seconds")
	line.Colour, line.until = o.colour("colour", color.NRGBA{R: 255, G: 255, B: 255, A: 255}), c.world.Tick()+ticksOf(o.number("seconds", defaultSeconds))
	if len(c.lines) >= maxLines {
		c.dropOldLines()
		c.lines = slices.Delete(c.lines, 0, max(0, len(c.lines)-maxLines/2))
	}
	c.lines = append(c.lines, line)
	return 0
}

func (h *Host) dropOldLines() {
	h.lines = slices.DeleteFunc(h.lines, func(line drawnLine) bool { return line.until <= h.world.Tick() })
}

// ShowLines adds to a scene the lines that scripts have drawn.
func (h *Host) ShowLines(scene *render.Scene) {
	h.dropOldLines()
	for _, line := range h.lines {
		scene.Lines = append(scene.Lines, line.Line)
	}
}
