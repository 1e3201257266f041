package ragdoll

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// drop makes a ragdoll of an animal, in the pose and with the velocity that it has.
func (a *animal) drop() {
	const topple = 0.3 // radians a beat with which it starts to roll about its feet
	w, from := a.world, a.currentPose()
	a.slump = slumps.Set(w, a.id, slump{From: from, Side: a.chooseSide(from)})
	spin := a.at.Rotation.Forward().Scale(a.Side * topple / a.beat)
	feet := a.at.Position.XY().At(a.walker.Feet)
	bones := make([]ecs.Bone, len(a.bones))
	for i, b := range a.bones {
		shape, turn := &a.shapes[i], a.at.Rotation.Mul(a.turnIn(from, b.joint)).Normalize()
		pivot := a.at.Apply(from[b.joint].Position)
		if i > 0 {
			parent := bones[shape.Parent].Pose
			pivot = parent.Apply(shape.Pivot)
			bones[i].Muscle.Bend = parent.Rotation.Mul(shape.Axes).Inverse().Mul(turn.Mul(shape.Axes)).Vector()
		}
		bones[i].Pose = geom.Transform{Position: pivot.AddScaled(turn.Rotate(shape.Pivot), -a.at.Scale), Rotation: turn, Scale: a.at.Scale}
		bones[i].Body = ecs.Body{
			Mass: b.share * ecs.Builds.Get(w, a.id).Mass, Floats: true,
			Velocity: a.walker.Velocity.Add(spin.Cross(bones[i].Pose.Apply(b.centre).Sub(feet))), Spin: spin,
		}
	}
	a.walker.Wish, a.walker.Borne = geom.Vec2{}, false
	ecs.Ragdolls.Set(w, a.id, ecs.Ragdoll{Shapes: a.shapes, Bones: bones})
	if activity := ecs.Activities.Get(w, a.id); activity != nil {
		activity.Action, activity.Progress, activity.Speed = ecs.NoAction, 0, 0
	}
}

// currentPose returns a copy of the animal's pose, or its bind pose if it has none for this skeleton.
func (a *animal) currentPose() []geom.Transform {
	if pose := ecs.Poses.Get(a.world, a.id); pose != nil && len(pose.Joints) == len(a.joints) {
		return slices.Clone(pose.Joints)
	}
	pose := make([]geom.Transform, len(a.joints))
	for j := range pose {
		pose[j] = a.joints[j].Bind
	}
	return pose
}

// chooseSide returns the side to which an upright animal topples: away from the blow, downhill, or else either.
func (a *animal) chooseSide(pose []geom.Transform) float64 {
	const (
		upright   = 0.8 // cosine of the most that its hips lean
		slopeGain = 3   // blows from the side that a slope of 1 in 1 counts for
		whim      = 0.1 // share of such a blow
	)
	if a.turnIn(pose, a.Pelvis).Rotate(geom.Vec3{Z: 1}).Z < upright {
		return 0
	}
	var push geom.Vec3
	if a.walker.Grounded {
		push = a.walker.Floor.Normal.Scale(slopeGain)
	}
	for _, hurt := range ecs.Hurts.Read(a.world) {
		if hurt.Victim == a.id {
			push = push.Add(hurt.Direction.Normalize())
		}
	}
	either := float64((int64(a.id)+a.world.Tick())%2*2 - 1)
	return math.Copysign(1, a.at.Rotation.Inverse().Rotate(push).X+whim*either)
}

// rise gives the animal back to its walker, which starts on whatever is under its pelvis.
func (a *animal) rise() {
	w, height := a.world, a.height*a.at.Scale
	ecs.Drives.Remove(w, a.id)
	walker := a.walker
	walker.Footing = ecs.Footing{Velocity: a.doll.Bones[0].Body.Velocity, Feet: walker.Feet}
	filter := ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{a.id}}
	if floor, found := a.physics.Ground(a.at.Position, height, filter); found {
		walker.Footing = ecs.Footing{Feet: floor.Point.Z, Grounded: true, Floor: floor}
	}
	walker.Hip, walker.WishHeading = max(0, a.at.Position.Z-walker.Feet), a.at.Rotation.Heading()
	for i := range walker.Segments {
		s := &walker.Segments[i]
		s.Rest, s.Bend, s.Spin = 0, 0, 0
	}
	*a.slump = slump{From: a.currentPose(), Hip: walker.Hip}
	// The bones go first, or the feet would be planted on them.
	ecs.Ragdolls.Set(w, a.id, ecs.Ragdoll{})
	ecs.Ragdolls.Remove(w, a.id)
}
