package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// EachPlane visits planes that enclose a convex shape, each as its outward normal and its distance from the origin.
// They are exact but for a round shape. A triangle's front and back come first.
func (b *Box) EachPlane(visit func(normal geom.Vec3, offset float64)) {
	switch b.kind() {
	case triangle:
		t := b.corners(b.facet - 1)
		front := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Normalize()
		visit(front, front.Dot(t[0]))
		visit(front.Neg(), -front.Dot(t[0]))
		for i, from := range t {
			out := t[(i+1)%len(t)].Sub(from).Cross(front).Normalize()
			visit(out, out.Dot(from))
		}
	case hull:
		for _, s := range b.form.sides {
			normal := b.Turn(s.normal)
			visit(normal, normal.Dot(b.toWorld(b.form.vertices[s.corners[0]])))
		}
	case sphere, capsule, cylinder:
		b.eachRoundPlane(visit)
	default:
		for i, axis := range b.Axes {
			visit(axis, axis.Dot(b.Centre)+b.Half[i])
			visit(axis.Neg(), b.Half[i]-axis.Dot(b.Centre))
		}
	}
}

func (b *Box) eachRoundPlane(visit func(normal geom.Vec3, offset float64)) {
	touch := func(local geom.Vec3, reach float64) {
		normal := b.Turn(local)
		visit(normal, normal.Dot(b.Centre)+reach)
	}
	for i := 0; i < roundSides; i += 2 {
		touch(compass[i].At(0), b.Half[0])
		if b.kind() != cylinder {
			const tilt = math.Pi / 6
			out, up := compass[i].Scale(math.Cos(tilt)), math.Sin(tilt)
			touch(out.At(up), b.Half[0]+b.spine()*up)
			touch(out.At(-up), b.Half[0]+b.spine()*up)
		}
	}
	touch(geom.Vec3{Z: 1}, b.Half[2])
	touch(geom.Vec3{Z: -1}, b.Half[2])
}

// Pieces returns the number of convex pieces in the shape: a mesh's triangles, or one.
func (b *Box) Pieces() int {
	if b.IsMesh() {
		return len(b.form.triangles)
	}
	return 1
}

// Signature returns a number that tells the shape from others which fill the same box.
func (b *Box) Signature() float64 {
	switch b.kind() {
	case hull:
		return b.form.volume
	case mesh:
		return -float64(len(b.form.triangles))
	default:
		return float64(b.kind())
	}
}
