// Package shadow draws meshes as the sun sees them.
package shadow

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// lowestSun is the sine of the least elevation from which shadows are cast. A lower sun would
	// make them endless.
	lowestSun = 0.15
	// Clear is the value of a shadow map's texel that nothing covers.
	Clear = -math.MaxFloat32
)

// Sun slides points along the sunlight. All the points on one ray land on one place at height zero.
type Sun struct {
	// Drift is how far a ray moves for each metre that it falls.
	Drift geom.Vec2
}

// NewSun returns the sun whose light travels in the given direction.
func NewSun(direction geom.Vec3) Sun {
	return Sun{direction.XY().Scale(1 / max(-direction.Z, lowestSun))}
}

// Project returns where the ray through p is at height zero.
func (s Sun) Project(p geom.Vec3) geom.Vec2 { return p.XY().Add(s.Drift.Scale(p.Z)) }

// Footprint returns the rectangle in which a box lands, and the box's range of heights.
func (s Sun) Footprint(box geom.Box) geom.Bounds {
	bounds := geom.NoBounds()
	for _, corner := range box.Corners() {
		bounds = bounds.Include(s.Project(corner).At(corner.Z))
	}
	return bounds
}

// Sweep returns the box that holds another and its shadow down to a floor.
func (s Sun) Sweep(box geom.Bounds, floor float64) geom.Bounds {
	shift := s.Drift.Scale(max(0, box.Max.Z-floor))
	return box.Include(box.Min.XY().Add(shift).At(min(floor, box.Min.Z))).Include(box.Max.Add(shift.At(0)))
}

// Map is a picture from the sun. It holds the working space of one goroutine.
type Map struct {
	// Heights hold, for each texel, the greatest of Sign times the height of what covers it, or Clear.
	Heights       []float32
	Width, Height int
	// Origin is where the shadow map's corner lands, and Scale its texels a metre.
	Origin, Scale geom.Vec2
	Sign          float64

	points []point
	beyond []sides
}

// point is a vertex on a shadow map.
type point struct{ x, y, height, u, v float32 }

// sides has a bit for each side of a shadow map that a point is beyond.
type sides uint8

// Reset empties the shadow map and gives it a size.
func (p *Map) Reset(width, height int) {
	p.Width, p.Height = width, height
	p.Heights = slices.Grow(p.Heights[:0], width*height)[:width*height]
	for i := range p.Heights {
		p.Heights[i] = Clear
	}
}

// Draw adds a mesh whose vertices are in blocks.
func (p *Map) Draw(pictures *atlas.Atlas, sun Sun, m *mesh.Mesh, blocks []kernel.VertexBlock, at geom.Transform) {
	onMap := func(v geom.Vec3) geom.Vec3 {
		landed := sun.Project(v)
		return geom.V3(landed.X*p.Scale.X, landed.Y*p.Scale.Y, v.Z*p.Sign)
	}
	turn := at.Rotation.Mat3().Scale(at.Scale)
	x, y, z := onMap(turn.X).F32(), onMap(turn.Y).F32(), onMap(turn.Z).F32()
	offset := onMap(at.Position.Sub(p.Origin.At(0))).Sub(geom.V3(0.5, 0.5, 0)).F32() // texel centres are whole
	count := len(blocks) * kernel.Lanes
	points, beyond := slices.Grow(p.points[:0], count)[:count], slices.Grow(p.beyond[:0], count)[:count]
	p.points, p.beyond = points, beyond
	lastX, lastY := float32(p.Width-1), float32(p.Height-1)
	sign := func(v float32) sides { return sides(math.Float32bits(v) >> 31) }
	for i := range points {
		b, lane := &blocks[uint(i)/kernel.Lanes], uint(i)%kernel.Lanes
		vx, vy, vz := b.X[lane], b.Y[lane], b.Z[lane]
		px, py := x.X*vx+y.X*vy+z.X*vz+offset.X, x.Y*vx+y.Y*vy+z.Y*vz+offset.Y
		points[i] = point{px, py, x.Z*vx + y.Z*vy + z.Z*vz + offset.Z, b.U[lane], b.V[lane]}
		beyond[i] = sign(px) | sign(lastX-px)<<1 | sign(py)<<2 | sign(lastY-py)<<3
	}
	for i := range m.Parts {
		picture := m.Parts[i].Pictures[0]
		if picture.Use == atlas.Translucent {
			continue
		}
		for k := range m.Parts[i].Triangles {
			if t := &m.Parts[i].Triangles[k]; beyond[t[0]]&beyond[t[1]]&beyond[t[2]] == 0 {
				p.triangle(pictures, picture, &points[t[0]], &points[t[1]], &points[t[2]])
			}
		}
	}
}

// covered returns the whole numbers from 0 to size-1 that lie between three values.
func covered(a, b, c float32, size int) (first, last int) {
	// Shifted to be positive, a value is rounded down by conversion. NaN gives an empty range.
	const shift = 1 << 16
	i, j, k := int(float64(a)+shift), int(float64(b)+shift), int(float64(c)+shift)
	return max(min(i, j, k), shift-1) - shift + 1, min(max(i, j, k, 0)-shift, size-1)
}

func (p *Map) triangle(pictures *atlas.Atlas, picture *atlas.Picture, a, b, c *point) {
	x0, x1 := covered(a.x, b.x, c.x, p.Width)
	y0, y1 := covered(a.y, b.y, c.y, p.Height)
	if x0 > x1 || y0 > y1 {
		return
	}
	ab, ac := point{b.x - a.x, b.y - a.y, b.height - a.height, b.u - a.u, b.v - a.v}, point{c.x - a.x, c.y - a.y, c.height - a.height, c.u - a.u, c.v - a.v}
	scale := 1 / (ab.x*ac.y - ab.y*ac.x)
	var mask *kernel.Level
	if picture.Use == atlas.AlphaTested {
		texels := (ab.u*ac.v - ab.v*ac.u) * scale * picture.MaskArea
		mask = &pictures.Levels[min(picture.FirstMask+kernel.Coarser(texels), picture.LastMask)]
	}
	const overlap = 1e-4 // of a triangle, so that rounding leaves no gap between two
	stepB, stepC := ac.y*scale, -ab.y*scale
	for y := y0; y <= y1; y++ {
		dx, dy := float32(x0)-a.x, float32(y)-a.y
		ofB, ofC := (dx*ac.y-dy*ac.x)*scale, (ab.x*dy-ab.y*dx)*scale
		row := p.Heights[y*p.Width+x0 : y*p.Width+x1+1]
		first, last := float32(0), float32(len(row)-1)
		if len(row) > narrow {
			first, last = inside(ofB+overlap, stepB, first, last)
			first, last = inside(ofC+overlap, stepC, first, last)
			first, last = inside(1+overlap-ofB-ofC, -stepB-stepC, first, last)
			if !(first <= last) {
				continue
			}
		}
		for i := int(first); i <= int(last); i++ {
			if ofB, ofC := ofB+stepB*float32(i), ofC+stepC*float32(i); ofB >= -overlap && ofC >= -overlap && ofB+ofC <= 1+overlap {
				height := a.height + ab.height*ofB + ac.height*ofC
				if height > row[i] && (mask == nil || mask.Solid(pictures.Texels, a.u+ab.u*ofB+ac.u*ofC, a.v+ab.v*ofB+ac.v*ofC)) {
					row[i] = height
				}
			}
		}
	}
}

// narrow is the most texels in a row that are quicker to try one by one than to find the ends of.
const narrow = 4

// inside narrows a range of x to where start + step*x is not negative.
func inside(start, step, first, last float32) (from, to float32) {
	switch crossing := -start / step; {
	case step > 0 && crossing > first:
		return crossing, last
	case step < 0 && crossing < last:
		return first, crossing
	default:
		return first, last
	}
}
