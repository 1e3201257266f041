package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// blockBytes is the size of one block of a tile, and of a vector outside [wide].
const blockBytes = 4 * kernel.Lanes

// vec is a vector of 32-bit lanes. It is never written again, unless it comes from [variable].
// Operations that move data between lanes work in each group of four apart, unless they say otherwise.
type vec = *vector

// vector is one register, or on NEON one for each half.
type vector struct{ parts [2]*register }

// opcode is an operation on a vector and at most one other operand.
type opcode int

const (
	opAdd opcode = iota
	opSub
	opMul
	opDiv
	opSqrt
	opAtLeast
	opAtMost
	opLess
	opGreater
	opNotAtLeast
	opToInt
	opToFloat
	opAddInt
	opSubInt
	opMulInt
	opMaxInt
	opMinInt
	opEqual
	opGreaterInt
	opAnd
	opOr
	opWithout
	opLeft
	opRight
	opRightSigned
	opLeftBy
	opRightSignedBy
	opAdd16
	opAddSaturated16
	opSub16
	opSubSaturated16
	opMul16
	opMulHigh16
	opMulRound16
	opLeft16
	opRight16
	opJoin16
	opMean8
	opDot8
	opDot16
	opPack8
	opPack16
	opPermute
	opReorder
	opZipLow
	opZipHigh
	opZipLow64
	opZipHigh64
	opEvens
	opOdds
	opLowHalves
	opHighHalves
	opSwapHalves
	opAdd64
	opSub64
	opMul64
	opMax64
	opMin64
	opFloor64
	opIntToDouble
	opDoubleToInt
	opDoubleToFloat
)

// Floats. Each result is rounded. AtLeast and atMost give the limit for NaN, and of the comparisons
// only notAtLeast holds for it. ToInt rounds towards zero, and out of range gives what Go does on that processor.

func add(a vec, b op) vec         { return target.apply(opAdd, a, b) }
func sub(a vec, b op) vec         { return target.apply(opSub, a, b) }
func mul(a vec, b op) vec         { return target.apply(opMul, a, b) }
func div(a vec, b op) vec         { return target.apply(opDiv, a, b) }
func atLeast(a vec, limit op) vec { return target.apply(opAtLeast, a, limit) }
func atMost(a vec, limit op) vec  { return target.apply(opAtMost, a, limit) }
func less(a vec, b op) vec        { return target.apply(opLess, a, b) }
func greater(a vec, b op) vec     { return target.apply(opGreater, a, b) }
func notAtLeast(a vec, b op) vec  { return target.apply(opNotAtLeast, a, b) }
func sqrt(a vec) vec              { return target.apply(opSqrt, a, nil) }
func toInt(a vec) vec             { return target.apply(opToInt, a, nil) }
func toFloat(a vec) vec           { return target.apply(opToFloat, a, nil) }
func reciprocal(a op) vec         { return div(load(floats(1)), a) }
func magnitude(a vec) vec         { return and(a, ints(math.MaxInt32)) }

// Signed integers and bits. Shifts are by less than 32.

func addInt(a vec, b op) vec        { return target.apply(opAddInt, a, b) }
func subInt(a vec, b op) vec        { return target.apply(opSubInt, a, b) }
func mulInt(a vec, b op) vec        { return target.apply(opMulInt, a, b) }
func maxInt(a vec, b op) vec        { return target.apply(opMaxInt, a, b) }
func minInt(a vec, b op) vec        { return target.apply(opMinInt, a, b) }
func equal(a vec, b op) vec         { return target.apply(opEqual, a, b) }
func greaterInt(a vec, b op) vec    { return target.apply(opGreaterInt, a, b) }
func and(a vec, b op) vec           { return target.apply(opAnd, a, b) }
func or(a vec, b op) vec            { return target.apply(opOr, a, b) }
func without(a, b vec) vec          { return target.apply(opWithout, a, b) }
func left(a vec, n int) vec         { return target.apply(opLeft, a, immediate(n)) }
func right(a vec, n int) vec        { return target.apply(opRight, a, immediate(n)) }
func rightSigned(a vec, n int) vec  { return target.apply(opRightSigned, a, immediate(n)) }
func leftBy(a vec, n op) vec        { return target.apply(opLeftBy, a, n) }
func rightSignedBy(a vec, n op) vec { return target.apply(opRightSignedBy, a, n) }

// Unsigned 16-bit integers, two to a lane.

func add16(a vec, b op) vec          { return target.apply(opAdd16, a, b) }
func addSaturated16(a vec, b op) vec { return target.apply(opAddSaturated16, a, b) }
func sub16(a vec, b op) vec          { return target.apply(opSub16, a, b) }
func subSaturated16(a vec, b op) vec { return target.apply(opSubSaturated16, a, b) }
func mul16(a vec, b op) vec          { return target.apply(opMul16, a, b) }
func mulHigh16(a vec, b op) vec      { return target.apply(opMulHigh16, a, b) }
func right16(a vec, n int) vec       { return target.apply(opRight16, a, immediate(n)) }

// toHighByte multiplies by 256.
func toHighByte(a vec) vec { return target.apply(opLeft16, a, immediate(8)) }

// mulRound16 is a times b over 32768, rounded, for values below 32768.
func mulRound16(a vec, b op) vec { return target.apply(opMulRound16, a, b) }

// join16 takes the low 16 bits of each lane from one vector, and the high from another.
func join16(low, high vec) vec { return target.apply(opJoin16, low, high) }

// dot8 multiplies bytes and adds each two products. Weights must be below 128, and sums below 32768.
func dot8(a, weights vec) vec { return target.apply(opDot8, a, weights) }

// mean8 is the mean of each two bytes, rounded up.
func mean8(a vec, b op) vec { return target.apply(opMean8, a, b) }

// dot16 multiplies signed 16-bit integers and adds each two products.
func dot16(a vec, b op) vec { return target.apply(opDot16, a, b) }

// pack8 clamps the signed 16-bit integers of a, then b, to bytes. Pack16 clamps lanes to signed 16 bits.
func pack8(a, b vec) vec  { return target.apply(opPack8, a, b) }
func pack16(a, b vec) vec { return target.apply(opPack16, a, b) }

// Doubles, four to a block. The conversions read or write its first four lanes, and leave the rest undefined.

func add64(a vec, b op) vec   { return target.apply(opAdd64, a, b) }
func sub64(a vec, b op) vec   { return target.apply(opSub64, a, b) }
func mul64(a vec, b op) vec   { return target.apply(opMul64, a, b) }
func max64(a vec, b op) vec   { return target.apply(opMax64, a, b) }
func min64(a vec, b op) vec   { return target.apply(opMin64, a, b) }
func floor64(a vec) vec       { return target.apply(opFloor64, a, nil) }
func intToDouble(a vec) vec   { return target.apply(opIntToDouble, a, nil) }
func doubleToInt(a vec) vec   { return target.apply(opDoubleToInt, a, nil) }
func doubleToFloat(a vec) vec { return target.apply(opDoubleToFloat, a, nil) }

// Moves between lanes. The zips take from a and b by turns, and evens and odds first from a and then from b.

func permute(a vec, by op) vec { return target.apply(opPermute, a, by) }
func zipLow(a, b vec) vec      { return target.apply(opZipLow, a, b) }
func zipHigh(a, b vec) vec     { return target.apply(opZipHigh, a, b) }
func zipLow64(a, b vec) vec    { return target.apply(opZipLow64, a, b) }
func zipHigh64(a, b vec) vec   { return target.apply(opZipHigh64, a, b) }
func evens(a, b vec) vec       { return target.apply(opEvens, a, b) }
func odds(a, b vec) vec        { return target.apply(opOdds, a, b) }

// reorder fills each four lanes with those of them that are named.
func reorder(v vec, a, b, c, d int) vec {
	return target.apply(opReorder, v, immediate(a|b<<2|c<<4|d<<6))
}

// These move the halves of one block, so they are not for [wide].

func lowHalves(a vec, b op) vec  { return target.apply(opLowHalves, a, b) }
func highHalves(a vec, b op) vec { return target.apply(opHighHalves, a, b) }
func swapHalves(a vec) vec       { return target.apply(opSwapHalves, a, nil) }

// Loads, stores and the rest, of which [machine] says more. Set writes a variable.

func zero() vec                  { return target.zero() }
func store(v vec, to mem)        { target.store(v, to) }
func set(variable, value vec)    { target.set(variable, value) }
func variable(initial vec) vec   { return target.variable(initial) }
func splat(from op) vec          { return target.splat(from, 4) }
func splatTwo(from mem) vec      { return target.splat(from, 8) }
func splatFour(from mem) vec     { return target.splat(from, 16) }
func signs(of vec) gp            { return target.signs(of) }
func lookUp(table op, i vec) vec { return target.lookUp(table, i) }

// choose takes a lane from yes where the sign of mask is set, and otherwise from no.
func choose(mask vec, yes op, no vec) vec { return target.choose(mask, yes, no) }

// load returns an operand as a vector.
func load(from op) vec {
	if at, inMemory := from.(mem); inMemory {
		return target.load(at)
	}
	return as[vec](from)
}

// spill keeps a vector on the stack.
func spill(v vec) mem {
	slot := local(vectorBytes())
	store(v, slot)
	return slot
}

// wide runs body with vectors of as many neighbouring blocks as the processor has room for.
// No vector may pass in or out of it, except through memory.
func wide(body func()) { withBlocks(target.widest(), body) }

func withBlocks(blocks int, body func()) {
	outer := current.blocks
	current.blocks = blocks
	body()
	current.blocks = outer
}

func vectorBytes() int { return current.blocks * blockBytes }

// allLanes is what signs returns when every lane is negative.
func allLanes() int { return 1<<(current.blocks*kernel.Lanes) - 1 }

// byBlock makes some vectors a block at a time. Part is given the block's offset in bytes.
func byBlock(part func(offset int) []vec) (whole []vec) {
	if current.blocks == 1 {
		return part(0)
	}
	var first, second []vec
	withBlocks(1, func() { first, second = part(0), part(blockBytes) })
	for i := range first {
		whole = append(whole, as[*x86](target).join(first[i], second[i]))
	}
	return whole
}

// gather loads a word of from for each of the indices in memory.
func gather(from gp, indices mem) vec {
	return byBlock(func(block int) []vec { return []vec{target.gather(from, indices.Offset(block))} })[0]
}

// gatherRows loads two words of from for each index of a block's pixels 0, 1, 4 and 5, or else of 2, 3, 6 and 7.
// It does so at each of some offsets in bytes.
func gatherRows(from gp, indices mem, half int, offsets ...int) []vec {
	return byBlock(func(block int) []vec {
		rows := make([]vec, len(offsets))
		for slot, lane := range []int{0, 1, 4, 5} {
			index := load32(indices.Offset(block + 4*(lane+2*half)))
			for i, offset := range offsets {
				rows[i] = target.insertPair(rows[i], slot, mem{Base: from, Disp: offset}.Idx(index, 4))
			}
		}
		return rows
	})
}

func gatherPairs(from gp, indices mem, half int) vec { return gatherRows(from, indices, half, 0)[0] }

// gatherBoth loads the word of from that each index names, and the word after.
func gatherBoth(from gp, indices mem) (first, second vec) {
	low, high := gatherPairs(from, indices, 0), gatherPairs(from, indices, 1)
	return evens(low, high), odds(low, high)
}
