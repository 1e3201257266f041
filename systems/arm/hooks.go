package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
)

func (a *Arm) spawned(id ecs.ID) {
	if id == ecs.PlayerID && a.component() == nil {
		ecs.Arms.Set(a.world, id, ecs.Arm{})
	}
}

// equipped starts a new arm off at rest.
func (a *Arm) equipped(id ecs.ID, arm *ecs.Arm) {
	if id != ecs.PlayerID {
		return
	}
	a.restore(state{Eye: a.view().Eye, Fingers: relaxedFingers})
	a.servo.goal = a.planner.restingGoal()
	arm.Palm = a.headingFrame(a.head.eye).Mul(a.servo.goal)
}

// unequipped drops whatever an arm that has been removed held or had stowed.
func (a *Arm) unequipped(id ecs.ID, last *ecs.Arm) {
	if id != ecs.PlayerID {
		return
	}
	if last.Held != ecs.None {
		a.holder.release(last.Held)
		ecs.HandEvents.Send(a.world, ecs.HandEvent{Action: ecs.Dropped, Thing: last.Held, Point: last.Palm.Position})
	}
	a.inventory.unstow(last.Hip)
	a.inventory.unstow(last.Back)
	ecs.Hands.Remove(a.world, id)
	a.control().MouseTaken = false
	a.restore(state{Disarmed: true})
}

// regripping returns the hooks that refit the hand to a thing when one of its components changes.
func regripping[T any](ho *holder) ecs.Hooks[T] {
	regrip := func(id ecs.ID, _ *T) { ho.regrip(id) }
	return ecs.Hooks[T]{Added: regrip, Changed: func(id ecs.ID, _, _ *T) { ho.regrip(id) }, Removed: regrip}
}

func (a *Arm) removed(id ecs.ID) {
	arm := a.component()
	if arm == nil {
		return
	}
	if id == arm.Held {
		a.holder.letGo(ecs.Dropped)
	}
	for _, slot := range []*ecs.ID{&arm.Hip, &arm.Back, &arm.Target, &a.holder.wanted} {
		if *slot == id {
			*slot = ecs.None
		}
	}
}

// loaded gives the player an arm if the save knows of none.
func (a *Arm) loaded() {
	if a.component() == nil && !a.disarmed && a.world.Exists(ecs.PlayerID) {
		a.equipped(ecs.PlayerID, ecs.Arms.Set(a.world, ecs.PlayerID, ecs.Arm{}))
	}
}

// dropUnholdable lets go of whatever is no longer a rigid body, in the hand or stowed, and refits the hand
// to a thing that has changed its scale or become too heavy to lift.
func (a *Arm) dropUnholdable() {
	arm, ho := a.component(), a.holder
	for _, slot := range []*ecs.ID{&arm.Hip, &arm.Back} {
		if *slot != ecs.None && !a.holdable(*slot) {
			a.inventory.unstow(*slot)
			*slot = ecs.None
		}
	}
	if !a.holdable(ho.wanted) {
		ho.wanted = ecs.None
	}
	if !a.holdable(arm.Held) || !a.picker.canMove(arm.Held) {
		ho.letGo(ecs.Dropped)
		return
	}
	const tolerance = 1e-6
	rescaled := math.Abs(ho.hold.Palm.Scale*ecs.Transforms.Get(a.world, arm.Held).Scale-1) > tolerance
	if rescaled || ho.hold.Style != dragged && a.solverMass(arm.Held) > liftMass {
		ho.regrip(arm.Held)
	}
}
