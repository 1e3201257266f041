package foley

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/mix"
	"github.com/cycad-engine/cycad/systems/foley/internal/music"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// Audition renders sounds one at a time, outside any game: in one channel, from near by and without echo.
// Each is made as a [Listener] would make it, and so differs from the last.
type Audition struct{ rng synth.RNG }

// NewAudition returns an audition whose sounds are the same for the same seed.
func NewAudition(seed uint64) Audition { return Audition{synth.NewRNG(seed, 0)} }

// Meeting is a thing of one material meeting a fixed block of another, of the same size.
type Meeting struct {
	Thing, Other *asset.Material
	// Size is in metres, Mass in kilograms and Speed in metres a second.
	Size        geom.Vec3
	Mass, Speed float64
}

// MeetingKinds lists the ways that [Audition.Meeting] knows, the most usual first.
func MeetingKinds() []string { return []string{"impact", "scrape", "roll", "creak", "step", "splash"} }

// Meeting renders one of [MeetingKinds]. What rubs speeds up and slows down again, over two seconds.
func (a Audition) Meeting(kind string, m Meeting) ([]float32, error) {
	where := geom.V3(0.2, 0.3, 0)
	thing, other := synth.Body{Material: m.Thing, Size: m.Size, Where: where}, synth.Body{Material: m.Other, Size: m.Size, Where: where, Held: true}
	switch kind {
	case "impact":
		return record(synth.Impact(a.rng, synth.Blow{A: thing, B: other, Impulse: m.Mass * m.Speed, Speed: m.Speed})), nil
	case "step":
		return record(synth.Step(a.rng, m.Thing, synth.Body{Material: m.Other}, m.Mass, m.Speed)), nil
	case "splash":
		return record(synth.Splash(a.rng, max(m.Size.X, m.Size.Y, m.Size.Z), synth.SplashLevel(m.Mass*m.Speed*m.Speed/2))), nil
	}
	motion, known := map[string]synth.Motion{"scrape": synth.Sliding, "roll": synth.Rolling, "creak": synth.Creaking}[kind]
	if !known {
		return nil, unknownKind(kind, MeetingKinds())
	}
	const moving, ringing = 2 * ecs.TickRate, ecs.TickRate / 3 // ticks
	friction, out := synth.NewFriction(a.rng, motion, thing, other), make([]float32, (moving+ringing)*TickFrames)
	for tick := range moving + ringing {
		speed := m.Speed * max(0, math.Sin(math.Pi*float64(tick)/moving))
		friction.Drive(synth.FrictionLevel(thing, other, m.Mass*ecs.Gravity, speed), speed)
		friction.Add(out[tick*TickFrames:][:TickFrames])
	}
	return out, nil
}

// CallKinds lists the kinds of call that have a style of their own. Any other sounds as "call" does.
func CallKinds() []string { return synth.CallKinds() }

// Call renders the synthesised voice of an animal of so many kilograms.
func (a Audition) Call(kind string, voice asset.Voice, mass float64) []float32 {
	call := synth.PlanCall(a.rng, kind, voice, mass, 1)
	return record(call.Sound(a.rng))
}

// GunKinds lists the sounds that [Audition.Gun] knows, the most usual first.
func GunKinds() []string { return []string{"shot", "dry-fire", "ricochet"} }

// Gun renders one of [GunKinds].
func (a Audition) Gun(kind string, gun *asset.Gun) ([]float32, error) {
	switch kind {
	case "shot":
		return record(synth.Gunshot(a.rng, gunPower(gun))), nil
	case "dry-fire":
		return record(synth.DryFire(a.rng)), nil
	case "ricochet":
		return record(synth.Ricochet(a.rng)), nil
	}
	return nil, unknownKind(kind, GunKinds())
}

// PlayerKinds lists the sounds that [Audition.Player] knows, the most usual first.
func PlayerKinds() []string {
	return append(synth.Cries(), "breath", "gasp", "bubbles", "stroke", "heartbeat")
}

// Player renders one of [PlayerKinds], at its strongest.
func (a Audition) Player(kind string) ([]float32, error) {
	switch kind {
	case "breath":
		return record(synth.Pant(a.rng, fastBreath, 1)), nil
	case "gasp":
		return record(synth.Gasp(a.rng, 1)), nil
	case "bubbles":
		return record(synth.Bubbles(a.rng, 1)), nil
	case "stroke":
		return record(synth.Stroke(a.rng, 1)), nil
	case "heartbeat":
		return record(synth.Heartbeat(a.rng, fastPulse, 1)), nil
	}
	if !slices.Contains(synth.Cries(), kind) {
		return nil, unknownKind(kind, PlayerKinds())
	}
	return record(synth.Cry(a.rng, kind)), nil
}

// Music renders one performance of a score, in its hall: frames of two values, left before right.
// It is held for so many seconds, and cut off after ten minutes.
func (a Audition) Music(sound *asset.Sound, held float64) (frames []float32) {
	const longest = 600 * Rate
	performance, gain := music.Perform(sound.Score, a.rng, 0, held > 0), float32(synth.Gain(sound.Gain))
	const tail = 10 // seconds, for the last notes and the hall to die away
	frames = make([]float32, 0, 2*(min(longest, int((sound.Score.Seconds()+held+tail)*Rate))+mix.Block))
	for more := true; more && len(frames) < 2*longest; {
		if held > 0 && float64(len(frames)) >= 2*held*Rate {
			performance.End()
		}
		var block mix.Stereo
		more = performance.Add(block[0][:])
		performance.Right().Add(block[1][:])
		for i := range mix.Block {
			frames = append(frames, gain*block[0][i], gain*block[1][i])
		}
	}
	return frames
}

// Sound renders a named sound, recorded or not, up to its first minute. A score is for [Audition.Music].
func (a Audition) Sound(sound *asset.Sound) (values []float32, err error) {
	if sound.Decode == nil {
		values = record(synth.Named(a.rng, sound.Synth, sound.Seconds(), variety(sound.Name)))
	} else {
		clip := &synth.Clip{Sound: sound}
		err = clip.Load()
		values = record(synth.NewPlayer(clip, synth.Both, 0, 0))
	}
	gain := float32(synth.Gain(sound.Gain))
	for i := range values {
		values[i] *= gain
	}
	return values, err
}

func unknownKind(kind string, known []string) error {
	return fmt.Errorf("%q is not one of %v", kind, known)
}

// record runs a source to its end.
func record(source synth.Source) (values []float32) {
	const longest, chunk = 60 * Rate, TickFrames / 5
	for more := true; more && len(values) < longest; {
		values = slices.Grow(values, chunk)[:len(values)+chunk]
		more = source.Add(values[len(values)-chunk:])
	}
	return values
}
