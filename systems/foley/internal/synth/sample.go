package synth

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// Clip is a recording that may still be being decoded.
type Clip struct {
	*asset.Sound
	values atomic.Pointer[[]int16]
}

// Load decodes the clip. One that cannot be decoded is empty.
func (c *Clip) Load() error {
	values, err := c.Decode()
	if err != nil || len(values) != c.Frames*c.Channels {
		values = nil
	}
	c.values.Store(&values)
	return err
}

// A value between two frames is a weighted sum of so many taps, with weights for so many places in between.
const taps, phases = 8, 512

// resamplingKernels returns Lanczos weights. Straight lines between frames would add a metallic ring to an 11 kHz recording.
var resamplingKernels = sync.OnceValue(func() *[phases][taps]float32 {
	sinc := func(x float64) float64 { return math.Sin(math.Pi*x+1e-9) / (math.Pi*x + 1e-9) }
	var kernels [phases][taps]float32
	for phase := range kernels {
		var sum float32
		for i := range taps {
			x := float64(i-taps/2+1) - float64(phase)/phases
			kernels[phase][i] = float32(sinc(x) * sinc(x/(taps/2)))
			sum += kernels[phase][i]
		}
		for i := range taps {
			kernels[phase][i] /= sum
		}
	}
	return &kernels
})

// Both is the channel of a [Player] that mixes a clip down to one.
const Both = -1

// Player plays one channel of a clip. It waits, in silence, for the clip to be loaded.
type Player struct {
	// Speed is a multiple of the clip's own rate.
	Speed Knob

	clip    *Clip
	channel int
	kernels *[phases][taps]float32
	// at and end count the clip's frames, through all its repeats.
	at, end float64
	// gain rises from zero when it begins in the middle.
	gain float32
}

// NewPlayer returns a player that begins so many seconds in. With negative repeats it loops for ever.
func NewPlayer(clip *Clip, channel int, from float64, repeats int) *Player {
	p := &Player{
		clip: clip, channel: channel, kernels: resamplingKernels(),
		at: from * float64(clip.Rate), end: float64(clip.Frames) * (float64(repeats) + 1),
	}
	if repeats < 0 {
		p.end = math.Inf(1)
	}
	if from == 0 {
		p.gain = 1
	}
	p.Speed.Set(1)
	return p
}

// Add implements [Source].
func (p *Player) Add(out []float32) bool {
	const fadeIn = 1.0 / (0.02 * Rate)
	loaded := p.clip.values.Load()
	if loaded == nil {
		return true
	}
	values, frames, channels := *loaded, p.clip.Frames, p.clip.Channels
	if len(values) == 0 {
		return false
	}
	left, right := min(p.channel, channels-1), min(p.channel, channels-1)
	if p.channel == Both {
		left, right = 0, channels-1
	}
	frame := func(i int) float32 {
		if i < 0 || float64(i) >= p.end {
			return 0
		}
		if i >= frames {
			i %= frames
		}
		return (float32(values[i*channels+left]) + float32(values[i*channels+right])) / (2 * -math.MinInt16)
	}
	step, whole := float64(p.Speed.Get())*float64(p.clip.Rate)/Rate, int(p.at)
	var near [taps]float32
	for i := range near {
		near[i] = frame(whole + i - taps/2 + 1)
	}
	for i := range out {
		for ; whole < int(p.at); whole++ {
			near = [taps]float32{near[1], near[2], near[3], near[4], near[5], near[6], near[7], frame(whole + taps/2 + 1)}
		}
		if p.gain < 1 {
			p.gain += fadeIn
		}
		k := &p.kernels[int((p.at-float64(whole))*phases)]
		out[i] += p.gain * (k[0]*near[0] + k[1]*near[1] + k[2]*near[2] + k[3]*near[3] + (k[4]*near[4] + k[5]*near[5] + k[6]*near[6] + k[7]*near[7]))
		p.at += step
	}
	return p.at < p.end
}
