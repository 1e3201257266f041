// Package jpog reads the models of Jurassic Park: Operation Genesis (PC, 2003): a skinned model
// (.tmd), the key library that its animations draw on (.tkl) and texture libraries (.tml).
//
// It has been tried only on synthetic files, made to public descriptions of the formats. It is
// strict about bounds and ignores every field whose meaning is in doubt.
package jpog

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// ErrCorrupt is wrapped by every error that is due to a file's contents.
var ErrCorrupt = errors.New("damaged or not a JPOG file")

const (
	maxFileSize   = 256 << 20 // bytes
	maxCoordinate = 1e6       // metres; it bounds every float that is used
)

func readFile(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAll(file, name)
}

func readAll(r io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MB", name, maxFileSize>>20)
	}
	return data, err
}

// cursor reads little-endian values. After its first failure it yields zeros and keeps the error.
type cursor struct {
	name string
	data []byte
	base int // where data starts in the file
	at   int
	err  error
}

func (c *cursor) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: offset %#x: %s: %w", c.name, c.base+c.at, fmt.Sprintf(format, args...), ErrCorrupt)
	}
}

// bytes returns the next n bytes, for a small n.
func (c *cursor) bytes(n int) []byte {
	if n > len(c.data)-c.at {
		c.fail("the data ends early")
	}
	if c.err != nil {
		return make([]byte, n)
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

// count returns n if that many records of at least the given size are left, and otherwise 0.
func (c *cursor) count(what string, n uint32, size int) int {
	if need, left := int64(n)*int64(size), len(c.data)-c.at; need > int64(left) {
		c.fail("%d %s need %d bytes, %d left", n, what, need, left)
	}
	if c.err != nil {
		return 0
	}
	return int(n)
}

func (c *cursor) magic(want string) {
	if have := c.bytes(len(want)); string(have) != want {
		c.at = 0
		c.fail("starts with %q, not %q", have, want)
	}
}

func (c *cursor) skip(n int)  { c.bytes(n) }
func (c *cursor) u16() uint16 { return binary.LittleEndian.Uint16(c.bytes(2)) }
func (c *cursor) u32() uint32 { return binary.LittleEndian.Uint32(c.bytes(4)) }

// anyFloat reads a float that may hold rubbish.
func (c *cursor) anyFloat() float64 { return float64(math.Float32frombits(c.u32())) }

func (c *cursor) float() float64 {
	v := c.anyFloat()
	if !(math.Abs(v) <= maxCoordinate) {
		c.fail("the number %g is out of range", v)
		return 0
	}
	return v
}

func (c *cursor) vec3() geom.Vec3 { return geom.V3(c.float(), c.float(), c.float()) }

func (c *cursor) quat() geom.Quat {
	return geom.Quat{X: c.float(), Y: c.float(), Z: c.float(), W: c.float()}.Unit()
}

// text reads a field of n bytes that ends at its first zero.
func (c *cursor) text(n int) string { return untilZero(c.bytes(n)) }

// shortName reads a length byte and room for 15 characters.
func (c *cursor) shortName() string {
	field := c.bytes(16)
	return untilZero(field[1:][:min(field[0], 15)])
}

func untilZero(field []byte) string {
	text, _, _ := bytes.Cut(field, []byte{0})
	return strings.ToValidUTF8(string(text), "?")
}
