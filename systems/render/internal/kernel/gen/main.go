// Command gen writes the AVX2 kernels. Each follows its portable version in package kernel step by step.
package main

import asm "github.com/mmcloughlin/avo/build"

func main() {
	asm.ConstraintExpr("!purego")
	project()
	cullTriangles()
	clearTile()
	raster(opaque)
	raster(alphaTested)
	raster(terrain)
	updateHiZ()
	shade()
	applyDetail()
	applyShadow()
	blendDisc()
	blend()
	blendWater()
	waterCovers()
	resolve()
	lerp()
	paint()
	bakeShadow()
	bakeImpostor()
	light()
	asm.Generate()
}
