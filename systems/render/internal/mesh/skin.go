package mesh

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Skinner poses meshes. It holds the working space of one goroutine.
type Skinner struct {
	Kernels *kernel.Set

	joints []kernel.Joint
	blocks []kernel.VertexBlock
}

// gatherInfluences turns the bindings of a mesh's vertices into those of its blocks.
func (m *Mesh) gatherInfluences() {
	for bindings := range slices.Chunk(m.Bindings, kernel.Lanes) {
		first := len(m.influences)
		for lane, binding := range bindings {
			for k, weight := range binding.Weights {
				if weight == 0 {
					continue
				}
				joint := uint32(binding.Joints[k])
				i := slices.IndexFunc(m.influences[first:], func(f kernel.Influence) bool { return f.Joint == joint })
				if i < 0 {
					i, m.influences = len(m.influences)-first, append(m.influences, kernel.Influence{Joint: joint})
				}
				m.influences[first+i].Weights[lane] += weight
				m.lastJoint = max(m.lastJoint, int(joint))
			}
		}
		if len(m.influences) == first {
			m.influences = append(m.influences, kernel.Influence{})
		}
		m.influences[len(m.influences)-1].Last = 1
	}
}

// Skin returns one of a model's meshes in a pose. The result holds until the next call.
func (s *Skinner) Skin(model *Model, m *Mesh, pose []geom.Transform) []kernel.VertexBlock {
	if len(m.Bindings) == 0 || !model.Posed(pose) {
		return m.Blocks
	}
	s.joints = s.joints[:0]
	for i, now := range pose {
		move := now.Mul(model.unbind[i])
		turn, at := move.Rotation.Mat3(), move.Position.F32()
		x, y, z := turn.X.F32(), turn.Y.F32(), turn.Z.F32()
		s.joints = append(s.joints, kernel.Joint{
			Rows: [3][3]float32{{x.X, y.X, z.X}, {x.Y, y.Y, z.Y}, {x.Z, y.Z, z.Z}}, Offset: [3]float32{at.X, at.Y, at.Z}, Scale: float32(move.Scale),
		})
	}
	for len(s.joints) <= m.lastJoint { // those that the skeleton lacks move nothing
		s.joints = append(s.joints, kernel.Joint{})
	}
	s.blocks = slices.Grow(s.blocks[:0], len(m.Blocks))[:len(m.Blocks)]
	s.Kernels.Skin(s.joints, m.influences, m.Blocks, s.blocks)
	return s.blocks
}

// Scroll returns a mesh's vertices, as Skin gave them, with its textures slid to where they are at a time.
func (s *Skinner) Scroll(m *Mesh, blocks []kernel.VertexBlock, time float64) []kernel.VertexBlock {
	if len(m.scrolls) == 0 {
		return blocks
	}
	s.blocks = append(s.blocks[:0], blocks...)
	for _, run := range m.scrolls {
		u, v := float32(math.Mod(float64(run.rate.U)*time, 1)), float32(math.Mod(float64(run.rate.V)*time, 1))
		for i := run.first; i < run.end; i++ {
			s.blocks[i/kernel.Lanes].U[i%kernel.Lanes] += u
			s.blocks[i/kernel.Lanes].V[i%kernel.Lanes] += v
		}
	}
	return s.blocks
}
