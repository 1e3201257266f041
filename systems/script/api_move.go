package script

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

func movingAPI() section {
	return section{thingType, "An animal's body", "These set what it is trying to do. Each holds until it is changed, or until another behaviour takes over.", []function{
		{"move_to", "place: Place, pace?: Pace", "", changes, "Sets off for a place, round whatever is in the way and outside what the pace says to `avoid`. Two numbers mean any floor there. A thing is not followed: call again as it moves.", moveTo},
		{"stop", "", "", changes, "Stands still, and leaves off any action that lasts, such as eating.",
			func(c *call) int {
				intent := c.intent()
				intent.Goal, intent.Action = ecs.OptionalPoint{}, ecs.NoAction
				return 0
			}},
		{"arrived", "", "boolean", reads, "Whether it is where it was last sent, and on the same floor, or has nowhere to go.", arrived},
		{"unreachable", "", "boolean", reads, "Whether no way was found to where it was last sent. It goes as near as it can, and stops.",
			func(c *call) int {
				id := c.thing()
				if journey := ecs.Journeys.Get(c.world, id); journey != nil {
					return c.truth(journey.Failed(c.intentOf(id)))
				}
				route := ecs.Routes.Get(c.world, id)
				return c.truth(route != nil && route.Unreachable)
			}},
		{"face", "place?: Place", "", changes, "Turns its body to a place whenever it has nowhere to go.",
			func(c *call) int { intent := c.intent(); intent.Face = c.optionalSpot(); return 0 }},
		{"look_at", "place?: Place", "", changes, "Turns its head to a place or, with none, lets it look about.",
			func(c *call) int { intent := c.intent(); intent.Look = c.optionalSpot(); return 0 }},
		{"crouch", "depth: number", "", changes, "Lowers its body, from 0 to 1. A crouching animal is harder to see.",
			func(c *call) int { intent := c.intent(); intent.Crouch = geom.Clamp(c.number(), 0, 1); return 0 }},
		{"bite", "place?: Place", "", changes, "Bites once, even on the move. Called during a bite, it corrects the aim.", act(ecs.Bite)},
		{"tail_swipe", "place?: Place", "", changes, "Stops, and swings its tail once.", act(ecs.TailSwipe)},
		{"roar", "", "", changes, "Roars once, even on the move.", act(ecs.Roar)},
		{"eat", "place?: Place", "", changes, "Eats at a place, or from the ground ahead, until it is told to move or stop.", act(ecs.Eat)},
		{"drink", "place?: Place", "", changes, "Drinks at a place, or from the water ahead, until it is told to move or stop.", act(ecs.Drink)},
		{"lie_down", "", "", changes, "Lies down, until it is told to move or stop.", act(ecs.LieDown)},
		{"call", "kind?: string", "", changes, "Uses its voice: `" + strings.Join(foley.CallKinds(), "`, `") + "`, or a kind that its `[voice.sounds]` has. Other animals hear it.",
			func(c *call) int {
				id := c.thing()
				c.post()
				ecs.Calls.Send(c.world, ecs.Call{Creature: id, Kind: c.callKind(id), Position: c.activity(id).Snout})
				return 0
			}},
		{"action", "", "name: string?, progress: number", reads, "What its body is doing: `bite`, `tail_swipe`, `roar`, `eat`, `drink`, `lie_down`, `leap`, `rear`, `threaten`, `lift` or nil.",
			func(c *call) int {
				activity := c.activity(c.thing())
				if activity.Action == ecs.NoAction {
					return c.word("") + c.numbers(0)
				}
				return c.word(activity.Action.String()) + c.numbers(activity.Progress)
			}},
		{"reach", "", "snout: number, tail: number, height: number", reads, "How far its snout and its tail reach from its pelvis, and how high the pelvis is.",
			func(c *call) int {
				id := c.thing()
				build, scale := ecs.Builds.Get(c.world, id), ecs.Transforms.Get(c.world, id).Scale
				if build == nil || build.Rig == nil {
					return c.numbers(0, 0, 0)
				}
				rig := build.Rig
				return c.numbers(rig.Snout.Y*scale, -rig.TailTip.Y*scale, rig.HipHeight*scale)
			}},
		{"nearest_point", "thing: Thing", "x: number, y: number, z: number", reads, "The point of another thing's body that is nearest to its snout.",
			func(c *call) int {
				from := c.activity(c.thing()).Snout
				return c.point(c.nearestPart(c.thing(), from))
			}},
	}}
}

// callKind reads a kind of call that an animal can make.
func (c *call) callKind(id ecs.ID) string {
	kind := c.textOr("call")
	voice, _ := ecs.Voices.Read(c.world, id)
	if kinds := append(foley.CallKinds(), slices.Sorted(maps.Keys(voice.Samples))...); !slices.Contains(kinds, kind) {
		c.fail("%s has no call %q%s", c.world.Name(id), kind, cmp.Or(tomlfile.Suggest(kind, kinds), "; it has "+strings.Join(kinds, ", ")))
	}
	return kind
}

func (c *call) intent() *ecs.Intent { return c.intentOf(c.thing()) }

func (c *call) intentOf(id ecs.ID) *ecs.Intent {
	intent := ecs.Intents.Get(c.world, id)
	if intent == nil {
		c.fail("%s is not an animal", c.world.Name(id))
	}
	return intent
}

func (c *call) activity(id ecs.ID) *ecs.Activity {
	activity := ecs.Activities.Get(c.world, id)
	if activity == nil {
		c.fail("%s is not an animal", c.world.Name(id))
	}
	return activity
}

func (c *call) optionalSpot() ecs.OptionalPoint {
	if c.absent() {
		return ecs.OptionalPoint{}
	}
	return ecs.SomePoint(c.place().at)
}

func moveTo(c *call) int {
	id := c.thing()
	intent, to := c.intentOf(id), c.place()
	goal := to.at
	speed, within, avoid := c.pace(id)
	intent.Goal, intent.AnyFloor, intent.Speed, intent.Within = ecs.SomePoint(goal), to.onGround, speed, within
	navigation.Avoid(c.world, id, avoid)
	if intent.Action.Held() && intent.Action.Stationary() {
		intent.Action = ecs.NoAction
	}
	if route := ecs.Routes.Get(c.world, id); route != nil && route.Unreachable && !route.Serves(c.position(id).XY(), goal.XY()) {
		*route = ecs.Route{}
	}
	return 0
}

// pace reads the name of a pace, or a table that may give one, a speed, how near is near enough and places to avoid.
func (c *call) pace(id ecs.ID) (speed, within float64, avoid []navmesh.Zone) {
	name := "walk"
	if c.peek().Type() == lua.LTString {
		name = c.text()
	} else {
		o := c.options("pace", "speed", "within", "avoid")
		name, speed, within = o.text("pace", name), o.number("speed", 0), o.number("within", 0)
		avoid = o.zones("avoid")
	}
	build := ecs.Builds.Get(c.world, id)
	if speed > 0 || build == nil {
		return speed, within, avoid
	}
	scale := math.Sqrt(ecs.Transforms.Get(c.world, id).Scale)
	walk, run := build.WalkSpeed*scale, build.RunSpeed*scale
	switch name {
	case "sneak":
		speed = 0.7 * walk
	case "walk":
		speed = walk
	case "trot":
		speed = geom.Lerp(walk, run, 0.4)
	case "run":
		speed = run
	default:
		c.fail(`the pace must be "sneak", "walk", "trot" or "run", not %q`, name)
	}
	return speed, within, avoid
}

func arrived(c *call) int {
	id := c.thing()
	intent, route, walker := c.intentOf(id), ecs.Routes.Get(c.world, id), ecs.Walkers.Get(c.world, id)
	if journey := ecs.Journeys.Get(c.world, id); journey != nil {
		return c.truth(journey.Arrived(intent))
	}
	if !intent.Goal.Set || walker == nil {
		return c.truth(route == nil || !route.Unreachable)
	}
	near := navigation.NearEnough * walker.Hip
	if build := ecs.Builds.Get(c.world, id); build != nil && build.Rig != nil {
		near = max(near, 0.55*build.Rig.LegLength*ecs.Transforms.Get(c.world, id).Scale)
	}
	return c.truth(c.position(id).XY().Dist(intent.Goal.At.XY()) <= max(near, 1.02*intent.Within) && navigation.OnGoalsFloor(c.world, c.physics, id))
}

// act returns the function that asks for an action.
func act(action ecs.Action) func(*call) int {
	return func(c *call) int {
		id := c.thing()
		intent, activity := c.intentOf(id), c.activity(id)
		intent.Target, intent.Prey = ecs.OptionalPoint{}, ecs.None
		if !c.absent() {
			target := c.place()
			if target.thing != ecs.None {
				target.at = c.nearestPart(target.thing, activity.Snout)
			}
			intent.Target = ecs.SomePoint(target.at)
		}
		if action.Held() && action.Stationary() {
			intent.Goal = ecs.OptionalPoint{}
		}
		if action.Held() || activity.Action != action {
			intent.Action = action
		}
		return 0
	}
}
