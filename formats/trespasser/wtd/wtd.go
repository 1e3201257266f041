// Package wtd reads Trespasser's terrain: a square height field, stored as an integer wavelet
// transform in a sparse quadtree. It gives the exact mesh on which the level was built.
package wtd

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

const (
	// Version is the only terrain version that is known.
	Version = 1001
	// maxSide is the most quad units along a side. The original converter stops at 32768.
	maxSide = 1 << 20
	// maxNodes bounds the memory that a file can ask for. The demo has 37229.
	maxNodes      = 4 << 20
	mappingSize   = 76
	mappingOffset = 14
	rootFieldBits = 30
)

// File is a terrain. Its grid is measured in quad units, from 0 to Side on both axes.
type File struct {
	Nodes      int
	Side       int
	Origin     geom.Vec2 // the south-west corner, in metres
	Spacing    geom.Vec2 // metres in a quad unit
	HeightUnit float64   // metres

	root    *node
	splits  [][]*node       // the split cells of each size, largest first
	values  map[point]int32 // of every tree vertex, in height units
	bitsLen int             // of the file, up to the end of the tree
}

type point struct{ x, y int32 }

func (p point) midway(q point) point { return point{(p.x + q.x) / 2, (p.y + q.y) / 2} }

// node is a square cell.
type node struct {
	point               // its south-west corner
	side                int32
	south, centre, west int32    // details
	children            *[4]node // anticlockwise from the south-west; nil for a leaf
}

// corners go anticlockwise from the south-west.
func (n *node) corners() [4]point {
	return [4]point{n.point, {n.x + n.side, n.y}, {n.x + n.side, n.y + n.side}, {n.x, n.y + n.side}}
}

// rising reports whether the cell's diagonal runs from south-west to north-east.
func (n *node) rising() bool { return (n.x/n.side+n.y/n.side)%2 == 0 }

// Parse reads a terrain. The name is for errors.
func Parse(name string, data []byte) (*File, error) {
	r := &bitReader{name: name, data: data}
	if len(data) == 0 {
		return nil, r.failf("the file is empty")
	}
	if version := r.read(16); version != Version {
		return nil, r.failf("this is not a Trespasser terrain: its version is %d, not %d", version, Version)
	}
	nodes, vertices, rootValue := r.read(32), r.read(32), int32(r.read(32))
	if nodes > maxNodes {
		return nil, r.failf("it has %d nodes, and the limit is %d", nodes, maxNodes)
	}
	f := &File{Nodes: 1}
	if err := f.readMapping(r); err != nil {
		return nil, err
	}
	f.root = &node{side: int32(f.Side)}
	f.splits = make([][]*node, bits.Len(uint(f.Side))-1)
	f.readNode(r, f.root, 0, rootFieldBits, rootFieldBits, int(nodes))
	if r.err != nil || f.Nodes != int(nodes) {
		return nil, r.failf("the tree has %d nodes, but the header gives %d", f.Nodes, nodes)
	}
	f.bitsLen = r.at
	f.synthesise(rootValue, min(int(vertices), 2*f.Nodes))
	for _, v := range f.values {
		if !cursor.Sane(float64(v) * f.HeightUnit) {
			return nil, r.failf("the tree gives heights beyond %g m", cursor.Largest)
		}
	}
	return f, nil
}

func (f *File) readMapping(r *bitReader) error {
	block := make([]byte, mappingSize)
	for i := range block {
		block[i] = byte(r.read(8))
	}
	if r.err != nil {
		return r.err
	}
	m := cursor.New(r.name, "mapping", block, mappingOffset)
	m.Skip(8)
	f.Side = m.I32()
	if m.I32() != f.Side || f.Side < 1 || f.Side > maxSide || f.Side&(f.Side-1) != 0 {
		return m.Failf("the grid must be square, with a side that is a power of two up to %d", maxSide)
	}
	m.Skip(16) // the world rectangle, which follows from the next four numbers
	f.Spacing.X, f.Origin.X, f.Spacing.Y, f.Origin.Y = m.Real(), m.Real(), m.Real(), m.Real()
	m.Skip(20) // inverses
	f.HeightUnit = m.Real()
	if min(f.Spacing.X, f.Spacing.Y) <= 0 || !cursor.Sane(f.Spacing.Len()*float64(f.Side)) {
		return m.Failf("a grid spacing of %g by %g m is out of range", f.Spacing.X, f.Spacing.Y)
	}
	return m.Err()
}

// readNode reads n and all below it. The widths of its first two fields follow from its parent's values.
func (f *File) readNode(r *bitReader, n *node, depth, lengthBits, peakBits, stated int) {
	start := r.at
	if r.read(1) == 0 {
		return
	}
	if n.side == 1 {
		_ = r.failf("the cell at %d, %d is split, but is only one unit wide", n.x, n.y)
		return
	}
	f.Nodes += 4
	if f.Nodes > stated {
		_ = r.failf("the tree has more than the %d nodes that the header gives", stated)
		return
	}
	length, peak := r.read(lengthBits), r.read(peakBits)
	lengthBits, peakBits = max(1, bits.Len32(length)), max(1, bits.Len32(peak))
	n.south, n.centre, n.west = r.detail(peakBits), r.detail(peakBits), r.detail(peakBits)
	f.splits[depth] = append(f.splits[depth], n)
	n.children = new([4]node)
	quarter := node{point: n.point, side: n.side / 2}
	for i, corner := range quarter.corners() {
		n.children[i] = node{point: corner, side: quarter.side}
		f.readNode(r, &n.children[i], depth+1, lengthBits, peakBits, stated)
	}
	if r.at-start != int(length) {
		_ = r.failf("the cell at %d, %d takes %d bits, but gives its length as %d", n.x, n.y, r.at-start, length)
	}
}

// bitReader takes bits from the top down of each little-endian word. After a failure it gives zeros.
type bitReader struct {
	name string
	data []byte
	at   int
	err  error
}

func (r *bitReader) failf(format string, args ...any) error {
	if r.err == nil {
		r.err = fmt.Errorf("%s: offset %d (bit %d): %s", r.name, r.at/32*4, r.at, fmt.Sprintf(format, args...))
	}
	return r.err
}

func (r *bitReader) read(count int) (field uint32) {
	if r.err != nil || r.at+count > len(r.data)/4*32 {
		_ = r.failf("the data ends early")
		return 0
	}
	for count > 0 {
		used := r.at % 32
		take := min(count, 32-used)
		field = field<<take | binary.LittleEndian.Uint32(r.data[r.at/32*4:])<<used>>(32-take)
		r.at, count = r.at+take, count-take
	}
	return field
}

// detail reads a magnitude and then a sign.
func (r *bitReader) detail(magnitudeBits int) int32 {
	magnitude := int32(r.read(magnitudeBits))
	if r.read(1) == 1 {
		return -magnitude
	}
	return magnitude
}
