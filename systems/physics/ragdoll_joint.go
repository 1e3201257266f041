package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

// boneSpinDrag is the least rate, per second, at which a bone's spin dies away. It stands for the give of flesh.
const boneSpinDrag = 0.8

// boneJoint is the joint between a bone and its parent, in the solver in this tick.
type boneJoint struct {
	bone, parent *collider
	rows         rigid.Joint
}

// boneJoints turns the joints of awake ragdolls into the solver's constraints.
type boneJoints struct {
	solver *rigid.Solver
	list   []boneJoint
}

func (bj *boneJoints) addAll(awake []*collider) {
	bj.list = bj.list[:0]
	for _, c := range awake {
		if c.ragdoll == nil {
			continue
		}
		body := &bj.solver.Bodies[c.slot]
		body.SpinDrag = max(body.SpinDrag, boneSpinDrag)
		if c.bone == 0 {
			continue
		}
		parent := c.ragdoll.bones[c.ragdoll.Shapes[c.bone].Parent]
		j := boneJoint{c, parent, bj.solver.AddJoint(c.slot, parent.slot)}
		bj.constrain(&j)
		for i := range j.rows.Rows() {
			j.rows.Rows()[i].Impulse = c.ragdoll.Bones[c.bone].Impulses[i]
		}
		bj.list = append(bj.list, j)
	}
}

func (bj *boneJoints) relinearize() {
	for i := range bj.list {
		if j := &bj.list[i]; j.rows.Moving() {
			j.rows.Restart()
			bj.constrain(j)
		}
	}
}

// solved returns where a point of a bone is, and how the bone is turned, as far as the solver has moved it.
func (bj *boneJoints) solved(c *collider, point geom.Vec3) (geom.Vec3, geom.Quat) {
	b := &bj.solver.Bodies[c.slot]
	if c.slot == rigid.Static {
		return c.at.Apply(point), c.at.Rotation
	}
	// A tick's turn is small, so half of it serves for the tangent of half of it.
	turn := geom.Quat{X: b.Turned.X / 2, Y: b.Turned.Y / 2, Z: b.Turned.Z / 2, W: 1}.Normalize()
	return b.Centre.Add(b.Moved).Add(turn.Rotate(c.at.Apply(point).Sub(b.Centre))), turn.Mul(c.at.Rotation)
}

// constrain gives a joint its rows: three for the pivot, three for the muscle, and the nearer limit about each axis.
func (bj *boneJoints) constrain(j *boneJoint) {
	shape, muscle := &j.bone.ragdoll.Shapes[j.bone.bone], &j.bone.ragdoll.Bones[j.bone.bone].Muscle
	pivot, turn := bj.solved(j.bone, shape.Pivot)
	socket, base := bj.solved(j.parent, shape.Pivot)
	offset := pivot.Sub(socket)
	for _, axis := range worldAxes {
		j.rows.Lock(j.rows.Linear(pivot, axis, offset.Dot(axis)))
	}

	base = base.Mul(shape.Axes)
	bend := base.Inverse().Mul(turn.Mul(shape.Axes)).Vector()
	axes, bends := bendAxes(base, bend), components(bend)
	torque, speeds := geom.ClampFinite(muscle.Torque, 0, maxMagnitude), components(muscle.Bend.Sub(bend).Scale(muscle.Rate))
	for i, axis := range axes {
		j.rows.Motor(rigid.Angular(axis, 0), clampAbs(speeds[i], rigid.MaxSpin), -torque, torque)
	}
	low, high := components(shape.Min), components(shape.Max)
	for i, axis := range axes {
		if free := rigid.Angular(axis, bends[i]); bends[i] < (low[i]+high[i])/2 {
			j.rows.Limit(free.From(low[i]))
		} else {
			j.rows.Limit(free.From(high[i]).Reversed())
		}
	}
}

func components(v geom.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// bendAxes returns, for each part of a rotation vector in a frame, the vector in the world whose product with a spin
// is the rate at which that part changes. They are the rows of the inverse left Jacobian of the rotation.
func bendAxes(frame geom.Quat, bend geom.Vec3) (axes [3]geom.Vec3) {
	squared := math.Min(bend.Dot(bend), math.Pi*math.Pi)
	curl := 1.0/12 + squared/720 + squared*squared/30240 // the series of 1/θ² - cot(θ/2)/2θ
	turn := frame.Mat3()
	for i, axis := range worldAxes {
		across := bend.Cross(axis)
		axes[i] = turn.Apply(axis.AddScaled(across, 0.5).AddScaled(bend.Cross(across), curl))
	}
	return axes
}

// finish keeps each joint's impulses for the next tick.
func (bj *boneJoints) finish() {
	for i := range bj.list {
		j := &bj.list[i]
		for k, row := range j.rows.Rows() {
			j.bone.ragdoll.Bones[j.bone.bone].Impulses[k] = clampAbs(row.Impulse, maxMagnitude)
		}
	}
}
