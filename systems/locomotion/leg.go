package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/ik"
)

// leg is the measurements of one leg.
type leg struct {
	asset.Leg
	fore bool
	// thigh, shin and cannon are the bones' lengths. A leg without an ankle has no cannon.
	thigh, shin, cannon float64
	// reach is the furthest that the foot joint goes from the hip, and span how far it is in the bind pose.
	reach, span float64
	// kink is how much further it is from hip to foot by way of the ankle, in the bind pose.
	kink float64
	// kneeWay and ankleWay are 1 for a joint that points forward and -1 for one that points back.
	kneeWay, ankleWay float64
	// instep is the foot joint's height above the sole.
	instep float64
	// home is where the sole rests, seen from above.
	home geom.Vec2
	// foot is the skin of the foot, once the hide has been measured.
	foot patch
	// unbind undoes the direction of each bone in the bind pose.
	unbind [3]geom.Quat
}

var right = geom.Vec3{X: 1}

// newLegs measures a left and a right leg. They bend the same way even if the bind pose has them in mid-stride.
func (b *body) newLegs(rigged []asset.Leg, fore bool) (pair [2]leg) {
	var knee, ankle, width, ahead float64
	for i, r := range rigged {
		hip, foot := b.bind(r.Hip), b.bind(r.Foot)
		l := leg{Leg: r, fore: fore, span: hip.Dist(foot), instep: foot.Z - r.Sole.Z}
		low := foot
		if r.Ankle != asset.NoJoint {
			low = b.bind(r.Ankle)
			l.cannon, l.kink = low.Dist(foot), hip.Dist(low)+low.Dist(foot)-l.span
			l.unbind[2] = geom.LookAlong(foot.Sub(low), right).Inverse()
			ankle += bulge(b.bind(r.Knee), low, foot)
		}
		l.thigh, l.shin = hip.Dist(b.bind(r.Knee)), low.Dist(b.bind(r.Knee))
		l.unbind[0] = geom.LookAlong(b.bind(r.Knee).Sub(hip), right).Inverse()
		l.unbind[1] = geom.LookAlong(low.Sub(b.bind(r.Knee)), right).Inverse()
		l.reach = straightest * (l.thigh + l.shin + l.cannon)
		knee += bulge(hip, b.bind(r.Knee), low)
		// Feet that are stored splayed are drawn in, or the uphill leg would have no room on a slope.
		const maxSplay = 0.06 // share of its span
		width += min(math.Abs(foot.X), math.Abs(hip.X)+maxSplay*l.span) / 2
		ahead += (hip.Y - (r.Toe-r.Heel)/4) / 2
		pair[i] = l
	}
	// A joint that is bound straight bends as in any land animal: knee and wrist forward, elbow and ankle back.
	defaultWay := 1.0
	if fore {
		defaultWay = -1
	}
	const plain = 0.1 // the least bulge that overrules that
	for i := range pair {
		pair[i].kneeWay, pair[i].ankleWay = math.Copysign(1, knee+plain*defaultWay), math.Copysign(1, ankle-plain*defaultWay)
		pair[i].home = geom.V2(width*float64(2*i-1), ahead)
	}
	return pair
}

// bulge returns how far ahead of the line from top to bottom a joint lies, as a share of that line.
func bulge(top, joint, bottom geom.Vec3) float64 {
	line := bottom.Sub(top)
	return joint.Sub(top).Dot(right.Cross(line)) / max(line.Dot(line), 1e-12)
}

// flex is how a leg is bent, where its length leaves a choice.
type flex struct {
	// fold tucks up the ankle, as in a swing, and push opens it, as at the end of a stance. Both are from 0 to about 1.
	fold, push float64
}

// solve returns where the knee, ankle and foot go to reach a target. Hinge is the axis that the leg
// bends about, pointing right. Three bones can reach a point in many ways, so two of them are first
// given a length from end to end, which leaves two problems of two bones each.
func (l *leg) solve(hip, target, hinge geom.Vec3, f flex) (knee, ankle, foot geom.Vec3) {
	bend := func(from, to geom.Vec3, way, upper, lower float64) (middle, end geom.Vec3) {
		middle, end, _ = ik.TwoBone(from, to, hinge.Cross(to.Sub(from)).Scale(way), upper, lower)
		return middle, end
	}
	line := target.Sub(hip).Limit(l.reach)
	foot = hip.Add(line)
	switch {
	case l.cannon == 0:
		knee, foot = bend(hip, foot, l.kneeWay, l.thigh, l.shin)
		return knee, foot, foot
	case l.fore:
		knee, foot = bend(hip, foot, l.kneeWay, l.thigh, l.belowElbow(line.Len(), f))
		ankle, foot = bend(knee, foot, l.ankleWay, l.shin, l.cannon)
		return knee, ankle, foot
	}
	ankle, foot = bend(hip, foot, l.ankleWay, l.aboveAnkle(line.Len(), f), l.cannon)
	knee, end := bend(hip, ankle, l.kneeWay, l.thigh, l.shin)
	return knee, end, foot.Add(end.Sub(ankle))
}

// aboveAnkle returns how far a hind leg's ankle is from its hip, when its foot is span from there.
// It keeps the bind pose's zigzag at the bind pose's span, and straightens it at full stretch.
func (l *leg) aboveAnkle(span float64, f flex) float64 {
	const (
		maxKink    = 0.3   // kink gained for each unit that the leg shortens
		kinkGain   = 4     // the same, for each cannon length of kink in the bind pose
		pushOpen   = 0.85  // share of the kink that a full push takes out
		foldKink   = 0.25  // cannon lengths that a full fold adds
		pastSquare = 0.4   // twice the cosine of the tightest ankle angle
		maxOpen    = 0.995 // share of full length, so that the knee never locks
		minOpen    = 1.5   // times the folded length, so that a short shin never folds flat on a long thigh
	)
	upper := l.thigh + l.shin
	kink := l.kink * (upper + l.cannon - span) / max(upper+l.cannon-l.span, 1e-9)
	if span < l.span {
		kink = l.kink + (l.span-span)*min(maxKink, kinkGain*l.kink/l.cannon)
	}
	kink = kink*(1-pushOpen*f.push) + foldKink*f.fold*f.fold*l.cannon
	// The cannon turns little further than square to the leg above it, or a tucked leg would fold through itself.
	square := math.Sqrt(max(0, span*span-l.cannon*l.cannon+pastSquare*span*l.cannon))
	return max(min(span-l.cannon+kink, square, maxOpen*upper), min(minOpen*math.Abs(l.thigh-l.shin), span+maxOpen*l.cannon, max(l.thigh, l.shin)), math.Abs(span-l.cannon))
}

// belowElbow returns how far a foreleg's foot is from its elbow. A wrist is locked under load, and folds in a swing.
func (l *leg) belowElbow(span float64, f flex) float64 {
	const (
		lockedWrist = 0.06  // radians
		foldedWrist = 1.1   // radians that a full fold adds
		foldFrom    = 0.2   // share of its reach below which a leg has no room to fold
		foldFull    = 0.5   // share above which it folds fully
		maxOpen     = 0.995 // share of full length, so that the elbow never locks
		elbowRoom   = 0.05  // taken from that by a full fold, or the wrist would bend the elbow backwards
	)
	wrist := lockedWrist + foldedWrist*f.fold*geom.Smoothstep(foldFrom, foldFull, span/l.reach) // radians
	lower := math.Sqrt(l.shin*l.shin + l.cannon*l.cannon + 2*l.shin*l.cannon*math.Cos(wrist))
	return max(lower, min(span-(maxOpen-elbowRoom*f.fold)*l.thigh, l.shin+l.cannon))
}

// squatness returns how much more a body banks with a cross slope, in radians for each unit of it, because its stance is
// too wide for its legs to make up the difference.
func (b *body) squatness() float64 {
	const narrow, gain, most = 0.42, 3, 0.5 // the first is half the stance over a leg's reach
	width := 0.0
	for i := range b.legs {
		width = max(width, b.legs[i].home.X/b.legs[i].reach)
	}
	return geom.Clamp(gain*(width-narrow), 0, most)
}
