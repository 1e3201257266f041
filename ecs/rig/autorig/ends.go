package autorig

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// onLegs marks the nodes of the legs, from where their lines turn down out of the trunk, and all that grows from those.
func (b *body) onLegs() []bool {
	marks := make([]bool, len(b.nodes))
	for _, p := range b.legs {
		fork := b.fork(p.limbs[0].tip, p.limbs[1].tip)
		for _, l := range p.limbs {
			marks[l.top] = true
			for n := l.top; n > fork && b.nodes[n].at.Z < p.fork-1.2*b.nodes[n].radius && math.Abs(b.nodes[n].at.X) > b.nodes[n].radius/2; n = b.parents[n] {
				marks[n] = true
			}
		}
	}
	for n := 1; n < len(marks); n++ {
		marks[n] = marks[n] || marks[b.parents[n]]
	}
	return marks
}

// end returns the tip of the trunk, ahead if way is 1 and behind if it is -1. The trunk is the stoutest way there:
// horns, crests and arms may reach further, but are thin, or turn back, or come in pairs.
func (b *body) end(way float64) (tip int) {
	const aside = 0.55 // worth of a step up, down or sideways, against 1 for a step along
	deepest := b.nodes[0].radius
	stoutness := func(n node) float64 { return math.Pow(min(1, n.radius/deepest), 0.7) }
	scores, onLeg := make([]float64, len(b.nodes)), b.onLegs()
	for i := 1; i < len(b.nodes); i++ {
		n := b.nodes[i]
		step := n.at.Sub(b.nodes[b.parents[i]].at)
		gain := min(step.Len(), way*step.Y+aside*math.Hypot(step.X, step.Z))
		scores[i] = scores[b.parents[i]] + gain*stoutness(n)
		if b.hasTwin(n) || onLeg[i] {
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
		b.solid.eachWithin(b.frame.Unapply(n.at.MirrorX()), slack, func(v int32) { found = found || float64(b.solid.depth[v]) < 2*n.radius+slack })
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
	if hips := b.legs[0]; min(line[0].at.Z, line.last().at.Z, line[len(line)/2].at.Z) > hips.fork+3*b.nodes[0].radius {
		return sum // it is upright, and both ways lead to its head
	}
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
	// An end that hardly reaches past the legs is a rump. Of two that do, the longer is more often a tail.
	overhang := func(end node, p pair) float64 {
		out := end.at.Sub(geom.V3(0, p.middle().Y, p.fork))
		return math.Hypot(out.Y, max(0, out.Z)) / b.nodes[0].radius
	}
	behind, ahead := overhang(line[0], b.legs[0]), overhang(line.last(), b.legs[len(b.legs)-1])
	vote(3, geom.Smoothstep(1, 2, ahead)-geom.Smoothstep(1, 2, behind))
	vote(0.7*geom.Smoothstep(1.5, 2.5, min(behind, ahead)), math.Log(max(1, -line[0].at.Y)/max(1, line.last().at.Y))/0.4)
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
