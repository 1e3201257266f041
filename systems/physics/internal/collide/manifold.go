package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// grazeDepth is the overlap, in metres, below which two boxes pass each other by. It lets a crate
	// slide over the seam between two level slabs instead of tripping on the second.
	grazeDepth = 0.003
	// faceBias and edgeBias are by how many metres another axis must be better to be chosen.
	// They keep resting contacts from flickering between equal choices.
	faceBias = 0.0005
	edgeBias = 0.005
	// parallel is the sine below which two edges give no axis of their own.
	parallel = 0.02
	// aligned is by how much a cosine may fall short of 1 for two faces to count as parallel.
	aligned = 1e-5
	// bluntness is how far a corner of a patch of contact must stand out, as a share of half the narrower face.
	// Blunter corners come and go as a box shivers, and each time some of its support would be lost.
	bluntness = 0.04
)

// ContactPoint is a place where two shapes touch, or soon may.
type ContactPoint struct {
	Position geom.Vec3 // on the first shape
	Normal   geom.Vec3 // the way that the first shape is pushed
	Gap      float64   // negative where they overlap
}

// faceSeparations returns the gap between two boxes along each axis of the first.
func faceSeparations(a, b *Box) (gaps [3]float64, widest int) {
	offset := b.Centre.Sub(a.Centre)
	for i := range gaps {
		gaps[i] = math.Abs(offset.Dot(a.Axes[i])) - a.Half[i] - b.Extent(a.Axes[i])
		if gaps[i] > gaps[widest] {
			widest = i
		}
	}
	return gaps, widest
}

// edgeSeparation returns the widest gap across an edge of each box, and the direction in which that parts a from b.
func edgeSeparation(a, b *Box) (gap float64, edgeA, edgeB int, normal geom.Vec3) {
	gap = math.Inf(-1)
	offset := a.Centre.Sub(b.Centre)
	var cos [3][3]float64
	for i := range 3 {
		for j := range 3 {
			cos[i][j] = math.Abs(a.Axes[i].Dot(b.Axes[j]))
		}
	}
	others := [3][2]int{{1, 2}, {2, 0}, {0, 1}}
	for i, oi := range others {
		for j, oj := range others {
			sineSquared := 1 - cos[i][j]*cos[i][j]
			if sineSquared < parallel*parallel {
				continue
			}
			axis := a.Axes[i].Cross(b.Axes[j])
			along, scale := offset.Dot(axis), 1/math.Sqrt(sineSquared)
			reach := a.Half[oi[0]]*cos[oi[1]][j] + a.Half[oi[1]]*cos[oi[0]][j] +
				b.Half[oj[0]]*cos[i][oj[1]] + b.Half[oj[1]]*cos[i][oj[0]]
			if across := (math.Abs(along) - reach) * scale; across > gap {
				gap, edgeA, edgeB, normal = across, i, j, axis.Scale(math.Copysign(scale, along))
			}
		}
	}
	return gap, edgeA, edgeB, normal
}

// Separation returns the widest gap between two boxes along any one axis. It is negative if they overlap.
func Separation(a, b *Box) float64 {
	if a.form != nil || b.form != nil {
		return formSeparation(a, b)
	}
	gapsA, i := faceSeparations(a, b)
	gapsB, j := faceSeparations(b, a)
	edge, _, _, _ := edgeSeparation(a, b)
	return max(gapsA[i], gapsB[j], edge)
}

// BoxManifold appends the points at which two boxes are within margin of each other.
func BoxManifold(points []ContactPoint, a, b *Box, margin float64) []ContactPoint {
	if a.form != nil || b.form != nil {
		return formManifold(points, a, b, margin)
	}
	gapsB, j := faceSeparations(b, a)
	if gapsB[j] > margin {
		return points
	}
	if flush := b.Axes[j]; gapsB[j] > -grazeDepth && math.Abs(a.facing(flush).normal.Dot(flush)) > 1-aligned {
		return faceContacts(points, b, a, gapsB, j, margin, 1) // face on face, as in any stack: no other axis can be better
	}
	gapsA, i := faceSeparations(a, b)
	if gapsA[i] > margin {
		return points
	}
	edge, edgeA, edgeB, normal := edgeSeparation(a, b)
	switch {
	case edge > margin:
		return points
	case edge > max(gapsA[i], gapsB[j])+edgeBias:
		return append(points, ContactPoint{edgeContact(a, b, edgeA, edgeB, normal), normal, edge})
	case gapsA[i] > gapsB[j]+faceBias:
		return faceContacts(points, a, b, gapsA, i, margin, -1)
	default:
		return faceContacts(points, b, a, gapsB, j, margin, 1)
	}
}

// edgeContact returns the point of a at which the two nearest edges that run along the given axes cross.
func edgeContact(a, b *Box, edgeA, edgeB int, normal geom.Vec3) geom.Vec3 {
	middle := func(box *Box, edge int, towards geom.Vec3) geom.Vec3 {
		p := box.Centre
		for i, axis := range box.Axes {
			if i != edge {
				p = p.AddScaled(axis, math.Copysign(box.Half[i], axis.Dot(towards)))
			}
		}
		return p
	}
	p, q := middle(a, edgeA, normal.Neg()), middle(b, edgeB, normal)
	u, v, offset := a.Axes[edgeA], b.Axes[edgeB], q.Sub(p)
	cos := u.Dot(v)
	s := geom.Clamp((offset.Dot(u)-cos*offset.Dot(v))/(1-cos*cos), -a.Half[edgeA], a.Half[edgeA])
	return p.AddScaled(u, s)
}

// faceContacts clips the nearest side of the guest to a side of the host. Sign is 1 if the guest is the first shape, or else -1.
func faceContacts(points []ContactPoint, host, guest *Box, gaps [3]float64, axis int, margin, sign float64) []ContactPoint {
	if max(gaps[(axis+1)%3], gaps[(axis+2)%3]) > -grazeDepth {
		return points
	}
	side := host.face(axis, guest.Centre.Sub(host.Centre))
	nearest := guest.facing(side.normal.Neg())
	var outline patch
	for _, corner := range nearest.corners() {
		outline.add(side.local(corner))
	}
	outline.clip(geom.Vec3{X: side.halfU}, geom.Vec3{X: 1})
	outline.clip(geom.Vec3{X: -side.halfU}, geom.Vec3{X: -1})
	outline.clip(geom.Vec3{Y: side.halfV}, geom.Vec3{Y: 1})
	outline.clip(geom.Vec3{Y: -side.halfV}, geom.Vec3{Y: -1})
	outline.simplify(bluntness * min(side.halfU, side.halfV, nearest.halfU, nearest.halfV))
	for _, p := range outline.points[:outline.count] {
		if gap := p.Z; gap <= margin {
			if sign < 0 {
				p.Z = 0
			}
			points = append(points, ContactPoint{side.world(p), side.normal.Scale(sign), gap})
		}
	}
	return points
}
