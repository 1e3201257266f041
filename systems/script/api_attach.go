package script

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func attachAPI() section {
	return section{thingType, "Carrying and riding", "", []function{
		{"attach", "parent: Thing, joint?: string, options?: {right?: number, forward?: number, up?: number, heading?: number}", "", changes,
			"Fixes it to another thing, at a joint of that or else at its origin, offset by the options. With no joint and no options it stays where it is. An attached player rides, and can still look about and use the arm.", attachThing},
		{"detach", "", "", changes, "Lets it go, at the speed at which it was carried.",
			func(c *call) int {
				c.charge(rayFuel)
				return c.run(asset.Detach{Thing: c.thing().Ref()})
			}},
		{"parent", "", "parent: Thing?, joint: string?", reads, "What it is attached to.",
			func(c *call) int {
				link, _ := ecs.Attachments.Read(c.world, c.thing())
				return c.give(c.present(link.Parent)) + c.word(link.Joint)
			}},
	}}
}

func attachThing(c *call) int {
	const longest = 1000 // metres
	action := asset.Attach{Thing: c.thing().Ref(), To: c.thing().Ref()}
	if c.peek().Type() != lua.LTTable {
		action.Joint = c.textOr("")
	}
	if o := c.options("right", "forward", "up", "heading"); o.table != nil {
		action.Offset = new(geom.V3(o.number("right", 0), o.number("forward", 0), o.number("up", 0)))
		action.Heading = geom.WrapAngle(geom.Radians(o.number("heading", 0)))
		if action.Offset.Len() > longest {
			c.fail("right, forward and up must come to at most %d metres", longest)
		}
	}
	c.charge(spawnFuel)
	return c.run(action)
}
