package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// act is the state of the action under way, and of what harm has done.
type act struct {
	// Target is the last that the intent gave for this action, and Time the seconds since it began.
	Target ecs.OptionalPoint `cbor:"Target"`
	Time   float64           `cbor:"Time"`
	// Prey is what a pounce or a lift is aimed at.
	Prey ecs.ID `cbor:"Prey"`
	// Lunging is set in a bite that follows a threat. Its aim is fixed, and it brings the pelvis to Flight.To.
	Lunging bool   `cbor:"Lunging"`
	Flight  flight `cbor:"Flight"`
	Broken  broken `cbor:"Broken"`
	// Shock is the share of its health that it has just lost, and Blow what last staggered it.
	Shock float64 `cbor:"Shock"`
	Blow  blow    `cbor:"Blow"`
	// Limp is how lame its worst leg is, from 0 to 1.
	Limp float64 `cbor:"Limp"`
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

// broken is an action as it was when it was broken off.
type broken struct {
	Action   ecs.Action `cbor:"Action"`
	Progress float64    `cbor:"Progress"`
	Time     float64    `cbor:"Time"`
	// Weight is how much of its pose still shows, from 1 to 0.
	Weight float64 `cbor:"Weight"`
}

// timings gives the length of each action, or the time to settle into it, as seconds plus beats.
var timings = [ecs.ActionCount]struct{ seconds, beats float64 }{
	ecs.Bite: {0.4, 1}, ecs.TailSwipe: {0.6, 2}, ecs.Roar: {1.2, 2.5},
	ecs.Eat: {0.4, 2}, ecs.Drink: {0.4, 2}, ecs.LieDown: {1, 3.5},
	ecs.Rear: {0.3, 2}, ecs.Threaten: {0.1, 0.35}, ecs.Lift: {0.4, 1},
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
	// hissGap is the seconds between the hisses of a threat.
	hissGap = 1.6
)

// act starts, advances and ends actions.
func (c *creature) act() {
	now, in := c.activity, c.intent
	c.fall()
	c.recover()
	if in.Action >= ecs.ActionCount {
		in.Action = ecs.NoAction
	}
	able := !c.down && c.Act.Fall == 0 && now.Stagger == 0 && !c.seized
	threatened := now.Action == ecs.Threaten && in.Action != ecs.Threaten && in.Action != ecs.NoAction
	dropped := now.Action == ecs.Lift && (in.Action != ecs.Lift && now.Progress >= snap || now.Progress > snap && !c.world.Exists(now.Holding))
	if threatened || dropped || !able && (now.Action == ecs.Leap || now.Action == ecs.Lift) {
		if dropped && in.Action == ecs.Lift {
			in.Action = ecs.NoAction
		}
		c.breakOff()
	}
	if now.Action == ecs.NoAction {
		if !able || in.Action == ecs.NoAction || in.Action == ecs.Leap && !c.walker.Grounded {
			return
		}
		c.begin(threatened)
	}
	if steering.Usable(in.Target) && !c.Act.Lunging && (in.Action == now.Action || !now.Action.Held() && in.Action == ecs.NoAction) {
		c.Act.Target = in.Target
	}
	c.Act.Time += dt
	was := now.Progress
	c.advance(able)
	if able {
		c.voice(was)
	}
	if now.Action == ecs.Lift && was < snap && now.Progress >= snap && !c.seize() {
		now.Action = ecs.Bite // it has missed
		if in.Action == ecs.Lift {
			in.Action = ecs.NoAction
		}
	}
	if now.Progress < 0 || now.Progress > 1 {
		now.Action, now.Progress, c.Act.Lunging = ecs.NoAction, 0, false
	}
}

// advance moves the action's progress on by a tick.
func (c *creature) advance(able bool) {
	const (
		hoisting = 0.35 // share of a bite's pace at which prey is raised
		cramped  = 0.1  // leg reaches of ducking at which it rears no further
	)
	now := c.activity
	timing, beat := timings[now.Action], c.neckBeat()
	if now.Action == ecs.TailSwipe || now.Action == ecs.LieDown || now.Action == ecs.Rear {
		beat = c.beat
	}
	step := dt / (timing.seconds + timing.beats*beat)
	switch {
	case now.Action == ecs.Leap: // it goes by the ground
	case !now.Action.Held() || now.Action == ecs.Lift && now.Progress < snap:
		now.Progress += step
	case now.Action == ecs.Lift:
		now.Progress = min(1, now.Progress+hoisting*step)
	case c.intent.Action != now.Action || !able && now.Action != ecs.LieDown:
		now.Progress -= step
	case now.Action == ecs.Rear && (c.Yield.Shift.Z < -cramped*c.body.shortest || c.Yield.Walled && !c.body.biped()):
		now.Progress = max(0, now.Progress-step/4) // it has no room
	case !now.Action.Stationary() || c.Drive.pace() < c.walkSpeed():
		now.Progress = min(1, now.Progress+step)
	}
}

// recover lets a stagger, the shock of wounds and an action that was broken off die away.
func (c *creature) recover() {
	const fadeSeconds, fadeBeats = 0.06, 0.4
	a := &c.Act
	if c.activity.Stagger != 0 {
		c.activity.Stagger = saturate((c.activity.Stagger-dt)/a.Blow.Seconds) * a.Blow.Seconds
	}
	if a.Shock != 0 {
		a.Shock = saturate(a.Shock*(1-dt/shockLag) - staggerFrom*dt)
	}
	if a.Broken.Weight != 0 {
		beats := fadeBeats
		if a.Broken.Action.Stationary() {
			beats = timings[a.Broken.Action].beats / 2
		}
		a.Broken.Weight = saturate(a.Broken.Weight - dt/(fadeSeconds+beats*c.beat))
	}
}

// breakOff ends the action at once, and leaves its pose to fade.
func (c *creature) breakOff() {
	now := c.activity
	if now.Action != ecs.NoAction {
		c.Act.Broken = broken{now.Action, now.Progress, c.Act.Time, 1}
	}
	now.Action, now.Progress, now.Holding, c.Act.Lunging = ecs.NoAction, 0, ecs.None, false
}

// biting reports whether the creature is striking with its jaws.
func (c *creature) biting() bool {
	return c.activity.Action == ecs.Bite || c.activity.Action == ecs.Lift && c.activity.Progress < 1
}

// neckBeat is the beat of whatever the head does. A long neck is slow.
func (c *creature) neckBeat() float64 {
	const longNeck = 1.1 // slowing for each hip height of neck
	return c.beat * max(1, longNeck*c.body.neckReach/c.body.HipHeight)
}

// begin starts the intended action, which may come straight out of a threat.
func (c *creature) begin(threatened bool) {
	in, a := c.intent, &c.Act
	c.activity.Action, c.activity.Progress = in.Action, 0
	a.Time, a.Target, a.Side = 0, ecs.OptionalPoint{}, math.Copysign(1, hashNoise(uint64(c.id), uint64(c.world.Tick())))
	if steering.Usable(in.Target) {
		a.Side = math.Copysign(1, c.toModel(in.Target.At).X)
	}
	a.Prey = ecs.None
	if c.world.Exists(in.Prey) {
		a.Prey = in.Prey
	}
	switch {
	case threatened && in.Action == ecs.Bite:
		a.Target = in.Target
		c.beginLunge()
	case threatened && in.Action == ecs.Leap:
		c.activity.Progress = gathered / 2 // it is crouched already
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
	case now.Action == ecs.Threaten && c.intent.Action == ecs.Threaten && math.Mod(c.Act.Time-dt/2, hissGap) < dt:
		c.call("hiss")
	case now.Action == ecs.Rear && was > pawing && now.Progress <= pawing:
		for i := 2; i < len(c.body.legs); i++ {
			c.footfall(i)
		}
	case c.biting() && passed(snap):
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
