package synth

import (
	"slices"
	"testing"
)

func TestTheFastResonatorsMatchThePortable(t *testing.T) {
	d := NewRNG(1, 1)
	var fast resonators
	for i := range modeCount {
		fast.tune(i, mode{d.Between(40, topPitch), d.Between(0.01, 2), d.Between(-1, 1)})
	}
	portable, n := fast, d.noise()
	for _, length := range []int{0, 1, 7, 160} {
		in := make([]float32, length)
		for i := range in {
			in[i] = n.next()
		}
		got, want := slices.Clone(in), slices.Clone(in)
		fast.run(in, got)
		portable.runPortably(in, want)
		if !slices.Equal(got, want) || fast != portable {
			t.Fatalf("%d frames give %v, want %v", length, got, want)
		}
	}
}

func TestTheOtherFastLoopsMatchThePortable(t *testing.T) {
	n, in := noise(1), make([]float32, 400)
	for i := range in {
		in[i] = n.next()
	}
	got, want, gains := slices.Clone(in[:160]), slices.Clone(in[:160]), (*[lanes]float32)(in[50:])
	addRamp(got, in[100:260], gains, 0.01)
	addRampPortably(want, in[100:260], gains, 0.01)
	resample(got, in, resamplingKernels(), 123456789, 7<<30+12345)
	resamplePortably(want, in, resamplingKernels(), 123456789, 7<<30+12345)
	if !slices.Equal(got, want) || peak(got) != peakPortably(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheFastToneMatchesThePortable(t *testing.T) {
	for _, length := range []int{0, 5, 8, 29, stride} {
		note := tone{phase: 0.9, advance: 0.31, gain: 0.2, slope: -0.001, overtone: 0.3}
		got, want := slices.Repeat([]float32{0.5}, length), slices.Repeat([]float32{0.5}, length)
		note.add(got)
		note.addPortably(want, 0)
		if !slices.Equal(got, want) {
			t.Errorf("%d frames give %v, want %v", length, got, want)
		}
	}
}
