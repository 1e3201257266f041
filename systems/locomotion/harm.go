package locomotion

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// blow is what a creature is reeling from.
type blow struct {
	// Way is the direction in which it went, in the model's space, and Force from 0 to 1.
	Way   geom.Vec2      `cbor:"Way"`
	Force float64        `cbor:"Force"`
	Part  asset.BodyPart `cbor:"Part"`
	// Buckle is 1 if it struck a right leg, -1 for a left one, and otherwise 0.
	Buckle float64 `cbor:"Buckle"`
	// Seconds is the length of the whole stagger.
	Seconds float64 `cbor:"Seconds"`
}

const (
	// staggerFrom and staggerFull are the shares of its health, lost at once, that make a creature reel least and most.
	staggerFrom, staggerFull = 0.06, 0.45
	// shockLag is the seconds within which hurts add up to one blow.
	shockLag = 0.3
	// lamePoints is how lame a leg becomes, for each share of its health that a creature loses there.
	lamePoints = 3.0
	// limpFrom and limpWorst are the shares of its health at which a creature with sound legs begins to limp, and limps most.
	limpFrom, limpWorst = 0.5, 0.15
	// cryGap is the least seconds between cries of pain.
	cryGap = 0.7
	// noLeg stands for the index of a leg where there is none.
	noLeg = -1
)

// flinch answers a hurt: the body jolts, a heavy blow makes it reel, and one to a leg lames that.
func (c *creature) flinch(hurt ecs.Harm) {
	const (
		defaultForce = 0.5 // share of the hardest flinch, for a creature with no health
		minForce     = 0.4 // share that any hurt gives
		woundForce   = 0.6 // share that the worst wound adds
		woundScale   = 5   // 1 over the share of health that counts as the worst wound
		sound        = 0.1 // limp below which a hurt chooses the lame leg
	)
	if c.dead || c.Act.Fall > 0 {
		return
	}
	hard, share := defaultForce, 0.0
	if health := ecs.Healths.Get(c.world, c.id); health != nil && health.Max > 0 {
		share = saturate(hurt.Points / health.Max)
		hard = minForce + woundForce*saturate(woundScale*share)
	}
	way := c.toModelDirection(hurt.Direction).XY().Normalize()
	aimed := way != geom.Vec2{} && way.At(0).Finite()
	if !aimed {
		way = geom.Facing(math.Pi * hashNoise(uint64(c.id), uint64(c.world.Tick())))
	}
	c.jolt(way, hard)
	c.Act.FallSide = math.Copysign(1, way.X)
	if c.limp < sound {
		c.Gait.Lame = (1 - int(c.Act.FallSide)) / 2
	}
	if now := c.world.Time(); c.Act.Cried == 0 || now-c.Act.Cried > cryGap {
		c.Act.Cried = now
		c.call("pain")
	}
	if !aimed { // poison, or a script's word
		return
	}

	struck, at := blow{Way: way, Part: hurt.Part % asset.BodyPartCount}, geom.Vec3{}
	if hurt.Point != (geom.Vec3{}) && hurt.Point.Finite() {
		at = c.toModel(hurt.Point)
		if leg := c.legAt(at); leg != noLeg && struck.Part == asset.Body {
			struck.Buckle = float64(2*(leg%2) - 1)
			c.lame(leg, lamePoints*share)
		}
	}
	if hurt.Cause == ecs.ByAttack && c.activity.Action == ecs.Bite {
		return // animals trade bites, or whichever bit first would keep the other reeling
	}
	c.Act.Shock += share
	if c.Act.Shock >= staggerFrom {
		struck.Force = saturate((c.Act.Shock - staggerFrom) / (staggerFull - staggerFrom))
		c.stagger(struck, at.XY())
	}
}

// jolt kicks the springs of a flinch, in a direction of the model's space and with a force from 0 to 1.
func (c *creature) jolt(way geom.Vec2, force float64) {
	p, kick := &c.Posture, force*flinchRate/c.beat
	p.Jolt[0].V, p.Jolt[1].V, p.Wince.V = way.X*kick, way.Y*kick, 2*kick
}

// stagger breaks off what a creature is doing and sends it stumbling the way that a blow went.
// One that lands off its centre, at a point of the model's space, also spins it.
func (c *creature) stagger(struck blow, at geom.Vec2) {
	const (
		minSeconds, minBeats, forceBeats = 0.2, 0.9, 1.8 // the length of a stagger
		minShove, forceShove             = 0.45, 0.65    // hip heights a beat
		spin                             = 0.9           // radians a beat, for the hardest blow to the snout
		momentum                         = 0.6           // share of its speed that it keeps
		steadyQuadruped                  = 0.55          // share of all that which four legs feel
	)
	d, now := &c.Drive, c.activity
	if now.Stagger > 0 && struck.Force <= c.Act.Blow.Force*now.Stagger/c.Act.Blow.Seconds {
		return
	}
	if now.Action == ecs.Leap && c.Act.Prey != ecs.None && !c.walker.Grounded {
		c.walker.Velocity = c.walker.Velocity.XY().Scale(1 - momentum).At(c.walker.Velocity.Z) // it is knocked out of its pounce
	}
	if now.Action != ecs.LieDown {
		c.breakOff()
	}
	if !c.intent.Action.Stationary() || !c.intent.Action.Held() {
		c.intent.Action = ecs.NoAction
	}
	struck.Seconds = minSeconds + (minBeats+forceBeats*struck.Force)*c.beat
	c.Act.Blow, now.Stagger = struck, struck.Seconds
	if now.Action == ecs.LieDown {
		return
	}
	footing := 1.0
	if !c.body.biped() {
		footing = steadyQuadruped
	}
	shove := struck.Way.Scale(footing * (minShove + forceShove*struck.Force) * c.hip / c.beat)
	d.Speed, d.Slip = momentum*max(d.Speed, 0)+shove.Y, shove.X
	d.Turn = footing * spin * steering.Limit(at.Cross(struck.Way)/c.body.Snout.Y, 1) * (1 + struck.Force) / 2 / c.beat
}

// reel steers a staggering creature, which can only bring itself to a stop.
func (c *creature) reel() {
	const lag = 0.9 // beats
	d := &c.Drive
	for _, v := range [...]*float64{&d.Speed, &d.Slip, &d.Turn} {
		steering.Ease(v, 0, lag*c.beat)
	}
	d.Wanted, d.Bearing = 0, 0
}

// staggerAction carries out the action "stagger".
func (l *locomotion) staggerAction(call *ecs.ActionCall, a asset.Stagger) error {
	var c creature
	for _, id := range call.Things(a.Thing) {
		if !l.creature(&c, id) {
			return fmt.Errorf("%s is not an animal that walks", l.world.Name(id))
		}
		if c.down || c.walker.Borne {
			continue
		}
		way := c.toModelDirection(a.Direction).XY().Normalize()
		if way == (geom.Vec2{}) {
			way.Y = -1
		}
		c.jolt(way, (1+a.Force)/2)
		c.stagger(blow{Way: way, Force: a.Force}, geom.Vec2{})
	}
	return nil
}

// ram wears out the breakable things that a heavy creature is walking into.
func (c *creature) ram() {
	if c.Drive.Wanted == 0 {
		return
	}
	press := func(id ecs.ID) {
		if points := ecs.RammingHarm(c.walker.Mass, ecs.Breakables.Get(c.world, id)); points > 0 && id != c.activity.Holding {
			ecs.Harms.Send(c.world, ecs.Harm{
				Victim: id, Attacker: c.id, Cause: ecs.ByAttack, Points: points * dt, Point: c.activity.Snout, Direction: c.forward.At(0),
			})
		}
	}
	for _, id := range c.walker.Touching {
		press(id)
	}
	if c.Yield.Against != ecs.None && len(c.walker.Touching) == 0 {
		press(c.Yield.Against)
	}
}
