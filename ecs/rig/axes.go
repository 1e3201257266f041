package rig

import (
	"errors"
	"math"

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
	view := func(up, forward geom.Vec3) (*figure, []pair, error) {
		turn := geom.LookAlong(forward, up).Inverse()
		f := newFigure(model.Joints, skin, geom.Pose(turn.Rotate(middle).Neg(), turn))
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
		f, legs, err := view(trial, ahead)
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
	return view(up, forward)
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
	// offAxis is how many times better a slanting plane must be to be believed: few poses are quite even.
	const offAxis = 3.0
	points := landmarks(model, skin)
	least := math.Inf(1)
	try := func(normal geom.Vec3, handicap float64) {
		if normal == (geom.Vec3{}) || math.Abs(normal.Dot(c.up))+math.Abs(normal.Dot(c.forward)) > 0.1 {
			return
		}
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range skin {
			low, high = min(low, p.at.Dot(normal)), max(high, p.at.Dot(normal))
		}
		centre := normal.Scale((low + high) / 2)
		if miss := handicap * asymmetry(points, normal, centre); miss < least {
			across, middle, least = normal, centre, miss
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
	return across, middle
}

// landmarks returns the places of the joints that move some skin.
func landmarks(model *asset.Model, skin []patch) []geom.Vec3 {
	var points []geom.Vec3
	f := newFigure(model.Joints, skin, geom.Identity())
	for j, own := range f.own {
		if !own.empty() {
			points = append(points, f.at[j])
		}
	}
	return points
}

// asymmetry sums the distances from each point's mirror image to the point nearest to that.
func asymmetry(points []geom.Vec3, normal, centre geom.Vec3) float64 {
	sum := 0.0
	for _, p := range points {
		image := p.AddScaled(normal, -2*p.Sub(centre).Dot(normal))
		nearest := math.Inf(1)
		for _, q := range points {
			nearest = min(nearest, image.Dist(q))
		}
		sum += nearest
	}
	return sum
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
