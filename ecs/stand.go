package ecs

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Place returns where a placement puts a new copy of a prefab. On the ground, it stands there, and a loose
// thing is also tilted to the slope. The terrain may be nil.
func Place(prefab *asset.Prefab, p asset.Placement, terrain *asset.Terrain) geom.Transform {
	at := geom.Transform{Position: terrain.Resolve(p.Position), Rotation: p.Rotation, Scale: cmp.Or(p.Scale, prefab.UsualScale, 1)}
	if !p.Position.OnGround {
		return at
	}
	f := footingOf(prefab)
	if f.loose {
		at.Rotation = geom.Between(geom.Vec3{Z: 1}, terrain.Normal(at.Position.XY())).Mul(at.Rotation)
	}
	at.Position.Z += f.lift(at, terrain)
	return at
}

// Stand returns a transform with its height changed so that the entity would stand on the ground there, or on one of the floors.
// Where there is no ground, it is as it was.
func (w *World) Stand(id ID, at geom.Transform, floors *Floors) geom.Transform {
	ground, over := w.Level.Terrain.Height(at.Position.XY())
	if !over {
		return at
	}
	at.Position.Z = ground
	if walker := Walkers.Get(w, id); walker != nil {
		at.Position.Z = floors.Height(at.Position) + walker.Hip
		return at
	}
	f := footing{Colliders.Get(w, id), Drawings.Get(w, id), Bodies.Get(w, id) != nil, Creatures.Get(w, id) != nil, sinkOf(w.Prefab(id))}
	if floor, found := floors.under(f, at, w.Level.Terrain); found {
		return f.standAt(at, floor)
	}
	at.Position.Z += f.lift(at, w.Level.Terrain)
	return at
}

// footing is what decides how a thing stands. The pointers may be nil.
type footing struct {
	shape           *asset.Shape
	drawing         *asset.Drawing
	loose, creature bool
	// sink is how far it goes into the ground, at scale 1.
	sink float64
}

// footingOf takes an assembly for one fixed box.
func footingOf(prefab *asset.Prefab) footing {
	if prefab != nil && prefab.Parts != nil {
		return footing{shape: &asset.Shape{Boxes: []asset.Collider{{Box: prefab.Parts.Outline.Box()}}}, sink: sinkOf(prefab)}
	}
	return footingOfBody(prefab)
}

func footingOfBody(prefab *asset.Prefab) footing {
	return footing{Colliders.In(prefab), Drawings.In(prefab), Bodies.In(prefab) != nil, Creatures.In(prefab) != nil, sinkOf(prefab)}
}

func sinkOf(prefab *asset.Prefab) float64 {
	if prefab == nil {
		return 0
	}
	return prefab.Sink / cmp.Or(prefab.UsualScale, 1)
}

func (f footing) fixed() bool { return !f.loose && !f.creature }

// standAt stands a thing on a level floor.
func (f footing) standAt(at geom.Transform, floor float64) geom.Transform {
	at.Position.Z = floor
	at.Position.Z += f.lift(at, nil)
	return at
}

// lift returns how far to raise a thing whose origin is on the ground so that it stands there.
// A loose thing rests on the ground under its corners; any other, at the height under its origin.
func (f footing) lift(at geom.Transform, terrain *asset.Terrain) float64 {
	return f.clearance(at, terrain) - f.sink*at.Scale
}

// clearance is [footing.lift] for a thing that does not sink.
func (f footing) clearance(at geom.Transform, terrain *asset.Terrain) float64 {
	var model *asset.Model
	if f.drawing != nil {
		model = f.drawing.Model
	}
	var boxes []asset.Collider
	switch {
	case !f.creature && !f.loose && model != nil && model.Sway > 0:
		return 0 // a plant's origin is where it leaves the ground
	case !f.creature && f.shape != nil && len(f.shape.Boxes) > 0:
		boxes = f.shape.Boxes
	case model != nil && !model.Bounds().Empty():
		boxes = []asset.Collider{{Box: model.Bounds().Box()}}
	default:
		return 0
	}
	rise := math.Inf(-1)
	for _, collider := range boxes {
		for _, corner := range collider.Box.Transformed(at).Corners() {
			ground, over := terrain.Height(corner.XY())
			if !over || !f.loose {
				ground = at.Position.Z
			}
			rise = max(rise, ground-corner.Z)
		}
	}
	return rise
}
