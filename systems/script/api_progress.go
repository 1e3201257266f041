package script

import "github.com/cycad-engine/cycad/ecs"

func progressAPI() section {
	return section{"cycad", "Campaigns", "", []function{
		{"difficulty", "", "name: string", reads, "`easy`, `normal` or `hard`. It stays the same for a whole game.",
			func(c *call) int { return c.word(ecs.ProgressOf(c.world).Difficulty.String()) }},
		{"level_id", "", "id: string?", reads, "The level as `mod:name`, or nil for one that is no mod's.", func(c *call) int { return c.give(optionalText(c.LevelID)) }},
		{"backdrop", "", "behind_title: boolean", reads, "Whether the level only runs behind the title, where an opening scene should not play.", func(c *call) int { return c.truth(c.Backdrop) }},
		{"figure", "name: string", "value: number, of: number", reads, "One of the figures that are shown at the end, such as `Animals killed`, so far in the campaign. The action `figure` adds to one.",
			func(c *call) int {
				figure := ecs.ProgressOf(c.world).Figure(c.text())
				return c.numbers(figure.Value, figure.Of)
			}},
	}}
}
