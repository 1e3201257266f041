package propulsion

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// wing is the measurements of a wing or flipper. They are taken as if it were on the right, with the trunk level.
type wing struct {
	// side is 1 on the right and -1 on the left.
	side  float64
	bones []wingBone
	ribs  []rib
	// all lists its joints and all that hangs from them.
	all []int
	// elbow and wrist index the first bones of the forearm and of the hand.
	elbow, wrist int
	// length is along its bones, and upper and fore are from shoulder to elbow and from there to the wrist.
	length, upper, fore float64
	// props is set if the folded wing is stood on, as a pterosaur's is.
	props bool
	// direction is from its root to its tip in the bind pose, on its own side.
	direction geom.Vec3
}

// wingBone is one bone of a wing's leading edge.
type wingBone struct {
	joint int
	// along is the share of the wing's length at which its middle is.
	along, length float64
	// sweep is forward from straight out and rise is upward, in the bind pose. unbind lays it along X.
	sweep, rise float64
	unbind      geom.Quat
	// skin holds what it moves, in the bind pose.
	skin geom.Bounds
}

// rib is a feather, finger or strut that hangs from a bone and carries the wing's surface behind it.
type rib struct {
	bone int
	// joints begins with its root.
	joints []int
	// sweep is where it points in the bind pose.
	sweep float64
}

// level takes a direction of the bind pose to the space in which a wing is measured.
func (b *body) level(v geom.Vec3, side float64) geom.Vec3 {
	v.X *= side
	return geom.AxisAngle(right, b.trim).Rotate(v)
}

func (b *body) newWing(chain []int, skins [][]geom.Vec3) wing {
	root, last := b.bind(chain[0]), chain[len(chain)-1]
	tip := b.bind(last)
	for _, p := range b.skinUnder(skins, last) {
		if p.Dist(root) > tip.Dist(root) {
			tip = p
		}
	}
	w := wing{side: math.Copysign(1, root.X+tip.X), direction: tip.Sub(root).Normalize()}
	points := make([]geom.Vec3, len(chain)+1)
	for i, j := range chain {
		points[i] = b.level(b.bind(j), w.side)
	}
	points[len(chain)] = b.level(tip, w.side)
	for i, j := range chain {
		v := points[i+1].Sub(points[i])
		bone := wingBone{joint: j, along: w.length + v.Len()/2, length: v.Len(), skin: geom.NoBounds()}
		bone.sweep, bone.rise = math.Atan2(v.Y, math.Hypot(v.X, v.Z)), math.Atan2(v.Z, v.X)
		bone.unbind = wingTurn(bone.rise, bone.sweep, 0).Inverse()
		w.bones, w.length = append(w.bones, bone), w.length+v.Len()
	}
	w.length = steering.Positive(w.length)
	for i := range w.bones {
		w.bones[i].along /= w.length
	}
	b.findRibs(&w, chain, skins)
	b.findFolds(&w, points)
	return w
}

// findRibs gathers what hangs from each bone of a wing.
func (b *body) findRibs(w *wing, chain []int, skins [][]geom.Vec3) {
	for _, j := range b.Order {
		if !b.under(j, chain[0]) {
			continue
		}
		w.all = append(w.all, j)
		bone := len(chain) - 1
		for !b.under(j, chain[bone]) {
			bone--
		}
		for _, p := range skins[j] {
			w.bones[bone].skin = w.bones[bone].skin.Include(p)
		}
		if j == chain[bone] {
			continue
		}
		if i := slices.IndexFunc(w.ribs, func(r rib) bool { return b.under(j, r.joints[0]) }); i >= 0 {
			w.ribs[i].joints = append(w.ribs[i].joints, j)
			continue
		}
		var out geom.Vec3
		for _, p := range b.skinUnder(skins, j) {
			out = out.Add(b.level(p.Sub(b.bind(j)), w.side))
		}
		if out.Y < 0 { // what points forward is a claw
			w.ribs = append(w.ribs, rib{bone: bone, joints: []int{j}, sweep: math.Atan2(out.Y, out.X)})
		}
	}
}

// findFolds chooses the two joints at which a wing folds into a Z.
func (b *body) findFolds(w *wing, points []geom.Vec3) {
	const (
		wristAt   = 0.42 // share of the wing's length
		longArm   = 1.15 // times the shoulder's height that an arm which is stood on reaches
		longFore  = 2.0  // times the upper arm
		quadruped = 4
	)
	w.elbow, w.wrist = min(1, len(w.bones)), min(2, len(w.bones))
	start := func(i int) float64 { return w.bones[i].along - w.bones[i].length/w.length/2 }
	for i := w.wrist + 1; i < len(w.bones); i++ {
		if math.Abs(start(i)-wristAt) < math.Abs(start(w.wrist)-wristAt) {
			w.wrist = i
		}
	}
	line := points[w.wrist].Sub(points[0]).XY()
	for i := w.elbow + 1; i < w.wrist; i++ {
		if line.Cross(points[i].Sub(points[0]).XY()) < line.Cross(points[w.elbow].Sub(points[0]).XY()) {
			w.elbow = i
		}
	}
	for i, bone := range w.bones[:w.wrist] {
		if i < w.elbow {
			w.upper += bone.length
		} else {
			w.fore += bone.length
		}
	}
	height := b.bind(w.bones[0].joint).Z + b.HipHeight
	w.props = len(b.Legs) > 0 && len(b.Legs) < quadruped && len(b.Wings) == 2 && w.wrist < len(w.bones) &&
		w.upper+w.fore > longArm*height && w.fore > longFore*w.upper
}

// wingTurn takes a bone that lies along X to a rise and a sweep, twisted so that its leading edge lifts.
func wingTurn(rise, sweep, twist float64) geom.Quat {
	return geom.AxisAngle(ahead, -rise).Mul(geom.Yaw(sweep)).Mul(geom.AxisAngle(right, twist))
}

// folding is how a wing lies when it is folded: in one plane, with a sweep for each of its three parts.
type folding struct {
	rise              float64
	upper, fore, hand float64
	// armRibs and handRibs are the sweeps of the ribs.
	armRibs, handRibs float64
}

// poseWing sets a wing between its fold and its stroke.
func (c *creature) poseWing(index int) {
	const furled = 0.3 // share of its size that a rib of a wing that is stood on shrinks to
	k, p := &c.skeleton, &c.Posture
	w := &k.wings[index]
	// It is lifted before it is opened, so that it does not sweep the ground.
	raised, spread := geom.Smoothstep(0, 0.65, p.Spread), geom.Smoothstep(0.1, 1, p.Spread)
	frame := k.turns[k.joints[w.bones[0].joint].Parent]
	fold := folding{rise: -1.05, upper: -1.38, fore: 1.5, hand: -1.64, armRibs: -math.Pi / 2, handRibs: -math.Pi / 2}
	shrunk := 0.7
	if w.props && spread < 1 {
		fold, shrunk = c.prop(index, p.Spread), furled
		frame = geom.AxisAngle(right, k.trim).Slerp(frame, spread)
	}
	lowest := -math.Asin(geom.Clamp(c.wingRoom(w)/w.length, 0, 1)) + w.side*p.Bank
	hold := func(joint int, turn geom.Quat) {
		if w.side < 0 {
			turn = mirrored(turn)
		}
		trim := geom.AxisAngle(right, k.trim)
		k.hold(joint, frame.Mul(trim.Inverse()).Mul(turn).Mul(trim))
	}
	for i := range w.bones {
		bone := &w.bones[i]
		rise, sweep, twist := p.beat(bone, i >= w.wrist, 0.1*float64(index/2))
		rise = max(rise, min(lowest, 0.2))
		folded, ribs := fold.hand, fold.handRibs
		if i < w.elbow {
			folded, ribs = fold.upper, fold.armRibs
		} else if i < w.wrist {
			folded, ribs = fold.fore, fold.armRibs
		}
		rise, twist = geom.Lerp(fold.rise, rise, raised), twist*spread
		hold(bone.joint, wingTurn(rise, geom.Lerp(folded, sweep, spread), twist).Mul(bone.unbind))
		for _, r := range w.ribs {
			if r.bone != i {
				continue
			}
			// A rib keeps trailing, however its bone is swept.
			turned := geom.Lerp(ribs-r.sweep, (sweep-bone.sweep)/2, spread)
			hold(r.joints[0], wingTurn(rise, turned, twist).Mul(wingTurn(bone.rise, 0, 0).Inverse()))
			for _, j := range r.joints {
				k.scales[j] = geom.Lerp(shrunk, 1, spread)
			}
		}
	}
}

// wingRoom is how far a spread wing can come down without touching what is under the flier, in the model's units.
func (c *creature) wingRoom(w *wing) float64 {
	const margin = 0.5 // hip heights
	height := c.body.HipHeight
	if c.walker.Borne {
		height = c.clearance() / c.at.Scale
	}
	return height*(1-margin/2) - margin*c.body.HipHeight + c.skeleton.places[w.bones[0].joint].Z
}

// beat returns how one bone of a spread wing is held. The stroke runs out along the wing as a wave, and the hand
// is drawn back on its way up. Lag is in cycles.
func (p *posture) beat(bone *wingBone, hand bool, lag float64) (rise, sweep, twist float64) {
	const (
		armRise, handDroop = 0.2, 0.36  // radians: in a glide the arm slopes up and the hand down, as a gull's do
		swing, whip        = 0.62, 0.3  // radians at the shoulder, and more by the tip
		waveLag            = 0.17       // cycles from shoulder to tip
		flexArm, flexHand  = 0.18, 0.55 // radians of sweep on the upstroke
		diveArm, diveHand  = 0.2, 0.75  // radians of sweep in a dive
		feather            = 0.3        // radians of twist at the tip
		cupRise, cupSweep  = 0.22, 0.2  // radians in a flare
		keptRise, maxSweep = 0.15, 0.8  // share of its own rise that it keeps, and radians
	)
	t := bone.along
	ago := lag + waveLag*t
	lifting := p.stroke(ago - 0.25) // above 0 on the way up
	rise = (armRise-handDroop*t)*(1-0.6*p.Effort) + p.Effort*(swing+whip*t)*p.stroke(ago) + cupRise*p.Flare + keptRise*bone.rise
	sweep = steering.Limit(bone.sweep, maxSweep) + cupSweep*p.Flare
	flex := p.Effort * geom.Smoothstep(-0.4, 1, lifting)
	if hand {
		sweep -= flexHand*flex + diveHand*p.Swept
	} else {
		sweep += math.Copysign(flexArm*flex+diveArm*p.Swept, bone.sweep)
	}
	return rise, sweep, feather * t * p.Effort * lifting
}

// placeWingBoxes moves the boxes by which wings and flippers can be shot. A folded wing has none.
func (c *creature) placeWingBoxes() {
	const spread = 0.5
	k := &c.skeleton
	boxes := ecs.WingBoxes.Get(c.world, c.id)
	if boxes == nil {
		boxes = ecs.WingBoxes.Set(c.world, c.id, nil)
	}
	*boxes = (*boxes)[:0]
	if c.Posture.Spread < spread {
		return
	}
	trim := geom.AxisAngle(right, -k.trim)
	for i := range k.wings {
		for _, bone := range k.wings[i].bones {
			if bone.skin.Empty() {
				continue
			}
			box := bone.skin.Box()
			box.Centre, box.Rotation = k.carry(bone.joint, box.Centre), k.turns[bone.joint].Mul(trim)
			// The bounds are of a sheet that slopes with the trunk.
			box.Half.Y, box.Half.Z = box.Half.Y/math.Cos(k.trim), max(box.Half.Z-box.Half.Y*math.Abs(math.Tan(k.trim)), box.Half.Z/4)
			*boxes = append(*boxes, box.Transformed(c.at))
		}
	}
}
