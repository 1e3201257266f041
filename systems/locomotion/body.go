package locomotion

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// body is the measurements that all creatures with one rig share, in the model's space.
type body struct {
	*asset.Rig
	joints []asset.Joint
	// offsets go from each joint's parent to it, in the bind pose.
	offsets []geom.Vec3
	// passive are the joints that only follow their parents, parents first.
	passive []int
	legs    []leg
	// girdles are the hips and, with four legs, the shoulders.
	girdles []girdle
	chest   int
	// neck ends with the head.
	neck, tail []link
	// neckReach is from the base of the neck to the snout, and neckRise the slope of that line.
	neckReach, neckRise float64
	// headTrim is the pitch that levels a head that was modelled with its nose in the air.
	headTrim float64
	// shortest is the reach of the shortest leg.
	shortest float64
	// span is the furthest that the skin gets from the pelvis, in any pose.
	span float64
	// hide is nil until [body.hideOf] is called.
	hide hide
	// snoutHeights gives the snout's height above the ground at each of the [stoopSteps].
	snoutHeights [stoopSteps]float64
}

// girdle is where a pair of legs meets the trunk.
type girdle struct {
	centre geom.Vec3
	// stand and lie are its heights above the ground.
	stand, lie float64
	// reach is the furthest that a foot joint goes from its hip, and instep the joint's height above the sole.
	reach, instep float64
}

// link is one bone of the neck or the tail.
type link struct {
	joint int
	bone  geom.Vec3
	// along is how far down the chain it ends, from 0 to 1.
	along float64
	// rise is its slope in the bind pose, and girth the radius of the flesh at its end.
	rise, girth float64
	// swing and nod are how far the pose turns its joint sideways and up or down, in radians.
	swing, nod float64
	// widest is the cosine of half the angle to which an obstacle can bend the joint.
	widest float64
}

const (
	// straightest is the share of its full length that a leg stretches to. A locked knee jumps when it bends again.
	straightest = 0.99
	// standing is the share of its reach that a leg stands at, at most.
	standing = 0.985
	// spareReach is how much further than its bones a lunge or an open jaw takes the skin, in hip heights.
	spareReach = 0.5
	// chainSwing is how far a whole neck or tail bends, in radians. Each of its joints has an equal share, from minSwing to maxSwing.
	chainSwing, minSwing, maxSwing = 2.4, 0.4, 0.85
	// endNod is how far the joints at its two ends bend up or down, and forced how much further an obstacle bends any joint.
	endNod, forced = 1.0, 0.2
)

func newBody(rig *asset.Rig) *body {
	const levelHead = 0.1 // radians below level at which a head is carried
	model := rig.Model
	b := &body{Rig: rig, joints: model.Joints, offsets: make([]geom.Vec3, len(model.Joints))}
	roles := rig.Roles()
	for _, j := range rig.Order[1:] {
		b.offsets[j] = b.bind(j).Sub(b.bind(b.joints[j].Parent))
		if roles[j] == "" || roles[j] == "wing" { // flight then flaps or folds the wings
			b.passive = append(b.passive, j)
		}
	}
	b.chest = slices.Concat([]int{rig.Pelvis}, rig.Spine)[len(rig.Spine)]
	girths := girths(model)
	b.neck = b.chain(slices.Concat(rig.Neck, []int{rig.Head}), rig.Snout, girths)
	b.tail = b.chain(rig.Tail, rig.TailTip, girths)
	reach := rig.Snout.Sub(b.bind(b.neck[0].joint))
	b.neckReach, b.neckRise = reach.Len(), math.Atan2(reach.Z, reach.Y)
	b.headTrim = -max(0, b.neck[len(b.neck)-1].rise+levelHead)

	b.shortest = math.Inf(1)
	for i := 0; i < len(rig.Legs); i += 2 {
		pair := b.newLegs(rig.Legs[i:i+2], i > 0)
		b.legs = append(b.legs, pair[:]...)
		b.girdles = append(b.girdles, b.newGirdle(pair))
		b.shortest = min(b.shortest, b.girdles[i/2].reach)
	}
	length := func(chain []link) (sum float64) {
		for _, l := range chain {
			sum += l.bone.Len()
		}
		return sum
	}
	bounds := model.Bounds()
	b.span = max(bounds.Min.Len(), bounds.Max.Len(), b.bind(b.neck[0].joint).Len()+length(b.neck), length(b.tail)) + spareReach*rig.HipHeight
	return b
}

func (b *body) bind(joint int) geom.Vec3 { return b.joints[joint].Bind.Position }

func (b *body) biped() bool { return len(b.girdles) == 1 }

// flank is how far the side of the trunk is from its midline.
func (b *body) flank() float64 { return b.Boxes[asset.Body].Box.Half.X }

func (b *body) newGirdle(pair [2]leg) girdle {
	const (
		minFold = 0.25 // share of its reach that a leg folds to
		maxLie  = 0.7  // share of the standing height
	)
	g := girdle{
		centre: b.bind(pair[0].Hip).Lerp(b.bind(pair[1].Hip), 0.5),
		reach:  min(pair[0].reach, pair[1].reach),
		instep: (pair[0].instep + pair[1].instep) / 2,
	}
	g.stand = min(g.centre.Z-(pair[0].Sole.Z+pair[1].Sole.Z)/2, g.instep+standing*g.reach)
	trunk := b.Boxes[asset.Body].Box
	belly := trunk.Centre.Z - trunk.Half.Z
	// A leg whose thigh is the greater part of it cannot fold far without its knee going below its foot.
	thigh, lower := pair[0].thigh, pair[0].shin+pair[0].cannon
	folded := max(minFold*g.reach, math.Sqrt(max(0, thigh*thigh-lower*lower)))
	g.lie = geom.Clamp(g.centre.Z-belly, g.instep+folded, maxLie*g.stand)
	return g
}

func (b *body) chain(joints []int, tip geom.Vec3, girths []float64) []link {
	links, length := make([]link, len(joints)), 0.0
	for i, j := range joints {
		end, girth := tip, girths[j]/2
		if i+1 < len(joints) {
			end, girth = b.bind(joints[i+1]), girths[joints[i+1]]
		}
		bone := end.Sub(b.bind(j))
		length += bone.Len()
		links[i] = link{joint: j, bone: bone, along: length, rise: math.Atan2(bone.Z, math.Abs(bone.Y)), girth: girth}
	}
	for i := range links {
		l := &links[i]
		l.along /= length
		l.swing = geom.Clamp(chainSwing/float64(len(links)), minSwing, maxSwing)
		l.nod = l.swing
		if i == 0 || i == len(links)-1 {
			l.nod = endNod
		}
		l.widest = math.Cos((l.nod + forced) / 2)
	}
	return links
}

// girths returns the rough radius of the flesh on each joint.
func girths(model *asset.Model) []float64 {
	mesh := model.Details[0].Mesh
	sums, weights := make([]float64, len(model.Joints)), make([]float64, len(model.Joints))
	for i, binding := range mesh.Bindings {
		for k, weight := range binding.Weights {
			if j := binding.Joints[k]; weight > 0 {
				sums[j] += math.Abs(float64(weight * mesh.Positions[i].X))
				weights[j] += float64(weight)
			}
		}
	}
	for j := range sums {
		// Round a circle, the mean distance from the midline is 2/π of the radius.
		sums[j] *= math.Pi / 2 / max(weights[j], 1e-9)
	}
	return sums
}
