package autorig

import (
	"errors"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// onLeg reports whether a node is on the lower part of a leg.
func (b *body) onLeg(n int) bool {
	for _, p := range b.legs {
		if slices.ContainsFunc(p.limbs[:], func(l limb) bool { return b.fork(l.top, n) == l.top }) {
			return true
		}
	}
	return false
}

// end returns the tip of the trunk, ahead if way is 1 and behind if it is -1. The trunk is the stoutest way there:
// horns, crests and arms may reach further, but are thin, or turn back, or come in pairs.
func (b *body) end(way float64) (tip int) {
	const aside = 0.55 // worth of a step up, down or sideways, against 1 for a step along
	deepest := b.nodes[0].radius
	stoutness := func(n node) float64 { return math.Pow(min(1, n.radius/deepest), 0.7) }
	scores := make([]float64, len(b.nodes))
	for i := 1; i < len(b.nodes); i++ {
		n := b.nodes[i]
		step := n.at.Sub(b.nodes[b.parents[i]].at)
		gain := min(step.Len(), way*step.Y+aside*math.Hypot(step.X, step.Z))
		scores[i] = scores[b.parents[i]] + gain*stoutness(n)
		if b.hasTwin(n) || b.onLeg(i) {
			scores[i] = math.Inf(-1)
		}
		if scores[i] > scores[tip] {
			tip = i
		}
	}
	return tip
}

// hasTwin reports whether a node lies to one side, with another such part across from it.
func (b *body) hasTwin(n node) (found bool) {
	const slack = 1.5 // voxels
	if math.Abs(n.at.X) > 1.2*n.radius+2*slack {
		b.solid.eachWithin(b.frame.Unapply(mirror(n.at)), slack, func(v int32) { found = found || float64(b.solid.depth[v]) < 2*n.radius+slack })
	}
	return found
}

// facing weighs the signs that the animal faces +Y against those that it faces -Y.
// No one sign holds for all: a fox's tail is as thick as its head, and a sauropod's feet are round.
func (b *body) facing() (sum float64) {
	vote := func(weight, evidence float64) { sum += weight * geom.Clamp(evidence, -1, 1) }
	for _, p := range b.legs {
		for side := range p.limbs {
			vote(1/float64(len(b.legs)), b.toes(p, side)/(0.06*p.drop()))
		}
	}
	line := b.path(b.end(-1), b.end(1)).smooth(0.5)
	reach := max(1, len(line)/8)
	rear, front := line[:reach].mean(), line[len(line)-reach:].mean()
	// A head is blunter than a tail, is held higher, and is where a modeller spends vertices.
	vote(1.5, math.Log(front.radius/rear.radius)/0.7)
	vote(1, (front.at.Z-rear.at.Z)/(0.6*b.height))
	crowd := func(round geom.Vec3) (count float64) {
		for _, p := range b.solid.detail {
			if b.frame.Apply(p).Dist(round) < float64(reach) {
				count++
			}
		}
		return count + 1
	}
	vote(1.5, math.Log(crowd(front.at)/crowd(rear.at))/1.2)
	// The end that reaches much further from the centre of mass is a tail.
	vote(0.7, math.Log(max(1, -line[0].at.Y)/max(1, line.last().at.Y))/0.4)
	return sum
}

// toes returns how far a foot's sole lies ahead of the leg just above it.
func (b *body) toes(p pair, side int) float64 {
	l, line := p.limbs[side], p.free(side)
	above := line[line.first(func(n node) bool { return n.at.Z > l.sole+0.2*p.drop() })]
	rear, front := above.at.Y, above.at.Y
	b.solid.eachWithin(b.frame.Unapply(above.at), 0.5*p.drop(), func(v int32) {
		if at := b.frame.Apply(b.solid.at(v)); at.Z < l.sole+0.08*p.drop()+1 && math.Abs(at.X-above.at.X) < above.radius {
			rear, front = min(rear, at.Y), max(front, at.Y)
		}
	})
	return (rear+front)/2 - above.at.Y
}

// checkAnimal refuses furniture, which has legs too.
func (b *body) checkAnimal() error {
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
