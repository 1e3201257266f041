package arm

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The digits that are treated apart from the rest.
const thumb, index = 0, 1

var digitNames = [...]string{"thumb", "index", "middle", "ring", "little"}

// fingers is a pose of the hand.
type fingers struct {
	// Curl is the bend at each joint of each digit, in radians. The thumb's first is instead how
	// far it has swung under the palm: 0 as it is modelled, and 1 at most.
	Curl [len(digitNames)][3]float64 `cbor:"Curl"`
}

var (
	relaxedFingers  = fingers{[...][3]float64{{0.3, 0.2, 0.2}, {0.25, 0.4, 0.2}, {0.32, 0.55, 0.28}, {0.38, 0.65, 0.32}, {0.42, 0.7, 0.35}}}
	openFingers     = fingers{[...][3]float64{{0.12, 0.05, 0.1}, {0.04, 0.18, 0.1}, {0.1, 0.24, 0.14}, {0.14, 0.3, 0.16}, {0.12, 0.34, 0.2}}}
	flatFingers     = fingers{[len(digitNames)][3]float64{{-0.35}}}
	pointingFingers = fingers{[...][3]float64{{0.6, 0.5, 0.5}, {0.08, 0.08, 0.04}, {1.1, 1.6, 0.8}, {1.2, 1.6, 0.8}, {1.25, 1.55, 0.8}}}
	// fist holds the limit of every joint.
	fist = fingers{[...][3]float64{{1, 0.75, 0.8}, {1.45, 1.7, 1.1}, {1.5, 1.7, 1.1}, {1.5, 1.7, 1.1}, {1.5, 1.7, 1.1}}}

	onTrigger = [3]float64{0.3, 0.95, 0.55}
	// opposed is the first bone of the thumb, in the palm's space, when it has swung right under.
	opposed = geom.LookAlong(geom.V3(-0.36, 0.5, -0.79), geom.V3(-0.45, -0.8, -0.3))
)

func (f fingers) lerp(g fingers, t float64) fingers {
	for d := range f.Curl {
		for j := range f.Curl[d] {
			f.Curl[d][j] = geom.Lerp(f.Curl[d][j], g.Curl[d][j], t)
		}
	}
	return f
}

// squeezed pulls the trigger.
func (f fingers) squeezed() fingers {
	f.Curl[index][1] += 0.3
	f.Curl[index][2] += 0.15
	return f
}

// pointing reports whether the index finger is much straighter than the next.
func (f fingers) pointing() bool { return f.Curl[index+1][1]-f.Curl[index][1] > 1 }

// digit returns the three joints and the tip of a digit, in the palm's space.
func (r *rig) digit(d int, curl [3]float64) (joints [4]geom.Transform) {
	bind := r.digitBinds[d]
	bend := func(angle float64) geom.Quat { return geom.AxisAngle(geom.V3(1, 0, 0), -angle) }
	joints[0] = bind[0]
	if d == thumb {
		joints[0].Rotation = bind[0].Rotation.Slerp(opposed, curl[0])
	} else { // spread fingers draw together as they close
		joints[0].Rotation = bind[0].Rotation.Slerp(geom.IdentityQuat(), min(1, 0.9*(curl[0]+curl[1]))).Mul(bend(curl[0]))
	}
	for j := 1; j < len(joints); j++ {
		joints[j] = joints[j-1].Mul(bind[j-1].Inverse().Mul(bind[j]))
		if j < len(curl) {
			joints[j].Rotation = joints[j].Rotation.Mul(bend(curl[j]))
		}
	}
	return joints
}

// closeOn returns the fingers closed round a thing, given the palm in its model's space.
func (r *rig) closeOn(shape *asset.Shape, palm geom.Transform, gripped, isGun bool) fingers {
	if !r.hasFingers {
		return relaxedFingers
	}
	var boxes []geom.Box
	for _, collider := range shape.Boxes {
		boxes = append(boxes, collider.Box.Transformed(palm.Inverse()))
	}
	if gripped {
		boxes = []geom.Box{handle(boxes)}
	}
	f := r.closeRound(func(p geom.Vec3) float64 { return distance(boxes, p) }, gripped)
	if isGun {
		f.Curl[index] = onTrigger
	}
	return f
}

// closeRound returns the fingers closed on a contour.
func (r *rig) closeRound(thing contour, gripped bool) (f fingers) {
	for d := range f.Curl {
		f.Curl[d] = r.closeDigit(d, thing, gripped)
	}
	return f
}

// handle returns the box under the palm. If that is too big to be a handle, as when one box
// holds a whole gun, it returns a handle of a standard size.
func handle(boxes []geom.Box) geom.Box {
	const thickest = 0.04 // metres, of the middle half side
	standard := geom.Box{Centre: geom.V3(0, 0.016, -0.02), Rotation: geom.IdentityQuat(), Half: geom.V3(0.06, 0.02, 0.016)}
	for _, box := range boxes {
		sides := []float64{box.Half.X, box.Half.Y, box.Half.Z}
		slices.Sort(sides)
		if sides[1] < thickest && box.Contains(standard.Centre) {
			return box
		}
	}
	return standard
}

// closeDigit bends every joint of a digit together. When a bone meets the thing, the joints
// that move it stop and those beyond go on, so the digit wraps round whatever shape is there.
func (r *rig) closeDigit(d int, thing contour, gripped bool) (curl [3]float64) {
	const steps = 40
	stopped := 0 // the number of joints, from the root, that can bend no more
	if d == thumb && gripped {
		curl[0], stopped = 1, 1
	} else if d == thumb {
		curl = flatFingers.Curl[thumb]
	}
	for range steps {
		for stopped < len(curl) {
			next := curl
			for j := stopped; j < len(curl); j++ {
				next[j] += fist.Curl[d][j] / steps
			}
			bone := touching(r.digit(d, curl), r.digit(d, next), thing, stopped)
			if bone < 0 {
				curl = next
				break
			}
			stopped = bone + 1
		}
	}
	return curl
}

// touching returns the first bone, from a given one on, that a move presses into a thing, or -1.
func touching(from, to [4]geom.Transform, thing contour, first int) int {
	const flesh = 0.0075 // metres from a bone to the skin that it presses with
	for bone := first; bone < len(to)-1; bone++ {
		for _, along := range []float64{0.5, 0.9} {
			now := thing(to[bone].Position.Lerp(to[bone+1].Position, along))
			if now < flesh && now <= thing(from[bone].Position.Lerp(from[bone+1].Position, along)) {
				return bone
			}
		}
	}
	return -1
}

// distance returns how far a point is from the nearest box, with corners rounded as a handle's are.
func distance(boxes []geom.Box, p geom.Vec3) float64 {
	const rounding = 0.01 // metres
	least := 1.0
	for _, box := range boxes {
		round := min(rounding, box.Half.X, box.Half.Y, box.Half.Z)
		box.Half = box.Half.Sub(geom.V3(round, round, round))
		least = min(least, box.Nearest(p).Dist(p)-round)
	}
	return least
}
