// Package lamp draws the shadow maps of lamps and of the sun, and describes those lights for the kernels.
package lamp

import (
	"image"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// penumbra is the outer share of a cone's angle over which it fades.
	penumbra = 0.55
	// lift is how far, in texels of a shadow map, a point is moved off its surface, so that it does not shade itself.
	lift = 1.6
	// widestSpot is the widest cone, in radians, that one face serves.
	widestSpot = 2.1
	cubeFaces  = 6
)

// Shape is what a lamp's shadows depend on, beside their casters.
type Shape struct {
	Position geom.Vec3
	// Axes has the way that a spot light points as its Z.
	Axes        geom.Mat3
	Range, Cone float64
	// Housed says that what lies close round it is its own bulb or shade.
	Housed bool
}

func (s *Shape) cube() bool { return s.Cone == 0 || s.Cone > widestSpot }

// face returns one face of the shape's map.
func (s *Shape) face(i int) face {
	f := face{position: s.Position, axes: s.Axes, side: kernel.MapSide, housed: s.Housed}
	if !s.cube() {
		f.focal = float64(f.side-2) / 2 / math.Tan(s.Cone/2)
		return f
	}
	world, axis := [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}, i/2
	f.axes = geom.Mat3{X: world[(axis+1)%3], Y: world[(axis+2)%3], Z: world[axis].Scale(float64(1 - i%2*2))}
	f.side, f.focal = kernel.CubeSide, (kernel.CubeSide-2)/2 // the border is for filtering
	f.corner = image.Pt(i%2, axis).Mul(kernel.CubeSide)
	return f
}

// ShadowMap is the depth of what a lamp sees: a cube map, or one face for a narrow beam.
type ShadowMap struct {
	shape   Shape
	casters []Caster
	poses   []geom.Transform
	terrain terrainPatch
	picture picture
}

// Shows reports whether the map was last drawn for a shape.
func (m *ShadowMap) Shows(shape *Shape) bool { return m.shape == *shape }

// Update draws the faces in which anything has changed. The terrain, which may be nil, casts shadows too.
func (m *ShadowMap) Update(d *Drawer, shape *Shape, reach *geom.Bounds, terrain *asset.Terrain, casters []Caster) []Caster {
	moved := m.terrain.terrain != terrain || !m.Shows(shape)
	if moved {
		m.terrain.cut(terrain, shape.Position, reach)
	}
	casters = append(casters, m.terrain.caster())
	if !moved && slices.EqualFunc(m.casters, casters, sameCaster) {
		return casters
	}
	faces, rows := 1, kernel.MapSide
	if shape.cube() {
		faces, rows = cubeFaces, cubeFaces/2*kernel.CubeSide
	}
	if moved {
		m.picture.reset(rows)
	}
	for i := range faces {
		if f := shape.face(i); moved || !f.showsAlike(m.casters, casters) {
			d.draw(&f, casters, &m.picture)
		}
	}
	m.shape, m.casters, m.poses = *shape, append(m.casters[:0], casters...), m.poses[:0]
	for i := range m.casters {
		c := &m.casters[i]
		m.poses = append(m.poses, c.Pose...)
		c.Pose = m.poses[len(m.poses)-len(c.Pose):]
	}
	return casters
}

// showsAlike reports whether a face sees the same of two lists.
func (f *face) showsAlike(a, b []Caster) bool {
	for ; ; a, b = a[1:], b[1:] {
		for len(a) > 0 && !f.sees(&a[0].Bounds) {
			a = a[1:]
		}
		for len(b) > 0 && !f.sees(&b[0].Bounds) {
			b = b[1:]
		}
		if len(a) == 0 || len(b) == 0 || !sameCaster(a[0], b[0]) {
			return len(a)+len(b) == 0
		}
	}
}

// Lamp returns the light as it was last drawn, for an eye. A colour of 1 shows a texel's own.
func (m *ShadowMap) Lamp(colour, eye geom.Vec3) kernel.Lamp {
	s := &m.shape
	f := s.face(0)
	l := kernel.Lamp{
		Map: f.depthMap(&m.picture, s.cube()), Position: kernel.Vector(s.Position.Sub(eye)), Colour: kernel.Vector(colour), Edge: 1,
		Brightness: float32((colour.X + colour.Y + colour.Z) / 3), PerArea: float32(1 / (s.Range * s.Range)), Lift: float32(lift / f.focal),
	}
	if s.Cone > 0 {
		edge := math.Cos(s.Cone / 2)
		sharpness := 1 / (math.Cos(s.Cone/2*(1-penumbra)) - edge)
		l.Cone, l.Edge = kernel.Vector(s.Axes.Z.Scale(-sharpness)), float32(-edge*sharpness)
	}
	return l
}
