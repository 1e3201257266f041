package window

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/cycad-engine/cycad/systems/foley"
)

const (
	// frameSize is the length, in bytes, of two 32-bit values.
	frameSize = 8
	// Together, these two buffers are the delay from a tick to the ear. A stream buffer that is
	// not well above the device's runs dry.
	deviceBuffer, streamBuffer = 20 * time.Millisecond, 40 * time.Millisecond
	// deviceTimeout is how long a sound server may take to answer.
	deviceTimeout = 3 * time.Second
)

// speaker plays a stream of frames until it is stopped.
type speaker func(stream io.Reader) (stop func())

// theSpeaker opens the sound device, which a process may do only once.
var theSpeaker = sync.OnceValues(openSpeaker)

func openSpeaker() (speaker, error) {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: foley.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer, ApplicationName: "Cycad",
	})
	if err != nil {
		return nil, err
	}
	if err := awaitDevice(ready, device.Err, deviceTimeout); err != nil {
		return nil, err
	}
	return func(stream io.Reader) func() {
		player := device.NewPlayer(stream)
		player.SetBufferSize(frameSize * int(foley.Rate*streamBuffer/time.Second))
		player.Play()
		return player.PauseAndStopReading
	}, nil
}

// awaitDevice waits for a device to be opened in the background. Only then is it known whether there is one.
func awaitDevice(ready <-chan struct{}, failure func() error, timeout time.Duration) error {
	select {
	case <-ready:
		return failure()
	case <-time.After(timeout):
		return errors.New("the sound device does not answer")
	}
}

// Sound returns a layer that plays what a listener hears, with the settings that it is given each frame.
// Without a sound device it returns an error, and a layer that does nothing, so that the game can run on.
// If the environment has CYCAD_SOUND=off, no device is looked for.
func Sound(listener *foley.Listener, settings func() foley.Settings) (Layer, error) {
	return soundThrough(theSpeaker, listener, settings)
}

// ears is what the sound layer needs of a [foley.Listener].
type ears interface {
	Listen()
	Set(foley.Settings)
	Render(out []float32)
}

func soundThrough(open func() (speaker, error), listener ears, settings func() foley.Settings) (Layer, error) {
	if os.Getenv("CYCAD_SOUND") == "off" {
		return Layer{}, nil
	}
	play, err := open()
	if err != nil {
		return Layer{}, fmt.Errorf("there will be no sound: %w", err)
	}
	// A layer may be made and never shown, so the stream waits for the first frame.
	var stop func()
	return Layer{
		Frame: func() {
			listener.Set(settings())
			if stop == nil {
				stop = play(&stream{listener: listener})
			}
		},
		Ticked: listener.Listen,
		Close: func() error {
			if stop != nil {
				stop()
			}
			return nil
		},
	}, nil
}

// stream is a listener's audio as bytes. It never ends.
type stream struct {
	listener ears
	values   [256]float32
	encoded  [4 * 256]byte
	left     []byte
}

// Read implements [io.Reader].
func (s *stream) Read(p []byte) (n int, err error) {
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
