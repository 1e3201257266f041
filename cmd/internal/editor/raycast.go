package editor

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// miss is the distance to what a ray does not hit.
var miss = math.Inf(1)

// ray has a direction of length 1, unless it has been taken into a model's space.
type ray struct{ from, along geom.Vec3 }

func (r ray) at(distance float64) geom.Vec3 { return r.from.AddScaled(r.along, distance) }

// slabTest returns where the ray enters and leaves bounds. It misses if the first is the greater.
func (r ray) slabTest(b geom.Bounds) (enter, leave float64) {
	enter, leave = 0, miss
	slab := func(from, along, low, high float64) {
		if along != 0 {
			a, b := (low-from)/along, (high-from)/along
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if from < low || from > high {
			leave = -1
		}
	}
	slab(r.from.X, r.along.X, b.Min.X, b.Max.X)
	slab(r.from.Y, r.along.Y, b.Min.Y, b.Max.Y)
	slab(r.from.Z, r.along.Z, b.Min.Z, b.Max.Z)
	return enter, leave
}

// meets reports whether the ray enters bounds within a distance.
func (r ray) meets(b geom.Bounds, within float64) bool {
	enter, leave := r.slabTest(b)
	return enter <= min(leave, within)
}

// alongPlane returns the point of a plane to which the ray drags one that is held there. Where the two are so nearly
// parallel that a pixel would be many metres, the point goes only across the view.
func (r ray) alongPlane(held, normal geom.Vec3) (geom.Vec3, bool) {
	const grazing, farthest = 0.08, 3 // sine of the angle between them, and times as far off as the point was
	sight := held.Sub(r.from)
	if math.Abs(sight.Normalize().Dot(normal)) < grazing {
		to, ok := r.toPlane(held, sight.AddScaled(normal, -sight.Dot(normal)).Normalize())
		return to.AddScaled(normal, -to.Sub(held).Dot(normal)), ok
	}
	to, ok := r.toPlane(held, normal)
	return held.Add(to.Sub(held).Limit(farthest * sight.Len())), ok
}

// toGround is toTerrain for a ray that passes through holes, and that sees no ground from below it.
func (r ray) toGround(t *asset.Terrain) float64 {
	distance := r.toTerrain(t)
	if t.HasHoles() && distance < miss {
		if height, over := t.Height(r.from.XY()); over && r.from.Z < height || t.InHole(r.at(distance).XY()) {
			return miss
		}
	}
	return distance
}

// toPlane returns where the ray meets a plane, or false if that is behind it or too far off to steer by.
func (r ray) toPlane(point, normal geom.Vec3) (geom.Vec3, bool) {
	const flattest = 0.01 // sine of the angle between them
	slope := r.along.Dot(normal)
	distance := point.Sub(r.from).Dot(normal) / slope
	return r.at(distance), math.Abs(slope) > flattest && distance > 0
}

// toTerrain returns the distance to the ground.
func (r ray) toTerrain(t *asset.Terrain) float64 {
	const minStep, stepShare, halvings = 0.25, 0.005, 20 // metres, and of the distance so far
	if t == nil {
		return miss
	}
	below := func(distance float64) bool {
		p := r.at(distance)
		height, over := t.Height(p.XY())
		return over && p.Z <= height
	}
	near, leave := r.slabTest(t.Bounds.Grow(minStep))
	for near < leave {
		far := min(near+max(minStep, near*stepShare), leave)
		if below(far) {
			for range halvings {
				if middle := (near + far) / 2; below(middle) {
					far = middle
				} else {
					near = middle
				}
			}
			return far
		}
		near = far
	}
	return miss
}

// toMesh returns the distance to a placed mesh, and its normal there on the ray's side. With cutouts, the ray passes
// through its alpha-tested holes.
func (r ray) toMesh(mesh *asset.Mesh, place geom.Transform, cutouts bool) (nearest float64, normal geom.Vec3) {
	from := place.Unapply(r.from)
	along, nearest := place.Unapply(r.at(1)).Sub(from), miss
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a := mesh.Positions[t[0]].F64()
			ab, ac, toRay := mesh.Positions[t[1]].F64().Sub(a), mesh.Positions[t[2]].F64().Sub(a), from.Sub(a)
			p, q := along.Cross(ac), toRay.Cross(ab)
			scale := 1 / ab.Dot(p)
			u, v, distance := toRay.Dot(p)*scale, along.Dot(q)*scale, ac.Dot(q)*scale
			if u >= 0 && v >= 0 && u+v <= 1 && distance > 0 && distance < nearest && (!cutouts || !isHole(mesh, part.Surface, t, u, v)) {
				nearest, normal = distance, ab.Cross(ac).Scale(math.Copysign(1, scale))
			}
		}
	}
	return nearest, place.Rotation.Rotate(normal.Normalize())
}

func isHole(mesh *asset.Mesh, surface *asset.Surface, t asset.Triangle, u, v float64) bool {
	if surface == nil || surface.Alpha != asset.Cutout || surface.Texture == nil || surface.Texture.Pix == nil || len(mesh.UVs) == 0 {
		return false
	}
	a, b, c := mesh.UVs[t[0]], mesh.UVs[t[1]], mesh.UVs[t[2]]
	texel := func(a, b, c float32, size int) int {
		at := float64(a)*(1-u-v) + float64(b)*u + float64(c)*v
		return geom.Clamp(int((at-math.Floor(at))*float64(size)), 0, size-1)
	}
	texture := surface.Texture
	return texture.At(texel(a.U, b.U, c.U, texture.Width), texel(a.V, b.V, c.V, texture.Height)).A < math.MaxUint8/2
}

// hit is what a ray met: an item, or else the terrain.
type hit struct {
	distance float64
	item     *item
}

func (h hit) found() bool { return h.distance < miss }

// cast returns the first terrain or model that a ray meets, leaving out the things that are hidden or that skip picks.
func (s *scene) cast(r ray, skip func(*item) bool) hit {
	first := hit{distance: r.toGround(s.terrain)}
	for _, it := range s.items {
		if it.template == nil || !r.meets(it.bounds, first.distance) || s.hidden[it.entry.ID] || skip != nil && skip(it) {
			continue
		}
		for _, o := range it.Objects {
			if model := modelOf(o); model != nil {
				if distance, _ := r.toMesh(model.Details[0].Mesh, o.Transform, true); distance < first.distance {
					first = hit{distance, it}
				}
			}
		}
	}
	return first
}

// groundHeight returns the height that the eye must keep above. Where holes lead under the terrain there is none.
func (s *scene) groundHeight(at geom.Vec2) (height float64, solid bool) {
	height, over := s.terrain.Height(at)
	return height, over && !s.terrain.HasHoles()
}
