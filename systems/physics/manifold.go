package physics

import (
	"cmp"
	"sort"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxContactDrift is how far, in metres, a contact point may move over a shape between ticks and keep its impulse.
const maxContactDrift = 0.04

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
	// start is its motion before the solver ran.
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

// contactCache holds the impulses of the last tick, with which the solver is warm-started. It is saved.
type contactCache struct {
	manifolds []cachedManifold // in key order
	points    []cachedPoint
	last      cursor
}

// cachedManifold is a pair that was in contact, with the range of its cached points.
type cachedManifold struct {
	Key   pairKey `cbor:"Key"`
	First int     `cbor:"First"`
	Count int     `cbor:"Count"`
}

// cachedPoint is a contact point of the last tick, with its impulse.
type cachedPoint struct {
	Offset  geom.Vec3 `cbor:"Offset"` // from the centre of box A
	Impulse geom.Vec3 `cbor:"Impulse"`
}

// find returns the points that a pair had in the last tick, and whether it was in contact then.
func (cc *contactCache) find(key pairKey) (points []cachedPoint, found bool) {
	i, found := cc.last.seek(key, len(cc.manifolds), func(i int) pairKey { return cc.manifolds[i].Key })
	if !found {
		return nil, false
	}
	return cc.points[cc.manifolds[i].First:][:cc.manifolds[i].Count], true
}

// takeCachedImpulse returns the impulse of the nearest old point, if it is near enough, and empties that point.
func takeCachedImpulse(cached []cachedPoint, offset geom.Vec3) (impulse geom.Vec3) {
	nearest, least := -1, maxContactDrift*maxContactDrift
	for i := range cached {
		if drift := cached[i].Offset.Sub(offset); drift.Dot(drift) < least {
			nearest, least = i, drift.Dot(drift)
		}
	}
	if nearest >= 0 {
		impulse, cached[nearest].Impulse = cached[nearest].Impulse, geom.Vec3{}
	}
	return impulse
}
