package main

import (
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const cacheLine = 64

// area is what a place in memory is counted from.
type area int

const (
	fromBase area = iota
	onStack
	inTables
	inArguments
)

// mem is a place in memory. Only one that is counted from Base or is on the stack can have an Index.
type mem struct {
	Base, Index gp
	Scale, Disp int
	area        area
	name        string // of an argument
	// shared is set if the place holds one block, which stands for every block of a wide vector.
	shared bool
}

// Offset returns the place some bytes further on.
func (m mem) Offset(bytes int) mem {
	m.Disp += bytes
	return m
}

// Idx returns the place index*scale bytes further on.
func (m mem) Idx(index gp, scale int) mem {
	m.Index, m.Scale = index, scale
	return m
}

// forEveryBlock marks a place as shared.
func (m mem) forEveryBlock() mem {
	m.shared = true
	return m
}

// field returns the place of a field, such as "Origin.W", of the T that r points to.
func field[T any](r gp, path string) mem {
	t, at := reflect.TypeFor[T](), mem{Base: r}
	for name := range strings.SplitSeq(path, ".") {
		f, found := t.FieldByName(name)
		if !found {
			panic(fmt.Sprintf("%v has no field %s", t, name))
		}
		t, at = f.Type, at.Offset(int(f.Offset))
	}
	return at
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

// shiftFor returns the shift that multiplies by the size of T.
func shiftFor[T any]() int {
	size := uint(sizeOf[T]())
	if bits.OnesCount(size) != 1 {
		panic(fmt.Sprintf("the size of %v is not a power of two", reflect.TypeFor[T]()))
	}
	return bits.TrailingZeros(size)
}

// local returns room on the stack.
func local(bytes int) mem {
	current.frame += bytes
	return mem{area: onStack, Disp: current.frame - bytes}
}

// tables holds the constants of the file in hand, each once.
var tables []uint32

// byLane returns count blocks whose lanes, numbered straight through, hold value(lane).
func byLane(count int, value func(lane int) uint32) mem {
	values := make([]uint32, count*kernel.Lanes)
	for i := range values {
		values[i] = value(i)
	}
	at := 0
	for at < len(tables) && !slices.Equal(tables[at:min(at+len(values), len(tables))], values) {
		at += kernel.Lanes
	}
	if at == len(tables) {
		tables = append(tables, values...)
	}
	return mem{area: inTables, Disp: 4 * at, shared: count == 1}
}

func ints(v int32) mem     { return byLane(1, func(int) uint32 { return uint32(v) }) }
func floats(v float32) mem { return ints(int32(math.Float32bits(v))) }

func doubles(v float64) mem {
	return byLane(1, func(lane int) uint32 { return uint32(math.Float64bits(v) >> (lane % 2 * 32)) })
}

// zeroByte, in a shuffle, writes zero.
const zeroByte = 0x80

// shuffle returns a control for permute that takes byte source(i) to byte i of each four lanes.
func shuffle(source func(i int) int) mem {
	return byLane(1, func(lane int) (control uint32) {
		for b := range 4 {
			control |= uint32(source(lane%4*4+b)) << (8 * b)
		}
		return control
	})
}

// columnTable has, for each column of blocks, the column of each lane; rowTable has the rows.
func columnTable() mem {
	return byLane(kernel.BlockColumns, func(i int) uint32 {
		return math.Float32bits(float32(i/kernel.Lanes*kernel.BlockWidth + i%kernel.BlockWidth))
	})
}

func rowTable() mem {
	return byLane(kernel.BlockRows, func(i int) uint32 { return math.Float32bits(float32(i / kernel.BlockWidth)) })
}
