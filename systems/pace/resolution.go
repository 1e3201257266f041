package pace

import (
	"math"
	"time"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// frameBudget is the time that ticks and a picture may take at sixty frames a second. The rest of the
	// frame goes on showing the picture.
	frameBudget = 14 * time.Millisecond
	// headroom is the share of the budget that a larger picture must be expected to keep within.
	// Nearer to 1, and the scale would see-saw.
	headroom = 0.85
	// lowestScale is where a blurred picture becomes worse than a slow one.
	lowestScale = 0.5
	// scaleStep keeps the sizes few, since each change of size makes new buffers.
	scaleStep = 1.0 / 16
)

// DynamicResolution chooses the size at which to draw so as to hold the frame rate. The zero value starts at full size.
type DynamicResolution struct {
	stepsDown int
	frames    recent
}

// Scale returns the share of the full width and height at which to draw, from 0.5 to 1.
func (d *DynamicResolution) Scale() float64 { return 1 - float64(d.stepsDown)*scaleStep }

// Observe takes the time that the last frame's ticks and picture took together. The scale falls at once
// as far as it must, and climbs a step at a time.
func (d *DynamicResolution) Observe(frame time.Duration) {
	median, due := d.frames.add(frame)
	if !due {
		return
	}
	load := float64(median) / float64(frameBudget)

	// The cost goes with the number of pixels, at worst.
	scale := d.Scale()
	if growth := (scale + scaleStep) / scale; load > 1 {
		d.stepsDown = int(math.Ceil((1 - geom.Clamp(scale/math.Sqrt(load), lowestScale, 1)) / scaleStep))
	} else if d.stepsDown > 0 && load*growth*growth < headroom {
		d.stepsDown--
	}
}
