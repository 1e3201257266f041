package window

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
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
	// devicePatience is how long a device may be silent, as it starts or later, before the player is told.
	// A wireless headset takes some seconds to wake.
	devicePatience = 6 * time.Second
	// deviceSearch is the time between looks for a device, while there is none.
	deviceSearch = time.Second
)

// device is an open sound device.
type device interface {
	// Play plays a stream of frames until it is stopped.
	Play(stream io.Reader) (stop func())
	// Err returns what has ended the device for good, or nil.
	Err() error
}

// speaker is the sound device through all that may befall it. Oto itself follows a change of device, and rides out
// a short loss. But a process may open it only once, so what it gives up on is final.
type speaker struct {
	// present reports whether it is worth opening the device yet, and open does so. Both may take long.
	present func() bool
	open    func() (device, error)
	search  time.Duration

	start sync.Once
	// opened is closed once device and failure are set.
	opened  chan struct{}
	device  device
	failure error
	// absent is set while there is no device to open.
	absent atomic.Bool

	// waited is how long sound has been wanted and not taken, and told what the player has heard of.
	waited time.Duration
	told   map[string]bool
	news   []error
}

var theSpeaker = newSpeaker(soundDevicePresent, openDevice, deviceSearch)

func newSpeaker(present func() bool, open func() (device, error), search time.Duration) *speaker {
	return &speaker{present: present, open: open, search: search, opened: make(chan struct{}), told: map[string]bool{}}
}

// wake starts to open the device, for as long as that takes. The first call waits a while for it.
func (s *speaker) wake(wait time.Duration) {
	s.start.Do(func() {
		go func() {
			defer close(s.opened)
			for !s.present() {
				s.absent.Store(true)
				time.Sleep(s.search)
			}
			s.absent.Store(false)
			s.device, s.failure = s.open()
		}()
		select {
		case <-s.opened:
		case <-time.After(wait):
		}
	})
}

// working returns the device, or nil while it is not open and once it has failed.
func (s *speaker) working() device {
	select {
	case <-s.opened:
	default:
		return nil
	}
	if s.failure != nil {
		s.tell("failed", fmt.Errorf("the sound device did not open, and there will be no sound until the game is started again\n%w", s.failure))
		return nil
	}
	if err := s.device.Err(); err != nil {
		s.failure = err
		s.tell("failed", fmt.Errorf("the sound device was lost, and there will be no sound until the game is started again\n%w", err))
		return nil
	}
	return s.device
}

// note hears whether the device took any sound in a frame of some length.
func (s *speaker) note(took bool, elapsed time.Duration) {
	s.waited += elapsed
	if took {
		s.waited = 0
	}
	switch {
	case s.told["failed"]:
	case s.absent.Load():
		s.tell("absent", errors.New("there is no sound device; sound will start when one is plugged in"))
	case s.waited > devicePatience:
		s.tell("silent", errors.New("the sound device does not answer; sound will start when it does"))
	}
}

// tell keeps news for the player, unless there has been some of its kind.
func (s *speaker) tell(kind string, news error) {
	if !s.told[kind] {
		s.told[kind], s.news = true, append(s.news, news)
	}
}

type otoDevice struct{ *oto.Context }

func openDevice() (device, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: foley.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: deviceBuffer, ApplicationName: "Cycad",
	})
	if err != nil {
		return nil, err
	}
	<-ready // only then is it known whether there is a device
	return otoDevice{context}, context.Err()
}

func (d otoDevice) Play(stream io.Reader) func() {
	player := d.NewPlayer(stream)
	player.SetBufferSize(frameSize * int(foley.Rate*streamBuffer/time.Second))
	player.Play()
	return player.PauseAndStopReading
}
