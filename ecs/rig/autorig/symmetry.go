package autorig

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// plane is a guess at the animal's midline.
type plane struct {
	normal geom.Vec3
	// offset is its distance from the middle of the samples, and match how well the solid mirrors itself in it, up to 1.
	offset, match float64
}

// mirrorTest judges planes by some samples of a solid. The furthest are left out, since a neck or tail may curve aside.
type mirrorTest struct {
	solid  *solid
	points []geom.Vec3
	centre geom.Vec3
}

func newMirrorTest(s *solid) mirrorTest {
	const samples, kept = 1600, 1200
	points := s.samples(samples)
	slices.SortStableFunc(points, func(a, b geom.Vec3) int { return cmp.Compare(a.Dist(s.centre), b.Dist(s.centre)) })
	m := mirrorTest{solid: s, points: points[:min(kept, len(points))]}
	for _, p := range m.points {
		m.centre = m.centre.AddScaled(p, 1/float64(len(m.points)))
	}
	return m
}

// judge compares the depth at each sample with that at its image.
func (m mirrorTest) judge(normal geom.Vec3, offset float64) plane {
	p := plane{normal: normal, offset: offset}
	for _, at := range m.points {
		here := m.solid.depthAt(at)
		there := m.solid.depthAt(at.AddScaled(normal, -2*(at.Sub(m.centre).Dot(normal)-offset)))
		if there > 0 {
			p.match += (min(here, there) + 1) / (max(here, there) + 1) / float64(len(m.points))
		}
	}
	return p
}

// refine shifts a plane, and turns it about some axes, for as long as that helps.
func (m mirrorTest) refine(p plane, axes ...geom.Vec3) plane {
	const firstTurn, firstShift, halvings, maxMoves = 0.08, 2.0, 4, 8 // radians, voxels
	turn, shift := firstTurn, firstShift
	for range halvings {
		for range maxMoves {
			from := p
			for _, sign := range [...]float64{1, -1} {
				p = better(p, m.judge(from.normal, from.offset+sign*shift))
				for _, axis := range axes {
					p = better(p, m.judge(geom.AxisAngle(axis, sign*turn).Rotate(from.normal), from.offset))
				}
			}
			if p == from {
				break
			}
		}
		turn, shift = turn/2, shift/2
	}
	return p
}

func better(a, b plane) plane {
	if b.match > a.match {
		return b
	}
	return a
}

// upright returns the best plane that holds a direction. It takes one of the model's own axes for its normal if that
// is nearly as good, since a stride or a turned head pulls the best plane a little askew.
func (m mirrorTest) upright(up geom.Vec3, modelAxes []geom.Vec3) plane {
	const turns, nearlyAsGood, near = 24, 0.93, 0.97 // the last is a cosine
	best := plane{normal: up.Perpendicular()}
	for i := range turns {
		best = better(best, m.judge(geom.AxisAngle(up, math.Pi*float64(i)/turns).Rotate(up.Perpendicular()), 0))
	}
	best = m.refine(best, up)
	// A body that is bent mirrors itself badly every way, and is then taken to lie along its length.
	const bent, plausible = 0.8, 0.7
	if along := (geom.Vec3{Y: 1}).Cross(up).Normalize(); best.match < bent && math.Abs(best.normal.Y) > math.Sqrt2/2 && along != (geom.Vec3{}) {
		if p := m.refine(m.judge(along, 0), up); p.match > plausible*best.match {
			best = p
		}
	}
	for _, axis := range modelAxes {
		if math.Abs(axis.Dot(best.normal)) > near && math.Abs(axis.Dot(up)) < 1e-6 {
			if aligned := m.refine(m.judge(axis, 0)); aligned.match > nearlyAsGood*best.match {
				return aligned
			}
		}
	}
	return best
}

// free returns the best plane at any slant. A mirror plane is always across one of the principal axes.
func (m mirrorTest) free() plane {
	best := plane{normal: geom.Vec3{X: 1}}
	for _, axis := range gridAxes {
		best = better(best, m.judge(axis, 0))
	}
	return m.refine(best, best.normal.Perpendicular(), best.normal.Cross(best.normal.Perpendicular()))
}

var gridAxes = [...]geom.Vec3{{Z: 1}, {Y: 1}, {X: 1}}
