package trespassertest

import (
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Terrain describes a .wtd file. Without a tree it is flat, at Root height units.
type Terrain struct {
	Side                int
	Origin              geom.Vec2
	Spacing, HeightUnit float64
	Root                int
	Tree                *Cell
}

// Cell is a split cell. A nil one is a leaf.
type Cell struct {
	South, Centre, West int
	Children            [4]*Cell // anticlockwise from the south-west
}

// bitString holds one bit in each byte.
type bitString []byte

func (b bitString) put(value, width int) bitString {
	for i := width - 1; i >= 0; i-- {
		b = append(b, byte(value>>i&1))
	}
	return b
}

// Bytes returns the file.
func (t Terrain) Bytes() []byte {
	stream := bitString{}.put(1001, 16).put(t.Tree.nodes(), 32).put(0, 32).put(t.Root, 32)
	size := t.Spacing * float64(t.Side)
	mapping := Bytes{}.Ints(0, 0, t.Side, t.Side).F32(t.Origin.X, t.Origin.Y, size, size, t.Spacing, t.Origin.X, t.Spacing, t.Origin.Y).
		PadTo(64).F32(1/t.HeightUnit, t.HeightUnit, t.HeightUnit/t.Spacing)
	for _, b := range mapping {
		stream = stream.put(int(b), 8)
	}
	var file Bytes
	for chunk := range slices.Chunk(append(stream, t.Tree.encode(30, 30)...), 32) {
		word := uint32(0)
		for i, bit := range chunk {
			word |= uint32(bit) << (31 - i)
		}
		file = file.U32(word)
	}
	return file
}

func (c *Cell) nodes() int {
	if c == nil {
		return 1
	}
	return 1 + c.Children[0].nodes() + c.Children[1].nodes() + c.Children[2].nodes() + c.Children[3].nodes()
}

func (c *Cell) peak() int {
	if c == nil {
		return 0
	}
	return max(c.South, -c.South, c.Centre, -c.Centre, c.West, -c.West, c.Children[0].peak(), c.Children[1].peak(), c.Children[2].peak(), c.Children[3].peak())
}

func width(v int) int { return max(1, bits.Len(uint(v))) }

func (c *Cell) encode(lengthBits, peakBits int) bitString {
	if c == nil {
		return bitString{0}
	}
	// A cell's length sets the width of its children's, which adds to its length: repeat until they agree.
	for length := 64; ; {
		out := bitString{1}.put(length, lengthBits).put(c.peak(), peakBits)
		for _, detail := range []int{c.South, c.Centre, c.West} {
			out = out.put(max(detail, -detail), width(c.peak())).put(detail>>31, 1)
		}
		for _, child := range c.Children {
			out = append(out, child.encode(width(length), width(c.peak()))...)
		}
		if len(out) == length {
			return out
		}
		length = len(out)
	}
}
