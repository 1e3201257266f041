package window

import (
	"encoding/binary"
	"math"
	"os"
	"sync/atomic"
	"time"

	"github.com/cycad-engine/cycad/systems/foley"
)

const (
	// firstWait is how long the first game waits for the sound device, so that its opening sounds are heard.
	firstWait = 500 * time.Millisecond
	// deafAfter is how long a device may take no sound before the game's sounds are dropped, lest they all come at once later.
	deafAfter = time.Second
)

// Sound returns a layer that plays what a listener hears, with the settings that it is given each frame.
// The game runs on without a sound device, and [Window.Troubles] says what is wrong with it.
// If the environment has CYCAD_SOUND=off, no device is looked for.
func Sound(listener *foley.Listener, settings func() foley.Settings) Layer {
	return soundThrough(theSpeaker, listener, settings, time.Now)
}

// audioSource is what the sound layer needs of a [foley.Listener].
type audioSource interface {
	Listen()
	Set(foley.Settings)
	Render(out []float32)
}

func soundThrough(s *speaker, listener audioSource, settings func() foley.Settings, now func() time.Time) Layer {
	if os.Getenv("CYCAD_SOUND") == "off" {
		return Layer{}
	}
	var stop func()
	var lastFrame time.Time
	sound, heard := &stream{listener: listener}, false
	return Layer{
		// A layer may be made and never shown, so all waits for the first frame.
		Frame: func() {
			s.wake(firstWait)
			listener.Set(settings())
			device := s.working()
			if device != nil && stop == nil {
				stop = device.Play(sound)
			}
			s.note(sound.read.Swap(false), min(now().Sub(lastFrame), deafAfter/2)) // one long frame, as after sleep, is no silence
			lastFrame, heard = now(), device != nil && s.waited < deafAfter
		},
		Ticked: func() {
			if heard {
				listener.Listen()
			}
		},
		Close: func() error {
			if stop != nil {
				stop()
			}
			sound.listener = nil // oto keeps a stream for some time after it has stopped
			return nil
		},
	}
}

// stream is a listener's audio as bytes. It never ends.
type stream struct {
	listener audioSource
	values   [256]float32
	encoded  [4 * 256]byte
	left     []byte
	// read is set whenever the device takes some.
	read atomic.Bool
}

// Read implements [io.Reader].
func (s *stream) Read(p []byte) (n int, err error) {
	s.read.Store(true)
	for n < len(p) {
		if len(s.left) == 0 {
			s.listener.Render(s.values[:])
			for i, v := range s.values {
				binary.LittleEndian.PutUint32(s.encoded[4*i:], math.Float32bits(v))
			}
			s.left = s.encoded[:]
		}
		copied := copy(p[n:], s.left)
		n, s.left = n+copied, s.left[copied:]
	}
	return n, nil
}
