package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

const (
	// Ground turns to cliff as the upward part of its normal falls from cliffStart to cliffFull.
	cliffStart, cliffFull = 0.8, 0.62
	// The ledges and buttresses of a cliff are from largestLedge down to smallestLedge metres across.
	largestLedge, smallestLedge = 22.0, 0.5
	// ledgeTilt is how far each size of them turns the normal, and ledgeShade how much it darkens.
	ledgeTilt, ledgeShade = 0.42, 0.16
	// strata is how many times wider than high a ledge is.
	strata = 2.2
	// faceScale is how many times larger a layer's picture is on a cliff, which is seen from farther off.
	faceScale = 1.2
	// faceStretch is how many times more of a cliff than of level ground a texel is taken to cover.
	faceStretch = 1.4
	// faceBlend is the difference between a normal's X and Y over which one side's paint gives way to the other's.
	faceBlend = 0.15
)

// weather roughens steep ground, whose paint is stretched and whose mesh is too coarse to show
// ledges. It returns the new normal and how dark the place is. Ledges finer than the spacing
// between samples, in metres, are left out.
func weather(at, normal geom.Vec3, spacing float64) (rough geom.Vec3, crevice float64) {
	steepness := geom.Smoothstep(cliffStart, cliffFull, normal.Z)
	if steepness == 0 {
		return normal, 0
	}
	along := geom.V3(-normal.Y, normal.X, 0).Normalize()
	rough = normal
	for size := largestLedge; size > max(smallestLedge, 1.5*spacing); size /= 2.3 {
		ledge := noise(geom.V2((at.X+0.6*at.Y)/size, at.Z*strata/size+0.3*at.Y/size))
		buttress := noise(geom.V2(at.X+0.4*at.Z, at.Y-0.3*at.Z).Scale(1.3 / size))
		rough = rough.AddScaled(geom.V3(0, 0, ledge).AddScaled(along, buttress), ledgeTilt*steepness)
		crevice -= ledgeShade * steepness * ledge
	}
	return rough.Normalize(), geom.Clamp(crevice, -0.3, 0.5)
}

// face notes how far the ground at a node is a cliff that looks along X, and along Y.
func (b *baker) face(node int, normal geom.Vec3) {
	steepness := geom.Smoothstep(cliffStart, cliffFull, normal.Z)
	alongY := geom.Smoothstep(-faceBlend, faceBlend, math.Abs(normal.Y)-math.Abs(normal.X))
	b.facingAt[0][node], b.facingAt[1][node] = float32(steepness*min(1, 2*(1-alongY))), float32(steepness*alongY)
	b.steep = b.steep || steepness > 0
}

// paintFaces paints a layer again on cliffs, from the side, where from above it would run down in streaks.
// The nodes' value is the layer's cover.
func (b *baker) paintFaces(l layer) {
	if !b.steep {
		return
	}
	count := b.nodeCount() * b.nodeCount()
	for side, along := range [...]geom.Vec2{{Y: 1}, {X: 1}} {
		shows := false
		for i, cover := range b.value[:count] {
			b.faceCover[i] = cover * b.facingAt[side][i]
			shows = shows || b.faceCover[i] > kernel.MinCover
		}
		if !shows {
			continue
		}
		b.spread(&b.faceCover, &b.canvas.Cover)
		repeat := l.repeat * faceScale
		b.setBrush(l.picture, mapping{east: geom.V2(along.X/repeat, 0), north: geom.V2(along.Y/repeat, 0)}, faceStretch/(repeat*repeat))
		b.brush.Layered, b.brush.Rise = true, -b.brush.Level.ScaleV/float32(repeat)
		b.kernels.Paint(&b.canvas, &b.brush, b.pictures.Texels)
	}
}
