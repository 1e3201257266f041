package animals

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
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
	right, left := s.joint("right_"+name, parent, at), s.joint("left_"+name, s.twins[parent], at.MirrorX())
	s.twins[right], s.twins[left] = left, right
	return right
}

func rigid(joint int) asset.Binding {
	return asset.Binding{Joints: [4]uint16{uint16(joint)}, Weights: [4]float32{1}}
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
			r.binding = remesh.MixBindings(r.binding, rigid(h.joint), geom.Smoothstep(h.along-h.reach, h.along+h.reach, r.along))
		}
	}
}
