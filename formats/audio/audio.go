// Package audio reads WAV, Ogg Vorbis, MP3, FLAC and .cau files, and writes WAV.
package audio

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/cau"
)

const (
	// Rates are in frames a second.
	lowestRate, highestRate = 1000, 384_000
	// maxValues bounds a decoded sound, at some 45 minutes of stereo at 48 kHz.
	maxValues = 1 << 28
)

// Extensions lists the endings of the names of the files that [Parse] reads.
func Extensions() []string { return []string{".ogg", ".wav", ".cau", ".mp3", ".flac"} }

// UnreadExtensions lists the endings of common sound files that [Parse] does not read.
func UnreadExtensions() []string {
	return []string{".aac", ".aif", ".aiff", ".au", ".caf", ".m4a", ".mid", ".midi", ".mp2", ".oga", ".opus", ".webm", ".wma"}
}

// Parse reads a sound's header, going by its content and not its name. The sound keeps data, to decode it when asked.
func Parse(name string, data []byte) (*asset.Sound, error) {
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		return parseWAV(name, data)
	case bytes.HasPrefix(data, []byte("OggS")):
		return parseOgg(name, data)
	case bytes.HasPrefix(data, []byte(cau.Magic)):
		return cau.Parse(name, data)
	case bytes.HasPrefix(data, []byte("fLaC")):
		return parseFLAC(name, data)
	case isMP3(data):
		return parseMP3(name, data)
	}
	return nil, fmt.Errorf("%s: offset 0: this is not a WAV, Ogg Vorbis, MP3, FLAC or .cau file: it begins with %q", name, data[:min(4, len(data))])
}

// explain names the file and format in an error, and makes one of a panic: the decoders trust indices that they read.
func explain(name, format string, err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("it is damaged: %v", fault)
	}
	if *err != nil {
		*err = fmt.Errorf("%s: %s: %w", name, format, *err)
	}
}

func checkFormat(rate, channels int) error {
	if channels != 1 && channels != 2 {
		return fmt.Errorf("it has %d channels; save it as mono or stereo", channels)
	}
	if rate < lowestRate || rate > highestRate {
		return fmt.Errorf("its rate of %d Hz is not from %d to %d", rate, lowestRate, highestRate)
	}
	return nil
}

func checkLength(frames int64, channels int) error {
	if limit := int64(maxValues / channels); frames < 0 || frames > limit {
		return fmt.Errorf("its %d frames are over the limit of %d", frames, limit)
	}
	return nil
}

// reserve makes room for all the values that a header states, once the file has shown that it holds many.
// Until then the length is only a claim. Growing by appends to the end would take over twice the memory.
func reserve(values []int16, stated int) []int16 {
	const trusted = 1 << 22 // values
	if len(values) < trusted {
		return values
	}
	return slices.Grow(values, max(0, stated-len(values)))
}

// quantise turns a value from -1 to 1 into 16 bits. What is not a number is silence.
func quantise(v float64) int16 {
	if math.IsNaN(v) {
		return 0
	}
	return int16(max(math.MinInt16, min(math.MaxInt16, math.Round(v*-math.MinInt16))))
}
