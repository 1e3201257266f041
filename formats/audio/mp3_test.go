package audio_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/formats/audio"
	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

// The samples are from LAME 3.100 (lame -b 64 --add-id3v2 --tt sine): 6,400 frames of a sine of 64 frames
// at half of full scale, and half as loud again on the right.
func TestAnMP3HasItsTrueLengthAndStartsOnTime(t *testing.T) {
	for name, want := range map[string]struct{ rate, channels int }{"sine-mono.mp3": {44100, 1}, "sine-stereo.mp3": {22050, 2}} {
		sound := fixture.Must(audio.Parse(name, sample(name)))
		values := fixture.Must(sound.Decode())
		if sound.Rate != want.rate || sound.Channels != want.channels || sound.Frames != 6400 || len(values) != 6400*want.channels {
			t.Fatalf("%s: %+v with %d values", name, sound, len(values))
		}
		for i, value := range values {
			frame, channel := i/want.channels, i%want.channels
			if sine := 16384 * math.Sin(2*math.Pi*float64(frame)/64) / float64(channel+1); math.Abs(float64(value)-sine) > 1400 {
				t.Fatalf("%s: value %d is %d, want %.0f", name, i, value, sine)
			}
		}
	}
}

func TestAnMP3TagThatClaimsTooMuchIsRefused(t *testing.T) {
	fixture.WantError(t, parseAndDecode("bad.mp3", []byte("ID3\x04\x00\x00\x7f\x7f\x7f\x7f\xff\xfb\x50\xc4")), "bad.mp3", "no MPEG Layer III")
}

func FuzzMP3(f *testing.F) { fixture.Fuzz(f, sample("sine-mono.mp3")[:900], parseAndDecode) }
