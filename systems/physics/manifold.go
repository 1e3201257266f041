package physics

import (
	"cmp"
	"sort"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// pairKey identifies a pair of shapes.
type pairKey struct {
	A shapeID `cbor:"A"`
	B shapeID `cbor:"B"`
}

func (k pairKey) compare(other pairKey) int {
	if k.A != other.A {
		return cmp.Compare(k.A.number(), other.A.number())
	}
	return cmp.Compare(k.B.number(), other.B.number())
}

// cursor is a place in a sorted list of pairs. They are mostly sought in order, so the next is tried first.
type cursor int

func (c *cursor) seek(key pairKey, count int, keyAt func(int) pairKey) (index int, found bool) {
	index = int(*c)
	if index >= count || keyAt(index) != key {
		index, found = sort.Find(count, func(i int) int { return key.compare(keyAt(i)) })
		if !found {
			return index, false
		}
	}
	*c = cursor(index + 1)
	return index, true
}

// contactBody is one of the two bodies of a manifold.
type contactBody struct {
	shapeID
	collider *collider // nil for terrain and scattered boxes
	part     int
	material string
	slot     int
	// mass is its true mass, or zero if it cannot be moved.
	mass float64
	// velocity and spin are its motion before the solver ran.
	velocity, spin geom.Vec3
}

// manifold is the contact points between two shapes in this tick. Shape A belongs to a rigid body.
type manifold struct {
	a, b   contactBody
	centre geom.Vec3 // of box A
	// first and count give its range in both the points and the solver's contacts.
	first, count int
	began        bool
}

func (c *manifold) key() pairKey { return pairKey{c.a.shapeID, c.b.shapeID} }
