package foley_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley"
)

type pack map[string]*asset.Sound

func (p pack) Sound(name string) *asset.Sound { return p[name] }

// tone returns a recording of a sine at -20 dB or, with no pitch, of silence.
func tone(hertz, seconds float64, captions ...asset.Caption) *asset.Sound {
	const rate = 11025
	values := make([]int16, int(seconds*rate))
	for i := range values {
		values[i] = int16(3277 * math.Sqrt2 * math.Sin(2*math.Pi*hertz*float64(i)/rate))
	}
	return &asset.Sound{Rate: rate, Channels: 1, Frames: len(values), Captions: captions, Decode: func() ([]int16, error) { return values, nil }}
}

func recordedLevel(t *testing.T) *asset.Level {
	t.Helper()
	l := levelOf(t, quietLevel)
	broken := tone(0, 1)
	broken.Decode = func() ([]int16, error) { return nil, errors.New("broken.ogg: it is damaged") }
	sounds := pack{
		"low": tone(200, 2), "high": tone(2000, 2), "broken": broken,
		"talk": tone(0, 1, asset.Caption{Text: "One.", Seconds: 0.2}, asset.Caption{Seconds: 0.2}, asset.Caption{Text: "Two.", Seconds: 0.6}),
	}
	l.Soundscape.Packs, l.Soundscape.Reverb = [...]asset.SoundPack{sounds, sounds, sounds, sounds}, &asset.Reverb{}
	return l
}

func wantLevel(t *testing.T, what string, got, want float64) {
	t.Helper()
	if want == silence && got > silence || want != silence && !(math.Abs(got-want) <= 1) {
		t.Errorf("%s is at %.1f dB, want %.0f", what, got, want)
	}
}

func TestACuePlaysAsItAsks(t *testing.T) {
	l, ahead := recordedLevel(t), func(metres float64) ecs.OptionalPoint { return ecs.SomePoint(geom.V3(0, metres, 1.65)) }
	for name, c := range map[string]struct {
		cue  ecs.Cue
		want float64
	}{
		"plain":            {ecs.Cue{}, -20},
		"with gain":        {ecs.Cue{Gain: -12}, -32},
		"at twice near":    {ecs.Cue{At: ahead(10), Near: 5}, -26},
		"with a fall-off":  {ecs.Cue{At: ahead(15), Near: 5, Falloff: 2, Diffuse: true}, -40},
		"beyond its reach": {ecs.Cue{At: ahead(15), Far: 10}, silence},
		"on nothing":       {ecs.Cue{On: 999}, silence},
		"at no number":     {ecs.Cue{At: ahead(math.NaN())}, silence},
		"with wild values": {ecs.Cue{Gain: math.NaN(), Near: math.Inf(1), Falloff: -5, At: ahead(9)}, -20},
	} {
		s := newScene(l, 1)
		c.cue.Name = "low"
		ecs.Cues.Send(s.World, c.cue)
		s.hear(0.1)
		wantLevel(t, name, s.loudness(0.1), c.want)
	}
}

func TestSpeechQueuesShowsCaptionsAndDucksMusic(t *testing.T) {
	s := newScene(recordedLevel(t), 1)
	ecs.Cues.Send(s.World, ecs.Cue{Name: "low", Kind: asset.MusicSound, Repeats: ecs.Forever})
	ecs.Cues.Send(s.World, ecs.Cue{Name: "high", Kind: asset.MusicSound})
	if left, _ := s.hear(0.3); math.Abs(pitch(left)-200) > 10 {
		t.Errorf("the music is at %.0f Hz: the second piece should have been dropped", pitch(left))
	}
	ecs.Cues.Send(s.World, ecs.Cue{Name: "talk", Kind: asset.SpeechSound})
	ecs.Cues.Send(s.World, ecs.Cue{Name: "absent", Kind: asset.SpeechSound, Text: "Three."})
	shown := map[string]float64{}
	for tick := range 70 {
		if got := s.loudness(ecs.TickSeconds); tick == 40 {
			wantLevel(t, "music under speech", got, -30)
		}
		for _, speech := range ecs.Speeches.Read(s.World) {
			shown[speech.Text] = float64(tick) * ecs.TickSeconds
		}
	}
	for text, want := range map[string]float64{"One.": 0, "Two.": 0.4, "Three.": 1} {
		if got, ok := shown[text]; !ok || math.Abs(got-want) > 0.04 {
			t.Errorf("%q shows at %.2f s (%v), want %g", text, got, ok, want)
		}
	}
	s.hear(1.5)
	wantLevel(t, "music after speech, on its second round", s.loudness(0.1), -20)
}

func TestLoopsFadeStopAndSurviveASave(t *testing.T) {
	l := recordedLevel(t)
	s := newScene(l, 1)
	loop := ecs.Cue{Name: "low", Tag: "motor", Repeats: ecs.Forever}
	ecs.Cues.Send(s.World, loop)
	ecs.Cues.Send(s.World, loop)
	s.hear(0.2)
	ecs.Fades.Send(s.World, ecs.Fade{Tag: "motor", Rate: -20})
	s.hear(0.5)

	resumed := newScene(l, 1)
	if err := resumed.World.Load(must(s.World.Save())); err != nil {
		t.Fatal(err)
	}
	resumed.hear(0.45)
	wantLevel(t, "a second into the fade", resumed.loudness(0.1), -40)
	ecs.Fades.Send(resumed.World, ecs.Fade{Tag: "LOW"})
	resumed.hear(0.15)
	wantLevel(t, "after stopping", resumed.loudness(0.1), silence)
}

func TestAPauseHoldsTheSound(t *testing.T) {
	s := newScene(recordedLevel(t), 1)
	ecs.Cues.Send(s.World, ecs.Cue{Name: "low"})
	s.hear(0.2)
	paused := make([]float32, 2*3*foley.Rate)
	s.Render(paused)
	wantLevel(t, "the pause", level(paused[foley.Rate:]), silence)
	s.hear(0.4)
	wantLevel(t, "after the pause", s.loudness(0.1), -20)
}

func TestWhatIsMissingIsSynthesisedOrReported(t *testing.T) {
	l := recordedLevel(t)
	for name, want := range map[string]string{"Spec-Phone 4": "", "base:thundr": `did you mean "base:thunder"`, "broken": "broken.ogg"} {
		s := newScene(l, 1)
		ecs.Cues.Send(s.World, ecs.Cue{Name: name})
		ecs.Cues.Send(s.World, ecs.Cue{Name: name})
		heard, log := s.loudness(0.1) > -40, s.log.String()
		if heard != (want == "") || !strings.Contains(log, want) || strings.Count(log, "\n") != min(1, len(want)) {
			t.Errorf("%s: heard is %v, and the log is %q", name, heard, log)
		}
	}
}

func TestReverbCanBeSet(t *testing.T) {
	tail := func(name string) float64 {
		s := newScene(levelOf(t, quietLevel+crate(0, 3, 1)), 1)
		if reverb, ok := asset.NamedReverb(name); ok {
			ecs.Reverbs.Set(s.World, ecs.PlayerID, reverb)
		}
		s.hear(1.2)
		return s.loudness(0.2)
	}
	if open, cave := tail(""), tail("cave"); cave < open+12 {
		t.Errorf("the echo is at %.0f dB in the open and %.0f in a cave", open, cave)
	}
}

type collisions struct{ only *asset.Collision }

func (c collisions) Collision(_, _ string) *asset.Collision { return c.only }

func TestALevelsOwnCollisionsAreAnOption(t *testing.T) {
	l := levelOf(t, quietLevel+crate(0, 3, 1))
	hit := asset.CollisionSound{Sound: tone(2000, 1), Near: 10, Respond: func(float64) (float64, float64, bool) { return -6, 2, true }}
	l.Soundscape.Collisions = collisions{&asset.Collision{Interval: 5, Hits: []asset.CollisionSound{hit}}}
	for _, wanted := range []bool{false, true} {
		s, settings := newScene(l, 1), foley.DefaultSettings()
		settings.RecordedCollisions = wanted
		s.Set(settings)
		if left, _ := s.hear(0.6); (math.Abs(pitch(left)-4000) < 200) != wanted {
			t.Errorf("with the option %v, the crate is at %.0f Hz", wanted, pitch(left))
		}
	}
}

func TestALoopLeavesOutItsPadding(t *testing.T) {
	l, steady := recordedLevel(t), append(slices.Repeat([]int16{3277}, 500), 0, 0, 0)
	l.Soundscape.Packs[asset.EffectSound] = pack{"steady": {
		Rate: 11025, Channels: 1, Frames: len(steady), Decode: func() ([]int16, error) { return steady, nil },
	}}
	s := newScene(l, 1)
	ecs.Cues.Send(s.World, ecs.Cue{Name: "steady", Repeats: ecs.Forever})
	s.hear(0.05)
	if left, _ := s.hear(0.2); slices.Min(left) < 0.099 {
		t.Errorf("the loop dips from 0.1 to %.3f", slices.Min(left))
	}
}
