package lamp

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// cubeSide and spotSide are the texels across each face of a cube map, and across a spot light's one face.
	cubeSide, spotSide = 160, 256
	// widestSpot is the widest cone, in radians, that one face serves.
	widestSpot = 2.1
	// nearPlane is the distance from a light, in metres, within which nothing casts a shadow.
	nearPlane = 0.005
	// housing is the distance, in metres, within which a whole triangle counts as the light's own bulb or shade.
	housing = 0.3
)

// Shape is what a light's shadows depend on, beside their casters.
type Shape struct {
	Position geom.Vec3
	// Axes has the way that a spot light points as its Z.
	Axes        geom.Mat3
	Range, Cone float64
}

// Caster is a mesh that stands in a light's way.
type Caster struct {
	Mesh      *mesh.Mesh
	Transform geom.Transform
}

// ShadowMap is the depth of what a light sees: a cube map, or the +Z face of one.
type ShadowMap struct {
	shape   Shape
	casters []Caster
	// depths hold one over the distance along each face's axis. Each face has a border of one texel, for filtering.
	depths []float32
	faces  int
	side   int
	// focal is the texels for each unit of slope from a face's axis.
	focal  float32
	points []vec
}

// Shows reports whether the map was last drawn for a shape.
func (m *ShadowMap) Shows(shape *Shape) bool { return m.shape == *shape }

// Update draws the map, unless it shows the same already.
func (m *ShadowMap) Update(shape *Shape, casters []Caster) {
	if m.Shows(shape) && slices.Equal(m.casters, casters) {
		return
	}
	m.shape, m.casters = *shape, append(m.casters[:0], casters...)
	m.faces, m.side, m.focal = 6, cubeSide, (cubeSide-2)/2
	if shape.Cone > 0 && shape.Cone <= widestSpot {
		m.faces, m.side, m.focal = 1, spotSide, float32((spotSide-2)/2/math.Tan(shape.Cone/2))
	}
	size := m.faces * m.side * m.side
	m.depths = slices.Grow(m.depths[:0], size)[:size]
	clear(m.depths)
	for i := range casters {
		m.draw(&casters[i])
	}
}

// onFace turns a point so that the axis of one of the cube's faces is its Z.
func onFace(p vec, face int) vec {
	switch face / 2 {
	case 1:
		p = vec{p.y, p.z, p.x}
	case 2:
		p = vec{p.z, p.x, p.y}
	}
	if face%2 == 1 {
		p.z = -p.z
	}
	return p
}

func (m *ShadowMap) draw(c *Caster) {
	axes, turn := &m.shape.Axes, c.Transform.Rotation.Mat3().Scale(c.Transform.Scale)
	rows := [3]vec{vecOf(turn.Unapply(axes.X)), vecOf(turn.Unapply(axes.Y)), vecOf(turn.Unapply(axes.Z))}
	offset := vecOf(axes.Unapply(c.Transform.Position.Sub(m.shape.Position)))
	m.points = m.points[:0]
	for i := range uint32(len(c.Mesh.Blocks) * kernel.Lanes) {
		p := mesh.Position(c.Mesh.Blocks, i)
		m.points = append(m.points, vec{p.X, p.Y, p.Z}.along(&rows).plus(offset, 1))
	}
	for i := range c.Mesh.Parts {
		part := &c.Mesh.Parts[i]
		if use := part.Pictures[0].Use; use == atlas.AlphaTested || use == atlas.Translucent {
			continue
		}
		for _, t := range part.Triangles {
			a, b, c := m.points[t[0]], m.points[t[1]], m.points[t[2]]
			if a.dot(a) < housing*housing && b.dot(b) < housing*housing && c.dot(c) < housing*housing {
				continue
			}
			for face := range m.faces {
				m.triangle(face, [3]vec{onFace(a, face), onFace(b, face), onFace(c, face)})
			}
		}
	}
}

// triangle clips one to the near plane, and fills what is left of it on a face.
func (m *ShadowMap) triangle(face int, corners [3]vec) {
	if corners[0].z < nearPlane && corners[1].z < nearPlane && corners[2].z < nearPlane {
		return
	}
	var outline [4]geom.Vec3 // in texels, with one over the depth
	count, middle := 0, float64(m.side-1)/2
	add := func(p vec) {
		w := 1 / float64(p.z)
		outline[count] = geom.V3(float64(float64(p.x*m.focal)*w)+middle, float64(float64(p.y*m.focal)*w)+middle, w)
		count++
	}
	for i, p := range corners {
		if p.z >= nearPlane {
			add(p)
		}
		if q := corners[(i+1)%3]; (p.z >= nearPlane) != (q.z >= nearPlane) {
			cut := p.plus(q.plus(p, -1), (nearPlane-p.z)/(q.z-p.z))
			add(vec{cut.x, cut.y, nearPlane})
		}
	}
	for i := 2; i < count; i++ {
		m.fill(m.depths[face*m.side*m.side:], outline[0], outline[i-1], outline[i])
	}
}

// fill draws a triangle a row at a time. Each edge is worked from its upper end, so that neighbours leave no gap.
func (m *ShadowMap) fill(depths []float32, a, b, c geom.Vec3) {
	last := float64(m.side - 1)
	if a.X < 0 && b.X < 0 && c.X < 0 || a.X > last && b.X > last && c.X > last {
		return
	}
	if b.Y < a.Y {
		a, b = b, a
	}
	if c.Y < b.Y {
		b, c = c, b
	}
	if b.Y < a.Y {
		a, b = b, a
	}
	cross := func(from, to geom.Vec3, y float64) (x, w float64) {
		share := (y - from.Y) / (to.Y - from.Y)
		return from.X + float64((to.X-from.X)*share), from.Z + float64((to.Z-from.Z)*share)
	}
	for y := math.Ceil(max(a.Y, 0)); y < c.Y && y <= last; y++ {
		from, to := a, b
		if y >= b.Y {
			from, to = b, c
		}
		left, leftW := cross(a, c, y)
		right, rightW := cross(from, to, y)
		if right < left {
			left, leftW, right, rightW = right, rightW, left, leftW
		}
		first, end := math.Ceil(max(left, 0)), min(right, last)
		if !(first <= end && left < right) {
			continue
		}
		step := (rightW - leftW) / (right - left)
		w, row := leftW+float64((first-left)*step), depths[int(y)*m.side:][int(first):int(end)+1]
		for i, nearest := range row {
			if float32(w) > nearest {
				row[i] = float32(w)
			}
			w += step
		}
	}
}

// seen returns how much of the light reaches a point, given along the shape's axes.
func (m *ShadowMap) seen(p vec) float32 {
	face := 0
	if m.faces > 1 {
		along := p.z
		if abs(p.x) > abs(along) {
			face, along = 2, p.x
		}
		if abs(p.y) > abs(along) {
			face, along = 4, p.y
		}
		if along < 0 {
			face++
		}
		p = onFace(p, face)
	}
	w, last := 1/p.z, float32(m.side-1)
	x, y := float32(p.x*m.focal*w)+float32(last*0.5), float32(p.y*m.focal*w)+float32(last*0.5)
	if !(w > 0 && x >= 0 && y >= 0 && x < last && y < last) {
		return 0
	}
	column, row := int(x), int(y)
	depths := m.depths[(face*m.side+row)*m.side+column:][:m.side+2]
	right, below := x-float32(column), y-float32(row)
	across := func(pair []float32) (lit float32) {
		if pair[0] <= w {
			lit = 1 - right
		}
		if pair[1] <= w {
			lit += right
		}
		return lit
	}
	upper := across(depths)
	return upper + float32((across(depths[m.side:])-upper)*below)
}
