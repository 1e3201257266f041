package combat

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// impactPoints is the harm of a blow for each unit of mass times speed squared.
	impactPoints = 0.22
	// maxImpactSpeed, in metres a second, and heavyImpactMass, in kilograms, are where a blow stops growing in proportion.
	maxImpactSpeed, heavyImpactMass = 20.0, 20.0
	// creatureThreshold is the share of its points that a creature takes off a blow, so that it can
	// blunder through a stack of crates. The player, who stands among such things, takes off all of the points.
	creatureThreshold = 0.1
	// fallPoints is the harm of a fall for each unit of speed squared, and fallThreshold is taken off it:
	// a drop of 2.8 m is harmless, and one of 5.7 m takes 100 points.
	fallPoints, fallThreshold = 1.76, 100.0
	// minSwing is the least speed, in metres a second, at which a swung thing counts as hitting.
	minSwing = 6.0
	// blameTicks is how long a thrown thing counts as the player's doing.
	blameTicks = 4 * ecs.TickRate
	// pushTicks is how long after its last push a thing does no harm to the pusher.
	pushTicks = ecs.TickRate
)

// impacts harms whatever loose things have struck, and raises dust where they strike anything but an animal or the player.
func (c *Combat) impacts() {
	const dustyEnergy = 120 // joules
	arm := c.arm()
	if !arm.Swinging {
		c.state.Clubbed = c.state.Clubbed[:0]
	}
	for _, contact := range ecs.Contacts.Read(c.world) {
		if contact.PartA == ecs.HandPart || contact.PartB == ecs.HandPart {
			continue
		}
		c.impact(arm, contact.A, contact.B, contact.Normal.Neg(), contact.ClosingA, contact)
		c.impact(arm, contact.B, contact.A, contact.Normal, contact.ClosingB, contact)
		if contact.Began && contact.Energy > dustyEnergy && !c.bleeds(contact.A) && !c.bleeds(contact.B) {
			c.raiseDust(contact.Point, contact.Normal)
		}
	}
}

// bleeds reports whether an entity is alive, and not a thing that merely has health.
func (c *Combat) bleeds(id ecs.ID) bool {
	return ecs.Healths.Has(c.world, id) && (ecs.Walkers.Has(c.world, id) || ecs.Creatures.Has(c.world, id))
}

// impact harms whatever a thing has met while going in a direction at its own speed. Only that
// speed counts, so that running into the thing, landing on it or lashing it with a tail does no harm.
func (c *Combat) impact(arm ecs.Arm, thing, struck ecs.ID, direction geom.Vec3, ownSpeed float64, contact ecs.Contact) {
	health := ecs.Healths.Get(c.world, struck)
	if health == nil {
		return
	}
	body := ecs.Bodies.Get(c.world, thing)
	swung := thing == arm.Held && arm.Swinging
	if body == nil || body.ScaledMass <= 0 || thing == arm.Held && (!swung || struck == ecs.PlayerID) || swung && slices.Contains(c.state.Clubbed, struck) {
		return
	}
	speed := contact.Closing + min(0, c.velocityBefore(struck).Dot(direction))
	harm := ecs.Harm{
		Victim: struck, With: thing, Cause: ecs.ByImpact, Part: c.partAt(struck, contact.Point), Point: contact.Point, Direction: direction,
	}
	threshold := health.Max
	if struck != ecs.PlayerID {
		threshold *= creatureThreshold
	}
	if swung {
		// The arm drives a club on through the blow, so a glancing one counts too.
		speed, threshold = max(minSwing, math.Hypot(speed, contact.Sliding/2)), 0
		harm.Attacker, c.state.Clubbed = ecs.PlayerID, append(c.state.Clubbed, struck)
		if c.bleeds(struck) {
			c.spray(contact.Point, direction.Neg(), flesh)
		}
	} else {
		speed = min(speed, ownSpeed, body.Velocity.Dot(direction)+contact.Impulse/body.ScaledMass)
		if thing == arm.Thrown && c.world.Tick() < arm.ThrownAt+blameTicks {
			harm.Attacker = ecs.PlayerID
		}
	}
	speed = geom.Clamp(speed, 0, maxImpactSpeed)
	harm.Points = impactPoints * min(body.ScaledMass, math.Sqrt(heavyImpactMass*body.ScaledMass)) * speed * speed
	if weapon := ecs.Weapons.Get(c.world, thing); weapon != nil {
		harm.Points *= weapon.DamageScale
	}
	harm.Points -= threshold
	if swung || !c.pushes(struck, thing, harm.Points > 0) {
		c.hurt(harm)
	}
}

// pushes reports whether a walker has lately been pushing a thing. Then the thing's speed is the walker's
// own doing, as when a jammed door rattles against it. A harmless contact while it walks begins that.
func (c *Combat) pushes(id, thing ecs.ID, harmful bool) bool {
	v, walker, now := victims.Get(c.world, id), ecs.Walkers.Get(c.world, id), c.world.Tick()
	if v == nil || walker == nil {
		return false
	}
	pushing := v.Pushed == thing && now < v.PushedAt+pushTicks
	if pushing || !harmful && walker.Wish != (geom.Vec2{}) {
		v.Pushed, v.PushedAt = thing, now
	}
	return pushing
}

// falls harms the player for a hard landing, and notes everyone's velocity for the next tick's blows.
func (c *Combat) falls() {
	const cushion = 1.0  // the depth of water, in metres, that halves the speed of a landing
	const endless = 50.0 // the speed, in metres a second, at which a fall that has found no ground counts as landed
	if walker := ecs.Walkers.Get(c.world, ecs.PlayerID); walker != nil && (walker.Landing > 0 || -walker.Velocity.Z > endless) {
		speed := cmp.Or(walker.Landing, -walker.Velocity.Z) / (1 + walker.Wading/cushion)
		c.hurt(ecs.Harm{
			Victim: ecs.PlayerID, Cause: ecs.ByFall, Points: fallPoints*speed*speed - fallThreshold,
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
