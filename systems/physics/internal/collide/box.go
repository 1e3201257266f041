// Package collide is the narrow phase for boxes, round shapes, convex hulls, triangle meshes and terrain: contact
// manifolds, raycasts and shape casts, and cross-sections between two heights. It holds no state.
package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Box is a shape in the world: a cuboid with its axes worked out, or the [Form] that such a cuboid holds.
type Box struct {
	Centre geom.Vec3    `cbor:"Centre"`
	Axes   [3]geom.Vec3 `cbor:"Axes"`
	Half   [3]float64   `cbor:"Half"`

	form  *Form   `cbor:"-"`
	scale float64 `cbor:"-"`
	// facet, if above zero, picks one triangle of a mesh, counting from 1.
	facet int32 `cbor:"-"`
}

// NewBox prepares a box for the tests in this package.
func NewBox(b geom.Box) Box {
	m := b.Rotation.Mat3()
	return Box{Centre: b.Centre, Axes: [3]geom.Vec3{m.X, m.Y, m.Z}, Half: [3]float64{b.Half.X, b.Half.Y, b.Half.Z}}
}

// Geom is the inverse of [NewBox]. For a triangle, it gives its bounds.
func (b *Box) Geom() geom.Box {
	if b.IsTriangle() {
		return b.Bounds().Box()
	}
	turn := geom.Mat3{X: b.Axes[0], Y: b.Axes[1], Z: b.Axes[2]}.Quat()
	return geom.Box{Centre: b.Centre, Rotation: turn, Half: geom.V3(b.Half[0], b.Half[1], b.Half[2])}
}

// Bounds returns an aligned box that holds the shape.
func (b *Box) Bounds() geom.Bounds {
	if b.form != nil {
		return b.formBounds()
	}
	reach := b.reach()
	return geom.Bounds{Min: b.Centre.Sub(reach), Max: b.Centre.Add(reach)}
}

func (b *Box) reach() geom.Vec3 {
	return b.Axes[0].Abs().Scale(b.Half[0]).AddScaled(b.Axes[1].Abs(), b.Half[1]).AddScaled(b.Axes[2].Abs(), b.Half[2])
}

// Extent returns how far the box extends from its centre along a direction.
func (b *Box) Extent(direction geom.Vec3) float64 {
	return math.Abs(b.Axes[0].Dot(direction))*b.Half[0] + math.Abs(b.Axes[1].Dot(direction))*b.Half[1] +
		math.Abs(b.Axes[2].Dot(direction))*b.Half[2]
}

// Thinnest returns the least distance from the centre to the surface.
func (b *Box) Thinnest() float64 {
	if b.kind() == hull {
		return b.form.inner * b.scale
	}
	return min(b.Half[0], b.Half[1], b.Half[2])
}

// Closest returns the point of the shape that is nearest to p: p itself, if it is inside.
func (b *Box) Closest(p geom.Vec3) geom.Vec3 {
	if b.form != nil {
		return b.closestOnForm(p)
	}
	return b.closestOnCuboid(p)
}

func (b *Box) closestOnCuboid(p geom.Vec3) geom.Vec3 {
	offset := p.Sub(b.Centre)
	for i, axis := range b.Axes {
		along := offset.Dot(axis)
		p = p.AddScaled(axis, geom.Clamp(along, -b.Half[i], b.Half[i])-along)
	}
	return p
}

// Corners returns the corners. Bits 0, 1 and 2 of an index choose the positive side of each axis.
func (b *Box) Corners() [8]geom.Vec3 {
	x, y, z := b.Axes[0].Scale(b.Half[0]), b.Axes[1].Scale(b.Half[1]), b.Axes[2].Scale(b.Half[2])
	low, high := b.Centre.Sub(z), b.Centre.Add(z)
	sum, difference := x.Add(y), x.Sub(y)
	return [8]geom.Vec3{
		low.Sub(sum), low.Add(difference), low.Sub(difference), low.Add(sum),
		high.Sub(sum), high.Add(difference), high.Sub(difference), high.Add(sum),
	}
}

// face is one side of a box.
type face struct {
	centre, normal geom.Vec3
	u, v           geom.Vec3 // the unit directions of its edges
	halfU, halfV   float64
}

// face returns the side across the given axis that looks more along a direction than against it.
func (b *Box) face(axis int, towards geom.Vec3) face {
	normal := b.Axes[axis]
	if normal.Dot(towards) < 0 {
		normal = normal.Neg()
	}
	u, v := (axis+1)%3, (axis+2)%3
	return face{b.Centre.AddScaled(normal, b.Half[axis]), normal, b.Axes[u], b.Axes[v], b.Half[u], b.Half[v]}
}

// facing returns the side that looks most nearly along a direction.
func (b *Box) facing(direction geom.Vec3) face {
	best, most := 0, -1.0
	for i := range b.Axes {
		if along := math.Abs(b.Axes[i].Dot(direction)); along > most {
			best, most = i, along
		}
	}
	return b.face(best, direction)
}

// corners returns the corners in order round the face, starting from its least u and v.
func (f *face) corners() [4]geom.Vec3 {
	u, v := f.u.Scale(f.halfU), f.v.Scale(f.halfV)
	return [4]geom.Vec3{f.centre.Sub(u).Sub(v), f.centre.Add(u).Sub(v), f.centre.Add(u).Add(v), f.centre.Sub(u).Add(v)}
}

// local returns p as distances along u and v, and height above the face.
func (f *face) local(p geom.Vec3) geom.Vec3 {
	offset := p.Sub(f.centre)
	return geom.V3(offset.Dot(f.u), offset.Dot(f.v), offset.Dot(f.normal))
}

// world is the inverse of local.
func (f *face) world(p geom.Vec3) geom.Vec3 {
	return f.centre.AddScaled(f.u, p.X).AddScaled(f.v, p.Y).AddScaled(f.normal, p.Z)
}
