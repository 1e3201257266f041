package mesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Skinner poses meshes. It holds the working space of one goroutine.
type Skinner struct {
	joints []joint
	blocks []kernel.VertexBlock
}

// joint takes a vertex from the bind pose to the present one.
type joint struct {
	x, y, z, offset geom.Vec3f // x, y and z are the columns of the rotation
	scale           float32
}

func (j *joint) turn(v geom.Vec3f, weight float32) geom.Vec3f {
	x, y, z := v.X*weight, v.Y*weight, v.Z*weight
	return geom.Vec3f{
		X: j.x.X*x + j.y.X*y + j.z.X*z,
		Y: j.x.Y*x + j.y.Y*y + j.z.Y*z,
		Z: j.x.Z*x + j.y.Z*y + j.z.Z*z,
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
		turn := move.Rotation.Mat3()
		s.joints = append(s.joints, joint{turn.X.F32(), turn.Y.F32(), turn.Z.F32(), move.Position.F32(), float32(move.Scale)})
	}
	s.blocks = append(s.blocks[:0], m.Blocks...)
	for i := range m.Bindings {
		b, lane, binding := &s.blocks[i/kernel.Lanes], i%kernel.Lanes, &m.Bindings[i]
		position := geom.Vec3f{X: b.X[lane], Y: b.Y[lane], Z: b.Z[lane]}
		normal := geom.Vec3f{X: b.NX[lane], Y: b.NY[lane], Z: b.NZ[lane]}
		var p, n geom.Vec3f
		for k, weight := range &binding.Weights {
			if weight == 0 || int(binding.Joints[k]) >= len(s.joints) {
				continue
			}
			j := &s.joints[binding.Joints[k]]
			dp, dn := j.turn(position, weight*j.scale), j.turn(normal, weight)
			p = geom.Vec3f{X: p.X + dp.X + j.offset.X*weight, Y: p.Y + dp.Y + j.offset.Y*weight, Z: p.Z + dp.Z + j.offset.Z*weight}
			n = geom.Vec3f{X: n.X + dn.X, Y: n.Y + dn.Y, Z: n.Z + dn.Z}
		}
		b.X[lane], b.Y[lane], b.Z[lane] = p.X, p.Y, p.Z
		b.NX[lane], b.NY[lane], b.NZ[lane] = n.X, n.Y, n.Z
	}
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
