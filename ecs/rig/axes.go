package rig

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var axes = [...]geom.Vec3{{Z: 1}, {Y: 1}, {X: 1}}

// stand finds which way up the model goes and which way it faces, and returns it so turned, with its legs.
func stand(model *asset.Model, c choices) (*figure, []pair, error) {
	skin := skinOf(model)
	across, middle := geom.Vec3{X: 1}, geom.Vec3{}
	if !c.centred {
		across, middle = midline(model, skin, c)
	}
	view := func(up, forward geom.Vec3, faces bool) (*figure, []pair, error) {
		turn := geom.LookAlong(forward, up).Inverse()
		f := newFigure(model.Joints, skin, geom.Pose(turn.Rotate(middle).Neg(), turn))
		f.faces = faces
		f.adopt()
		legs, err := f.legs(c)
		return f, legs, err
	}
	// The way up is that in which the longest pair of limbs reaches the ground.
	var up, forward geom.Vec3
	problem, tallest := errNoLegs, 0.0
	for _, trial := range ups(across, c) {
		ahead := trial.Cross(across)
		if c.forward != (geom.Vec3{}) {
			ahead = c.forward.AddScaled(trial, -c.forward.Dot(trial))
		}
		f, legs, err := view(trial, ahead, false)
		if err != nil && !errors.Is(err, errNoLegs) {
			problem = err
		}
		if err != nil || f.standing(legs) <= tallest {
			continue
		}
		up, forward, tallest = trial, ahead, f.standing(legs)
		if c.forward == (geom.Vec3{}) && f.facing(legs, c) < 0 {
			forward = ahead.Neg()
		}
	}
	if tallest == 0 {
		return nil, nil, problem
	}
	return view(up, forward, true)
}

// ups returns the directions that may be up: the model's axes, as they lie in its plane of symmetry.
func ups(across geom.Vec3, c choices) []geom.Vec3 {
	if c.up != (geom.Vec3{}) {
		return []geom.Vec3{c.up}
	}
	if c.forward != (geom.Vec3{}) {
		up := across.Cross(c.forward).Normalize()
		return []geom.Vec3{up, up.Neg()}
	}
	var trials []geom.Vec3
	for _, axis := range axes {
		if math.Abs(axis.Dot(across)) < 0.1 {
			up := axis.AddScaled(across, -axis.Dot(across)).Normalize()
			trials = append(trials, up, up.Neg())
		}
	}
	return trials
}

// midline returns the normal of the plane in which the skeleton best mirrors itself, and a point on it.
func midline(model *asset.Model, skin []patch, c choices) (across, middle geom.Vec3) {
	const (
		// offAxis is how many times better a slanting plane must be to be believed: few poses are quite even.
		offAxis = 3.0
		// wellOffAxis is the same for one whose cosine with every axis is under nearAxis, as no stride makes it.
		wellOffAxis, nearAxis = 1.2, 0.985
		// offCentre is the same for one that does not halve the model's width, as when its tail curves to one side.
		offCentre = 1.5
	)
	f := newFigure(model.Joints, skin, geom.Identity())
	points, least := f.landmarks(), math.Inf(1)
	// One joint that is far out of line counts for no more than one that is plainly so.
	plainly := 0.05 * f.whole.bounds.Size().Len()
	try := func(normal geom.Vec3, handicap float64) {
		if normal == (geom.Vec3{}) || math.Abs(normal.Dot(c.up))+math.Abs(normal.Dot(c.forward)) > 0.1 || len(points) == 0 {
			return
		}
		if n := normal.Abs(); handicap > 1 && max(n.X, n.Y, n.Z) < nearAxis {
			handicap = wellOffAxis
		}
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range skin {
			low, high = min(low, p.at.Dot(normal)), max(high, p.at.Dot(normal))
		}
		for _, offset := range [...]float64{(low + high) / 2, commonestMiddle(points, normal, plainly)} {
			if miss := handicap * asymmetry(points, normal, normal.Scale(offset), plainly); miss < least {
				across, middle, least = normal, normal.Scale(offset), miss
			}
			handicap *= offCentre
		}
	}
	try(c.forward.Cross(c.up).Normalize(), 1)
	for _, axis := range axes {
		try(axis, 1)
	}
	for _, axis := range axes {
		try(longWay(points, axis).Cross(axis), offAxis)
	}
	try(c.up.Cross(longWay(points, c.up)).Normalize(), offAxis)
	for _, normal := range f.twinAxes() {
		try(normal, offAxis)
	}
	if len(c.legs) > 0 && least < math.Inf(1) {
		var hips geom.Vec3
		for _, leg := range c.legs {
			hips = hips.AddScaled(f.at[leg[0]], 1/float64(len(c.legs)))
		}
		if math.Abs(hips.Sub(middle).Dot(across)) > plainly/2 {
			middle = hips
		}
	}
	return across, middle
}

// landmarks returns the places of the joints that move some skin.
func (f *figure) landmarks() (points []geom.Vec3) {
	for j, own := range f.own {
		if !own.empty() {
			points = append(points, f.at[j])
		}
	}
	return points
}

// commonestMiddle returns the median, along a normal, of the points midway between twins: points that lie across
// from each other to within a distance. With no twins it is the median of the points.
func commonestMiddle(points []geom.Vec3, normal geom.Vec3, distance float64) float64 {
	var middles, all []float64
	for _, p := range points {
		twin, least := p, distance
		for _, q := range points {
			along := q.Sub(p).Dot(normal)
			if off := q.Sub(p).AddScaled(normal, -along).Len(); off < least && math.Abs(along) > max(distance/2, 4*off) {
				twin, least = q, off
			}
		}
		all = append(all, p.Dot(normal))
		if twin != p {
			middles = append(middles, p.Lerp(twin, 0.5).Dot(normal))
		}
	}
	if len(middles) == 0 {
		middles = all
	}
	slices.Sort(middles)
	return middles[len(middles)/2]
}

// twinAxes returns the directions between the largest few pairs of joints that carry as much skin as each other.
func (f *figure) twinAxes() (normals []geom.Vec3) {
	const tried, alike = 6, 0.03
	order := make([]int, len(f.at))
	for j := range order {
		order[j] = j
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(f.below[b].area, f.below[a].area) })
	for i := 1; i < len(order) && len(normals) < tried; i++ {
		a, b := order[i-1], order[i]
		if f.below[b].area > (1-alike)*f.below[a].area && !f.under(a, b) && !f.under(b, a) {
			normals = append(normals, f.at[a].Sub(f.at[b]).Normalize())
		}
	}
	return normals
}

// asymmetry sums the distances from each point's mirror image to the point nearest to that, each up to a limit.
// Points that have twins make it less: a backbone alone mirrors itself in any plane that holds it.
func asymmetry(points []geom.Vec3, normal, centre geom.Vec3, limit float64) float64 {
	sum, twins := 0.0, 0.0
	for _, p := range points {
		image := p.AddScaled(normal, -2*p.Sub(centre).Dot(normal))
		nearest := limit
		for _, q := range points {
			nearest = min(nearest, image.Dist(q))
		}
		sum += nearest
		if nearest < min(limit, image.Dist(p))/4 {
			twins++
		}
	}
	return sum / math.Sqrt(1+twins)
}

// longWay returns the direction in which the points are most spread out, as seen along an axis.
func longWay(points []geom.Vec3, axis geom.Vec3) geom.Vec3 {
	u := axis.Perpendicular()
	v := axis.Cross(u)
	var mean geom.Vec3
	for _, p := range points {
		mean = mean.AddScaled(p, 1/float64(len(points)))
	}
	var uu, uv, vv float64
	for _, p := range points {
		a, b := p.Sub(mean).Dot(u), p.Sub(mean).Dot(v)
		uu, uv, vv = uu+a*a, uv+a*b, vv+b*b
	}
	sin, cos := math.Sincos(math.Atan2(2*uv, uu-vv) / 2)
	return u.Scale(cos).AddScaled(v, sin)
}

// facing weighs the signs that the animal faces +Y against those that it faces -Y.
// No one sign holds for all: a stegosaur's tail is bulkier than its head, and a sauropod's feet are round.
func (f *figure) facing(legs []pair, c choices) float64 {
	hips := 0.0
	for _, p := range legs {
		hips += p.top(f).Y / float64(len(legs))
	}
	switch {
	case c.head != open:
		return f.at[c.head].Y - hips
	case c.tailTip != open:
		return hips - f.at[c.tailTip].Y
	}
	vote := func(weight, evidence float64) float64 { return weight * geom.Clamp(evidence, -1, 1) }
	height := f.standing(legs)
	sum := 0.0
	for _, p := range legs {
		for _, leg := range p {
			// Toes point forward, and a leg of three segments has its knee ahead of its ankle.
			foot := leg[len(leg)-1]
			if toes := f.below[foot]; !toes.empty() {
				sum += vote(1/float64(len(legs)), (toes.bounds.Centre().Y-f.at[foot].Y)/(0.05*height))
			}
			if len(leg) == 4 {
				sum += vote(0.5, (f.at[leg[1]].Y-f.at[leg[2]].Y)/(0.2*height))
			}
		}
	}
	if arms := f.arms(legs); len(arms) > 0 && len(legs) == 1 {
		sum += vote(2, (arms[0].top(f).Y-hips)/(0.2*height))
	}
	limb := f.limbJoints(legs)
	for _, way := range []float64{1, -1} {
		tip, _ := f.tip(legs[0].top(f), way, limb)
		sum += way * f.headLike(tip, height, limb)
	}
	for j := range f.at {
		if f.named(j, "head", "skull") {
			return sum + vote(0.5, (f.at[j].Y-hips)/height)
		}
	}
	return sum
}

// headLike scores one end of the body: a head is held higher than a tail, is blunter, and has a jaw.
func (f *figure) headLike(tip patch, height float64, limb []bool) float64 {
	near := noFlesh()
	for _, p := range f.patches {
		if p.at.Dist(tip.at) < 0.3*height {
			near = near.plus(p.flesh())
		}
	}
	score := 0.5*(tip.at.Z-f.whole.bounds.Min.Z)/height + min(1.5, 4*near.area/(height*height))
	if _, jaw := f.skull(tip, limb); jaw != none {
		score++
	}
	return score
}
