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

// slotFor returns the slot that a thing goes in, or nil. A small one goes on the back if only that is free.
func (a *Arm) slotFor(id ecs.ID) *ecs.ID {
	arm, size := a.public(), a.size(id)
	sides := []float64{size.X, size.Y, size.Z}
	slices.Sort(sides)
	switch body := ecs.Bodies.Get(a.world, id); {
	case body == nil || body.Mass > stowMass || sides[2] > backLength || sides[1] > stowBreadth || a.physics.Tethered(id):
		return nil
	case sides[2] <= hipLength && (arm.Hip == ecs.None || arm.Back != ecs.None):
		return &arm.Hip
	default:
		return &arm.Back
	}
}

// stow swaps the held thing with whatever is in its slot.
func (a *Arm) stow() {
	arm := a.public()
	id := arm.Held
	a.begin(idle)
	if id == ecs.None {
		return
	}
	slot := a.slotFor(id)
	if slot == nil {
		return
	}
	a.letGo(ecs.Stowed)
	a.physics.SetSolid(id, false)
	a.setLook(id, func(look *ecs.Appearance) { look.Hidden = true })
	a.draw(slot)
	*slot, a.BackNext = id, slot == &arm.Hip
}

// drawNext draws from the slot that was not filled last, so that one button reaches both.
func (a *Arm) drawNext() {
	arm := a.public()
	if arm.Hip == ecs.None || a.BackNext && arm.Back != ecs.None {
		a.draw(&arm.Back)
	} else {
		a.draw(&arm.Hip)
	}
}

func (a *Arm) draw(slot *ecs.ID) {
	id := *slot
	if id == ecs.None {
		return
	}
	*slot = ecs.None
	a.holster(id)
	a.physics.SetSolid(id, true)
	a.setLook(id, func(look *ecs.Appearance) { look.Hidden = false })
	a.Hold = a.planHold(id)
	a.begin(idle)
	a.grasp(id, ecs.Drew)
}

// holster puts a thing upright inside her own body. That is the one place near her
// that is sure to be on her side of every wall.
func (a *Arm) holster(id ecs.ID) {
	at := a.holstered(id)
	a.physics.Teleport(id, at.Position, at.Rotation)
}

func (a *Arm) holstered(id ecs.ID) geom.Transform {
	const clearance = 0.1 // metres above her feet
	player, at, size := ecs.Transforms.Get(a.world, ecs.PlayerID), *ecs.Transforms.Get(a.world, id), a.size(id)
	centre := player.Position
	if walker := ecs.Walkers.Get(a.world, ecs.PlayerID); walker != nil {
		centre.Z = max(centre.Z, walker.Feet+clearance+max(size.X, size.Y, size.Z)/2)
	}
	at.Rotation = geom.Yaw(a.view().Heading).Mul(geom.Between(mainAxis(size), geom.V3(0, 0, -1)))
	at.Position = centre.AddScaled(at.Rotation.Rotate(a.bounds(id).Centre()), -at.Scale)
	return at
}

// recall draws afresh a held thing that has been left behind. One too big to stow is dropped.
func (a *Arm) recall() {
	arm := a.public()
	if arm.Held == ecs.None {
		return
	}
	if a.slotFor(arm.Held) == nil {
		a.letGo(ecs.Dropped)
		return
	}
	a.holster(arm.Held)
	ecs.Drives.Remove(a.world, arm.Held)
	arm.Palm, a.Snagged = a.palmOn(arm.Held), 0
	a.Goal, a.GoalSpeed = a.headingFrame(a.view().Eye).Inverse().Mul(arm.Palm), geom.Vec3{}
}

// carryStowed keeps stowed things with her, for whatever asks where they are.
func (a *Arm) carryStowed() {
	for _, id := range []ecs.ID{a.public().Hip, a.public().Back} {
		if id != ecs.None {
			a.holster(id)
		}
	}
}
