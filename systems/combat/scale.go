package combat

import "github.com/cycad-engine/cycad/ecs"

// followScale keeps an animal's health in step with its scale, so that it is as hurt and as drugged as it was.
func (c *Combat) followScale(id ecs.ID) {
	v := victims.Get(c.world, id)
	if v == nil {
		return
	}
	vigour := ecs.VigourOf(c.world, id)
	if health := ecs.Healths.Get(c.world, id); health != nil && v.Vigour > 0 && vigour != v.Vigour {
		*health = health.Scaled(vigour / v.Vigour)
	}
	v.Vigour = vigour
}
