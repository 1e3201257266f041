package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// bulge is how far, in metres, the ground must rise between a face's corners to bear on the face itself.
	bulge = 0.004
	// leastLean is the least cosine between straight down and a face that ridges can bear on.
	leastLean = 0.5
)

// UpNormal returns the unit normal of a triangle whose corners run anticlockwise from above.
func UpNormal(a, b, c geom.Vec3) geom.Vec3 { return b.Sub(a).Cross(c.Sub(a)).Unit() }

// Terrain appends the points at which a box is within margin of the ground. Everything below
// the surface counts as solid, so that a box is pushed up however deep it lies.
func Terrain(points []Point, box *Box, ground *asset.Terrain, margin float64) []Point {
	var (
		first   = len(points)
		level   geom.Vec3
		oneFace = true
		last    = -1
	)
	for _, corner := range box.Corners() {
		triangle, height, ok := ground.Locate(corner.XY())
		if !ok {
			continue
		}
		if triangle != last {
			oneFace = last < 0
			level, last = UpNormal(ground.Corners(triangle)), triangle
		}
		if gap := (corner.Z - height) * level.Z; gap <= margin {
			points = append(points, Point{corner, level, gap})
		}
	}
	if oneFace {
		return points
	}
	ridges := len(points)
	for axis := range box.Axes {
		if side := box.face(axis, geom.Vec3{Z: -1}); side.normal.Z < -leastLean {
			points = underFace(points, &side, ground, margin)
		}
	}
	if len(points) > ridges && len(points)-first > mostPoints {
		return points[:ridges+thin(points[ridges:], geom.Vec3{Z: 1})]
	}
	return points
}

// underFace appends the points at which ridges and peaks of the ground bear on a face between its corners.
func underFace(points []Point, side *face, ground *asset.Terrain, margin float64) []Point {
	var heights [4]float64
	bounds := geom.NoBounds()
	for i, corner := range side.corners() {
		height, ok := ground.Height(corner.XY())
		if !ok {
			return points
		}
		heights[i], bounds = height, bounds.Include(corner)
	}
	// A ridge under the face, not its corners, bears the load only where it stands above the line between them.
	bears := func(p geom.Vec3) bool {
		u, v := (p.X/side.halfU+1)/2, (p.Y/side.halfV+1)/2
		between := geom.Lerp(geom.Lerp(heights[0], heights[1], u), geom.Lerp(heights[3], heights[2], u), v)
		height, ok := ground.Height(side.world(p.XY().At(0)).XY())
		return ok && height > between+bulge
	}
	top := max(heights[0], heights[1], heights[2], heights[3])
	flat := top-min(heights[0], heights[1], heights[2], heights[3]) < bulge
	first := len(points)
	for triangle := range ground.Within(bounds.Min.XY(), bounds.Max.XY()) {
		a, b, c := ground.Corners(triangle)
		if peak := max(a.Z, b.Z, c.Z); peak < bounds.Min.Z-margin || flat && peak <= top {
			continue
		}
		corners := [3]geom.Vec3{side.local(a), side.local(b), side.local(c)}
		for i, from := range corners {
			for _, p := range side.clipEdge(from, corners[(i+1)%3]) {
				if on := side.world(p.XY().At(0)); p.Z <= margin && !listed(points[first:], on) && bears(p) {
					points = append(points, Point{on, side.normal.Neg(), p.Z})
				}
			}
		}
	}
	return points
}

func listed(points []Point, position geom.Vec3) bool {
	for i := range points {
		if offset := points[i].Position.Sub(position); offset.Dot(offset) < graze*graze {
			return true
		}
	}
	return false
}

// clipEdge returns the ends of the part of a line, in the face's own terms, that lies over the face.
// If no part does, both are infinitely far above it.
func (f *face) clipEdge(from, to geom.Vec3) [2]geom.Vec3 {
	span := window{0, 1}
	span.narrow(from.X, to.X-from.X, f.halfU)
	span.narrow(from.Y, to.Y-from.Y, f.halfV)
	if span.enter > span.leave {
		return [2]geom.Vec3{{Z: math.Inf(1)}, {Z: math.Inf(1)}}
	}
	return [2]geom.Vec3{from.Lerp(to, span.enter), from.Lerp(to, span.leave)}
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
	span := window{0, 1}
	span.narrow(offset.X, c.Travel.X, room.X+graze)
	span.narrow(offset.Y, c.Travel.Y, room.Y+graze)
	span.narrow(offset.Z, c.Travel.Z, room.Z+graze)
	stretch := max(2*math.Sqrt(4*room.X*room.Y/float64(len(ground.Triangles))), reach.X, reach.Y, 1)
	stride := min(1, stretch/c.Travel.XY().Len())
	best.Fraction = math.Inf(1)
	for t := span.enter; t <= span.leave && t < best.Fraction; t += stride {
		from, to := c.Travel.Scale(t), c.Travel.Scale(min(t+stride, span.leave))
		low, high := start.Min.Add(from.Min(to)), start.Max.Add(from.Max(to))
		for i := range ground.Within(low.XY(), high.XY()) {
			p, q, r := ground.Corners(i)
			if max(p.Z, q.Z, r.Z) < low.Z-graze {
				continue
			}
			if hit, met := c.triangle([3]geom.Vec3{p, q, r}); met && hit.Fraction < best.Fraction {
				best, ok = hit, true
			}
		}
	}
	return best, ok
}
