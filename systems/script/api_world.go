package script

import (
	"cmp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems/actions"
)

const (
	// maxPosted bounds the sounds, messages, harms and other events that a program sends in one tick.
	maxPosted = 2000
	// The fuel of a ray, and of spawning, moving or removing a thing.
	rayFuel, spawnFuel = 200, 1500
)

func declaringAPI() section {
	return section{"cycad", "Declaring", "Call these at the top level of `main.lua`, or of a file that it requires.", []function{
		{"behaviour", "behaviour: Behaviour", "", declares,
			"Adds something that animals may do. Five times a second each animal scores all its behaviours, and runs the best.", declareBehaviour},
		{"wrap", "wrapper: Wrapper", "", declares,
			"Changes an earlier mod's behaviour without replacing it. It takes a behaviour's fields, with the full `name` of that one. Each function gets `inner` as its last argument, which runs the original's. A function that is left out stays the original's.", declareWrapper},
		{"on", "event: Event, handler: function", "", declares, "Calls a function whenever an event happens.", listen},
		{"timer", "name: string, handler: fun(data: any)", "", declares, "Names a function for `cycad.after` and `cycad.every` to call.",
			func(c *call) int {
				name := c.text()
				if c.timerHandlers[name] != nil {
					c.fail("the timer %q is declared twice", name)
				}
				c.declare(newCallback(timerKind, name, c.function()))
				return 0
			}},
	}}
}

func lookingAPI() section {
	return section{"cycad", "Looking at the world", "", []function{
		{"tick", "", "tick: integer", reads, "The number of the tick. There are sixty in a second.",
			func(c *call) int { return c.numbers(float64(c.world.Tick())) }},
		{"time", "", "seconds: number", reads, "The time since the level began.", func(c *call) int { return c.numbers(c.world.Time()) }},
		{"hour", "", "hour: number", reads, "The time of day, from 0 up to 24. It is 12 where none has been set. The action `air` sets it.",
			func(c *call) int { return c.numbers(c.environment().Clock.At(c.world.Time())) }},
		{"rain", "", "amount: number", reads, "How hard it rains, from 0 to 1.", func(c *call) int { return c.numbers(c.environment().Rain) }},
		{"level", "", "name: string", reads, "The name that the level gives itself. See also `cycad.level_id`.", func(c *call) int { return c.give(lua.LString(c.world.Level.Name)) }},
		{"outcome", "", "outcome: string", reads, "`playing`, `won` or `dead`.", func(c *call) int { return c.word(string(ecs.OutcomeOf(c.world))) }},
		{"find", "name: string", "thing: Thing?", reads, "The thing with a name. It searches them all, so keep the result.",
			func(c *call) int { return c.give(c.handle(c.search(c.text()))) }},
		{"creatures", "species?: string", "creatures: Thing[]", reads, "All creatures, alive or dead, or those of one species, but not of those that extend it. The player is not among them.", listCreatures},
		{"query", "component: string, ...: string", "things: Thing[]", reads, "The things that have all of some components, oldest first.", queryThings},
		{"near", "place: Place, options?: {radius?: number, kind?: string}", "things: Thing[]", reads,
			"The things within `radius` (10) of a place, nearest first. A thing that is the place is left out. `kind` is `creature`, `loose`, `gun` or `any` (the default).", listNear},
		{"ground", "x: number, y: number", "z: number?", reads, "The height of the terrain, or nil off its edge.",
			func(c *call) int { return c.maybe(c.groundAt(c.planar())) }},
		{"water", "x: number, y: number", "z: number?", reads, "The height of the water's surface, or nil where the ground is dry.",
			func(c *call) int { return c.maybe(c.physics.Water(c.planar())) }},
		{"shore", "place: Place", "x: number?, y: number, z: number", reads, "The nearest shallow water that an animal could drink, or nil if the level has none.",
			func(c *call) int {
				c.charge(rayFuel)
				if at, found := c.nearestShore(c.place().at); found {
					return c.point(at)
				}
				return c.give(lua.LNil)
			}},
		{"ray", "x1: number, y1: number, z1: number, x2: number, y2: number, z2: number, ignore?: Thing",
			"distance: number?, thing: Thing?, x: number, y: number, z: number, material: string", reads,
			"The first solid surface between two points, or nil. `thing` is nil for terrain and scattered plants.", castRay},
		{"line", "from: Place, to: Place, options?: {colour?: string, seconds?: number}", "", reads,
			"Draws a line that shows under F7, for `seconds` (0.25). Give a `from` of two numbers as a table, or it takes the next number for its z.", drawLine},
	}}
}

func changingAPI() section {
	return section{"cycad", "Changing the world", "", []function{
		{"after", "seconds: number, timer: string, data?: any", "id: integer", reads,
			"Calls a function that `cycad.timer` has named, once, with a copy of some plain data. Timers are saved, and a file's top level may set them.", func(c *call) int { return setTimer(c, false) }},
		{"every", "seconds: number, timer: string, data?: any", "id: integer", reads, "Like `cycad.after`, but again and again.",
			func(c *call) int { return setTimer(c, true) }},
		{"cancel", "id: integer", "", reads, "Stops a timer.", cancelTimer},
		{"act", "action: table", "made: Thing?", changes,
			"Does any [action](../build/actions.md), with the keys that a trigger gives it: `cycad.act{action = \"air\", fog = {distance = 40}}`. A thing may stand for its name.", runAction},
		{"spawn", "prefab: Prefab, place: Place, options?: {name?: string, heading?: number, scale?: number}", "thing: Thing", changes,
			"Makes a thing from a prefab or a species. A thing may stand for what it was made from, even in an imported level. Given two numbers, it stands on the ground. `scale` is from 0.05 to 20.", spawn},
		{"noise", "place: Place, options?: {kind?: string, range?: number}", "", changes,
			"Makes a noise for animals to hear within `range` (40). The player hears nothing: see `cycad.sound`.",
			func(c *call) int {
				at, o := c.place(), c.options("kind", "range")
				c.post()
				ecs.Noises.Send(c.world, ecs.Noise{Kind: o.text("kind", "impact"), Source: at.thing, Position: at.at, Range: o.number("range", 40)})
				return 0
			}},
		{"sound", "name: string, place?: Place, options?: {gain?: number, loop?: boolean, kind?: string}", "", changes,
			"Plays a sound: at a place, following a thing, or else everywhere. `gain` is in decibels. `kind` is `effect`, `speech`, `music` or `ambient`.", playSound},
		{"stop_sound", "name: string, seconds?: number", "", changes, "Stops a sound, or fades it out.", stopSound},
		{"subtitle", "text: string, seconds?: number", "", changes, "Shows a line at the foot of the picture.",
			func(c *call) int {
				text := c.textUpTo(longestText)
				c.post()
				ecs.Speeches.Send(c.world, ecs.Speech{Text: text, Seconds: c.numberOr(actions.ReadingTime(text))})
				return 0
			}},
		{"notice", "text: string, seconds?: number", "", changes, "Shows a text at the top of the picture, after any before it. `{jump}` stands for that control's key.", showNotice},
		{"fire", "trigger: string, subject?: Thing", "", changes, "Sets off one of the level's triggers, as if its condition had come. Its `if`, `chance`, `times` and `cooldown` still apply.", fireTrigger},
		{"checkpoint", "name?: string", "", changes, "Has the game saved as soon as the player is safe.",
			func(c *call) int {
				c.post()
				return c.run(asset.Checkpoint{Name: c.textOr("")})
			}},
		{"win", "next_level?: string", "", changes, "Ends the level as won, and goes on to `next_level`, as `mod:name` or a file beside this level, or else to the next of the campaign. The first win stands.", func(c *call) int { return c.run(asset.Win{NextLevel: c.textOr("")}) }},
	}}
}

func (c *call) maybe(value float64, there bool) int {
	if !there {
		return c.give(lua.LNil)
	}
	return c.numbers(value)
}

// post counts an event that is about to be sent.
func (c *call) post() {
	c.posted++
	if c.posted > maxPosted {
		c.fail("a mod may send at most %d sounds, messages and the like in one tick", maxPosted)
	}
}

func listCreatures(c *call) int {
	wanted := store.FoldName(c.textOr(""))
	c.charge(ecs.Creatures.Len(c.world))
	var ids []ecs.ID
	for id, creature := range ecs.Creatures.All(c.world) {
		if wanted == "" || strings.EqualFold(creature.Species, wanted) || strings.HasSuffix(creature.Species, ":"+wanted) {
			ids = append(ids, id)
		}
	}
	return c.things(ids)
}

// nearKinds gives the component that each kind of cycad.near has.
var nearKinds = map[string]*ecs.ComponentInfo{
	"any": ecs.Transforms.Info(), "creature": ecs.Creatures.Info(), "loose": ecs.Bodies.Info(), "gun": ecs.Guns.Info(),
}

func listNear(c *call) int {
	centre, o := c.place(), c.options("radius", "kind")
	radius, kind := o.number("radius", 10), o.text("kind", "any")
	component := nearKinds[kind]
	if component == nil {
		c.fail(`kind must be "any", "creature", "loose" or "gun"`)
	}
	c.charge(component.Len(c.world) / 4)
	var ids []ecs.ID
	for id := range ecs.NewQuery(component).All(c.world) {
		if id != centre.thing && c.position(id).Dist(centre.at) <= radius {
			ids = append(ids, id)
		}
	}
	c.charge(8 * len(ids))
	slices.SortStableFunc(ids, func(a, b ecs.ID) int {
		return cmp.Compare(c.position(a).Dist(centre.at), c.position(b).Dist(centre.at))
	})
	return c.things(ids)
}

func castRay(c *call) int {
	from, to := c.vector(), c.vector()
	var filter ecs.Filter
	if !c.absent() {
		filter = ecs.Ignoring(c.anyThing())
	}
	c.charge(rayFuel + int(min(from.Dist(to), 5000)))
	hit, found := c.physics.Ray(from, to, filter)
	if !found {
		return c.give(lua.LNil)
	}
	return c.numbers(hit.Distance) + c.give(c.handle(hit.ID)) + c.point(hit.Point) + c.give(lua.LString(hit.Material))
}

func (h *Host) environment() *asset.Environment {
	if h.Environment == nil {
		return &h.world.Level.Environment
	}
	return h.Environment()
}
