package land

import (
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// dropSteps is how many cells a raindrop runs before it dries. More makes longer gullies, slowly.
	dropSteps = 30
	// dropInertia is the share of its direction that a drop keeps each step; more straightens gullies.
	dropInertia = 0.25
	// dropCapacity is the soil that a drop can hold, as a multiple of its last fall.
	dropCapacity = 1.1
	// cutRate and settleRate are the shares of its spare room, or its excess, that it moves each step.
	cutRate, settleRate = 0.2, 0.25
)

// Erode lets rain cut gullies in the slopes and spread their soil below. Strength is from 0 to 1.
func (f *Field) Erode(seed paint.Noise, strength float64) {
	if strength == 0 {
		return
	}
	before, rng := slices.Clone(f.heights), seed.RNG()
	for range int(strength * float64(len(f.heights))) {
		f.runDrop(rng.Point().Scale(float64(f.side - 1)))
	}
	// Single drops leave pits. Softening the change, and not the ground, keeps the ridges sharp.
	change := make([]float32, len(before))
	for i := range change {
		change[i] = f.heights[i] - before[i]
	}
	f.heights = before
	for y := 1; y < f.side-1; y++ {
		for x := 1; x < f.side-1; x++ {
			i := y*f.side + x
			f.heights[i] += (2*change[i] + change[i-1] + change[i+1] + change[i-f.side] + change[i+f.side]) / 6
		}
	}
}

// runDrop follows one drop downhill from a point that is given in cells.
func (f *Field) runDrop(at geom.Vec2) {
	var direction geom.Vec2
	load, last := 0.0, float64(f.side-1)
	for range dropSteps {
		if at.X < 0 || at.Y < 0 || at.X >= last || at.Y >= last {
			return
		}
		i, east, north := int(at.Y)*f.side+int(at.X), at.X-float64(int(at.X)), at.Y-float64(int(at.Y))
		sw, se, nw, ne := &f.heights[i], &f.heights[i+1], &f.heights[i+f.side], &f.heights[i+f.side+1]
		downhill := geom.V2(geom.Lerp(float64(*sw-*se), float64(*nw-*ne), north), geom.Lerp(float64(*sw-*nw), float64(*se-*ne), east))
		direction = downhill.Scale(1/f.spacing).Lerp(direction, dropInertia)
		speed := direction.Len()
		if speed == 0 {
			return
		}
		// A drop never digs below its next step and fills any pit that it meets, so slopes cannot run away.
		next := at.Add(direction.Scale(1 / speed))
		fall := f.atCell(at) - f.atCell(next)
		dropped := min(load, -fall)
		if excess := load - dropCapacity*fall; fall > 0 && excess > 0 {
			dropped = excess * settleRate
		} else if fall > 0 {
			dropped = excess * cutRate
		}
		*sw += float32(dropped * (1 - east) * (1 - north))
		*se += float32(dropped * east * (1 - north))
		*nw += float32(dropped * (1 - east) * north)
		*ne += float32(dropped * east * north)
		load, at = load-dropped, next
	}
}
