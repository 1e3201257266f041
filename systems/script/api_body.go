package script

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

func bodyAPI() section {
	return section{thingType, "Fighting and posing", "An action waits for the one before it, and for a stagger to end.", []function{
		{"strafe", "on?: boolean", "", changes, "Makes it move without turning: it keeps facing the place given to `face` or, with none, keeps its heading. It backs and sidesteps at little more than a walk. Given false, it turns to where it goes.",
			func(c *call) int { intent := c.intent(); intent.Strafe = c.flag(); return 0 }},
		{"threaten", "place?: Place", "", changes, "Crouches with open jaws and hisses, even on the move, until it is told to stop or to do something else. A bite that follows is a lunge.", act(ecs.Threaten)},
		{"leap", "place: Place", "reaches: boolean", changes, "Leaps to a place, or pounces on a thing that can be hurt. Its course is fixed as it leaves the ground. If that is too far it falls short, unless it would fall into a drop.", leap},
		{"can_leap", "place: Place", "boolean", reads, "Whether a place, or prey, is near and low enough for a leap.",
			func(c *call) int {
				id := c.thing()
				target, prey := c.leapTarget(id)
				return c.truth(ecs.LeapTakes(c.world, id, target, prey != ecs.None) <= 1)
			}},
		{"rear", "", "", changes, "Stands tall on its hind legs, until it is told to move or stop.", act(ecs.Rear)},
		{"lift", "thing: Thing", "", changes, "Bites at a creature or a loose thing. If it catches that and can lift it, it carries it until it is told to stop or to do something else.",
			func(c *call) int {
				intent := c.intent()
				prey := c.thing()
				c.read = 0
				results := act(ecs.Lift)(c)
				intent.Prey = prey
				return results
			}},
		{"holding", "", "thing: Thing?", reads, "What it has in its jaws.",
			func(c *call) int { return c.give(c.present(c.activity(c.thing()).Holding)) }},
		{"staggering", "", "staggering: boolean, seconds: number", reads, "Whether it is reeling from a blow, and for how much longer.",
			func(c *call) int {
				left := c.activity(c.thing()).Stagger
				return c.truth(left > 0) + c.numbers(left)
			}},
		{"airborne", "", "boolean", reads, "Whether it is in a leap or a fall.",
			func(c *call) int { return c.truth(c.activity(c.thing()).Airborne) }},
		{"joint", "role: string", "x: number, y: number, z: number", reads,
			"Where its `snout`, `head`, `jaw`, `chest`, `pelvis`, `tail_tip`, a foot such as `left_hind_foot`, or a joint with that name now is.", joint},
		{"pose", "part: string, amount?: number, options?: {seconds?: number, heading?: number, pitch?: number, roll?: number, scale?: number}", "", changes,
			"Opens one of its parts, such as a frill, by an amount from 0 to 1. With a `heading`, `pitch`, `roll` or `scale`, `part` may be any joint, and those say how it is held when open.", posePart},
	}}
}

// leapTarget reads a place. A thing that can be hurt is prey, and any other is landed on.
func (c *call) leapTarget(id ecs.ID) (target geom.Vec3, prey ecs.ID) {
	snout, place := c.activity(id).Snout, c.place()
	c.charge(rayFuel)
	if place.thing == ecs.None {
		return place.at, ecs.None
	}
	if ecs.Healths.Has(c.world, place.thing) {
		return c.nearestPart(place.thing, snout), place.thing
	}
	for _, solid := range c.physics.SolidsOf(nil, place.thing) {
		place.at.Z = max(place.at.Z, solid.Box.Bounds().Max.Z)
	}
	return place.at, ecs.None
}

func leap(c *call) int {
	id := c.thing()
	intent := c.intentOf(id)
	target, prey := c.leapTarget(id)
	intent.Target, intent.Prey = ecs.SomePoint(target), prey
	if c.activity(id).Action != ecs.Leap {
		intent.Action = ecs.Leap
	}
	return c.truth(ecs.LeapTakes(c.world, id, target, prey != ecs.None) <= 1)
}

func joint(c *call) int {
	const jointsAFuel = 4
	id := c.thing()
	name := c.text()
	if pose := ecs.Poses.Get(c.world, id); pose != nil {
		c.charge(len(pose.Joints) / jointsAFuel)
	}
	socket, found := ecs.FindSocket(c.world, id, name)
	if !found {
		names := ecs.SocketNames(c.world, id)
		c.charge(len(names) * len(name))
		c.fail("%s has no joint %q%s", c.world.Name(id), name, tomlfile.Suggest(name, names))
	}
	return c.point(socket.Posed(c.world, id).Position)
}

func posePart(c *call) int {
	c.charge(rayFuel)
	action := asset.PosePart{Thing: c.thing().Ref(), Part: c.text(), Amount: geom.Clamp(c.numberOr(1), 0, 1)}
	o := c.options("seconds", "heading", "pitch", "roll", "scale")
	if seconds := o.number("seconds", -1); seconds >= 0 {
		action.Seconds = &seconds
	}
	angle := func(key string) float64 { return geom.WrapAngle(geom.Radians(o.number(key, 0))) }
	if open := (asset.Bend{Heading: angle("heading"), Pitch: angle("pitch"), Roll: angle("roll"), Scale: o.number("scale", 0)}); open != (asset.Bend{}) {
		action.Open = &open
	}
	return c.run(action)
}
