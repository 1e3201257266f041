// Package mix sums voices to stereo, with reverberation and a limiter.
//
// Two threads share a [Mixer]: the game's starts and steers voices, and the audio thread renders.
// They meet only in atomic values, so rendering never allocates and never waits.
package mix

import (
	"sync/atomic"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// Voices is how many sounds play at once. One more takes the place of the least audible.
	Voices = 64
	// Block is the number of frames that are mixed at a time. A tick is five of them.
	Block = 160
	// spare is the room for voices that are fading out after being stolen or stopped.
	spare = 48
	// queueLength is how many voices may wait for the audio thread. More are dropped.
	queueLength = 256
	// ceiling is the highest value that the limiter lets out.
	ceiling = 0.95
	// release is the share of the way back to full gain that the limiter goes in a block: some 150 ms in all.
	release = 0.02
	// ducked is the gain of music under speech, which is 10 dB down.
	ducked = 0.316
	// Music goes these shares of the way down, and back up, in a block: in some 70 ms, and 400 ms.
	duckAttack, duckRelease = 0.05, 0.008
	// patience is the number of blocks, a third of a second, after the last [Mixer.Beat] at which all sound is held.
	patience = 100
)

// Stereo is one block of both channels.
type Stereo [2][Block]float32

// Mixer plays voices.
type Mixer struct {
	// Volumes multiply the sounds of each kind.
	Volumes [asset.SoundKindCount]synth.AtomicFloat

	queue      [queueLength]*Voice
	head, tail atomic.Uint32
	beats      atomic.Uint32

	voices     []*Voice
	muffler    muffler
	reverb     reverb
	duck       float32
	lastBeat   uint32
	idleBlocks int
	// presence falls to zero while the game stands still.
	presence, limit float32
	// The limiter looks one block ahead: next is mixed while ready is handed out.
	next, ready, scratch Stereo
	send                 [Block]float32
	nextLimit            float32
	handed               int
}

// New returns a silent mixer at full volume.
func New() *Mixer {
	m := &Mixer{voices: make([]*Voice, 0, Voices+spare), duck: 1, presence: 1, limit: 1, nextLimit: 1, handed: Block}
	for i := range m.Volumes {
		m.Volumes[i].Set(1)
	}
	m.reverb.allocate()
	return m
}

// Play starts a voice. It is for the game's thread.
func (m *Mixer) Play(v *Voice) {
	tail := m.tail.Load()
	if tail-m.head.Load() == queueLength {
		v.state.Store(stolen)
		return
	}
	m.queue[tail%queueLength] = v
	m.tail.Store(tail + 1)
}

// Beat says that the game has moved on. Soon after the last beat, as in a pause, all sounds are held where they are.
func (m *Mixer) Beat() { m.beats.Add(1) }

// SetReverb changes the reverberation, which glides to the new values.
func (m *Mixer) SetReverb(r asset.Reverb) { m.reverb.set(r) }

// Render fills out with frames, left before right. It is for the audio thread.
func (m *Mixer) Render(out []float32) {
	for i := 0; i+1 < len(out); i += 2 {
		if m.handed == Block {
			m.advance()
		}
		out[i], out[i+1] = m.ready[0][m.handed], m.ready[1][m.handed]
		m.handed++
	}
}

// advance mixes one block and limits the one before. The gain ramps between values that suit the blocks
// on both sides, so no peak gets past the ceiling and the gain never jumps.
func (m *Mixer) advance() {
	m.ready, m.next, m.handed = m.next, Stereo{}, 0
	if beat := m.beats.Load(); beat != m.lastBeat {
		m.lastBeat, m.idleBlocks = beat, 0
	}
	const fade = 0.1 // of full presence in each block
	m.idleBlocks = min(m.idleBlocks+1, patience)
	if m.idleBlocks < patience {
		m.presence = min(1, m.presence+fade)
	} else {
		m.presence = max(0, m.presence-fade)
	}
	if m.presence > 0 {
		m.mix()
	}
	allowed := m.nextLimit
	m.nextLimit = ceiling / max(ceiling, synth.Peak(m.next[0][:]), synth.Peak(m.next[1][:]))
	target := min(allowed, m.nextLimit, m.presence, m.limit+max(release*(1-m.limit), fade*(1-m.presence)))
	slope := (target - m.limit) / Block
	for i := range Block {
		gain := m.limit + slope*float32(i+1)
		m.ready[0][i] *= gain
		m.ready[1][i] *= gain
	}
	m.limit = target
}

func (m *Mixer) mix() {
	m.admit()
	var volumes [asset.SoundKindCount]float32
	for i := range volumes {
		volumes[i] = m.Volumes[i].Get()
	}
	volumes[asset.MusicSound] *= m.duck

	clear(m.send[:])
	m.muffler.clear()
	kept, speaking := m.voices[:0], false
	for _, v := range m.voices {
		if v.render(m, volumes[v.Kind]) {
			kept, speaking = append(kept, v), speaking || v.Kind == asset.SpeechSound
		}
	}
	clear(m.voices[len(kept):])
	m.voices = kept
	if speaking {
		m.duck += duckAttack * (ducked - m.duck)
	} else {
		m.duck += duckRelease * (1 - m.duck)
	}
	m.muffler.add(&m.next)
	m.reverb.add(&m.next, &m.send)
}

// admit takes in the voices that are waiting.
func (m *Mixer) admit() {
	for head := m.head.Load(); head != m.tail.Load(); head++ {
		v := m.queue[head%queueLength]
		m.queue[head%queueLength] = nil
		m.head.Store(head + 1)

		v.recent = float32(v.Level)
		sounding, faintest := 0, v
		for _, other := range m.voices {
			if other.leaving == 0 {
				sounding++
				if other.audibility() < faintest.audibility() {
					faintest = other
				}
			}
		}
		if len(m.voices) == cap(m.voices) || sounding >= Voices && faintest == v {
			v.state.Store(stolen)
			continue
		}
		if sounding >= Voices {
			faintest.leave(stolen, stealBlocks)
		}
		m.voices = append(m.voices, v)
	}
}
