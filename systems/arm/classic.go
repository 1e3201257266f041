package arm

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The limits of the free arm, in radians. The arm stays in view; mouse movement past that turns the player.
const (
	freeTurn, freeTilt   = 0.62, 0.42
	wristTurn, wristTilt = 0.8, 1.1
	wristRoll            = 1.6
	steepestView         = 1.3
)

// freeArm is where the mouse has put the classic arm, in radians from where the assisted one would be.
type freeArm struct {
	Turn      float64 `cbor:"Turn"`
	Tilt      float64 `cbor:"Tilt"`
	WristTurn float64 `cbor:"WristTurn"`
	WristTilt float64 `cbor:"WristTilt"`
	WristRoll float64 `cbor:"WristRoll"`
}

// turn swings the arm about the eye.
func (f freeArm) turn() geom.Quat { return geom.Orient(f.Turn, f.Tilt, 0) }

// apply moves a place in the view's space with the arm and the wrist.
func (f freeArm) apply(palm geom.Transform) geom.Transform {
	palm.Rotation = geom.Orient(f.WristTurn, f.WristTilt, f.WristRoll).Mul(palm.Rotation)
	return geom.Pose(geom.Vec3{}, f.turn()).Mul(palm)
}

// classicArm lets the mouse move the arm itself, as in Trespasser.
type classicArm struct {
	*owner
	timer *timer
	head  *head
	free  freeArm // zero while the arm is assisted
}

// move gives the mouse to the classic arm while the button that raises it is held.
func (ca *classicArm) move(input ecs.Input) {
	arm, control, f := ca.component(), ca.control(), &ca.free
	// The view has already had this tick's movement, unless the mouse was taken before it.
	taken := control.MouseTaken
	control.MouseTaken = arm.Classic && input.Held.Has(ecs.Reach)
	if !control.MouseTaken && arm.Held == ecs.None && ca.timer.current == idle {
		*f = freeArm{}
	}
	if !taken || !arm.Classic || !geom.Finite(input.Turn) || !geom.Finite(input.Tilt) {
		return
	}
	switch wrist, roll := input.Held.Has(ecs.Wrist), input.Held.Has(ecs.Roll); {
	case wrist && roll:
		f.WristTurn, f.WristTilt, f.WristRoll = 0, 0, 0
	case wrist:
		nudge(&f.WristTurn, input.Turn, wristTurn)
		nudge(&f.WristTilt, input.Tilt, wristTilt)
	case roll:
		nudge(&f.WristRoll, -2*input.Turn, wristRoll)
	default:
		turn, tilt := nudge(&f.Turn, input.Turn, freeTurn), nudge(&f.Tilt, input.Tilt, freeTilt)
		if view := ecs.Views.Get(ca.world, ecs.PlayerID); view != nil {
			limit := max(steepestView, view.Pitch, -view.Pitch)
			view.Heading, view.Pitch = geom.WrapAngle(view.Heading+turn), geom.Clamp(view.Pitch+tilt, -limit, limit)
		}
	}
}

// nudge changes an angle within a limit either way, and returns the change that did not fit.
func nudge(angle *float64, change, limit float64) (rest float64) {
	wanted := *angle + change
	*angle = geom.Clamp(wanted, -limit, limit)
	return wanted - *angle
}

// sightLine returns the eye, and the way from it to whatever the hand would go for.
func (ca *classicArm) sightLine() (eye, direction geom.Vec3) {
	return ca.head.eye, ca.view().Rotation().Mul(ca.free.turn()).Forward()
}

// inView takes a place from the view's space to that of goals, by way of the classic arm.
func (ca *classicArm) inView(palm geom.Transform) geom.Transform {
	return geom.Pose(geom.Vec3{}, geom.Orient(0, ca.view().Pitch, 0)).Mul(ca.free.apply(palm))
}
