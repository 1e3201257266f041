package main

import "fmt"

// op is an operand: a vec, a gp, a mem or an immediate.
type op interface{ registers() []*register }

type immediate int

func (immediate) registers() []*register   { return nil }
func (r *register) registers() []*register { return []*register{r} }
func (v *vector) registers() []*register   { return v.parts[:] }
func (m mem) registers() []*register       { return []*register{m.Base, m.Index} }

func (n immediate) String() string { return fmt.Sprintf("$%d", int(n)) }

// as returns a value as the type that it must have.
func as[T any](value any) T {
	typed, ok := value.(T)
	if !ok {
		panic(fmt.Sprintf("%s: got a %T in place of a %T", current.name, value, typed))
	}
	return typed
}

// target is the machine whose kernels are being written.
var target machine

// machine turns the layer's operations into one instruction set.
type machine interface {
	// widest returns the number of blocks in a wide vector.
	widest() int
	// choices returns the numbers that a class of register may have, best first.
	choices(of class) []int
	registerName(r *register, verb rune) string
	placeName(m mem) string
	enter()
	leave()

	apply(code opcode, a vec, b op) vec
	zero() vec
	load(from mem) vec
	variable(initial vec) vec
	set(variable, value vec)
	store(v vec, to mem)
	storeHalf(v vec, half int, to mem)
	// stream is store for an aligned place that is not read soon. A fence must follow the last.
	stream(v vec, to mem)
	fence()
	prefetch(at mem)
	// splat repeats some bytes of memory, or the first lane of a vector, or the low 32 bits of a gp.
	splat(from op, bytes int) vec
	choose(mask vec, yes op, no vec) vec
	// blend takes the lanes of one block whose bits are set from yes, and the rest from no.
	blend(lanes int, yes op, no vec) vec
	// lookUp returns the lanes of a table of eight that the low three bits of each index name.
	lookUp(table op, indices vec) vec
	// signs returns the sign of each lane as a bit.
	signs(of vec) gp
	// lane returns one of the first four lanes.
	lane(of vec, i int) gp
	gather(from gp, indices mem) vec
	// insertPair loads lanes 2*slot and 2*slot+1, and uses up into. Slots are filled in order, starting with a nil vector.
	insertPair(into vec, slot int, from mem) vec

	compute(code scalarCode, a gp, b op) gp
	assign(to gp, from op, bytes int)
	save(r gp, to mem, bytes int)
	address(of mem) gp
	pick(a gp, holds condition, b op, yes, no gp) gp
	jumpIf(a gp, holds condition, b op, label string)
}
