package arm

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// state is what the arm saves beside [ecs.Arm]. The part that owns each field says what it means.
type state struct {
	Action         action         `cbor:"Act"`
	Began          int64          `cbor:"Began"`
	Wanted         ecs.ID         `cbor:"Wanted"`
	Hold           hold           `cbor:"Hold"`
	Snagged        int            `cbor:"Snagged"`
	PressAt        geom.Transform `cbor:"Spot"`
	PressDirection geom.Vec3      `cbor:"Push"`
	Goal           geom.Transform `cbor:"Goal"`
	GoalSpeed      geom.Vec3      `cbor:"GoalSpeed"`
	Pitch          float64        `cbor:"Pitch"`
	Fingers        fingers        `cbor:"Fingers"`
	Recoil         geom.Vec3      `cbor:"Kick"`
	RecoilSpeed    geom.Vec3      `cbor:"KickSpeed"`
	Lean           geom.Vec3      `cbor:"Lean"`
	LeanSpeed      geom.Vec3      `cbor:"LeanSpeed"`
	Eye            geom.Vec3      `cbor:"Eye"`
	EyeStep        geom.Vec3      `cbor:"Stride"`
	Sighted        float64        `cbor:"Sighted"`
	SightedUntil   float64        `cbor:"SightedUntil"`
	Free           freeArm        `cbor:"Free"`
	BackNext       bool           `cbor:"BackNext"`
	GaitPhase      float64        `cbor:"Walked"`
	Disarmed       bool           `cbor:"Disarmed,omitempty"`
}

func (a *Arm) save() (state, error) {
	return state{
		Action: a.timer.current, Began: a.timer.began,
		Wanted: a.holder.wanted, Hold: a.holder.hold, Snagged: a.holder.snagged,
		PressAt: a.planner.pressAt, PressDirection: a.planner.pressDirection,
		Goal: a.servo.goal, GoalSpeed: a.servo.goalSpeed, Pitch: a.servo.pitch, Fingers: a.servo.fingers,
		Recoil: a.servo.recoil, RecoilSpeed: a.servo.recoilSpeed,
		Lean: a.head.lean, LeanSpeed: a.head.leanSpeed, Eye: a.head.eye, EyeStep: a.head.eyeStep,
		Sighted: a.sights.sighted, SightedUntil: a.sights.sightedUntil,
		Free: a.classic.free, BackNext: a.inventory.backNext, GaitPhase: a.gaitPhase, Disarmed: a.disarmed,
	}, nil
}

func (a *Arm) restore(s state) {
	a.timer.current, a.timer.began = s.Action, s.Began
	a.holder.wanted, a.holder.hold, a.holder.snagged = s.Wanted, s.Hold, s.Snagged
	a.planner.pressAt, a.planner.pressDirection = s.PressAt, s.PressDirection
	a.servo.goal, a.servo.goalSpeed, a.servo.pitch, a.servo.fingers = s.Goal, s.GoalSpeed, s.Pitch, s.Fingers
	a.servo.recoil, a.servo.recoilSpeed = s.Recoil, s.RecoilSpeed
	a.head.lean, a.head.leanSpeed, a.head.eye, a.head.eyeStep = s.Lean, s.LeanSpeed, s.Eye, s.EyeStep
	a.sights.sighted, a.sights.sightedUntil = s.Sighted, s.SightedUntil
	a.classic.free, a.inventory.backNext, a.gaitPhase, a.disarmed = s.Free, s.BackNext, s.GaitPhase, s.Disarmed
}
