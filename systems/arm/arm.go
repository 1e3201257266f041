// Package arm is the player's right arm: a physical hand that pushes, presses, takes, carries,
// aims, swings, throws and stows, and the body that is drawn round it.
//
// Before physics runs, the arm chooses where it wants the palm, and pulls the hand or the thing in
// it there with a spring of human strength. Afterwards it fits the shoulder, elbow, wrist and
// fingers to wherever the palm got to. So walls stop it and weight shows without a rule for either.
package arm

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Physics is what the arm needs of the physical world.
type Physics interface {
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
	SweepSphere(from, to geom.Vec3, radius float64, filter ecs.Filter) (ecs.Hit, bool)
	OverlapSphere(found []ecs.Solid, centre geom.Vec3, radius float64, filter ecs.Filter) []ecs.Solid
	Impulse(id ecs.ID, point, impulse geom.Vec3)
	SetVelocity(id ecs.ID, velocity, spin geom.Vec3)
	Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat)
	SetSolid(id ecs.ID, solid bool)
	// Tethered reports whether a hinge, slide or pin ties a thing to something.
	Tethered(id ecs.ID) bool
}

// Arm is the arm of one world's player.
type Arm struct {
	world   *ecs.World
	physics Physics
	// body is the rig that she sees, and figure the one that casts her shadow.
	body, figure *rig
	// grasps is the rig whose fingers are fitted round things.
	grasps *rig
	state
	solids []ecs.Solid // scratch
}

// act is something that takes the arm a while. Saves store the values, so new ones go at the end.
type act uint8

const (
	idle act = iota
	taking
	pressing
	swinging
	throwing
	stowing
)

// state is what lasts between ticks, beside [ecs.Arm].
type state struct {
	Act act `cbor:"Act"`
	// Began is the tick in which the act began, or the last one ended.
	Began int64 `cbor:"Began"`
	// Wanted is the thing being reached for, and Spot where the palm goes to press something, going the way of Push.
	Wanted ecs.ID         `cbor:"Wanted"`
	Spot   geom.Transform `cbor:"Spot"`
	Push   geom.Vec3      `cbor:"Push"`
	Hold   hold           `cbor:"Hold"`

	// Goal is where the palm is being pulled to, from the eye and turned with her heading.
	Goal      geom.Transform `cbor:"Goal"`
	GoalSpeed geom.Vec3      `cbor:"GoalSpeed"`
	// Lean is how far the eye has moved to bring something within reach.
	Lean      geom.Vec3 `cbor:"Lean"`
	LeanSpeed geom.Vec3 `cbor:"LeanSpeed"`
	// Eye is where the eye would be without that, and Stride how far it went in the last tick.
	Eye    geom.Vec3 `cbor:"Eye"`
	Stride geom.Vec3 `cbor:"Stride"`
	Pitch  float64   `cbor:"Pitch"` // of the view, in the last tick
	// Kick is the recoil in the arm: X lifts the muzzle, in radians, and Y draws it back, in metres.
	Kick      geom.Vec3 `cbor:"Kick"`
	KickSpeed geom.Vec3 `cbor:"KickSpeed"`
	// Sighted is how far the gun is from its running carry to its sights, from 0 to 1,
	// and SightedUntil the time for which a shot keeps it there.
	Sighted      float64 `cbor:"Sighted"`
	SightedUntil float64 `cbor:"SightedUntil"`
	Free         freeArm `cbor:"Free"`
	Fingers      fingers `cbor:"Fingers"`
	// Snagged counts the ticks for which the held thing has been out of reach.
	Snagged int `cbor:"Snagged"`
	// BackNext says which slot an empty hand tries first.
	BackNext bool `cbor:"BackNext"`
	// Walked is the phase of her legs, in strides.
	Walked float64 `cbor:"Walked"`
}

// New returns the arm of a world that has yet to be populated.
func New(w *ecs.World, physics Physics) *Arm {
	avatar := w.Level.Start.Avatar
	a := &Arm{world: w, physics: physics, body: newBodyRig(avatar.Body), figure: newRig(avatar.Figure)}
	if a.grasps = a.body; !a.body.hasFingers {
		a.grasps = &rig{}
	}
	ecs.Register(w, "arm", &a.state)
	return a
}

// Steering returns the part of the tick that turns input into a pull on the hand.
// It belongs after the view has turned and before physics.
func (a *Arm) Steering() ecs.System {
	return ecs.System{Name: "arm", Spawned: a.spawned, Removed: a.removed, Step: a.steer, Loaded: a.loaded}
}

// Posing returns the part of the tick that follows the hand to where physics left it.
// It belongs after the eye has been placed.
func (a *Arm) Posing() ecs.System { return ecs.System{Name: "arm-pose", Step: a.follow} }

func (a *Arm) spawned(id ecs.ID) {
	if id != ecs.PlayerID {
		return
	}
	a.Eye, a.Fingers, a.Goal = a.view().Eye, relaxedFingers, a.restingGoal()
	ecs.Arms.Set(a.world, id, ecs.Arm{Palm: a.headingFrame(a.Eye).Mul(a.Goal)})
}

func (a *Arm) removed(id ecs.ID) {
	arm := a.public()
	if id == arm.Held {
		a.letGo(ecs.Dropped)
	}
	for _, slot := range []*ecs.ID{&arm.Hip, &arm.Back, &arm.Target, &a.Wanted} {
		if *slot == id {
			*slot = ecs.None
		}
	}
}

// loaded gives her an arm if the save has none, and forgets whatever a changed mod has made impossible to hold.
func (a *Arm) loaded() {
	if a.public() == nil {
		a.state = state{}
		a.spawned(ecs.PlayerID)
	}
	arm := a.public()
	for _, slot := range []*ecs.ID{&arm.Held, &arm.Hip, &arm.Back, &a.Wanted} {
		if prefab := a.world.Prefab(*slot); prefab == nil || len(prefab.Boxes) == 0 {
			*slot = ecs.None
		}
	}
	if arm.Held != ecs.None && a.Hold.Palm.Scale <= 0 { // the save does not say how she holds it
		ecs.Drives.Remove(a.world, arm.Held)
		arm.Held = ecs.None
	}
}

func (a *Arm) public() *ecs.Arm { return ecs.Arms.Get(a.world, ecs.PlayerID) }

func (a *Arm) view() ecs.View {
	if view := ecs.Views.Get(a.world, ecs.PlayerID); view != nil {
		return *view
	}
	at := ecs.Transforms.Get(a.world, ecs.PlayerID)
	return ecs.View{Eye: at.Apply(a.body.eye), Heading: at.Rotation.Heading()}
}

func (a *Arm) control() *ecs.Control {
	if control := ecs.Controls.Get(a.world, ecs.PlayerID); control != nil {
		return control
	}
	return &ecs.Control{}
}

// headingFrame is the space of goals: at an eye, level, and facing the way she looks.
func (a *Arm) headingFrame(eye geom.Vec3) geom.Transform {
	return geom.Pose(eye, geom.Yaw(a.view().Heading))
}

func (a *Arm) begin(act act) { a.Act, a.Began = act, a.world.Tick() }

// elapsed returns the seconds since the act began.
func (a *Arm) elapsed() float64 { return float64(a.world.Tick()-a.Began) * ecs.TickSeconds }

func (a *Arm) report(action ecs.HandAction, thing ecs.ID) {
	ecs.HandEvents.Send(a.world, ecs.HandEvent{Action: action, Thing: thing, Point: a.public().Palm.Position})
}

func (a *Arm) steer() {
	arm, input := a.public(), a.world.Input
	if a.control().Limp {
		input = ecs.Input{}
		a.begin(idle)
	}
	if a.control().Limp || arm.LetGo {
		a.letGo(ecs.Dropped)
		arm.LetGo = false
	}
	if input.Pressed.Has(ecs.ArmMode) {
		arm.Classic, a.Free = !arm.Classic, freeArm{}
	}
	a.moveFreeArm(input)
	arm.Trigger, arm.Swinging, arm.Target = false, false, ecs.None
	if a.Act == idle && !a.control().Limp {
		a.obey(input)
	}
	a.advance()
	a.pull(a.wish(input))
}

// obey starts whatever the buttons ask for.
func (a *Arm) obey(input ecs.Input) {
	arm := a.public()
	if arm.Held == ecs.None {
		arm.Target = a.choose()
	}
	switch holding := arm.Held != ecs.None; {
	case input.Pressed.Has(ecs.Grab) && holding:
		a.letGo(ecs.Dropped)
	case input.Pressed.Has(ecs.Grab) && arm.Target != ecs.None:
		a.Wanted, a.Hold = arm.Target, a.planHold(arm.Target)
		a.begin(taking)
	case input.Pressed.Has(ecs.Throw) && holding && a.Hold.Style != dragged:
		a.begin(throwing)
	case input.Pressed.Has(ecs.Stow) && holding && a.slotFor(arm.Held) != nil:
		a.begin(stowing)
	case input.Pressed.Has(ecs.Stow) && !holding:
		a.drawNext()
	case holding:
		a.use(input)
	case input.Pressed.Has(ecs.Use | ecs.Grab):
		a.startPress()
	}
}

// use pulls the trigger of a gun, and swings anything else that is light enough.
func (a *Arm) use(input ecs.Input) {
	arm, pressed := a.public(), input.Pressed.Has(ecs.Use)
	if pressed {
		a.report(ecs.Used, arm.Held)
	}
	if magazine := ecs.Magazines.Get(a.world, arm.Held); magazine != nil && (magazine.Rounds > 0 || !magazine.Clicked) {
		arm.Trigger = pressed || input.Held.Has(ecs.Use)
	} else if pressed && a.Hold.Style < carried && a.heft(arm.Held) <= swingMass && (magazine == nil || a.world.Time() >= magazine.ReadyAt) {
		a.begin(swinging)
		a.report(ecs.Swung, arm.Held)
	}
}

// advance ends each act in its time.
func (a *Arm) advance() {
	switch t := a.elapsed(); a.Act {
	case taking:
		a.advanceTaking()
	case pressing:
		if t > pressSeconds {
			a.begin(idle)
		}
	case swinging:
		a.public().Swinging = t > swingWindUp
		if t > swingSeconds {
			a.begin(idle)
		}
	case throwing:
		if t > throwRelease && a.public().Held != ecs.None {
			a.throw()
		}
		if t > throwSeconds {
			a.begin(idle)
		}
	case stowing:
		if t > stowSeconds {
			a.stow()
		}
	case idle:
	}
}

// follow notes where physics has left the eye and the hand.
func (a *Arm) follow() {
	const teleportDistance = 2.0 // metres in a tick
	w, arm := a.world, a.public()
	eye := a.view().Eye
	a.Stride, a.Eye = eye.Sub(a.Eye), eye
	if a.Stride.Len() > teleportDistance {
		a.Stride, a.Lean, a.LeanSpeed = geom.Vec3{}, geom.Vec3{}, geom.Vec3{}
		ecs.Hands.Remove(w, ecs.PlayerID)
		a.recall()
	}
	a.keepHeadClear(eye.Add(a.Lean)) // a landing or a crouch may have moved her further than was foreseen
	if view := ecs.Views.Get(w, ecs.PlayerID); view != nil {
		view.Eye = eye.Add(a.Lean)
	}
	if hand := ecs.Hands.Get(w, ecs.PlayerID); hand != nil {
		arm.Palm = hand.Pose.Mul(palmInHand)
		a.reportTouches()
	} else if arm.Held != ecs.None {
		arm.Palm = a.palmOn(arm.Held)
	} else {
		arm.Palm = a.headingFrame(eye.Add(a.Lean)).Mul(a.Goal)
	}
	a.checkSnag()
	a.carryStowed()
	a.stepLegs()
}

func (a *Arm) reportTouches() {
	for _, c := range ecs.Contacts.Read(a.world) {
		touched := c.B
		if c.PartB == ecs.HandPart {
			touched = c.A
		} else if c.PartA != ecs.HandPart {
			continue
		}
		if c.Began {
			ecs.HandEvents.Send(a.world, ecs.HandEvent{Action: ecs.Touched, Thing: touched, Point: c.Point})
		}
	}
}
