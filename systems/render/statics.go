package render

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

const (
	// rangePerSize is the distance, in diagonals of its bounds, at which a thing with no range of its
	// own is dropped. It is then about three pixels across on a screen 720 high.
	rangePerSize = 200
)

// instance is a static instance: a model that stays where the level put it.
type instance struct {
	model     *mesh.Model
	drawing   *asset.Drawing
	transform *geom.Transform
	bounds    geom.Bounds
	// sunlight holds a version of the ground, and below it the bits of the share of the sun in that.
	// While one detail level dissolves into the next, two workers may set it.
	sunlight  atomic.Uint64
	reach     float32 // metres from the eye to its centre
	scattered bool
	absent    bool
}

// staticInstances is a level's fixed objects and scatter, in a bounding volume hierarchy (BVH) for culling.
type staticInstances struct {
	all       []instance
	members   []int32
	nodes     []bvhNode
	occluders []int32
	ofObject  map[int]int32
	absent    []int
	// version changes whenever absent does, which outdates what was worked out from the instances.
	version int
}

// staticDrawing returns the drawing of an object that a renderer keeps as a static instance, or else nil.
// It goes by how the object starts. A [Watcher] reports those that play has changed since.
func staticDrawing(object *asset.Object) *asset.Drawing {
	p := object.Prefab
	if object.Hidden || ecs.ModelOf(p) == nil || ecs.Bodies.In(p) != nil || ecs.Builds.In(p) != nil {
		return nil
	}
	return ecs.Drawings.In(p)
}

func drawRange(drawing *asset.Drawing, size float64) float64 {
	switch {
	case drawing.Backdrop:
		return math.Inf(1)
	case drawing.Range > 0:
		return drawing.Range
	default:
		return size * rangePerSize
	}
}

// placedBounds returns a box round a model that holds it whichever way it faces or bends.
func placedBounds(model *mesh.Model, local geom.Bounds, drawing *asset.Drawing, at *geom.Transform) geom.Bounds {
	if drawing.FaceCamera {
		reach := local.Min.Abs().Max(local.Max.Abs()).XY().Len()
		local = geom.Bounds{Min: geom.V3(-reach, -reach, local.Min.Z), Max: geom.V3(reach, reach, local.Max.Z)}
		at = &geom.Transform{Position: at.Position, Rotation: geom.IdentityQuat(), Scale: at.Scale}
	}
	bounds := local.Box().Transformed(*at).Bounds()
	sway := math.Abs(model.Source.Sway) * local.Size().Z * at.Scale
	return geom.Bounds{Min: bounds.Min.Sub(geom.V3(sway, sway, 0)), Max: bounds.Max.Add(geom.V3(sway, sway, 0))}
}

func newStaticInstances(level *asset.Level, models *mesh.Library) staticInstances {
	count := len(level.Objects)
	for _, scatter := range level.Scatter {
		count += len(scatter.Places)
	}
	s := staticInstances{all: make([]instance, 0, count), ofObject: map[int]int32{}}
	for i := range level.Objects {
		object := &level.Objects[i]
		if ecs.ModelOf(object.Prefab) == nil {
			continue
		}
		// Things that move are converted now too, so that meeting one costs no frame.
		model := models.Model(ecs.ModelOf(object.Prefab))
		if drawing := staticDrawing(object); drawing != nil && s.add(model, drawing, &object.Transform, false) {
			s.ofObject[i] = int32(len(s.all) - 1)
		}
	}
	for _, scatter := range level.Scatter {
		if drawing := ecs.Drawings.In(scatter.Prefab); drawing != nil && drawing.Model != nil {
			model := models.Model(drawing.Model)
			for i := range scatter.Places {
				s.add(model, drawing, &scatter.Places[i], true)
			}
		}
	}
	if len(s.members) > 0 {
		s.buildBVH()
	}
	return s
}

func newInstance(model *mesh.Model, drawing *asset.Drawing, at *geom.Transform, scattered bool) instance {
	return instance{
		model: model, drawing: drawing, transform: at, scattered: scattered,
		bounds: placedBounds(model, model.Bounds, drawing, at),
		reach:  float32(drawRange(drawing, model.Size*at.Scale)),
	}
}

func (s *staticInstances) add(model *mesh.Model, drawing *asset.Drawing, at *geom.Transform, scattered bool) bool {
	if !at.Finite() {
		return false
	}
	index := int32(len(s.all))
	s.all = append(s.all, newInstance(model, drawing, at, scattered))
	if len(model.Details) > 0 {
		s.members = append(s.members, index)
	}
	if len(model.Source.Occluders) > 0 {
		s.occluders = append(s.occluders, index)
	}
	return true
}

// casters lists each instance, by the same index, for the ground to bake its shadow.
func (s *staticInstances) casters() []ground.Caster {
	casters := make([]ground.Caster, len(s.all))
	for i := range s.all {
		if in := &s.all[i]; !in.drawing.NoShadow && in.model.Shadow != nil {
			casters[i] = ground.Caster{Model: in.model, Transform: in.transform}
		}
	}
	return casters
}

// setAbsent takes away the given objects, with their shadows, and brings back all others.
func (s *staticInstances) setAbsent(objects []int, baked *ground.Ground) {
	if slices.Equal(objects, s.absent) {
		return
	}
	mark := func(these, except []int, absent bool) {
		for _, object := range these {
			i, isStatic := s.ofObject[object]
			if _, unchanged := slices.BinarySearch(except, object); isStatic && !unchanged {
				s.all[i].absent = absent
				if baked != nil {
					baked.SetCasting(int(i), !absent)
				}
			}
		}
	}
	mark(s.absent, objects, false)
	mark(objects, s.absent, true)
	s.absent, s.version = append(s.absent[:0], objects...), s.version+1
}
