package autorig

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
)

const (
	unreached = 1e6 // voxels
	// blurs is how many times places along a chain are averaged with their neighbours'.
	blurs = 8
	// limbBlend is how far to either side a limb's skin blends with the trunk's, in radii of the limb's top.
	limbBlend = 0.55
)

// field says of each voxel how far it is outside a chain's tube, by the shortest way through the solid,
// and from what place along the chain that way comes. Going through the solid keeps one leg from pulling on the other.
type field struct {
	chain
	gap, along []float32
	blend      float64
}

// skin gives any point its joints and weights.
type skin struct {
	body     *body
	skeleton *skeleton
	trunk    field
	limbs    []field
}

func newSkin(b *body, s *skeleton) *skin {
	k := &skin{body: b, skeleton: s, trunk: b.field(s.trunk, b.keel(s), nil)}
	for _, limb := range slices.Concat(s.legs, s.arms) {
		k.limbs = append(k.limbs, b.field(limb, nil, k.trunk.gap))
	}
	return k
}

// seed is a ball of a chain's tube.
type seed struct {
	node
	along int
}

// keel returns balls below the backbone, which keep a deep chest or belly from going with the legs.
func (b *body) keel(s *skeleton) (seeds []seed) {
	for along := s.hips; along <= s.shoulders; along++ {
		n := s.trunk.line[along]
		for down := 1.0; down < min(n.radius, b.reach(n.at, geom.Vec3{Z: -1})-n.radius/2); down++ {
			at := n.at.Sub(geom.Vec3{Z: down})
			seeds = append(seeds, seed{node{at, b.solid.depthAt(b.frame.Unapply(at))}, along})
		}
	}
	return seeds
}

// field spreads out from a chain and some further seeds. Given a rival's gaps, it stops where it has clearly lost.
func (b *body) field(c chain, seeds []seed, rival []float32) field {
	s := b.solid
	f := field{c, slices.Repeat([]float32{unreached}, len(s.places)), make([]float32, len(s.places)), limbBlend*c.line[0].radius + 1}
	for along, n := range c.line {
		seeds = append(seeds, seed{n, along})
	}
	var queue remesh.Queue[int32]
	for _, seed := range seeds {
		if v := s.voxelAt(b.frame.Unapply(seed.at)); v != none && float32(-seed.radius) < f.gap[v] {
			f.gap[v], f.along[v] = float32(-seed.radius), float32(seed.along)
			queue.Push(f.gap[v], v)
		}
	}
	var reached []int32
	for queue.Len() > 0 {
		gap, v := queue.Pop()
		if gap > f.gap[v] {
			continue
		}
		reached = append(reached, v)
		if len(rival) > 0 && gap > rival[v]+float32(3*f.blend) && gap > 0 {
			continue
		}
		for _, step := range &s.steps {
			if next := s.index[s.places[v]+step.offset]; next != none && gap+step.length < f.gap[next] {
				f.gap[next], f.along[next] = gap+step.length, f.along[v]
				queue.Push(f.gap[next], next)
			}
		}
	}
	slices.Sort(reached)
	f.blur(s, reached)
	return f
}

// blur smooths the places along the chain, which jump wherever two ways are equally short.
func (f *field) blur(s *solid, reached []int32) {
	sides := slices.DeleteFunc(slices.Clone(s.steps[:]), func(step step) bool { return step.length > 1 })
	for range blurs {
		for _, v := range reached {
			sum, count := f.along[v], float32(1)
			for _, step := range sides {
				if next := s.index[s.places[v]+step.offset]; next != none && f.gap[next] < unreached {
					sum, count = sum+f.along[next], count+1
				}
			}
			f.along[v] = sum / count
		}
		slices.Reverse(reached)
	}
}

// tap is one of the voxels round a point, and its weight.
type tap struct {
	voxel  int32
	weight float64
}

// taps appends the voxels round a point, with trilinear weights. Failing any, it gives the nearest in a growing ball.
func (s *solid) taps(p geom.Vec3, taps []tap) []tap {
	low := geom.V3(math.Floor(p.X), math.Floor(p.Y), math.Floor(p.Z))
	for corner := range 8 {
		at := low.Add(geom.V3(float64(corner&1), float64(corner>>1&1), float64(corner>>2)))
		if v, off := s.voxelAt(at), at.Sub(p).Abs(); v != none {
			taps = append(taps, tap{v, (1-off.X)*(1-off.Y)*(1-off.Z) + 1e-9})
		}
	}
	const furthest = 8 // voxels
	for radius := 2.0; len(taps) == 0 && radius <= furthest; radius *= 2 {
		s.eachWithin(p, radius, func(v int32) { taps = append(taps, tap{v, 1 / (1 + square(square(s.at(v).Dist(p))))}) })
	}
	return taps
}

func (f *field) sample(taps []tap) (gap, along float64) {
	total := 0.0
	for _, t := range taps {
		if f.gap[t.voxel] < unreached {
			gap, along, total = gap+t.weight*float64(f.gap[t.voxel]), along+t.weight*float64(f.along[t.voxel]), total+t.weight
		}
	}
	if total == 0 {
		return unreached, 0
	}
	return gap / total, along / total
}

// pull is one joint's weight on a vertex.
type pull struct {
	joint  int
	weight float64
}

// pulls appends the bones' shares of a weight, at a place along the chain.
func (c *chain) pulls(pulls []pull, along, weight float64) []pull {
	for i := len(c.bones) - 1; i >= 0 && weight > 0; i-- {
		share := 1.0
		if i > 0 {
			h := c.handovers[i-1]
			share = geom.Smoothstep(h.at-h.spread, h.at+h.spread, along)
		}
		if share > 0 {
			pulls, weight = append(pulls, pull{c.bones[i], weight * share}), weight*(1-share)
		}
	}
	return pulls
}

// binding returns the weights at a point of the model's space.
func (k *skin) binding(p geom.Vec3) asset.Binding {
	at := k.body.solid.fromModel.Apply(p)
	taps := k.body.solid.taps(at, make([]tap, 0, 8))
	at = k.body.frame.Apply(at)
	trunkGap, trunkAlong := k.trunk.sample(taps)
	if len(taps) == 0 { // a stray piece
		_, nearest := k.trunk.line.outside(at)
		trunkAlong = float64(nearest)
	}
	// A frill or a crest that grows from the nape is part of the skull.
	skull := k.trunk.handovers[len(k.trunk.handovers)-1]
	if nape := k.trunk.line[geom.Clamp(int(skull.at), 0, len(k.trunk.line)-1)]; len(taps) > 0 && at.Z > nape.at.Z {
		trunkAlong += geom.Clamp(trunkGap-nape.radius/3, 0, 2*nape.radius) * geom.Smoothstep(skull.at-1.5*nape.radius, skull.at-0.5*nape.radius, trunkAlong)
	}
	var limb *field
	gap, second, along := unreached, unreached, 0.0
	for i := range k.limbs {
		g, a := k.limbs[i].sample(taps)
		second = min(second, max(g, gap))
		if g < gap {
			limb, gap, along = &k.limbs[i], g, a
		}
	}
	pulls, share := make([]pull, 0, 12), 0.0
	if limb != nil {
		// Midway between two limbs, as at the crotch, the trunk keeps the skin.
		contested := max(0, 2*limb.blend-(second-gap))
		share = geom.Smoothstep(-limb.blend, limb.blend, trunkGap-gap-contested)
		pulls = limb.pulls(pulls, along, share)
	}
	pulls = k.trunk.pulls(pulls, trunkAlong, 1-share)
	if m := k.skeleton.mouth; m != nil {
		jaw := m.share(at) * (1 - share) * geom.Smoothstep(skull.at-3*skull.spread, skull.at-skull.spread, trunkAlong)
		for i := range pulls {
			pulls[i].weight *= 1 - jaw
		}
		pulls = append(pulls, pull{m.joint, jaw})
	}
	return strongest(pulls)
}

func strongest(pulls []pull) (b asset.Binding) {
	slices.SortStableFunc(pulls, func(a, b pull) int { return cmp.Compare(b.weight, a.weight) })
	pulls = pulls[:min(len(pulls), len(b.Joints))]
	total := 0.0
	for _, p := range pulls {
		total += p.weight
	}
	for i, p := range pulls {
		if p.weight > 0 {
			b.Joints[i], b.Weights[i] = uint16(p.joint), float32(p.weight/total)
		}
	}
	return b
}

// bind returns a mesh with weights. A small loose piece of the head, such as a tooth or an eye, moves as one.
func (k *skin) bind(mesh *asset.Mesh) *asset.Mesh {
	const smallPiece = 0.3 // share of the head's length
	bound := *mesh
	bound.Bindings = make([]asset.Binding, len(mesh.Positions))
	welded := remesh.Weld(mesh)
	shells, count := remesh.Shells(mesh, welded)
	type piece struct {
		bounds geom.Bounds
		sum    geom.Vec3
		count  float64
	}
	pieces := slices.Repeat([]piece{{bounds: geom.NoBounds()}}, count)
	for i, p := range mesh.Positions {
		if int(welded[i]) != i {
			bound.Bindings[i] = bound.Bindings[welded[i]]
			continue
		}
		bound.Bindings[i] = k.binding(p.F64())
		was := pieces[shells[i]]
		pieces[shells[i]] = piece{was.bounds.Include(p.F64()), was.sum.Add(p.F64()), was.count + 1}
	}
	s := k.skeleton
	headLength := s.joints[s.head].Bind.Position.Dist(s.trunk.line.last().at) / k.body.solid.fromModel.Scale
	rigid := make([]asset.Binding, count)
	for i, p := range pieces {
		if p.bounds.Size().Len() > smallPiece*headLength {
			continue
		}
		if joint := k.binding(p.sum.Scale(1 / p.count)).Joints[0]; int(joint) == s.head || s.mouth != nil && int(joint) == s.mouth.joint {
			rigid[i] = asset.Binding{Joints: [4]uint16{joint}, Weights: [4]float32{1}}
		}
	}
	for i, shell := range shells {
		bound.Bindings[i] = cmp.Or(rigid[shell], bound.Bindings[i])
	}
	return &bound
}
