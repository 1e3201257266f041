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
	// period is the number of frames in one round of a loop. It is set before values.
	period int
}

// Load decodes the clip. One that cannot be decoded is empty.
func (c *Clip) Load() error {
	values, err := c.Decode()
	if err != nil || len(values) != c.Frames*c.Channels {
		values = nil
	}
	// Compression pads a recording with a few frames of silence, which would tick in a loop.
	const maxPadding = 8
	for c.period = c.Frames; len(values) > 0 && c.period > max(1, c.Frames-maxPadding); c.period-- {
		if last := values[(c.period-1)*c.Channels:]; last[0] != 0 || last[c.Channels-1] != 0 {
			break
		}
	}
	c.values.Store(&values)
	return err
}

// A value between two frames is a weighted sum of so many taps, with weights for so many places in between.
const (
	taps, phases = 8, 1 << phaseBits
	// A place in a recording has fractionBits bits of fraction, the highest phaseBits of which choose the weights.
	fractionBits, phaseBits = 32, 9
)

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
	Speed AtomicFloat

	clip    *Clip
	channel int
	kernels *[phases][taps]float32
	// These count the clip's frames, through all its repeats. If it starts in the middle, it fades in.
	start, at, end float64
	// window holds the frames that are being resampled.
	window [256]float32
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
	p.start = p.at
	p.Speed.Set(1)
	return p
}

// Add implements [Source].
func (p *Player) Add(out []float32) bool {
	const fastest = 64 // of the clip's frames for each of ours
	loaded := p.clip.values.Load()
	if loaded == nil {
		return true
	} else if len(*loaded) == 0 {
		return false
	}
	step := max(0, min(fastest, float64(p.Speed.Get())*float64(p.clip.Rate)/Rate))
	for len(out) > 0 {
		count := min(len(out), int(float64(len(p.window)-taps-2)/max(1, step)))
		whole, fraction := math.Modf(p.at)
		window := p.window[:int(fraction+step*float64(count))+taps+1]
		p.read(window, *loaded, int(whole)-taps/2+1)
		resample(out[:count], window, p.kernels, uint64(fraction*(1<<fractionBits)), uint64(step*(1<<fractionBits)))
		p.at, out = p.at+step*float64(count), out[count:]
	}
	return p.at < p.end
}

// read fills a window with the frames from the given one on. Before the start and after the end there is silence.
func (p *Player) read(window []float32, values []int16, first int) {
	const fadeSeconds = 0.02
	frames, channels := p.clip.period, p.clip.Channels
	left, right := min(p.channel, channels-1), min(p.channel, channels-1)
	if p.channel == Both {
		left, right = 0, channels-1
	}
	clear(window)
	end := p.end / float64(p.clip.Frames) * float64(frames)
	from, to := max(0, -first), int(max(0, min(float64(len(window)), math.Round(end)-float64(first))))
	for i, frame := from, (first+from)%frames; i < to; i++ {
		window[i] = float32(int32(values[frame*channels+left])+int32(values[frame*channels+right])) * (0.5 / -math.MinInt16)
		frame++
		if frame == frames {
			frame = 0
		}
	}
	if length := fadeSeconds * float64(p.clip.Rate); p.start > 0 && float64(first) < p.start+length {
		for i := range window {
			window[i] *= float32(max(0, min(1, (float64(first+i)-p.start)/length)))
		}
	}
}
