package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// The size of one row of blocks, and of all of them, in any of a tile's pixel arrays.
const (
	rowBytes  = kernel.BlockColumns * blockBytes
	tileBytes = kernel.BlockRows * rowBytes
)

func tileField(t gp, name string) mem { return field[kernel.Tile](t, name) }

// eachBlock runs startRow and body over the kernel.Blocks at area. They are given the pixels' rows and
// columns, and body a way to find the block in the tile's arrays. To pass over a block, jump to next.
func eachBlock(t gp, area mem, startRow func(y mem), body func(x mem, of func(name string) mem)) {
	inBytes := func(side int) gp { return shiftLeft(load32(area.Offset(4*side)), 5) }
	columns, rows := address(columnTable()), address(rowTable())
	row, lastColumn, lastRow := inBytes(1), inBytes(2), inBytes(3)

	label("row")
	startRow(mem{Base: rows}.Idx(row, 1))
	blocks := plus(shiftLeft(row, 4), t)
	column := inBytes(0)

	label("block")
	body(mem{Base: columns}.Idx(column, 1), func(name string) mem { return tileField(blocks, name).Idx(column, 1) })
	label("next")
	advance(column, blockBytes)
	jumpIf(column, upTo, lastColumn, "block")
	advance(row, blockBytes)
	jumpIf(row, upTo, lastRow, "row")
}

func clearTile() {
	function("Clear", "t")
	t := pointer("t")
	wide(func() {
		const unrolled = 4
		nothing := zero()
		loop("blocks", tileBytes, unrolled*vectorBytes(), func(at gp) {
			for i := range unrolled {
				store(nothing, tileField(t, "Depth").Idx(at, 1).Offset(i*vectorBytes()))
				store(nothing, tileField(t, "IDs").Idx(at, 1).Offset(i*vectorBytes()))
			}
		})
		for at := 0; at < kernel.CellRows*blockBytes; at += vectorBytes() {
			store(nothing, tileField(t, "HiZ").Offset(at))
		}
	})
	finish()
}

func updateHiZ() {
	function("UpdateHiZ", "t")
	t := pointer("t")
	depth := address(tileField(t, "Depth"))
	const columns, rows = kernel.CellSize / kernel.BlockWidth, kernel.CellSize / kernel.BlockHeight
	loop("band", kernel.CellRows*blockBytes, blockBytes, func(at gp) {
		cell := func(column int) vec {
			first := mem{Base: depth, Disp: column * columns * blockBytes}
			farthest := load(first)
			for block := 1; block < columns*rows; block++ {
				farthest = atMost(farthest, first.Offset(block/columns*rowBytes+block%columns*blockBytes))
			}
			return farthest
		}
		// Each step halves the lanes left for a cell, and doubles the cells in a vector.
		two := func(first int) vec {
			a, b := cell(first), cell(first+1)
			return atMost(zipLow(a, b), zipHigh(a, b))
		}
		four := func(first int) vec {
			a, b := two(first), two(first+2)
			return atMost(zipLow64(a, b), zipHigh64(a, b))
		}
		a, b := four(0), four(4)
		store(atMost(lowHalves(a, b), highHalves(a, b)), tileField(t, "HiZ").Idx(at, 1))
		advance(depth, rows*rowBytes)
	})
	finish()
}

func resolve() {
	function("Resolve", "t", "pix", "stride")
	t, pix, stride := pointer("t"), base("pix"), pointer("stride")
	opaque := load(ints(-1 << 24))
	rows := func(name string, write func(v vec, to mem)) {
		loop(name, tileBytes, rowBytes, func(at gp) {
			for _, halves := range []func(vec, op) vec{lowHalves, highHalves} {
				for column := 0; column < kernel.BlockColumns; column += 2 {
					blocks := tileField(t, "Colours").Idx(at, 1).Offset(column * blockBytes)
					write(or(halves(load(blocks), blocks.Offset(blockBytes)), opaque), mem{Base: pix, Disp: column * kernel.BlockWidth * 4})
				}
				advance(pix, stride)
			}
		})
	}
	// Whole cache lines go round the cache, which saves reading them first and keeps the textures in it.
	jumpIf(bitAnd(bitOr(pix, stride), cacheLine-1), isNot, 0, "unaligned")
	rows("stream", target.stream)
	target.fence()
	finish()
	label("unaligned")
	rows("copy", store)
	finish()
}
