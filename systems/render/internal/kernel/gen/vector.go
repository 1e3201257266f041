package main

import (
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

type (
	op  = operand.Op
	mem = operand.Mem
	vec = reg.VecVirtual
	gp  = reg.GPVirtual
)

// vectorBytes is the size of a register, and of one block of a tile.
const vectorBytes = 4 * kernel.Lanes

const cacheLine = 64

// Predicates of VCMPPS. All but notAtLeast are false for NaN.
const (
	lessThan    = operand.U8(0x11)
	greaterThan = operand.U8(0x1E)
	notAtLeast  = operand.U8(0x19)
)

// function starts a kernel. Avo cannot name the package's types in a signature, so the Go
// declarations are written by hand, and pointers and slices are declared here by their layout.
// Go vet checks the two against each other.
func function(name, signature string) { asm.TEXT(name, 0, signature) }

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

func pointer(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
func base(name string) reg.Register    { return asm.Load(asm.Param(name).Base(), asm.GP64()) }
func length(name string) reg.Register  { return asm.Load(asm.Param(name).Len(), asm.GP64()) }

// field returns the place of a field, such as "Origin.W", of the T that r points to.
func field[T any](r reg.Register, path string) mem {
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

func sizeOf[T any]() operand.U32 { return operand.U32(reflect.TypeFor[T]().Size()) }

// shiftFor returns the shift that multiplies by the size of T.
func shiftFor[T any]() operand.U8 {
	size := uint(sizeOf[T]())
	if bits.OnesCount(size) != 1 {
		panic(fmt.Sprintf("the size of %v is not a power of two", reflect.TypeFor[T]()))
	}
	return operand.U8(bits.TrailingZeros(size))
}

func label(name string) operand.LabelRef { return operand.LabelRef(name) }

// tables holds each constant once.
var tables = map[string]mem{}

// words returns read-only memory that holds the values.
func words(values ...uint32) mem {
	key := fmt.Sprint(values)
	if _, made := tables[key]; !made {
		tables[key] = asm.GLOBL(fmt.Sprintf("table%d", len(tables)), attr.RODATA|attr.NOPTR)
		for i := 0; i < len(values); i += 2 {
			asm.DATA(4*i, operand.U64(uint64(values[i])|uint64(values[i+1])<<32))
		}
	}
	return tables[key]
}

// byLane returns count vectors whose lanes, numbered straight through, hold value(lane).
func byLane(count int, value func(lane int) uint32) mem {
	values := make([]uint32, count*kernel.Lanes)
	for i := range values {
		values[i] = value(i)
	}
	return words(values...)
}

func ints(v int32) mem     { return byLane(1, func(int) uint32 { return uint32(v) }) }
func floats(v float32) mem { return ints(int32(math.Float32bits(v))) }

func doubles(v float64) mem {
	return byLane(1, func(lane int) uint32 { return uint32(math.Float64bits(v) >> (lane % 2 * 32)) })
}

// zeroByte, in a shuffle, writes zero.
const zeroByte = 0x80

// shuffle returns a control for VPSHUFB that takes byte source(i) to byte i of each half.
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

func address(of mem) gp {
	r := asm.GP64()
	asm.LEAQ(of, r)
	return r
}

// apply returns a new register that holds "a instruction b". Only b may be memory or a constant.
func apply(instruction func(...op), a, b op) vec {
	result := asm.YMM()
	instruction(b, a, result)
	return result
}

// apply3 is apply for the instructions to which avo gives a fixed number of operands.
func apply3(instruction func(op, op, op), a, b op) vec {
	result := asm.YMM()
	instruction(b, a, result)
	return result
}

func unary(instruction func(...op), a op) vec {
	result := asm.YMM()
	instruction(a, result)
	return result
}

func add(a, b op) vec         { return apply(asm.VADDPS, a, b) }
func sub(a, b op) vec         { return apply(asm.VSUBPS, a, b) }
func mul(a, b op) vec         { return apply(asm.VMULPS, a, b) }
func atLeast(a, limit op) vec { return apply(asm.VMAXPS, a, limit) }
func atMost(a, limit op) vec  { return apply(asm.VMINPS, a, limit) }
func reciprocal(a op) vec     { return apply(asm.VDIVPS, load(floats(1)), a) }
func toInt(a op) vec          { return unary(asm.VCVTTPS2DQ, a) }
func toFloat(a op) vec        { return unary(asm.VCVTDQ2PS, a) }
func splat(a op) vec          { return unary(asm.VBROADCASTSS, a) }
func addInt(a, b op) vec      { return apply(asm.VPADDD, a, b) }
func subInt(a, b op) vec      { return apply(asm.VPSUBD, a, b) }
func mulInt(a, b op) vec      { return apply(asm.VPMULLD, a, b) }
func maxInt(a, b op) vec      { return apply(asm.VPMAXSD, a, b) }
func minInt(a, b op) vec      { return apply(asm.VPMINSD, a, b) }
func equal(a, b op) vec       { return apply(asm.VPCMPEQD, a, b) }
func and(a, b op) vec         { return apply3(asm.VPAND, a, b) }
func or(a, b op) vec          { return apply3(asm.VPOR, a, b) }
func without(a, b op) vec     { return apply3(asm.VPANDN, b, a) }
func magnitude(a op) vec      { return and(a, ints(math.MaxInt32)) }
func left(a op, n int) vec    { return apply(asm.VPSLLD, a, operand.U8(n)) }
func right(a op, n int) vec   { return apply(asm.VPSRLD, a, operand.U8(n)) }
func permute(a, by op) vec    { return apply(asm.VPSHUFB, a, by) }

func load(from op) vec {
	result := asm.YMM()
	asm.VMOVDQU(from, result)
	return result
}

func zero() vec {
	result := asm.YMM()
	asm.VPXOR(result, result, result)
	return result
}

func compare(a op, predicate operand.U8, b op) vec {
	result := asm.YMM()
	asm.VCMPPS(predicate, b, a, result)
	return result
}

// choose takes a lane from yes where the sign of mask is set, and otherwise from no.
func choose(mask, yes, no op) vec {
	result := asm.YMM()
	asm.VBLENDVPS(mask, yes, no, result)
	return result
}

// signs returns the sign of each lane as a bit.
func signs(of op) gp {
	bits := asm.GP64()
	asm.VMOVMSKPS(of, bits.As32())
	return bits
}

// gather loads a word of from for each of the eight indices in memory. The processor's own gather
// takes twice as long where it has been patched against side channels, and is no quicker on AMD's.
func gather(from reg.Register, indices mem) vec {
	var halves [2]vec
	for lane := range kernel.Lanes {
		word := splat(mem{Base: from, Index: load32(indices.Offset(4 * lane)), Scale: 4})
		if lane >= len(halves) {
			asm.VPBLENDD(operand.U8(1<<lane), word, halves[lane%2], word)
		}
		halves[lane%2] = word
	}
	asm.VPBLENDD(operand.U8(0xAA), halves[1], halves[0], halves[0])
	return halves[0]
}

// gatherPairs loads two words of from for each index of pixels 0, 1, 4 and 5, or else of 2, 3, 6 and 7.
func gatherPairs(from reg.Register, indices mem, half int) vec {
	return gatherRows(from, indices, half, 0)[0]
}

// gatherRows is gatherPairs at each of some offsets in bytes.
func gatherRows(from reg.Register, indices mem, half int, offsets ...int) []vec {
	rows := make([]vec, len(offsets))
	for slot, lane := range []int{0, 1, 4, 5} {
		index := load32(indices.Offset(4 * (lane + 2*half)))
		for i, offset := range offsets {
			pair := unary(asm.VPBROADCASTQ, mem{Base: from, Disp: offset}.Idx(index, 4))
			if slot > 0 {
				asm.VPBLENDD(operand.U8(3<<(2*slot)), pair, rows[i], pair)
			}
			rows[i] = pair
		}
	}
	return rows
}

// gatherBoth loads the word of from that each index names, and the word after.
func gatherBoth(from reg.Register, indices mem) (first, second vec) {
	low, high := gatherPairs(from, indices, 0), gatherPairs(from, indices, 1)
	first, second = asm.YMM(), asm.YMM()
	asm.VSHUFPS(operand.U8(0x88), high, low, first)
	asm.VSHUFPS(operand.U8(0xDD), high, low, second)
	return first, second
}

// load32 returns a register that holds the unsigned word at from.
func load32(from op) gp {
	r := asm.GP64()
	asm.MOVL(from, r.As32())
	return r
}

func copyOf(from op) gp {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

// spill keeps a vector on the stack.
func spill(v op) mem {
	slot := asm.AllocLocal(vectorBytes)
	asm.VMOVDQU(v, slot)
	return slot
}
