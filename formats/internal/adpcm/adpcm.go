// Package adpcm decodes 4-bit IMA ADPCM in the blocks that WAV files and Trespasser both use.
package adpcm

import "encoding/binary"

// groupSize is the length, in bytes, of one channel's header, and of each run of its codes in stereo.
const groupSize = 4

var steps = [...]int32{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
	130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166,
	1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845,
	8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
}

// predictor is one channel's last value and the index of its step.
type predictor struct{ value, index int32 }

func (p *predictor) next(code byte) int16 {
	step := steps[p.index]
	change := step >> 3
	for bit := range 3 {
		if code&(4>>bit) != 0 {
			change += step >> bit
		}
	}
	if code&8 != 0 {
		change = -change
	}
	p.value = max(-32768, min(32767, p.value+change))
	p.index = max(0, min(int32(len(steps)-1), p.index+[...]int32{-1, -1, -1, -1, 2, 4, 6, 8}[code&7]))
	return int16(p.value)
}

// ValidBlock reports whether a block of this many bytes can hold 1 or 2 channels.
func ValidBlock(size, channels int) bool { return size > groupSize*channels }

// Frames returns the number of frames in so many bytes of blocks, the last of which may be short.
func Frames(size, blockSize, channels int) int {
	return size/blockSize*blockFrames(blockSize, channels) + blockFrames(size%blockSize, channels)
}

func blockFrames(size, channels int) int {
	switch codes := size - groupSize*channels; {
	case codes < 0:
		return 0
	case channels == 1:
		return 1 + 2*codes
	default:
		return 1 + codes/(groupSize*channels)*2*groupSize
	}
}

// Decode fills out with interleaved values, for as long as both it and the data last.
func Decode(out []int16, data []byte, blockSize, channels int) {
	for len(data) > 0 && len(out) > 0 {
		block := data[:min(blockSize, len(data))]
		frames := min(blockFrames(len(block), channels), len(out)/channels)
		if frames == 0 {
			return
		}
		for channel := range channels {
			header := block[groupSize*channel:]
			p := predictor{int32(int16(binary.LittleEndian.Uint16(header))), min(int32(header[2]), int32(len(steps)-1))}
			out[channel] = int16(p.value)
			for i := range frames - 1 {
				group, within := i/(2*groupSize), i%(2*groupSize)
				pair := block[groupSize*((group+1)*channels+channel)+within/2]
				out[(i+1)*channels+channel] = p.next(pair >> (4 * (i & 1)) & 15)
			}
		}
		data, out = data[len(block):], out[frames*channels:]
	}
}
