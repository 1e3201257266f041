package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// trio is the three parts of a vector in space, or of a colour.
type trio [3]vec

func trioOf(part func(k int) vec) trio { return trio{part(0), part(1), part(2)} }

// dot multiplies by parts that are made one at a time, which saves registers.
func (a trio) dot(part func(k int) op) vec {
	return add(add(mul(a[0], part(0)), mul(a[1], part(1))), mul(a[2], part(2)))
}

func (a trio) squared() vec { return a.dot(func(k int) op { return a[k] }) }

// splats returns the parts of an array of floats.
func splats(first mem) func(k int) op { return func(k int) op { return splat(first.Offset(4 * k)) } }

func clampUnit(v vec) vec { return atMost(atLeast(v, floats(0)), floats(1)) }

func oneMinus(v op) vec { return sub(load(floats(1)), v) }

// sampleArrays finds the samples in hand in a field of kernel.Samples. K chooses among the arrays of a field that has several.
type sampleArrays func(name string, k int) mem

func samplesAt(s gp) sampleArrays {
	return func(name string, k int) mem {
		return field[kernel.Samples](s, name).Offset(k * 4 * len(kernel.Samples{}.W))
	}
}

func (of sampleArrays) parts(name string) func(k int) op {
	return func(k int) op { return of(name, k) }
}

// eachSample runs body over all of a tile's samples. To pass over some, jump to samplesNext.
func eachSample(s gp, body func(of sampleArrays)) {
	wide(func() {
		loop("samples", shiftLeft(load32(field[kernel.Samples](s, "Count")), 2), vectorBytes(), func(at gp) { body(samplesAt(plus(s, at))) })
	})
}

// eachChosenSample is eachSample in two passes, since the processor overlaps the rounds of short loops better. The first
// may jump to samplesNext, and the second runs over the samples for which it did not.
func eachChosenSample(s gp, choose, finish func(of sampleArrays)) {
	list := samplesAt(s)("Scratch", len(kernel.Samples{}.Scratch)-1)
	count := copyOf(0)
	eachSample(s, func(of sampleArrays) {
		choose(of)
		store64(of("W", 0).Base, list.Idx(count, 8))
		advance(count, 1)
	})
	wide(func() {
		at := copyOf(0)
		jump("chosenNext")
		label("chosen")
		finish(samplesAt(copyOf(list.Idx(at, 8))))
		advance(at, 1)
		label("chosenNext")
		jumpIf(at, below, count, "chosen")
	})
}

func findDepthRange() {
	function("FindDepthRange", "t", "r")
	t, r := pointer("t"), pointer("r")
	nearest, farthest := variable(zero()), variable(load(ints(math.MaxInt32)))
	const unrolled = 4
	loop("blocks", tileBytes, unrolled*blockBytes, func(at gp) {
		for i := range unrolled {
			w := load(tileField(t, "Depth").Idx(at, 1).Offset(i * blockBytes))
			set(nearest, maxInt(nearest, w))
			set(farthest, minInt(farthest, magnitude(subInt(w, ints(1)))))
		}
	})
	store(nearest, field[kernel.DepthRange](r, "Nearest"))
	store(farthest, field[kernel.DepthRange](r, "Farthest"))
	finish()
}

func chooseSamples() {
	function("ChooseSamples", "t", "faces", "c", "materials", "s")
	t, faces, materials, s := pointer("t"), base("faces"), base("materials"), pointer("s")
	choice := func(name string) vec { return splat(field[kernel.Choice](pointer("c"), name)) }
	firstLeaf, count, nextPick := choice("FirstLeaf"), copyOf(1), variable(zero())
	farthest, nearest, first, after := choice("Farthest"), choice("Nearest"), choice("First"), choice("After")
	asFace := func(ids vec) vec { return minInt(or(ids, rightSigned(ids, 31)), firstLeaf) }
	loop("blocks", tileBytes, blockBytes, func(at gp) {
		jumpIf(bitAnd(at, kernel.RunBlocks*blockBytes-1), isNot, 0, "inRun")
		run, wanted := field[kernel.Samples](s, "Runs").Idx(shiftRight(at, runShift), 4), zero()
		for offset := 0; offset < kernel.RunBlocks*blockBytes; offset += blockBytes {
			w, id := load(tileField(t, "Depth").Idx(at, 1).Offset(offset)), load(tileField(t, "IDs").Idx(at, 1).Offset(offset))
			wanted = or(wanted, and(and(greater(w, farthest), less(w, nearest)), without(greaterInt(after, id), greaterInt(first, id))))
		}
		store32(count, run)
		set(nextPick, zero())
		jumpIf(signs(wanted), isNot, 0, "inRun")
		store32(copyOf(0), run)
		for offset := 0; offset < kernel.RunBlocks*blockBytes; offset += blockBytes {
			store(nextPick, field[kernel.Samples](s, "Picks").Idx(at, 1).Offset(offset))
		}
		advance(at, (kernel.RunBlocks-1)*blockBytes)
		jump("blocksNext")

		label("inRun")
		block := plus(t, at)
		inLane := func(name string, lane gp) mem {
			if lane == nil {
				return tileField(block, name)
			}
			return tileField(block, name).Idx(lane, 4)
		}
		// add makes a sample of a lane, or of the first if that is nil.
		add := func(lane gp) {
			note := func(value gp, name string, k int) { store32(value, samplesAt(s)(name, k).Idx(count, 4)) }
			id, pixel := signed32(load32(inLane("IDs", lane))), shiftRight(at, 2)
			if lane != nil {
				pixel = plus(pixel, lane)
			}
			note(pixel, "Pixel", 0)
			note(id, "ID", 0)
			note(load32(inLane("Depth", lane)), "W", 0)
			face := plus(times(greaterOf(id, copyOf(0)), sizeOf[kernel.Face]()), faces)
			for axis, step := range []int{1, kernel.BlockWidth} {
				neighbour := inLane("Depth", nil).Offset(4 * step)
				if lane != nil {
					neighbour = inLane("Depth", bitXor(lane, step))
				}
				note(pick(id, below, 0, load32(neighbour), load32(field[kernel.Face](face, []string{"Right.W", "Down.W"}[axis]))), "Steps", axis)
			}
			material := shiftLeft(load32(field[kernel.Face](face, "Origin.Material")), shiftFor[kernel.Material]())
			note(load32(field[kernel.Material](materials, "Finish").Idx(material, 1)), "Finish", 0)
			advance(count, 1)
		}
		ids, ws, picks := asFace(load(inLane("IDs", nil))), load(inLane("Depth", nil)), field[kernel.Samples](s, "Picks").Idx(at, 1)
		unlikeness := func(lane gp) vec {
			from := splat(inLane("Depth", lane))
			steps := right(maxInt(subInt(ws, from), subInt(from, ws)), kernel.LikenessShift)
			return addInt(steps, without(load(ints(kernel.OtherFace)), equal(ids, asFace(splat(inLane("IDs", lane))))))
		}
		fromFirst := unlikeness(nil)
		store(nextPick, picks)
		set(nextPick, addInt(nextPick, ints(1)))
		add(nil)
		jumpIf(signs(greaterInt(fromFirst, ints(kernel.Unlike-1))), is, 0, "blocksNext")

		most := or(left(fromFirst, 3), byLane(1, func(lane int) uint32 { return uint32(lane) }))
		most = maxInt(most, swapHalves(most))
		most = maxInt(most, reorder(most, 2, 3, 0, 1))
		second := bitAnd(target.lane(maxInt(most, reorder(most, 1, 0, 3, 2)), 0), kernel.Lanes-1)
		store(subInt(load(picks), greaterInt(fromFirst, unlikeness(second))), picks)
		set(nextPick, addInt(nextPick, ints(1)))
		add(second)
	})
	store32(copyOf(0), samplesAt(s)("Pixel", 0).Idx(count, 4))
	store32(bitAnd(plus(count, kernel.SampleRun-1), -kernel.SampleRun), field[kernel.Samples](s, "Count"))
	finish()
}

func placeSamples() {
	function("PlaceSamples", "t", "l", "s")
	t, l, s := pointer("t"), pointer("l"), pointer("s")
	lens := func(name string, k int) vec { return splat(field[kernel.Lens](l, name).Offset(4 * k)) }
	eachSample(s, func(of sampleArrays) {
		pixel, ids := load(of("Pixel", 0)), load(of("ID", 0))
		steps, unknown := [2]vec{}, zero()
		for axis, shift := range []int{31, 29} {
			given, w := load(of("Steps", axis)), load(of("W", 0))
			between := choose(left(pixel, shift), sub(w, given), sub(given, w))
			unknown = or(unknown, greater(magnitude(between), mul(magnitude(ids), floats(kernel.SlopeSlack))))
			steps[axis] = choose(ids, between, given)
		}
		unknown = and(unknown, ids)
		column := or(and(right(pixel, 1), ints(kernel.TileWidth-kernel.BlockWidth)), and(pixel, ints(kernel.BlockWidth-1)))
		row := or(left(right(pixel, 7), 1), and(right(pixel, 2), ints(1)))
		x := add(add(toFloat(column), splat(tileField(t, "Column"))), lens("Left", 0))
		y := add(add(toFloat(row), splat(tileField(t, "Row"))), lens("Top", 0))
		w := atLeast(load(of("W", 0)), floats(kernel.MinW))
		local := trio{mul(steps[0], lens("Focal", 0)), mul(steps[1], lens("Focal", 0)), sub(sub(w, mul(steps[0], x)), mul(steps[1], y))}
		scale := div(load(floats(-1)), sqrt(add(local.squared(), floats(kernel.Tiny))))
		depth := reciprocal(w)
		x, y = div(x, lens("Focal", 0)), div(y, lens("Focal", 0))
		for k := range 3 {
			n := mul(local.dot(func(axis int) op { return lens([]string{"Right", "Down", "Forward"}[axis], k) }), scale)
			n = choose(unknown, floats(float32(k/2)), n)
			along := add(add(mul(x, lens("Right", k)), mul(y, lens("Down", k))), lens("Forward", k))
			store(mul(add(along, mul(n, lens("Lift", 0))), depth), of("Position", k))
			store(n, of("Normal", k))
			store(zero(), of("Lamps", k))
			store(zero(), of("Toward", k))
		}
		store(depth, of("Depth", 0))
		store(lookUp(field[kernel.Lens](l, "Through"), load(of("Finish", 0))), of("Through", 0))
		store(load(floats(1)), of("Sky", 0))
		store(load(floats(1)), of("Sun", 0))
	})
	finish()
}
