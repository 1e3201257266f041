package ragdoll

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/anatomy"
)

// dropBeats and riseBeats are the times over which the pose before is blended away.
const dropBeats, riseBeats = 2.5, 2.5

func (r *ragdolls) pose() {
	for id, state := range slumps.All(r.world) {
		if doll := ecs.Ragdolls.Get(r.world, id); doll != nil && state.Settled && doll.Asleep() {
			continue
		}
		a, ok := r.animal(id)
		if !ok {
			continue
		}
		if len(a.From) != len(a.joints) {
			a.From = nil
		}
		if len(r.turns) < len(a.joints) {
			r.turns = make([]geom.Quat, len(a.joints))
		}
		if a.doll == nil {
			a.recover()
		} else if r.keepsRig(id) {
			a.followBones()
		}
	}
}

// turnIn returns how a joint has turned from the bind pose, and bendIn how it has against its parent.
func (f *figure) turnIn(pose []geom.Transform, j int) geom.Quat {
	return pose[j].Rotation.Mul(f.joints[j].Bind.Rotation.Inverse())
}

func (f *figure) bendIn(pose []geom.Transform, j int) geom.Quat {
	return f.turnIn(pose, f.joints[j].Parent).Inverse().Mul(f.turnIn(pose, j))
}

// followBones poses the skeleton as physics has left the bones. The joints between those ease from the last pose to their bind pose.
func (a *animal) followBones() {
	const (
		breathBeats  = 12
		breathSwell  = 0.02 // share of the chest's size
		secondsApart = 0.7  // from one animal's breath to the next's
	)
	toModel, kept := a.at.Rotation.Inverse(), a.fading(0, dropBeats)
	if kept == 0 {
		a.From = nil
	}
	for _, j := range a.Order {
		if i := a.boneOf[j]; a.bones[i].joint == j {
			a.turns[j] = toModel.Mul(a.doll.Bones[i].Pose.Rotation)
			continue
		}
		bend := geom.IdentityQuat()
		if j == a.Jaw {
			bend = a.slackJaw()
		}
		if a.From != nil {
			bend = bend.Slerp(a.bendIn(a.From, j), kept)
		}
		a.turns[j] = a.turns[a.joints[j].Parent].Mul(bend)
	}
	pose := a.show(a.at.Unapply(a.doll.Bones[0].Pose.Apply(a.bind(a.Pelvis))))
	for j := range a.From {
		pose[j].Scale = geom.Lerp(1, a.From[j].Scale, kept)
	}
	alive := ecs.Alive(a.world, a.id)
	if alive {
		phase := (a.world.Time() + secondsApart*float64(a.id)) / (breathBeats * a.beat)
		for _, j := range a.Spine {
			pose[j].Scale = 1 + breathSwell*math.Sin(2*math.Pi*phase)
		}
	}
	a.Settled = !alive && a.Beats > lastTwitch && a.doll.Asleep()
	a.placeWalker(a.placeParts(pose))
}

// recover blends from the pose in which the animal lay to the one that it has just been given.
func (a *animal) recover() {
	a.Beats += dt / a.beat
	kept, own := a.fading(0, riseBeats), a.currentPose()
	if kept == 0 || a.From == nil {
		slumps.Remove(a.world, a.id)
		return
	}
	a.turns[a.Pelvis] = a.turnIn(own, a.Pelvis).Slerp(a.turnIn(a.From, a.Pelvis), kept)
	for _, j := range a.Order[1:] {
		a.turns[j] = a.turns[a.joints[j].Parent].Mul(a.bendIn(own, j).Slerp(a.bendIn(a.From, j), kept))
	}
	risen := (a.at.Position.Z - a.walker.Feet - a.Hip) / a.at.Scale
	pose := a.show(own[a.Pelvis].Position.Lerp(a.From[a.Pelvis].Position.Sub(geom.Vec3{Z: risen}), kept))
	for j := range pose {
		pose[j].Scale = geom.Lerp(own[j].Scale, a.From[j].Scale, kept)
	}
	a.placeParts(pose)
}

// show sets the animal's pose from the turns of its joints and the place of its pelvis, so that no bone changes its length.
func (a *animal) show(pelvis geom.Vec3) []geom.Transform {
	pose := ecs.Poses.Get(a.world, a.id)
	if pose == nil || len(pose.Joints) != len(a.joints) {
		pose = ecs.Poses.Set(a.world, a.id, ecs.Pose{Joints: make([]geom.Transform, len(a.joints))})
	}
	for _, j := range a.Order {
		place := pelvis
		if parent := a.joints[j].Parent; j != a.Pelvis {
			place = pose.Joints[parent].Position.Add(a.turns[parent].Rotate(a.bind(j).Sub(a.bind(parent))))
		}
		pose.Joints[j] = geom.Pose(place, a.turns[j].Mul(a.joints[j].Bind.Rotation).Normalize())
	}
	return pose.Joints
}

// placeParts moves the snout and the hit boxes to a pose, and returns the boxes.
func (a *animal) placeParts(pose []geom.Transform) (boxes [asset.BodyPartCount]ecs.HitBox) {
	posed := func(j int, p geom.Vec3) geom.Vec3 { return pose[j].Position.Add(a.turns[j].Rotate(p.Sub(a.bind(j)))) }
	shoulders, last := a.Boxes[asset.Head].Joint, a.Pelvis
	if len(a.Tail) > 0 {
		last = a.Tail[len(a.Tail)-1]
	}
	tips := [...]struct {
		joint int
		at    geom.Vec3
	}{asset.Body: {shoulders, a.bind(shoulders)}, asset.Head: {a.Head, a.Snout}, asset.Tail: {last, a.TailTip}}
	for part, tip := range tips {
		j := a.Boxes[part].Joint
		root, end := anatomy.Point{Bound: a.bind(j), Posed: pose[j].Position}, anatomy.Point{Bound: tip.at, Posed: posed(tip.joint, tip.at)}
		boxes[part].Box = anatomy.PoseBox(a.Boxes[part].Box, a.turns[j], root, end).Transformed(*a.at)
	}
	if shown := ecs.HitBoxes.Get(a.world, a.id); shown != nil {
		*shown = boxes
	}
	if activity := ecs.Activities.Get(a.world, a.id); activity != nil {
		activity.Snout, activity.Gaze = a.at.Apply(posed(a.Head, a.Snout)), a.at.Rotation.Rotate(a.turns[a.Head].Forward())
	}
	return boxes
}

// placeWalker keeps the walker, which physics has set aside, true to the body for those who read it.
func (a *animal) placeWalker(boxes [asset.BodyPartCount]ecs.HitBox) {
	walker, hips := a.walker, &a.doll.Bones[0]
	walker.Hip = 0
	for _, p := range a.shapes[0].Hull {
		walker.Hip = max(walker.Hip, a.at.Position.Z-hips.Pose.Apply(p.F64()).Z)
	}
	walker.Footing = ecs.Footing{Velocity: hips.Body.Velocity, Feet: a.at.Position.Z - walker.Hip, Grounded: true, Floor: walker.Floor}
	for part := range min(len(boxes), len(walker.Segments)) {
		box, s := boxes[part].Box, &walker.Segments[part]
		half := box.Rotation.Forward().Scale(math.Copysign(max(0, box.Half.Y-s.Radius), s.To-s.From))
		s.Start, s.End = box.Centre.Sub(half).XY(), box.Centre.Add(half).XY()
		s.Bottom, s.Top = 0, max(s.Radius, box.Bounds().Max.Z-walker.Feet)
	}
}
