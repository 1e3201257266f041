// Command gen writes the AVX2 kernels. Each follows its portable twin in package kernel step by step.
package main

import asm "github.com/mmcloughlin/avo/build"

func main() {
	asm.ConstraintExpr("!purego")
	project()
	sift()
	clearTile()
	raster(fill)
	raster(cut)
	raster(lay)
	survey()
	shade()
	roughen()
	darken()
	glow()
	blend()
	flood()
	sunk()
	resolve()
	between()
	paint()
	printShadows()
	stamp()
	light()
	asm.Generate()
}
