package audio_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/formats/audio"
	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func sample(name string) []byte { return fixture.Must(os.ReadFile(filepath.Join("testdata", name))) }

// The samples are from SoX: sox -n -r 8000 -c 2 FILE synth SECONDS sine 500 vol 0.5.
func TestFilesOfAnotherProgram(t *testing.T) {
	for name, frames := range map[string]int{"sine.ogg": 2000, "sine-adpcm.wav": 2020, "sine-24.wav": 400} {
		sound := fixture.Must(audio.Parse(name, sample(name)))
		values := fixture.Must(sound.Decode())
		if sound.Rate != 8000 || sound.Channels != 2 || sound.Frames != frames || len(values) != 2*frames {
			t.Fatalf("%s: %+v with %d values", name, sound, len(values))
		}
		for i := 200; i < len(values)-400; i++ {
			if want := 16384 * math.Sin(2*math.Pi*float64(i/2)/16); math.Abs(float64(values[i])-want) > 2000 {
				t.Fatalf("%s: value %d is %d, want %.0f", name, i, values[i], want)
			}
		}
	}
}

func wav(codec, channels, bits uint32, data []byte) []byte {
	return slices.Concat(
		[]byte("RIFF\xff\xff\xff\xffWAVELIST\x03\x00\x00\x00odd\x00fmt "), fixture.Words(16, codec|channels<<16, 8000, 0, 4|bits<<16),
		[]byte("data\xff\xff\xff\xff"), data,
	)
}

func TestEachKindOfWAV(t *testing.T) {
	var written bytes.Buffer
	if err := audio.WriteWAV(&written, 48000, 1, bytes.NewReader(audio.AppendPCM(nil, []float32{0.5, -2}))); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"written": written.Bytes(), "8 bits": wav(1, 1, 8, []byte{192, 0}),
		"32 bits": wav(1, 2, 32, fixture.Words[uint32](1<<30, 1<<31)), "float": wav(3, 1, 32, fixture.Words[float32](0.5, -9)),
	} {
		if values := fixture.Must(fixture.Must(audio.Parse(name, data)).Decode()); !slices.Equal(values, []int16{16384, -32768}) {
			t.Errorf("%s: %v", name, values)
		}
	}
}

func TestWhatIsNotReadIsExplained(t *testing.T) {
	for words, data := range map[string][]byte{
		"not a WAV": []byte("FORM"), "mono or stereo": wav(1, 6, 16, nil), "save it as PCM": wav(0x55, 2, 0, nil),
		"Opus": []byte("OggS OpusHead"), "no data": wav(1, 1, 16, nil)[:48], "Ogg Vorbis": sample("sine.ogg")[:50],
	} {
		_, err := audio.Parse("bad.bin", data)
		fixture.WantError(t, err, "bad.bin", words)
	}
}

func parseAndDecode(name string, data []byte) error {
	sound, err := audio.Parse(name, data)
	if err == nil {
		_, err = sound.Decode()
	}
	return err
}

func FuzzWAV(f *testing.F) { fixture.Fuzz(f, sample("sine-adpcm.wav")[:100], parseAndDecode) }

func TestAnOggCutAnywhereNeverPanics(t *testing.T) {
	data := sample("sine.ogg")
	for length := 0; length < len(data); length += 61 {
		if err := parseAndDecode("cut.ogg", data[:length]); err != nil {
			fixture.WantError(t, err, "cut.ogg")
		}
	}
}

// resealed gives each page of an Ogg stream the checksum of what it now holds.
func resealed(data []byte) []byte {
	const sumAt, segmentsAt, polynomial = 22, 26, 0x04c11db7
	data = slices.Clone(data)
	for rest := data; len(rest) > segmentsAt && len(rest) > segmentsAt+int(rest[segmentsAt]); {
		size := segmentsAt + 1 + int(rest[segmentsAt])
		for _, length := range rest[segmentsAt+1 : size] {
			size += int(length)
		}
		page, sum := rest[:min(size, len(rest))], uint32(0)
		clear(page[sumAt:][:4])
		for _, b := range page {
			sum ^= uint32(b) << 24
			for range 8 {
				sum = sum<<1 ^ polynomial*(sum>>31)
			}
		}
		binary.LittleEndian.PutUint32(page[sumAt:], sum)
		rest = rest[len(page):]
	}
	return data
}

func TestAnOggThatAsksForGigabytesIsRefused(t *testing.T) {
	good := sample("sine.ogg")
	comments := bytes.Index(good, []byte("\x03vorbis")) + 7
	for want, at := range map[string]int{
		"comments":  comments + 4 + int(binary.LittleEndian.Uint32(good[comments:])),
		"codebooks": bytes.Index(good, []byte("BCV")) + 4,
	} {
		bad := slices.Clone(good)
		copy(bad[at:], "\xff\xff\xff\xff")
		fixture.WantError(t, parseAndDecode("bad.ogg", resealed(bad)), "bad.ogg", want)
	}
	if !bytes.Equal(resealed(good), good) {
		t.Error("the test's checksums are not Ogg's")
	}
}

func FuzzOgg(f *testing.F) {
	fixture.Fuzz(f, sample("sine.ogg"), func(name string, data []byte) error { return parseAndDecode(name, resealed(data)) })
}

func TestAnOggHeaderThatNeverEndsIsRefused(t *testing.T) {
	const firstPage, flagsAt = 58, 5
	page := slices.Concat([]byte("OggS"), make([]byte, 22), bytes.Repeat([]byte{255}, 256), make([]byte, 255*255))
	data := slices.Concat(sample("sine.ogg")[:firstPage], bytes.Repeat(page, 520))
	for at := firstPage + len(page); at < len(data); at += len(page) {
		data[at+flagsAt] = 1 // it goes on with the packet
	}
	fixture.WantError(t, parseAndDecode("long.ogg", data), "long.ogg", "header 2 is over the limit")
}
