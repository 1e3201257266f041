package synth

import "golang.org/x/sys/cpu"

//go:generate go run ./gen -out vector_amd64.s

//go:noescape
func resonateAVX(r *[80]float32, in, out []float32)

//go:noescape
func addRampAVX(out, in []float32, gains *[8]float32, step float32)

//go:noescape
func peakAVX(values []float32) uint32

//go:noescape
func resampleAVX(out, in []float32, kernels *[512][8]float32, at, step uint64)

//go:noescape
func addToneAVX(out []float32, t *[5]float32)

func (t *tone) add(out []float32) {
	whole := 0
	if cpu.X86.HasAVX2 {
		whole = len(out) &^ (lanes - 1)
		addToneAVX(out[:whole], &[...]float32{t.phase, t.advance, t.gain, t.slope, 2 * t.overtone})
	}
	t.addPortably(out, whole)
}

func (r *resonators) run(in, out []float32) {
	if cpu.X86.HasAVX2 {
		resonateAVX((*[80]float32)(r), in[:len(out)], out)
	} else {
		r.runPortably(in, out)
	}
}

func addRamp(out, in []float32, gains *[lanes]float32, step float32) {
	if cpu.X86.HasAVX2 && len(out)%lanes == 0 {
		addRampAVX(out, in, gains, step)
	} else {
		addRampPortably(out, in, gains, step)
	}
}

func peak(values []float32) uint32 {
	if cpu.X86.HasAVX2 && len(values)%lanes == 0 {
		return peakAVX(values)
	}
	return peakPortably(values)
}

func resample(out, in []float32, kernels *[phases][taps]float32, at, step uint64) {
	if cpu.X86.HasAVX2 && int((at+step*uint64(len(out)))>>fractionBits)+taps <= len(in) {
		resampleAVX(out, in, kernels, at, step)
	} else {
		resamplePortably(out, in, kernels, at, step)
	}
}
