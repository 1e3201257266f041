package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

const (
	// maxPairDrift is how far, in metres, any point of a shape may have moved against another for their
	// contact points to be kept. More, and round things creep as their stale points tip them.
	maxPairDrift = 0.001
	// pairRefresh is the most ticks for which they are kept, since a shape itself may have changed.
	pairRefresh = 32
)

// pairCache keeps the contact points of shapes that lie still against each other, to save finding them again.
// A pair that does not touch is kept too. It is saved.
type pairCache struct {
	Pairs  []cachedPair  `cbor:"Pairs"` // in key order
	Points []pinnedPoint `cbor:"Points"`
}

// cachedPair is how two shapes lay when their points were found.
type cachedPair struct {
	Key  pairKey      `cbor:"Key"`
	Pose relativePose `cbor:"Pose"`
	// First and Count give the range of its points.
	First int `cbor:"First"`
	Count int `cbor:"Count"`
}

// relativePose is where shape A's centre is in the frame of B, and its axes there.
type relativePose struct {
	Centre geom.Vec3 `cbor:"Centre"`
	X      geom.Vec3 `cbor:"X"`
	Z      geom.Vec3 `cbor:"Z"`
}

// pinnedPoint is a contact point that is fixed to both shapes.
type pinnedPoint struct {
	OnA    geom.Vec3 `cbor:"OnA"`
	OnB    geom.Vec3 `cbor:"OnB"`
	Normal geom.Vec3 `cbor:"Normal"` // in the frame of B
}

// worldFrame stands for the terrain.
var worldFrame = collide.NewBox(geom.Box{Rotation: geom.IdentityQuat()})

func poseOf(a, b *collide.Box) relativePose {
	return relativePose{b.Unturn(a.Centre.Sub(b.Centre)), b.Unturn(a.Axes[0]), b.Unturn(a.Axes[2])}
}

// drift bounds how far a point within a radius of the centre is from where it was in another pose.
func (p *relativePose) drift(other *relativePose, radius float64) float64 {
	x, z := p.X.Sub(other.X), p.Z.Sub(other.Z)
	return p.Centre.Dist(other.Centre) + radius*math.Sqrt(x.Dot(x)+z.Dot(z))
}

// valid reports whether a saved cache can be used without a panic.
func (pc *pairCache) valid() bool {
	return !slices.ContainsFunc(pc.Pairs, func(p cachedPair) bool {
		return p.First < 0 || p.Count < 0 || p.First > len(pc.Points) || p.Count > len(pc.Points)-p.First
	}) && !slices.ContainsFunc(pc.Points, func(p pinnedPoint) bool { return !inRange(p.OnA) || !inRange(p.OnB) || !inRange(p.Normal) })
}

// recall appends the points that two shapes had, if they have hardly moved since, and keeps them for another tick.
func (np *narrowPhase) recall(key pairKey, a *shape, b *collide.Box) (recalled bool) {
	if (uint64(np.world.Tick())+uint64(key.A.ID))%pairRefresh == 0 {
		return false
	}
	i, found := np.lastPair.seek(key, len(np.pairs.Pairs), func(i int) pairKey { return np.pairs.Pairs[i].Key })
	if !found {
		return false
	}
	pair, pose := np.pairs.Pairs[i], poseOf(&a.box, b)
	if !(pose.drift(&pair.Pose, a.collider.radius) <= maxPairDrift) {
		return false
	}
	pinned := np.pairs.Points[pair.First:][:pair.Count]
	for i := range pinned {
		p := &pinned[i]
		position, normal := a.box.Centre.Add(a.box.Turn(p.OnA)), b.Turn(p.Normal)
		gap := position.Sub(b.Centre).Sub(b.Turn(p.OnB)).Dot(normal)
		np.points = append(np.points, collide.ContactPoint{Position: position, Normal: normal, Gap: gap})
	}
	pair.First = len(np.nextPairs.Points)
	np.nextPairs.Pairs, np.nextPairs.Points = append(np.nextPairs.Pairs, pair), append(np.nextPairs.Points, pinned...)
	return true
}

// remember keeps the points that have just been found between two shapes.
func (np *narrowPhase) remember(key pairKey, a, b *collide.Box, points []collide.ContactPoint) {
	next := &np.nextPairs
	next.Pairs = append(next.Pairs, cachedPair{key, poseOf(a, b), len(next.Points), len(points)})
	for _, p := range points {
		onB := p.Position.AddScaled(p.Normal, -p.Gap)
		next.Points = append(next.Points, pinnedPoint{a.Unturn(p.Position.Sub(a.Centre)), b.Unturn(onB.Sub(b.Centre)), b.Unturn(p.Normal)})
	}
}

// swapPairs makes this tick's pairs those that the next recalls.
func (np *narrowPhase) swapPairs() {
	slices.SortFunc(np.nextPairs.Pairs, func(a, b cachedPair) int { return a.Key.compare(b.Key) })
	np.pairs, np.nextPairs = np.nextPairs, pairCache{np.pairs.Pairs[:0], np.pairs.Points[:0]}
}
