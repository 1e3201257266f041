package foley

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// utterance is a call that a creature is making. Its plan follows from these fields, so it need not be saved.
type utterance struct {
	Creature ecs.ID `cbor:"Creature"`
	Kind     string `cbor:"Kind"`
	Began    int64  `cbor:"Began"` // the tick
	// Sample names the recording that is played, if there is one.
	Sample  string  `cbor:"Sample"`
	Seconds float64 `cbor:"Seconds"`
}

// rng returns the utterance's own generator, which leaves the world's untouched.
func (u utterance) rng(w *ecs.World) synth.RNG {
	return synth.NewRNG(w.Seed()^uint64(u.Creature)<<32, uint64(u.Began)*0x9E3779B97F4A7C15)
}

// plan returns the call's rhythm and tune. It is false if the entity has no voice.
func (u utterance) plan(w *ecs.World) (synth.Call, bool) {
	voice := ecs.Voices.Get(w, u.Creature)
	if voice == nil {
		return synth.Call{}, false
	}
	// Each animal keeps a pitch of its own, as if it were a little larger or smaller.
	scale := ecs.Transforms.Get(w, u.Creature).Scale * synth.NewRNG(uint64(u.Creature), 0).Vary(1, 0.06)
	return synth.PlanCall(u.rng(w), u.Kind, *voice, callerMass(w, u.Creature), scale), true
}

// speed returns how much faster than it was recorded the animal's call is played, which raises a small one's pitch.
func (u utterance) speed(w *ecs.World) float64 {
	const slowest, fastest = 0.5, 2.5 // beyond these a recording stops sounding like an animal
	return bounded(1/math.Sqrt(ecs.Transforms.Get(w, u.Creature).Scale), slowest, fastest)
}

// callerMass returns the kilograms, at scale 1, that a voice goes by.
func callerMass(w *ecs.World, id ecs.ID) float64 {
	if build := ecs.Builds.Get(w, id); build != nil && build.Mass > 0 {
		return build.Mass
	}
	if body := ecs.Bodies.Get(w, id); body != nil && body.Mass > 0 {
		return body.Mass
	}
	return defaultMass
}

// urgency ranks calls. One cuts off another only if it is more urgent.
func urgency(kind string) int {
	return slices.Index([]string{"call", "snarl", "attack", "hiss", "roar", "bite", "pain", "death"}, kind)
}

func (d *Director) moveJaws() {
	w := d.world
	for _, call := range ecs.Calls.Read(w) {
		d.utter(call)
	}
	d.state.Calls = slices.DeleteFunc(d.state.Calls, func(u utterance) bool {
		elapsed := float64(w.Tick()-u.Began) * ecs.TickSeconds
		plan, exists := u.plan(w)
		over := !exists || elapsed >= u.Seconds
		if mouth := ecs.Mouths.Get(w, u.Creature); mouth != nil && over {
			mouth.Open = 0
		} else if mouth != nil {
			// A recording has the same gesture, stretched to its length. The jaw has weight, so it cannot jump.
			const fastest = 0.2 // of its travel in a tick
			wanted := plan.Jaw(elapsed * plan.Seconds() / u.Seconds)
			mouth.Open += geom.Clamp(wanted-mouth.Open, -fastest, fastest)
		}
		return over
	})
}

func (d *Director) utter(call ecs.Call) {
	w := d.world
	u := utterance{Creature: call.Creature, Kind: call.Kind, Began: w.Tick()}
	plan, exists := u.plan(w)
	if !exists || !ecs.Alive(w, call.Creature) && call.Kind != "death" {
		return
	}
	u.Seconds = plan.Seconds()
	if names := ecs.Voices.Get(w, call.Creature).Samples[call.Kind]; len(names) > 0 {
		name := names[u.rng(w).IntN(len(names))]
		if sound := ecs.FindSound(w, asset.EffectSound, name); sound != nil {
			u.Sample, u.Seconds = name, math.Max(sound.Seconds()/u.speed(w), ecs.TickSeconds)
		}
	}
	switch i := slices.IndexFunc(d.state.Calls, func(old utterance) bool { return old.Creature == u.Creature }); {
	case i < 0:
		d.state.Calls = append(d.state.Calls, u)
	case urgency(u.Kind) > urgency(d.state.Calls[i].Kind):
		d.state.Calls[i] = u
	}
}

// defaultMass is the kilograms of a caller that has no body.
const defaultMass = 60
