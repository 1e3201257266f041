package arm

import "github.com/cycad-engine/cycad/ecs"

// Equip puts things in the empty hand and slots of a player who has just arrived in a level. Any may be [ecs.None].
func (a *Arm) Equip(held, hip, back ecs.ID) {
	arm := a.component()
	if arm == nil {
		return
	}
	for _, id := range [...]ecs.ID{held, hip, back} {
		if id != ecs.None {
			a.physics.SetSolid(id, false)
			a.setAppearance(id, func(look *ecs.Appearance) { look.Hidden = true })
		}
	}
	arm.Hip, arm.Back = hip, back
	a.inventory.carryStowed()
	a.inventory.draw(&held)
}
