package ragdoll

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// ranges are how far a joint bends either way from the bind pose, in radians: up and down or fore and aft, about its
// own length, and sideways. Those of the trunk, the neck and the tail are for all their joints together.
var ranges = [...]geom.Vec3{
	trunk: {X: 0.35, Y: 0.45, Z: 0.5}, neck: {X: 1.7, Y: 1, Z: 1.9}, tail: {X: 1.5, Y: 0.7, Z: 2.2},
	thigh: {X: 1.2, Y: 0.35, Z: 0.6}, shin: {Y: 0.12, Z: 0.08}, cannon: {Y: 0.12, Z: 0.08}, foot: {X: 0.9, Y: 0.2, Z: 0.2},
	arm: {X: 0.9, Y: 0.4, Z: 0.6}, wing: {X: 1.2, Y: 0.6, Z: 1.5},
}

const (
	// maxChainBend is the most, in radians, that one joint of a chain bends. More would crease the skin.
	maxChainBend = 0.7
	// maxFlexion is how far a knee or an ankle folds from straight, and restFlexion how far in lying down, in radians.
	maxFlexion, restFlexion = 2.4, 1.9
	// restSwing is how far a thigh swings to make room for that, in radians.
	restSwing = 0.7
)

// limitJoints gives each joint its range.
func (f *figure) limitJoints() {
	var counts [len(ranges)]float64
	for _, b := range f.bones[1:] {
		counts[b.kind]++
	}
	for i := 1; i < len(f.bones); i++ {
		b, shape := &f.bones[i], &f.shapes[i]
		shape.Max = ranges[b.kind]
		if b.kind <= tail {
			shape.Max = shape.Max.Scale(1 / counts[b.kind]).Min(geom.V3(maxChainBend, maxChainBend, maxChainBend))
		}
		shape.Min = shape.Max.Neg()
		if b.kind == neck && f.bones[shape.Parent].kind == trunk {
			// However high the head is carried, the neck can sink to the ground.
			shape.Min.X -= max(0, math.Asin(f.Snout.Sub(shape.Pivot).Normalize().Z))
		}
		if b.kind == shin || b.kind == cannon {
			f.limitHinge(i)
		}
	}
}

// limitHinge lets a knee or an ankle fold the way that it is bent in the bind pose, and open no further than straight.
// One that is bound straight folds as in any land animal: the shin and the hand back, the forearm and the cannon forward.
func (f *figure) limitHinge(i int) {
	const plain = 0.35 // the least bend, in radians, that overrules that
	b, shape := &f.bones[i], &f.shapes[i]
	above := &f.bones[shape.Parent]
	bent := math.Atan2(above.way.Cross(b.way).X, above.way.Dot(b.way))
	way := -1.0
	if b.fore == (b.kind == shin) {
		way = 1
	}
	way = math.Copysign(1, bent+plain*way)
	straight, shut := -bent, way*maxFlexion-bent
	shape.Min.X, shape.Max.X = min(straight, shut, 0), max(straight, shut, 0)
	b.folded.X = way*restFlexion - bent
	if b.kind == shin {
		above.folded.X = -way * restSwing
	}
}
