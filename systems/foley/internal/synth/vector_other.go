//go:build !amd64

package synth

func (t *tone) add(out []float32) { t.addPortably(out, 0) }

func (r *resonators) run(in, out []float32) { r.runPortably(in, out) }

func addRamp(out, in []float32, gains *[lanes]float32, step float32) {
	addRampPortably(out, in, gains, step)
}

func peak(values []float32) uint32 { return peakPortably(values) }

func resample(out, in []float32, kernels *[phases][taps]float32, at, step uint64) {
	resamplePortably(out, in, kernels, at, step)
}
