package mix

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// tiny is added to what is fed back, to keep it out of the denormal numbers, which are very slow.
const tiny = 1e-18

// Lengths are in frames, and prime so that echoes never line up. Each is longer than a block, so
// nothing that goes in during one comes out in the same.
var (
	lineLengths     = [...]int{1103, 1427, 1777, 2131, 2539, 2957, 3469, 4001}
	diffuserLengths = [...]int{223, 557, 337}
)

// delay is a ring of past values.
type delay struct {
	values []float32
	at     int
}

// oldest copies out the block that [delay.push] will replace.
func (d *delay) oldest(out *[Block]float32) { copy(out[copy(out[:], d.values[d.at:]):], d.values) }

func (d *delay) push(in *[Block]float32) {
	copy(d.values, in[copy(d.values[d.at:], in[:]):])
	d.at = (d.at + Block) % len(d.values)
}

// reverb is a feedback delay network: eight delays, each fed by a reflection of them all.
type reverb struct {
	volume, decay, damping synth.AtomicFloat

	lines     [len(lineLengths)]delay
	diffusers [len(diffuserLengths)]delay
	dulled    [len(lineLengths)]float32
	taps      [len(lineLengths)][Block]float32
	// These glide towards volume, decay and damping.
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

// add adds the echoes of a block to out. It uses up in.
func (r *reverb) add(out *Stereo, in *[Block]float32) {
	const follow, shortest = 0.02, 0.05
	r.wet += follow * (r.volume.Get() - r.wet + tiny)
	r.time += follow * (r.decay.Get() - r.time + tiny)
	r.dullness += follow * (0.1 + 0.7*r.damping.Get() - r.dullness)
	r.diffuse(in)
	r.tap()

	// A line loses 60 dB in the decay time.
	lossPerFrame := math.Log(0.001) / (synth.Rate * float64(max(r.time, shortest)))
	var losses [len(lineLengths)]float32
	for i, length := range lineLengths {
		losses[i] = float32(math.Exp(lossPerFrame * float64(length)))
		addScaled(in, &r.taps[i], -2*losses[i]/float32(len(lineLengths)))
		addScaled(&out[outlets[i].ear], &r.taps[i], 0.4*r.wet*losses[i]*outlets[i].sign)
	}
	for i := range r.lines {
		fed, from := *in, (i+3)%len(r.lines)
		addScaled(&fed, &r.taps[from], losses[from])
		r.lines[i].push(&fed)
	}
}

// outlets say where each line is heard.
var outlets = [len(lineLengths)]struct {
	ear  int
	sign float32
}{{0, 1}, {1, 1}, {0, -1}, {1, -1}, {1, 1}, {0, 1}, {1, -1}, {0, -1}}

func addScaled(out, in *[Block]float32, gain float32) { synth.AddRamp(out[:], in[:], gain, gain) }

// diffuse smears a block through all-pass filters.
func (r *reverb) diffuse(values *[Block]float32) {
	const diffusion = 0.62
	for i := range values {
		values[i] += tiny
	}
	for i := range r.diffusers {
		var old [Block]float32
		r.diffusers[i].oldest(&old)
		addScaled(values, &old, diffusion)
		r.diffusers[i].push(values)
		addScaled(&old, values, -diffusion)
		*values = old
	}
}

// tap reads a block from each line and takes off some treble. Four go together, since each value waits for the last.
func (r *reverb) tap() {
	for i := range r.lines {
		r.lines[i].oldest(&r.taps[i])
	}
	kept, let := r.dullness, 1-r.dullness
	for first := 0; first < len(r.taps); first += 4 {
		taps, dulled := (*[4][Block]float32)(r.taps[first:]), (*[4]float32)(r.dulled[first:])
		a, b, c, d := dulled[0], dulled[1], dulled[2], dulled[3]
		for i := range Block {
			a, b, c, d = kept*a+let*taps[0][i], kept*b+let*taps[1][i], kept*c+let*taps[2][i], kept*d+let*taps[3][i]
			taps[0][i], taps[1][i], taps[2][i], taps[3][i] = a, b, c, d
		}
		*dulled = [4]float32{a, b, c, d}
	}
}

// Hall is an echo that belongs to one source, whatever the listener's surroundings.
type Hall struct{ reverb reverb }

// NewHall returns a silent hall.
func NewHall(echo asset.Reverb) *Hall {
	h := &Hall{reverb{wet: float32(echo.Volume), time: float32(echo.Decay)}}
	h.reverb.allocate()
	h.reverb.set(echo)
	return h
}

// Add adds their echo to the next frames.
func (h *Hall) Add(frames *Stereo) {
	var both [Block]float32
	addScaled(&both, &frames[0], 0.5)
	addScaled(&both, &frames[1], 0.5)
	h.reverb.add(frames, &both)
}

func (r *reverb) set(echo asset.Reverb) {
	r.volume.Set(echo.Volume)
	r.decay.Set(echo.Decay)
	r.damping.Set(echo.Damping)
}
