package ground

import "github.com/cycad-engine/cycad/ecs/geom"

const (
	// Ground turns to cliff as the upward part of its normal falls from cliffStart to cliffFull.
	cliffStart, cliffFull = 0.8, 0.62
	// The ledges and buttresses of a cliff are from largestLedge down to smallestLedge metres across.
	largestLedge, smallestLedge = 22.0, 0.5
	// ledgeTilt is how far each size of them turns the normal, and ledgeShade how much it darkens.
	ledgeTilt, ledgeShade = 0.42, 0.16
	// strata is how many times wider than high a ledge is.
	strata = 2.2
)

// weather roughens steep ground, whose paint is stretched and whose mesh is too coarse to show
// ledges. It returns the new normal and how dark the place is. Ledges finer than the spacing
// between samples, in metres, are left out.
func weather(at, normal geom.Vec3, spacing float64) (rough geom.Vec3, crevice float64) {
	steepness := geom.Smoothstep(cliffStart, cliffFull, normal.Z)
	if steepness == 0 {
		return normal, 0
	}
	along := geom.V3(-normal.Y, normal.X, 0).Unit()
	rough = normal
	for size := largestLedge; size > max(smallestLedge, 1.5*spacing); size /= 2.3 {
		ledge := noise(geom.V2((at.X+0.6*at.Y)/size, at.Z*strata/size+0.3*at.Y/size))
		buttress := noise(geom.V2(at.X+0.4*at.Z, at.Y-0.3*at.Z).Scale(1.3 / size))
		rough = rough.AddScaled(geom.V3(0, 0, ledge).AddScaled(along, buttress), ledgeTilt*steepness)
		crevice -= ledgeShade * steepness * ledge
	}
	return rough.Unit(), geom.Clamp(crevice, -0.3, 0.5)
}
