package cau_test

import (
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser/cau"
)

func TestADPCMIsPaddedAndHasCaptions(t *testing.T) {
	sound := fixture.Must(cau.Parse("a.cau", fixture.ADPCMSound().Bytes()))
	values := fixture.Must(sound.Decode())
	if want := []int16{21, 28, 44, 38, 36, 26, 41, 27}; len(values) != 10 || !slices.Equal(values[:8], want) || values[9] != 0 {
		t.Errorf("values = %v", values)
	}
	if want := []asset.Caption{{Seconds: 1}, {Text: "café\nline…", Seconds: 1}}; !slices.Equal(sound.Captions, want) {
		t.Errorf("captions = %v", sound.Captions)
	}
}

func TestOldEightBitPCM(t *testing.T) {
	old := fixture.Sound{Version: 100, BlockSize: 1, DecodedSize: 4, Rate: 8000, Bits: 8, Channels: 2, Captions: []string{"x"}, Data: []byte{128, 0, 255, 129}}
	sound := fixture.Must(cau.Parse("a.cau", old.Bytes()))
	if values := fixture.Must(sound.Decode()); sound.Frames != 2 || sound.Captions != nil || !slices.Equal(values, []int16{0, -32768, 32512, 256}) {
		t.Errorf("%+v has %v", sound, values)
	}
}

func TestWhatCannotBePlayedIsRefused(t *testing.T) {
	fixture.RefusesDamage(t, fixture.ADPCMSound().Bytes(), cau.Parse)
	for word, change := range map[string]func(*fixture.Sound){
		"version":  func(s *fixture.Sound) { s.Version = 111 },
		"codec":    func(s *fixture.Sound) { s.Codec = 2 },
		"bits":     func(s *fixture.Sound) { s.Bits = 8 },
		"channels": func(s *fixture.Sound) { s.Channels = 0 },
		"rate":     func(s *fixture.Sound) { s.Rate = 0 },
		"block":    func(s *fixture.Sound) { s.BlockSize = 0 },
		"declares": func(s *fixture.Sound) { s.DecodedSize = 1 << 31 },
	} {
		sound := fixture.ADPCMSound()
		change(&sound)
		_, err := cau.Parse("bad.cau", sound.Bytes())
		fixture.WantError(t, err, "bad.cau", word)
	}
}

func FuzzParse(f *testing.F) {
	fixture.Fuzz(f, fixture.ADPCMSound().Bytes(), func(name string, data []byte) error {
		sound, err := cau.Parse(name, data)
		if err == nil {
			_, err = sound.Decode()
		}
		return err
	})
}

func TestADPCMPastTheLimitOfValuesIsRefused(t *testing.T) {
	const dataSizeAt, size = 16, 200 << 20
	header := fixture.ADPCMSound().Bytes()
	copy(header[dataSizeAt:], fixture.Words[uint32](size, 2*(1<<28+1)))
	_, err := cau.ParseHeader("long.cau", header, 0, 2*size)
	fixture.WantError(t, err, "long.cau", "268435457 frames are over the limit")
}
