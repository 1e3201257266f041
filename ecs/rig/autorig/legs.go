package autorig

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// girdle is a pair of legs and where they hang from.
type girdle struct {
	pair
	fore bool
	// along is its place on the backbone, and hip that of the right leg's top joint.
	along int
	hip   geom.Vec3
	// shown is the part of each leg that is below the belly, from the top down.
	shown [2]curve
}

// girdle finds the hips or the shoulders. They are out of sight, so it goes by where the legs enter the body
// and where the feet are, since a standing animal has them under its joints.
func (b *body) girdle(p pair, backbone curve, fore bool) girdle {
	const (
		byFeet       = 0.45 // weight of the feet in the place along the body
		hipRise      = 0.12 // how far above the middle of the body, in its radii
		shoulderRise = -0.25
		inward       = 0.92 // how far out the joint is, as a share of the leg's distance from the midline
		underSkin    = 0.75 // the most, as a share of the body's half width
	)
	g := girdle{pair: p, fore: fore}
	var entry, feet geom.Vec3
	width := 0.0
	for side, l := range p.limbs {
		line := l.line.even().smooth(0.6)
		top := line.first(func(n node) bool {
			gap, _ := backbone.outside(geom.Vec3{X: n.at.X / 2, Y: n.at.Y, Z: n.at.Z})
			return gap < 0.3*n.radius && n.at.Z > l.sole+0.2*p.drop()
		})
		g.shown[side] = slices.Clone(line[:top+1])
		slices.Reverse(g.shown[side])
		shown := g.shown[side]
		entry, feet = entry.AddScaled(shown[0].at, 0.5), feet.AddScaled(shown[footOf(shown, l.sole, p.drop())].at, 0.5)
		width += math.Abs(shown[:len(shown)/2+1].mean().at.X) / 2
	}
	y := geom.Lerp(entry.Y, feet.Y, byFeet)
	g.along = backbone.best(func(_ int, n node) float64 { return -math.Hypot(3*(n.at.Y-y), n.at.Z-n.radius-entry.Z) })
	middle, rise := backbone[g.along], hipRise
	if fore {
		rise = shoulderRise
	}
	g.hip = geom.V3(0, y, max(middle.at.Z+rise*middle.radius, entry.Z+2))
	halfWidth := (b.reach(g.hip, geom.Vec3{X: 1}) + b.reach(g.hip, geom.Vec3{X: -1})) / 2
	g.hip.X = max(0.5*width, min(inward*width, underSkin*halfWidth))
	return g
}

// footOf returns the place of the ball of the foot on a leg's line: where it comes down to the height of the toes.
func footOf(line curve, sole, height float64) int {
	const least, most = 0.06, 0.12 // shares of the leg's height
	lowest := line[line.best(func(_ int, n node) float64 { return -n.at.Z })].at.Z
	for i, n := range line {
		on := line[min(len(line)-1, i+3)].at.Sub(n.at)
		turnsToToes := on.Y > -on.Z && n.at.Z < sole+min(2*n.radius, 2*most*height)
		if turnsToToes || n.at.Z <= max(lowest, sole+geom.Clamp(1.2*n.radius, least*height, most*height)) {
			return i
		}
	}
	return len(line) - 1
}

// legPlan is how a leg is usually divided.
type legPlan struct {
	names []string
	// knee and ankle are shares of the way from hip to foot.
	knee, ankle float64
	// way is 1 if the knee points forward and the ankle back, and -1 for an elbow and a wrist.
	way float64
}

var (
	hindPlan = legPlan{[]string{"thigh", "shin", "ankle", "foot"}, 0.42, 0.78, 1}
	forePlan = legPlan{[]string{"upper_arm", "forearm", "wrist", "forefoot"}, 0.53, 0.85, -1}
)

// addLegs sets the joints of a pair of legs.
func (s *skeleton) addLegs(b *body, g girdle, parent int) {
	const (
		lifted = 0.08 // how far a foot must be above its twin to be in mid-stride, as a share of the leg's height
		alike  = 0.08 // how far a joint may be from its twin's mirror image in an even stance, likewise
	)
	plan, height := hindPlan, g.hip.Z-g.sole()
	if g.fore {
		plan = forePlan
	}
	var lines [2]curve
	var places [2][]int
	for side, hip := range [...]geom.Vec3{g.hip.MirrorX(), g.hip} {
		lines[side] = b.legLine(hip, g.shown[side])
		places[side] = plan.divide(lines[side], max(3, footOf(lines[side], g.limbs[side].sole, height)))
	}
	// A lifted foot hangs toes down, so its bones take their lengths from the planted one's.
	for side := range lines {
		if g.limbs[side].sole > g.limbs[1-side].sole+lifted*height {
			toes := len(lines[1-side]) - places[1-side][3]
			places[side] = plan.divide(lines[side], geom.Clamp(len(lines[side])-toes, max(3, len(lines[side])/2), len(lines[side])-1))
		}
	}
	var joints [2][]*geom.Vec3
	for side := range lines {
		s.legs = append(s.legs, s.addLimb(lines[side], parent, side, plan.names, places[side]))
	}
	for side, leg := range s.legs[len(s.legs)-2:] {
		for _, j := range leg.bones {
			joints[side] = append(joints[side], &s.joints[j].Bind.Position)
		}
	}
	if joints[0][3].MirrorX().Dist(*joints[1][3]) < alike*height {
		for i, right := range joints[1] {
			*right = right.Lerp(joints[0][i].MirrorX(), 0.5)
			*joints[0][i] = right.MirrorX()
		}
	}
	for _, leg := range joints {
		plan.crook(*leg[0], leg[1], leg[2], *leg[3])
	}
}

// legLine returns a leg's centre line from its hip to its toes. It has at least four nodes.
func (b *body) legLine(hip geom.Vec3, shown curve) curve {
	line := append(curve{{hip, shown[0].radius}}, shown...).even()
	for i, n := range line {
		// Inside the body, the thigh is as thick as the skin beside it allows.
		line[i].radius = geom.Clamp(b.solid.depthAt(b.frame.Unapply(n.at)), 0.7*n.radius, 1.4*n.radius)
	}
	for len(line) < 4 {
		line = append(line, node{line.last().at.Sub(geom.Vec3{Z: 1}), line.last().radius})
	}
	return line
}

// divide returns the places of the hip, knee, ankle and foot: those at which three straight bones best follow
// the line. Where the leg is straight they are at the usual shares.
func (p legPlan) divide(line curve, foot int) []int {
	const (
		habit    = 0.012 // weight of the usual shares, against the mean square distance from the bones
		backward = 0.5   // weight of a joint that points the wrong way
	)
	length := float64(foot)
	miss := func(from, to int) (sum float64) {
		for _, n := range line[from:to] {
			sum += square(offLine(n.at, line[from].at, line[to].at) / length)
		}
		return sum / length
	}
	places, least := []int{0, 1, 2, foot}, math.Inf(1)
	for knee := max(1, foot/4); knee <= foot*6/10; knee++ {
		for ankle := max(knee+1+foot/6, foot/2); ankle <= min(foot-1, foot*9/10); ankle++ {
			cost := miss(0, knee) + miss(knee, ankle) + miss(ankle, foot) +
				habit*(square(float64(knee)/length-p.knee)+square(float64(ankle)/length-p.ankle)) +
				backward*square(min(0, p.way*ahead(line[0].at, line[knee].at, line[ankle].at))/length)
			if cost < least {
				places[1], places[2], least = knee, ankle, cost
			}
		}
	}
	return places
}

// ahead returns how far in front of the line from top to bottom a joint lies.
func ahead(top, joint, bottom geom.Vec3) float64 { return joint.Sub(top).Dot(frontOf(top, bottom)) }

func frontOf(top, bottom geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: 1}.Cross(bottom.Sub(top)).Normalize()
}

// crook bends a leg that is straight, as its bones are inside the flesh, so that it has some reach to spare.
func (p legPlan) crook(hip geom.Vec3, knee, ankle *geom.Vec3, foot geom.Vec3) {
	const kneeBend, ankleBend = 0.09, 0.03 // shares of the leg's length
	length := hip.Dist(foot)
	if p.way > 0 {
		*ankle = ankle.AddScaled(frontOf(*knee, foot), -max(0, ankleBend*length+ahead(*knee, *ankle, foot)))
	}
	*knee = knee.AddScaled(frontOf(hip, *ankle), p.way*max(0, kneeBend*length-p.way*ahead(hip, *knee, *ankle)))
}
