package main

import (
	"fmt"
	"strings"
)

// encoding is a NEON instruction that is written as a word, since Go's assembler knows few of them.
// Its name ends with the arrangement of its result.
type encoding struct {
	name string
	bits uint32
}

var (
	addp4S   = encoding{"ADDP.4S", 0x4EA0BC00}
	addp8H   = encoding{"ADDP.8H", 0x4E60BC00}
	addv8H   = encoding{"ADDV.H", 0x4E71B800}
	cmlt4S   = encoding{"CMLT.4S #0", 0x4EA0A800}
	cmlt8H   = encoding{"CMLT.8H #0", 0x4E60A800}
	fcmge4S  = encoding{"FCMGE.4S", 0x6E20E400}
	fcmgt4S  = encoding{"FCMGT.4S", 0x6EA0E400}
	fcvtn2S  = encoding{"FCVTN.2S", 0x0E616800}
	fcvtzs2D = encoding{"FCVTZS.2D", 0x4EE1B800}
	neg4S    = encoding{"NEG.4S", 0x6EA0B800}
	not16B   = encoding{"NOT.16B", 0x6E205800}
	scvtf2D  = encoding{"SCVTF.2D", 0x4E61D800}
	smull4S  = encoding{"SMULL.4S", 0x0E60C000}
	sqxtn4H  = encoding{"SQXTN.4H", 0x0E614800}
	sqxtun8B = encoding{"SQXTUN.8B", 0x2E212800}
	sshl4S   = encoding{"SSHL.4S", 0x4EA04400}
	sxtl2D   = encoding{"SXTL.2D", 0x0F20A400}
	umull4S  = encoding{"UMULL.4S", 0x2E60C000}
	umull8H  = encoding{"UMULL.8H", 0x2E20C000}
	uzp28H   = encoding{"UZP2.8H", 0x4E405800}
	xtn2S    = encoding{"XTN.2S", 0x0EA12800}
)

// neonForms are the operations that take one instruction for each half.
var neonForms = map[opcode]encoding{
	opAdd: {"FADD.4S", 0x4E20D400}, opSub: {"FSUB.4S", 0x4EA0D400}, opMul: {"FMUL.4S", 0x6E20DC00}, opDiv: {"FDIV.4S", 0x6E20FC00},
	opGreater: fcmgt4S, opToInt: {"FCVTZS.4S", 0x4EA1B800}, opToFloat: {"SCVTF.4S", 0x4E21D800},
	opSqrt: {"FSQRT.4S", 0x6EA1F800}, opSubSaturated16: {"UQSUB.8H", 0x6E602C00},
	opAddInt: {"ADD.4S", 0x4EA08400}, opSubInt: {"SUB.4S", 0x6EA08400}, opMulInt: {"MUL.4S", 0x4EA09C00},
	opMaxInt: {"SMAX.4S", 0x4EA06400}, opMinInt: {"SMIN.4S", 0x4EA06C00}, opEqual: {"CMEQ.4S", 0x6EA08C00}, opGreaterInt: {"CMGT.4S", 0x4EA03400},
	opAnd: {"AND.16B", 0x4E201C00}, opOr: {"ORR.16B", 0x4EA01C00}, opWithout: {"BIC.16B", 0x4E601C00}, opLeftBy: {"USHL.4S", 0x6EA04400},
	opAdd16: {"ADD.8H", 0x4E608400}, opAddSaturated16: {"UQADD.8H", 0x6E600C00}, opSub16: {"SUB.8H", 0x6E608400},
	opMul16: {"MUL.8H", 0x4E609C00}, opMulRound16: {"SQRDMULH.8H", 0x6E60B400}, opPermute: {"TBL.16B", 0x4E000000},
	opZipLow: {"ZIP1.4S", 0x4E803800}, opZipHigh: {"ZIP2.4S", 0x4E807800}, opZipLow64: {"ZIP1.2D", 0x4EC03800}, opZipHigh64: {"ZIP2.2D", 0x4EC07800},
	opMean8: {"URHADD.16B", 0x6E201400}, opEvens: {"UZP1.4S", 0x4E801800}, opOdds: {"UZP2.4S", 0x4E805800},
	opAdd64: {"FADD.2D", 0x4E60D400}, opSub64: {"FSUB.2D", 0x4EE0D400}, opMul64: {"FMUL.2D", 0x6E60DC00},
	opMax64: {"FMAX.2D", 0x4E60F400}, opMin64: {"FMIN.2D", 0x4EE0F400}, opFloor64: {"FRINTM.2D", 0x4E619800},
}

// neonShift returns a shift by a count above zero.
func neonShift(code opcode, n uint32) encoding {
	e := map[opcode]encoding{
		opLeft: {"SHL.4S", 0x4F005400 | (32+n)<<16}, opLeft16: {"SHL.8H", 0x4F005400 | (16+n)<<16},
		opRight: {"USHR.4S", 0x6F000400 | (64-n)<<16}, opRight16: {"USHR.8H", 0x6F000400 | (32-n)<<16},
		opRightSigned: {"SSHR.4S", 0x4F000400 | (64-n)<<16},
	}[code]
	return encoding{fmt.Sprintf("%s #%d", e.name, n), e.bits}
}

// upper returns the form of a widening or narrowing instruction that takes the upper 64 bits.
func (e encoding) upper() encoding {
	return encoding{strings.Replace(e.name, ".", "2.", 1), e.bits | 1<<30}
}

// of returns the result of the instruction on one or two registers.
func (e encoding) of(sources ...*register) *register {
	r := newRegister(narrowVector)
	define(r, "%v -> %v", word{e, r, sources})
	return r
}

// narrow returns two registers' narrowed values in one.
func (e encoding) narrow(low, high *register) *register {
	r := e.of(low)
	modify(r, "%v -> %v", word{e.upper(), r, []*register{high}})
	return r
}

// word is an encoding with its registers.
type word struct {
	encoding
	result  *register
	sources []*register
}

func (w word) registers() []*register { return w.sources }

func (w word) String() string {
	bits := w.bits | uint32(w.result.number)
	for i, source := range w.sources {
		bits |= uint32(source.number) << []int{5, 16}[i]
	}
	return fmt.Sprintf("WORD $0x%08x // %s %v", bits, w.name, w.sources)
}
