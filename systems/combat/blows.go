package combat

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// blowPoints is the harm of a blow for each unit of mass times speed squared.
	blowPoints = 0.22
	// fastestBlow, in metres a second, and heavyBlow, in kilograms, are where a blow stops growing in proportion.
	fastestBlow, heavyBlow = 20.0, 20.0
	// creatureShrug is the share of its points that a creature takes off a blow, so that it can
	// blunder through a stack of crates. The player takes off all of hers, as she stands among such things.
	creatureShrug = 0.1
	// fallPoints is the harm of a fall for each unit of speed squared, and fallShrug is taken off it:
	// a drop of 2.8 m is harmless, and one of 5.7 m takes 100 points.
	fallPoints, fallShrug = 1.76, 100.0
	// attackReach is how far, in metres, an armed head or tail harms beyond its box. Walkers
	// never quite overlap, so with none a bite would always fall short.
	attackReach = 0.15
	// minSwing is the speed, in metres a second, that the arm behind a swing makes any touch of it worth.
	minSwing = 6.0
	// blameTicks is how long a thrown thing counts as the player's doing.
	blameTicks = 4 * ecs.TickRate
)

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
	filter := ecs.Filter{Skip: ^ecs.WalkerLayer, Ignore: [3]ecs.ID{attacker}}
	c.solids = c.physics.OverlapBox(c.solids[:0], box, filter)
	for _, solid := range c.solids {
		landing := strike{attacker, solid.ID, with}
		ally := vitals.Team != 0 && vitals.Team == c.vitals(solid.ID).Team || ecs.Kin(c.world, attacker, solid.ID)
		if ally || slices.Contains(c.state.Landed, landing) {
			continue
		}
		from, point := ecs.Transforms.Get(c.world, attacker).Position, solid.Box.Nearest(box.Centre)
		if _, walled := c.physics.Ray(from, point, ecs.Filter{Skip: ^ecs.FixedLayer}); walled {
			continue
		}
		c.hurt(ecs.Harm{
			Victim: solid.ID, Attacker: attacker, Cause: ecs.ByAttack, Points: vitals.Parts[with].Damage,
			Part: c.partAt(solid.ID, point), Point: point, Direction: point.Sub(from).Normalize(),
		})
		c.spray(point, from.Sub(point).Normalize(), flesh)
		c.state.Landed = append(c.state.Landed, landing)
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

// blows harms creatures that loose things have struck, and raises dust where those strike anything else.
func (c *Combat) blows() {
	const dustyEnergy = 120 // joules
	arm := c.arm()
	if !arm.Swinging {
		c.state.Clubbed = c.state.Clubbed[:0]
	}
	for _, contact := range ecs.Contacts.Read(c.world) {
		switch {
		case contact.PartA == ecs.HandPart || contact.PartB == ecs.HandPart:
		case ecs.Healths.Get(c.world, contact.B) != nil:
			c.blow(arm, contact.A, contact.B, contact.Normal.Neg(), contact)
		case ecs.Healths.Get(c.world, contact.A) != nil:
			c.blow(arm, contact.B, contact.A, contact.Normal, contact)
		case contact.Began && contact.Energy > dustyEnergy:
			c.puff(contact.Point, contact.Normal)
		}
	}
}

// blow harms a creature that a thing has met while going in a direction. Only the thing's own
// speed counts, so that running into it, landing on it or swatting it does no harm.
func (c *Combat) blow(arm ecs.Arm, thing, struck ecs.ID, direction geom.Vec3, contact ecs.Contact) {
	body := ecs.Bodies.Get(c.world, thing)
	swung := thing == arm.Held && arm.Swinging
	if body == nil || body.Mass <= 0 || thing == arm.Held && (!swung || struck == ecs.PlayerID) || swung && slices.Contains(c.state.Clubbed, struck) {
		return
	}
	speed := contact.Closing + min(0, c.velocityBefore(struck).Dot(direction))
	harm := ecs.Harm{
		Victim: struck, With: thing, Cause: ecs.ByImpact, Part: c.partAt(struck, contact.Point), Point: contact.Point, Direction: direction,
	}
	shrug := ecs.Healths.Get(c.world, struck).Max
	if struck != ecs.PlayerID {
		shrug *= creatureShrug
	}
	if swung {
		// The arm drives a club on through the blow, so a glancing one counts too.
		speed, shrug = max(minSwing, math.Hypot(speed, contact.Sliding/2)), 0
		harm.Attacker, c.state.Clubbed = ecs.PlayerID, append(c.state.Clubbed, struck)
		c.spray(contact.Point, direction.Neg(), flesh)
	} else {
		speed = min(speed, body.Velocity.Dot(direction)+contact.Impulse/body.Mass)
		if thing == arm.Thrown && c.world.Tick() < arm.ThrownAt+blameTicks {
			harm.Attacker = ecs.PlayerID
		}
	}
	speed = geom.Clamp(speed, 0, fastestBlow)
	harm.Points = blowPoints * min(body.Mass, math.Sqrt(heavyBlow*body.Mass)) * speed * speed
	if scale := c.world.Prefab(thing).DamageScale; scale > 0 {
		harm.Points *= scale
	}
	harm.Points -= shrug
	c.hurt(harm)
}

// falls harms the player for a hard landing, and notes everyone's velocity for the next tick's blows.
func (c *Combat) falls() {
	const cushion = 1.0  // the depth of water, in metres, that halves the speed of a landing
	const endless = 50.0 // the speed, in metres a second, at which a fall that has found no ground counts as landed
	if walker := ecs.Walkers.Get(c.world, ecs.PlayerID); walker != nil && (walker.Landing > 0 || -walker.Velocity.Z > endless) {
		speed := cmp.Or(walker.Landing, -walker.Velocity.Z) / (1 + walker.Wading/cushion)
		c.hurt(ecs.Harm{
			Victim: ecs.PlayerID, Cause: ecs.ByFall, Points: fallPoints*speed*speed - fallShrug,
			Point: walker.Floor.Point, Direction: geom.V3(0, 0, 1),
		})
	}
	for id, v := range victims.All(c.world) {
		if walker := ecs.Walkers.Get(c.world, id); walker != nil {
			v.Velocity = walker.Velocity
		}
	}
}

func (c *Combat) arm() ecs.Arm {
	if arm := ecs.Arms.Get(c.world, ecs.PlayerID); arm != nil {
		return *arm
	}
	return ecs.Arm{}
}
