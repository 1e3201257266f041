package collide

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/bvh"
)

const (
	// minArea is twice the area, in square metres, of the least triangle that has a normal to trust.
	minArea = 1e-10
	// sameWay is the cosine over which the contacts of two triangles belong to one surface.
	sameWay = 0.999
	// maxMeshPoints is the most points at which a convex shape touches a mesh or the terrain.
	maxMeshPoints = 12
	// separationRange is the gap, in metres, beyond which a mesh is only said to be further.
	separationRange = 0.1
)

// triangleMesh is triangles that are solid from both sides, in a BVH.
type triangleMesh struct {
	positions []geom.Vec3f
	triangles []asset.Triangle
	tree      bvh.Tree[int32]
}

// NewMesh returns the form of those of a mesh's triangles that have an area, or nil if none has.
func NewMesh(source *asset.Mesh) *Form {
	m, all := &triangleMesh{positions: source.Positions, triangles: make([]asset.Triangle, 0, source.TriangleCount())}, geom.NoBounds()
	m.tree.Spatial = true
	m.tree.Grow(cap(m.triangles))
	for _, part := range source.Parts {
		for _, t := range part.Triangles {
			if int(max(t[0], t[1], t[2])) >= len(m.positions) {
				continue
			}
			p := [3]geom.Vec3{m.positions[t[0]].F64(), m.positions[t[1]].F64(), m.positions[t[2]].F64()}
			if area := p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Len(); area > minArea && geom.Finite(area) {
				bounds := TriangleBounds(p)
				m.tree.Add(int32(len(m.triangles)), bounds)
				m.triangles, all = append(m.triangles, t), all.Union(bounds)
			}
		}
	}
	if len(m.triangles) == 0 {
		return nil
	}
	m.tree.Rebalance()
	return &Form{kind: mesh, Frame: all.Box(), triangleMesh: m}
}

// corners returns a triangle of a mesh, in the world.
func (b *Box) corners(index int32) (t [3]geom.Vec3) {
	for i, vertex := range b.form.triangles[index] {
		t[i] = b.toWorld(b.form.positions[vertex].F64().Sub(b.form.Frame.Centre))
	}
	return t
}

// Triangles appends, in order, the indices of a mesh's triangles that a region may meet as it moves by travel.
func (b *Box) Triangles(found []int32, region geom.Bounds, travel geom.Vec3) []int32 {
	centre := b.Unturn(region.Centre().Sub(b.Centre)).Scale(1 / b.scale).Add(b.form.Frame.Centre)
	size := region.Size().Scale(0.5 / b.scale)
	half := geom.V3(b.Axes[0].Abs().Dot(size), b.Axes[1].Abs().Dot(size), b.Axes[2].Abs().Dot(size)).Add(geom.V3(castTolerance, castTolerance, castTolerance))
	first := len(found)
	found = b.form.tree.QuerySwept(found, geom.Bounds{Min: centre.Sub(half), Max: centre.Add(half)}, b.Unturn(travel).Scale(1/b.scale))
	slices.Sort(found[first:])
	return found
}

// Triangle returns one triangle of a mesh, as a shape.
func (b *Box) Triangle(index int32) Box {
	one := *b
	one.facet = index + 1
	return one
}

// gatherer collects the contacts of a convex shape with many triangles. It is only scratch memory.
type gatherer struct {
	indices []int32
	points  []ContactPoint
	touches []touch
	planes  []ContactPoint
}

var gatherers = sync.Pool{New: func() any { return new(gatherer) }}

// touch is the contact with one triangle.
type touch struct {
	first, end int
	deepest    ContactPoint
	// rank puts the nearest first, and a face before an edge that is about as near.
	rank float64
	// plane indexes the surface that it belongs to, or is -1.
	plane int
}

func newGatherer() *gatherer {
	g, _ := gatherers.Get().(*gatherer)
	g.indices, g.points, g.touches, g.planes = g.indices[:0], g.points[:0], g.touches[:0], g.planes[:0]
	return g
}

// add collides the shape with a triangle, which may be solid only from its front.
func (g *gatherer) add(own *convex, corners [3]geom.Vec3, margin float64, oneSided bool) {
	first, other := len(g.points), convexTriangle(corners)
	g.points = convexManifold(g.points, own, &other, margin)
	if len(g.points) == first {
		return
	}
	deepest := slices.MinFunc(g.points[first:], func(a, b ContactPoint) int { return cmp.Compare(a.Gap, b.Gap) })
	cosine, rank := deepest.Normal.Dot(other.normal), deepest.Gap
	if oneSided && cosine <= 0 {
		return
	}
	flush := flushCosine
	if own.kind != cuboid && own.kind != hull && len(g.points)-first <= 2 {
		flush = 1 - aligned // a round side is tripped by the least tilt
	}
	if math.Abs(cosine) < flush {
		rank += 2 * skinDepth
	}
	g.touches = append(g.touches, touch{first, len(g.points), deepest, rank, -1})
}

// finish appends the contacts that matter. The shape is convex, so it lies in front of the plane of each contact, and
// cannot reach what is in or behind that plane. Leaving those contacts out is what keeps it from catching on inner edges.
func (g *gatherer) finish(points []ContactPoint) []ContactPoint {
	slices.SortStableFunc(g.touches, func(a, b touch) int { return cmp.Compare(a.rank, b.rank) })
	for i := range g.touches {
		t := &g.touches[i]
		t.plane = slices.IndexFunc(g.planes, func(p ContactPoint) bool { return p.Normal.Dot(t.deepest.Normal) > sameWay })
		hides := func(plane ContactPoint) bool {
			return !slices.ContainsFunc(g.points[t.first:t.end], func(p ContactPoint) bool {
				return p.opposite().Sub(plane.opposite()).Dot(plane.Normal) > grazeDepth
			})
		}
		switch {
		case t.plane >= 0:
			if t.rank != t.deepest.Gap && t.deepest.Normal.Dot(g.planes[t.plane].Normal) < 1-aligned && hides(g.planes[t.plane]) {
				t.plane = -1
			}
		case len(g.planes) < maxMeshPoints && !slices.ContainsFunc(g.planes, hides):
			t.plane, g.planes = len(g.planes), append(g.planes, t.deepest)
		}
	}
	start := len(points)
	for plane := range g.planes {
		first := len(points)
		for _, t := range g.touches {
			if t.plane == plane {
				points = append(points, g.points[t.first:t.end]...)
			}
		}
		points = points[:first+reduce(points[first:], maxPatchPoints)]
	}
	return points[:start+reduce(points[start:], maxMeshPoints)]
}

func meshManifold(points []ContactPoint, shape, m *Box, margin float64) []ContactPoint {
	g, own, region := newGatherer(), convexOf(shape), shape.Bounds().Grow(margin)
	defer gatherers.Put(g)
	g.indices = m.Triangles(g.indices, region, geom.Vec3{})
	for _, i := range g.indices {
		g.add(&own, m.corners(i), margin, false)
	}
	return g.finish(points)
}

// formOnTerrain is [TerrainManifold] for a convex form.
func formOnTerrain(points []ContactPoint, shape *Box, ground *asset.Terrain, margin float64) []ContactPoint {
	own := convexOf(shape)
	if index, height, over := ground.Locate(shape.Centre.XY()); over && shape.Centre.Z < height {
		up := UpNormal(ground.Corners(index))
		lowest := own.support(up.Neg())
		return append(points, ContactPoint{lowest, up, lowest.Sub(shape.Centre.XY().At(height)).Dot(up)})
	}
	g, region := newGatherer(), shape.Bounds().Grow(max(margin, 0))
	defer gatherers.Put(g)
	for i := range ground.Within(region.Min.XY(), region.Max.XY()) {
		p, q, r := ground.Corners(i)
		if corners := [3]geom.Vec3{p, q, r}; TriangleBounds(corners).Overlaps(region) {
			g.add(&own, corners, margin, true)
		}
	}
	return g.finish(points)
}

func meshSeparation(own *convex, bounds geom.Bounds, m *Box) float64 {
	g, least := newGatherer(), separationRange
	defer gatherers.Put(g)
	g.indices = m.Triangles(g.indices, bounds.Grow(separationRange), geom.Vec3{})
	for _, i := range g.indices {
		other := convexTriangle(m.corners(i))
		least = min(least, nearest(own, &other, separationRange).Gap)
	}
	return least
}

func (c *Cast) againstMesh(m *Box) (best Impact, ok bool) {
	g := newGatherer()
	defer gatherers.Put(g)
	g.indices = m.Triangles(g.indices, c.Bounds(), c.Travel)
	for _, i := range g.indices {
		if hit, met := c.eitherSide(m.corners(i)); met && (!ok || hit.Fraction < best.Fraction) {
			best, ok = hit, true
		}
	}
	return best, ok
}

// eitherSide returns where the cast first meets a triangle, from its front or its back.
func (c *Cast) eitherSide(t [3]geom.Vec3) (Impact, bool) {
	if c.IsBox || c.Radius > 0 {
		return c.sweepTriangle(t)
	}
	if t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Dot(c.Travel) > 0 {
		t[1], t[2] = t[2], t[1]
	}
	return c.rayAgainstTriangle(t)
}
