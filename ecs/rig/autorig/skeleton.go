package autorig

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// skeleton is the joints, in the body's frame, and the centre lines that they lie along.
type skeleton struct {
	joints []asset.Joint
	// trunk runs from the tail to the snout. Each of legs and arms runs from the trunk outwards.
	trunk      chain
	legs, arms []chain
	// hips and shoulders are places along the trunk.
	hips, shoulders       int
	pelvis, head, tailTip int
	// mouth is nil if it is shut.
	mouth *mouth
}

// chain is a centre line and the bones along it.
type chain struct {
	line curve
	// bones are in order. The skin passes from one to the next at each of the handovers.
	bones     []int
	handovers []handover
}

// handover is a place along a line, and how far to either side the change of bone is spread.
type handover struct{ at, spread float64 }

func (s *skeleton) add(name string, parent int, at geom.Vec3) int {
	s.joints = append(s.joints, asset.Joint{Name: name, Parent: parent, Bind: geom.At(at)})
	return len(s.joints) - 1
}

// skeleton sets the joints of a body that faces +Y.
func (b *body) skeleton(mesh *asset.Mesh, withJaw bool) (*skeleton, error) {
	line := b.backbone()
	girdles := make([]girdle, len(b.legs))
	for i, p := range b.legs {
		girdles[i] = b.girdle(p, line, i == 1)
	}
	s := &skeleton{hips: girdles[0].along, shoulders: girdles[len(girdles)-1].along, tailTip: none}
	const minAhead = 6 // voxels, for a spine, a neck and a head
	if len(line)-s.shoulders < minAhead || len(girdles) == 2 && s.shoulders <= s.hips {
		return nil, errors.New("its shape is not an animal's: there is no head ahead of its legs")
	}
	head := skullBase(line, s.shoulders)
	if withJaw {
		s.mouth = b.mouth(mesh, line, head, s.shoulders)
	}
	if s.mouth != nil {
		head = min(head, max(s.mouth.behind(line), s.shoulders+2+(len(line)-s.shoulders)/4))
	}
	var arms []curve
	if len(girdles) == 1 {
		arms, s.shoulders = b.arms(line, s.hips, head)
	}
	// A line through a deep body wanders a little from side to side.
	for i := range line {
		line[i].at.X = math.Copysign(max(0, math.Abs(line[i].at.X)-0.3*line[i].radius-1), line[i].at.X)
	}
	chest := s.addTrunk(line, head)
	if s.mouth != nil {
		s.mouth.joint = s.add("jaw", s.head, s.mouth.hinge)
	}
	for i, g := range girdles {
		s.addLegs(b, g, [...]int{s.pelvis, chest}[i])
	}
	for side, arm := range arms {
		elbow := bend(arm, 0.3, 0.55, 0.42)
		s.arms = append(s.arms, s.addLimb(arm, chest, side, []string{"upper_arm", "forearm", "hand"}, []int{0, elbow, max(elbow+1, len(arm)*3/4)}))
	}
	return s, nil
}

// backbone returns the centre line from the tail to the snout. It reaches the hind legs even if there is no tail.
func (b *body) backbone() curve {
	hind, front := b.legs[0], b.end(1)
	line, rump := b.path(b.end(-1), front), geom.V3(0, hind.middle().Y, hind.fork)
	// On an upright body, the way to the hindmost end may lead to the head as well.
	if gap, _ := line.outside(rump); line[0].at.Y > rump.Y || gap > b.nodes[0].radius/2 {
		line = b.path(b.fork(hind.limbs[0].tip, hind.limbs[1].tip), front)
		_, from := line.outside(rump)
		line = append(curve{{rump, max(1, b.solid.depthAt(b.frame.Unapply(rump)))}}, line[from:]...)
	}
	return b.withoutTrunk(line.even().smooth(0.8))
}

// withoutTrunk ends a backbone at the face, if it goes on down an elephant's trunk: a long, thin line that hangs from
// a stout one, well ahead of the legs.
func (b *body) withoutTrunk(line curve) curve {
	const stout, thin, long, steep = 0.45, 0.3, 1.2, 0.75 // shares of the body's radius, and a sine
	radius, legs := b.nodes[0].radius, b.legs[len(b.legs)-1].middle().Y
	face := len(line) - 1
	for face > 0 && line[face].radius < stout*radius {
		face--
	}
	rest := line[face:]
	hangs := line[face].at.Z-line.last().at.Z > steep*float64(len(rest))
	if hangs && float64(len(rest)) > long*radius && rest.mean().radius < thin*radius && line[face].at.Y > legs+radius {
		return line[:min(len(line), face+int(line[face].radius)+1)]
	}
	return line
}

// skullBase returns the place along the backbone where the head begins.
func skullBase(line curve, shoulders int) int {
	const (
		headLength = 3.6  // radii
		headShare  = 0.72 // the most that it takes of the way to the shoulders
		// nod is how far off the straight a bend must be to be the nape, as a share of the head's length, and
		// sharpNod the same for one that makes the head shorter than it seemed.
		nod, sharpNod = 0.12, 0.3
		waist         = 0.7 // the radius of a neck that is plainly one, as a share of the skull's
	)
	last := len(line) - 1
	longest := int(headShare * float64(last-shoulders))
	length, deepest := 0, 0.0
	for length < longest && (length < longest/8 || float64(length) < headLength*deepest) {
		length++
		radius := line[last-length].radius
		deepest = max(deepest, radius)
		if radius < waist*deepest && float64(length) > 1.5*deepest && deepest > line[shoulders].radius/3 {
			break
		}
	}
	// A long snout looks like a whole head, until the line turns down the neck.
	far := min(last-shoulders, 5*length/2)
	off := func(i int) float64 { return offLine(line[i].at, line[last-far].at, line[last].at) }
	nape := line.best(func(i int, n node) float64 {
		if i < last-far || ahead(line[last-far].at, n.at, line[last].at) < 0 { // a throat bends the other way
			return 0
		}
		return off(i)
	})
	back := last - nape
	if back > length && back <= min(longest, 2*length) && off(nape) > nod*float64(back) ||
		back < length && float64(back) > 1.6*line[nape].radius && off(nape) > sharpNod*float64(back) {
		return nape
	}
	return last - max(length, 1)
}

// bend returns where a line is furthest from straight, between two shares of its length, or else a usual share.
func bend(line curve, from, to, usual float64) int {
	length := float64(len(line) - 1)
	return line.best(func(i int, n node) float64 {
		if share := float64(i) / length; share >= from && share <= to {
			return offLine(n.at, line[0].at, line.last().at) - 0.2*length*math.Abs(share-usual)
		}
		return math.Inf(-1)
	})
}

// addTrunk sets the joints from tail to head, and returns that of the chest.
func (s *skeleton) addTrunk(line curve, head int) (chest int) {
	const spineBones, maxNeckBones, maxTailBones = 3, 7, 9
	type station struct{ joint, along int }
	run := func(name string, parent, from, to, count int) (stations []station) {
		for i := range count {
			along := from + (to-from)*i/count
			parent = s.add(fmt.Sprintf("%s_%d", name, i+1), parent, line[along].at)
			stations = append(stations, station{parent, along})
		}
		return stations
	}
	s.pelvis = s.add("pelvis", asset.NoJoint, line[s.hips].at)
	bone := max(2, float64(len(line))/16)
	count := func(length, most int) int { return geom.Clamp(int(math.Round(float64(length)/bone)), 1, most) }

	var tail []station
	if base := s.hips - int(max(2, 0.8*line[s.hips].radius)); float64(base) > bone {
		tail = run("tail", s.pelvis, base, 0, max(3, count(base, maxTailBones)))
		s.tailTip = tail[len(tail)-1].joint
	}
	span := (s.shoulders - s.hips) / spineBones
	spine := run("spine", s.pelvis, s.shoulders-(spineBones-1)*span, s.shoulders+span, spineBones)
	chest = spine[len(spine)-1].joint
	nape := s.shoulders + max(1, int(min(0.6*line[s.shoulders].radius, 0.4*float64(head-s.shoulders))))
	neck := run("neck", chest, nape, head, count(head-nape, maxNeckBones))
	s.head = s.add("head", neck[len(neck)-1].joint, line[head].at)

	// A bone of the tail carries the skin behind its joint, and any other the skin ahead.
	s.trunk = chain{line: line}
	hand := func(along int) {
		s.trunk.handovers = append(s.trunk.handovers, handover{float64(along), max(0.55*bone, 0.6*line[along].radius)})
	}
	for _, t := range slices.Backward(tail) {
		s.trunk.bones = append(s.trunk.bones, t.joint)
		hand(t.along)
	}
	s.trunk.bones = append(s.trunk.bones, s.pelvis)
	for _, t := range slices.Concat(spine, neck, []station{{s.head, head}}) {
		s.trunk.bones = append(s.trunk.bones, t.joint)
		hand(t.along)
	}
	// The skull is rigid, so the skin passes to it behind its joint.
	skull := &s.trunk.handovers[len(s.trunk.handovers)-1]
	skull.spread = min(skull.spread, 0.5*line[head].radius+1)
	skull.at -= 0.6 * skull.spread
	return chest
}

// addLimb sets joints at some places along a line. They are named as Blender expects a left and a right one to be.
func (s *skeleton) addLimb(line curve, parent, side int, names []string, places []int) chain {
	c := chain{line: line}
	for i, along := range places {
		parent = s.add(names[i]+[...]string{".L", ".R"}[side], parent, line[along].at)
		c.bones = append(c.bones, parent)
		if i > 0 {
			spread := min(0.9*line[along].radius+1, 0.45*float64(along-places[i-1])+0.5)
			c.handovers = append(c.handovers, handover{float64(along), spread})
		}
	}
	return c
}

// arms returns a biped's two arms or wings, if it has any, and where along the backbone its shoulders are.
func (b *body) arms(line curve, hips, head int) (arms []curve, shoulders int) {
	const (
		defaultShoulders = 0.6 // share of the way from hips to head
		minArm           = 0.1 // share of the height
	)
	inTrunk := func(n node) bool {
		gap, along := line.outside(n.at)
		return gap < -0.5*n.radius || gap < n.radius && n.radius > 0.55*line[along].radius
	}
	onLeg := b.onLegs()
	var found [2]curve
	var places [2]int
	for _, br := range b.branches {
		if onLeg[br.tip] {
			continue
		}
		arm := b.path(br.tip, 0)
		arm = arm[:arm.first(inTrunk)+1].smooth(0.5)
		slices.Reverse(arm)
		_, along := line.outside(arm[0].at)
		side, out := 0, arm.last().at.Sub(line[along].at)
		if out.X > 0 {
			side = 1
		}
		hangs := out.Z < math.Abs(out.X) && math.Abs(arm.mean().at.X-line[along].at.X) > 0.4*line[along].radius
		slender := float64(len(arm)) > max(6, minArm*b.height, 3.5*arm.mean().radius)
		if gap, _ := line.outside(arm.last().at); hangs && slender && gap > 0.4*line[along].radius && along > hips+(head-hips)/4 && along < head && len(arm) > len(found[side]) {
			found[side], places[side] = arm, along
		}
	}
	if short := min(len(found[0]), len(found[1])); 2*short <= max(len(found[0]), len(found[1])) {
		return nil, min(head-2, hips+int(defaultShoulders*float64(head-hips)))
	}
	return found[:], min(head-2, (places[0]+places[1])/2)
}

// placed returns the joints in the model's space, each with its Y axis along its bone.
func (s *skeleton) placed(toModel geom.Transform) []asset.Joint {
	ends := make([]geom.Vec3, len(s.joints))
	for j, joint := range slices.Backward(s.joints) {
		if ends[j] == (geom.Vec3{}) {
			ends[j] = geom.Vec3{Y: 1}
		}
		if joint.Parent != asset.NoJoint && joint.Parent != s.head && (joint.Parent != s.pelvis || joint.Name == "spine_1") {
			ends[joint.Parent] = joint.Bind.Position.Sub(s.joints[joint.Parent].Bind.Position)
		}
	}
	joints := slices.Clone(s.joints)
	for j, joint := range joints {
		turn := geom.LookAlong(ends[j], geom.Vec3{X: 1}.Cross(ends[j]))
		joints[j].Bind = geom.Pose(toModel.Apply(joint.Bind.Position), toModel.Rotation.Mul(turn))
	}
	return joints
}

// name tells the rigger what each joint is for.
func (s *skeleton) name(o *asset.RigOverrides) {
	o.Pelvis, o.Head, o.Jaw, o.TailTip, o.Legs = "pelvis", "head", "none", "pelvis", nil
	if s.mouth != nil {
		o.Jaw = "jaw"
	}
	if s.tailTip != none {
		o.TailTip = s.joints[s.tailTip].Name
	}
	for _, leg := range s.legs {
		var names []string
		for _, j := range leg.bones {
			names = append(names, s.joints[j].Name)
		}
		o.Legs = append(o.Legs, names)
	}
}
