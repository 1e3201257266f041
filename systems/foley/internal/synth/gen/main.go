// Command gen writes the AVX twins of the synthesiser's inner loops.
package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vectorSize is the length of a register, in bytes.
const vectorSize = 32

func main() {
	resonate()
	addRamp()
	addTone()
	peak()
	resample()
	asm.Generate()
}

func pointer(name string) operand.Mem {
	return operand.Mem{Base: asm.Load(asm.Param(name), asm.GP64())}
}

func slice(name string) operand.Mem {
	return operand.Mem{Base: asm.Load(asm.Param(name).Base(), asm.GP64())}
}

// each runs a body for every stride-th index of a slice.
func each(name string, stride uint8, body func(i reg.Register)) {
	count, i := asm.Load(asm.Param(name).Len(), asm.GP64()), asm.GP64()
	asm.XORQ(i, i)
	asm.JMP(operand.LabelRef("test"))
	asm.Label("body")
	body(i)
	asm.ADDQ(operand.U8(stride), i)
	asm.Label("test")
	asm.CMPQ(i, count)
	asm.JLT(operand.LabelRef("body"))
}

// reduce folds all the lanes of v into its first.
func reduce(v reg.VecVirtual, fold func(...operand.Op)) reg.Register {
	total, upper := v.AsX(), asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), v, upper)
	fold(upper, total, total)
	asm.VMOVHLPS(total, total, upper)
	fold(upper, total, total)
	asm.VMOVSHDUP(total, upper)
	fold(upper, total, total)
	return total
}

// addLanes adds the sum of the lanes of v to a value in memory.
func addLanes(v reg.VecVirtual, to operand.Mem) {
	total := reduce(v, asm.VADDPS)
	asm.VADDSS(to, total, total)
	asm.VMOVSS(total, to)
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

func resonate() {
	asm.TEXT("resonateAVX", asm.NOSPLIT, "func(r *[80]float32, in, out []float32)")
	bank, in, out := pointer("r"), slice("in"), slice("out")
	row := func(index, half int) operand.Mem { return bank.Offset((2*index + half) * vectorSize) }
	type eight struct{ c1, c2, input, y1, y2 reg.VecVirtual }
	var halves [2]eight
	for h := range halves {
		load := func(index int) reg.VecVirtual {
			v := asm.YMM()
			asm.VMOVUPS(row(index, h), v)
			return v
		}
		halves[h] = eight{load(0), load(1), load(2), load(3), load(4)}
	}
	each("out", 1, func(i reg.Register) {
		x, fed, sum := asm.YMM(), asm.YMM(), asm.YMM()
		asm.VBROADCASTSS(in.Idx(i, 4), x)
		for _, h := range halves {
			asm.VMULPS(x, h.input, fed)
			asm.VMULPS(h.y2, h.c2, h.y2)
			asm.VSUBPS(h.y2, fed, fed)
			asm.VMOVAPS(h.y1, h.y2)
			asm.VMULPS(h.y1, h.c1, h.y1)
			asm.VADDPS(fed, h.y1, h.y1)
		}
		asm.VADDPS(halves[0].y1, halves[1].y1, sum)
		addLanes(sum, out.Idx(i, 4))
	})
	for h, kept := range halves {
		asm.VMOVUPS(kept.y1, row(3, h))
		asm.VMOVUPS(kept.y2, row(4, h))
	}
	finish()
}

func addRamp() {
	asm.TEXT("addRampAVX", asm.NOSPLIT, "func(out, in []float32, gains *[8]float32, step float32)")
	out, in, gains, step := slice("out"), slice("in"), asm.YMM(), asm.YMM()
	asm.VBROADCASTSS(asm.Load(asm.Param("step"), asm.XMM()), step)
	asm.VMOVUPS(pointer("gains"), gains)
	each("out", 8, func(i reg.Register) {
		v := asm.YMM()
		asm.VMULPS(in.Idx(i, 4), gains, v)
		asm.VADDPS(out.Idx(i, 4), v, v)
		asm.VMOVUPS(v, out.Idx(i, 4))
		asm.VADDPS(step, gains, gains)
	})
	finish()
}

// everyLane returns a register with a number in all its lanes.
func everyLane(number float32) reg.VecVirtual {
	bits, v := asm.GP32(), asm.YMM()
	asm.MOVL(operand.U32(math.Float32bits(number)), bits)
	asm.VMOVD(bits, v.AsX())
	asm.VBROADCASTSS(v.AsX(), v)
	return v
}

func addTone() {
	const lanes, towardsZero = 8, 3
	counting := asm.GLOBL("counting", asm.RODATA|asm.NOPTR)
	for i := range lanes {
		asm.DATA(4*i, operand.F32(i+1))
	}
	asm.TEXT("addToneAVX", asm.NOSPLIT, "func(out []float32, t *[5]float32)")
	out, tone, frames := slice("out"), pointer("t"), asm.YMM()
	field := func(index int) reg.VecVirtual {
		v := asm.YMM()
		asm.VBROADCASTSS(tone.Offset(4*index), v)
		return v
	}
	phase, advance, gain, slope, overtone := field(0), field(1), field(2), field(3), field(4)
	sign, half, one, four := everyLane(math.Float32frombits(1<<31)), everyLane(0.5), everyLane(1), everyLane(4)
	plain, curved, step := everyLane(0.775), everyLane(0.225), everyLane(lanes)
	asm.VMOVUPS(counting, frames)
	each("out", lanes, func(i reg.Register) {
		v, w := asm.YMM(), asm.YMM()
		asm.VMULPS(frames, advance, v)
		asm.VADDPS(phase, v, v)
		asm.VROUNDPS(operand.U8(towardsZero), v, w)
		asm.VSUBPS(w, v, v)

		// The sine.
		asm.VADDPS(v, v, v)
		asm.VSUBPS(v, one, v)
		asm.VANDNPS(v, sign, w)
		asm.VSUBPS(w, one, w)
		asm.VMULPS(four, v, v)
		asm.VMULPS(w, v, v)
		asm.VANDNPS(v, sign, w)
		asm.VMULPS(curved, w, w)
		asm.VADDPS(plain, w, w)
		asm.VMULPS(w, v, v)

		// Its second harmonic.
		asm.VMULPS(v, v, w)
		asm.VSUBPS(half, w, w)
		asm.VMULPS(overtone, w, w)
		asm.VADDPS(w, v, v)

		asm.VMULPS(frames, slope, w)
		asm.VADDPS(gain, w, w)
		asm.VMULPS(w, v, v)
		asm.VADDPS(out.Idx(i, 4), v, v)
		asm.VMOVUPS(v, out.Idx(i, 4))
		asm.VADDPS(step, frames, frames)
	})
	finish()
}

func peak() {
	asm.TEXT("peakAVX", asm.NOSPLIT, "func(values []float32) uint32")
	values, most, magnitude := slice("values"), asm.YMM(), asm.YMM()
	asm.VPXOR(most, most, most)
	asm.VPCMPEQD(most, most, magnitude)
	asm.VPSRLD(operand.U8(1), magnitude, magnitude)
	each("values", 8, func(i reg.Register) {
		v := asm.YMM()
		asm.VPAND(values.Idx(i, 4), magnitude, v)
		asm.VPMAXUD(v, most, most)
	})
	result := asm.GP32()
	asm.VMOVD(reduce(most, asm.VPMAXUD), result)
	asm.Store(result, asm.ReturnIndex(0))
	finish()
}

func resample() {
	const fractionBits, phaseBits = 32, 9
	asm.TEXT("resampleAVX", asm.NOSPLIT, "func(out, in []float32, kernels *[512][8]float32, at, step uint64)")
	out, in, kernels := slice("out"), slice("in"), pointer("kernels")
	at, step := asm.Load(asm.Param("at"), asm.GP64()), asm.Load(asm.Param("step"), asm.GP64())
	each("out", 1, func(i reg.Register) {
		whole, phase, v := asm.GP64(), asm.GP64(), asm.YMM()
		asm.MOVQ(at, whole)
		asm.MOVQ(at, phase)
		asm.SHRQ(operand.U8(fractionBits), whole)
		asm.SHLQ(operand.U8(64-fractionBits), phase)
		asm.SHRQ(operand.U8(64-phaseBits), phase)
		asm.SHLQ(operand.U8(2), phase)
		asm.VMOVUPS(in.Idx(whole, 4), v)
		asm.VMULPS(kernels.Idx(phase, vectorSize/4), v, v)
		addLanes(v, out.Idx(i, 4))
		asm.ADDQ(step, at)
	})
	finish()
}
