package script

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

func conditionAPI() section {
	return section{thingType, "Size and sedation", "", []function{
		{"scale", "", "scale: number", reads, "Its size, as a multiple of its prefab's.",
			func(c *call) int { return c.numbers(ecs.Transforms.Get(c.world, c.thing()).Scale) }},
		{"set_scale", "scale: number", "", changes, "Changes its size, from 0.05 to 20. An animal's mass, pace, health, damage and voice follow.",
			func(c *call) int {
				c.charge(spawnFuel)
				return c.run(asset.SetScale{Things: []string{c.thing().Ref()}, Scale: c.number()})
			}},
		{"sedate", "seconds: number", "", changes, "Makes a creature or the player lie limp for so long from now. Given 0, it wakes.",
			func(c *call) int {
				c.charge(rayFuel)
				return c.run(asset.Sedate{Thing: c.thing().Ref(), Seconds: c.number()})
			}},
		{"sedated", "", "sedated: boolean, seconds: number", reads, "Whether it lies drugged, by a dart or by `sedate`, and how long that has left.",
			func(c *call) int {
				if health := ecs.Healths.Get(c.world, c.thing()); health != nil && health.Sedated {
					return c.truth(true) + c.numbers(max(0, health.Sedation-health.Max)/health.WakingRate())
				}
				return c.truth(false) + c.numbers(0)
			}},
	}}
}
