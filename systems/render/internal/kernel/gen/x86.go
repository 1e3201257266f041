package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// x86 writes AVX2, and AVX-512 for vectors of two blocks.
type x86 struct{ blocks int }

// BP, the frame pointer, is taken last. The assembler saves it in any function that has a frame.
var x86Registers = [...]string{"AX", "DX", "BX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15", "CX", "BP"}

// shiftCount is the register that holds the count of a shift.
const shiftCount = 13

func (x *x86) widest() int { return x.blocks }
func (*x86) enter()        {}
func (*x86) leave()        { emit("VZEROUPPER") }
func (*x86) fence()        { emit("SFENCE") }

func (*x86) choices(of class) []int {
	switch of {
	case general:
		return numbers(0, len(x86Registers))
	case narrowVector:
		return numbers(0, 16)
	default:
		return append(numbers(16, 32), numbers(0, 16)...)
	}
}

func isWide() bool { return current.blocks > 1 }

// result adds a line that writes a new vector.
func (*x86) result(format string, operands ...any) vec {
	r := newRegister(narrowVector)
	if isWide() {
		r.class = wideVector
	}
	define(r, format, operands...)
	return &vector{parts: [2]*register{r}}
}

// source returns an operand as an instruction can take it.
func (x *x86) source(o op) op {
	if at, inMemory := o.(mem); inMemory && at.shared && isWide() {
		return x.load(at)
	}
	return o
}

// x86Forms are given b, a and the result, or only the last two.
var x86Forms = map[opcode]string{
	opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opAtLeast: "VMAXPS", opAtMost: "VMINPS",
	opLess: "VCMPPS $0x11,", opGreater: "VCMPPS $0x1e,", opNotAtLeast: "VCMPPS $0x19,", opToInt: "VCVTTPS2DQ", opToFloat: "VCVTDQ2PS",
	opSqrt: "VSQRTPS", opSubSaturated16: "VPSUBUSW",
	opAddInt: "VPADDD", opSubInt: "VPSUBD", opMulInt: "VPMULLD", opMaxInt: "VPMAXSD", opMinInt: "VPMINSD",
	opEqual: "VPCMPEQD", opGreaterInt: "VPCMPGTD", opAnd: "VPAND", opOr: "VPOR", opWithout: "VPANDN",
	opLeft: "VPSLLD", opRight: "VPSRLD", opRightSigned: "VPSRAD", opLeftBy: "VPSLLVD", opRightSignedBy: "VPSRAVD",
	opAdd16: "VPADDW", opAddSaturated16: "VPADDUSW", opSub16: "VPSUBW", opMul16: "VPMULLW", opMulHigh16: "VPMULHUW",
	opMulRound16: "VPMULHRSW", opLeft16: "VPSLLW", opRight16: "VPSRLW", opJoin16: "VPBLENDW $0xaa,",
	opMean8: "VPAVGB", opDot8: "VPMADDUBSW", opDot16: "VPMADDWD", opPack8: "VPACKUSWB", opPack16: "VPACKSSDW", opPermute: "VPSHUFB", opReorder: "VPSHUFD",
	opZipLow: "VUNPCKLPS", opZipHigh: "VUNPCKHPS", opZipLow64: "VUNPCKLPD", opZipHigh64: "VUNPCKHPD",
	opEvens: "VSHUFPS $0x88,", opOdds: "VSHUFPS $0xdd,",
	opLowHalves: "VPERM2I128 $0x20,", opHighHalves: "VPERM2I128 $0x31,", opSwapHalves: "VPERMQ $0x4e,",
	opAdd64: "VADDPD", opSub64: "VSUBPD", opMul64: "VMULPD", opMax64: "VMAXPD", opMin64: "VMINPD", opFloor64: "VROUNDPD $9,",
	opIntToDouble: "VCVTDQ2PD", opDoubleToInt: "VCVTTPD2DQY", opDoubleToFloat: "VCVTPD2PSY",
}

func (x *x86) apply(code opcode, a vec, b op) vec {
	form := x86Forms[code]
	if code == opWithout {
		a, b = as[vec](b), a
	}
	switch {
	case code == opIntToDouble:
		return x.result(form+" %x, %v", a)
	case code == opDoubleToInt || code == opDoubleToFloat:
		return x.result(form+" %v, %x", a)
	case b == nil:
		return x.result(form+" %v, %v", a)
	case !isWide():
	case code == opAnd || code == opOr || code == opWithout:
		form += "D"
	case code == opJoin16:
		joined := x.load(ints(0xFFFF))
		modify(joined.parts[0], "VPTERNLOGD $0xca, %v, %v, %v", b, a)
		return joined
	case strings.Contains(form, "CMP"):
		emit(form+" %v, %v, K1", x.source(b), a)
		return x.result("VPMOVM2D K1, %v")
	}
	return x.result(form+" %v, %v, %v", x.source(b), a)
}

func (x *x86) zero() vec { return x.result("VXORPS %[1]v, %[1]v, %[1]v") }

func (x *x86) load(from mem) vec {
	if from.shared && isWide() {
		return x.result("VBROADCASTI32X8 %v, %v", from)
	}
	return x.result("VMOVUPS %v, %v", from)
}

func (x *x86) variable(initial vec) vec {
	v := &vector{parts: [2]*register{newRegister(initial.parts[0].class)}}
	x.set(v, initial)
	return v
}

func (*x86) set(variable, value vec) { define(variable.parts[0], "VMOVAPS %v, %v", value).moves = true }
func (*x86) store(v vec, to mem)     { emit("VMOVUPS %v, %v", v, to) }
func (*x86) stream(v vec, to mem)    { emit("VMOVNTDQ %v, %v", v, to) }
func (*x86) prefetch(at mem)         { emit("PREFETCHT0 %v", at) }

func (*x86) storeHalf(v vec, half int, to mem) {
	emit([]string{"VMOVUPS %x, %v", "VEXTRACTI128 $1, %v, %v"}[half], v, to)
}

// join makes a wide vector of two blocks.
func (x *x86) join(first, second vec) vec {
	return x.result("VINSERTI64X4 $1, %v, %z, %v", second, first)
}

func (x *x86) splat(from op, bytes int) vec {
	switch from := from.(type) {
	case gp:
		return x.splat(x.result("VMOVD %v, %x", from), bytes)
	case vec:
		return x.result("VBROADCASTSS %x, %v", from)
	default:
		return x.result(map[int]string{4: "VBROADCASTSS", 8: "VPBROADCASTQ", 16: "VBROADCASTF128"}[bytes]+" %v, %v", from)
	}
}

func (x *x86) choose(mask vec, yes op, no vec) vec {
	if isWide() {
		emit("VPMOVD2M %v, K1", mask)
		return x.result("VBLENDMPS %v, %v, K1, %v", x.source(yes), no)
	}
	return x.result("VBLENDVPS %v, %v, %v, %v", mask, yes, no)
}

func (x *x86) blend(lanes int, yes op, no vec) vec {
	return x.result("VPBLENDD $%#02x, %v, %v, %v", lanes, yes, no)
}

func (x *x86) lookUp(table op, indices vec) vec {
	if at, inMemory := table.(mem); inMemory {
		table = x.source(at.forEveryBlock())
	}
	return x.result("VPERMPS %v, %v, %v", table, indices)
}

func (*x86) signs(of vec) gp {
	if isWide() {
		emit("VPMOVD2M %v, K1", of)
		return scalarResult("KMOVW K1, %v")
	}
	return scalarResult("VMOVMSKPS %v, %v", of)
}

func (*x86) lane(of vec, i int) gp {
	if i == 0 {
		return scalarResult("VMOVD %x, %v", of)
	}
	return scalarResult("VPEXTRD %v, %x, %v", immediate(i), of)
}

// gather does without the processor's own, which takes twice as long where it has been patched
// against side channels, and is no quicker on AMD's.
func (x *x86) gather(from gp, indices mem) vec {
	var halves [2]vec
	for lane := range kernel.Lanes {
		word := splat(mem{Base: from}.Idx(load32(indices.Offset(4*lane)), 4))
		if lane >= len(halves) {
			word = x.blend(1<<lane, word, halves[lane%2])
		}
		halves[lane%2] = word
	}
	return x.blend(0xAA, halves[1], halves[0])
}

func (x *x86) insertPair(into vec, slot int, from mem) vec {
	if slot == 0 {
		return splatTwo(from)
	}
	return x.blend(3<<(2*slot), splatTwo(from), into)
}

var x86ScalarForms = [...]string{
	opPlus: "ADDQ", opMinus: "SUBQ", opBitAnd: "ANDQ", opBitOr: "ORQ", opBitXor: "XORQ", opShiftLeft: "SHLQ", opShiftRight: "SARQ",
	opLowestBit: "BSFQ", opHighestBit: "BSRQ", opSigned32: "MOVLQSX",
}

func (*x86) compute(code scalarCode, a gp, b op) gp {
	by, inRegister := b.(gp)
	switch {
	case b == nil: // in place, since a bit scan would wait for whatever last wrote its destination
		r := copyOf(a)
		modify(r, x86ScalarForms[code]+" %[1]v, %[1]v")
		return r
	case code == opTimes:
		return scalarResult("IMUL3Q %v, %v, %v", b, a)
	case inRegister && (code == opShiftLeft || code == opShiftRight):
		count := copyOf(by)
		count.number, b = shiftCount, count
	}
	r := copyOf(a)
	modify(r, x86ScalarForms[code]+" %v, %v", b)
	return r
}

func (*x86) assign(to gp, from op, bytes int) {
	_, inRegister := from.(gp)
	define(to, map[int]string{1: "MOVBLZX", 4: "MOVL", 8: "MOVQ"}[bytes]+" %v, %v", from).moves = inRegister
}

func (*x86) save(r gp, to mem, bytes int) {
	emit(map[int]string{1: "MOVB", 4: "MOVL", 8: "MOVQ"}[bytes]+" %v, %v", r, to)
}

func (*x86) address(of mem) gp { return scalarResult("LEAQ %v, %v", of) }

func (*x86) pick(a gp, holds condition, b op, yes, no gp) gp {
	emit("CMPQ %v, %v", a, b)
	r := copyOf(no)
	modify(r, "CMOVQ"+conditionNames[holds]+" %v, %v", yes)
	return r
}

func (*x86) jumpIf(a gp, holds condition, b op, label string) {
	if b != immediate(0) || !flagsDescribe(a) {
		emit("CMPQ %v, %v", a, b)
	}
	emit("J%s %s", conditionNames[holds], label).jumpsTo = label
}

// flagsDescribe reports whether the flags already compare a register with zero, as they do after a bitwise operation.
func flagsDescribe(r gp) bool {
	for _, l := range slices.Backward(current.lines) {
		if !slices.Contains(l.writes, r) {
			break
		}
		if !l.moves {
			name, _, _ := strings.Cut(l.format, " ")
			return name == "ANDQ" || name == "ORQ" || name == "XORQ"
		}
		r = l.reads[0]
	}
	return false
}

// registerName gives a vector's low 128 bits for the verb x, and all 512 for z.
func (*x86) registerName(r *register, verb rune) string {
	switch {
	case r.class == general:
		return x86Registers[r.number]
	case verb == 'x':
		return fmt.Sprint("X", r.number)
	case verb == 'z' || r.class == wideVector:
		return fmt.Sprint("Z", r.number)
	default:
		return fmt.Sprint("Y", r.number)
	}
}

func (*x86) placeName(m mem) string {
	switch {
	case m.area == onStack && m.Index != nil:
		return fmt.Sprintf("%d(SP)(%v*%d)", m.Disp, m.Index, m.Scale)
	case m.area == onStack:
		return fmt.Sprintf("%d(SP)", m.Disp)
	case m.area == inTables:
		return fmt.Sprintf("tables<>+%d(SB)", m.Disp)
	case m.Index != nil:
		return fmt.Sprintf("%d(%v)(%v*%d)", m.Disp, m.Base, m.Index, m.Scale)
	default:
		return fmt.Sprintf("%d(%v)", m.Disp, m.Base)
	}
}
