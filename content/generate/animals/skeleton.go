package animals

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// skeleton is the joints, and which of them mirror each other.
type skeleton struct {
	joints []asset.Joint
	twins  []int // each joint's mirror image; a central one is its own
}

func (s *skeleton) joint(name string, parent int, at geom.Vec3) int {
	s.twins = append(s.twins, len(s.joints))
	s.joints = append(s.joints, asset.Joint{Name: name, Parent: parent, Bind: geom.At(at)})
	return len(s.joints) - 1
}

// pair adds a joint on the right and its twin on the left, and returns the first.
func (s *skeleton) pair(name string, parent int, at geom.Vec3) int {
	right, left := s.joint("right_"+name, parent, at), s.joint("left_"+name, s.twins[parent], mirror(at))
	s.twins[right], s.twins[left] = left, right
	return right
}

func mirror(v geom.Vec3) geom.Vec3 { return geom.V3(-v.X, v.Y, v.Z) }

func rigid(joint int) asset.Binding {
	return asset.Binding{Joints: [4]uint16{uint16(joint)}, Weights: [4]float32{1}}
}

// mixBindings returns a at t = 0 and b at t = 1, keeping the four strongest joints.
func mixBindings(a, b asset.Binding, t float64) asset.Binding {
	if t <= 0 {
		return a
	}
	if t >= 1 {
		return b
	}
	for i := range a.Weights {
		a.Weights[i] *= float32(1 - t)
	}
	for i, joint := range b.Joints {
		weight, slot := b.Weights[i]*float32(t), 0
		for j := range a.Joints {
			if a.Joints[j] == joint {
				slot, weight = j, weight+a.Weights[j]
				break
			}
			if a.Weights[j] < a.Weights[slot] {
				slot = j
			}
		}
		if weight > a.Weights[slot] {
			a.Joints[slot], a.Weights[slot] = joint, weight
		}
	}
	total := a.Weights[0] + a.Weights[1] + a.Weights[2] + a.Weights[3]
	for i := range a.Weights {
		a.Weights[i] /= total
	}
	return a
}

// handover is where, along a tube, the skin passes from the bones before it to another.
type handover struct {
	along, reach float64 // metres; the change is spread over reach to either side
	joint        int
}

// bindRings ties a tube to a chain of bones.
func bindRings(rings []ring, first int, chain []handover) {
	for i := range rings {
		r := &rings[i]
		r.binding = rigid(first)
		for _, h := range chain {
			r.binding = mixBindings(r.binding, rigid(h.joint), geom.Smoothstep(h.along-h.reach, h.along+h.reach, r.along))
		}
	}
}
