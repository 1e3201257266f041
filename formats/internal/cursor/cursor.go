// Package cursor reads little-endian records from bytes that may be damaged.
//
// The first failure sticks: later reads give zeros, so a parser checks [Reader.Err] once it
// has read a record. Every error names the file, the part and the offset in the file.
package cursor

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Largest is the greatest magnitude that [Reader.Real] accepts.
const Largest = 1e7

// Reader is a position in one part of a file.
type Reader struct {
	file, part string
	data       []byte
	base, at   int
	err        error
}

// New returns a reader of data, which is the named part of a file and begins at offset base in it.
func New(file, part string, data []byte, base int) *Reader {
	return &Reader{file: file, part: part, data: data, base: base}
}

// Err returns the first failure.
func (r *Reader) Err() error { return r.err }

// Failf records a failure at the present position, unless there has been one, and returns the first.
func (r *Reader) Failf(format string, args ...any) error {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s, offset %d: %s", r.file, r.part, r.base+r.at, fmt.Sprintf(format, args...))
	}
	return r.err
}

// Left returns the number of unread bytes, or 0 after a failure.
func (r *Reader) Left() int {
	if r.err != nil {
		return 0
	}
	return len(r.data) - r.at
}

// Offset returns the position within the part.
func (r *Reader) Offset() int { return r.at }

// MoveTo goes to a position within the part, and names what lies there for errors.
func (r *Reader) MoveTo(part string, offset uint64) {
	if r.err != nil {
		return
	}
	r.part = part
	if offset > uint64(len(r.data)) {
		_ = r.Failf("it should begin at %d, but the data ends at %d", uint64(r.base)+offset, r.base+len(r.data))
		return
	}
	r.at = int(offset)
}

// Count returns n if that many records of at least the given size can follow, and otherwise fails with 0.
func (r *Reader) Count(what string, n uint32, size int) int {
	if need := uint64(n) * uint64(size); need > uint64(r.Left()) {
		_ = r.Failf("%d %s need %d bytes, but %d are left", n, what, need, r.Left())
		return 0
	}
	return int(n)
}

// CountUpTo is [Reader.Count] with a limit, for records that take more room in memory than in the file.
func (r *Reader) CountUpTo(what string, n uint32, size, limit int) int {
	if r.Count(what, n, size) > limit {
		_ = r.Failf("%d %s are over the limit of %d", n, what, limit)
	}
	return r.Count(what, n, size) // 0 after either failure
}

// Bytes returns the next n bytes, without copying them, or nil if there are too few.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > r.Left() {
		_ = r.Failf("the data ends early: %d bytes are needed, but %d are left", n, r.Left())
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at : r.at]
}

// Skip passes over n bytes.
func (r *Reader) Skip(n int) { r.Bytes(n) }

// U8 reads a byte.
func (r *Reader) U8() uint8 {
	if b := r.Bytes(1); b != nil {
		return b[0]
	}
	return 0
}

// U16 reads an unsigned 16-bit integer.
func (r *Reader) U16() uint16 {
	if b := r.Bytes(2); b != nil {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

// U32 reads an unsigned 32-bit integer.
func (r *Reader) U32() uint32 {
	if b := r.Bytes(4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// I32 reads a signed 32-bit integer.
func (r *Reader) I32() int { return int(int32(r.U32())) }

// F32 reads a float, whatever its value.
func (r *Reader) F32() float32 { return math.Float32frombits(r.U32()) }

// Real reads a float, and fails if it is not a number within [Largest] of zero.
func (r *Reader) Real() float64 {
	v := float64(r.F32())
	if !Sane(v) {
		r.at -= 4
		_ = r.Failf("the number %g is out of range: the limit is ±%g", float32(v), Largest)
		return 0
	}
	return v
}

// Vec3 reads three reals.
func (r *Reader) Vec3() geom.Vec3 { return geom.V3(r.Real(), r.Real(), r.Real()) }

// CString reads Latin-1 text and the zero that ends it.
func (r *Reader) CString() string {
	n := bytes.IndexByte(r.data[r.at:], 0)
	if n < 0 {
		_ = r.Failf("the data ends early, in the middle of a text")
		return ""
	}
	return Text(r.Bytes(n + 1))
}

// Sane reports whether v is a number within [Largest] of zero.
func Sane(v float64) bool { return math.Abs(v) <= Largest }
