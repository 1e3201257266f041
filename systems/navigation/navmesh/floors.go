package navmesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Floor is a small rectangle on which a body can stand. Its corners run anticlockwise from the south-west.
type Floor [4]geom.Vec3

// Centre returns the middle of the floor.
func (f Floor) Centre() geom.Vec3 { return f[0].Add(f[1]).Add(f[2]).Add(f[3]).Scale(0.25) }

// Floors visits the floors, at every height, that a body can stand on between two corners in plan, whether or not it could
// get there. Each is about a width across, in metres, or less. It reports whether an allowance of work covered their tiles, and how
// much it did. If not, it visits none, but what it has built is kept, so that a later call gets further.
func (m *Mesh) Floors(size Size, low, high geom.Vec2, width float64, allowance int, visit func(Floor)) (complete bool, work int) {
	if !size.valid() || !(low.X <= high.X && low.Y <= high.Y) {
		return true, 0
	}
	m.begin(allowance)
	l := m.layerFor(size)
	across, region := int32(side), patch{l.cellAt(low), l.cellAt(high)}
	for across > 1 && float64(across)*l.width > math.Sqrt2*width {
		across /= 2
	}
	for y := region.low.tile().Y; y <= region.high.tile().Y; y++ {
		for x := region.low.tile().X; x <= region.high.tile().X; x++ {
			l.tile(cell{x, y})
			if m.stalled {
				return false, m.work
			}
		}
	}
	for y := region.low.tile().Y; y <= region.high.tile().Y; y++ {
		for x := region.low.tile().X; x <= region.high.tile().X; x++ {
			for number, p := range l.tile(cell{x, y}).allPatches(cell{x, y}) {
				if p.low.X <= region.high.X && p.low.Y <= region.high.Y && p.high.X >= region.low.X && p.high.Y >= region.low.Y {
					l.cut(patch{region.clamp(p.low), region.clamp(p.high)}, place{span: span{patch: uint16(number)}}, across, visit)
				}
			}
		}
	}
	return true, m.work
}

// cut visits the part of a patch in each block of so many cells. The member says which patch it is.
func (l *layer) cut(p patch, member place, across int32, visit func(Floor)) {
	if l.inPatch(member, p.low).area != dry {
		return
	}
	corner := func(x, y int32, outX, outY float64) geom.Vec3 {
		return l.point(l.inPatch(member, cell{x, y}).spot()).AddScaled(geom.V3(outX, outY, 0), l.width/2)
	}
	for y := p.low.Y; y <= p.high.Y; y = (y | (across - 1)) + 1 {
		for x := p.low.X; x <= p.high.X; x = (x | (across - 1)) + 1 {
			far := p.clamp(block(cell{x, y}, across).high)
			visit(Floor{corner(x, y, -1, -1), corner(far.X, y, 1, -1), corner(far.X, far.Y, 1, 1), corner(x, far.Y, -1, 1)})
		}
	}
}
