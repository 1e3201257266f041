package rig

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// repose stands a model at ease if it is stored with its tail or neck curved to one side, its head down or a foot in
// the air. Locomotion moves it about its bind pose, so it would keep that attitude for life. It returns the model
// in the figure's frame, or nil if nothing needs to move.
func (f *figure) repose(model *asset.Model, rig *asset.Rig, parents []int) *asset.Model {
	// Each joint's turn is in the figure's frame, and is carried on to all that hang from it.
	r := &reposer{f, rig, parents, slices.Repeat([]geom.Quat{geom.IdentityQuat()}, len(f.at)), false}
	r.straighten(rig.Tail)
	r.straighten(slices.Concat(rig.Neck, []int{rig.Head}))
	if len(rig.Legs) > 0 {
		r.raiseHead()
	}
	var planted []int
	for i := range rig.Legs {
		if r.plant(rig.Legs[i], rig.Legs[i^1]) {
			planted = append(planted, i)
		}
	}
	if !r.changed {
		return nil
	}
	pose := f.posed(rig.Order, parents, r.turns)
	for _, i := range planted {
		// Its bones may not be quite as long as its twin's.
		twin := jointsOf(rig.Legs[i^1])
		for k, j := range jointsOf(rig.Legs[i]) {
			short := f.at[twin[k]].MirrorX().Sub(pose[j].Apply(f.at[j]))
			for _, below := range r.hanging(j) {
				pose[below].Position = pose[below].Position.Add(short)
			}
		}
	}
	for j := range pose {
		pose[j] = pose[j].Mul(f.frame)
	}
	posed := &asset.Model{Name: model.Name, Joints: slices.Clone(model.Joints)}
	for j, joint := range model.Joints {
		posed.Joints[j].Bind, posed.Joints[j].Parent = pose[j].Mul(joint.Bind), f.parents[j]
	}
	for _, detail := range model.Details {
		detail.Mesh = posedMesh(detail.Mesh, pose, rig.Pelvis)
		posed.Details = append(posed.Details, detail)
	}
	if model.Shadow != nil {
		posed.Shadow = posedMesh(model.Shadow, pose, rig.Pelvis)
	}
	return posed
}

type reposer struct {
	*figure
	rig *asset.Rig
	// hung is the parents that follow the anatomy.
	hung    []int
	turns   []geom.Quat
	changed bool
}

// turn turns a joint, and all that hangs from it.
func (r *reposer) turn(joint int, by geom.Quat) {
	r.changed = true
	for _, j := range r.hanging(joint) {
		r.turns[j] = by.Mul(r.turns[j])
	}
}

// hanging returns a joint and all that hangs from it.
func (r *reposer) hanging(joint int) (joints []int) {
	hangs := make([]bool, len(r.hung))
	for _, j := range r.rig.Order {
		if j == joint || r.hung[j] != none && hangs[r.hung[j]] {
			hangs[j], joints = true, append(joints, j)
		}
	}
	return joints
}

// bone returns the way from a joint of a chain to the next, or from the last to the middle of its skin, as turned so far.
func (r *reposer) bone(chain []int, i int) geom.Vec3 {
	j := chain[i]
	end := r.at[j]
	if i+1 < len(chain) {
		end = r.at[chain[i+1]]
	} else if flesh := r.end(j); !flesh.empty() {
		end = flesh.centre()
	}
	return r.turns[j].Rotate(end.Sub(r.at[j]))
}

// end returns the skin that moves with the last joint of a chain.
func (r *reposer) end(joint int) flesh {
	sum := noFlesh()
	for _, j := range r.hanging(joint) {
		sum = sum.plus(r.own[j])
	}
	return sum
}

// straighten swings each bone of a neck or tail into the plane of the midline. A slight curve is left to [figure.evenOut].
func (r *reposer) straighten(chain []int) {
	// The chain must go sideways by a share of its own length, and of the body's: a pig's tail is meant to curl.
	const curved, ofBody = 0.15, 0.06
	aside, length := 0.0, 0.0
	for i := range chain {
		aside, length = aside+math.Abs(r.bone(chain, i).X), length+r.bone(chain, i).Len()
	}
	if aside <= max(curved*length, ofBody*r.whole.bounds.Size().Y) {
		return
	}
	for i, j := range chain {
		switch bone := r.bone(chain, i); {
		case bone.XY().Len() > math.Abs(bone.Z):
			r.turn(j, geom.Yaw(geom.Vec2{Y: math.Copysign(1, bone.Y)}.Heading()-bone.XY().Heading()))
		case bone.Z != 0:
			r.turn(j, geom.Between(bone, flat(bone)))
		}
	}
}

// raiseHead lifts the head of an animal that is stored grazing or drinking.
func (r *reposer) raiseHead() {
	const (
		// grazing is the slope from the base of the neck to the snout below which it is lifted, and atEase the slope
		// to which each bone is lifted, in radians. The head is left nose down by nod.
		grazing, atEase, nod = -0.75, 0.15, -0.4
		jawWeight            = 0.6 // an open jaw is not the snout, unless it reaches much further
		low                  = 0.6 // height of the snout, as a share of the neck's base's
	)
	chain, head := slices.Concat(r.rig.Neck, []int{r.rig.Head}), r.rig.Head
	onHead := r.marked(r.hanging(head))
	// Horns and ears reach as far, but not downwards.
	snout, ok := r.best(func(p patch) float64 {
		out := p.at.Sub(r.at[head])
		if p.joint == r.rig.Jaw {
			out = out.Scale(jawWeight)
		}
		return unless(!onHead[p.joint], out.Len()-out.Z)
	})
	reach := snout.at.Sub(r.at[chain[0]])
	base := r.at[chain[0]].Z - r.end(r.rig.Legs[0].Hip).bounds.Include(r.at[r.rig.Legs[0].Foot]).Min.Z
	if !ok || math.Atan2(reach.Z, reach.XY().Len()) > grazing || base+reach.Z > low*base {
		return
	}
	// A trunk or a beard hangs low from a head that is level.
	if middle := r.end(head).centre().Sub(r.at[chain[0]]); math.Atan2(middle.Z, middle.XY().Len()) > grazing/2 {
		return
	}
	for i, j := range chain {
		// The first bone comes only part of the way, so that the withers are not creased.
		bone, want := r.bone(chain, i), atEase
		if j == head {
			bone, want = r.turns[j].Rotate(snout.at.Sub(r.at[j])), nod
		} else if i == 0 && len(chain) > 2 {
			want = -atEase
		}
		if by := want - math.Atan2(bone.Z, bone.Y); bone != (geom.Vec3{}) && (by > 0 || i > 0) {
			r.turn(j, geom.AxisAngle(geom.Vec3{X: 1}, by))
		}
	}
}

// plant gives a leg whose foot is in the air the pose of its twin, and reports whether it did.
func (r *reposer) plant(leg, twin asset.Leg) bool {
	const lifted = 0.1 // share of the twin's height
	sole := func(l asset.Leg) float64 { return r.end(l.Foot).bounds.Include(r.at[l.Foot]).Min.Z }
	own, other := jointsOf(leg), jointsOf(twin)
	if len(own) != len(other) || sole(leg)-sole(twin) <= lifted*(r.at[twin.Hip].Z-sole(twin)) {
		return false
	}
	for i, j := range own {
		if from, to := r.bone(own, i), r.bone(other, i).MirrorX(); from != (geom.Vec3{}) && to != (geom.Vec3{}) {
			r.turn(j, geom.Between(from, to))
		}
	}
	return true
}

func jointsOf(l asset.Leg) []int {
	return slices.DeleteFunc([]int{l.Hip, l.Knee, l.Ankle, l.Foot}, func(j int) bool { return j == none })
}

// posed returns what each joint does to its skin, given how it is turned in the figure's frame. Order has parents first.
func (f *figure) posed(order, parents []int, turns []geom.Quat) []geom.Transform {
	pose := make([]geom.Transform, len(turns))
	for _, j := range order {
		at := f.at[j]
		if parents[j] != none {
			at = pose[parents[j]].Apply(at)
		}
		pose[j] = geom.Pose(at.Sub(turns[j].Rotate(f.at[j])), turns[j])
	}
	return pose
}

func skinned(p geom.Vec3, b asset.Binding, pose []geom.Transform) (moved geom.Vec3) {
	for k, weight := range b.Weights {
		if weight != 0 {
			moved = moved.AddScaled(pose[b.Joints[k]].Apply(p), float64(weight))
		}
	}
	return moved
}

// posedMesh returns a mesh in a pose. One with no bindings follows the root.
func posedMesh(mesh *asset.Mesh, pose []geom.Transform, root int) *asset.Mesh {
	out := *mesh
	out.Positions, out.Normals = slices.Clone(mesh.Positions), slices.Clone(mesh.Normals)
	for i, p := range mesh.Positions {
		b := asset.Binding{Joints: [4]uint16{uint16(root)}, Weights: [4]float32{1}}
		if len(mesh.Bindings) > 0 {
			b = mesh.Bindings[i]
		}
		at := skinned(p.F64(), b, pose)
		out.Positions[i] = at.F32()
		if len(out.Normals) > 0 {
			out.Normals[i] = skinned(p.F64().Add(mesh.Normals[i].F64()), b, pose).Sub(at).Normalize().F32()
		}
	}
	return &out
}
