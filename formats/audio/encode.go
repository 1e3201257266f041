package audio

import (
	"encoding/binary"
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// EncodeWAV returns a recording as a 16-bit WAV file, at its own rate and with its own channels.
func EncodeWAV(sound *asset.Sound) ([]byte, error) {
	const valueSize, formatSize = 2, 16
	if sound.Decode == nil || sound.Frames > MaxWAVFrames {
		return nil, fmt.Errorf("%s is not a recording that a WAV file can hold", sound.Name)
	}
	values, err := sound.Decode()
	if err != nil {
		return nil, err
	}
	le, size, frameSize := binary.LittleEndian, uint32(valueSize*len(values)), valueSize*sound.Channels
	file := le.AppendUint32([]byte("RIFF"), size+wavHeaderSize-8)
	file = le.AppendUint32(append(file, "WAVEfmt "...), formatSize)
	file = le.AppendUint16(le.AppendUint16(file, codecPCM), uint16(sound.Channels))
	file = le.AppendUint32(le.AppendUint32(file, uint32(sound.Rate)), uint32(sound.Rate*frameSize))
	file = le.AppendUint16(le.AppendUint16(file, uint16(frameSize)), 8*valueSize)
	return binary.Append(le.AppendUint32(append(file, "data"...), size), le, values)
}
