package autorig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var errNoLegs = errors.New("found no legs in its shape: no left and right limbs reach the ground apart from each other")

// Measures of a stance, as shares of the height of the centre of mass.
const (
	// minDrop is the least that a limb comes down from the trunk.
	minDrop = 0.3
	// dangle is how far short of the ground the lower foot of a pair may stop, and lift how far the other may.
	dangle, lift = 0.15, 0.7
	// maxUnlike is the most by which the two limbs of a pair may differ. See [body.unlike].
	maxUnlike = 1.3
)

// A mesh is taken for tilted if a way up that is minTilt radians from its file's axes gives minTiltGain times the support.
// With less gain, a biped that could stand on its hands is refused; with more, fewer tilted animals are noticed.
const minTilt, minTiltGain = 0.25, 2.1

// body is a solid seen one way up: Z is up, X is zero on the midline, and the centre of mass is at Y = Z = 0.
type body struct {
	solid *solid
	frame geom.Transform // from the solid's space
	*tree
	// height is that of the centre of mass above the lowest point.
	height float64
	// legs are hindmost first. spare is how many more pairs reach the ground.
	legs  []pair
	spare int
}

// limb is a branch that hangs down.
type limb struct {
	tip int
	// line runs from the tip up to the root, and top is the first node of it that belongs to the limb alone.
	line curve
	top  int
	sole float64
}

// pair is a left and a right limb.
type pair struct {
	limbs [2]limb
	// fork is the height at which they meet.
	fork, unlike float64
	// bulk is about the area of the limbs, seen from the side, where there is air between them.
	bulk float64
}

func (p pair) sole() float64 { return min(p.limbs[0].sole, p.limbs[1].sole) }

func (p pair) drop() float64 { return p.fork - p.sole() }

// free returns the part of a limb that is well below the fork, from the tip up.
func (p pair) free(side int) curve {
	const below = 0.35 // share of the drop
	line := p.limbs[side].line
	return line[:line.first(func(n node) bool { return n.at.Z > p.fork-below*p.drop() })+1]
}

func (p pair) middle() geom.Vec3 { return p.free(0).mean().at.Lerp(p.free(1).mean().at, 0.5) }

// stand finds which way up a solid goes and which way it faces.
func stand(s *solid, t *tree, hints asset.RigOverrides) (*body, error) {
	likely, tilted := trials(s, hints)
	best := bestStance(s, t, likely, hints.LegCount)
	if hints.LegCount == 0 && (best == nil || !best.isQuadruped()) {
		rival := bestStance(s, t, tilted, 0)
		if rival != nil && rival.isQuadruped() && rival.tilt() > minTilt && (best == nil || rival.support() > minTiltGain*best.support()) {
			return nil, fmt.Errorf("it seems to be tilted, by about %.0f° (stand it upright in its file, or give up under [rig] in a species file)", geom.Degrees(rival.tilt()))
		}
	}
	switch {
	case best == nil, !best.hasLegs():
		return nil, errNoLegs
	case best.spare > 0 && hints.LegCount == 0:
		return nil, fmt.Errorf("its shape has %d legs (give legs = 4 under [rig] in a species file to walk it on four)", 2*(len(best.legs)+best.spare))
	case 2*len(best.legs) < hints.LegCount:
		return nil, errors.New("four legs are asked for, and its shape has one pair of limbs that hang down (leave out legs)")
	}
	if hints.Forward == (geom.Vec3{}) && best.facing() < 0 {
		best = newBody(s, t, geom.Pose(geom.Vec3{}, geom.Yaw(math.Pi)).Mul(best.frame), hints.LegCount)
	}
	if len(best.legs) == 0 {
		return nil, errNoLegs
	}
	return best, best.checkBody()
}

// bestStance returns the trial in which the legs best carry the body, or nil if none has legs.
func bestStance(s *solid, t *tree, trials []trial, legCount int) (best *body) {
	score := 0.0
	for _, trial := range trials {
		b := newBody(s, t, trial.frame, legCount)
		if support := trial.weight * b.support(); support > score {
			best, score = b, support
		}
	}
	return best
}

// isQuadruped reports whether the body stands on two pairs of legs, neither of which is as slight as a biped's arms.
func (b *body) isQuadruped() bool {
	const minShare = 0.3 // of the stouter pair's bulk
	return len(b.legs) == 2 && min(b.legs[0].bulk, b.legs[1].bulk) > minShare*max(b.legs[0].bulk, b.legs[1].bulk) && b.hasLegs()
}

// tilt returns the angle between the body's way up and the nearest of its file's axes.
func (b *body) tilt() float64 {
	up := b.frame.Mul(b.solid.fromModel).Rotation.Inverse().Rotate(geom.Vec3{Z: 1}).Abs()
	return math.Acos(min(1, max(up.X, up.Y, up.Z)))
}

// trial is one way of standing a solid, and how likely that is before its legs are looked at.
type trial struct {
	frame  geom.Transform
	weight float64
}

// trials returns the ways in which a solid may be meant to stand, and those that would show it to be tilted.
// The latter tell only of a quadruped: a biped that is tilted looks like one that leans.
func trials(s *solid, hints asset.RigOverrides) (likely, tilted []trial) {
	const (
		asStored  = 1.5  // weight of the file's own way up
		slanting  = 1.08 // how much better a plane that holds no axis must match to be believed
		holds     = 0.1  // the sine within which a plane holds an axis
		sharpness = 2    // power of a plane's match in its weight
		turns     = 36
	)
	test, turn := newMirrorTest(s), s.fromModel.Rotation
	standing := func(up geom.Vec3, p plane, weight float64) trial {
		stood := geom.LookAlong(up.Cross(p.normal), up).Inverse()
		origin := s.centre.AddScaled(p.normal, p.offset-s.centre.Sub(test.centre).Dot(p.normal))
		return trial{geom.Pose(stood.Rotate(origin).Neg(), stood), weight * math.Pow(p.match, sharpness)}
	}
	everyPitch := func(p plane) (list []trial) {
		for i := range turns {
			list = append(list, standing(geom.AxisAngle(p.normal, 2*math.Pi*float64(i)/turns).Rotate(p.normal.Perpendicular()), p, 1))
		}
		return list
	}
	var axes []geom.Vec3
	for _, axis := range gridAxes {
		axes = append(axes, turn.Rotate(axis))
	}
	ups, forward := axes, turn.Rotate(hints.Forward.Normalize())
	given := hints.Up != (geom.Vec3{})
	if given {
		ups = []geom.Vec3{turn.Rotate(hints.Up.Normalize())}
	}
	var aligned plane
	for i, axis := range ups {
		if math.Abs(axis.Dot(forward)) > 0.9 {
			continue
		}
		p := test.upright(axis, axes)
		aligned = better(aligned, p)
		for k, up := range [...]geom.Vec3{axis, axis.Neg()} {
			if forward != (geom.Vec3{}) {
				p = test.refine(test.judge(forward.Cross(up).Normalize(), 0))
			}
			switch {
			case i == 0 && k == 0:
				likely = append(likely, standing(up, p, asStored))
			case !given:
				likely = append(likely, standing(up, p, 1))
			}
		}
	}
	if given || forward != (geom.Vec3{}) {
		return likely, nil
	}
	p := test.free()
	if p.match > slanting*aligned.match && !slices.ContainsFunc(axes, func(axis geom.Vec3) bool { return math.Abs(axis.Dot(p.normal)) < holds }) {
		return everyPitch(p), nil
	}
	if aligned.match == 0 {
		return likely, nil
	}
	return likely, everyPitch(aligned)
}

// newBody finds the legs of a solid that is put one way up. Count, if not zero, is how many there must be.
func newBody(s *solid, t *tree, frame geom.Transform, count int) *body {
	b := &body{solid: s, frame: frame, tree: t.moved(frame)}
	for _, n := range b.nodes {
		b.height = max(b.height, n.radius-n.at.Z)
	}
	pairs := b.pairs()
	if len(pairs) == 0 {
		return b
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(p.sole(), q.sole()) })
	grounded := 1
	for grounded < len(pairs) && pairs[grounded].sole() < pairs[0].sole()+dangle*b.height {
		grounded++
	}
	slices.SortStableFunc(pairs[:grounded], func(p, q pair) int { return cmp.Compare(q.bulk, p.bulk) })
	keep := min(len(pairs), cmp.Or(count/2, min(grounded, 2)))
	b.legs = pairs[:keep]
	for _, p := range pairs[keep:max(keep, grounded)] {
		if p.bulk > b.legs[keep-1].bulk/2 {
			b.spare++
		}
	}
	slices.SortStableFunc(b.legs, func(p, q pair) int { return cmp.Compare(p.middle().Y, q.middle().Y) })
	return b
}

// limbs returns the branches that hang down clear of the body.
func (b *body) limbs() (limbs []limb) {
	lowest := make([]float64, len(b.nodes)) // of each node and all beyond it
	for i, n := range b.nodes {
		lowest[i] = n.at.Z - n.radius
	}
	for i := len(b.nodes) - 1; i > 0; i-- {
		lowest[b.parents[i]] = min(lowest[b.parents[i]], lowest[i])
	}
	for _, br := range b.branches {
		l := limb{tip: br.tip, line: b.path(br.tip, 0)}
		own := l.line[:br.tip-br.first+1]
		low := own[own.best(func(_ int, n node) float64 { return -n.at.Z })].at.Z
		drop := own.last().at.Z - low
		if drop < minDrop*b.height || low > (lift-1)*b.height {
			continue
		}
		shank := own.first(func(n node) bool { return n.at.Z > low+0.25*drop })
		l.top = br.tip - own.first(func(n node) bool { return n.at.Z > low+0.4*drop })
		l.sole = lowest[l.top]
		// A belly, or the edge of a shell, goes on and on.
		if at := own[shank].at; b.reach(at, geom.Vec3{Y: 1})+b.reach(at, geom.Vec3{Y: -1}) < 1.2*b.height {
			limbs = append(limbs, l)
		}
	}
	return limbs
}

// pairs matches limbs with their twins, the lowest and most alike first.
func (b *body) pairs() (chosen []pair) {
	limbs := b.limbs()
	var all []pair
	for _, left := range limbs {
		for _, right := range limbs {
			// The limbs of a creature that rears meet far above its hips.
			p := pair{limbs: [2]limb{left, right}, fork: min(b.nodes[b.fork(left.tip, right.tip)].at.Z, 0.1*b.height)}
			p.unlike = b.unlike(p)
			if p.unlike >= maxUnlike {
				continue
			}
			p.bulk = b.bulk(p)
			if p.bulk > 0 {
				all = append(all, p)
			}
		}
	}
	doubt := func(p pair) float64 { return p.unlike + (p.limbs[0].sole+p.limbs[1].sole)/b.height }
	slices.SortStableFunc(all, func(p, q pair) int { return cmp.Compare(doubt(p), doubt(q)) })
	var taken []limb
	for _, p := range all {
		// A thick leg may have two branches in it, side by side.
		if !slices.ContainsFunc(taken, func(l limb) bool { return b.sameLimb(l, p.limbs[0]) || b.sameLimb(l, p.limbs[1]) }) {
			chosen, taken = append(chosen, p), append(taken, p.limbs[:]...)
		}
	}
	return chosen
}

func (b *body) sameLimb(l, m limb) bool {
	p, q := b.nodes[l.top], b.nodes[m.top]
	if p.at.X*q.at.X < 0 {
		return false
	}
	way := q.at.Sub(p.at)
	return l.tip == m.tip || way.Len() < 2*(p.radius+q.radius) && b.reach(p.at, way.Normalize()) >= way.Len()
}

// unlike sums how far two limbs differ in where they hang, in length and in girth. They may be in mid-stride.
func (b *body) unlike(p pair) float64 {
	const maxRun = 1.4 // how far a limb goes along the ground, for each unit that it comes down; a tail goes further
	left, right, drop := p.free(0), p.free(1), p.drop()
	l, r := left.mean(), right.mean()
	if drop < minDrop*b.height || l.at.X >= 0 || r.at.X <= 0 || r.at.X-l.at.X < 0.7*(l.radius+r.radius) || min(len(left), len(right)) < 3 ||
		max(math.Abs(left[0].at.Y-left.last().at.Y), math.Abs(right[0].at.Y-right.last().at.Y)) > maxRun*drop {
		return math.Inf(1)
	}
	return (math.Abs(left.last().at.Y-right.last().at.Y)+math.Abs(l.at.X+r.at.X))/drop +
		0.7*math.Abs(math.Log(left.length()/right.length())) + 0.7*math.Abs(math.Log(l.radius/r.radius))
}

// bulk measures [pair.bulk]. It is zero for two branches that run through the same flesh.
func (b *body) bulk(p pair) (area float64) {
	const minApart = 0.08 // share of the height
	apart := 0.0
	for z := p.sole(); z < p.fork; z++ {
		var at [2]node
		for side, l := range p.limbs {
			at[side] = l.line[l.line.first(func(n node) bool { return n.at.Z >= z })]
		}
		if way := at[1].at.Sub(at[0].at); b.reach(at[0].at, way.Normalize()) < way.Len()-1 {
			area, apart = area+at[0].radius+at[1].radius, apart+1
		}
	}
	if apart < minApart*b.height {
		return 0
	}
	return area
}

// support scores how well the legs carry the body: they are stout, lowest, and under its weight.
func (b *body) support() float64 {
	if len(b.legs) == 0 {
		return 0
	}
	bulk, sole, rear, front := 0.0, 0.0, math.Inf(1), math.Inf(-1)
	for _, p := range b.legs {
		bulk, sole = bulk+p.bulk/(1+p.unlike), min(sole, p.sole())
		rear, front = min(rear, p.middle().Y), max(front, p.middle().Y)
	}
	tipping, raised := max(0, rear, -front)/b.height, 1+sole/b.height
	tilt := (b.legs[0].sole() - b.legs[len(b.legs)-1].sole()) / b.height
	return bulk / square(b.height) / (1 + square(2*tipping)) / (1 + square(5*raised)) / (1 + square(3*tilt))
}

// inside reports whether a point is in the solid.
func (b *body) inside(p geom.Vec3) bool { return b.solid.voxelAt(b.frame.Unapply(p)) != none }

// reach returns how far the solid goes on from a point, in a direction.
func (b *body) reach(from, way geom.Vec3) (distance float64) {
	for way != (geom.Vec3{}) && b.inside(from.AddScaled(way, distance+0.5)) {
		distance += 0.5
	}
	return distance
}
