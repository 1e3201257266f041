package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// bulge is how far, in metres, the ground must rise between a face's corners to bear on the face itself.
	bulge = 0.004
	// minLean is the least cosine between straight down and a face that ridges can bear on.
	minLean = 0.5
)

// UpNormal returns the unit normal of a triangle whose corners run anticlockwise from above.
func UpNormal(a, b, c geom.Vec3) geom.Vec3 { return b.Sub(a).Cross(c.Sub(a)).Normalize() }

// TerrainManifold appends the points at which a box is within margin of ground that is nowhere steeper than
// a gradient. Everything below the surface counts as solid, so a box is pushed up however deep it lies.
func TerrainManifold(points []ContactPoint, box *Box, ground *asset.Terrain, gradient, margin float64) []ContactPoint {
	ceiling := math.Inf(1) // no ground under the box, nor its margin, comes above this
	if height, ok := ground.Height(box.Centre.XY()); ok {
		across := math.Sqrt(box.Half[0]*box.Half[0] + box.Half[1]*box.Half[1] + box.Half[2]*box.Half[2])
		ceiling = height + gradient*across + math.Abs(margin)*(1+gradient)
		if box.Centre.Z-box.Extent(geom.Vec3{Z: 1}) > ceiling {
			return points
		}
	}
	if box.form != nil && !box.IsMesh() {
		return formOnTerrain(points, box, ground, margin)
	}
	under := footprint{ground: ground, corners: box.Corners()}
	for i, corner := range under.corners {
		if corner.Z <= ceiling && under.locate(i) && corner.Z-under.heights[i] <= math.Abs(margin)*(1+gradient) {
			level := UpNormal(ground.Corners(under.triangles[i]))
			if gap := (corner.Z - under.heights[i]) * level.Z; gap <= margin && !under.pastWall(box, gap) {
				points = append(points, ContactPoint{corner, level, gap})
			}
		}
	}
	for axis := range box.Axes {
		if math.Abs(box.Axes[axis].Z) > minLean {
			points = under.face(points, box, axis, margin)
		}
	}
	return points
}

// footprint is the ground under the corners of a box, looked up as it is needed.
type footprint struct {
	ground    *asset.Terrain
	corners   [8]geom.Vec3
	heights   [8]float64
	triangles [8]int
	known     [8]bool
}

// pastWall reports whether a corner is only deep in the ground because that breaks off at a wall, as in a cave.
func (f *footprint) pastWall(box *Box, gap float64) bool {
	if gap > -2*(box.Half[0]+box.Half[1]+box.Half[2]) {
		return false
	}
	height, ok := f.ground.Height(box.Centre.XY())
	return ok && height < box.Centre.Z
}

// locate reports whether there is ground under a corner.
func (f *footprint) locate(corner int) bool {
	if !f.known[corner] {
		f.triangles[corner], f.heights[corner], f.known[corner] = f.ground.Locate(f.corners[corner].XY())
	}
	return f.known[corner]
}

// face appends the points at which ridges and peaks of the ground bear on the lower face across an axis.
func (f *footprint) face(points []ContactPoint, box *Box, axis int, margin float64) []ContactPoint {
	first, u, v := 0, 1<<((axis+1)%3), 1<<((axis+2)%3)
	if box.Axes[axis].Z < 0 {
		first = 1 << axis
	}
	var heights [4]float64
	bounds, oneTriangle := geom.NoBounds(), true
	for i, corner := range [4]int{first, first | u, first | v, first | u | v} {
		if !f.locate(corner) {
			return points
		}
		heights[i], bounds = f.heights[corner], bounds.Include(f.corners[corner])
		oneTriangle = oneTriangle && f.triangles[corner] == f.triangles[first]
	}
	if oneTriangle {
		return points
	}
	side, found := box.face(axis, geom.Vec3{Z: -1}), len(points)
	for triangle := range f.ground.Within(bounds.Min.XY(), bounds.Max.XY()) {
		corners := &f.ground.Triangles[triangle]
		for i, index := range corners {
			// The triangle on an edge's other side runs along it the other way.
			next := corners[(i+1)%len(corners)]
			if index > next {
				continue
			}
			from, to := side.local(f.ground.Positions[index].F64()), side.local(f.ground.Positions[next].F64())
			if from.Z > margin && to.Z > margin {
				continue
			}
			ends, count := side.clipEdge(from, to)
			for _, p := range ends[:count] {
				if on := side.world(p.XY().At(0)); p.Z <= margin && !listed(points[found:], on) && f.bulges(&side, heights, p) {
					points = append(points, ContactPoint{on, side.normal.Neg(), p.Z})
				}
			}
		}
	}
	return points
}

// bulges reports whether the ground at a point of a face, in its own terms, stands above the
// surface between the heights under its corners. Elsewhere the corners bear the load.
func (f *footprint) bulges(side *face, heights [4]float64, p geom.Vec3) bool {
	u, v := (p.X/side.halfU+1)/2, (p.Y/side.halfV+1)/2
	between := geom.Lerp(geom.Lerp(heights[0], heights[1], u), geom.Lerp(heights[2], heights[3], u), v)
	if side.world(p).Z <= between {
		return false
	}
	height, ok := f.ground.Height(side.world(p.XY().At(0)).XY())
	return ok && height > between+bulge
}

func listed(points []ContactPoint, position geom.Vec3) bool {
	for i := range points {
		if offset := points[i].Position.Sub(position); offset.Dot(offset) < grazeDepth*grazeDepth {
			return true
		}
	}
	return false
}

// clipEdge returns the ends of the part of a line, in the face's own terms, that lies over the face.
func (f *face) clipEdge(from, to geom.Vec3) (ends [2]geom.Vec3, count int) {
	span := interval{0, 1}
	span.clip(from.X, to.X-from.X, f.halfU)
	span.clip(from.Y, to.Y-from.Y, f.halfV)
	if span.enter > span.leave {
		return ends, 0
	}
	return [2]geom.Vec3{from.Lerp(to, span.enter), from.Lerp(to, span.leave)}, len(ends)
}

// below reports whether a triangle lies wholly under a height.
func below(ground *asset.Terrain, triangle int, height float64) bool {
	corners, at := &ground.Triangles[triangle], ground.Positions
	return float64(at[corners[0]].Z) < height && float64(at[corners[1]].Z) < height && float64(at[corners[2]].Z) < height
}

// CastTerrain returns where a shape first meets the ground from above. It walks the path in
// stretches of a few triangles, so a long cast costs in proportion to its length.
func CastTerrain(c *Cast, ground *asset.Terrain) (best Impact, ok bool) {
	if ground == nil || len(ground.Triangles) == 0 {
		return Impact{}, false
	}
	start := c.Bounds()
	reach := start.Size().Scale(0.5)
	offset, room := start.Centre().Sub(ground.Bounds.Centre()), ground.Bounds.Size().Scale(0.5).Add(reach)
	span := interval{0, 1}
	span.clip(offset.X, c.Travel.X, room.X+grazeDepth)
	span.clip(offset.Y, c.Travel.Y, room.Y+grazeDepth)
	span.clip(offset.Z, c.Travel.Z, room.Z+grazeDepth)
	stretch := max(2*math.Sqrt(4*room.X*room.Y/float64(len(ground.Triangles))), reach.X, reach.Y, 1)
	stride := min(1, stretch/c.Travel.XY().Len())
	best.Fraction = math.Inf(1)
	for t := span.enter; t <= span.leave && t < best.Fraction; t += stride {
		from, to := c.Travel.Scale(t), c.Travel.Scale(min(t+stride, span.leave))
		low, high := start.Min.Add(from.Min(to)), start.Max.Add(from.Max(to))
		if ground.SurelyBelow(low.XY(), high.XY(), low.Z-grazeDepth) {
			continue
		}
		for i := range ground.Within(low.XY(), high.XY()) {
			if below(ground, i, low.Z-grazeDepth) {
				continue
			}
			for piece := range ground.Pieces(i) {
				if hit, met := c.triangle(piece); met && hit.Fraction < best.Fraction {
					best, ok = hit, true
				}
			}
		}
	}
	return best, ok
}

// ClosestOnTerrain returns the point of one triangle of the terrain that is nearest to p, and the triangle's upward normal.
func ClosestOnTerrain(ground *asset.Terrain, triangle int, p geom.Vec3) (point, normal geom.Vec3) {
	a, b, c := ground.Corners(triangle)
	return closestOnTriangle([3]geom.Vec3{a, b, c}, p), UpNormal(a, b, c)
}
