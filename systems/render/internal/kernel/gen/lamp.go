package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// What aimAtMap leaves in a sample's scratch space, and two more places for its caller.
const (
	indexNote = iota
	rightNote
	belowNote
	nearnessNote
	occupiedNote
	shareNote
	pullNote
)

// aimAtMap is the first half of DepthMap.seen, for the map that m points to.
func aimAtMap(m gp, p trio, of sampleArrays) {
	setting := func(name string) mem { return field[kernel.DepthMap](m, name) }
	corner, onFace := variable(zero()), trioOf(func(int) vec { return variable(zero()) })
	jumpIf(load8(setting("Cube")), is, 0, "oneFace")
	turned, start := trio{p[1], p[2], p[0]}, zero()
	for axis := 1; axis < len(p); axis++ {
		further := greaterInt(magnitude(p[axis]), magnitude(turned[2]))
		for k := range turned {
			turned[k] = choose(further, p[(axis+1+k)%3], turned[k])
		}
		start = choose(further, ints(int32(axis*kernel.CubeSide<<16)), start)
	}
	set(corner, or(start, and(rightSigned(turned[2], 31), ints(kernel.CubeSide))))
	set(onFace[0], turned[0])
	set(onFace[1], turned[1])
	set(onFace[2], magnitude(turned[2]))
	jump("onFace")
	label("oneFace")
	for k := range onFace {
		set(onFace[k], p.dot(splats(setting("Axes").Offset(12*k))))
	}

	label("onFace")
	w := reciprocal(onFace[2])
	scale := mul(w, splat(setting("Focal")))
	place := func(v vec) (whole, part vec) {
		v = atMost(atLeast(add(mul(v, scale), splat(setting("Middle"))), floats(0)), splat(setting("Last")))
		whole = toInt(v)
		return whole, sub(v, toFloat(whole))
	}
	column, toRight := place(onFace[0])
	row, toBelow := place(onFace[1])
	texel := addInt(or(left(row, 16), column), corner)
	occupied := leftBy(lookUp(setting("Occupied"), right(texel, kernel.PatchColumnBits)), right(texel, 16+kernel.PatchRowBits))
	for note, value := range []vec{dot16(texel, ints(kernel.MapStride<<16|1)), toRight, toBelow, w, occupied} {
		store(value, of("Scratch", note))
	}
}

// seen is the second half.
func seen(depths gp, of sampleArrays) vec {
	lit := variable(load(floats(1)))
	jumpIf(signs(load(of("Scratch", occupiedNote))), is, 0, "seen")
	indices, toRight, w := of("Scratch", indexNote), load(of("Scratch", rightNote)), load(of("Scratch", nearnessNote))
	low, high := gatherRows(depths, indices, 0, 0, 4*kernel.MapStride), gatherRows(depths, indices, 1, 0, 4*kernel.MapStride)
	across := func(row int) vec {
		return add(and(less(evens(low[row], high[row]), w), oneMinus(toRight)), and(less(odds(low[row], high[row]), w), toRight))
	}
	upper := across(0)
	set(lit, choose(load(of("Scratch", occupiedNote)), add(upper, mul(sub(across(1), upper), of("Scratch", belowNote))), lit))
	label("seen")
	return lit
}

func addLamp() {
	function("AddLamp", "s", "l")
	s, l := pointer("s"), pointer("l")
	lamp := func(name string, k int) vec { return splat(field[kernel.Lamp](l, name).Offset(4 * k)) }
	toLamp := func(of sampleArrays, k int) vec { return sub(lamp("Position", k), of("Position", k)) }
	depths := copyOf(field[kernel.Lamp](l, "Map.Depths"))
	eachChosenSample(s, func(of sampleArrays) {
		way := trioOf(func(k int) vec { return toLamp(of, k) })
		squared := way.squared()
		spent := mul(squared, lamp("PerArea", 0))
		reached := less(spent, floats(1))
		jumpIf(signs(reached), is, 0, "samplesNext")

		distance := sqrt(add(squared, floats(kernel.Tiny)))
		near, remains := reciprocal(distance), oneMinus(spent)
		share := div(mul(remains, remains), add(mul(spent, floats(kernel.Falloff)), floats(1)))
		beam := clampUnit(add(mul(way.dot(splats(field[kernel.Lamp](l, "Cone"))), near), lamp("Edge", 0)))
		share = mul(share, mul(mul(beam, beam), sub(load(floats(3)), add(beam, beam))))
		facing := mul(way.dot(of.parts("Normal")), near)
		facing = add(atMost(mul(facing, floats(kernel.Wrap/kernel.Grazing)), floats(kernel.Wrap)), mul(facing, floats(1-kernel.Wrap)))
		share = and(mul(share, atLeast(facing, of("Through", 0))), reached)
		jumpIf(signs(greater(share, floats(0))), is, 0, "samplesNext")

		store(share, of("Scratch", shareNote))
		store(near, of("Scratch", pullNote))
		lift := mul(distance, lamp("Lift", 0))
		lifted := trioOf(func(k int) vec { return sub(mul(lift, of("Normal", k)), way[k]) })
		aimAtMap(address(field[kernel.Lamp](l, "Map")), lifted, of)
	}, func(of sampleArrays) {
		share := mul(seen(depths, of), of("Scratch", shareNote))
		pull := mul(mul(share, of("Scratch", pullNote)), lamp("Brightness", 0))
		for k := range 3 {
			store(add(mul(share, lamp("Colour", k)), of("Lamps", k)), of("Lamps", k))
			store(add(mul(toLamp(of, k), pull), of("Toward", k)), of("Toward", k))
		}
	})
	finish()
}

func addSunMap() {
	function("AddSunMap", "s", "m")
	s, m := pointer("s"), pointer("m")
	setting := func(name string, k int) vec { return splat(field[kernel.SunMap](m, name).Offset(4 * k)) }
	depths := copyOf(field[kernel.SunMap](m, "Map.Depths"))
	eachChosenSample(s, func(of sampleArrays) {
		inside := without(greaterInt(load(of("ID", 0)), ints(0)), equal(load(of("Finish", 0)), ints(int32(kernel.Leaf))))
		away := trioOf(func(k int) vec { return setting("Direction", k) }).dot(of.parts("Normal"))
		turned := func(finish kernel.Finish, from float32) vec {
			return and(greater(away, floats(from)), equal(load(of("Finish", 0)), ints(int32(finish))))
		}
		inside = without(inside, turned(kernel.Flat, 0))
		inside = and(inside, greater(load(of("Sky", 0)), floats(0)))
		for k := range 3 {
			inside = and(inside, and(less(setting("Low", k), of("Position", k)), greater(setting("High", k), of("Position", k))))
		}
		behind := and(inside, turned(kernel.Matt, kernel.TurnedAway))
		store(atMost(load(of("Sun", 0)), oneMinus(and(behind, setting("Strength", 0)))), of("Sun", 0))
		inside = without(inside, behind)
		jumpIf(signs(inside), is, 0, "samplesNext")
		store(and(inside, setting("Strength", 0)), of("Scratch", shareNote))
		lifted := trioOf(func(k int) vec {
			return sub(add(mul(setting("Lift", 0), of("Normal", k)), of("Position", k)), setting("Position", k))
		})
		aimAtMap(address(field[kernel.SunMap](m, "Map")), lifted, of)
	}, func(of sampleArrays) {
		lit := oneMinus(mul(oneMinus(seen(depths, of)), of("Scratch", shareNote)))
		store(atMost(load(of("Sun", 0)), lit), of("Sun", 0))
	})
	finish()
}
