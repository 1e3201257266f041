// Package anatomy holds what the systems that move and pose rigged animals all do to them.
package anatomy

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Equip gives an entity a walker, and the other components of an animal that is doing nothing. It keeps any intent.
func Equip(w *ecs.World, id ecs.ID, walker ecs.Walker) {
	ecs.Walkers.Set(w, id, walker)
	if ecs.Intents.Get(w, id) == nil {
		ecs.Intents.Set(w, id, ecs.Intent{})
	}
	ecs.Activities.Set(w, id, ecs.Activity{Arrived: true})
	ecs.Mouths.Set(w, id, ecs.Mouth{})
	ecs.HitBoxes.Set(w, id, [asset.BodyPartCount]ecs.HitBox{})
}

// Resize gives a walker the mass, step and segment sizes of another, and leaves its motion as it is.
func Resize(walker, like *ecs.Walker) {
	walker.Mass, walker.Step = like.Mass, like.Step
	for i, from := range like.Segments {
		to := &walker.Segments[i]
		to.From, to.To, to.Radius = from.From, from.To, from.Radius
	}
}

// Point is a place on an animal, in the model's space: in the bind pose, and as it is now posed.
type Point struct{ Bound, Posed geom.Vec3 }

// PoseBox returns a hit box of the bind pose, moved with the chain that runs from a root joint to a tip.
// Turn is that of the root joint from its bind pose. The box keeps its place against the tip.
func PoseBox(box geom.Box, turn geom.Quat, root, tip Point) geom.Box {
	turn = geom.Between(turn.Rotate(tip.Bound.Sub(root.Bound)), tip.Posed.Sub(root.Posed)).Mul(turn).Normalize()
	box.Centre, box.Rotation = tip.Posed.Add(turn.Rotate(box.Centre.Sub(tip.Bound))), turn.Mul(box.Rotation)
	return box
}
