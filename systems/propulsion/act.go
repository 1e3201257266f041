package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// act is the state of the action under way.
type act struct {
	// Target is the last that the intent gave for this action, and Time the seconds since it began.
	Target ecs.OptionalPoint `cbor:"Target"`
	Time   float64           `cbor:"Time"`
	// Cried is the time at which it last cried out in pain.
	Cried float64 `cbor:"Cried"`
}

// gaping and snap are the progress of a bite at which the jaws are open and at which they meet, and bellow that of a roar at which it sounds.
const gaping, snap, bellow = 0.27, 0.58, 0.22

// duration returns the seconds that an action takes, or takes to settle into. It is zero for one that needs legs.
func (c *creature) duration(action ecs.Action) float64 {
	switch action { //nolint:exhaustive // the rest need legs
	case ecs.Bite, ecs.Threaten:
		return 0.4 + c.beat
	case ecs.TailSwipe:
		return 0.6 + 2*c.beat
	case ecs.Roar:
		return 1.2 + 2*c.beat
	case ecs.Eat, ecs.Drink, ecs.LieDown:
		return 0.4 + 2*c.beat
	}
	return 0
}

// settles reports whether a creature stays in one place for as long as it intends an action. A flier lands for it.
func settles(action ecs.Action) bool { return action.Held() && action.Stationary() }

// act starts, advances and ends the actions of a creature that is not on foot.
func (c *creature) act() {
	now, in := c.activity, c.intent
	able := !c.down && (!settles(in.Action) || c.build.Moves == asset.Swims || !c.walker.Borne)
	if now.Action == ecs.Threaten && in.Action == ecs.Bite && able {
		now.Action, now.Progress, in.Action = ecs.Bite, now.Progress*gaping, ecs.NoAction
	}
	if now.Action == ecs.NoAction {
		if c.duration(in.Action) == 0 {
			in.Action = ecs.NoAction
		}
		if !able || in.Action == ecs.NoAction {
			return
		}
		now.Action, now.Progress, c.Act.Time, c.Act.Target = in.Action, 0, 0, ecs.OptionalPoint{}
		if !in.Action.Held() {
			in.Action = ecs.NoAction
		}
	}
	if steering.Usable(in.Target) && (in.Action == now.Action || in.Action == ecs.NoAction) {
		c.Act.Target = in.Target
	}
	step, was := dt/max(c.duration(now.Action), dt/2), now.Progress
	c.Act.Time += dt
	switch {
	case !now.Action.Held():
		now.Progress += step
	case in.Action != now.Action || !able:
		now.Progress -= step
	default:
		now.Progress = min(1, now.Progress+step)
	}
	if !c.down {
		c.voice(was)
	}
	if !(now.Progress >= 0 && now.Progress <= 1) {
		now.Action, now.Progress = ecs.NoAction, 0
	}
}

// mouthful is the seconds from one mouthful to the next.
func (c *creature) mouthful() float64 { return 4 * c.beat }

// voice sends the calls that go with the action, given its progress in the tick before.
func (c *creature) voice(was float64) {
	now := c.activity
	passed := func(mark float64) bool { return was < mark && now.Progress >= mark }
	switch {
	case now.Action == ecs.Bite && passed(snap):
		c.call("bite")
		c.splashAt(now.Snout)
	case now.Action == ecs.Roar && passed(bellow):
		c.call("roar")
	case now.Action == ecs.Threaten && passed(bellow):
		c.call("hiss")
	case now.Action == ecs.Eat && math.Mod(c.Act.Time, c.mouthful()) < dt:
		c.call("chew")
	}
}

func (c *creature) call(kind string) {
	ecs.Calls.Send(c.world, ecs.Call{Creature: c.id, Kind: kind, Position: c.activity.Snout})
}

// flinch jolts the body away from a hurt.
func (c *creature) flinch(hurt ecs.Harm) {
	const cryGap = 0.7 // seconds
	if c.down {
		return
	}
	c.Posture.Jolted, c.Posture.JoltSide = 1, math.Copysign(1, c.at.Rotation.Rotate(right).Dot(hurt.Direction))
	if now := c.world.Time(); c.Act.Cried == 0 || now-c.Act.Cried > cryGap {
		c.Act.Cried = now
		c.call("pain")
	}
}

// gesture is what an action adds to the way that the body is held.
type gesture struct {
	// aim is how far the head is given over to the target, and jaw how far the mouth is open, from 0 to 1.
	aim, jaw float64
	// lunge moves the body forward, in lengths.
	lunge float64
	// nod lifts the snout, shake swings it to the left and lash swings the tail to the right, in radians.
	nod, shake, lash float64
	armed            [asset.BodyPartCount]bool
}

func (c *creature) gesture() (g gesture) {
	const (
		recoil, lunge     = 0.02, 0.1       // lengths
		gapeNod, roarNod  = 0.25, 0.5       // radians
		worry, lash       = 0.22, 1.5       // radians
		shakes, tugs      = 4, 3            // cycles in a bite, and in a mouthful
		armFrom, armUntil = 0.4, snap + 0.1 // progress
	)
	t := c.activity.Progress
	armed := t > armFrom && t < armUntil && !c.down
	switch c.activity.Action { //nolint:exhaustive // the rest show nothing
	case ecs.Bite:
		g.aim, g.jaw = steering.Pulse(t, 0.05, 0.45, 0.62, 1), steering.Pulse(t, 0.05, 0.33, snap-0.09, snap)
		g.lunge = lunge*steering.Pulse(t, 0.3, 0.52, 0.62, 1) - recoil*steering.Pulse(t, 0, 0.28, 0.3, 0.48)
		g.nod, g.shake = gapeNod*g.jaw, worry*steering.Wave(shakes*(t-snap))*steering.Pulse(t, snap, 0.65, 0.7, 0.95)
		g.armed[asset.Head] = armed
	case ecs.TailSwipe:
		side := 1.0
		if steering.Usable(c.Act.Target) {
			side = math.Copysign(1, c.at.Unapply(c.Act.Target.At).X)
		}
		g.lash = lash * side * (steering.Pulse(t, 0.25, 0.48, 0.6, 1) - 0.45*steering.Pulse(t, 0, 0.24, 0.25, 0.45))
		g.armed[asset.Tail] = armed
	case ecs.Roar:
		g.jaw = steering.Pulse(t, 0.16, 0.3, 0.78, 1)
		g.nod = roarNod * steering.Pulse(t, 0, 0.25, 0.75, 1)
	case ecs.Threaten:
		g.aim, g.jaw, g.nod = 0.6*t, 0.85*geom.Smoothstep(0, 0.5, t), gapeNod*t
	case ecs.Eat, ecs.Drink:
		meal := math.Mod(c.Act.Time/c.mouthful(), 1)
		g.aim, g.jaw = geom.Smoothstep(0, 1, t), 0.6*t*steering.Pulse(meal, 0, 0.2, 0.3, 0.4)
		g.shake = worry * t * steering.Wave(tugs*meal) * steering.Pulse(meal, 0.35, 0.5, 0.7, 1)
	}
	if mouth := ecs.Mouths.Get(c.world, c.id); mouth != nil && mouth.Open > g.jaw {
		g.jaw = min(mouth.Open, 1)
	}
	return g
}
