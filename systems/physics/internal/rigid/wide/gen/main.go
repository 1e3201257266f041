// Command gen writes the AVX2 kernels. Each follows its scalar twin in package rigid step by step.
package main

import (
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/physics/internal/rigid/wide"
)

func main() {
	asm.ConstraintExpr("!purego")
	define("warmStartAVX2", (*kernel).warmStart)
	define("pushAVX2", func(k *kernel) { k.solveNormals(k.pushOut) })
	define("relaxAVX2", func(k *kernel) {
		k.measureGaps()
		k.solveNormals(k.relax)
		k.solveFriction()
	})
	asm.Generate()
}

// kernel is the operands of one bundle.
type kernel struct {
	wide.Manifold[float]
	wide.Step[float]
	locals
	bodiesA, bodiesB [wide.Lanes]reg.Register
}

// locals are on the stack: the motion of the two bodies, and their travel.
type locals struct{ A, B, TravelA, TravelB pair }

// define writes a function that runs a pass over every bundle.
func define(name string, pass func(*kernel)) {
	const localFloats = 4 * 2 * 3
	asm.TEXT(name, 0, "func(bundles []byte, step *byte)")
	bundle := operand.Mem{Base: asm.Load(asm.Param("bundles").Base(), asm.GP64())}
	left, step := asm.Load(asm.Param("bundles").Len(), asm.GP64()), operand.Mem{Base: asm.Load(asm.Param("step"), asm.GP64())}
	stack := operand.Mem{Base: asm.GP64()}
	asm.LEAQ(asm.AllocLocal((localFloats+1)*floatSize).Offset(floatSize), stack.Base)
	asm.ANDQ(operand.I8(-floatSize), stack.Base)
	k := &kernel{Manifold: overlay[wide.Manifold[float]](bundle), Step: overlay[wide.Step[float]](step), locals: overlay[locals](stack)}

	asm.Label("next")
	for lane := range wide.Lanes {
		k.bodiesA[lane], k.bodiesB[lane] = asm.GP64(), asm.GP64()
		asm.MOVQ(bundle.Offset(int(unsafe.Offsetof(wide.Bundle{}.A))+8*lane), k.bodiesA[lane])
		asm.MOVQ(bundle.Offset(int(unsafe.Offsetof(wide.Bundle{}.B))+8*lane), k.bodiesB[lane])
	}
	gather(k.A, k.bodiesA, 0)
	gather(k.B, k.bodiesB, 0)
	pass(k)
	scatter(k.A, k.bodiesA)
	scatter(k.B, k.bodiesB)
	asm.ADDQ(operand.I32(unsafe.Sizeof(wide.Bundle{})), bundle.Base)
	asm.DECQ(left)
	asm.JNZ(operand.LabelRef("next"))
	asm.VZEROUPPER()
	asm.RET()
}

// A vec below that is called planar is a rigid.planarMotion.

func at(planar vec, c wide.Contact[float]) float {
	return add(add(planar[0], mul(planar[1], c.LeverU)), mul(planar[2], c.LeverV))
}

func push(planar vec, c wide.Contact[float], impulse float) vec {
	return vec{add(planar[0], impulse), add(planar[1], mul(impulse, c.LeverU)), add(planar[2], mul(impulse, c.LeverV))}
}

func (k *kernel) project(a, b pair) (planar vec) {
	along := sub(add(dot(subVec(a.Linear, b.Linear), k.Normal), dot(a.Angular, k.AngularA)), dot(b.Angular, k.AngularB))
	relative := subVec(a.Angular, b.Angular)
	return vec{along, dot(relative, k.U), dot(relative, k.V)}
}

// warmStart follows Solver.warmStartManifold.
func (k *kernel) warmStart() {
	planar := vec{zero(), zero(), zero()}
	for _, c := range k.Contacts {
		impulse := load(c.Impulse)
		store(c.Total, add(mul(impulse, k.Tally), c.Total))
		planar = push(planar, c, impulse)
	}
	twist := each(func(i int) float { return mul(k.Normal[i], k.Twist) })
	twist = addScaled(addScaled(twist, k.U, planar[1]), k.V, planar[2])
	total := addScaled(k.Friction, k.Normal, planar[0])
	storeVec(k.A.Linear, addScaled(k.A.Linear, total, load(k.InverseMassA)))
	storeVec(k.B.Linear, subScaled(k.B.Linear, total, load(k.InverseMassB)))
	storeVec(k.A.Angular, addVec(transform(k.InertiaA, addVec(cross(k.ArmA, total), twist)), k.A.Angular))
	storeVec(k.B.Angular, subVec(k.B.Angular, transform(k.InertiaB, addVec(cross(k.ArmB, total), twist))))
}

func (k *kernel) measureGaps() {
	moved := int(unsafe.Offsetof(wide.Motion{}.Moved))
	gather(k.TravelA, k.bodiesA, moved)
	gather(k.TravelB, k.bodiesB, moved)
	travel := k.project(k.TravelA, k.TravelB)
	for _, c := range k.Contacts {
		store(c.Gap, add(at(travel, c), c.StartGap))
	}
}

// solveNormals follows plane.push and plane.relax. Separate gives a contact's new impulse, which may be negative.
func (k *kernel) solveNormals(separate func(c wide.Contact[float], speed float) float) {
	total, speed := vec{zero(), zero(), zero()}, k.project(k.A, k.B)
	for _, c := range k.Contacts {
		impulse := separate(c, at(speed, c))
		impulse = clearWhere(less(impulse, zero()), impulse)
		change := sub(impulse, c.Impulse)
		store(c.Impulse, impulse)
		speed, total = addScaled(speed, c.Response, change), push(total, c, change)
	}
	storeVec(k.A.Linear, addScaled(k.A.Linear, k.Normal, mul(total[0], k.InverseMassA)))
	storeVec(k.A.Angular, addScaled(addScaled(addScaled(k.A.Angular, k.SpinA, total[0]), k.UA, total[1]), k.VA, total[2]))
	storeVec(k.B.Linear, subScaled(k.B.Linear, k.Normal, mul(total[0], k.InverseMassB)))
	storeVec(k.B.Angular, subScaled(subScaled(subScaled(k.B.Angular, k.SpinB, total[0]), k.UB, total[1]), k.VB, total[2]))
}

// pushOut and relax follow softness.separate.
func (k *kernel) pushOut(c wide.Contact[float], speed float) float {
	bias := mul(c.Gap, k.Rate)
	bias = choose(less(bias, k.MinBias), k.MinBias, bias)
	soft := add(mul(mul(c.Mass, k.MassScale), add(speed, bias)), mul(c.Impulse, k.ImpulseScale))
	return sub(c.Impulse, choose(less(zero(), c.Gap), k.speculate(c, speed), soft))
}

func (k *kernel) relax(c wide.Contact[float], speed float) float {
	apart := less(zero(), c.Gap)
	impulse := sub(c.Impulse, choose(apart, k.speculate(c, speed), mul(speed, c.Mass)))
	return clearWhere(and(apart, equal(zero(), c.Impulse)), impulse)
}

func (k *kernel) speculate(c wide.Contact[float], speed float) float {
	return mul(add(speed, mul(c.Gap, k.SubstepRate)), c.Mass)
}

// solveFriction follows Solver.solveFriction, and pointFriction.solve.
func (k *kernel) solveFriction() {
	limit := zero()
	for _, c := range k.Contacts {
		limit = add(limit, mul(k.Coefficient, c.Impulse))
	}
	twist := sub(k.Twist, mul(dot(subVec(k.A.Angular, k.B.Angular), k.Normal), k.TwistMass))
	sign, most := signBit(), mul(limit, k.Radius)
	twist = choose(less(most, clearWhere(sign, twist)), or(and(sign, twist), clearWhere(sign, most)), twist)
	storeVec(k.A.Angular, addScaled(k.A.Angular, k.TwistA, sub(twist, k.Twist)))
	storeVec(k.B.Angular, addScaled(k.B.Angular, k.TwistB, sub(k.Twist, twist)))
	store(k.Twist, twist)

	slip := subVec(subVec(addVec(cross(k.A.Angular, k.ArmA), k.A.Linear), k.B.Linear), cross(k.B.Angular, k.ArmB))
	rub := subScaled(k.Friction, subScaled(slip, k.Normal, dot(slip, k.Normal)), load(k.RubMass))
	squared := dot(rub, rub)
	slides, scale := less(mul(limit, limit), squared), div(limit, sqrt(squared))
	rub = each(func(i int) float { return choose(slides, mul(rub[i], scale), rub[i]) })
	change := subVec(rub, k.Friction)
	storeVec(k.Friction, rub)
	storeVec(k.A.Linear, addScaled(k.A.Linear, change, load(k.InverseMassA)))
	storeVec(k.A.Angular, addVec(transform(k.InertiaA, cross(k.ArmA, change)), k.A.Angular))
	storeVec(k.B.Linear, subScaled(k.B.Linear, change, load(k.InverseMassB)))
	storeVec(k.B.Angular, subVec(k.B.Angular, transform(k.InertiaB, cross(k.ArmB, change))))
}
