package script

import "github.com/cycad-engine/cycad/ecs"

func progressAPI() section {
	return section{"cycad", "Campaigns", "", []function{
		{"difficulty", "", "name: string", reads, "`easy`, `normal` or `hard`. It stays the same for a whole game.",
			func(c *call) int { return c.word(ecs.ProgressOf(c.world).Difficulty.String()) }},
		{"figure", "name: string", "value: number, of: number", reads, "One of the figures that are shown at the end, such as `Animals killed`, so far in the campaign. The action `figure` adds to one.",
			func(c *call) int {
				figure := ecs.ProgressOf(c.world).Figure(c.text())
				return c.numbers(figure.Value, figure.Of)
			}},
	}}
}
