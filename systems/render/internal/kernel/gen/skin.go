package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

func skin() {
	function("Skin", "joints", "influences", "blocks", "out")
	joints, influence, block, count, out := base("joints"), base("influences"), base("blocks"), length("blocks"), base("out")
	in := func(name string) mem { return field[kernel.VertexBlock](block, name) }
	places, normals := [3]string{"X", "Y", "Z"}, [3]string{"NX", "NY", "NZ"}

	repeat(count, func() {
		sums := map[string]vec{}
		for axis := range places {
			sums[places[axis]], sums[normals[axis]] = variable(zero()), variable(zero())
		}
		label("influence")
		joint := plus(shiftLeft(load32(field[kernel.Influence](influence, "Joint")), shiftFor[kernel.Joint]()), joints)
		term := func(name string, i int) vec { return splat(field[kernel.Joint](joint, name).Offset(4 * i)) }
		weights := load(field[kernel.Influence](influence, "Weights"))
		unmoved := equal(magnitude(weights), ints(0)) // whatever the joint holds
		for axis := range places {
			row := [3]vec{term("Rows", 3*axis), term("Rows", 3*axis+1), term("Rows", 3*axis+2)}
			turn := func(of [3]string) vec {
				return add(add(mul(row[0], in(of[0])), mul(row[1], in(of[1]))), mul(row[2], in(of[2])))
			}
			weigh := func(name string, v vec) { set(sums[name], add(sums[name], without(mul(v, weights), unmoved))) }
			weigh(places[axis], add(mul(turn(places), term("Scale", 0)), term("Offset", axis)))
			weigh(normals[axis], turn(normals))
		}
		last := load32(field[kernel.Influence](influence, "Last"))
		advance(influence, sizeOf[kernel.Influence]())
		jumpIf(last, is, 0, "influence")

		for _, name := range []string{"X", "Y", "Z", "NX", "NY", "NZ", "U", "V", "R", "G", "B", "Wrap", "Glow"} {
			value := sums[name]
			if value == nil {
				value = load(in(name))
			}
			store(value, field[kernel.VertexBlock](out, name))
		}
		advance(block, sizeOf[kernel.VertexBlock]())
		advance(out, sizeOf[kernel.VertexBlock]())
	})
	finish()
}
