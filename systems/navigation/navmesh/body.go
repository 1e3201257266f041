package navmesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// finestCell is the least width of a cell, in metres.
	finestCell = 0.2
	// flanks is the width of an animal over its thighs, spikes and horns, as a multiple of its trunk's.
	flanks = 1.2
	// wadeDepth is the deepest water that a body enters, in hip heights.
	wadeDepth = 0.7
	// steepestSlope, in radians, bounds the slope that any body plans over.
	steepestSlope = 1.4
	// harmlessFall is the height, in metres, from which a fall begins to hurt.
	harmlessFall = 2.8
	// sizeGrades is the number of sizes to each doubling that have a mesh of their own.
	sizeGrades = 16
	// minMeasure and maxMeasure bound each number of a body.
	minMeasure, maxMeasure = 1e-3, 1e9
	// maxLength bounds each of its lengths, in metres.
	maxLength = 1e3
)

// Size is all of a body that its mesh depends on. Lengths are in metres.
type Size struct {
	// Radius is half its width, and Height the headroom that it needs.
	Radius float64 `cbor:"Radius"`
	Height float64 `cbor:"Height"`
	// Step is the tallest ledge that it walks on to, and Wade the deepest water that it walks into.
	Step float64 `cbor:"Step"`
	Wade float64 `cbor:"Wade"`
	// Gradient is the rise for each metre of the steepest terrain that it walks on.
	Gradient float64 `cbor:"Gradient"`
	// Mass, in kilograms, decides what it pushes out of its way.
	Mass float64 `cbor:"Mass"`
	// KeepsOut is set if it minds the level's keep-out boxes.
	KeepsOut bool `cbor:"KeepsOut"`
}

// Body is what a path is planned for. Lengths are in metres.
type Body struct {
	Size Size `cbor:"Size"`
	// Hip is the height of its pelvis, and Snout how far it reaches ahead of that.
	Hip   float64 `cbor:"Hip"`
	Snout float64 `cbor:"Snout"`
	// LeapHeight and LeapLength are zero if it cannot leap.
	LeapHeight float64 `cbor:"LeapHeight"`
	LeapLength float64 `cbor:"LeapLength"`
}

// BodyOf returns the body of an entity, if it is a walker.
func BodyOf(w *ecs.World, id ecs.ID) (Body, bool) {
	walker := ecs.Walkers.Get(w, id)
	if walker == nil || len(walker.Segments) == 0 {
		return Body{}, false
	}
	return NewBody(walker, ecs.Builds.Get(w, id), ecs.Minds.Get(w, id), ecs.Transforms.Get(w, id).Scale), true
}

// NewBody measures a walker, which must have a segment. The build and the mind may be nil.
func NewBody(walker *ecs.Walker, build *asset.Build, mind *asset.Mind, scale float64) Body {
	trunk, slope := walker.Segments[0], min(walker.MaxSlope, steepestSlope)
	b, height := Body{Hip: walker.Hip, Snout: trunk.To + trunk.Radius}, trunk.Top
	if build != nil && build.Rig != nil {
		// The walker's heights follow its pose, so these are those of the bind pose.
		r := build.Rig
		trunk.Radius *= flanks
		b = Body{Hip: r.HipHeight * scale, Snout: r.Snout.Y * scale, LeapHeight: build.LeapHeight * scale, LeapLength: build.LeapLength * scale}
		height = (r.HipHeight + max(r.Boxes[asset.Body].Box.Bounds().Max.Z, r.Boxes[asset.Head].Box.Bounds().Max.Z)) * scale
	}
	if mind != nil && mind.MaxSlope > 0 {
		slope = min(slope, mind.MaxSlope)
	}
	b.Hip, b.Snout = geom.ClampFinite(b.Hip, minMeasure, maxLength), geom.ClampFinite(b.Snout, minMeasure, maxLength)
	if b.leaps() {
		b.LeapHeight, b.LeapLength = min(b.LeapHeight, maxLength), min(b.LeapLength, maxLength)
	} else {
		b.LeapHeight, b.LeapLength = 0, 0
	}
	b.Size = Size{
		Radius: graded(trunk.Radius, maxLength, math.Ceil), Height: graded(height, maxLength, math.Ceil),
		Step: graded(walker.Step, maxLength, math.Floor), Wade: graded(wadeDepth*b.Hip, maxLength, math.Floor),
		Gradient: geom.ClampFinite(math.Tan(slope), minMeasure, maxMeasure), Mass: graded(walker.Mass, maxMeasure, math.Floor), KeepsOut: mind != nil,
	}
	return b
}

// graded rounds a measure up or down, so that bodies which differ a little share a mesh.
func graded(v, limit float64, round func(float64) float64) float64 {
	grade := round(math.Log2(geom.ClampFinite(v, minMeasure, limit)) * sizeGrades)
	return geom.ClampFinite(math.Exp2(grade/sizeGrades), minMeasure, limit)
}

func (s Size) valid() bool {
	return min(s.Radius, s.Height, s.Step, s.Wade, s.Gradient, s.Mass) >= minMeasure && max(s.Radius, s.Height, s.Step, s.Wade) <= maxLength
}

func (b *Body) valid() bool {
	return b.Size.valid() && min(b.Hip, b.Snout) >= minMeasure && max(b.Hip, b.Snout, b.LeapHeight, b.LeapLength) <= maxLength
}

// cell returns the width of a cell, in metres. The radius is a whole number of cells and a half, so that erosion takes no more than it must.
func (s Size) cell() float64 {
	for _, cells := range [...]float64{3.5, 2.5, 1.5} {
		if s.Radius >= cells*finestCell {
			return s.Radius / cells
		}
	}
	return finestCell
}

func (b *Body) leaps() bool { return b.LeapHeight > 0 && b.LeapLength > 0 }

// canLeap reports whether it leaps a distance over the ground, to end a height above where it began, with some to spare.
func (b *Body) canLeap(distance, rise float64) bool {
	const effort = 0.95
	build := asset.Build{LeapHeight: b.LeapHeight, LeapLength: b.LeapLength}
	return build.LeapTakes(distance, rise, 1) <= effort
}

// safeDrop returns the furthest that it lets itself fall.
func (b *Body) safeDrop() float64 {
	const beyondReach, hips = 1.5, 0.6 // times what it can get back up, and times its hip height
	reach := max(b.Size.Step, b.LeapHeight)
	return max(reach, min(max(beyondReach*reach, hips*b.Hip), harmlessFall))
}
