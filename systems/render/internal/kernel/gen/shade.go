package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// Shading takes four passes over each row of blocks. The first finds depth and fog. The second visits
// each face in a block and notes, for every pixel, where its texels are and how to weigh and light
// them. The third fetches and filters them, and the last lights and fogs them. Each loop is short
// enough for the processor to overlap several rounds of it. The last two passes run a row behind the
// others, on a second page of notes, which gives the texels time to arrive from memory.

// The notes on a block. Those of its plan come first.
const (
	firstNote = iota
	weightsNote
	lightNote
	depthNote // and after it is spent, the first half of the filtered texels
	fogNote   // likewise the second
	noteCount
)

// pageBytes is the size of the notes on a row.
const pageBytes = noteCount * rowBytes

// The layout of a float32.
const exponentShift, exponentBias = 23, 127

// The kinds of row. One that is all ground or all sky has no light, and so takes a shorter way.
const (
	emptyRow = iota
	unlitRow
	mixedRow
)

// outerLanes are the lanes whose texels are sent for ahead of need, from their upper and lower rows by turns.
var outerLanes = [...]int{0, 7}

// shadePlan is what the second pass leaves for the others.
type shadePlan struct {
	first   vec // the first of four texels
	weights vec // a byte each for u and v, then 16 bits of fog
	light   vec
}

func (r shadePlan) parts() []vec { return []vec{r.first, r.weights, r.light} }

// shader holds what lasts through a tile.
type shader struct {
	tile, settings gp
	notes          gp // the page in hand
	// constants are settings in every lane, which an instruction can use without a load of its own.
	constants map[string]mem
	// groundColumns and groundRow are the two terms of each of the ground's gradients.
	groundColumns, groundRow [2]mem
	skyRow                   skyRow

	// These are of the block in hand. The fog is in the upper half of each lane.
	x, y, depth, fog vec
}

func (s *shader) setting(path string) mem { return field[kernel.Shading](s.settings, path) }

// note returns where part i of a block's plan is kept.
func (s *shader) note(column gp, i int) mem {
	return mem{Base: s.notes}.Idx(column, 1).Offset(i * rowBytes)
}

var groundAxes = [...]string{"Ground.U", "Ground.V"}

func shade() {
	function("Shade", "t", "faces", "s")
	s := &shader{tile: pointer("t"), settings: pointer("s")}
	s.measure()
	s.spreadSettings()
	blocks := copyOf(s.tile)
	// Wide vectors take whole pairs of blocks.
	width, height := local(8), local(8)
	store64(shiftLeft(bitAnd(plus(load32(s.setting("Columns")), target.widest()-1), -target.widest()), 5), width)
	store64(shiftLeft(load32(s.setting("Rows")), 5), height)
	row, planned, waiting := copyOf(0), local(8), local(8)
	s.notes = address(tileField(s.tile, "Scratch"))
	store64(copyOf(emptyRow), waiting)

	label("row")
	store64(copyOf(emptyRow), planned)
	jumpIf(row, notBelow, height, "rowPlanned")
	s.planRow(blocks, row, width, planned)

	label("rowPlanned")
	s.turnPage()
	colours := tileField(blocks, "Colours").Offset(-rowBytes)
	kind := copyOf(waiting)
	jumpIf(kind, is, emptyRow, "rowDone")
	jumpIf(kind, is, mixedRow, "developMixed")
	wide(func() { s.shadeUnlit(colours, width) })
	jump("rowDone")
	label("developMixed")
	wide(func() { s.shadeRow(colours, width) })

	label("rowDone")
	store64(copyOf(planned), waiting)
	advance(blocks, rowBytes)
	advance(row, blockBytes)
	jumpIf(row, upTo, height, "row")
	finish()
}

// turnPage changes from either page of notes to the other.
func (s *shader) turnPage() {
	both := mem{Base: s.tile, Index: s.tile, Scale: 1, Disp: 2*tileField(s.tile, "Scratch").Disp + pageBytes}
	assign(s.notes, minus(address(both), s.notes))
}

// planRow also sets the row's kind, unless it is empty.
func (s *shader) planRow(blocks, row gp, width, kind mem) {
	s.y = load(mem{Base: address(rowTable())}.Idx(row, 1))
	top := add(splat(tileField(s.tile, "Row")), splat(s.y))
	for i, axis := range groundAxes {
		store(add(splat(s.setting(axis+".Origin")), mul(splat(s.setting(axis+".North")), top)), s.groundRow[i])
	}
	allIDs := func(join func(vec, op) vec) vec {
		all := load(tileField(blocks, "IDs"))
		for column := 1; column < kernel.BlockColumns; column++ {
			all = join(all, tileField(blocks, "IDs").Offset(column*blockBytes))
		}
		return all
	}
	jumpIf(signs(allIDs(and)), isNot, allLanes(), "mixed")
	s.planUnlit("planGround", width, kind, func(column gp) shadePlan {
		w := load(tileField(blocks, "Depth").Idx(column, 1))
		s.depth = reciprocal(w)
		s.fog = s.fogAt(s.depth)
		return s.ground(load(tileField(blocks, "IDs").Idx(column, 1)), w, column)
	})

	label("mixed")
	s.aimSky()
	jumpIf(signs(equal(allIDs(or), ints(0))), isNot, allLanes(), "deep")
	jumpIf(load8(s.setting("Sparse")), isNot, 0, "rowPlanned")
	s.planUnlit("planSky", width, kind, func(column gp) shadePlan { return s.sky(load(mem{Base: address(columnTable())}.Idx(column, 1))) })

	label("deep")
	wide(func() {
		loop("fathom", width, vectorBytes(), func(column gp) {
			depth := reciprocal(tileField(blocks, "Depth").Idx(column, 1))
			store(depth, s.note(column, depthNote))
			store(s.fogAt(depth), s.note(column, fogNote))
		})
	})
	loop("plan", width, blockBytes, func(column gp) { s.plan(blocks, column) })
	store64(copyOf(mixedRow), kind)
}

// planUnlit plans a row that is all ground or all sky, and ends its planning.
func (s *shader) planUnlit(name string, width, kind mem, plan func(column gp) shadePlan) {
	wide(func() {
		loop(name, width, vectorBytes(), func(column gp) {
			r := plan(column)
			store(r.first, s.note(column, firstNote))
			store(r.weights, s.note(column, weightsNote))
			s.prefetch(column)
		})
	})
	store64(copyOf(unlitRow), kind)
	jump("rowPlanned")
}

func (s *shader) shadeUnlit(colours, width mem) {
	texels, fog := copyOf(s.setting("Texels")), splatTwo(s.setting("FogColour"))
	loop("developUnlit", width, vectorBytes(), func(column gp) {
		weights := load(s.note(column, weightsNote))
		halves := filter(weights, texels, s.note(column, firstNote))
		done := func(half int) vec {
			return fogPixels(toHighByte(halves[half]), halves[half], weights, fog, half)
		}
		store(pack8(done(0), done(1)), colours.Idx(column, 1))
	})
}

func (s *shader) shadeRow(colours, width mem) {
	texels := copyOf(s.setting("Texels"))
	loop("fetch", width, vectorBytes(), func(column gp) {
		for half, pixels := range filter(load(s.note(column, weightsNote)), texels, s.note(column, firstNote)) {
			store(pixels, s.note(column, depthNote+half))
		}
	})
	fog := splatTwo(s.setting("FogColour"))
	loop("paint", width, vectorBytes(), func(column gp) {
		weights, light := load(s.note(column, weightsNote)), load(s.note(column, lightNote))
		done := func(half int) vec {
			return finishPixels(load(s.note(column, depthNote+half)), weights, light, fog, half)
		}
		store(pack8(done(0), done(1)), colours.Idx(column, 1))
	})
}

// spreadSettings fills the slots after the notes in the tile's scratch space, which unlike the stack is aligned.
func (s *shader) spreadSettings() {
	free := tileField(s.tile, "Scratch").Offset(2 * pageBytes)
	take := func(bytes int) mem {
		free = free.Offset(bytes)
		return free.Offset(-bytes)
	}
	s.constants = map[string]mem{}
	for _, path := range []string{
		"FogScale", "ShareScale", "ShareBase",
		"Ground.Span", "Ground.Stretch", "Ground.Coarsest", "Ground.EyeU", "Ground.EyeV", "Ground.First",
	} {
		s.constants[path] = take(blockBytes).forEveryBlock()
		store(splat(s.setting(path)), s.constants[path])
	}
	for i := range groundAxes {
		s.groundRow[i] = take(blockBytes).forEveryBlock()
	}
	take(-free.Disp & (cacheLine - 1))
	for i := range groundAxes {
		s.groundColumns[i] = take(rowBytes)
	}
	loop("spread", rowBytes, blockBytes, func(at gp) {
		column := add(splat(tileField(s.tile, "Column")), mem{Base: address(columnTable())}.Idx(at, 1))
		for i, axis := range groundAxes {
			east, north := mul(splat(s.setting(axis+".East")), column), mul(splat(s.setting(axis+".North")), rowTable())
			store(add(east, north), s.groundColumns[i].Idx(at, 1))
		}
	})
}

func (s *shader) material(face gp) gp {
	return plus(shiftLeft(load32(field[kernel.Face](face, "Origin.Material")), shiftFor[kernel.Material]()), s.setting("Materials"))
}

// measure is Face.measure, for every face.
func (s *shader) measure() {
	face, count := base("faces"), length("faces")
	label("measure")
	plane := func(name string) vec { return floatsOf(field[kernel.Face](face, name)) }
	toRight, toDown := plane("Right"), plane("Down")
	at := add(add(plane("Origin"), mul(toDown, floats(kernel.TileHeight/2))), mul(toRight, floats(kernel.TileWidth/2)))
	const w, u, v = 2, 3, 4
	pick := func(from vec, first, second int32) vec { return lookUp(from, load(quad(first, second, first, second))) }
	steps := func(first, second int32) vec {
		return zipLow64(pick(toRight, first, second), pick(toDown, first, second))
	}
	top := sub(mul(steps(u, v), pick(at, w, w)), mul(pick(at, u, v), steps(w, w)))
	largest := magnitude(mul(top, splatTwo(field[kernel.Material](s.material(face), "SizeU"))))
	largest = maxInt(largest, reorder(largest, 2, 3, 0, 1))
	largest = maxInt(largest, reorder(largest, 1, 0, 3, 2))
	store32(target.lane(largest, 0), field[kernel.Face](face, "Origin.Stretch"))
	advance(face, sizeOf[kernel.Face]())
	advance(count, -1)
	jumpIf(count, above, 0, "measure")
}

// finishPixels lights and fogs half of a block.
func finishPixels(texels, weights, light, fogColour vec, half int) vec {
	lit := applyLight(texels, light, half)
	return fogPixels(lit, right16(lit, 8), weights, fogColour, half)
}

// fogPixels is given their colours both times 256 and whole.
func fogPixels(exact, whole, weights, fogColour vec, half int) vec {
	change := mul16(sub16(fogColour, whole), spread(weights, half, 2))
	return right16(add16(exact, change), 8)
}
