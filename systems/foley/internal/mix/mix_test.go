package mix

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// plateau rises gently to a value and stays there, so that any cut or jump in the mix shows.
type plateau struct{ value, risen float32 }

func (p *plateau) Add(out []float32) bool {
	for i := range out {
		p.risen = min(1, p.risen+0.001)
		out[i] += p.value * p.risen
	}
	return true
}

func play(m *Mixer, source synth.Source, level float64) *Voice {
	v := &Voice{Source: source, Level: level}
	v.Place(Placement{Left: 1, Right: 1})
	m.Play(v)
	return v
}

// run renders a tenth of a second, and returns the left channel's last value, its peak and its largest step.
func run(m *Mixer) (last, top, step float64) {
	out := make([]float32, synth.Rate/5)
	m.Beat()
	m.Render(out)
	for i := 2; i < len(out); i += 2 {
		step = max(step, math.Abs(float64(out[i]-out[i-2])))
	}
	return float64(out[len(out)-2]), float64(synth.Peak(out)), step
}

func TestTheFaintestVoiceIsStolenWithoutAClick(t *testing.T) {
	m := New()
	faint := play(m, &plateau{value: 0.004}, 0.004)
	for range Voices - 1 {
		play(m, &plateau{value: 0.01}, 0.01)
	}
	run(m)
	fainter, loud := play(m, &plateau{value: 0.001}, 0.001), play(m, &plateau{value: 0.02}, 0.02)
	last, _, step := run(m)
	if !faint.Stolen() || !fainter.Stolen() || loud.Done() || math.Abs(last-0.65) > 1e-4 || step > 1e-4 {
		t.Errorf("stolen: %v, %v and %v; the mix ends at %.4f with a step of %.5f", faint.Stolen(), fainter.Stolen(), loud.Stolen(), last, step)
	}
}

func TestTheLimiterHoldsTheCeilingSmoothlyAndLetsGo(t *testing.T) {
	m := New()
	play(m, &plateau{value: 0.3}, 1)
	loud := play(m, &plateau{value: 8}, 1)
	if _, top, step := run(m); top > ceiling+1e-5 || step > 0.02 {
		t.Errorf("the peak is %.4f and the largest step %.4f", top, step)
	}
	loud.Stop()
	for range 10 {
		run(m)
	}
	if last, _, _ := run(m); math.Abs(last-0.3) > 0.005 || !loud.Done() {
		t.Errorf("a second later the mix is at %.3f", last)
	}
}

func TestABrokenSourceIsDroppedAlone(t *testing.T) {
	m := New()
	play(m, &plateau{value: 0.3}, 1)
	broken := play(m, &plateau{value: float32(math.NaN())}, 1)
	if last, _, _ := run(m); math.Abs(last-0.3) > 1e-4 || !broken.Done() {
		t.Errorf("the mix is at %g", last)
	}
}

func TestPlayingNeverWaitsForAStalledAudioThread(t *testing.T) {
	m := New()
	for range queueLength {
		play(m, &plateau{}, 1)
	}
	if !play(m, &plateau{}, 1).Stolen() {
		t.Error("a voice was taken into a full queue")
	}
}

// BenchmarkVoices renders a second of 64 placed and muffled voices, and reports the share of a core that it takes.
func BenchmarkVoices(b *testing.B) {
	d := synth.NewRNG(1, 1)
	steel := synth.Body{
		Material: &asset.Material{Pitch: 120, Ring: 8, Hardness: 1, Tone: 1, Noise: 0.3, NoisePitch: 2000, NoiseLength: 0.1, Roughness: 1},
		Size:     geom.V3(1, 1, 1),
	}
	clip := &synth.Clip{Sound: &asset.Sound{
		Rate: 22050, Channels: 1, Frames: 22050, Decode: func() ([]int16, error) { return make([]int16, 22050), nil },
	}}
	if err := clip.Load(); err != nil {
		b.Fatal(err)
	}
	kinds := []struct {
		name   string
		source func() synth.Source
	}{
		{"impacts", func() synth.Source { return synth.Impact(d, synth.Blow{A: steel, B: steel, Impulse: 50, Speed: 3}) }},
		{"scrapes", func() synth.Source {
			f := synth.NewFriction(d, synth.Sliding, steel, steel)
			f.Drive(0.1, 2)
			return f
		}},
		{"roars", func() synth.Source { return new(synth.PlanCall(d, "roar", asset.Voice{}, 7000, 1)).Sound(d) }},
		{"shots", func() synth.Source { return synth.Gunshot(d, 1) }},
		{"recordings", func() synth.Source { return synth.NewPlayer(clip, synth.Both, 0, -1) }},
	}
	measure := func(source func(i int) synth.Source) func(*testing.B) {
		return func(b *testing.B) {
			out := make([]float32, synth.Rate/5)
			for b.Loop() {
				b.StopTimer()
				m := New()
				m.SetReverb(asset.Reverb{Volume: 0.3, Decay: 2})
				for i := range Voices {
					play(m, source(i), 1).Place(Placement{Left: 0.1, Right: 0.2, Send: 0.1, Cutoff: 5000})
				}
				b.StartTimer()
				for range 10 {
					m.Beat()
					m.Render(out)
				}
				if len(m.voices) != Voices {
					b.Fatalf("only %d voices lasted", len(m.voices))
				}
			}
			b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N), "%core")
		}
	}
	b.Run("mixed", measure(func(i int) synth.Source { return kinds[i%len(kinds)].source() }))
	for _, kind := range kinds {
		b.Run(kind.name, measure(func(int) synth.Source { return kind.source() }))
	}
}
