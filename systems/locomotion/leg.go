package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/ik"
)

// leg is the measurements of one leg.
type leg struct {
	asset.Leg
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
	// unbind undoes the direction of each bone in the bind pose.
	unbind [3]geom.Quat
}

var right = geom.Vec3{X: 1}

// newLegs measures a left and a right leg. They bend the same way even if the bind pose has them in mid-stride.
func (b *body) newLegs(rigged []asset.Leg, fore bool) (pair [2]leg) {
	var knee, ankle, width, ahead float64
	for i, r := range rigged {
		hip, foot := b.bind(r.Hip), b.bind(r.Foot)
		l := leg{Leg: r, span: hip.Dist(foot), instep: foot.Z - r.Sole.Z}
		low := foot
		if r.Ankle != asset.NoJoint {
			low = b.bind(r.Ankle)
			l.cannon, l.kink = low.Dist(foot), hip.Dist(low)+low.Dist(foot)-l.span
			l.unbind[2] = geom.LookAlong(foot.Sub(low), right).Inverse()
			ankle += bulge(hip, low, foot)
		}
		l.thigh, l.shin = hip.Dist(b.bind(r.Knee)), low.Dist(b.bind(r.Knee))
		l.unbind[0] = geom.LookAlong(b.bind(r.Knee).Sub(hip), right).Inverse()
		l.unbind[1] = geom.LookAlong(low.Sub(b.bind(r.Knee)), right).Inverse()
		l.reach = straightest * (l.thigh + l.shin + l.cannon)
		knee += bulge(hip, b.bind(r.Knee), low)
		width += math.Abs(foot.X) / 2
		ahead += (hip.Y - (r.Toe-r.Heel)/4) / 2
		pair[i] = l
	}
	// A joint that is bound straight bends as in any land animal: knee and wrist forward, elbow and ankle back.
	usual := 1.0
	if fore {
		usual = -1
	}
	const clear = 0.05 // the least bulge that overrules that
	for i := range pair {
		pair[i].kneeWay, pair[i].ankleWay = math.Copysign(1, knee+clear*usual), math.Copysign(1, ankle-clear*usual)
		pair[i].home = geom.V2(width*float64(2*i-1), ahead)
	}
	return pair
}

// bulge returns how far ahead of the line from top to bottom a joint lies, as a share of that line.
func bulge(top, joint, bottom geom.Vec3) float64 {
	line := bottom.Sub(top)
	return joint.Sub(top).Dot(right.Cross(line)) / max(line.Dot(line), 1e-12)
}

// solve returns where the knee, ankle and foot go to reach a target. Hinge is the axis that the
// leg bends about, pointing right. Fold, from 0 to 1, tucks up the ankle as in a swing.
//
// Three bones can reach a point in many ways. The way is chosen by how far the ankle is from the hip,
// which keeps the bind pose's zigzag at the bind pose's span and straightens it at full stretch.
func (l *leg) solve(hip, target, hinge geom.Vec3, fold float64) (knee, ankle, foot geom.Vec3) {
	line := target.Sub(hip).Limit(l.reach)
	foot = hip.Add(line)
	ankle = foot
	if l.cannon > 0 {
		span, upper := line.Len(), l.thigh+l.shin
		kink := l.kink * (upper + l.cannon - span) / max(upper+l.cannon-l.span, 1e-9)
		if span < l.span {
			kink = l.kink + (l.span-span)*min(0.3, 4*l.kink/l.cannon)
		}
		kink += 0.4 * fold * fold * l.cannon
		// The cannon turns no further than square to the leg, or a lying animal's heel would be underground.
		square := math.Sqrt(span*span + l.cannon*l.cannon - 0.3*span*l.cannon)
		far := max(min(span-l.cannon+kink, square, 0.995*upper), 1.001*math.Abs(l.thigh-l.shin), math.Abs(span-l.cannon))
		ankle, foot, _ = ik.TwoBone(hip, foot, hinge.Cross(line).Scale(l.ankleWay), far, l.cannon)
	}
	knee, end, _ := ik.TwoBone(hip, ankle, hinge.Cross(ankle.Sub(hip)).Scale(l.kneeWay), l.thigh, l.shin)
	return knee, end, foot.Add(end.Sub(ankle))
}
