package ecs

import "github.com/cycad-engine/cycad/ecs/geom"

// Ragdolls are on limp animals. Physics moves their bones in place of their walkers, and keeps the entity's transform
// at the first bone, turned about Z alone. To queries and contacts, each bone is a loose part of the one entity.
var Ragdolls = NewComponent[Ragdoll]("ragdoll")

// MaxBones is the most bones that a ragdoll can have.
const MaxBones = 64

// Ragdoll is a skeleton of jointed rigid bodies.
type Ragdoll struct {
	// Shapes has an entry for each bone. It is not saved: whoever made the ragdoll sets it again after a load.
	Shapes []BoneShape `cbor:"-"`
	Bones  []Bone      `cbor:"Bones"`
	// Placed is the entity's transform as physics last left it, and zero in a new ragdoll. Any change from it moves the bones.
	Placed geom.Transform `cbor:"Placed"`
}

// BoneShape is what never changes of a bone, in the model's bind pose.
type BoneShape struct {
	// Hull holds the points whose convex hull it collides with.
	Hull []geom.Vec3f
	// Parent indexes the earlier bone to which it is jointed. The first bone has none.
	Parent int
	// Pivot is where the joint is, and Axes turns the model's axes to the joint's.
	Pivot geom.Vec3
	Axes  geom.Quat
	// Min and Max bound the joint's bend: its rotation vector from the bind pose, along its axes, in radians.
	Min, Max geom.Vec3
}

// Bone is one rigid body of a ragdoll.
type Bone struct {
	// Pose takes the bone's points from the model's bind pose to the world.
	Pose   geom.Transform `cbor:"Pose"`
	Body   Body           `cbor:"Body"`
	Muscle Muscle         `cbor:"Muscle"`
	// Passes has a bit for each bone of the same ragdoll that it does not collide with. Physics sets it.
	Passes uint64 `cbor:"Passes"`
	// Impulses are what the joint's pivot, muscle and limits gave in the last tick. Physics sets them.
	Impulses [9]float64 `cbor:"Impulses"`
}

// Muscle works a joint towards a bend, with limited strength.
type Muscle struct {
	Bend geom.Vec3 `cbor:"Bend"`
	// Rate is the share of the way that it asks to go in a second. At zero it only resists movement, as friction does.
	Rate float64 `cbor:"Rate"`
	// Torque is the most that it exerts about each axis, in newton metres.
	Torque float64 `cbor:"Torque"`
}

// Asleep reports whether every bone is at rest.
func (r *Ragdoll) Asleep() bool {
	for i := range r.Bones {
		if !r.Bones[i].Body.Asleep {
			return false
		}
	}
	return true
}
