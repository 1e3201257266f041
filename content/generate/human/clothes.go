package human

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	shirtColour    = geom.V3(104, 128, 138)
	trouserColour  = geom.V3(150, 132, 96)
	bootColour     = geom.V3(84, 58, 38)
	downwards      = geom.LookAlong(geom.V3(0, 0, -1), geom.V3(0, 1, 0))
	leftHandColour = skinColour.Mul(tanned)
)

// section is one ellipse of a lofted limb, in metres.
type section struct {
	centre               geom.Vec3
	halfWidth, halfDepth float64
	weights              weights
}

// loft returns a closed tube through sections that lie across the Y axis of a rotation.
func loft(along geom.Quat, sides int, sections ...section) *cage {
	c := &cage{}
	var last loop
	for _, s := range sections {
		ring := c.ring(geom.Pose(s.centre, along), sides, s.halfWidth, s.halfDepth, s.weights)
		if last == nil {
			last = c.begin(ring)
		} else {
			last = c.bridge(last, ring)
		}
	}
	c.end(last)
	return c
}

// sleeveCage returns the right sleeve, rolled up to just below the elbow.
func sleeveCage() *cage {
	const sides = 12
	at := func(pastElbow, radius float64, w weights) section {
		return section{elbowAt.Add(geom.V3(0, pastElbow, 0)), radius, radius, w}
	}
	cuff := between(elbow, forearm, 0.15)
	c := loft(geom.IdentityQuat(), sides,
		at(-0.37, 0.03, on(shoulder)), at(-0.33, 0.055, on(shoulder)), at(-0.22, 0.054, on(shoulder)),
		at(-0.13, 0.05, on(shoulder)), at(-0.07, 0.051, between(shoulder, elbow, 0.1)),
		at(-0.025, 0.048, between(shoulder, elbow, 0.35)), at(0.015, 0.05, between(shoulder, elbow, 0.75)),
		at(0.04, 0.043, on(elbow)), at(0.043, 0.051, on(elbow)), at(0.062, 0.052, cuff), at(0.066, 0.046, cuff),
		at(0.07, 0.051, cuff), at(0.092, 0.049, cuff), at(0.095, 0.039, cuff), at(0.07, 0.034, cuff))
	// Folds run aslant round the arm, and are darker where they sink.
	const foldDepth = 0.08
	shades := []float64{1, 1, 1, 0.95, 0.95, 0.9, 0.9, 0.5, 1.1, 1.1, 0.6, 1.1, 1.1, 0.6, 0.2}
	for i := range c.vertices {
		v, ring, round := &c.vertices[i], i/sides, 2*math.Pi*float64(i%sides)/sides
		fold := 0.6*math.Sin(2*round+2.4*float64(ring)) + 0.4*math.Sin(5*round-1.3*float64(ring))
		if ring > 7 {
			fold = 0.4 * math.Sin(3*round+0.5*float64(ring))
		}
		axis := geom.V3(elbowAt.X, v.at.Y, elbowAt.Z)
		v.at = axis.Lerp(v.at, 1+foldDepth*fold)
		v.at.Y += 0.004 * math.Sin(round+1)
		v.tint = untinted.Scale(min(1, shades[ring]*(0.86+0.16*fold)))
	}
	return c
}

// piece is a part of the body in one colour.
type piece struct {
	cage    *cage
	surface *asset.Surface
}

// clothedPieces returns all of the body but the head and the right arm.
func clothedPieces() []piece {
	const sides = 8
	shirt, trousers, boots := plain("shirt", shirtColour), plain("trousers", trouserColour), plain("boots", bootColour)
	trunk := func(y, z, halfWidth, halfDepth float64) section {
		return section{geom.V3(0, y, z), halfWidth, halfDepth, on(pelvis)}
	}
	arm := func(x, y, z, halfWidth, halfDepth float64) section {
		return section{geom.V3(x, y, z), halfWidth, halfDepth, on(leftShoulder)}
	}
	pieces := []piece{
		{loft(downwards, sides, trunk(-0.02, 0.48, 0.05, 0.045), trunk(-0.02, 0.44, 0.17, 0.065), trunk(-0.01, 0.29, 0.155, 0.11),
			trunk(-0.01, 0.13, 0.125, 0.085), trunk(-0.01, 0.02, 0.155, 0.1), trunk(-0.01, 0, 0.15, 0.095)), shirt},
		{loft(downwards, sides, trunk(-0.01, 0.04, 0.14, 0.09), trunk(-0.02, -0.08, 0.175, 0.11), trunk(-0.01, -0.18, 0.15, 0.08)), trousers},
		{loft(downwards, 6, arm(-0.17, 0, 0.46, 0.03, 0.03), arm(-0.19, 0, 0.41, 0.052, 0.055),
			arm(-0.22, -0.03, 0.12, 0.047, 0.05), arm(-0.222, -0.02, 0.05, 0.048, 0.05)), shirt},
		{loft(downwards, 6, arm(-0.222, -0.02, 0.08, 0.037, 0.038), arm(-0.225, 0, 0, 0.034, 0.036), arm(-0.225, 0.04, -0.16, 0.018, 0.025),
			arm(-0.225, 0.055, -0.23, 0.02, 0.045), arm(-0.21, 0.06, -0.31, 0.016, 0.034)), plain("left arm", leftHandColour)},
	}
	for _, leg := range []struct {
		hip  int
		side float64
	}{{rightLeg, 1}, {leftLeg, -1}} {
		hip, knee, ankle := leg.hip, leg.hip+1, leg.hip+2
		at := func(joint int, y, z, halfWidth, halfDepth float64, w weights) section {
			p := legAt[joint-hip]
			return section{geom.V3(p.X*leg.side, p.Y+y, p.Z+z), halfWidth, halfDepth, w}
		}
		pieces = append(pieces,
			piece{loft(downwards, 6,
				at(hip, -0.01, 0.04, 0.07, 0.08, between(pelvis, hip, 0.4)), at(hip, 0, -0.12, 0.085, 0.092, on(hip)),
				at(knee, 0, 0.06, 0.058, 0.062, between(hip, knee, 0.2)), at(knee, 0, -0.05, 0.055, 0.058, between(hip, knee, 0.8)),
				at(knee, -0.02, -0.17, 0.056, 0.062, on(knee)), at(ankle, 0, 0.1, 0.042, 0.045, on(knee))), trousers},
			piece{loft(downwards, sides,
				at(ankle, 0, 0.14, 0.045, 0.05, on(knee)), at(ankle, 0, 0.02, 0.04, 0.052, between(knee, ankle, 0.6)),
				at(ankle, 0.05, -0.035, 0.048, 0.125, on(ankle)), at(ankle, 0.055, -0.085, 0.05, 0.135, on(ankle)),
				at(ankle, 0.055, -0.09, 0.05, 0.135, on(ankle))), boots})
	}
	return pieces
}

// headCage returns the neck and the head.
func headCage() *cage {
	at := func(y, z, halfWidth, halfDepth float64) section {
		return section{geom.V3(0, y, z), halfWidth, halfDepth, on(pelvis)}
	}
	return loft(downwards, 6, at(0.02, 0.73, 0.045, 0.06), at(0.01, 0.66, 0.085, 0.115), at(0, 0.58, 0.08, 0.13),
		at(0.04, 0.51, 0.055, 0.07), at(0, 0.49, 0.042, 0.045), at(-0.01, 0.43, 0.05, 0.05))
}
