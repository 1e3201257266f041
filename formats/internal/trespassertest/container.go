// Package trespassertest builds Trespasser's files for tests. It shares no code with the readers.
package trespassertest

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Bytes is a record that is being written.
type Bytes []byte

// U32 appends words.
func (b Bytes) U32(words ...uint32) Bytes {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint32(b, word)
	}
	return b
}

// Ints appends 32-bit integers.
func (b Bytes) Ints(numbers ...int) Bytes {
	for _, n := range numbers {
		b = b.U32(uint32(n))
	}
	return b
}

// F32 appends floats.
func (b Bytes) F32(numbers ...float64) Bytes {
	for _, n := range numbers {
		b = b.U32(math.Float32bits(float32(n)))
	}
	return b
}

// Vec3 appends vectors.
func (b Bytes) Vec3(vectors ...geom.Vec3) Bytes {
	for _, v := range vectors {
		b = b.F32(v.X, v.Y, v.Z)
	}
	return b
}

// Text appends Latin-1 text and a zero.
func (b Bytes) Text(text string) Bytes {
	for _, c := range text {
		b = append(b, byte(c))
	}
	return append(b, 0)
}

// PadTo appends zeros up to a length.
func (b Bytes) PadTo(length int) Bytes { return append(b, make([]byte, length-len(b))...) }

// Container is a GROFF file that is being built.
type Container struct {
	sections []section
	symbols  []string
}

type section struct {
	name, kind        uint32
	body, relocations Bytes
}

const sectionHandles = 0x80000000

// Symbol returns the handle of a text. Handles are not indices, as in real files.
func (c *Container) Symbol(text string) uint32 {
	for i, known := range c.symbols {
		if known == text {
			return symbolHandle(i)
		}
	}
	c.symbols = append(c.symbols, text)
	return symbolHandle(len(c.symbols) - 1)
}

func symbolHandle(index int) uint32 { return uint32(1000 + 7*index) }

// Add adds a section, with three words for each relocation record, and returns its handle.
func (c *Container) Add(name string, kind uint32, body []byte, relocations ...uint32) uint32 {
	c.sections = append(c.sections, section{c.Symbol(name), kind, body, Bytes{}.U32(relocations...)})
	return sectionHandles + uint32(len(c.sections)-1)
}

// Bytes returns the file.
func (c *Container) Bytes() []byte {
	var table, bodies, symbols Bytes
	start := 48 + 32*len(c.sections)
	for i, s := range c.sections {
		at := start + len(bodies)
		table = table.U32(s.name, 0).Ints(at, len(s.body), at+len(s.body), len(s.relocations)/12).U32(s.kind, sectionHandles+uint32(i))
		bodies = append(append(bodies, s.body...), s.relocations...)
	}
	for i, text := range c.symbols {
		symbols = symbols.U32(symbolHandle(i)).Ints(len(Bytes{}.Text(text)), 1).Text(text)
	}
	end := start + len(bodies)
	header := Bytes{}.U32(0x0ACEBABE).Ints(end+len(symbols), len(c.sections), len(c.symbols), len(symbols), end, 0, 12, 10, 0, 0, 0)
	return append(append(append(header, table...), bodies...), symbols...)
}

// Scene describes a .scn file.
type Scene struct {
	Version int
	Levels  []string
	States  []State
	// Full clears the mark that only things which move have a pose.
	Full bool
}

// State is the section of one object.
type State struct {
	Object string
	Body   []byte
}

// Pose returns the start of the state of anything that moves.
func Pose(t geom.Transform, visible bool) Bytes {
	flags := 0
	if visible {
		flags = 16
	}
	return Bytes{}.Vec3(t.Position).F32(t.Rotation.W, t.Rotation.X, t.Rotation.Y, t.Rotation.Z, t.Scale).Ints(flags)
}

// Bytes returns the file.
func (s Scene) Bytes() []byte {
	const stateKind = 0x80000000
	header := Bytes{}.Ints(s.Version)
	for i, level := range s.Levels {
		header = header.Text(level).PadTo(4 + 256*(i+1))
	}
	var c Container
	brief := 1
	if s.Full {
		brief = 0
	}
	c.Add("Header", stateKind, header.PadTo(1284).Ints(brief, 0, 10).PadTo(1348))
	for _, state := range s.States {
		name := Bytes{}.Text(state.Object)
		c.Add(fmt.Sprintf("%X", crc32.ChecksumIEEE(name[:len(name)-1])), stateKind, state.Body)
	}
	return c.Bytes()
}

// SZDD packs data as Microsoft's COMPRESS does, though less well.
func SZDD(data []byte) []byte { return pack(Bytes("SZDD\x88\xF0\x27\x33A\x00"), data, 4080) }

// SPZ packs a swap file.
func SPZ(data []byte) []byte { return pack(nil, data, 4078) }

// pack copies only runs of the byte before, each of which reads what it has itself just written.
func pack(out Bytes, data []byte, ringStart int) []byte {
	out = out.Ints(len(data))
	for at := 0; at < len(data); {
		control := len(out)
		out = append(out, 0)
		for bit := 0; bit < 8 && at < len(data); bit++ {
			run := 0
			for at > 0 && run < 18 && at+run < len(data) && data[at+run] == data[at-1] {
				run++
			}
			if run < 3 {
				out[control] |= 1 << bit
				out, at = append(out, data[at]), at+1
				continue
			}
			from := (ringStart + at - 1) % 4096
			out, at = append(out, byte(from), byte(from>>8<<4|(run-3))), at+run
		}
	}
	return out
}
