package autorig

import (
	"errors"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Almost any shape has two bumps to stand on, some way up. These checks tell an animal from a rock, a tree or a chair.
// Their bounds lie between what was measured on three dozen animals and on ninety other things.

// checkBody refuses furniture, which has legs too.
func (b *body) checkBody() error {
	const (
		samples = 6000
		endPart = 0.04 // share of the length
		blunt   = 0.8  // share of the whole width
		slab    = 0.22 // thickness of the body, as a share of the width between its legs
	)
	points, whole := b.solid.samples(samples), geom.NoBounds()
	for i, p := range points {
		points[i] = b.frame.Apply(p)
		whole = whole.Include(points[i])
	}
	rear, front := geom.NoBounds(), geom.NoBounds()
	for _, p := range points {
		if p.Y < whole.Min.Y+endPart*whole.Size().Y {
			rear = rear.Include(p)
		} else if p.Y > whole.Max.Y-endPart*whole.Size().Y {
			front = front.Include(p)
		}
	}
	hind := b.legs[0]
	switch {
	case 2*b.nodes[0].radius < slab*(hind.free(1).mean().at.X-hind.free(0).mean().at.X):
		return errors.New("its shape is not an animal's: its legs carry a thin slab, not a body")
	case min(rear.Size().X, front.Size().X) > blunt*whole.Size().X:
		return errors.New("its shape is not an animal's: neither end narrows to a head or a tail")
	}
	return nil
}

// hasLegs reports whether the best legs are more than corners, fins or twigs.
func (b *body) hasLegs() bool {
	const (
		minSupport    = 0.008
		maxLegsUnlike = 1.0
		minApart      = 0.18 // height over which a pair has air between them, as a share of the body's
		flattest      = 6.0  // width of a leg over its thickness
	)
	for _, p := range b.legs {
		radii := 0.0
		for side, l := range p.limbs {
			line := p.free(side)
			shank := line[line.first(func(n node) bool { return n.at.Z > l.sole+0.3*p.drop() })]
			radii += shank.radius
			for _, way := range [...]geom.Vec3{{X: 1}, {Y: 1}} {
				if b.reach(shank.at, way)+b.reach(shank.at, way.Neg()) > flattest*(2*shank.radius+1) {
					return false
				}
			}
		}
		if p.bulk < minApart*b.height*radii || p.unlike > maxLegsUnlike {
			return false
		}
	}
	return b.support() > minSupport
}

// checkFlesh refuses a shape that is not mostly round its skeleton. Wings are not, so less is asked of one whose sides match.
func (b *body) checkFlesh(s *skeleton) error {
	const (
		samples        = 1000
		bulge, slack   = 0.6, 1.5 // how far flesh may be outside a tube, in its radii and in voxels
		mostly, winged = 0.75, 0.42
		matching, even = 0.9, 0.3 // the share of it that mirrors itself, and how unlike its legs may be
	)
	chains, points := slices.Concat([]chain{s.trunk}, s.legs, s.arms), b.solid.samples(samples)
	near, mirrored := 0.0, 0.0
	for _, p := range points {
		p = b.frame.Apply(p)
		if b.inside(p.MirrorX()) {
			mirrored += 1 / float64(len(points))
		}
		if slices.ContainsFunc(chains, func(c chain) bool { gap, i := c.line.outside(p); return gap < bulge*c.line[i].radius+slack }) {
			near += 1 / float64(len(points))
		}
	}
	if near > mostly || near > winged && mirrored > matching && b.legs[0].unlike < even {
		return nil
	}
	return errors.New("its shape is not an animal's: most of it is neither trunk nor limb")
}
