package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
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

// timings gives the length of each action, or the time to settle into it, as seconds plus beats.
var timings = [ecs.ActionCount]struct{ seconds, beats float64 }{
	ecs.Bite: {0.4, 1}, ecs.TailSwipe: {0.6, 2}, ecs.Roar: {1.2, 2.5},
	ecs.Eat: {0.4, 2}, ecs.Drink: {0.4, 2}, ecs.LieDown: {1, 3.5},
	ecs.Leap: {0.1, 0.5}, ecs.Rear: {0.3, 2}, ecs.Threaten: {0.1, 0.35}, ecs.Lift: {0.4, 1},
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
func (c *creature) neckBeat() float64 {
	const longNeck = 1.1 // slowing for each hip height of neck
	return c.beat * max(1, longNeck*c.body.neckReach/c.body.HipHeight)
}

func (c *creature) begin() {
	in, a := c.intent, &c.Act
	c.activity.Action, c.activity.Progress = in.Action, 0
	a.Time, a.Target, a.Side = 0, ecs.OptionalPoint{}, math.Copysign(1, hashNoise(uint64(c.id), uint64(c.world.Tick())))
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
		a.FallSide = math.Copysign(1, hashNoise(uint64(c.id), 0))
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
	hard := defaultForce
	if health := ecs.Healths.Get(c.world, c.id); health != nil && health.Max > 0 {
		hard = minForce + woundForce*saturate(woundScale*hurt.Points/health.Max)
	}
	way := c.toModelDirection(hurt.Direction).XY().Normalize()
	if way == (geom.Vec2{}) || !way.At(0).Finite() {
		way = geom.Facing(math.Pi * hashNoise(uint64(c.id), uint64(c.world.Tick())))
	}
	p := &c.Posture
	kick := hard * flinchRate / c.beat
	p.Jolt[0].V, p.Jolt[1].V, p.Wince.V = way.X*kick, way.Y*kick, 2*kick
	c.Act.FallSide = math.Copysign(1, way.X)
	if c.limp < sound {
		c.Gait.Lame = (1 - int(c.Act.FallSide)) / 2
	}
	if now := c.world.Time(); c.Act.Cried == 0 || now-c.Act.Cried > cryGap {
		c.Act.Cried = now
		c.call("pain")
	}
}
