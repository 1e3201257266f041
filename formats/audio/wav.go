package audio

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/adpcm"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// The codecs of a WAV file.
const (
	codecPCM        = 1
	codecFloat      = 3
	codecIMA        = 0x11
	codecExtensible = 0xFFFE // the true one follows
)

// wavFormat is the "fmt " chunk.
type wavFormat struct{ codec, channels, rate, blockSize, bits int }

func parseWAV(name string, data []byte) (*asset.Sound, error) {
	r := cursor.New(name, "WAV", data, 0)
	r.Skip(8)
	if form := r.Bytes(4); string(form) != "WAVE" {
		return nil, r.Failf("this RIFF file holds %q, not a sound", form)
	}
	var format *wavFormat
	for r.Left() > 0 {
		switch id, size := string(r.Bytes(4)), int(r.U32()); {
		case id == "fmt ":
			base := r.Offset()
			read, err := parseWAVFormat(cursor.New(name, "WAV format", r.Bytes(size), base))
			if err != nil {
				return nil, err
			}
			format = &read
			r.Skip(size & 1)
		case id == "data" && format == nil:
			return nil, r.Failf("the data comes before its format")
		case id == "data" && r.Err() == nil:
			// A program that writes to a pipe cannot know the size, and gives a huge one.
			return format.sound(name, r.Bytes(min(size, r.Left())))
		default:
			r.Skip(size + size&1)
		}
	}
	return nil, r.Failf("there is no data chunk")
}

func parseWAVFormat(r *cursor.Reader) (wavFormat, error) {
	f := wavFormat{codec: int(r.U16()), channels: int(r.U16()), rate: int(r.U32())}
	r.Skip(4)
	f.blockSize, f.bits = int(r.U16()), int(r.U16())
	if f.codec == codecExtensible {
		r.Skip(8)
		f.codec = int(r.U16())
	}
	if err := checkFormat(f.rate, f.channels); err != nil {
		return f, r.Failf("%v", err)
	}
	switch {
	case f.codec == codecPCM && f.bits%8 == 0 && f.bits >= 8 && f.bits <= 32:
	case f.codec == codecFloat && (f.bits == 32 || f.bits == 64):
	case f.codec == codecIMA && f.bits == 4 && adpcm.ValidBlock(f.blockSize, f.channels):
	default:
		return f, r.Failf("codec %#x with %d bits is not read; save it as PCM, float or IMA ADPCM", f.codec, f.bits)
	}
	return f, r.Err()
}

func (f wavFormat) sound(name string, data []byte) (*asset.Sound, error) {
	frames := 8 * len(data) / (f.bits * f.channels)
	if f.codec == codecIMA {
		frames = adpcm.Frames(len(data), f.blockSize, f.channels)
	}
	if err := checkLength(int64(frames), f.channels); err != nil {
		return nil, fmt.Errorf("%s: WAV data: %w", name, err)
	}
	decode := func() ([]int16, error) {
		out := make([]int16, frames*f.channels)
		if f.codec == codecIMA {
			adpcm.Decode(out, data, f.blockSize, f.channels)
			return out, nil
		}
		for i := range out {
			out[i] = f.value(data[i*f.bits/8:])
		}
		return out, nil
	}
	return &asset.Sound{Name: name, Rate: f.rate, Channels: f.channels, Frames: frames, Decode: decode}, nil
}

func (f wavFormat) value(b []byte) int16 {
	switch {
	case f.codec == codecFloat && f.bits == 64:
		return quantise(math.Float64frombits(binary.LittleEndian.Uint64(b)))
	case f.codec == codecFloat:
		return quantise(float64(math.Float32frombits(binary.LittleEndian.Uint32(b))))
	case f.bits == 8:
		return (int16(b[0]) - 128) << 8
	default:
		return int16(binary.LittleEndian.Uint16(b[f.bits/8-2:]))
	}
}
