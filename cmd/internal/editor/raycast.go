package editor

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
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

// toMesh returns the distance to a placed mesh, passing through its alpha-tested holes.
func (r ray) toMesh(mesh *asset.Mesh, place geom.Transform) float64 {
	from := place.Unapply(r.from)
	along, nearest := place.Unapply(r.at(1)).Sub(from), miss
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a := mesh.Positions[t[0]].F64()
			ab, ac, toRay := mesh.Positions[t[1]].F64().Sub(a), mesh.Positions[t[2]].F64().Sub(a), from.Sub(a)
			p, q := along.Cross(ac), toRay.Cross(ab)
			scale := 1 / ab.Dot(p)
			u, v, distance := toRay.Dot(p)*scale, along.Dot(q)*scale, ac.Dot(q)*scale
			if u >= 0 && v >= 0 && u+v <= 1 && distance > 0 && distance < nearest && !isHole(mesh, part.Surface, t, u, v) {
				nearest = distance
			}
		}
	}
	return nearest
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

// isSoft reports whether a thing is alive, a plant or not solid, so that nothing can be stood on it.
func (it *item) isSoft() bool {
	p := it.Objects[0].Prefab
	return ecs.Creatures.In(p) != nil || len(ecs.BoxesOf(p)) == 0 || ecs.ModelOf(p).Sway > 0
}

// cast returns the first terrain or model that a ray meets, leaving out the things that skip picks.
func (s *scene) cast(r ray, skip func(*item) bool) hit {
	first := hit{distance: r.toTerrain(s.terrain)}
	for _, it := range s.items {
		if enter, leave := r.slabTest(it.bounds); enter > min(leave, first.distance) {
			continue
		}
		if model := it.model(); model != nil && (skip == nil || !skip(it)) {
			if distance := r.toMesh(model.Details[0].Mesh, it.place); distance < first.distance {
				first = hit{distance, it}
			}
		}
	}
	return first
}

func (s *scene) groundHeight(at geom.Vec2) (height float64, over bool) { return s.terrain.Height(at) }

// floorBelow returns what there is to stand on under a point, or on the nearest ground.
func (s *scene) floorBelow(eye geom.Vec3) geom.Vec3 {
	const inset = 1 // metres from the edge of the terrain
	if t := s.terrain; t != nil {
		inner := t.Bounds.Grow(-inset)
		eye = eye.Max(inner.Min).Min(inner.Max).XY().At(eye.Z)
		ground, _ := t.Height(eye.XY())
		eye.Z = max(eye.Z, ground+clearance)
	}
	down := ray{eye, geom.Vec3{Z: -1}}
	if hit := s.cast(down, (*item).isSoft); hit.found() {
		return down.at(hit.distance)
	}
	return eye
}
