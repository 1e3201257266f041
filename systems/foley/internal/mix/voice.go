package mix

import (
	"math"
	"sync/atomic"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// stealBlocks and stopBlocks are how long a voice takes to fade when it is stolen and when it is stopped.
	stealBlocks, stopBlocks = 3, 12
	// glide is the share of the way to a new placement that a voice goes in each block.
	glide = 0.25
	// memory is what is left, after each block, of the level that a voice is remembered to have had.
	memory = 0.96
	// wild is a value that only a broken source gives. Its voice is dropped unheard.
	wild = 1000
)

// The states of a voice.
const (
	playing uint32 = iota
	ended
	stolen
)

// Placement is how a voice reaches the ears.
type Placement struct {
	// Left and Right are gains, and Send is the gain into the reverberation.
	Left, Right, Send float64
	// Cutoff is the frequency, in hertz, above which it is muffled. Zero muffles nothing.
	Cutoff float64
}

// Voice is one sound in the mix. Set its fields and place it before playing it.
type Voice struct {
	// Source is the sound, or its left channel if there is a Right.
	Source, Right synth.Source
	Kind          asset.SoundKind
	// Level is about how high its peaks will be. It is judged by that until it has been heard.
	Level float64
	// Wait is the number of frames of silence before it.
	Wait int

	left, right, send, openness synth.Knob
	stop                        atomic.Bool
	state                       atomic.Uint32

	started bool
	// gains are those that it has reached: left, right and send.
	gains  [3]float32
	open   float32
	poles  [2][2]float32
	recent float32
	// leaving counts down the blocks of its last fade.
	leaving int
	fate    uint32
}

// Place moves the voice.
func (v *Voice) Place(p Placement) {
	v.left.Set(p.Left)
	v.right.Set(p.Right)
	v.send.Set(p.Send)
	if p.Cutoff <= 0 {
		v.openness.Set(1)
	} else {
		v.openness.Set(1 - math.Exp(-2*math.Pi*p.Cutoff/synth.Rate))
	}
}

// Stop fades the voice out.
func (v *Voice) Stop() { v.stop.Store(true) }

// Done reports whether the mixer has finished with the voice.
func (v *Voice) Done() bool { return v.state.Load() != playing }

// Stolen reports whether the voice was cut short, or never played, for want of room.
func (v *Voice) Stolen() bool { return v.state.Load() == stolen }

func (v *Voice) audibility() float32 {
	if v.Kind == asset.SpeechSound || v.Kind == asset.MusicSound {
		return wild * max(v.left.Get(), v.right.Get()) // a gap between words is no reason to lose the rest
	}
	return v.recent * max(v.left.Get(), v.right.Get())
}

func (v *Voice) leave(fate uint32, blocks int) { v.leaving, v.fate = blocks, fate }

// render adds one block to the mix, and reports whether there will be more.
func (v *Voice) render(m *Mixer, volume float32) bool {
	if v.leaving == 0 && v.stop.Load() {
		v.leave(ended, stopBlocks)
	}
	skip := min(v.Wait, block)
	v.Wait -= skip
	more := v.leaving == 0
	if skip < block {
		more = v.sound(m, skip, volume)
	}
	if v.leaving > 0 {
		v.leaving--
		more = more && v.leaving > 0
	}
	if !more {
		v.state.Store(max(ended, v.fate))
	}
	return more
}

func (v *Voice) sound(m *Mixer, skip int, volume float32) (more bool) {
	from, to := v.steer(volume)
	left, right := &m.scratch[0], &m.scratch[0]
	clear(left[:])
	more = v.Source.Add(left[skip:])
	loudest := peak(left[:])
	if v.Right != nil {
		right = &m.scratch[1]
		clear(right[:])
		v.Right.Add(right[skip:])
		loudest = max(loudest, peak(right[:]))
		v.muffle(right, &v.poles[1])
	}
	if !(loudest*max(1, to[0], to[1], to[2]) < wild) {
		return false
	}
	v.recent = max(loudest, memory*v.recent, 1e-9)
	v.muffle(left, &v.poles[0])

	l, r, s := from[0], from[1], from[2]
	dl, dr, ds := (to[0]-l)/block, (to[1]-r)/block, (to[2]-s)/block
	for i := range block {
		l, r, s = l+dl, r+dr, s+ds
		m.next[0][i] += l * left[i]
		m.next[1][i] += r * right[i]
		m.send[i] += s * left[i]
	}
	return more
}

// steer moves the gains and the filter on by a block, and returns the gains at its start and its end.
func (v *Voice) steer(volume float32) (from, to [3]float32) {
	wanted := [3]float32{volume * v.left.Get(), volume * v.right.Get(), volume * v.send.Get()}
	if !v.started {
		v.started, v.gains, v.open = true, wanted, v.openness.Get()
	}
	from = v.gains
	for i := range v.gains {
		if v.leaving > 0 {
			v.gains[i] *= float32(v.leaving-1) / float32(v.leaving)
		} else if v.gains[i] += glide * (wanted[i] - v.gains[i]); v.gains[i] < 1e-9 {
			v.gains[i] = 0
		}
	}
	v.open += glide * (v.openness.Get() - v.open)
	return from, v.gains
}

// muffle runs a channel through two gentle low-pass filters.
func (v *Voice) muffle(values *[block]float32, poles *[2]float32) {
	if v.open > 0.99 {
		poles[0], poles[1] = values[block-1], values[block-1]
		return
	}
	a, b, open, shut := poles[0], poles[1], v.open, 1-v.open
	for i, x := range values {
		a = shut*a + (open*x + tiny)
		b = shut*b + open*a
		values[i] = b
	}
	poles[0], poles[1] = a, b
}
