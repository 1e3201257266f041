package audio_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/mewkiz/flac"
	"github.com/mewkiz/flac/frame"
	"github.com/mewkiz/flac/meta"

	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/audio"
	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

const flacFrames = 32

// stereoFLAC returns a ramp that rises on the left and falls on the right, by 100 a frame at 16 bits.
func stereoFLAC(tb testing.TB, depth uint8, statedFrames uint64) []byte {
	tb.Helper()
	var file bytes.Buffer
	info := &meta.StreamInfo{BlockSizeMin: flacFrames, BlockSizeMax: flacFrames, SampleRate: 44100, NChannels: 2, BitsPerSample: depth, NSamples: statedFrames}
	block := &frame.Frame{Header: frame.Header{HasFixedBlockSize: true, BlockSize: flacFrames, SampleRate: 44100, Channels: frame.ChannelsLR, BitsPerSample: depth}}
	for _, slope := range []int32{100, -100} {
		channel := &frame.Subframe{SubHeader: frame.SubHeader{Pred: frame.PredVerbatim}, NSamples: flacFrames}
		for i := range int32(flacFrames) {
			channel.Samples = append(channel.Samples, i*slope<<(depth-16))
		}
		block.Subframes = append(block.Subframes, channel)
	}
	encoder, err := flac.NewEncoder(&file, info)
	if err == nil {
		err = encoder.WriteFrame(block)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func TestFLAC(t *testing.T) {
	for _, data := range [][]byte{stereoFLAC(t, 16, flacFrames), stereoFLAC(t, 24, flacFrames), stereoFLAC(t, 16, 0)} {
		sound, err := audio.Parse("ramp.flac", data)
		if err != nil {
			t.Fatal(err)
		}
		values, err := sound.Decode()
		if err != nil || sound.Rate != 44100 || sound.Frames != flacFrames || !slices.Equal(values[:6], []int16{0, 0, 100, -100, 200, -200}) {
			t.Errorf("got %+v, %v and %v", sound, values, err)
		}
	}
	damaged := stereoFLAC(t, 16, flacFrames)
	damaged[len(damaged)-9]++
	fixture.WantError(t, parseAndDecode("a.flac", damaged), "a.flac: FLAC: it is damaged at frame 0")
	fixture.WantError(t, parseAndDecode("a.flac", stereoFLAC(t, 16, 1000)), "declares 2000 values, but holds 64")
	fixture.WantError(t, parseAndDecode("a.flac", stereoFLAC(t, 16, 1<<35)), "over the limit")
}

func FuzzFLAC(f *testing.F) { fixture.Fuzz(f, stereoFLAC(f, 16, flacFrames), parseAndDecode) }

// silentFLAC returns mono blocks of 65,535 frames, in a file that does not state its length.
func silentFLAC(t *testing.T, blocks int) []byte {
	t.Helper()
	const frames = math.MaxUint16
	var file bytes.Buffer
	encoder := fixture.Must(flac.NewEncoder(&file, &meta.StreamInfo{BlockSizeMin: frames, BlockSizeMax: frames, SampleRate: 44100, NChannels: 1, BitsPerSample: 16}))
	headerSize := file.Len()
	if err := encoder.WriteFrame(&frame.Frame{
		Header:    frame.Header{HasFixedBlockSize: true, BlockSize: frames, SampleRate: 44100, Channels: frame.ChannelsMono, BitsPerSample: 16},
		Subframes: []*frame.Subframe{{SubHeader: frame.SubHeader{Pred: frame.PredConstant}, NSamples: frames, Samples: make([]int32, frames)}},
	}); err != nil {
		t.Fatal(err)
	}
	return slices.Concat(file.Bytes()[:headerSize], bytes.Repeat(file.Bytes()[headerSize:], blocks))
}

func TestALongFLACOfNoStatedLength(t *testing.T) {
	const blocks = 70
	sound := fixture.Must(audio.Parse("a.flac", silentFLAC(t, blocks)))
	if values := fixture.Must(sound.Decode()); sound.Frames != blocks*math.MaxUint16 || len(values) != sound.Frames {
		t.Errorf("it has %d frames and %d values", sound.Frames, len(values))
	}
	if testenv.IsLong() {
		fixture.WantError(t, parseAndDecode("a.flac", silentFLAC(t, 4097)), "a.flac", "past the limit")
	}
}
