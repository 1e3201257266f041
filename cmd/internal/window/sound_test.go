package window

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/systems/foley"
)

// countingSource renders 1, 2, 3 and so on.
type countingSource struct {
	ticks    int
	last     float32
	settings foley.Settings
}

func (c *countingSource) Listen()              { c.ticks++ }
func (c *countingSource) Set(s foley.Settings) { c.settings = s }

func (c *countingSource) Render(out []float32) {
	for i := range out {
		c.last++
		out[i] = c.last
	}
}

// mockDevice takes sound only when a test reads its stream.
type mockDevice struct {
	streams []io.Reader
	stopped bool
	failure error
}

func (d *mockDevice) Err() error { return d.failure }

func (d *mockDevice) Play(stream io.Reader) func() {
	d.streams = append(d.streams, stream)
	return func() { d.stopped = true }
}

// soundRig is a sound layer on a clock of its own.
type soundRig struct {
	*speaker
	Layer
	source countingSource
	now    time.Time
}

func newSoundRig(t *testing.T, present func() bool, open func() (device, error)) *soundRig {
	t.Setenv("CYCAD_SOUND", "")
	r := &soundRig{speaker: newSpeaker(present, open, time.Millisecond)}
	r.wake(0)
	r.Layer = soundThrough(r.speaker, &r.source, func() foley.Settings { return foley.Settings{Music: 0.5} }, func() time.Time { return r.now })
	return r
}

// run plays some seconds, in which a device, unless it is nil, takes sound. It returns how many of ten ticks a second were heard.
func (r *soundRig) run(seconds int, taker *mockDevice) int {
	before := r.source.ticks
	for range 10 * seconds {
		r.now = r.now.Add(time.Second / 10)
		if taker != nil && len(taker.streams) > 0 {
			_, _ = taker.streams[0].Read(nil)
		}
		r.Frame()
		r.Ticked()
	}
	return r.source.ticks - before
}

func (r *soundRig) wantNews(t *testing.T, want ...string) {
	t.Helper()
	if !slices.EqualFunc(r.news, want, func(err error, part string) bool { return strings.Contains(err.Error(), part) }) {
		t.Errorf("the player is told %q, want %q", r.news, want)
	}
}

func always() bool { return true }

func TestWithSoundOffNoDeviceIsLookedFor(t *testing.T) {
	t.Setenv("CYCAD_SOUND", "off")
	if layer := soundThrough(nil, &countingSource{}, foley.DefaultSettings, time.Now); layer.Frame != nil || layer.Ticked != nil {
		t.Errorf("the layer is %+v", layer)
	}
}

func TestADeviceThatFailsToOpenIsReportedOnce(t *testing.T) {
	r := newSoundRig(t, always, func() (device, error) { return nil, errors.New("no server") })
	<-r.opened
	if heard := r.run(20, nil); heard != 0 {
		t.Errorf("%d ticks were heard", heard)
	}
	r.wantNews(t, "no server")
}

func TestSoundStartsWhenALateDeviceAnswers(t *testing.T) {
	d, answer := &mockDevice{}, make(chan struct{})
	r := newSoundRig(t, always, func() (device, error) { <-answer; return d, nil })
	r.run(3, nil)
	r.wantNews(t)
	r.run(20, nil)
	close(answer)
	<-r.opened
	if heard := r.run(2, d); heard < 19 || len(d.streams) != 1 {
		t.Errorf("%d ticks were heard, in %d streams", heard, len(d.streams))
	}
	r.wantNews(t, "does not answer")
}

func TestTheDeviceIsNotOpenedUntilThereIsOne(t *testing.T) {
	d, plugged := &mockDevice{}, make(chan bool)
	r := newSoundRig(t, func() bool { return <-plugged }, func() (device, error) { return d, nil })
	plugged <- false
	plugged <- false
	r.run(2, nil)
	plugged <- true
	<-r.opened
	if heard := r.run(2, d); heard < 19 {
		t.Errorf("%d ticks were heard", heard)
	}
	r.wantNews(t, "plugged in")
}

func TestADeviceThatStallsComesBackAndOneThatIsLostIsReportedOnce(t *testing.T) {
	d := &mockDevice{}
	r := newSoundRig(t, always, func() (device, error) { return d, nil })
	<-r.opened
	r.run(1, d)
	if stalled, back := r.run(4, nil), r.run(1, d); stalled > 10 || back != 10 {
		t.Errorf("%d ticks were heard in the stall, and %d after it", stalled, back)
	}
	r.wantNews(t)
	d.failure = errors.New("unplugged")
	r.run(20, nil)
	r.wantNews(t, "was lost")
}

func TestTheStreamIsWholeHoweverItIsRead(t *testing.T) {
	d := &mockDevice{}
	layer := newSoundRig(t, always, func() (device, error) { return d, nil })
	<-layer.opened
	layer.Frame()
	layer.Ticked()
	layer.Frame()
	streams, listener := d.streams, layer.source
	if len(streams) != 1 || listener.ticks != 1 || listener.settings.Music != 0.5 {
		t.Fatalf("%d streams, and the listener is %+v", len(streams), listener)
	}
	data := make([]byte, 6000)
	for _, cut := range [][2]int{{0, 3}, {3, 2500}, {2500, 2501}, {2501, 6000}} {
		if n, err := streams[0].Read(data[cut[0]:cut[1]]); n != cut[1]-cut[0] || err != nil {
			t.Fatalf("read %d bytes: %v", n, err)
		}
	}
	for i := range len(data) / 4 {
		if got := math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])); got != float32(i+1) {
			t.Fatalf("value %d is %g", i+1, got)
		}
	}
	if allocations := testing.AllocsPerRun(3, func() { _, _ = streams[0].Read(data) }); allocations > 0 {
		t.Errorf("reading allocates %g times", allocations)
	}
	if err := layer.Close(); err != nil || !d.stopped {
		t.Errorf("closing: %v; stopped is %v", err, d.stopped)
	}
}
