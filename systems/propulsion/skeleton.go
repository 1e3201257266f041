package propulsion

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/anatomy"
)

// skeleton is a pose being built, in the model's space. Each joint's place comes from its parent's, so bones cannot change length.
type skeleton struct {
	*body
	// root is where the pelvis is.
	root geom.Vec3
	// turns are from the bind pose. A joint that is not held follows its parent.
	turns  []geom.Quat
	held   []bool
	places []geom.Vec3
	scales []float64
}

// reset starts a pose in which every joint follows its parent.
func (k *skeleton) reset(b *body) {
	n := len(b.joints)
	k.body, k.root = b, geom.Vec3{}
	k.turns, k.held = slices.Grow(k.turns[:0], n)[:n], slices.Grow(k.held[:0], n)[:n]
	k.places, k.scales = slices.Grow(k.places[:0], n)[:n], slices.Grow(k.scales[:0], n)[:n]
	for j := range n {
		k.turns[j], k.held[j], k.scales[j] = geom.IdentityQuat(), false, 1
	}
}

// read takes up a pose that another system has made, but for its wings.
func (k *skeleton) read(pose []geom.Transform) {
	k.root = pose[k.Pelvis].Position
	for j := range pose {
		k.hold(j, pose[j].Rotation.Mul(k.joints[j].Bind.Rotation.Inverse()))
		k.scales[j] = pose[j].Scale
	}
	for i := range k.wings {
		for _, j := range k.wings[i].all {
			k.held[j], k.scales[j] = false, 1
		}
	}
}

func (k *skeleton) hold(joint int, turn geom.Quat) { k.turns[joint], k.held[joint] = turn, true }

// solve places every joint.
func (k *skeleton) solve() {
	k.places[k.Pelvis] = k.root
	for _, j := range k.Order[1:] {
		parent := k.joints[j].Parent
		if !k.held[j] {
			k.turns[j] = k.turns[parent]
		}
		// Only what is furled draws its children in. A breathing chest does not move them.
		k.places[j] = k.places[parent].AddScaled(k.turns[parent].Rotate(k.bind(j).Sub(k.bind(parent))), k.furling(parent))
	}
}

func (k *skeleton) furling(joint int) float64 {
	if slices.Contains(k.Spine, joint) {
		return 1
	}
	return k.scales[joint]
}

// carry returns where a point of the bind pose is, if it moves with a joint.
func (k *skeleton) carry(joint int, p geom.Vec3) geom.Vec3 {
	return k.places[joint].Add(k.turns[joint].Rotate(p.Sub(k.bind(joint))))
}

// tailTip returns where the end of the tail is.
func (k *skeleton) tailTip() geom.Vec3 {
	if len(k.Tail) == 0 {
		return k.carry(k.Pelvis, k.TailTip)
	}
	return k.carry(k.Tail[len(k.Tail)-1], k.TailTip)
}

// rise returns the slope, in radians, of a bone of the neck in the bind pose.
func (k *skeleton) rise(link int) float64 {
	end := k.Snout
	if link+1 < len(k.neck) {
		end = k.bind(k.neck[link+1])
	}
	bone := end.Sub(k.bind(k.neck[link]))
	return math.Atan2(bone.Z, math.Abs(bone.Y))
}

// openJaw opens the mouth by a share of its gape.
func (k *skeleton) openJaw(share float64) {
	if k.Jaw == asset.NoJoint {
		return
	}
	open := k.Gape*share - k.JawRest
	if k.Gape < 0 {
		// The joint lifts the top of the mouth, so the head drops by half as much.
		k.hold(k.Head, k.turns[k.Head].Mul(geom.AxisAngle(right, open/2)))
	}
	k.hold(k.Jaw, k.turns[k.Head].Mul(geom.AxisAngle(right, -open)))
}

// write shows the pose, and reports whether it is made of numbers.
func (k *skeleton) write(pose []geom.Transform) bool {
	sum := 0.0
	for j := range pose {
		pose[j] = geom.Transform{Position: k.places[j], Rotation: k.turns[j].Mul(k.joints[j].Bind.Rotation).Normalize(), Scale: k.scales[j]}
		sum += k.places[j].X + k.places[j].Y + k.places[j].Z + k.turns[j].W
	}
	return geom.Finite(sum)
}

// placeHitBoxes moves the hit boxes, and the chain that physics collides, to the pose.
func (c *creature) placeHitBoxes(armed [asset.BodyPartCount]bool) {
	k := &c.skeleton
	snout := k.carry(k.Head, k.Snout)
	c.activity.Snout, c.activity.Gaze = c.at.Apply(snout), c.at.Rotation.Rotate(k.turns[k.Head].Forward())
	var boxes [asset.BodyPartCount]ecs.HitBox
	joint := func(j int) anatomy.Point { return anatomy.Point{Bound: k.bind(j), Posed: k.places[j]} }
	for part, tip := range [...]anatomy.Point{
		asset.Body: joint(k.neck[0]), asset.Head: {Bound: k.Snout, Posed: snout}, asset.Tail: {Bound: k.TailTip, Posed: k.tailTip()},
	} {
		rigged := &k.Boxes[part]
		box := anatomy.PoseBox(rigged.Box, k.turns[rigged.Joint], joint(rigged.Joint), tip)
		boxes[part] = ecs.HitBox{Box: box.Transformed(c.at), Armed: armed[part]}

		segment, bounds := &c.walker.Segments[part], boxes[part].Box.Bounds()
		segment.Bottom = max(bounds.Min.Z-c.walker.Feet, 0)
		segment.Top, segment.Rest = max(bounds.Max.Z-c.walker.Feet, segment.Bottom+segment.Radius), 0
	}
	if shown := ecs.HitBoxes.Get(c.world, c.id); shown != nil {
		*shown = boxes
	}
}
