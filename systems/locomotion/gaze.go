package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// maxHeadTurn is how far the head turns from the body's heading, in radians, on a neck as long as the legs.
const maxHeadTurn = 1.6

// look turns the head to whatever has the creature's attention.
func (c *creature) look(g gesture) {
	const (
		biteHeight = 0.75 // share of the snout's height at which it bites with no target
		maxSnout   = 1.3  // hip heights
		shortNeck  = 0.5  // hip heights; a shorter neck turns no less
		longNeck   = 1.1  // hip heights; a longer one turns no more
		damping    = 0.9  // damping ratio
		maxDown    = 0.8  // radians
		maxUp      = 0.7  // radians
	)
	p, b := &c.Posture, c.body
	turn, lift := c.glance()
	if steering.Usable(c.intent.Look) {
		turn, lift = c.sight(c.intent.Look.At)
	}
	rate := headRate / c.neckBeat()
	action := c.activity.Action
	if (action == ecs.Threaten || action == ecs.Leap) && steering.Usable(c.Act.Target) && !steering.Usable(c.intent.Look) {
		turn, lift = c.sight(c.Act.Target.At)
		lift = max(lift, 0) // not at its feet
	}
	striking := c.biting() && c.activity.Holding == ecs.None || action == ecs.Leap && c.Act.Prey != ecs.None
	if c.activity.Holding != ecs.None {
		lift = 0
	}
	if striking || action == ecs.Eat || action == ecs.Drink {
		height := p.Floors[front] * b.Snout.Y // food and water lie on the ground
		turn, lift, rate = 0, 0, 2*rate
		if steering.Usable(c.Act.Target) {
			turn, _ = c.sight(c.player.squarely(c.Act.Target.At))
			height = max(height, (c.Act.Target.At.Z-p.Levels[0].X)/c.at.Scale)
		} else if striking {
			height += biteHeight * min(b.HipHeight+b.Snout.Z, maxSnout*b.HipHeight)
		}
		// The shoulders already rise with the slope, and a quadruped's neck with them.
		height -= c.shoulderRise()
		p.Reach.follow(b.stoopFor(height), rate, 1)
		if g.aim == 0 {
			p.Reach = spring{X: b.stoopFor(height)}
		}
	}
	maxTurn := maxHeadTurn * geom.Clamp(b.neckReach/b.HipHeight, shortNeck, longNeck)
	p.Turn.X = steering.Limit(p.Turn.X-c.Gait.Turned/2, maxTurn)
	p.Turn.follow(steering.Limit(turn, maxTurn), rate, damping)
	p.Lift.follow(geom.Clamp(lift, -maxDown, maxUp), rate, damping)
}

// shoulderRise is how far the slope alone lifts the snout, in the model's units.
func (c *creature) shoulderRise() float64 {
	p, b := &c.Posture, c.body
	if b.biped() {
		return (p.Tilt.X + p.Soar.X) * (b.Snout.Y - b.neckReach*neckLevelling/2)
	}
	grade := (p.Levels[1].X - p.Levels[0].X) / c.at.Scale / b.girdles[1].centre.Dist(b.girdles[0].centre)
	return grade * (b.Snout.Y - b.neckReach*neckLevelling/2)
}

// sight returns the heading and pitch at which the head sees a point.
func (c *creature) sight(at geom.Vec3) (turn, lift float64) {
	const behind = 2.6 // radians from ahead
	b := c.body
	out := c.toModel(at).Sub(geom.V3(0, b.bind(b.neck[0].joint).Y, b.bind(b.Head).Z))
	turn = out.XY().Heading()
	if math.Abs(turn) > behind {
		// It does not whip its head from side to side over something straight behind.
		turn = math.Copysign(turn, c.Posture.Turn.X)
	}
	return turn, math.Atan2(out.Z, max(out.XY().Len(), b.neckReach))
}

// glance returns where the head points when nothing holds its attention: where the creature is going, or about it.
func (c *creature) glance() (turn, lift float64) {
	const (
		walkFocus  = 0.85 // share of its glancing that walking stops
		leadTurn   = 0.7  // share of the coming turn that the head leads by
		maxLead    = 0.8  // radians
		glanceTurn = 0.55 // radians
		slopeLift  = 0.5  // share of the slope's angle
		glanceLift = 0.14 // radians
	)
	const glanceBeats = 8
	id := uint64(c.id)
	count := uint64(c.world.Time()/(1+glanceBeats*c.neckBeat()) + 1 + hashNoise(id, 1))
	idle := (1 - walkFocus*c.Gait.Stir) * geom.Smoothstep(0, 1, c.world.Time())
	if c.activity.Action != ecs.NoAction && c.activity.Action != ecs.LieDown {
		idle = 0
	}
	slope := c.toModelDirection(c.Gait.Slope.At(0)).Y
	return steering.Limit(leadTurn*c.Drive.Bearing, maxLead) + glanceTurn*idle*hashNoise(id, 2*count), slopeLift*math.Atan(slope) + glanceLift*idle*hashNoise(id, 2*count+1)
}
