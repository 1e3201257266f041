package main

// gp is a signed 64-bit integer or a pointer, in a general-purpose register.
type gp = *register

// scalar is a constant, a register or 64 bits of memory.
type scalar interface{ int | gp | mem }

func operandOf[T scalar](value T) op {
	if n, constant := any(value).(int); constant {
		return immediate(n)
	}
	return as[op](value)
}

// scalarCode is an operation on a register and at most one other operand.
type scalarCode int

const (
	opPlus scalarCode = iota
	opMinus
	opTimes
	opBitAnd
	opBitOr
	opBitXor
	opShiftLeft
	opShiftRight
	opLowestBit
	opHighestBit
	opSigned32
)

// condition compares two signed integers.
type condition int

const (
	is condition = iota
	isNot
	below
	upTo
	above
	notBelow
)

// conditionNames are the same on both architectures.
var conditionNames = [...]string{is: "EQ", isNot: "NE", below: "LT", upTo: "LE", above: "GT", notBelow: "GE"}

func plus[T scalar](a gp, b T) gp         { return target.compute(opPlus, a, operandOf(b)) }
func minus[T scalar](a gp, b T) gp        { return target.compute(opMinus, a, operandOf(b)) }
func times(a gp, n int) gp                { return target.compute(opTimes, a, immediate(n)) }
func bitAnd[T scalar](a gp, b T) gp       { return target.compute(opBitAnd, a, operandOf(b)) }
func bitOr(a, b gp) gp                    { return target.compute(opBitOr, a, b) }
func bitXor[T scalar](a gp, b T) gp       { return target.compute(opBitXor, a, operandOf(b)) }
func shiftLeft[T int | gp](a gp, n T) gp  { return target.compute(opShiftLeft, a, operandOf(n)) }
func shiftRight[T int | gp](a gp, n T) gp { return target.compute(opShiftRight, a, operandOf(n)) }

// lowestBit and highestBit return the place of a set bit, of which there must be one.
func lowestBit(a gp) gp  { return target.compute(opLowestBit, a, nil) }
func highestBit(a gp) gp { return target.compute(opHighestBit, a, nil) }

// signed32 returns the low 32 bits as a signed integer.
func signed32(a gp) gp { return target.compute(opSigned32, a, nil) }

// pick returns yes if a condition holds between a and b, and otherwise no.
func pick[T scalar](a gp, holds condition, b T, yes, no gp) gp {
	return target.pick(a, holds, operandOf(b), yes, no)
}

func lesserOf(a, b gp) gp  { return pick(a, above, b, b, a) }
func greaterOf(a, b gp) gp { return pick(a, below, b, b, a) }

func jumpIf[T scalar](a gp, holds condition, b T, label string) {
	target.jumpIf(a, holds, operandOf(b), label)
}

func copyOf[T scalar](from T) gp {
	r := newRegister(general)
	assign(r, from)
	return r
}

func assign[T scalar](to gp, from T) { target.assign(to, operandOf(from), 8) }
func advance[T scalar](r gp, by T)   { assign(r, plus(r, by)) }
func address(of mem) gp              { return target.address(of) }

// load8 and load32 read unsigned integers.
func load8(from mem) gp  { return loadBytes(from, 1) }
func load32(from mem) gp { return loadBytes(from, 4) }

func loadBytes(from mem, bytes int) gp {
	r := newRegister(general)
	target.assign(r, from, bytes)
	return r
}

func store32(r gp, to mem) { target.save(r, to, 4) }
func store64(r gp, to mem) { target.save(r, to, 8) }

// loop runs body with a counter that goes from 0 up to end in steps. To end a round early, jump to name+"Next".
func loop[T scalar](name string, end T, step int, body func(at gp)) {
	at := copyOf(0)
	label(name)
	body(at)
	label(name + "Next")
	advance(at, step)
	jumpIf(at, below, end, name)
}

// repeat runs body count times, which may be none, and uses the count up.
func repeat(count gp, body func()) {
	jump("test")
	label("again")
	body()
	label("test")
	advance(count, -1)
	jumpIf(count, notBelow, 0, "again")
}
