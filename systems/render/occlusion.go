package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
)

const (
	// maxOccluders is the number of polygons, the largest on the screen, that a frame tests against.
	maxOccluders = 8
	// maxOccluderSides is the most corners that one may have.
	maxOccluderSides = 16
	// minOccluder is the solid angle, in steradians, below which a polygon is not worth testing.
	minOccluder = 0.01
	// occluderClearance, in metres, is how far the eye must be before a polygon and a hidden thing
	// behind it. Any less, and the near plane may cut the wall that it stands for, or the wall hide itself.
	occluderClearance = 4 * NearPlane
)

// occlusion finds objects that are wholly hidden: by a level's occluders, the ground or solid models.
// A level's occluders never work by the pixel, since they are only rough, and may stand proud of what they represent.
type occlusion struct {
	enabled bool
	view    *view
	horizon land.Horizon
	solids  solids
	volumes [maxOccluders]occlusionVolume
	count   int
}

// occlusionVolume is the space that one polygon hides.
type occlusionVolume struct {
	planes [maxOccluderSides + 1]plane
	sides  int
	size   float64
}

func (o *occlusion) reset(enabled bool, terrain *land.Land, v *view) {
	o.enabled, o.view, o.count, o.solids.triangles = enabled, v, 0, 0
	if enabled && terrain != nil {
		o.horizon.Aim(terrain, v.eye, v.wedge, v.far, terrainTolerance/v.focal)
	}
}

func (r *Renderer) findOccluders() {
	for _, i := range r.statics.occluders {
		if s := &r.statics.all[i]; !s.absent {
			r.occlusion.offer(&r.view, s.model.Source.Occluders, s.transform)
		}
	}
	for i := range r.scene.Things {
		if t := &r.scene.Things[i]; t.Model != nil && !t.ShadowOnly {
			r.occlusion.offer(&r.view, t.Model.Occluders, &t.Transform)
		}
	}
}

func (o *occlusion) offer(v *view, polygons [][]geom.Vec3, at *geom.Transform) {
	var storage [maxOccluderSides]geom.Vec3
	for _, polygon := range polygons {
		if len(polygon) < 3 || len(polygon) > len(storage) {
			continue
		}
		corners, bounds, area := storage[:0], geom.NoBounds(), geom.Vec3{}
		for i, corner := range polygon {
			corners = append(corners, at.Apply(corner))
			bounds = bounds.Include(corners[i])
			if i >= 2 {
				area = area.AddScaled(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])), 0.5)
			}
		}
		toEye := v.eye.Sub(bounds.Centre())
		size := area.Dot(toEye) / math.Pow(toEye.Len(), 3)
		if size > minOccluder && area.Normalize().Dot(v.eye.Sub(corners[0])) > occluderClearance && v.classify(&bounds) != outside {
			o.keep(v.eye, corners, area.Normalize(), size)
		}
	}
}

// keep adds a polygon, in place of the smallest if there is no room.
func (o *occlusion) keep(eye geom.Vec3, corners []geom.Vec3, normal geom.Vec3, size float64) {
	slot := o.count
	if slot == maxOccluders {
		slot = 0
		for i := range o.volumes {
			if o.volumes[i].size < o.volumes[slot].size {
				slot = i
			}
		}
		if size <= o.volumes[slot].size {
			return
		}
	}
	o.count = max(o.count, slot+1)
	s := &o.volumes[slot]
	s.sides, s.size, s.planes[0] = len(corners), size, planeThrough(corners[0].AddScaled(normal, -occluderClearance), normal.Neg())
	for i, corner := range corners {
		s.planes[i+1] = planeThrough(eye, corners[(i+1)%len(corners)].Sub(eye).Cross(corner.Sub(eye)))
	}
}

func (s *occlusionVolume) contains(centre, half geom.Vec3) bool {
	for i := range s.sides + 1 {
		if low, _ := s.planes[i].span(centre, half); !(low >= 0) {
			return false
		}
	}
	return true
}

func (o *occlusion) hides(box *geom.Bounds) bool {
	if !o.enabled {
		return false
	}
	for i := range o.count {
		if o.volumes[i].contains(box.Centre(), box.Size().Scale(0.5)) {
			return true
		}
	}
	return o.solids.triangles > 0 && o.solids.hide(o.view, box) || o.horizon.Hides(box)
}
