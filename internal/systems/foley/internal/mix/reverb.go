package mix

import (
	"math"

	"github.com/cycad-engine/cycad/internal/systems/foley/internal/synth"
)

// tiny is added to what is fed back, to keep it out of the denormal numbers, which are very slow.
const tiny = 1e-18

// Lengths are in frames, and prime so that echoes never line up.
var (
	lineLengths     = [...]int{1103, 1427, 1777, 2131, 2539, 2957, 3469, 4001}
	diffuserLengths = [...]int{223, 557, 337}
)

// delay is a ring of past values.
type delay struct {
	values []float32
	at     int
}

func (d *delay) oldest() float32 { return d.values[d.at] }

func (d *delay) push(v float32) {
	d.values[d.at] = v
	if d.at++; d.at == len(d.values) {
		d.at = 0
	}
}

// reverb is a feedback delay network: eight delays, each fed by a reflection of them all.
type reverb struct {
	volume, decay, damping synth.Knob

	lines     [len(lineLengths)]delay
	diffusers [len(diffuserLengths)]delay
	dulled    [len(lineLengths)]float32
	// These follow the knobs.
	wet, time, dullness float32
}

func (r *reverb) allocate() {
	for i, length := range lineLengths {
		r.lines[i].values = make([]float32, length)
	}
	for i, length := range diffuserLengths {
		r.diffusers[i].values = make([]float32, length)
	}
}

func (r *reverb) add(out *stereo, in *[block]float32) {
	const follow, diffusion, shortest = 0.02, 0.62, 0.05
	r.wet += follow * (r.volume.Get() - r.wet + tiny)
	r.time += follow * (r.decay.Get() - r.time + tiny)
	r.dullness += follow * (0.1 + 0.7*r.damping.Get() - r.dullness)
	var losses [len(lineLengths)]float32
	for i, length := range lineLengths {
		losses[i] = float32(math.Pow(0.001, float64(length)/(synth.Rate*float64(max(r.time, shortest)))))
	}
	for i, x := range in {
		for j := range r.diffusers {
			d := &r.diffusers[j]
			old := d.oldest()
			fed := x + diffusion*old + tiny
			d.push(fed)
			x = old - diffusion*fed
		}
		var sum float32
		var taps [len(lineLengths)]float32
		for j := range r.lines {
			old := r.lines[j].oldest()
			r.dulled[j] = old + r.dullness*(r.dulled[j]-old)
			taps[j] = r.dulled[j] * losses[j]
			sum += taps[j]
		}
		x -= sum * 2 / float32(len(lineLengths))
		for j := range r.lines {
			r.lines[j].push(taps[(j+3)%len(taps)] + x)
		}
		out[0][i] += 0.4 * r.wet * (taps[0] - taps[2] + taps[5] - taps[7])
		out[1][i] += 0.4 * r.wet * (taps[1] - taps[3] + taps[4] - taps[6])
	}
}
