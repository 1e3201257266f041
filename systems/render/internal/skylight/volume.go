package skylight

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// dim is the brightness below which a node is worth a volume, and minDim the cubic metres of such nodes that one needs.
	dim, minDim = 0.85, 1.0
	// rim is the cells kept round those nodes. The outermost nodes are fully lit, so that the volume has no visible edge.
	rim = 3
	// bias is [kernel.SkyVolume.Bias], in cells.
	bias = 0.8
)

// Volume is the baked light of a room.
type Volume struct {
	// Box holds all that it darkens.
	Box geom.Box

	frame geom.Transform
	size  [3]int // nodes
	cells []uint32
}

// Aim returns the volume as the kernels see it from an eye.
func (v *Volume) Aim(eye geom.Vec3) kernel.SkyVolume {
	axes := v.frame.Rotation.Mat3().Scale(1 / v.frame.Scale)
	return kernel.SkyVolume{
		Cells: v.cells, Axes: [3][3]float32{kernel.Vector(axes.X), kernel.Vector(axes.Y), kernel.Vector(axes.Z)}, Offset: kernel.Vector(v.frame.Unapply(eye)),
		Size:  [3]float32{float32(v.size[0] - 1), float32(v.size[1] - 1), float32(v.size[2] - 1)},
		StepX: int32(v.size[1] * v.size[2]), StepY: int32(v.size[2]), Bias: float32(bias * v.frame.Scale),
	}
}

func vectorOf(v [3]int) geom.Vec3 { return geom.V3(float64(v[0]), float64(v[1]), float64(v[2])) }

// dimNodes returns the first and last node on each axis of a box round the dim ones, and whether there are enough.
func (l *lattice) dimNodes(light []float32) (low, high [3]int, enough bool) {
	low, count := l.size, 0.0
	for i, mark := range l.marks {
		if mark&indoors == 0 || light[i] >= dim {
			continue
		}
		count++
		for axis, at := range [...]int{i / l.steps[0], i % l.steps[0] / l.steps[1], i % l.steps[1]} {
			low[axis], high[axis] = min(low[axis], max(at-rim, 0)), max(high[axis], min(at+rim, l.size[axis]-1))
		}
	}
	return low, high, count*l.frame.Scale*l.frame.Scale*l.frame.Scale >= minDim
}

// pack returns the part of the lattice that is dim, or nil.
func (l *lattice) pack(light []float32) *Volume {
	low, high, enough := l.dimNodes(light)
	if !enough {
		return nil
	}
	v := &Volume{frame: l.frame, size: [3]int{high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1}}
	v.frame.Position = l.frame.Apply(vectorOf(low))
	v.Box = geom.Bounds{Min: vectorOf(low), Max: vectorOf(high)}.Box().Transformed(l.frame)
	v.cells = make([]uint32, 0, (v.size[0]-1)*v.size[1]*v.size[2])
	for x := low[0]; x < high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				var word uint32
				for corner := range 4 {
					level := uint32(kernel.FullCorner)
					if x, y := x+corner%2, y+corner/2; x > low[0] && x < high[0] && y > low[1] && y < high[1] && z > low[2] && z < high[2] {
						level = uint32(light[x*l.steps[0]+y*l.steps[1]+z]*kernel.FullCorner + 0.5)
					}
					word |= level << (corner * kernel.CornerBits)
				}
				for axis := 0; axis < len(l.steps) && y < high[1] && z < high[2]; axis++ {
					word |= l.wall(x*l.steps[0]+y*l.steps[1]+z, axis) << (kernel.FirstCut + axis*kernel.CutBits)
				}
				v.cells = append(v.cells, word)
			}
		}
	}
	return v
}

// wall returns where a wall divides a cell along an axis, or zero. One does if it crosses all four edges, or any between two free nodes.
func (l *lattice) wall(cell, axis int) uint32 {
	u, v := l.steps[(axis+1)%3], l.steps[(axis+2)%3]
	crossed, sum := 0, 0
	for _, node := range [...]int{cell, cell + u, cell + v, cell + u + v} {
		if l.marks[node]>>axis&1 != 0 {
			continue
		}
		e := l.edges[node][axis]
		middle := int(e.first/2) + int(e.last/2) - 1
		if (l.marks[node]|l.marks[node+l.steps[axis]])&buried == 0 {
			crossed, sum = 4, 4*middle
			break
		}
		crossed, sum = crossed+1, sum+middle
	}
	if crossed < 4 {
		return 0
	}
	const steps, whole = 1 << kernel.CutBits, 4 * 2 * crossingSteps
	return uint32(geom.Clamp((sum*steps+whole/2)/whole, 1, steps-1))
}
