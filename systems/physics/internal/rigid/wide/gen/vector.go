package main

import (
	"reflect"
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/physics/internal/rigid/wide"
)

// float is a [wide.Float] in a register or in memory, and vec three of them.
type (
	float = operand.Op
	vec   = wide.Vec[float]
)

const floatSize = int(unsafe.Sizeof(wide.Float{}))

// overlay returns a struct of floats, each the memory that it has in the same struct of [wide.Float] at an address.
func overlay[T any](at operand.Mem) (fields T) {
	var fill func(reflect.Value)
	fill = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Struct:
			for _, field := range v.Fields() {
				fill(field)
			}
		case reflect.Array:
			for i := range v.Len() {
				fill(v.Index(i))
			}
		default:
			v.Set(reflect.ValueOf(at))
			at = at.Offset(floatSize)
		}
	}
	fill(reflect.ValueOf(&fields).Elem())
	return fields
}

// load returns a float in a register.
func load(x float) float {
	if !operand.IsMem(x) {
		return x
	}
	r := asm.YMM()
	asm.VMOVUPD(x, r)
	return r
}

func store(to, x float) { asm.VMOVUPD(load(x), to) }

func storeVec(to, v vec) {
	for i := range v {
		store(to[i], v[i])
	}
}

func binary(instruction func(...operand.Op)) func(x, y float) float {
	return func(x, y float) float {
		r := asm.YMM()
		instruction(y, load(x), r)
		return r
	}
}

var (
	add = binary(asm.VADDPD)
	sub = binary(asm.VSUBPD)
	mul = binary(asm.VMULPD)
	div = binary(asm.VDIVPD)
	and = binary(asm.VANDPD)
	or  = binary(asm.VORPD)
	// clearWhere returns y without the bits of x.
	clearWhere = binary(asm.VANDNPD)
	equal      = comparison(0x00)
	less       = comparison(0x11)
)

func comparison(predicate uint8) func(x, y float) float {
	return binary(func(ops ...operand.Op) { asm.VCMPPD(operand.U8(predicate), ops[0], ops[1], ops[2]) })
}

// choose returns x in the lanes where a mask is set, and y in the others.
func choose(mask, x, y float) float {
	r := asm.YMM()
	asm.VBLENDVPD(mask, x, load(y), r)
	return r
}

func sqrt(x float) float {
	r := asm.YMM()
	asm.VSQRTPD(x, r)
	return r
}

func zero() float {
	r := asm.YMM()
	asm.VXORPD(r, r, r)
	return r
}

func signBit() float {
	r := asm.YMM()
	asm.VPCMPEQQ(r, r, r)
	asm.VPSLLQ(operand.U8(63), r, r)
	return r
}

// each returns the vector whose components a function gives.
func each(component func(i int) float) vec { return vec{component(0), component(1), component(2)} }

func subVec(a, b vec) vec { return each(func(i int) float { return sub(a[i], b[i]) }) }

func addScaled(a, b vec, s float) vec {
	return each(func(i int) float { return add(mul(s, b[i]), a[i]) })
}

func subScaled(a, b vec, s float) vec {
	return each(func(i int) float { return sub(a[i], mul(s, b[i])) })
}

func addVec(a, b vec) vec { return each(func(i int) float { return add(a[i], b[i]) }) }

func dot(a, b vec) float { return add(add(mul(a[0], b[0]), mul(a[1], b[1])), mul(a[2], b[2])) }

func cross(a, b vec) vec {
	return each(func(i int) float { return sub(mul(a[(i+1)%3], b[(i+2)%3]), mul(a[(i+2)%3], b[(i+1)%3])) })
}

func transform(rows [3]vec, v vec) vec { return each(func(i int) float { return dot(v, rows[i]) }) }

// pair is two vectors that lie side by side in a [wide.Motion].
type pair struct{ Linear, Angular vec }

func (p pair) floats() []float { return append(p.Linear[:], p.Angular[:]...) }

// gather copies a pair from each of four bodies into lanes, two numbers at a time.
func gather(to pair, bodies [wide.Lanes]reg.Register, offset int) {
	for i, floats := 0, to.floats(); i < len(floats); i += 2 {
		halves := func(low, high int) float {
			r := asm.YMM()
			asm.VBROADCASTF128(operand.Mem{Base: bodies[low], Disp: offset + 8*i}, r)
			asm.VINSERTF128(operand.U8(1), operand.Mem{Base: bodies[high], Disp: offset + 8*i}, r, r)
			return r
		}
		even, odd := halves(0, 2), halves(1, 3)
		store(floats[i], binary(asm.VUNPCKLPD)(even, odd))
		store(floats[i+1], binary(asm.VUNPCKHPD)(even, odd))
	}
}

// scatter is the inverse of gather, at an offset of zero.
func scatter(from pair, bodies [wide.Lanes]reg.Register) {
	for i, floats := 0, from.floats(); i < len(floats); i += 2 {
		first := load(floats[i])
		for low, unpack := range []func(...operand.Op){asm.VUNPCKLPD, asm.VUNPCKHPD} {
			r := asm.YMM()
			unpack(floats[i+1], first, r)
			asm.VMOVUPD(r.AsX(), operand.Mem{Base: bodies[low], Disp: 8 * i})
			asm.VEXTRACTF128(operand.U8(1), r, operand.Mem{Base: bodies[low+2], Disp: 8 * i})
		}
	}
}
