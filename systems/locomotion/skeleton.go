package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// skeleton is a pose being built, in the model's space. A joint's place always comes from its
// parent's place and turn, so bones cannot change length.
type skeleton struct {
	*body
	turns  []geom.Quat
	places []geom.Vec3
}

func (l *locomotion) skeleton(b *body) skeleton { return skeleton{b, l.turns, l.places} }

// neckLevelling is the share of the trunk's pitch that the neck has undone by its far end.
const neckLevelling = 0.6

// attach puts a joint where its parent holds it, and returns that place.
func (k skeleton) attach(j int) geom.Vec3 {
	parent := k.joints[j].Parent
	k.places[j] = k.places[parent].Add(k.turns[parent].Rotate(k.offsets[j]))
	return k.places[j]
}

// poseTrunk places the pelvis, the spine and the hip joints, and returns the pitch that the shoulders' height adds.
func (k skeleton) poseTrunk(s *shape) (pitch float64) {
	const maxPitch = 0.9 // sine of the trunk's steepest pitch
	hips := k.girdles[0].centre
	if !k.biped() {
		span := k.girdles[1].centre.Sub(hips)
		pitch = math.Asin(steering.Limit((s.heights[1]-s.heights[0])/span.Len(), maxPitch)) - math.Atan2(span.Z, span.Y)
		// On its side, the shoulders' height above the hips has become a distance across.
		pitch += s.slack * math.Atan2(span.Z, span.Y)
	}
	from, to := s.hips, s.chest
	from.pitch, to.pitch = from.pitch+pitch, to.pitch+pitch
	k.turns[k.Pelvis] = from.quat()
	k.places[k.Pelvis] = hips.XY().Add(s.shift).At(s.heights[0]).Sub(k.turns[k.Pelvis].Rotate(hips))
	for i, j := range k.Spine {
		k.attach(j)
		k.turns[j] = from.lerp(to, float64(i+1)/float64(len(k.Spine))).quat()
	}
	for i := range k.legs {
		k.attach(k.legs[i].Hip)
	}
	return pitch
}

// poseNeck places the neck, the head and the jaw, and returns where the snout is.
func (k skeleton) poseNeck(s *shape, trunkPitch float64) (snout geom.Vec3) {
	const (
		basePitch  = 0.65 // share of the neck's pitch at its base
		tipPitch   = 0.55 // share added by its far end
		straighten = 0.7  // share of its curve that full stretch takes out
		jawRoom    = 0.6  // head lengths for each radian of gape
	)
	base := s.chest
	base.pitch += trunkPitch
	last, before := len(k.neck)-1, base
	for i := range k.neck {
		link, a := &k.neck[i], s.head
		girth := link.girth
		if i < last {
			t := (float64(i) + 1) / float64(last+1)
			a = base.lerp(s.head, t)
			a.pitch = base.pitch*(1-neckLevelling*t) + s.neckPitch*(basePitch+tipPitch*t) + s.stretch*(k.neckRise-link.rise)*straighten
		} else {
			a.pitch += k.headTrim * (1 - s.slack)
			girth += jawRoom * s.jaw * max(0, k.Gape) * link.bone.Len() // room for the open jaw
		}
		a.heading += s.pushed
		before = link.within(before, a)
		snout = k.poseLink(link, before, s.floor+girth, s.floors[front])
	}
	if k.Jaw != asset.NoJoint {
		open := k.Gape*s.jaw - k.JawRest
		k.attach(k.Jaw)
		if k.Gape < 0 {
			// The joint lifts the top of the mouth, so the head drops by half as much.
			k.turns[k.Head] = k.turns[k.Head].Mul(geom.AxisAngle(right, open/2))
			k.attach(k.Jaw)
		}
		k.turns[k.Jaw] = k.turns[k.Head].Mul(angles{pitch: -open}.quat())
	}
	return snout
}

// poseTail places the tail, and returns where its tip is.
func (k skeleton) poseTail(s *shape, trunkPitch float64) (tip geom.Vec3) {
	const (
		tipPitch = 0.3 // share of the hips' pitch left at the tip
		tipSlope = 0.6 // radians for each unit of the ground's slope
		untwist  = 0.5 // share of the hips' roll lost by the tip
	)
	base := s.hips
	base.pitch += trunkPitch
	tip = k.TailTip
	before := base
	for i := range k.tail {
		link := &k.tail[i]
		// The ground falls away behind on a climb, and the tail comes to lie along it.
		a := angles{
			heading: along(base.heading, &s.swings, link.along),
			pitch:   geom.Lerp(base.pitch, tipPitch*base.pitch-tipSlope*s.floors[rear], link.along) + along(0, &s.droops, link.along),
			roll:    base.roll * geom.Lerp(1-untwist*link.along, 1, s.slack),
		}
		before = link.within(before, a)
		tip = k.poseLink(link, before, s.floor+link.girth, s.floors[rear])
	}
	return tip
}

// along blends between a value at the base of the tail and those at its stations.
func along(base float64, stations *[tailStations]float64, t float64) float64 {
	t *= tailStations
	i := min(int(t), tailStations-1)
	if i > 0 {
		base = stations[i-1]
	}
	return geom.Lerp(base, stations[i], t-float64(i))
}

// within returns the angles nearest to those wanted that the range of a link's joint allows, given those of the bone before it.
func (l *link) within(before, wanted angles) angles {
	if turn := wanted.heading - before.heading; math.Abs(turn) > l.swing {
		wanted.heading = before.heading + math.Copysign(l.swing, turn)
	}
	if turn := wanted.pitch - before.pitch; math.Abs(turn) > l.nod {
		wanted.pitch = before.pitch + math.Copysign(l.nod, turn)
	}
	return wanted
}

// poseLink turns one bone of the neck or tail, lifts it if it would end below a sloping floor, and returns its end.
func (k skeleton) poseLink(l *link, a angles, floor, slope float64) geom.Vec3 {
	const maxRise = 0.8  // sine of the steepest lift
	const steepest = 0.8 // cosine of half the sharpest bend that it makes
	start, turn := k.attach(l.joint), a.quat()
	bone := turn.Rotate(l.bone)
	minZ := floor + slope*start.Add(bone).XY().Len() - start.Z
	if length := bone.Len(); bone.Z < minZ && length > 0 {
		rise := steering.Limit(minZ, maxRise*length)
		lifted := bone.XY().Normalize().Scale(math.Sqrt(length*length - rise*rise)).At(rise)
		turn = geom.Between(bone, lifted).Mul(turn)
		k.turns[l.joint] = turn
		turn, _ = k.inRange(l.joint, min(l.widest, steepest))
		bone = turn.Rotate(l.bone)
	}
	k.turns[l.joint] = turn
	return start.Add(bone)
}

// poseLeg bends a leg to bring its foot joint to a target. It splays to keep its joints above a floor.
func (k skeleton) poseLeg(l *leg, target, hinge geom.Vec3, foot geom.Quat, f flex, floor float64) {
	hip := k.places[l.Hip]
	knee, ankle, end := l.solve(hip, target, hinge, f)
	if low := min(knee.Z, ankle.Z); low < min(floor, end.Z) {
		joint := knee
		if ankle.Z == low {
			joint = ankle
		}
		turn := splay(hip, end, joint, min(floor, end.Z), l.home.X)
		knee, ankle, hinge = hip.Add(turn.Rotate(knee.Sub(hip))), hip.Add(turn.Rotate(ankle.Sub(hip))), turn.Rotate(hinge)
	}
	k.turns[l.Hip] = geom.LookAlong(knee.Sub(hip), hinge).Mul(l.unbind[0])
	k.places[l.Knee], k.turns[l.Knee] = knee, geom.LookAlong(ankle.Sub(knee), hinge).Mul(l.unbind[1])
	if l.Ankle != asset.NoJoint {
		k.places[l.Ankle], k.turns[l.Ankle] = ankle, geom.LookAlong(end.Sub(ankle), hinge).Mul(l.unbind[2])
	}
	k.places[l.Foot], k.turns[l.Foot] = end, foot
}

// splay returns the least turn about the line from hip to foot that lifts a joint to a height, or as
// near as it can go. Where either way round would do, the joint goes to the side of X that outward is on.
func splay(hip, foot, joint geom.Vec3, height, outward float64) geom.Quat {
	const outwardBias = 0.7 // weight of going outward against going up
	axis := foot.Sub(hip).Normalize()
	centre := hip.AddScaled(axis, joint.Sub(hip).Dot(axis))
	spoke := joint.Sub(centre)
	across := axis.Cross(spoke)
	// Turned by an angle a, the joint is spoke.Z cos a + across.Z sin a above the centre.
	top, radius := math.Atan2(across.Z, spoke.Z), math.Hypot(across.Z, spoke.Z)
	short := math.Acos(steering.Limit((height-centre.Z)/max(radius, 1e-9), 1))
	way := math.Copysign(1, across.Z+outwardBias*math.Copysign(1, outward)*across.X)
	if top*way < 0 {
		top += 2 * math.Pi * way
	}
	return geom.AxisAngle(axis, top-way*short)
}

// poseArms swings the arms.
func (k skeleton) poseArms(s *shape) {
	const (
		lieSwing    = 0.3 // radians forward, lying down
		lungeSwing  = 1.2 // radians for each hip height of lunge
		breathSwing = 4   // radians for each unit of swell
		elbowShare  = 0.5 // share of the shoulder's swing
	)
	for side, arm := range k.Arms {
		swing := s.arms*float64(1-2*side) + lieSwing*s.lie + lungeSwing*s.lunge + breathSwing*(s.swell-1) + s.claws
		for i, j := range arm {
			k.attach(j)
			// The shoulder draws back as the elbow folds.
			bend := [...]float64{swing - s.tuck, elbowShare*swing + s.tuck, 0}[min(i, 2)]
			k.turns[j] = k.turns[k.joints[j].Parent].Mul(angles{pitch: bend}.quat())
		}
	}
}

// posePassive lets every joint without a role follow its parent.
func (k skeleton) posePassive() {
	for _, j := range k.passive {
		k.attach(j)
		k.turns[j] = k.turns[k.joints[j].Parent]
	}
}
