package foley

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// Panting follows the breath spent within pantRise seconds, and dies away over pantFall.
	pantRise, pantFall = 1.0, 7.0
	// Alarm, which drives the heartbeat, rises over alarmRise seconds, and dies away over alarmFall.
	alarmRise, alarmFall = 1.5, 6.0
	// Below these, from 0 to 1, neither is heard.
	minPant, minAlarm = 0.15, 0.2
	// stalkedAlarm and chasedAlarm are the alarm of being stalked and chased. Below the share wounded, low health alarms too.
	stalkedAlarm, chasedAlarm, wounded = 0.4, 0.65, 0.55
	// These are the seconds of one breath and of one heartbeat, at their slowest and their fastest.
	slowBreath, fastBreath, slowPulse, fastPulse = 2.0, 0.62, 0.9, 0.4
	// gaspSpent is the share of the breath that a dive must take for it to end in a gasp.
	gaspSpent = 0.2
	// strokeLength is how far one stroke goes, in metres, and treading the least speed for strokes, in metres a second.
	strokeLength, treading = 1.9, 0.7
)

// ownBody is the sounds of the player's own body: breath, heart and swimming.
type ownBody struct {
	pant, alarm float64
	// These are the shares that are left of the breath, heartbeat and stroke under way.
	breath, pulse, stroke float64
	submerged             bool
}

// approach moves a value towards a target, with one time constant on the way up and another on the way down.
func approach(value, target, rise, fall float64) float64 {
	if target > value {
		fall = rise
	}
	return value + (target-value)*ecs.TickSeconds/fall
}

// due counts a tick off a cycle of some seconds, and reports whether the next cycle begins.
func (l *Listener) due(left *float64, seconds float64) bool {
	if *left -= ecs.TickSeconds / seconds; *left > 0 {
		return false
	}
	*left = l.rng.Vary(1, 0.05)
	return true
}

func (l *Listener) hearOwnBody() {
	w := l.world
	breath, walker := ecs.Breaths.Get(w, ecs.PlayerID), ecs.Walkers.Get(w, ecs.PlayerID)
	if breath == nil || walker == nil || l.ears.viewer != ecs.PlayerID || !ecs.Alive(w, ecs.PlayerID) {
		return
	}
	spent := 1 - bounded(breath.Left, 0, 1)
	l.hearBreath(breath, spent)
	l.hearHeart(breath, spent)
	speed := max(treading, walker.Velocity.Len())
	if breath.Swimming && l.due(&l.own.stroke, strokeLength/speed) {
		l.leftFoot = !l.leftFoot
		side := 0.4 // metres
		if l.leftFoot {
			side = -side
		}
		e, effort := emitterAt(l.ears.at.AddScaled(l.ears.right, side).AddScaled(l.ears.forward, 0.5), ecs.PlayerID), min(1, speed/3)
		l.play(e, 0.05, synth.Stroke(l.rng, effort))
	}
}

func (l *Listener) hearBreath(breath *ecs.Breath, spent float64) {
	b, inside := &l.own, emitter{owner: ecs.PlayerID}
	b.pant = approach(b.pant, spent, pantRise, pantFall)
	period := geom.Lerp(slowBreath, fastBreath, b.pant)
	surfaced := b.submerged && !breath.Submerged
	b.submerged = breath.Submerged
	switch {
	case surfaced && spent > gaspSpent:
		b.breath = 1.5
		l.play(inside, 0.2, synth.Gasp(l.rng, spent))
	case !l.due(&b.breath, period):
	case breath.Submerged:
		l.play(inside, 0.05, synth.Bubbles(l.rng, spent))
	case b.pant > minPant && !l.lastSpoke.playing() && !l.director.speaking():
		l.play(inside, 0.05, synth.Pant(l.rng, period, geom.Smoothstep(minPant/2, 1, b.pant)))
	}
}

func (l *Listener) hearHeart(breath *ecs.Breath, spent float64) {
	b, now, alarm := &l.own, l.world.Time(), 0.0
	if l.drama.chase.lasts(now, 0) {
		alarm = chasedAlarm
	} else if l.drama.stalk.lasts(now, stalkOnset) {
		alarm = stalkedAlarm
	}
	if health := ecs.Healths.Get(l.world, ecs.PlayerID); health != nil {
		alarm = max(alarm, 1-health.Fraction()/wounded)
	}
	if breath.Submerged {
		alarm = max(alarm, spent)
	}
	b.alarm = approach(b.alarm, alarm, alarmRise, alarmFall)
	if period := geom.Lerp(slowPulse, fastPulse, b.alarm); b.alarm > minAlarm && l.due(&b.pulse, period) {
		l.play(emitter{owner: ecs.PlayerID, dry: true}, 0.2, synth.Heartbeat(l.rng, period, b.alarm))
	}
}
