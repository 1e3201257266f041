// Package meshopt decodes the buffer views of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
// Both are specified under https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0.
package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// Decode returns count elements of stride bytes each. The caller bounds their product. Mode and filter are as glTF
// spells them, and name is what errors call the data.
func Decode(name string, data []byte, mode, filter string, count, stride int) ([]byte, error) {
	c := cursor.New(name, "meshopt", data, 0)
	var out []byte
	switch isIndex := stride == 2 || stride == 4; {
	case mode == "ATTRIBUTES" && stride > 0 && stride%4 == 0 && stride <= maxStride:
		out = attributes(c, data, count, stride)
	case mode == "TRIANGLES" && isIndex && count%3 == 0:
		out = packIndices(triangles(c, data, count), stride)
	case mode == "INDICES" && isIndex:
		out = packIndices(sequence(c, count), stride)
	default:
		return nil, fmt.Errorf("%s: meshopt has no mode %q for %d elements of %d bytes", name, mode, count, stride)
	}
	if c.Err() != nil {
		return nil, c.Err()
	}
	if err := unfilter(out, filter, stride); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return out, nil
}

const (
	maxStride = 256
	// A block of elements holds at most so many, and so many bytes.
	blockElements, blockBytes = 256, 8192
	groupSize                 = 16
)

// version reads a stream's first byte, whose high half says what it holds.
func version(c *cursor.Reader, kind uint8) int {
	header := c.U8()
	if header&0xf0 != kind || header&0x0f > 1 {
		_ = c.Failf("it begins with %#x, not %#x or %#x", header, kind, kind+1)
	}
	return int(header & 1)
}

// attributes decodes vertices. A block holds each of their bytes in turn, as differences from the vertex before.
func attributes(c *cursor.Reader, data []byte, count, stride int) (out []byte) {
	v := version(c, 0xa0)
	tail := stride + v*stride/4
	if c.Count("bytes of tail", uint32(tail), 1); c.Err() != nil {
		return nil
	}
	// The stream ends with the vertex before the first and, from version 1, how each four bytes are differenced.
	last, channels := append([]byte(nil), data[len(data)-tail:][:stride]...), make([]byte, stride/4)
	copy(channels, data[len(data)-tail+stride:])
	perBlock := min(blockBytes/stride&^(groupSize-1), blockElements)
	// Even a block of zeros takes a byte for every four of the stride.
	if c.Count("blocks", uint32((count+perBlock-1)/perBlock), stride/4); c.Err() != nil {
		return nil
	}
	out = make([]byte, count*stride)
	plane := make([]byte, perBlock)
	for first := 0; first < count && c.Err() == nil; first += perBlock {
		n := min(perBlock, count-first)
		block, controls := out[first*stride:][:n*stride], make([]byte, stride/4)
		copy(controls, c.Bytes(v*stride/4))
		for k := range stride {
			readPlane(c, plane, n, v, controls[k/4]>>(k%4*2)&3)
			for i, b := range plane[:n] {
				block[i*stride+k] = b
			}
		}
		for at := 0; at < len(block); at += 4 {
			word := last[at%stride:][:4]
			accumulate(word, block[at:][:4], channels[at%stride/4])
			copy(block[at:], word)
		}
	}
	return out
}

// readPlane reads one byte of each of n elements. They come in groups, each packed to its own number of bits.
func readPlane(c *cursor.Reader, plane []byte, n, version int, control uint8) {
	const allZero, unpacked = 2, 3
	clear(plane)
	widths := [4]int{0, 2, 4, 8}
	switch {
	case control == allZero:
		return
	case control == unpacked:
		copy(plane, c.Bytes(n))
		return
	case version == 1:
		widths = [...][4]int{{0, 1, 2, 4}, {1, 2, 4, 8}}[control]
	}
	groups := (n + groupSize - 1) / groupSize
	headers := c.Bytes((groups + 3) / 4)
	for g := 0; g < groups && c.Err() == nil; g++ {
		width := widths[headers[g/4]>>(g%4*2)&3]
		packed, escape := c.Bytes(groupSize*width/8), byte(1<<width-1)
		for i := 0; i < groupSize && len(packed) > 0; i++ {
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8
			}
			b := packed[i*width/8] >> shift & escape
			if b == escape && width < 8 {
				b = c.U8()
			}
			plane[g*groupSize+i] = b
		}
	}
}

// accumulate applies a difference to four bytes: as four numbers, as two, or as one rotated mask.
func accumulate(word, delta []byte, channel uint8) {
	le := binary.LittleEndian
	switch channel & 3 {
	case 1:
		for i := 0; i < 4; i += 2 {
			le.PutUint16(word[i:], le.Uint16(word[i:])+unzigzag(le.Uint16(delta[i:])))
		}
	case 2:
		le.PutUint32(word, le.Uint32(word)^bits.RotateLeft32(le.Uint32(delta), -int(channel>>4)))
	default:
		for i := range word {
			word[i] += unzigzag(delta[i])
		}
	}
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
