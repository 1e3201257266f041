package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// act is the state of the action under way, and of what harm has done.
type act struct {
	// Target is the last that the intent gave for this action, and Time the seconds since it began.
	Target ecs.OptionalPoint `cbor:"Target"`
	Time   float64           `cbor:"Time"`
	// Side is the way that a swipe goes: 1 swings the tail to the right.
	Side float64 `cbor:"Side"`
	// Fall goes from 0 on its feet to 1 on the ground. FallSide is 1 to fall on its right side.
	Fall     float64 `cbor:"Fall"`
	FallSide float64 `cbor:"FallSide"`
	// Still is the seconds for which it has lain dead.
	Still float64 `cbor:"Still"`
	// Cried is the time at which it last cried out in pain.
	Cried float64 `cbor:"Cried"`
}

// gesture is what an action adds to the way that the body is held.
type gesture struct {
	// aim is how far the head is given over to the target, from 0 to 1.
	aim float64
	// stoop is added to that which aiming calls for. See [body.stooped].
	stoop float64
	// stretch straightens the neck at 1, and coils it below 0.
	stretch float64
	// lunge moves the body forward, in hip heights.
	lunge float64
	// nod lifts the snout and shake swings it to the left, in radians.
	nod, shake float64
	// jaw is from 0 to 1.
	jaw float64
	// twist turns the hips, lash swings the tail to the right and flag raises it, in radians.
	twist, lash, flag float64
	// lie is from 0 to 1.
	lie   float64
	armed [asset.BodyPartCount]bool
}

// timings gives the length of each action, or the time to settle into it, as seconds plus beats.
var timings = [ecs.ActionCount]struct{ seconds, beats float64 }{
	ecs.Bite: {0.4, 1}, ecs.TailSwipe: {0.6, 2}, ecs.Roar: {1.2, 2.5},
	ecs.Eat: {0.4, 2}, ecs.Drink: {0.4, 2}, ecs.LieDown: {1, 3.5},
}

const (
	// snap is the progress of a bite at which the jaws meet, and bellow that of a roar at which it sounds.
	snap, bellow = 0.58, 0.22
	// mouthful is the seconds between one mouthful and the next, for each second of a beat.
	mouthful = 7.0
	// fallBeats and riseBeats are the times taken to collapse and to get up again.
	fallBeats, riseBeats = 4.4, 7.0
	// toppled is the share of a collapse after which the feet have left the ground.
	toppled = 0.75
	// cryGap is the least seconds between cries of pain.
	cryGap = 0.7
)

// act starts, advances and ends actions.
func (c *creature) act() {
	now, in := c.activity, c.intent
	c.fall()
	if in.Action >= ecs.ActionCount {
		in.Action = ecs.NoAction
	}
	able := !c.down && c.Act.Fall == 0
	if now.Action == ecs.NoAction {
		if !able || in.Action == ecs.NoAction {
			return
		}
		c.begin()
	}
	if usable(in.Target) && (in.Action == now.Action || !now.Action.Held() && in.Action == ecs.NoAction) {
		c.Act.Target = in.Target
	}

	timing, beat := timings[now.Action], c.neckBeat()
	if now.Action == ecs.TailSwipe || now.Action == ecs.LieDown {
		beat = c.beat
	}
	step, was := dt/(timing.seconds+timing.beats*beat), now.Progress
	c.Act.Time += dt
	switch {
	case !now.Action.Held():
		now.Progress += step
	case in.Action != now.Action || !able && now.Action != ecs.LieDown:
		now.Progress -= step
	case c.Drive.Speed < c.walkSpeed():
		now.Progress = min(1, now.Progress+step)
	}
	if able {
		c.voice(was)
	}
	if now.Progress < 0 || now.Progress > 1 {
		now.Action, now.Progress = ecs.NoAction, 0
	}
}

// neckBeat is the beat of whatever the head does. A long neck is slow.
func (c *creature) neckBeat() float64 { return c.beat * max(1, 1.1*c.body.neckReach/c.body.HipHeight) }

func (c *creature) begin() {
	in, a := c.intent, &c.Act
	c.activity.Action, c.activity.Progress = in.Action, 0
	a.Time, a.Target, a.Side = 0, ecs.OptionalPoint{}, math.Copysign(1, quirk(uint64(c.id), uint64(c.world.Tick())))
	if usable(in.Target) {
		a.Side = math.Copysign(1, c.toModel(in.Target.At).X)
	}
	if !in.Action.Held() {
		in.Action = ecs.NoAction
	}
}

// voice sends the calls that go with the action, given its progress in the tick before.
func (c *creature) voice(was float64) {
	now := c.activity
	passed := func(mark float64) bool { return was < mark && now.Progress >= mark }
	period := mouthful * c.neckBeat() / 2
	due := now.Progress == 1 && math.Floor(c.Act.Time/period) > math.Floor((c.Act.Time-dt)/period)
	switch {
	case now.Action == ecs.Bite && passed(snap):
		c.call("bite")
	case now.Action == ecs.Roar && passed(bellow):
		c.call("roar")
	case now.Action == ecs.Eat && due:
		c.call("chew")
	case now.Action == ecs.Drink && due:
		c.call("drink")
	}
}

func (c *creature) call(kind string) {
	ecs.Calls.Send(c.world, ecs.Call{Creature: c.id, Kind: kind, Position: c.activity.Snout})
}

// fall takes a dead or tranquillised creature to the ground, and brings one that has come round back up.
func (c *creature) fall() {
	a := &c.Act
	if c.dead && a.Still == 0 {
		c.call("death")
	}
	a.Still += dt
	if !c.dead {
		a.Still = 0
	}
	if !c.down {
		a.Fall = max(0, a.Fall-dt/(riseBeats*c.beat))
		return
	}
	if a.FallSide == 0 {
		a.FallSide = math.Copysign(1, quirk(uint64(c.id), 0))
	}
	a.Fall = min(1, a.Fall+dt/(fallBeats*c.beat))
}

// atRest reports whether the creature is a carcass whose pose cannot have changed.
func (c *creature) atRest() bool {
	const twitching = 12 // beats
	return c.dead && c.Act.Still > twitching*c.beat && c.at.Position == c.Gait.Place && c.heading == c.Gait.Heading
}

// flinch jolts the body away from a hurt.
func (c *creature) flinch(hurt ecs.Harm) {
	if c.dead || c.Act.Fall > 0 {
		return
	}
	hard := 0.5
	if health := ecs.Healths.Get(c.world, c.id); health != nil && health.Max > 0 {
		hard = 0.4 + 0.6*unit(5*hurt.Points/health.Max)
	}
	way := c.toModelWay(hurt.Direction).XY().Normalize()
	if way == (geom.Vec2{}) || !way.At(0).Finite() {
		way = geom.Facing(math.Pi * quirk(uint64(c.id), uint64(c.world.Tick())))
	}
	p := &c.Posture
	kick := hard * flinchRate / c.beat
	p.Jolt[0].V, p.Jolt[1].V, p.Wince.V = way.X*kick, way.Y*kick, 2*kick
	c.Act.FallSide = math.Copysign(1, way.X)
	if c.limp < 0.1 {
		c.Gait.Lame = (1 - int(c.Act.FallSide)) / 2
	}
	if now := c.world.Time(); c.Act.Cried == 0 || now-c.Act.Cried > cryGap {
		c.Act.Cried = now
		c.call("pain")
	}
}

// gesture returns what the action calls for at this moment.
func (c *creature) gesture() gesture {
	t := c.activity.Progress
	var g gesture
	switch c.activity.Action {
	case ecs.Bite:
		back, strike := pulse(t, 0, 0.28, 0.3, 0.48), pulse(t, 0.3, 0.52, 0.62, 1)
		g = gesture{
			aim: pulse(t, 0.1, 0.5, 0.62, 1), stoop: -0.12 * back,
			stretch: 0.9*strike - 0.5*back, lunge: 0.24*strike - 0.07*back,
			jaw: pulse(t, 0.08, 0.38, snap-0.08, snap), flag: 0.2 * strike,
			shake: 0.2 * wave(5*(t-snap)) * pulse(t, snap, 0.65, 0.7, 0.95),
		}
		g.nod = 0.3 * g.jaw
		g.armed[asset.Head] = t > 0.44 && t < 0.66
	case ecs.TailSwipe:
		swing := c.Act.Side * (pulse(t, 0.25, 0.48, 0.6, 1) - 0.45*pulse(t, 0, 0.24, 0.25, 0.45))
		g = gesture{twist: 0.5 * swing, lash: 1.5 * swing, shake: -0.8 * c.Act.Side * pulse(t, 0, 0.25, 0.7, 1)}
		g.armed[asset.Tail] = t > 0.36 && t < 0.68
	case ecs.Roar:
		draw, blast := pulse(t, 0, 0.16, 0.16, 0.3), pulse(t, 0.16, 0.3, 0.78, 1)
		g = gesture{
			stoop: -0.3*draw - 0.08*blast, stretch: 0.7*blast - 0.3*draw, lunge: 0.1*blast - 0.05*draw,
			nod: 0.2*draw + 0.5*blast, jaw: blast, flag: 0.25 * blast,
			shake: blast * (0.25*wave(1.3*(t-0.2)) + 0.015*wave(9*c.Act.Time)),
		}
	case ecs.Eat, ecs.Drink:
		g = c.feed(geom.Smoothstep(0, 1, t))
	case ecs.LieDown:
		g.lie = geom.Smoothstep(0.15, 1, t)
	case ecs.NoAction:
	}
	if c.down {
		g.armed = [asset.BodyPartCount]bool{}
	}
	return g
}

// feed takes a mouthful, tugs it free, and lifts the head to swallow. Drinking is the same, but gentler.
func (c *creature) feed(settled float64) gesture {
	t := fraction(c.Act.Time / (mouthful * c.neckBeat()))
	raised := pulse(t, 0.5, 0.7, 0.82, 1)
	g := gesture{aim: settled * (1 - 0.18*raised), stretch: 0.5 * settled, nod: 0.25 * raised * settled}
	if c.activity.Action == ecs.Drink {
		g.jaw = settled * 0.08 * (1 + wave(6*t))
		return g
	}
	tug := settled * pulse(t, 0.25, 0.35, 0.45, 0.6)
	g.shake, g.lunge = 0.18*tug*wave(6*t), -0.04*tug
	g.jaw = settled * (0.6*pulse(t, 0, 0.12, 0.18, 0.25) + 0.18*raised*(1+wave(7*t)))
	return g
}
