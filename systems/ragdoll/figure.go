package ragdoll

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// figure is the bones that all ragdolls of one rig share, in the model's space.
type figure struct {
	*asset.Rig
	joints []asset.Joint
	shapes []ecs.BoneShape
	bones  []bone
	// boneOf gives the bone on which each joint rides.
	boneOf []int
	// length is from snout to tail tip, and height that from which it falls, in metres.
	length, height float64
}

// bone is a run of joints that moves as one rigid body.
type bone struct {
	kind  kind
	joint int // its first
	// way is the direction in which it runs, and centre the middle of its flesh.
	way, centre geom.Vec3
	// fore is set on a foreleg.
	fore bool
	// share is its part of the animal's mass.
	share float64
	// lever, times the animal's weight, is the torque that holds it and all beyond it out level. It is in metres.
	lever float64
	// folded is its joint's bend when the animal lies on its belly.
	folded geom.Vec3
}

// kind is what a bone is for.
type kind uint8

const (
	rider kind = iota // a joint that never begins a bone
	trunk
	neck
	tail
	thigh
	shin
	cannon
	foot
	arm
	wing
)

func (k kind) isLeg() bool { return k >= thigh && k <= foot }

// Sizes of bones, as shares of the animal's length. Shorter bones follow the skin more closely, and cost more.
const (
	// shortestBone is how far along a chain the next bone begins, at the least.
	shortestBone = 0.075
	// shortestEnd is how far the flesh beyond a joint must reach for that to begin a bone.
	shortestEnd = 0.035
)

func newFigure(rig *asset.Rig) *figure {
	f := &figure{Rig: rig, joints: rig.Model.Joints, boneOf: make([]int, len(rig.Model.Joints))}
	f.length = max(rig.Snout.Dist(rig.TailTip), rig.HipHeight)
	f.height = max(rig.HipHeight, f.length/8)
	skin := sampleSkin(rig.Model, f.length)
	f.openJaw(skin)
	f.chooseBones(skin)
	f.wrapBones(skin)
	f.weighBones()
	f.limitJoints()
	return f
}

func (f *figure) bind(joint int) geom.Vec3 { return f.joints[joint].Bind.Position }

// slackJaw returns the bend at which the jaw hangs. A long one opens less.
func (f *figure) slackJaw() geom.Quat {
	const slack, widest = 0.35, 0.03 // shares of its gape, and of the animal's length
	most := widest * f.length / max(f.Snout.Dist(f.bind(f.Jaw)), 1e-6)
	return geom.AxisAngle(geom.Vec3{X: 1}, f.JawRest-geom.Clamp(slack*f.Gape, -most, most))
}

// openJaw moves the skin of the jaw to where it hangs.
func (f *figure) openJaw(skin []sample) {
	if f.Jaw == asset.NoJoint {
		return
	}
	onJaw, hinge, bend := make([]bool, len(f.joints)), f.bind(f.Jaw), f.slackJaw()
	for _, j := range f.Order[1:] {
		onJaw[j] = j == f.Jaw || onJaw[f.joints[j].Parent]
	}
	for i, s := range skin {
		if onJaw[s.joint] {
			skin[i].at = hinge.Add(bend.Rotate(s.at.Sub(hinge)))
		}
	}
}

// kinds returns the kind of bone that each joint could begin.
func (f *figure) kinds() []kind {
	kinds := make([]kind, len(f.joints))
	mark := func(k kind, joints ...int) {
		for _, j := range joints {
			if j != asset.NoJoint {
				kinds[j] = k
			}
		}
	}
	mark(arm, slices.Concat(f.Arms...)...)
	mark(trunk, f.Spine...)
	mark(neck, f.Neck...)
	mark(tail, f.Tail...)
	mark(neck, f.Head)
	for _, leg := range f.Legs {
		mark(thigh, leg.Hip)
		mark(shin, leg.Knee)
		mark(cannon, leg.Ankle)
		mark(foot, leg.Foot)
	}
	mark(wing, slices.Concat(f.Wings...)...)
	mark(trunk, f.Pelvis)
	return kinds
}

// chooseBones begins a bone at each joint of a leg, at the head, and at intervals along every other chain.
func (f *figure) chooseBones(skin []sample) {
	kinds, flesh := f.kinds(), make([]geom.Bounds, len(f.joints))
	for j := range flesh {
		flesh[j] = geom.NoBounds().Include(f.bind(j))
	}
	for _, s := range skin {
		flesh[s.joint] = flesh[s.joint].Include(s.at)
	}
	for _, j := range slices.Backward(f.Order[1:]) {
		flesh[f.joints[j].Parent] = flesh[f.joints[j].Parent].Union(flesh[j])
	}
	f.bones, f.shapes = []bone{{kind: trunk, joint: f.Pelvis}}, []ecs.BoneShape{{Pivot: f.bind(f.Pelvis)}}
	for _, j := range f.Order[1:] {
		host := f.boneOf[f.joints[j].Parent]
		f.boneOf[j] = host
		apart := kinds[j] != f.bones[host].kind || f.bind(j).Dist(f.shapes[host].Pivot) > shortestBone*f.length
		sizeable := flesh[j].Size().Len() > 2*shortestEnd*f.length
		if kinds[j] == rider || len(f.bones) == ecs.MaxBones || j != f.Head && kinds[j] != thigh && kinds[j] != shin && !(apart && sizeable) {
			continue
		}
		fore := f.bones[host].fore || slices.IndexFunc(f.Legs, func(l asset.Leg) bool { return l.Hip == j }) >= 2
		f.boneOf[j] = len(f.bones)
		f.bones, f.shapes = append(f.bones, bone{kind: kinds[j], joint: j, fore: fore}), append(f.shapes, ecs.BoneShape{Parent: host, Pivot: f.bind(j)})
	}
}

// weighBones shares out the mass, which wrapBones has left as volumes. Small bones get more than their due,
// since a solver cannot hold a heavy body by a very light one.
func (f *figure) weighBones() {
	const (
		evening  = 0.8  // power of its volume
		membrane = 0.4  // share of a wing's box that is flesh
		minPart  = 0.25 // share of its parent's mass
	)
	total := 0.0
	for i := range f.bones {
		b := &f.bones[i]
		b.share = math.Pow(b.share, evening)
		if b.kind == wing {
			b.share *= membrane
		}
		if parent := &f.bones[f.shapes[i].Parent]; parent.kind != trunk {
			b.share = max(b.share, minPart*parent.share)
		}
		total += b.share
	}
	for i := range f.bones {
		f.bones[i].share /= total
		for j := i; j > 0; j = f.shapes[j].Parent {
			f.bones[j].lever += f.bones[i].share * f.bones[i].centre.Dist(f.shapes[j].Pivot)
		}
	}
}
