package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Shading takes four passes over each row of blocks. The first finds depth and fog. The second visits
// each face in a block and notes, for every pixel, where its texels are and how to weigh and light
// them. The third fetches and filters them, and the last lights and fogs them. Each loop is short
// enough for the processor to overlap several rounds of it. The last two passes run a row behind the
// others, on a second page of notes, which gives the texels time to arrive from memory.

// The notes on a block that follow its recipe's.
const (
	depthNote = 4 + iota // and after it is spent, the first half of the filtered texels
	fogNote              // likewise the second
	noteCount
)

// pageBytes is the size of the notes on a row.
const pageBytes = noteCount * rowBytes

// The layout of a float32.
const exponentShift, exponentBias = 23, 127

// The kinds of row. One that is all ground has no light and one stride, and so takes a shorter way.
const (
	emptyRow operand.U32 = iota
	groundRow
	mixedRow
)

const allLanes = 1<<kernel.Lanes - 1

// corners are the lanes whose texels are sent for ahead of need, from their upper and lower rows by turns.
var corners = [...]int{0, 3, 4, 7}

// shadePlan is what the second pass leaves for the others.
type shadePlan struct {
	upper, lower vec // the first of each row's two texels
	weights      vec // a byte each for u and v, then 16 bits of fog
	light        vec
}

func (r *shadePlan) parts() []vec { return []vec{r.upper, r.lower, r.weights, r.light} }

// shader holds what lasts through a tile.
type shader struct {
	tile, settings reg.Register
	notes          gp // the page in hand
	// constants are settings in every lane, which an instruction can use without a load of its own.
	constants map[string]mem
	// groundColumns and groundRow are the two terms of each of the ground's ramps.
	groundColumns, groundRow [2]mem

	// These are of the block in hand. The fog is in the upper half of each lane.
	x, y, depth, fog vec
}

func (s *shader) setting(path string) mem { return field[kernel.Shading](s.settings, path) }

// note returns where part i of a block's recipe is kept.
func (s *shader) note(column gp, i int) mem {
	return mem{Base: s.notes}.Idx(column, 1).Offset(i * rowBytes)
}

var groundAxes = [...]string{"Ground.U", "Ground.V"}

func shade() {
	function("shadeAVX2", "func(t *byte, faces []byte, s *byte)")
	s := &shader{tile: pointer("t"), settings: pointer("s")}
	s.measure()
	s.spreadSettings()
	blocks := copyOf(s.tile)
	inBytes := func(name string) mem {
		count, slot := load32(s.setting(name)), asm.AllocLocal(8)
		asm.SHLL(operand.U8(5), count.As32())
		asm.MOVQ(count, slot)
		return slot
	}
	width, height := inBytes("Columns"), inBytes("Rows")
	row, planned, waiting := load32(operand.U32(0)), asm.AllocLocal(8), asm.AllocLocal(8)
	s.notes = address(tileField(s.tile, "Scratch"))
	asm.MOVQ(emptyRow, waiting)

	asm.Label("row")
	asm.MOVQ(emptyRow, planned)
	asm.CMPQ(row, height)
	asm.JAE(label("rowPlanned"))
	s.planRow(blocks, row, width, planned)

	asm.Label("rowPlanned")
	s.turnPage()
	colours := tileField(blocks, "Colours").Offset(-rowBytes)
	asm.CMPQ(waiting, groundRow)
	asm.JB(label("rowDone"))
	asm.JA(label("developMixed"))
	s.shadeGround(colours, width)
	asm.JMP(label("rowDone"))
	asm.Label("developMixed")
	s.shadeRow(colours, width)

	asm.Label("rowDone")
	asm.MOVQ(copyOf(planned), waiting)
	asm.ADDQ(operand.U32(rowBytes), blocks)
	asm.ADDQ(operand.U8(vectorBytes), row)
	asm.CMPQ(row, height)
	asm.JBE(label("row"))
	finish()
}

// turnPage changes from either page of notes to the other.
func (s *shader) turnPage() {
	both := mem{Base: s.tile, Index: s.tile, Scale: 1, Disp: 2*tileField(s.tile, "Scratch").Disp + pageBytes}
	asm.NEGQ(s.notes)
	asm.ADDQ(address(both), s.notes)
}

// planRow also sets the row's kind, unless it is empty.
func (s *shader) planRow(blocks, row gp, width, kind mem) {
	s.y = load(mem{Base: address(rowTable())}.Idx(row, 1))
	top := add(splat(tileField(s.tile, "Row")), splat(s.y.AsX()))
	for i, axis := range groundAxes {
		asm.VMOVDQU(add(splat(s.setting(axis+".Origin")), mul(splat(s.setting(axis+".North")), top)), s.groundRow[i])
	}
	allIDs := func(join func(a, b op) vec) vec {
		all := load(tileField(blocks, "IDs"))
		for column := 1; column < kernel.BlockColumns; column++ {
			all = join(all, tileField(blocks, "IDs").Offset(column*vectorBytes))
		}
		return all
	}
	asm.CMPL(signs(allIDs(and)).As32(), operand.U32(allLanes))
	asm.JNE(label("mixed"))
	s.planGround(blocks, width)
	asm.MOVQ(groundRow, kind)
	asm.JMP(label("rowPlanned"))

	asm.Label("mixed")
	some := allIDs(or)
	asm.VPTEST(some, some)
	asm.JNZ(label("deep"))
	asm.CMPB(s.setting("Sparse"), operand.U8(0))
	asm.JNE(label("rowPlanned"))
	asm.JMP(label("fathomed")) // the sky needs no depth

	asm.Label("deep")
	loopTo("fathom", width, vectorBytes, func(column gp) {
		depth := reciprocal(tileField(blocks, "Depth").Idx(column, 1))
		asm.VMOVDQU(depth, s.note(column, depthNote))
		asm.VMOVDQU(s.fogAt(depth), s.note(column, fogNote))
	})
	asm.Label("fathomed")
	loopTo("plan", width, vectorBytes, func(column gp) { s.plan(blocks, column) })
	asm.MOVQ(mixedRow, kind)
}

// groundStep is the bytes from a row of the ground's picture to the next.
const groundStep = 4 * kernel.GroundStride

func (s *shader) planGround(blocks gp, width mem) {
	texels := copyOf(s.setting("Texels"))
	loopTo("planGround", width, vectorBytes, func(column gp) {
		w := load(tileField(blocks, "Depth").Idx(column, 1))
		s.depth = reciprocal(w)
		s.fog = s.fogAt(s.depth)
		r := s.ground(load(tileField(blocks, "IDs").Idx(column, 1)), w, column)
		asm.VMOVDQU(r.upper, s.note(column, 0))
		asm.VMOVDQU(r.weights, s.note(column, 2))
		for i, lane := range corners {
			asm.PREFETCHT0(mem{Base: texels, Disp: i % 2 * groundStep}.Idx(load32(s.note(column, 0).Offset(4*lane)), 4))
		}
	})
}

func (s *shader) shadeGround(colours, width mem) {
	texels, fog := copyOf(s.setting("Texels")), unary(asm.VPBROADCASTQ, s.setting("FogColour"))
	loopTo("developGround", width, vectorBytes, func(column gp) {
		weights := load(s.note(column, 2))
		halves := filter(weights, strided(texels, s.note(column, 0), groundStep))
		done := func(half int) vec {
			return fogPixels(apply(asm.VPSLLW, halves[half], operand.U8(8)), halves[half], weights, fog, half)
		}
		asm.VMOVDQU(apply(asm.VPACKUSWB, done(0), done(1)), colours.Idx(column, 1))
	})
}

func (s *shader) shadeRow(colours, width mem) {
	texels := copyOf(s.setting("Texels"))
	loopTo("fetch", width, vectorBytes, func(column gp) {
		for half, pixels := range filter(load(s.note(column, 2)), listed(texels, s.note(column, 0), s.note(column, 1))) {
			asm.VMOVDQU(pixels, s.note(column, depthNote+half))
		}
	})
	fog := unary(asm.VPBROADCASTQ, s.setting("FogColour"))
	loopTo("paint", width, vectorBytes, func(column gp) {
		weights, light := load(s.note(column, 2)), load(s.note(column, 3))
		done := func(half int) vec {
			return finishPixels(load(s.note(column, depthNote+half)), weights, light, fog, half)
		}
		asm.VMOVDQU(apply(asm.VPACKUSWB, done(0), done(1)), colours.Idx(column, 1))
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
		s.constants[path] = take(vectorBytes)
		asm.VMOVDQU(splat(s.setting(path)), s.constants[path])
	}
	for i := range groundAxes {
		s.groundRow[i], s.groundColumns[i] = take(vectorBytes), take(rowBytes)
	}
	loop("spread", rowBytes, vectorBytes, func(at gp) {
		column := add(splat(tileField(s.tile, "Column")), mem{Base: address(columnTable())}.Idx(at, 1))
		for i, axis := range groundAxes {
			east, north := mul(splat(s.setting(axis+".East")), column), mul(splat(s.setting(axis+".North")), rowTable())
			asm.VMOVDQU(add(east, north), s.groundColumns[i].Idx(at, 1))
		}
	})
}

func (s *shader) material(face reg.Register) gp {
	material := load32(field[kernel.Face](face, "Origin.Material"))
	asm.SHLQ(shiftFor[kernel.Material](), material)
	asm.ADDQ(s.setting("Materials"), material)
	return material
}

// measure is Face.measure, for every face.
func (s *shader) measure() {
	face, count := base("faces"), length("faces")
	asm.Label("measure")
	plane := func(name string) vec { return floatsOf(field[kernel.Face](face, name)) }
	toRight, toDown := plane("Right"), plane("Down")
	at := add(add(plane("Origin"), mul(toDown, floats(kernel.TileHeight/2))), mul(toRight, floats(kernel.TileWidth/2)))
	const w, u, v = 2, 3, 4
	pick := func(from vec, first, second int32) vec {
		return apply(asm.VPERMPS, load(quad(first, second, first, second)), from)
	}
	steps := func(first, second int32) vec {
		return apply(asm.VUNPCKLPD, pick(toRight, first, second), pick(toDown, first, second))
	}
	top := sub(mul(steps(u, v), pick(at, w, w)), mul(pick(at, u, v), steps(w, w)))
	largest := magnitude(mul(top, unary(asm.VPBROADCASTQ, field[kernel.Material](s.material(face), "SizeU"))))
	largest = maxInt(largest, apply(asm.VPSHUFD, largest, operand.U8(0x4E)))
	largest = maxInt(largest, apply(asm.VPSHUFD, largest, operand.U8(0xB1)))
	asm.VMOVD(largest.AsX(), field[kernel.Face](face, "Origin.Stretch"))
	asm.ADDQ(sizeOf[kernel.Face](), face)
	asm.DECQ(count)
	asm.JG(label("measure"))
}

// finishPixels lights and fogs half of a block.
func finishPixels(texels, weights, light, fogColour vec, half int) vec {
	lit := applyLight(texels, light, half)
	return fogPixels(lit, apply(asm.VPSRLW, lit, operand.U8(8)), weights, fogColour, half)
}

// fogPixels is given their colours both times 256 and whole.
func fogPixels(exact, whole, weights, fogColour vec, half int) vec {
	change := apply(asm.VPMULLW, apply(asm.VPSUBW, fogColour, whole), spread(weights, half, 2))
	return apply(asm.VPSRLW, apply(asm.VPADDW, exact, change), operand.U8(8))
}
