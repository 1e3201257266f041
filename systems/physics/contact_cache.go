package physics

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxContactDrift is how far, in metres, a contact point may move over a shape between ticks and keep its impulse.
const maxContactDrift = 0.04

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
