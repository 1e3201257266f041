package window

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/systems/foley"
)

// countingEars renders 1, 2, 3 and so on.
type countingEars struct {
	ticks    int
	last     float32
	settings foley.Settings
}

func (c *countingEars) Listen()              { c.ticks++ }
func (c *countingEars) Set(s foley.Settings) { c.settings = s }

func (c *countingEars) Render(out []float32) {
	for i := range out {
		c.last++
		out[i] = c.last
	}
}

func TestWithoutADeviceTheLayerDoesNothing(t *testing.T) {
	absent, opened := errors.New("no device"), 0
	open := func() (speaker, error) { opened++; return nil, absent }
	for setting, want := range map[string]error{"": absent, "off": nil} {
		t.Setenv("CYCAD_SOUND", setting)
		layer, err := soundThrough(open, &countingEars{}, foley.DefaultSettings)
		if !errors.Is(err, want) || layer.Frame != nil || layer.Ticked != nil {
			t.Errorf("with %q: %v and %+v", setting, err, layer)
		}
	}
	if opened != 1 {
		t.Errorf("the device was looked for %d times", opened)
	}
	ready := make(chan struct{})
	if awaitDevice(ready, func() error { return nil }, 0) == nil {
		t.Error("a device that never answers counts as open")
	}
	close(ready)
	if err := awaitDevice(ready, func() error { return absent }, deviceTimeout); !errors.Is(err, absent) {
		t.Errorf("a device that failed in the background gives %v", err)
	}
}

func TestTheStreamIsWholeHoweverItIsRead(t *testing.T) {
	t.Setenv("CYCAD_SOUND", "")
	var streams []io.Reader
	stopped, listener := false, &countingEars{}
	play := func(stream io.Reader) func() {
		streams = append(streams, stream)
		return func() { stopped = true }
	}
	layer, err := soundThrough(func() (speaker, error) { return play, nil }, listener, func() foley.Settings { return foley.Settings{Music: 0.5} })
	if err != nil {
		t.Fatal(err)
	}
	layer.Frame()
	layer.Ticked()
	layer.Frame()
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
	if err := layer.Close(); err != nil || !stopped {
		t.Errorf("closing: %v; stopped is %v", err, stopped)
	}
}
