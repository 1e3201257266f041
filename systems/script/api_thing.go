package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

func thingFields() []field {
	return []field{
		{"id", "integer", "A number that no other thing ever has.", func(_ *program, id ecs.ID) lua.LValue { return lua.LNumber(id) }},
		{"name", "string", "Its name, or `removed thing #N`.", func(p *program, id ecs.ID) lua.LValue { return lua.LString(p.nameOf(sandbox.Handle(id))) }},
		{"prefab", "string?", "What it was made from. The player has none.", func(p *program, id ecs.ID) lua.LValue {
			if prefab := p.world.Prefab(id); prefab != nil {
				return optionalText(prefab.Name)
			}
			return lua.LNil
		}},
		{"species", "string?", "Its species, such as `base:raptor`, if it is a creature.", func(p *program, id ecs.ID) lua.LValue {
			return optionalText(p.speciesNameOf(id))
		}},
		{"mind", "Mind?", "A copy of its `[mind]` table, if it is a creature. Changing the copy does not affect the animal.", (*program).mindOf},
		{"memory", "table", "Your mod's own table for this thing. It is kept when the mod is edited or upgraded.",
			func(p *program, id ecs.ID) lua.LValue {
				if !p.world.Exists(id) {
					return p.box.NewTable()
				}
				return p.memory(id)
			}},
	}
}

func thingAPI() section {
	return section{thingType, "Asking about a thing", "On a removed thing, all but `exists` and `alive` raise an error that says so.", []function{
		{"exists", "", "boolean", reads, "Whether it is still in the world.", func(c *call) int { return c.truth(c.world.Exists(c.anyThing())) }},
		{"alive", "", "boolean", reads, "Whether it exists and has not died.", func(c *call) int { return c.truth(ecs.Alive(c.world, c.anyThing())) }},
		{"position", "", "x: number, y: number, z: number", reads, "Where it is. For a creature or the player, that is the pelvis.",
			func(c *call) int { return c.point(c.position(c.thing())) }},
		{"place", "", "place: Point", reads, "The same as a table with `x`, `y` and `z`, to keep or pass on.",
			func(c *call) int { return c.give(c.placeTable(c.position(c.thing()))) }},
		{"heading", "", "degrees: number", reads, "The way that it faces, anticlockwise from +Y.",
			func(c *call) int { return c.numbers(geom.Degrees(c.rotation().Heading())) }},
		{"rotation", "", "x: number, y: number, z: number, w: number", reads, "How it is turned, as a quaternion.",
			func(c *call) int { q := c.rotation(); return c.numbers(q.X, q.Y, q.Z, q.W) }},
		{"point", "right: number, forward: number, up: number", "x: number, y: number, z: number", reads, "The point so many metres along its own axes.",
			func(c *call) int {
				at := ecs.Transforms.Get(c.world, c.thing())
				return c.point(at.Position.Add(at.Rotation.Rotate(c.vector())))
			}},
		{"velocity", "", "x: number, y: number, z: number", reads, "How fast it moves along each of the world's axes, in metres a second.", func(c *call) int { return c.point(c.velocity(c.thing())) }},
		{"distance", "place: Place", "metres: number", reads, "The horizontal distance to a place.",
			func(c *call) int { return c.numbers(c.position(c.thing()).XY().Dist(c.place().at.XY())) }},
		{"bearing", "place: Place", "degrees: number", reads, "How far it would turn to face a place, from -180 (right) to 180 (left).",
			func(c *call) int {
				at := ecs.Transforms.Get(c.world, c.thing())
				return c.numbers(geom.Degrees(geom.WrapAngle(c.place().at.Sub(at.Position).XY().Heading() - at.Rotation.Heading())))
			}},
		{"mass", "", "kilograms: number", reads, "Its mass at its present scale, or 0 for fixed scenery.", func(c *call) int { return c.numbers(c.mass(c.thing())) }},
		{"health", "", "points: number, max: number", reads, "Its health, and the most that it can have. Both are 0 for what cannot be hurt.",
			func(c *call) int {
				if health := ecs.Healths.Get(c.world, c.thing()); health != nil {
					return c.numbers(health.Points, health.Max)
				}
				return c.numbers(0, 0)
			}},
		{"grounded", "", "standing: boolean, on: Thing?", reads, "Whether a creature or the player is standing, and on what thing.",
			func(c *call) int {
				walker := ecs.Walkers.Get(c.world, c.thing())
				if walker == nil || !walker.Grounded {
					return c.truth(false)
				}
				return c.give(lua.LTrue, c.present(walker.Floor.ID))
			}},
		{"rounds", "", "rounds: integer?", reads, "What a gun has left, or nil for anything else.",
			func(c *call) int {
				if magazine := ecs.Magazines.Get(c.world, c.thing()); magazine != nil {
					return c.numbers(float64(magazine.Rounds))
				}
				return c.give(lua.LNil)
			}},
		{"behaviour", "", "name: string?, seconds: number", reads, "What an animal is doing, as `mod:name`, and for how long it has.",
			func(c *call) int {
				if ai := ecs.AIStates.Get(c.world, c.thing()); ai != nil {
					return c.word(ai.Behaviour) + c.numbers(c.age(ai.Since))
				}
				return c.word("") + c.numbers(0)
			}},
		{"is_a", "species: string", "boolean", reads, "Whether it is of a species, or of one that extends that.",
			func(c *call) int {
				id := c.thing()
				return c.truth(slices.Contains(c.lineageOf(id), c.speciesName(c.text())) && ecs.Creatures.Has(c.world, id))
			}},
		{"memory_of", "mod: string", "memory: table?", reads, "A copy of another mod's `memory` for it, or nil if that mod is not loaded.", memoryOf},
		{"is_kin", "other: Thing", "boolean", reads, "Whether two creatures share a team or, having none, a species that is not solitary.",
			func(c *call) int { return c.truth(ecs.Kin(c.world, c.thing(), c.anyThing())) }},
	}}
}

func thingChangingAPI() section {
	return section{thingType, "Changing a thing", "", []function{
		{"remove", "", "", changes, "Takes it out of the world for good. The player stays.",
			func(c *call) int {
				c.charge(spawnFuel)
				return c.run(asset.Remove{Things: []string{c.anyThing().Ref()}})
			}},
		{"teleport", "place: Place, options?: {heading?: number}", "", changes, "Puts it somewhere else, at rest. Given two numbers, it stands on the ground, or on what is in the way.", teleport},
		{"impulse", "x: number, y: number, z: number", "", changes, "Strikes a loose thing or a creature, in newton seconds. One blow adds at most 100 m/s.", strike},
		{"freeze", "frozen?: boolean", "", changes, "Fixes a loose thing where it is or, given false, frees it.",
			func(c *call) int {
				c.charge(rayFuel)
				return c.run(asset.Freeze{Thing: c.thing().Ref(), Thaw: !c.flag()})
			}},
		{"hide", "hidden?: boolean", "", changes, "Stops it being drawn or, given false, shows it again. It still collides.", hide},
		{"hurt", "points: number, attacker?: Thing", "", changes, "Hurts a creature or the player, later in this tick.", hurt},
		{"heal", "points: number", "", changes, "Heals the living, later in this tick.",
			func(c *call) int {
				c.post()
				return c.run(asset.SetHealth{Thing: c.thing().Ref(), Damage: -max(0, c.number()), StaysDead: true})
			}},
	}}
}

func (c *call) rotation() geom.Quat { return ecs.Transforms.Get(c.world, c.thing()).Rotation }

func (h *Host) velocity(id ecs.ID) geom.Vec3 {
	if walker := ecs.Walkers.Get(h.world, id); walker != nil {
		return walker.Velocity
	}
	if body := ecs.Bodies.Get(h.world, id); body != nil {
		return body.Velocity
	}
	return geom.Vec3{}
}

func (h *Host) mass(id ecs.ID) float64 {
	if walker := ecs.Walkers.Get(h.world, id); walker != nil {
		return walker.Mass
	}
	if body := ecs.Bodies.Get(h.world, id); body != nil {
		return body.ScaledMass
	}
	return 0
}

// nearestPart returns the point of a thing's body that is nearest to another point.
func (h *Host) nearestPart(id ecs.ID, to geom.Vec3) geom.Vec3 {
	at := h.position(id)
	if boxes := ecs.HitBoxes.Get(h.world, id); boxes != nil && boxes[asset.Body].Box.Half != (geom.Vec3{}) {
		return boxes[asset.Body].Box.Nearest(to)
	}
	nearest, least := at, math.Inf(1)
	for _, solid := range h.physics.SolidsOf(nil, id) {
		if point := solid.Box.Nearest(to); point.Dist(to) < least {
			nearest, least = point, point.Dist(to)
		}
	}
	return nearest
}
