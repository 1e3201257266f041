package propulsion

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// body is the measurements that all creatures with one rig share, in the model's space.
type body struct {
	*asset.Rig
	joints []asset.Joint
	// neck ends with the head, and fore is the spine and that.
	neck, fore []int
	wings      []wing
	// size is the greater of length and span.
	size, length, span float64
	// trim is the pitch that levels the trunk, in radians.
	trim float64
	// depth is half the height of the trunk, and flank half its width.
	depth, flank float64
	// fluked is set if the tail ends wider than it is tall, and so beats up and down.
	fluked bool
	// paddling is how much of its thrust in water comes from its flippers rather than its tail, from 0 to 1.
	paddling float64
}

func newBody(rig *asset.Rig) *body {
	const (
		flatTail            = 1.5      // times as wide as it is tall
		minTrim, maxTrim    = -1, 0.2  // radians
		tailOnly, limbsOnly = 0.4, 0.9 // lengths of a flipper, in tails
	)
	b := &body{Rig: rig, joints: rig.Model.Joints, neck: slices.Concat(rig.Neck, []int{rig.Head})}
	extent, trunk := rig.Model.Bounds().Size(), rig.Boxes[asset.Body].Box.Half
	b.length, b.span, b.size = extent.Y, extent.X, max(extent.X, extent.Y)
	b.depth, b.flank, b.fore = trunk.Z, trunk.X, slices.Concat(rig.Spine, b.neck)
	if len(rig.Legs) > 0 && len(rig.Spine) > 0 {
		chest := b.bind(rig.Spine[len(rig.Spine)-1])
		b.trim = geom.Clamp(-math.Atan2(chest.Z, chest.Y), minTrim, maxTrim)
	}
	skins := skinsOf(rig.Model)
	if len(rig.Tail) > 0 {
		end := geom.NoBounds()
		for _, p := range b.skinUnder(skins, rig.Tail[len(rig.Tail)*3/4]) {
			end = end.Include(p)
		}
		b.fluked = !end.Empty() && end.Size().X > flatTail*end.Size().Z
	}
	for _, chain := range rig.Wings {
		w := b.newWing(chain, skins)
		b.wings = append(b.wings, w)
		b.paddling = max(b.paddling, geom.Smoothstep(tailOnly, limbsOnly, w.length/steering.Positive(-rig.TailTip.Y)))
	}
	return b
}

func (b *body) bind(joint int) geom.Vec3 { return b.joints[joint].Bind.Position }

// under reports whether a joint is top or hangs from it.
func (b *body) under(joint, top int) bool {
	for joint != asset.NoJoint && joint != top {
		joint = b.joints[joint].Parent
	}
	return joint == top
}

// skinsOf returns, for each joint, the vertices that it moves more than any other joint does.
func skinsOf(model *asset.Model) [][]geom.Vec3 {
	mesh, skins := model.Details[0].Mesh, make([][]geom.Vec3, len(model.Joints))
	for i, binding := range mesh.Bindings {
		if joint, bound := binding.MainJoint(); bound {
			skins[joint] = append(skins[joint], mesh.Positions[i].F64())
		}
	}
	return skins
}

// skinUnder returns the vertices of a joint and of all that hangs from it.
func (b *body) skinUnder(skins [][]geom.Vec3, top int) (skin []geom.Vec3) {
	for j := range skins {
		if b.under(j, top) {
			skin = append(skin, skins[j]...)
		}
	}
	return skin
}
