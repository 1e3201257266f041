package combat

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// attackReach is how far, in metres, an armed head or tail harms beyond its box. Walkers
// never quite overlap, so with none a bite would always fall short.
const attackReach = 0.15

// strike is one bite or swipe at one victim.
type strike struct {
	Attacker ecs.ID         `cbor:"Attacker"`
	Victim   ecs.ID         `cbor:"Victim"`
	With     asset.BodyPart `cbor:"With"`
}

// attacks harms whatever an armed head or tail touches, once for each time that it is armed.
func (c *Combat) attacks() {
	c.state.Landed = slices.DeleteFunc(c.state.Landed, func(s strike) bool {
		boxes := ecs.HitBoxes.Get(c.world, s.Attacker)
		return boxes == nil || !boxes[s.With%asset.BodyPartCount].Armed
	})
	for attacker, boxes := range ecs.HitBoxes.All(c.world) {
		for part, box := range boxes {
			if box.Armed && ecs.Alive(c.world, attacker) {
				c.attack(attacker, asset.BodyPart(part), box.Box)
			}
		}
	}
}

func (c *Combat) attack(attacker ecs.ID, with asset.BodyPart, box geom.Box) {
	vitals := c.vitals(attacker)
	box.Half = box.Half.Add(geom.V3(attackReach, attackReach, attackReach))
	c.solids = c.physics.OverlapBox(c.solids[:0], box, ecs.Ignoring(attacker))
	for _, solid := range c.solids {
		breakable := ecs.Breakables.Has(c.world, solid.ID)
		if !breakable && !ecs.Healths.Has(c.world, solid.ID) {
			continue
		}
		landing := strike{attacker, solid.ID, with}
		ally := vitals.Team != 0 && vitals.Team == c.vitals(solid.ID).Team || ecs.Kin(c.world, attacker, solid.ID)
		if ally || slices.Contains(c.state.Landed, landing) {
			continue
		}
		from, point := ecs.Transforms.Get(c.world, attacker).Position, solid.Box.Nearest(box.Centre)
		if _, walled := c.physics.Ray(from, point, ecs.Filter{Skip: ^ecs.FixedLayer, Ignore: [3]ecs.ID{solid.ID}}); walled {
			continue
		}
		harm := ecs.Harm{
			Victim: solid.ID, Attacker: attacker, Cause: ecs.ByAttack, Points: vitals.Parts[with].Damage * ecs.VigourOf(c.world, attacker),
			Part: c.partAt(solid.ID, point), Point: point, Direction: point.Sub(from).Normalize(),
		}
		if breakable {
			ecs.Harms.Send(c.world, harm) // for whatever breaks things
		}
		c.hurt(harm)
		c.bowlOver(attacker, harm)
		material := solid.Material
		if c.bleeds(solid.ID) {
			material = flesh
		}
		c.spray(point, from.Sub(point).Normalize(), material)
		c.state.Landed = append(c.state.Landed, landing)
	}
}

// bowlOver gives the victim of a pounce a share of the attacker's momentum.
func (c *Combat) bowlOver(attacker ecs.ID, harm ecs.Harm) {
	const share = 0.6
	own, theirs, activity := ecs.Walkers.Get(c.world, attacker), ecs.Walkers.Get(c.world, harm.Victim), ecs.Activities.Get(c.world, attacker)
	if own != nil && theirs != nil && activity != nil && activity.Action == ecs.Leap {
		c.physics.Impulse(harm.Victim, harm.Point, own.Velocity.XY().At(0).Scale(share*own.Mass*theirs.Mass/(own.Mass+theirs.Mass)))
	}
}

// partAt returns the part of a creature that is nearest to a point.
func (c *Combat) partAt(id ecs.ID, point geom.Vec3) asset.BodyPart {
	nearest, least := asset.Body, math.Inf(1)
	if boxes := ecs.HitBoxes.Get(c.world, id); boxes != nil {
		for part, box := range boxes {
			if distance := box.Box.Nearest(point).Dist(point); distance < least {
				nearest, least = asset.BodyPart(part), distance
			}
		}
	}
	return nearest
}
