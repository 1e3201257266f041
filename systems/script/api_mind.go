package script

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/mind"
)

// maxFeelings bounds an animal's drives, and its feelings about one thing. maxOpinions bounds the things that it has feelings about.
const maxFeelings, maxOpinions = 64, 48

// animal is a creature with a mind.
type animal struct {
	*ecs.AIState
	id   ecs.ID
	mind *asset.Mind
}

func (c *call) animal() animal {
	id := c.thing()
	a := animal{ecs.AIStates.Get(c.world, id), id, ecs.Minds.Get(c.world, id)}
	if a.AIState == nil || a.mind == nil {
		c.fail("%s is not an animal", c.world.Name(id))
	}
	return a
}

func (c *call) perception() (ecs.ID, *ecs.Perception) {
	id := c.animal().id
	if perception := ecs.Perceptions.Get(c.world, id); perception != nil {
		return id, perception
	}
	return id, &ecs.Perception{}
}

func sensingAPI() section {
	return section{thingType, "An animal's senses", "Senses are refreshed five times a second, just before scoring.", []function{
		{"known", "which?: string", "creatures: Thing[]", reads,
			"The creatures, the player among them, that it senses or remembers, nearest first: `all`, `kin` or `strangers`. Carcasses count.", listKnown},
		{"sees", "thing: Thing", "boolean", reads, "Whether a creature or the player is in its sight. The player sees any thing that is in view, within 200 m.",
			func(c *call) int {
				if c.thing() == ecs.PlayerID && c.view() != nil {
					return c.truth(c.playerSees(c.anyThing()))
				}
				c.read = 0
				_, perception := c.perception()
				known := perception.Of(c.anyThing())
				return c.truth(known != nil && known.Visible)
			}},
		{"recall", "thing: Thing", "x: number?, y: number, z: number, age: number, sense: string", reads,
			"Where it last noticed a creature, how many seconds ago, and by `sight`, `sound`, `scent`, `touch` or `word`. Nil if it knows nothing.",
			func(c *call) int {
				_, perception := c.perception()
				known := perception.Of(c.anyThing())
				if known == nil {
					return c.give(lua.LNil)
				}
				return c.point(known.Where) + c.numbers(c.age(known.Tick)) + c.word(string(known.Sense))
			}},
		{"heard", "", "kind: string?, x: number, y: number, z: number, age: number, source: Thing?", reads,
			"The noise that most has its attention: a `shot`, `impact`, `splash`, `step`, `call` or a script's. Its kin's are left out.",
			func(c *call) int {
				_, p := c.perception()
				if p.HeardAt == 0 {
					return c.give(lua.LNil)
				}
				return c.word(p.Heard.Kind) + c.point(p.Heard.Position) + c.numbers(c.age(p.HeardAt)) + c.give(c.present(p.Heard.Source))
			}},
		{"learn", "thing: Thing, place?: Place", "", changes, "Makes it believe that a creature is at a place, or else where it really is. If it did not know of it, a `notice` event follows.", learn},
		{"tell", "topic: string, data?: any, range?: number", "", changes,
			"Sends its kin within `range` (60) a `message` event in the next tick, with a copy of some plain data. The topic is your mod's own: others hear `yourmod:topic`.", tell},
	}}
}

func listKnown(c *call) int {
	_, perception := c.perception()
	which := c.choice("all", "kin", "strangers")
	ids := make([]ecs.ID, 0, 16)
	for _, known := range perception.Known {
		if (which == "all" || known.Kin == (which == "kin")) && c.world.Exists(known.ID) {
			ids = append(ids, known.ID)
		}
	}
	return c.things(ids)
}

func learn(c *call) int {
	self, perception := c.perception()
	id := c.thing()
	where := c.position(id)
	if c.peek() != lua.LNil {
		where = c.place().at
	}
	known := perception.Of(id)
	if known == nil && id != self && len(perception.Known) < maxOpinions {
		c.post()
		perception.Known = append(perception.Known, ecs.Percept{ID: id, Kin: ecs.Kin(c.world, self, id)})
		known = perception.Of(id)
		// A system never reads its own events, so scripts get this one from the host's state.
		sighting := ecs.Sighting{Creature: self, Thing: id, Sense: ecs.ByWord}
		ecs.Sightings.Send(c.world, sighting)
		c.state.Learnt = append(c.state.Learnt, sighting)
	}
	if known != nil && !known.Visible {
		known.Where, known.Tick, known.Sense = where, c.world.Tick(), ecs.ByWord
	}
	return 0
}

func wantingAPI() section {
	return section{thingType, "An animal's wants", "Drives and opinions run from 0 to 1, may have any name, are shared by all mods and are saved.", []function{
		{"drive", "name: string", "level: number", reads, "How strong a need or mood is, such as `hunger`. One that was never set is 0.",
			func(c *call) int { return c.numbers(c.animal().Drives[c.text()]) }},
		{"set_drive", "name: string, level: number", "", changes, "Sets a drive.",
			func(c *call) int { c.setFeeling(&c.animal().Drives, false); return 0 }},
		{"add_drive", "name: string, amount: number", "", changes, "Raises or lowers a drive.",
			func(c *call) int { c.setFeeling(&c.animal().Drives, true); return 0 }},
		{"opinion", "thing: Thing, feeling: string", "level: number?", reads, "How it feels about a thing, such as `fear`, or nil if it has not made up its mind.",
			func(c *call) int {
				level, formed := c.animal().Opinions[c.anyThing()][c.text()]
				return c.maybe(level, formed)
			}},
		{"set_opinion", "thing: Thing, feeling: string, level: number", "", changes, "Sets how it feels about a thing.", setOpinion},
		{"allow", "behaviour: string, allowed?: boolean", "", changes, "Lets it run a behaviour or, given false, forbids it.",
			func(c *call) int {
				a, name := c.animal(), c.knownBehaviour(c.fullName(c.text()))
				mind.Allow(a.AIState, name, c.flag())
				return 0
			}},
		{"allowed", "behaviour: string", "boolean", reads, "Whether it may run a behaviour.",
			func(c *call) int { return c.truth(!c.animal().Forbidden[c.knownBehaviour(c.fullName(c.text()))]) }},
		{"scores", "", "scores: table<string, number>", reads, "The score of each behaviour, by its full name, when it last chose.", listScores},
		{"reconsider", "", "", changes, "Makes it score its behaviours in the next tick, without waiting for its turn.",
			func(c *call) int { c.animal().Undecided = true; return 0 }},
		{"suspend", "suspended?: boolean", "", changes, "Stops its mind, so that only other scripts move it, or, given false, starts it again. Its behaviour ends at once, without `exit`.",
			func(c *call) int {
				a := c.animal()
				a.Suspended = c.flag()
				if a.Suspended {
					c.setBehaviour(a.id, a.AIState, "")
				}
				return 0
			}},
		{"leash", "kind: string", "target: Thing?, start: number, stop: number", reads,
			"The thing that it is to stay `near` to or `away` from, the distance at which it starts to move, and the distance at which it stops.",
			func(c *call) int {
				target, leash := c.leash()
				return c.give(c.present(*target)) + c.numbers(leash.Start, leash.Stop)
			}},
		{"set_leash", "kind: string, target?: Thing", "", changes, "Gives it a thing to stay `near` to or `away` from, or none.",
			func(c *call) int {
				target, _ := c.leash()
				*target = ecs.None
				if !c.absent() {
					*target = c.thing()
				}
				return 0
			}},
	}}
}

func (c *call) leash() (*ecs.ID, asset.Leash) {
	a := c.animal()
	if c.choice("near", "away") == "near" {
		return &a.StayNear, a.mind.StayNear
	}
	return &a.StayAway, a.mind.StayAway
}

func (c *call) setFeeling(feelings *map[string]float64, add bool) {
	name, level := c.text(), c.number()
	old, known := (*feelings)[name]
	if !known && len(*feelings) >= maxFeelings {
		c.fail("an animal may have at most %d drives, and as many feelings about one thing", maxFeelings)
	}
	if add {
		level += old
	}
	put(feelings, name, geom.Clamp(level, 0, 1))
}

func setOpinion(c *call) int {
	a, id := c.animal(), c.thing()
	feelings := a.Opinions[id]
	if perception := ecs.Perceptions.Get(c.world, a.id); feelings == nil && len(a.Opinions) >= maxOpinions && perception != nil {
		maps.DeleteFunc(a.Opinions, func(of ecs.ID, _ map[string]float64) bool { return of != ecs.PlayerID && perception.Of(of) == nil })
	}
	c.setFeeling(&feelings, false)
	put(&a.Opinions, id, feelings)
	return 0
}
