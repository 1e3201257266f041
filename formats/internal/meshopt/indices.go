package meshopt

import (
	"encoding/binary"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// recent holds the last 16 of something. Age 0 is the newest.
type recent[T any] struct {
	items [16]T
	next  uint8
}

func (r *recent[T]) push(items ...T) {
	for _, item := range items {
		r.items[r.next%16] = item
		r.next++
	}
}

func (r *recent[T]) at(age uint8) T { return r.items[(r.next-1-age)%16] }

// triangleReader decodes triangles, each as a code that refers to recent edges and vertices.
type triangleReader struct {
	*cursor.Reader
	edges    recent[[2]uint32]
	vertices recent[uint32]
	// unseen is the lowest vertex that has not been used, and last the latest that was spelled out.
	unseen, last uint32
}

// spelled is the nibble of a vertex that is given as a number.
const spelled = 15

func triangles(c *cursor.Reader, data []byte, count int) (indices []uint32) {
	const tableSize, newEdges, inData = 16, 0xf, 0xe
	v := version(c, 0xe0)
	codes := c.Bytes(c.Count("triangles", uint32(count/3), 1))
	if c.Count("bytes of table", tableSize, 1); c.Err() != nil {
		return nil
	}
	r, table := triangleReader{Reader: c}, data[len(data)-tableSize:]
	for _, code := range codes {
		var t [3]uint32
		switch high, low := code>>4, code&15; {
		case high != newEdges:
			edge := r.edges.at(high)
			t = [3]uint32{edge[0], edge[1], r.third(low, v)}
			r.edges.push([2]uint32{t[2], t[1]}, [2]uint32{t[0], t[2]})
		case low < inData:
			t = r.whole([3]uint8{0, table[low] >> 4, table[low] & 15})
		default:
			rest := c.U8()
			if rest == 0 {
				r.unseen = 0
			}
			t = r.whole([3]uint8{(low - inData) * spelled, rest >> 4, rest & 15})
		}
		indices = append(indices, t[:]...)
	}
	return indices
}

// third returns the vertex that completes a recent edge.
func (r *triangleReader) third(nibble uint8, version int) uint32 {
	const oneBack, oneOn = 13, 14
	switch {
	case nibble == 0:
		r.vertices.push(r.unseen)
		r.unseen++
		return r.unseen - 1
	case nibble == spelled:
		r.last += unzigzag(varint(r.Reader))
	case nibble == oneBack && version > 0:
		r.last--
	case nibble == oneOn && version > 0:
		r.last++
	default:
		return r.vertices.at(nibble)
	}
	r.vertices.push(r.last)
	return r.last
}

// whole returns a triangle that shares no recent edge.
func (r *triangleReader) whole(nibbles [3]uint8) (t [3]uint32) {
	before := r.vertices
	for i, nibble := range nibbles {
		if nibble == 0 || nibble == spelled {
			t[i] = r.third(nibble, 0)
		} else {
			t[i] = before.at(nibble - 1)
		}
	}
	r.edges.push([2]uint32{t[1], t[0]}, [2]uint32{t[2], t[1]}, [2]uint32{t[0], t[2]})
	return t
}

// sequence decodes indices that are each a difference from one of two before.
func sequence(c *cursor.Reader, count int) (indices []uint32) {
	version(c, 0xd0)
	var last [2]uint32
	for range c.Count("indices", uint32(count), 1) {
		v := varint(c)
		last[v&1] += unzigzag(v >> 1)
		indices = append(indices, last[v&1])
	}
	return indices
}

func varint(c *cursor.Reader) (v uint32) {
	for shift := 0; shift < 32; shift += 7 {
		b := c.U8()
		if v |= uint32(b&0x7f) << shift; b < 0x80 {
			break
		}
	}
	return v
}

func packIndices(indices []uint32, size int) (out []byte) {
	for _, index := range indices {
		out = binary.LittleEndian.AppendUint32(out, index)[:len(out)+size]
	}
	return out
}
