package main

import (
	"fmt"
	"math/bits"
	"slices"
)

// neon writes arm64. A vector is two registers, which are the same one where its halves are known to be equal.
type neon struct{}

// R26 points to the tables. R18 is the platform's, R27 the assembler's, and those after it Go's.
func (neon) enter()      { emit("MOVD $tables<>(SB), R26") }
func (neon) leave()      {}
func (neon) fence()      {}
func (neon) widest() int { return 1 }

func (neon) choices(of class) []int {
	if of == general {
		return append(numbers(0, 18), numbers(19, 26)...)
	}
	return numbers(0, 32)
}

func half(format string, operands ...any) *register {
	r := newRegister(narrowVector)
	define(r, format, operands...)
	return r
}

func pairOf(low, high *register) vec { return &vector{parts: [2]*register{low, high}} }
func twice(r *register) vec          { return pairOf(r, r) }

// byHalf applies an operation to the low halves of its operands, and then to the high.
func byHalf(operation func(of ...*register) *register, operands ...vec) vec {
	var lows, highs []*register
	for _, v := range operands {
		lows, highs = append(lows, v.parts[0]), append(highs, v.parts[1])
	}
	if slices.Equal(lows, highs) {
		return twice(operation(lows...))
	}
	return pairOf(operation(lows...), operation(highs...))
}

func (n neon) apply(code opcode, a vec, b op) vec {
	switch code {
	case opLowHalves:
		return pairOf(a.parts[0], load(b).parts[0])
	case opHighHalves:
		return pairOf(a.parts[1], load(b).parts[1])
	case opSwapHalves:
		return pairOf(a.parts[1], a.parts[0])
	case opIntToDouble:
		return pairOf(scvtf2D.of(sxtl2D.of(a.parts[0])), scvtf2D.of(sxtl2D.upper().of(a.parts[0])))
	case opDoubleToInt:
		return twice(xtn2S.narrow(fcvtzs2D.of(a.parts[0]), fcvtzs2D.of(a.parts[1])))
	case opDoubleToFloat:
		return twice(fcvtn2S.narrow(a.parts[0], a.parts[1]))
	case opJoin16:
		return byHalf(selectBits, load(ints(0xFFFF)), a, load(b))
	case opReorder:
		return permute(a, shuffle(func(i int) int { return int(as[immediate](b))>>(i/4*2)&3*4 + i%4 }))
	default:
	}
	switch b := b.(type) {
	case nil:
		return byHalf(neonForms[code].of, a)
	case immediate:
		if b == 0 {
			return a
		}
		return byHalf(neonShift(code, uint32(b)).of, a)
	default:
		return byHalf(func(of ...*register) *register { return neonBinary(code, of[0], of[1]) }, a, load(b))
	}
}

func neonBinary(code opcode, a, b *register) *register {
	switch code {
	case opAtLeast: // FMAX and FMAXNM both let some NaNs through
		return selectBits(fcmgt4S.of(a, b), a, b)
	case opAtMost:
		return selectBits(fcmgt4S.of(b, a), a, b)
	case opLess:
		return fcmgt4S.of(b, a)
	case opNotAtLeast:
		return not16B.of(fcmge4S.of(a, b))
	case opRightSignedBy:
		return sshl4S.of(a, neg4S.of(b))
	case opMulHigh16:
		return uzp28H.of(umull4S.of(a, b), umull4S.upper().of(a, b))
	case opDot8:
		return addp8H.of(umull8H.of(a, b), umull8H.upper().of(a, b))
	case opDot16:
		return addp4S.of(smull4S.of(a, b), smull4S.upper().of(a, b))
	case opPack8:
		return sqxtun8B.narrow(a, b)
	case opPack16:
		return sqxtn4H.narrow(a, b)
	default:
		return neonForms[code].of(a, b)
	}
}

func move(to, from *register) { define(to, "VMOV %v.B16, %v.B16", from).moves = true }

// selectBits is given a mask, the bits for where it is set, and those for where it is not.
func selectBits(of ...*register) *register {
	r := newRegister(narrowVector)
	move(r, of[0])
	modify(r, "VBSL %v.B16, %v.B16, %v.B16", of[2], of[1])
	return r
}

// direct returns a place without an index, which no instruction can have beside an offset.
func direct(m mem) mem {
	if m.Index == nil {
		return m
	}
	if m.area == onStack {
		m.Base, m.Disp = scalarResult("MOVD RSP, %v"), frameMargin+m.Disp
	}
	return mem{Base: scalarResult("ADD %v<<%d, %v, %v", m.Index, bits.TrailingZeros(uint(m.Scale)), m.Base), Disp: m.Disp}
}

func (neon) zero() vec { return twice(half("VMOVI $0, %v.B16")) }

func (neon) load(from mem) vec {
	from = direct(from)
	low := half("FMOVQ %v, %f", from)
	if at := from.Disp / 4; from.area == inTables && slices.Equal(tables[at:at+4], tables[at+4:at+8]) {
		return twice(low)
	}
	return pairOf(low, half("FMOVQ %v, %f", from.Offset(blockBytes/2)))
}

func (n neon) variable(initial vec) vec {
	v := pairOf(newRegister(narrowVector), newRegister(narrowVector))
	n.set(v, initial)
	return v
}

func (neon) set(variable, value vec) {
	for i, part := range variable.parts {
		move(part, value.parts[i])
	}
}

func (n neon) store(v vec, to mem) {
	to = direct(to)
	for i := range v.parts {
		n.storeHalf(v, i, to.Offset(i*blockBytes/2))
	}
}

func (neon) storeHalf(v vec, half int, to mem) { emit("FMOVQ %f, %v", v.parts[half], direct(to)) }
func (n neon) stream(v vec, to mem)            { n.store(v, to) }
func (neon) prefetch(at mem)                   { emit("PRFM (%v), PLDL1KEEP", address(at)) }

func (n neon) splat(from op, bytes int) vec {
	switch from := from.(type) {
	case gp:
		return twice(half("VDUP %v, %v.S4", from))
	case vec:
		return twice(half("VDUP %v.S[0], %v.S4", from.parts[0]))
	}
	at := direct(as[mem](from))
	switch bytes {
	case 4:
		return twice(half("VDUP %v.S[0], %v.S4", half("FMOVS %v, %f", at)))
	case 8:
		return twice(half("VDUP %v.D[0], %v.D2", half("FMOVD %v, %f", at)))
	default:
		return twice(half("FMOVQ %v, %f", at))
	}
}

func (neon) choose(mask vec, yes op, no vec) vec {
	return byHalf(selectBits, byHalf(cmlt4S.of, mask), load(yes), no)
}

func (neon) blend(lanes int, yes op, no vec) vec {
	return byHalf(selectBits, load(byLane(1, func(lane int) uint32 { return uint32(-(lanes >> lane & 1)) })), load(yes), no)
}

// lookUp searches each half of the table, since a byte's index that is out of range gives zero.
func (neon) lookUp(table op, indices vec) vec {
	places, entries := addInt(mulInt(and(indices, ints(7)), ints(0x04040404)), ints(0x03020100)), load(table)
	return or(permute(twice(entries.parts[0]), places), permute(twice(entries.parts[1]), subInt(places, ints(0x10101010))))
}

func (neon) signs(of vec) gp {
	worth := load(byLane(1, func(lane int) uint32 { return 0x20001 << (lane % 4 * 2) }))
	negative := cmlt8H.of(uzp28H.of(of.parts[0], of.parts[1]))
	return scalarResult("VMOV %v.H[0], %v", addv8H.of(neonForms[opAnd].of(negative, worth.parts[0])))
}

func (neon) lane(of vec, i int) gp { return scalarResult("VMOV %v.S[%d], %v", of.parts[0], i) }

func (neon) gather(from gp, indices mem) vec {
	indices, words := direct(indices), &vector{}
	for lane := range 8 {
		at := mem{Base: from}.Idx(load32(indices.Offset(4*lane)), 4)
		if lane%4 == 0 {
			words.parts[lane/4] = half("FMOVS %v, %f", direct(at))
		} else {
			modify(words.parts[lane/4], fmt.Sprintf("VLD1 (%%v), %%v.S[%d]", lane%4), address(at))
		}
	}
	return words
}

func (neon) insertPair(into vec, slot int, from mem) vec {
	if into == nil {
		into = &vector{}
	}
	if slot%2 == 0 {
		into.parts[slot/2] = half("FMOVD %v, %f", direct(from))
	} else {
		modify(into.parts[slot/2], "VLD1 (%v), %v.D[1]", address(from))
	}
	return into
}

var neonScalarForms = [...]string{
	opPlus: "ADD", opMinus: "SUB", opBitAnd: "AND", opBitOr: "ORR", opBitXor: "EOR", opShiftLeft: "LSL", opShiftRight: "ASR",
}

// loaded returns a scalar operand that is not in memory.
func loaded(o op) op {
	if at, inMemory := o.(mem); inMemory {
		return copyOf(at)
	}
	return o
}

func (neon) compute(code scalarCode, a gp, b op) gp {
	switch code {
	case opTimes:
		return scalarResult("MUL %v, %v, %v", scalarResult("MOVD %v, %v", b), a)
	case opLowestBit:
		return scalarResult("CLZ %v, %v", scalarResult("RBIT %v, %v", a))
	case opHighestBit:
		return bitXor(scalarResult("CLZ %v, %v", a), 63)
	case opSigned32:
		return scalarResult("MOVW %v, %v", a)
	default:
		return scalarResult(neonScalarForms[code]+" %v, %v, %v", loaded(b), a)
	}
}

func (neon) assign(to gp, from op, bytes int) {
	if at, inMemory := from.(mem); inMemory {
		from = direct(at)
	}
	_, inRegister := from.(gp)
	define(to, map[int]string{1: "MOVBU", 4: "MOVWU", 8: "MOVD"}[bytes]+" %v, %v", from).moves = inRegister
}

func (neon) save(r gp, to mem, bytes int) {
	emit(map[int]string{1: "MOVB", 4: "MOVW", 8: "MOVD"}[bytes]+" %v, %v", r, direct(to))
}

func (neon) address(of mem) gp {
	at := direct(of)
	if of.Index != nil && of.Disp == 0 {
		return at.Base
	}
	return scalarResult("MOVD $%v, %v", at)
}

func (neon) pick(a gp, holds condition, b op, yes, no gp) gp {
	emit("CMP %v, %v", loaded(b), a)
	return scalarResult("CSEL "+conditionNames[holds]+", %v, %v, %v", yes, no)
}

func (neon) jumpIf(a gp, holds condition, b op, label string) {
	emit("CMP %v, %v", loaded(b), a)
	emit("B%s %s", conditionNames[holds], label).jumpsTo = label
}

// registerName gives the name that loads and stores use for the verb f.
func (neon) registerName(r *register, verb rune) string {
	switch {
	case r.class == general:
		return fmt.Sprint("R", r.number)
	case verb == 'f':
		return fmt.Sprint("F", r.number)
	default:
		return fmt.Sprint("V", r.number)
	}
}

func (neon) placeName(m mem) string {
	switch m.area {
	case onStack:
		return fmt.Sprintf("%d(RSP)", frameMargin+m.Disp)
	case inTables:
		return fmt.Sprintf("%d(R26)", m.Disp)
	default:
		return fmt.Sprintf("%d(%v)", m.Disp, m.Base)
	}
}
