// Package arm is the player's right arm: a physical hand that pushes, presses, takes, carries,
// aims, swings, throws and stows, and the body that is drawn round it.
//
// Before physics runs, the arm chooses where it wants the palm, and pulls the hand or the thing in
// it there with a spring of human strength. Afterwards it fits the shoulder, elbow, wrist and
// fingers to wherever the palm got to. So walls stop it and weight shows without a rule for either.
package arm

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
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
	// Hung reports whether a link takes a thing's weight.
	Hung(id ecs.ID) bool
}

// Arm is the arm of one world's player. It reads the input and runs its parts in order.
type Arm struct {
	*owner
	timer     *timer
	head      *head
	classic   *classicArm
	picker    *picker
	holder    *holder
	servo     *servo
	sights    *sights
	inventory *inventory
	planner   *planner
	avatar    *avatar
	// disarmed is set once [ecs.Arms] has been removed from the player, so that loading does not put it back.
	disarmed bool
}

// New returns the arm of a world that has yet to be populated.
func New(w *ecs.World, physics Physics) *Arm {
	models := w.Level.Start.Avatar
	o := &owner{world: w, physics: physics, body: newBodyRig(models.Body)}
	a := &Arm{owner: o, timer: &timer{world: w}, head: &head{owner: o}}
	a.classic = &classicArm{owner: o, timer: a.timer, head: a.head}
	a.picker = &picker{owner: o, head: a.head, classic: a.classic}
	a.holder = &holder{owner: o, timer: a.timer, head: a.head, classic: a.classic, picker: a.picker}
	a.servo = &servo{owner: o, head: a.head, hold: &a.holder.hold}
	a.holder.servo = a.servo
	a.sights = &sights{owner: o, hold: &a.holder.hold}
	a.inventory = &inventory{owner: o, timer: a.timer, head: a.head, picker: a.picker, holder: a.holder, servo: a.servo}
	a.planner = &planner{owner: o, timer: a.timer, head: a.head, classic: a.classic, holder: a.holder, sights: a.sights, inventory: a.inventory}
	a.avatar = &avatar{owner: o, head: a.head, holder: a.holder, servo: a.servo, shadowRig: newRig(models.Figure)}
	ecs.RegisterFunc(w, "arm", a.save, func(saved state) error { a.restore(saved); return nil })
	return a
}

// Show adds the player's body and its shadow to a scene.
func (a *Arm) Show(scene *render.Scene) { a.avatar.show(scene) }

// Steering returns the part of the tick that turns input into a pull on the hand.
// It belongs after the view has turned and before physics.
func (a *Arm) Steering() ecs.System {
	return ecs.System{
		Name: "arm", Spawned: a.spawned, Removed: a.removed, Step: a.steer, Loaded: a.loaded,
		Observers: []ecs.Observer{
			ecs.Arms.Observe(ecs.Hooks[ecs.Arm]{Added: a.equipped, Removed: a.unequipped}),
			ecs.Grips.Observe(regripping[asset.Grip](a.holder)),
			ecs.Guns.Observe(regripping[asset.Gun](a.holder)),
			ecs.Colliders.Observe(ecs.Hooks[asset.Shape]{Replaced: func(id ecs.ID, _ *asset.Shape) { a.holder.regrip(id) }}),
		},
	}
}

// Posing returns the part of the tick that follows the hand to where physics left it.
// It belongs after the eye has been placed.
func (a *Arm) Posing() ecs.System { return ecs.System{Name: "arm-pose", Step: a.follow} }

func (a *Arm) steer() {
	arm, input := a.component(), a.world.Input
	if arm == nil {
		return
	}
	a.dropUnholdable()
	if a.control().Limp {
		input = ecs.Input{}
		a.timer.begin(idle)
	}
	if a.control().Limp || arm.LetGo {
		a.holder.letGo(ecs.Dropped)
		arm.LetGo = false
	}
	if input.Pressed.Has(ecs.ArmMode) {
		arm.Classic, a.classic.free = !arm.Classic, freeArm{}
	}
	a.classic.move(input)
	arm.Trigger, arm.Swinging, arm.Target = false, false, ecs.None
	if a.timer.current == idle && !a.control().Limp {
		a.startAction(input)
	}
	a.advance()
	a.servo.driveTo(a.planner.chooseTarget(input))
}

// startAction starts whatever the buttons ask for.
func (a *Arm) startAction(input ecs.Input) {
	arm := a.component()
	if arm.Held == ecs.None {
		arm.Target = a.picker.pickTarget()
	}
	switch holding := arm.Held != ecs.None; {
	case input.Pressed.Has(ecs.Grab) && holding:
		a.holder.letGo(ecs.Dropped)
	case input.Pressed.Has(ecs.Grab) && arm.Target != ecs.None:
		a.holder.wanted, a.holder.hold = arm.Target, a.picker.planHold(arm.Target)
		a.timer.begin(taking)
	case input.Pressed.Has(ecs.Throw) && holding && a.holder.hold.Style != dragged:
		a.timer.begin(throwing)
	case input.Pressed.Has(ecs.Stow) && holding && a.inventory.slotFor(arm.Held) != nil:
		a.timer.begin(stowing)
	case input.Pressed.Has(ecs.Stow) && !holding:
		a.inventory.drawNext()
	case holding:
		a.use(input)
	case input.Pressed.Has(ecs.Use | ecs.Grab):
		a.planner.startPress()
	}
}

// use pulls the trigger of a gun, and swings anything else that is light enough.
func (a *Arm) use(input ecs.Input) {
	arm, pressed := a.component(), input.Pressed.Has(ecs.Use)
	if pressed {
		a.report(ecs.Used, arm.Held)
	}
	if magazine := ecs.Magazines.Get(a.world, arm.Held); magazine != nil && ecs.Guns.Has(a.world, arm.Held) && (magazine.Rounds > 0 || !magazine.Clicked) {
		arm.Trigger = pressed || input.Held.Has(ecs.Use)
	} else if pressed && a.holder.hold.Style < carried && a.solverMass(arm.Held) <= swingMass && (magazine == nil || a.world.Time() >= magazine.ReadyAt) {
		a.timer.begin(swinging)
		a.report(ecs.Swung, arm.Held)
	}
}

// advance ends each action when its time is up.
func (a *Arm) advance() {
	switch t := a.timer.elapsed(); a.timer.current {
	case taking:
		a.holder.advanceTaking()
	case pressing:
		if t > pressSeconds {
			a.timer.begin(idle)
		}
	case swinging:
		a.component().Swinging = t > swingWindUp
		if t > swingSeconds {
			a.timer.begin(idle)
		}
	case throwing:
		if t > throwRelease && a.component().Held != ecs.None {
			a.holder.throw()
		}
		if t > throwSeconds {
			a.timer.begin(idle)
		}
	case stowing:
		if t > stowSeconds {
			a.inventory.stow()
		}
	case idle:
	}
}

// follow notes where physics has left the eye and the hand.
func (a *Arm) follow() {
	const teleportDistance = 2.0 // metres in a tick
	w, arm := a.world, a.component()
	if arm == nil {
		return
	}
	a.dropUnholdable()
	eye := a.view().Eye
	a.head.eyeStep, a.head.eye = eye.Sub(a.head.eye), eye
	if a.head.eyeStep.Len() > teleportDistance {
		a.head.eyeStep, a.head.lean, a.head.leanSpeed = geom.Vec3{}, geom.Vec3{}, geom.Vec3{}
		ecs.Hands.Remove(w, ecs.PlayerID)
		a.inventory.recall()
	}
	a.head.keepHeadClear(eye.Add(a.head.lean)) // a landing or a crouch may have moved the player further than was foreseen
	if view := ecs.Views.Get(w, ecs.PlayerID); view != nil {
		view.Eye = eye.Add(a.head.lean)
	}
	if hand := ecs.Hands.Get(w, ecs.PlayerID); hand != nil {
		arm.Palm = hand.Pose.Mul(palmInHand)
		a.reportTouches()
	} else if arm.Held != ecs.None {
		arm.Palm = a.holder.palmOn(arm.Held)
	} else {
		arm.Palm = a.headingFrame(eye.Add(a.head.lean)).Mul(a.servo.goal)
	}
	a.checkSnag()
	a.inventory.carryStowed()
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

// checkSnag drops or recalls a held thing that an obstacle has kept out of reach.
func (a *Arm) checkSnag() {
	const slack, patience, liftSeconds = 0.3, ecs.TickRate / 6, 0.7 // metres, ticks, and the time allowed for picking up
	arm := a.component()
	if arm.Held == ecs.None {
		return
	}
	if a.isFrozen(arm.Held) || a.standsOn(arm.Held) && a.holder.hold.Style == dragged {
		a.holder.letGo(ecs.Dropped)
		return
	}
	a.holder.snagged++
	if arm.Palm.Position.Dist(a.head.shoulder(a.view().Eye)) < a.body.reach()+slack || a.timer.current == idle && a.timer.elapsed() < liftSeconds {
		a.holder.snagged = 0
	}
	switch {
	case a.holder.snagged < patience:
	case arm.Classic:
		a.holder.letGo(ecs.Dropped)
	default:
		a.inventory.recall()
	}
}
