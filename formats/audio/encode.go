package audio

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// MaxWAVFrames is the longest stereo recording that fits a WAV file's 32-bit sizes.
const MaxWAVFrames = (math.MaxUint32 - wavHeaderSize) / 4

// Sizes in a file that is written, in bytes.
const wavHeaderSize, valueSize = 44, 2

// AppendPCM appends values from -1 to 1 as the 16-bit data that [WriteWAV] takes.
func AppendPCM(data []byte, values []float32) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint16(data, uint16(quantise(float64(v))))
	}
	return data
}

// WriteWAV writes a 16-bit stereo file of so many frames, which it copies from data.
func WriteWAV(w io.Writer, rate int, frames int64, data io.Reader) error {
	const channels = 2
	if frames > MaxWAVFrames {
		return fmt.Errorf("a WAV file holds at most %d frames, not %d", MaxWAVFrames, frames)
	}
	if _, err := w.Write(wavHeader(rate, channels, frames)); err != nil {
		return err
	}
	_, err := io.CopyN(w, data, frames*channels*valueSize)
	return err
}

// EncodeWAV returns a recording as a 16-bit WAV file, at its own rate and with its own channels.
func EncodeWAV(sound *asset.Sound) ([]byte, error) {
	if sound.Decode == nil || sound.Frames > MaxWAVFrames {
		return nil, fmt.Errorf("%s is not a recording that a WAV file can hold", sound.Name)
	}
	values, err := sound.Decode()
	if err != nil {
		return nil, err
	}
	return binary.Append(wavHeader(sound.Rate, sound.Channels, int64(len(values)/sound.Channels)), binary.LittleEndian, values)
}

// wavHeader returns all of a 16-bit file that comes before its values.
func wavHeader(rate, channels int, frames int64) []byte {
	const formatSize = 16
	le, frameSize := binary.LittleEndian, valueSize*channels
	size := uint32(frames * int64(frameSize))
	header := le.AppendUint32([]byte("RIFF"), size+wavHeaderSize-8)
	header = le.AppendUint32(append(header, "WAVEfmt "...), formatSize)
	header = le.AppendUint16(le.AppendUint16(header, codecPCM), uint16(channels))
	header = le.AppendUint32(le.AppendUint32(header, uint32(rate)), uint32(rate*frameSize))
	header = le.AppendUint16(le.AppendUint16(header, uint16(frameSize)), 8*valueSize)
	return le.AppendUint32(append(header, "data"...), size)
}
