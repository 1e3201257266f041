package mix

import (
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

	left, right, send, dullness synth.AtomicFloat
	// stop, once set, is the number of blocks in which to fade out.
	stop  atomic.Int32
	state atomic.Uint32

	started bool
	gains   gains // that it has reached
	recent  float32
	// leaving counts down the blocks of its last fade.
	leaving int
	fate    uint32
}

// Place moves the voice.
func (v *Voice) Place(p Placement) {
	v.left.Set(p.Left)
	v.right.Set(p.Right)
	v.send.Set(p.Send)
	v.dullness.Set(dullness(p.Cutoff))
}

// Stop fades the voice out.
func (v *Voice) Stop() { v.stop.Store(stopBlocks) }

// FadeOut stops the voice over so many seconds.
func (v *Voice) FadeOut(seconds float64) {
	v.stop.Store(max(stopBlocks, int32(seconds*synth.Rate/Block)))
}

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
	if blocks := int(v.stop.Load()); v.leaving == 0 && blocks > 0 {
		v.leave(ended, blocks)
	}
	skip := min(v.Wait, Block)
	v.Wait -= skip
	more := v.leaving == 0
	if skip < Block {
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
	from := v.steer(volume)
	left, right := m.scratch[0][:], m.scratch[0][:]
	clear(left)
	more = v.Source.Add(left[skip:])
	loudest := synth.Peak(left)
	if v.Right != nil {
		right = m.scratch[1][:]
		clear(right)
		v.Right.Add(right[skip:])
		loudest = max(loudest, synth.Peak(right))
	}
	if !(loudest*max(1, v.left.Get(), v.right.Get(), v.send.Get()) < wild) {
		return false
	}
	v.recent = max(loudest, memory*v.recent, tiny)
	for bus := range m.muffler.buses {
		synth.AddRamp(m.muffler.buses[bus][0][:], left, from[2*bus], v.gains[2*bus])
		synth.AddRamp(m.muffler.buses[bus][1][:], right, from[2*bus+1], v.gains[2*bus+1])
	}
	synth.AddRamp(m.send[:], left, from[sendGain], v.gains[sendGain])
	return more
}

// gains are those into the left and right of each bus, and then into the reverberation.
type gains [sendGain + 1]float32

const sendGain = 2 * len(busCutoffs)

// steer moves the gains on by a block, and returns what they were.
func (v *Voice) steer(volume float32) (from gains) {
	const nothing = 1e-6
	wanted := gains{sendGain: volume * v.send.Get()}
	for bus := range busCutoffs {
		apart := v.dullness.Get() - float32(bus)
		if share := 1 - max(apart, -apart); share > 0 {
			wanted[2*bus], wanted[2*bus+1] = share*volume*v.left.Get(), share*volume*v.right.Get()
		}
	}
	if !v.started {
		v.started, v.gains = true, wanted
	}
	from = v.gains
	for i := range v.gains {
		if v.leaving > 0 {
			v.gains[i] *= float32(v.leaving-1) / float32(v.leaving)
			continue
		}
		v.gains[i] += glide * (wanted[i] - v.gains[i])
		if v.gains[i] < nothing {
			v.gains[i] = 0
		}
	}
	return from
}
