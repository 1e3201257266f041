package asset

import (
	"sort"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Pose returns the pose of a skeleton at a time, in seconds, into the clip.
// Before the first key and after the last, that key holds.
func (c *Clip) Pose(joints []Joint, time float64) []geom.Transform {
	pose := make([]geom.Transform, len(joints))
	for i, joint := range joints {
		pose[i] = joint.Bind
		if joint.Parent != NoJoint {
			pose[i] = joints[joint.Parent].Bind.Inverse().Mul(joint.Bind)
		}
	}
	for _, track := range c.Tracks {
		local := &pose[track.Joint]
		local.Position = sample(track.Positions, time, local.Position, geom.Vec3.Lerp)
		local.Rotation = sample(track.Rotations, time, local.Rotation, geom.Quat.Slerp)
	}
	placed := make([]bool, len(joints))
	var place func(i int)
	place = func(i int) {
		if parent := joints[i].Parent; !placed[i] && parent != NoJoint {
			placed[i] = true
			place(parent)
			pose[i] = pose[parent].Mul(pose[i])
		}
	}
	for i := range joints {
		place(i)
	}
	return pose
}

func sample[T geom.Vec3 | geom.Quat](keys []Key[T], time float64, unkeyed T, blend func(a, b T, t float64) T) T {
	switch next := sort.Search(len(keys), func(i int) bool { return keys[i].Time > time }); {
	case len(keys) == 0:
		return unkeyed
	case next == 0:
		return keys[0].Value
	case next == len(keys):
		return keys[next-1].Value
	default:
		a, b := keys[next-1], keys[next]
		return blend(a.Value, b.Value, (time-a.Time)/(b.Time-a.Time))
	}
}

// Skin returns where a pose takes a point that has this binding. It is the plain statement of
// what the renderer does in bulk.
func (b Binding) Skin(p geom.Vec3, joints []Joint, pose []geom.Transform) (posed geom.Vec3) {
	for slot, weight := range b.Weights {
		if j := b.Joints[slot]; weight != 0 {
			posed = posed.AddScaled(pose[j].Apply(joints[j].Bind.Unapply(p)), float64(weight))
		}
	}
	return posed
}
