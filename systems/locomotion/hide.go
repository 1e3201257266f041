package locomotion

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// hide is a body's skin as convex patches that each move with one joint: a collision proxy for the posed mesh.
// It has a limb for the trunk with the legs, the neck and the tail, in the order of [asset.BodyPart], and then one for each arm.
type hide []limb

// limb is the skin on one chain of bones. The trunk's chain is empty.
type limb struct {
	chain []link
	// first is the index of its first joint among a creature's bends.
	first int
	// lever is that of a joint, in hip heights, which gives to a contact as readily as the trunk does.
	lever   float64
	patches []patch
	// joints are those that have patches, and reach the furthest that the skin is from its joint.
	joints []int
	reach  float64
}

// bends returns the number of joints in all of its chains.
func (h hide) bends() int { return h[len(h)-1].first + len(h[len(h)-1].chain) }

// patch is a piece of skin, in the bind pose.
type patch struct {
	joint int
	// link indexes the bone of its limb that carries it.
	link int
	// root is a joint inside the body from which a straight line leads to it.
	root int
	// centre is measured from the joint, and the outermost vertices, the rim, from the centre.
	centre geom.Vec3
	rim    []geom.Vec3
	radius float64
}

// extent returns how far the skin reaches from the centre along a unit direction of the bind pose.
func (p *patch) extent(direction geom.Vec3) (extent float64) {
	for _, point := range p.rim {
		extent = max(extent, point.Dot(direction))
	}
	return extent
}

// hideOf returns a body's hide. It is measured when a creature first comes near to something.
func (b *body) hideOf() hide {
	const headLever, tailLever, armLever = 0.3, 0.1, 0.08
	if b.hide != nil {
		return b.hide
	}
	b.hide = hide{asset.Body: {lever: 1}, asset.Head: {chain: b.neck, lever: headLever}, asset.Tail: {chain: b.tail, lever: tailLever}}
	for _, arm := range b.Arms {
		chain := make([]link, len(arm))
		for i, j := range arm {
			chain[i] = link{joint: j, widest: math.Cos((endNod + forced) / 2)}
		}
		b.hide = append(b.hide, limb{chain: chain, lever: armLever})
	}
	skins := b.skins()
	add := func(part, joint, link, root int) {
		group := &b.hide[part]
		for _, points := range divide(skins[joint], b.HipHeight) {
			p := newPatch(points, b.bind(joint))
			p.joint, p.link, p.root = joint, link, root
			group.patches, group.reach = append(group.patches, p), max(group.reach, p.centre.Len()+p.radius)
		}
		group.joints = append(group.joints, joint)
	}
	first := 0
	for part := range b.hide {
		b.hide[part].first, first = first, first+len(b.hide[part].chain)
		for i, l := range b.hide[part].chain {
			add(part, l.joint, i, l.joint)
		}
	}
	if b.Jaw != asset.NoJoint {
		add(int(asset.Head), b.Jaw, len(b.neck)-1, b.Head)
	}
	for _, j := range slices.Concat([]int{b.Pelvis}, b.Spine) {
		add(int(asset.Body), j, 0, j)
	}
	for i := range b.legs {
		l := &b.legs[i]
		l.foot = newPatch(append(skins[l.Foot], l.Sole), b.bind(l.Foot))
		for _, j := range [...]int{l.Hip, l.Knee, l.Ankle} {
			if j != asset.NoJoint {
				add(int(asset.Body), j, 0, b.joints[l.Hip].Parent)
			}
		}
	}
	return b.hide
}

// skins returns the points of the mesh that each joint with a role moves, itself or through joints that only follow it.
func (b *body) skins() [][]geom.Vec3 {
	owners := make([]int, len(b.joints))
	for j := range owners {
		owners[j] = j
	}
	for _, j := range b.passive {
		owners[j] = owners[b.joints[j].Parent]
	}
	mesh, skins := b.Model.Details[0].Mesh, make([][]geom.Vec3, len(b.joints))
	ownerOf := func(vertex int) int {
		joint, _ := mesh.Bindings[vertex].MainJoint()
		return owners[joint]
	}
	for i, position := range mesh.Positions {
		skins[ownerOf(i)] = append(skins[ownerOf(i)], position.F64())
	}
	// Long edges are sampled too, or a rail could pass between the vertices of a coarse mesh.
	const spacing = 0.1 // hip heights
	const maxSamples = 16
	for _, part := range mesh.Parts {
		for _, triangle := range part.Triangles {
			for i, corner := range triangle {
				from, to := int(corner), int(triangle[(i+1)%3])
				start, end := mesh.Positions[from].F64(), mesh.Positions[to].F64()
				count := min(int(start.Dist(end)/(spacing*b.HipHeight)), maxSamples)
				for k := range count {
					t := float64(k+1) / float64(count+1)
					owner := ownerOf([...]int{from, to}[int(math.Round(t))])
					skins[owner] = append(skins[owner], start.Lerp(end, t))
				}
			}
		}
	}
	return skins
}

// divide halves a cloud of points across its length until each piece is small or about as wide as it is long.
func divide(points []geom.Vec3, hip float64) [][]geom.Vec3 {
	const (
		small   = 0.22 // hip heights
		slender = 1.5  // length over thickness
	)
	if len(points) == 0 {
		return nil
	}
	bounds := boundsOf(points)
	size := bounds.Size()
	longest := max(size.X, size.Y, size.Z)
	if !(longest > max(small*hip, slender*min(size.X, size.Y, size.Z))) {
		return [][]geom.Vec3{points}
	}
	axis := slices.MaxFunc([]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}, func(a, b geom.Vec3) int { return cmp.Compare(a.Dot(size), b.Dot(size)) })
	var halves [2][]geom.Vec3
	for _, p := range points {
		side := 0
		if p.Sub(bounds.Centre()).Dot(axis) > 0 {
			side = 1
		}
		halves[side] = append(halves[side], p)
	}
	return append(divide(halves[0], hip), divide(halves[1], hip)...)
}

func boundsOf(points []geom.Vec3) geom.Bounds {
	bounds := geom.NoBounds()
	for _, p := range points {
		bounds = bounds.Include(p)
	}
	return bounds
}

// newPatch keeps the points that are furthest out in each of many directions, spread evenly along a Fibonacci spiral.
func newPatch(points []geom.Vec3, joint geom.Vec3) patch {
	const directions = 96
	centre := boundsOf(points).Centre()
	p := patch{centre: centre.Sub(joint)}
	for i := range directions {
		z := (2*float64(i)+1)/directions - 1
		direction := geom.Facing(2 * math.Pi * float64(i) / math.Phi).Scale(math.Sqrt(1 - z*z)).At(z)
		out := slices.MaxFunc(points, func(a, b geom.Vec3) int { return cmp.Compare(a.Dot(direction), b.Dot(direction)) }).Sub(centre)
		if !slices.Contains(p.rim, out) {
			p.rim, p.radius = append(p.rim, out), max(p.radius, out.Len())
		}
	}
	return p
}
