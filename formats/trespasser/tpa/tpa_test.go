package tpa_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"testing"

	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser/cau"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
)

func open(name string, data []byte) (*tpa.Pack, error) {
	return tpa.Open(name, bytes.NewReader(data), len(data))
}

func TestDemoPacks(t *testing.T) {
	type census struct{ bytes, stored, entries, pcm, stereo, subtitled, frames, records int }
	for name, want := range map[string]census{
		"Stream.tpa":  {1626229, 11, 11, 2, 3, 9, 1747964, 0},
		"ambient.tpa": {1617958, 26, 27, 18, 1, 0, 1308988, 0},
		"Menu.tpa":    {796505, 16, 16, 6, 4, 0, 784897, 0},
	} {
		data := fixture.Demo(t, name)
		pack := fixture.Must(open(name, data))
		got := census{bytes: len(data), stored: pack.Stored, entries: len(pack.Entries), records: len(pack.Records)}
		count := func(total *int, is bool) {
			if is {
				*total++
			}
		}
		for _, e := range pack.Entries {
			loose := fixture.Must(cau.Parse("cut.cau", data[e.Offset:][:e.Size]))
			count(&got.pcm, !e.ADPCM)
			count(&got.stereo, loose.Channels == 2)
			count(&got.subtitled, len(loose.Captions) > 0)
			got.frames += loose.Frames
			if (e.ID == 0xe45d5344 || e.ID == 0x98456eb1) && e.Offset != 527855 {
				t.Errorf("%08x is at %d", e.ID, e.Offset)
			}
		}
		if got != want {
			t.Errorf("%s: %+v, want %+v", name, got, want)
		}
	}
}

func entry(pack *tpa.Pack, name string) tpa.Entry {
	return pack.Entries[slices.IndexFunc(pack.Entries, func(e tpa.Entry) bool { return e.ID == tpa.Identifier(name) })]
}

func TestDemoSounds(t *testing.T) {
	type facts struct {
		id                             uint32
		offset, size                   int
		adpcm                          bool
		rate, channels, frames, stored int
		crc                            uint32
	}
	for _, c := range []struct {
		pack, name   string
		want         facts
		first, later []int16
	}{
		{"Stream", "VA80", facts{0x17430d1c, 130073, 98058, false, 22050, 1, 48986, 48986, 0xe3e1b894},
			[]int16{-142, -1038, -816, -839, -730, -884, -777, -858}, []int16{12481, 9757, 6574, 1932}},
		{"Stream", "VH116", facts{0x626c2012, 623974, 121043, true, 22050, 1, 240919, 240918, 0x2a02c693},
			[]int16{21, 28, 44, 38, 36, 26, 41, 27}, []int16{199, 240, 267, 252}},
		{"Stream", "VH54", facts{0xaa518cc7, 251282, 372692, true, 22050, 2, 371201, 371198, 0x1c8c31a3},
			[]int16{0, -1, 1, 0, 0, 0, 0, 1}, []int16{0, 0, 0, 0}},
		{"Stream", "MISSING", facts{0xf0a07bd9, 640, 22156, true, 22050, 2, 22051, 22043, 0xe3317753},
			[]int16{0, 0, 11, 11, 41, 41, 104, 104}, []int16{13009, 12847, 9917, 10201}},
		{"ambient", "AMB-PV-B10", facts{0xc818d94c, 18108, 9816, true, 11025, 1, 19491, 19490, 0xa4616f04},
			[]int16{-36, -47, -57, -35, -7, -25, -42, -27}, []int16{-1072, -2714, -1072, 1274}},
		{"ambient", "AMB-PV-B14 DOPL", facts{0xd7cfce16, 438695, 61764, false, 11025, 2, 15432, 15432, 0xb897297d}, nil, nil},
		{"Menu", "DINO - TREX FOOT", facts{0x15e936b2, 369680, 13846, true, 22050, 1, 27524, 27522, 0x09ac8198},
			[]int16{7, 18, 48, 111, 247, 266, 249, 297}, []int16{5630, 7917, 6671, 4025}},
	} {
		pack := fixture.Must(open(c.pack, fixture.Demo(t, c.pack+".tpa")))
		e, values := entry(pack, c.name), fixture.Must(pack.Sound(c.name).Decode())
		crc := crc32.ChecksumIEEE(fixture.Must(binary.Append(nil, binary.LittleEndian, values)))
		if got := (facts{e.ID, e.Offset, e.Size, e.ADPCM, e.Rate, e.Channels, e.Frames, e.StoredFrames(), crc}); got != c.want {
			t.Errorf("%s: %+v, want %+v", c.name, got, c.want)
		}
		if first, later := values[:len(c.first)], values[1000*e.Channels:][:len(c.later)]; !slices.Equal(first, c.first) || !slices.Equal(later, c.later) {
			t.Errorf("%s begins %v and goes on %v", c.name, first, later)
		}
	}
}

func TestDemoCaptions(t *testing.T) {
	pack := fixture.Must(open("Stream.tpa", fixture.Demo(t, "Stream.tpa")))
	// The data's offset, then each caption's tenths of a second and letters.
	for name, want := range map[string][]int{
		"VA80": {86, 24, 33}, "VH116": {171, 20, 13, 42, 46, 42, 49}, "VH54": {220, 24, 0, 44, 67, 34, 54, 18, 31},
	} {
		got := []int{entry(pack, name).DataOffset}
		for _, caption := range pack.Sound(name).Captions {
			got = append(got, int(math.Round(10*caption.Seconds)), len(caption.Text))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}

// effects is a pack whose one record has a hit and a slide, and rubbish in the slot between.
func effects() []byte {
	thud, nan := tpa.Identifier(`Fx\Thud`), float32(math.NaN())
	transfer := fixture.Words[float32](1, 0.2, 0.8, 0.1, 0.1, -0.2, 0.4, -0.3, 1, 0.05)
	record := slices.Concat(
		fixture.Words[uint32](0x3a5a97ab, 0x58720c6f, 0x81), fixture.Words[float32](0.25, 0), fixture.Words(thud, 7, thud),
		transfer, fixture.Words(slices.Repeat([]float32{nan}, 10)...), transfer,
	)
	return fixture.Pack(fixture.ADPCMSound(), []uint32{thud, tpa.Identifier("other")}, record)
}

func TestCollisionTable(t *testing.T) {
	pack := fixture.Must(open("Effects.tpa", effects()))
	c := pack.Collision("terrain - DIRT", "ANNE-FOOT")
	if c == nil || c != pack.Collision("Anne-Foot", "Terrain - Dirt") || c.Interval != 0.25 || len(c.Hits) != 1 || c.Slide == nil {
		t.Fatalf("the record is %+v", c)
	}
	if c.Hits[0].Sound != pack.Sound("fx/thud") || pack.Sound("absent") != nil || pack.Collision("ANNE-FOOT", "WATER") != nil {
		t.Error("a name finds the wrong thing")
	}
	if gain, rate, starts := c.Hits[0].Respond(10); math.Abs(gain+14.667) > 1e-3 || math.Abs(rate-0.975) > 1e-3 || !starts {
		t.Errorf("10 J gives %.3f dB at a rate of %.3f", gain, rate)
	}
	if gain, _, _ := c.Slide.Respond(10); math.Abs(gain+20) > 1e-3 || math.Abs(c.Slide.Near-3.0103) > 1e-6 {
		t.Errorf("a slide of 10 J gives %.3f dB out to %g m", gain, c.Slide.Near)
	}
	if _, _, starts := c.Hits[0].Respond(0.11); starts {
		t.Error("a hit below the threshold plays")
	}
}

func TestDamageIsRefused(t *testing.T) { fixture.RefusesDamage(t, effects(), open) }

func FuzzOpen(f *testing.F) {
	fixture.Fuzz(f, effects(), func(name string, data []byte) error {
		pack, err := open(name, data)
		if err != nil {
			return err
		}
		pack.Collision("ANNE-FOOT", "Terrain - Dirt")
		if sound := pack.Sound("other"); sound != nil {
			_, err = sound.Decode()
		}
		return err
	})
}
