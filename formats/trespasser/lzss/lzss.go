// Package lzss expands the two kinds of packed file that Trespasser uses: Microsoft's SZDD,
// which holds retail .grf and .spp files, and .spz.
package lzss

import (
	"bytes"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

const (
	signature = "SZDD\x88\xF0\x27\x33"
	method    = 'A'
	ringSize  = 4096
	// shortestCopy is the length that a copy's four length bits count up from.
	shortestCopy = 3
	// bestRatio bounds the output for a byte of input: a copy of two bytes gives at most 18.
	bestRatio = 9
	// maxSize is the most bytes that a file may expand to.
	maxSize = 512 << 20
)

// IsSZDD reports whether data begins like an SZDD file.
func IsSZDD(data []byte) bool { return bytes.HasPrefix(data, []byte(signature)) }

// ExpandSZDD unpacks an SZDD file. The name is for errors.
func ExpandSZDD(name string, data []byte) ([]byte, error) {
	r := cursor.New(name, "SZDD stream", data, 0)
	if !IsSZDD(data) {
		return nil, r.Failf("this is not an SZDD file: the signature is missing")
	}
	r.Skip(len(signature))
	if m := r.U8(); m != method {
		return nil, r.Failf("packing method %#x is unknown", m)
	}
	r.Skip(1) // the last letter of the original name
	return expand(r, ' ', ringSize-16)
}

// ExpandSPZ unpacks a .spz file. The name is for errors.
func ExpandSPZ(name string, data []byte) ([]byte, error) {
	return expand(cursor.New(name, "packed stream", data, 0), 0, ringSize-18)
}

// expand reads a size and then a stream, for a ring that starts full of one byte and is first written at start.
func expand(r *cursor.Reader, fill byte, start int) ([]byte, error) {
	size := r.U32()
	if size > maxSize {
		return nil, r.Failf("it would expand to %d bytes, over the limit of %d MB", size, maxSize>>20)
	}
	if r.Err() != nil || uint64(size) > bestRatio*uint64(r.Left()) {
		return nil, r.Failf("%d packed bytes cannot expand to the %d that the header gives", r.Left(), size)
	}
	ring := [ringSize]byte(bytes.Repeat([]byte{fill}, ringSize))
	out := make([]byte, size)
	in := r.Bytes(r.Left())
	for done, control := 0, 0; done < len(out); control >>= 1 {
		if control <= 1 && len(in) > 0 {
			control, in = 0x100|int(in[0]), in[1:] // the ninth bit marks the end of the group
		}
		switch literal := control&1 == 1; {
		case literal && len(in) >= 1:
			out[done], ring[(start+done)%ringSize] = in[0], in[0]
			done, in = done+1, in[1:]
		case !literal && len(in) >= 2:
			from := int(in[0]) | int(in[1]>>4)<<8
			for i := range min(int(in[1]&15)+shortestCopy, len(out)-done) {
				c := ring[(from+i)%ringSize]
				out[done], ring[(start+done)%ringSize] = c, c
				done++
			}
			in = in[2:]
		default:
			return nil, r.Failf("the data ends early, after %d of %d expanded bytes", done, size)
		}
	}
	return out, nil
}
