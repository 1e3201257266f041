package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// NoJoint stands where a joint index could be and is not.
const NoJoint = -1

// Joint is one bone of a skeleton. Joints may come in any order.
//
// A pose is one transform per joint, in the model's space like Bind. A vertex p that is bound
// to joint j alone is drawn at pose[j].Apply(Bind.Unapply(p)).
type Joint struct {
	Name   string
	Parent int // or NoJoint
	Bind   geom.Transform
}

// Clip is an animation stored with a model. The game plays none; the viewer shows them.
type Clip struct {
	Name     string
	Duration float64 // seconds
	Tracks   []Track
}

// Track moves one joint, relative to its parent. Without keys of a kind, the bind pose holds.
type Track struct {
	Joint     int
	Positions []Key[geom.Vec3]
	Rotations []Key[geom.Quat]
}

// Key is a value at a time, in seconds.
type Key[T geom.Vec3 | geom.Quat] struct {
	Time  float64
	Value T
}
