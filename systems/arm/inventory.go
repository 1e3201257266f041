package arm

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	stowSeconds = 0.25
	// hipLength and backLength are the longest things, in metres, that fit each slot.
	// Neither takes one that is broader than stowBreadth or heavier than stowMass kilograms.
	hipLength, backLength, stowBreadth, stowMass = 0.6, 1.6, 0.45, 10.0
)

// inventory moves things between the hand and the two slots, at the hip and on the back.
type inventory struct {
	*owner
	timer  *timer
	head   *head
	picker *picker
	holder *holder
	servo  *servo
	// backNext says which slot an empty hand tries first.
	backNext bool
}

// slotFor returns the slot that a thing goes in, or nil. A small one goes on the back if only that is free.
func (inv *inventory) slotFor(id ecs.ID) *ecs.ID {
	arm, size := inv.component(), inv.size(id)
	sides := []float64{size.X, size.Y, size.Z}
	slices.Sort(sides)
	switch body := ecs.Bodies.Get(inv.world, id); {
	case body == nil || body.ScaledMass > stowMass || sides[2] > backLength || sides[1] > stowBreadth || inv.physics.Tethered(id):
		return nil
	case sides[2] <= hipLength && (arm.Hip == ecs.None || arm.Back != ecs.None):
		return &arm.Hip
	default:
		return &arm.Back
	}
}

// stow swaps the held thing with whatever is in its slot.
func (inv *inventory) stow() {
	arm := inv.component()
	id := arm.Held
	inv.timer.begin(idle)
	if id == ecs.None {
		return
	}
	slot := inv.slotFor(id)
	if slot == nil {
		return
	}
	inv.holder.letGo(ecs.Stowed)
	inv.putAway(id)
	inv.draw(slot)
	*slot, inv.backNext = id, slot == &arm.Hip
}

// drawNext draws from the slot that was not filled last, so that one button reaches both.
func (inv *inventory) drawNext() {
	arm := inv.component()
	if arm.Hip == ecs.None || inv.backNext && arm.Back != ecs.None {
		inv.draw(&arm.Back)
	} else {
		inv.draw(&arm.Hip)
	}
}

func (inv *inventory) draw(slot *ecs.ID) {
	id := *slot
	if id == ecs.None {
		return
	}
	*slot = ecs.None
	inv.holster(id)
	inv.unstow(id)
	inv.holder.hold = inv.picker.planHold(id)
	inv.timer.begin(idle)
	inv.holder.grasp(id, ecs.Drew)
}

// putAway takes a thing out of physics and out of sight.
func (inv *inventory) putAway(id ecs.ID) {
	inv.physics.SetSolid(id, false)
	inv.setAppearance(id, func(look *ecs.Appearance) { look.Hidden = true })
}

// unstow makes a stowed thing solid and visible again.
func (inv *inventory) unstow(id ecs.ID) {
	inv.physics.SetSolid(id, true)
	inv.setAppearance(id, func(look *ecs.Appearance) { look.Hidden = false })
}

// holster puts a thing upright inside the player's own body. That is the one place nearby
// that is sure to be on the player's side of every wall.
func (inv *inventory) holster(id ecs.ID) {
	at := inv.holstered(id)
	inv.physics.Teleport(id, at.Position, at.Rotation)
}

func (inv *inventory) holstered(id ecs.ID) geom.Transform {
	const clearance = 0.1 // metres above the feet
	player, at, size := ecs.Transforms.Get(inv.world, ecs.PlayerID), *ecs.Transforms.Get(inv.world, id), inv.size(id)
	centre := player.Position
	if walker := ecs.Walkers.Get(inv.world, ecs.PlayerID); walker != nil {
		centre.Z = max(centre.Z, walker.Feet+clearance+max(size.X, size.Y, size.Z)/2)
	}
	at.Rotation = geom.Yaw(inv.view().Heading).Mul(geom.Between(mainAxis(size), geom.V3(0, 0, -1)))
	at.Position = centre.AddScaled(at.Rotation.Rotate(inv.bounds(id).Centre()), -at.Scale)
	return at
}

// recall brings back to the hand a held thing that has been left behind. One too big to stow is dropped.
func (inv *inventory) recall() {
	arm := inv.component()
	if arm.Held == ecs.None {
		return
	}
	if inv.slotFor(arm.Held) == nil {
		inv.holder.letGo(ecs.Dropped)
		return
	}
	inv.holster(arm.Held)
	ecs.Drives.Remove(inv.world, arm.Held)
	arm.Palm, inv.holder.snagged = inv.holder.palmOn(arm.Held), 0
	inv.servo.goal, inv.servo.goalSpeed = inv.headingFrame(inv.view().Eye).Inverse().Mul(arm.Palm), geom.Vec3{}
}

// carryStowed keeps stowed things with the player, for whatever asks where they are.
func (inv *inventory) carryStowed() {
	for _, id := range []ecs.ID{inv.component().Hip, inv.component().Back} {
		if id != ecs.None {
			inv.holster(id)
		}
	}
}

// Equip puts things in the empty hand and slots of a player who has just arrived in a level. Any may be [ecs.None].
// One that is no rigid body, as after an edit to its prefab, is left where it is.
func (a *Arm) Equip(held, hip, back ecs.ID) {
	arm := a.component()
	if arm == nil {
		return
	}
	for _, id := range [...]*ecs.ID{&held, &hip, &back} {
		if a.holdable(*id) {
			a.inventory.putAway(*id)
		} else {
			*id = ecs.None
		}
	}
	arm.Hip, arm.Back = hip, back
	a.inventory.carryStowed()
	a.inventory.draw(&held)
}
