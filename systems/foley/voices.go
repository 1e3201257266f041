package foley

import (
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// linePrefix, with the key of a line of speech, names the sound that says it.
const linePrefix = "base:voice/"

func (l *Listener) hearCalls() {
	w := l.world
	for _, u := range l.director.state.Calls {
		if u.Began == w.Tick() {
			l.call(u)
		}
	}
	for id, activity := range ecs.Activities.All(w) {
		if throat := l.throats[id]; throat != nil {
			throat.at = activity.Snout
		} else if l.breathes(id, activity) {
			l.call(utterance{Creature: id, Kind: "breath", Began: w.Tick()})
		}
	}
	maps.DeleteFunc(l.throats, func(_ ecs.ID, e *emitter) bool { return !e.playing() })
}

// breathes reports whether a creature near by is due to breathe out. Large ones do so seldom, and running ones often.
func (l *Listener) breathes(id ecs.ID, activity *ecs.Activity) bool {
	const earshot, running = 30, 4 // metres, and metres a second
	walker := ecs.Walkers.Get(l.world, id)
	if walker == nil || activity.Snout.Dist(l.ears.at) > earshot || !ecs.Alive(l.world, id) {
		return false
	}
	period := 0.9 * math.Pow(walker.Mass, 0.2) // seconds
	if activity.Speed > running {
		period /= 2
	}
	return (l.world.Tick()+37*int64(id))%int64(1+bounded(period, 0.5, 20)*ecs.TickRate) == 0
}

func (l *Listener) call(u utterance) {
	w := l.world
	plan, exists := u.plan(w)
	if !exists {
		return
	}
	e := emitterAt(ecs.Transforms.Get(w, u.Creature).Position, u.Creature)
	if activity := ecs.Activities.Get(w, u.Creature); activity != nil {
		e.at = activity.Snout
	}
	l.throats[u.Creature].stop()
	e.near = plan.Reach()
	if !l.audible(&e, plan.Level()) {
		return
	}
	l.throats[u.Creature] = l.playNamed(e, u.Sample, playback{stretch: u.speed(w) - 1 + l.rng.Between(-0.04, 0.04)})
	if l.throats[u.Creature] == nil {
		l.throats[u.Creature] = l.play(e, plan.Level(), plan.Sound(l.rng))
	}
}

// hearSpeech voices lines: by the level's recording, by a mod's or, for a cry, by synthesis.
func (l *Listener) hearSpeech() {
	w := l.world
	for _, speech := range ecs.Speeches.Read(w) {
		if speech.Line == "" && speech.Sample == "" {
			continue // it is only a subtitle
		}
		e := emitter{kind: asset.SpeechSound, owner: speech.Speaker}
		if at := ecs.Transforms.Get(w, speech.Speaker); at != nil && speech.Speaker != l.ears.viewer {
			e.placed, e.at = true, at.Position
		}
		how := playback{stretch: l.rng.Between(-0.02, 0.02)}
		said := l.playNamed(e, speech.Sample, how)
		if said == nil && speech.Sample != "" {
			if sound := ecs.FindSound(w, asset.EffectSound, speech.Sample); sound != nil {
				said = l.playSound(e, sound, how, 0)
			}
		}
		if said == nil {
			said = l.playNamed(e, linePrefix+speech.Line, how)
		}
		if said == nil && slices.Contains(synth.Cries(), speech.Line) {
			said = l.cry(e, speech.Line)
		}
		if said != nil && speech.Speaker == ecs.PlayerID {
			l.lastSpoke.stop()
			l.lastSpoke = said
		}
	}
}

// cry plays a line that has no words. Under water it is only bubbles.
func (l *Listener) cry(e emitter, line string) *emitter {
	const level = 0.3
	if l.ears.underwater && !e.placed {
		return l.play(e, level, synth.Bubbles(l.rng, 1))
	}
	return l.play(e, level, synth.Cry(l.rng, line))
}
