package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// The size of one row of blocks, and of all of them, in any of a tile's pixel arrays.
const (
	rowBytes  = kernel.BlockColumns * vectorBytes
	tileBytes = kernel.BlockRows * rowBytes
)

func tileField(t reg.Register, name string) mem { return field[kernel.Tile](t, name) }

// loop runs body with a counter that goes from 0 up to end in steps.
func loop(name string, end, step int, body func(at gp)) { loopTo(name, operand.U32(end), step, body) }

func loopTo(name string, end op, step int, body func(at gp)) {
	at := asm.GP64()
	asm.XORL(at.As32(), at.As32())
	asm.Label(name)
	body(at)
	asm.Label(name + "Next")
	asm.ADDQ(operand.U32(step), at)
	asm.CMPQ(at, end)
	asm.JB(label(name))
}

// eachBlock runs startRow and body over the kernel.Blocks at area. They are given the pixels' rows and
// columns, and body a way to find the block in the tile's arrays. To pass over a block, jump to next.
func eachBlock(t reg.Register, area mem, startRow func(y mem), body func(x mem, of func(name string) mem)) {
	inBytes := func(side int) gp {
		r := load32(area.Offset(4 * side))
		asm.SHLL(operand.U8(5), r.As32())
		return r
	}
	columns, rows := address(columnTable()), address(rowTable())
	row, lastColumn, lastRow := inBytes(1), inBytes(2), inBytes(3)

	asm.Label("row")
	startRow(mem{Base: rows}.Idx(row, 1))
	blocks := copyOf(row)
	asm.SHLQ(operand.U8(4), blocks)
	asm.ADDQ(t, blocks)
	column := inBytes(0)

	asm.Label("block")
	body(mem{Base: columns}.Idx(column, 1), func(name string) mem { return tileField(blocks, name).Idx(column, 1) })
	asm.Label("next")
	asm.ADDQ(operand.U8(vectorBytes), column)
	asm.CMPQ(column, lastColumn)
	asm.JBE(label("block"))
	asm.ADDQ(operand.U8(vectorBytes), row)
	asm.CMPQ(row, lastRow)
	asm.JBE(label("row"))
}

func clearTile() {
	function("clearAVX2", "func(t *byte)")
	t, nothing := pointer("t"), zero()
	const unrolled = 4
	loop("blocks", tileBytes, unrolled*vectorBytes, func(at gp) {
		for i := range unrolled {
			asm.VMOVDQU(nothing, tileField(t, "Depth").Idx(at, 1).Offset(i*vectorBytes))
			asm.VMOVDQU(nothing, tileField(t, "IDs").Idx(at, 1).Offset(i*vectorBytes))
		}
	})
	for row := range kernel.CellRows {
		asm.VMOVDQU(nothing, tileField(t, "HiZ").Offset(row*vectorBytes))
	}
	finish()
}

func updateHiZ() {
	function("updateHiZAVX2", "func(t *byte)")
	t := pointer("t")
	depth := address(tileField(t, "Depth"))
	const columns, rows = kernel.CellSize / kernel.BlockWidth, kernel.CellSize / kernel.BlockHeight
	loop("band", kernel.CellRows*vectorBytes, vectorBytes, func(at gp) {
		cell := func(column int) vec {
			first := mem{Base: depth, Disp: column * columns * vectorBytes}
			farthest := load(first)
			for block := 1; block < columns*rows; block++ {
				farthest = atMost(farthest, first.Offset(block/columns*rowBytes+block%columns*vectorBytes))
			}
			return farthest
		}
		// Each step halves the lanes left for a cell, and doubles the cells in a vector.
		two := func(first int) vec {
			a, b := cell(first), cell(first+1)
			return atMost(apply(asm.VUNPCKLPS, a, b), apply(asm.VUNPCKHPS, a, b))
		}
		four := func(first int) vec {
			a, b := two(first), two(first+2)
			return atMost(apply(asm.VUNPCKLPD, a, b), apply(asm.VUNPCKHPD, a, b))
		}
		a, b, low, high := four(0), four(4), asm.YMM(), asm.YMM()
		asm.VPERM2F128(operand.U8(0x20), b, a, low)
		asm.VPERM2F128(operand.U8(0x31), b, a, high)
		asm.VMOVDQU(atMost(low, high), tileField(t, "HiZ").Idx(at, 1))
		asm.ADDQ(operand.U32(rows*rowBytes), depth)
	})
	finish()
}

func resolve() {
	function("resolveAVX2", "func(t *byte, pix []byte, stride int)")
	t, pix, stride := pointer("t"), base("pix"), pointer("stride")
	opaque := load(ints(-1 << 24))
	rows := func(name string, store func(from, to op)) {
		loop(name, tileBytes, rowBytes, func(at gp) {
			for line, halves := range []operand.U8{0x20, 0x31} {
				for column := 0; column < kernel.BlockColumns; column += 2 {
					blocks := tileField(t, "Colours").Idx(at, 1).Offset(column * vectorBytes)
					pixels, to := asm.YMM(), mem{Base: pix, Disp: column * kernel.BlockWidth * 4}
					asm.VPERM2I128(halves, blocks.Offset(vectorBytes), load(blocks), pixels)
					if line == 1 {
						to = to.Idx(stride, 1)
					}
					store(or(pixels, opaque), to)
				}
			}
			asm.LEAQ(mem{Base: pix, Index: stride, Scale: kernel.BlockHeight}, pix)
		})
	}
	// Whole cache lines go round the cache, which saves reading them first and keeps the textures in it.
	alignment := copyOf(pix)
	asm.ORQ(stride, alignment)
	asm.TESTL(operand.U32(cacheLine-1), alignment.As32())
	asm.JNZ(label("unaligned"))
	rows("stream", func(from, to op) { asm.VMOVNTDQ(from, to) })
	asm.SFENCE()
	finish()
	asm.Label("unaligned")
	rows("copy", func(from, to op) { asm.VMOVDQU(from, to) })
	finish()
}
