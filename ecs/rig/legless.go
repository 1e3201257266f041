package rig

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// lengthwise finds the anatomy of an animal that does not stand: a swimmer, or a flier with no legs.
// It returns the figure turned to face +Y, its rig, and the parents that the rig calls for.
func lengthwise(model *asset.Model, c choices) (*figure, *asset.Rig, []int, error) {
	f := lay(model, c)
	limb := f.limbJoints(nil)
	middle := f.trunkCentre(limb)
	snout, ok := f.tip(middle, 1, limb)
	rear, hasRear := f.tip(middle, -1, limb)
	if !ok || !hasRear {
		return nil, nil, nil, errors.New("found no backbone: no skin lies along the midline (give up and forward in the species file)")
	}
	rig := &asset.Rig{}
	rig.Head, rig.Jaw = f.headAndJaw(snout, limb, c)
	if c.tailTip != open {
		rear.joint = c.tailTip
	}
	line := f.path(rear.joint, rig.Head)
	if len(line) < 2 {
		return nil, nil, nil, errors.New("found no spine: one joint moves both ends of the body (name the head and the tail tip in the species file)")
	}
	hips, shoulders := f.girdles(rig.Head, middle.Y)
	pelvis := slices.MinFunc(line[:len(line)-1], func(a, b int) int { return cmp.Compare(math.Abs(f.at[a].Y-hips), math.Abs(f.at[b].Y-hips)) })
	if c.pelvis != open {
		pelvis = c.pelvis
	}
	at := slices.Index(line[:len(line)-1], pelvis)
	if at < 0 {
		return nil, nil, nil, errors.New("the pelvis, " + label(f.joints, pelvis) + ", is not on the way from the tail to the head")
	}
	rig.Pelvis, rig.Tail = pelvis, slices.Clone(line[:at])
	slices.Reverse(rig.Tail)
	for _, j := range line[at+1 : len(line)-1] {
		if len(rig.Neck) == 0 && f.at[j].Y <= shoulders {
			rig.Spine = append(rig.Spine, j)
		} else {
			rig.Neck = append(rig.Neck, j)
		}
	}
	parents, err := f.rehang(rig, nil)
	return f, rig, parents, err
}

// lay turns a model that has no legs to show which way is up. Its back is taken to be towards +Z, as its file
// would have it, unless that is the way that it is longest.
func lay(model *asset.Model, c choices) *figure {
	const upright = 1.5 // times as tall as it is long or wide
	if c.up == (geom.Vec3{}) {
		c.up = geom.Vec3{Z: 1}
		size := model.Bounds().Size()
		if math.Abs(c.forward.Z) > math.Sqrt2/2 || c.forward == (geom.Vec3{}) && size.Z > upright*max(size.X, size.Y) {
			c.up = geom.Vec3{Y: 1}
		}
		c.up = c.up.AddScaled(c.forward, -c.up.Dot(c.forward)).Normalize()
	}
	skin := skinOf(model)
	across, middle := geom.Vec3{X: 1}, geom.Vec3{}
	if !c.centred {
		across, middle = midline(model, skin, c)
	}
	view := func(forward geom.Vec3) *figure {
		turn := geom.LookAlong(forward, c.up).Inverse()
		f := newFigure(model.Joints, skin, geom.Pose(turn.Rotate(middle).Neg(), turn))
		f.adopt()
		return f
	}
	if c.forward != (geom.Vec3{}) {
		return view(c.forward.AddScaled(c.up, -c.forward.Dot(c.up)))
	}
	ahead := c.up.Cross(across)
	if f := view(ahead); f.headFirst(c) >= 0 {
		return f
	}
	return view(ahead.Neg())
}

// trunkCentre returns the middle of the skin that is on no limb.
func (f *figure) trunkCentre(limb []bool) geom.Vec3 {
	trunk := noFlesh()
	for j, own := range f.own {
		if !limb[j] {
			trunk = trunk.plus(own)
		}
	}
	if trunk.empty() {
		return f.whole.centre()
	}
	return trunk.centre()
}

// headFirst weighs the signs that a legless animal faces +Y: its bulk is towards its head, which has a jaw, and its fins sweep back.
func (f *figure) headFirst(c choices) float64 {
	limb := f.limbJoints(nil)
	middle, length := f.trunkCentre(limb), f.whole.bounds.Size().Y
	switch {
	case c.head != open:
		return f.at[c.head].Y - middle.Y
	case c.tailTip != open:
		return middle.Y - f.at[c.tailTip].Y
	}
	vote := func(evidence float64) float64 { return geom.Clamp(evidence, -1, 1) }
	sum, sweep := vote((middle.Y-f.whole.bounds.Centre().Y)/(0.05*length)), 0.0
	for _, p := range f.pairs() {
		sweep += f.at[p[1][0]].Y - f.below[p[1][0]].centre().Y
	}
	sum += vote(sweep / (0.02 * length))
	for _, way := range []float64{1, -1} {
		if tip, ok := f.tip(middle, way, limb); ok {
			if _, jaw := f.skull(tip, limb); jaw != none {
				sum += way
			}
		}
	}
	for j := range f.at {
		if f.named(j, "head", "skull", "jaw") {
			return sum + 1.5*vote((f.at[j].Y-middle.Y)/(0.1*length))
		}
	}
	return sum
}

// girdles returns how far forward the hips and the shoulders are: at the hindmost and the foremost pair of limbs,
// where there is one behind and one ahead of the middle of the trunk.
func (f *figure) girdles(head int, middle float64) (hips, shoulders float64) {
	const margin = 0.02 // share of the body's length
	hips, shoulders = middle, math.Inf(-1)
	for _, p := range f.pairs() {
		if !f.under(p[0][0], head) {
			hips, shoulders = min(hips, p.top(f).Y), max(shoulders, p.top(f).Y)
		}
	}
	if shoulders <= hips {
		shoulders = geom.Lerp(hips, f.at[head].Y, 0.6)
	}
	return hips, shoulders + margin*f.whole.bounds.Size().Y
}

// measureBelly stands in for the measuring of legs: an animal with none rests on its belly.
func (f *figure) measureBelly(rig *asset.Rig) {
	const least = 0.01 // share of the body's length
	trunk := noFlesh()
	for _, j := range slices.Concat([]int{rig.Pelvis}, rig.Spine) {
		trunk = trunk.plus(f.own[j])
	}
	if trunk.empty() {
		trunk = f.whole
	}
	rig.HipHeight = max(-trunk.bounds.Min.Z, least*f.whole.bounds.Size().Y)
	rig.LegLength = max(rig.HipHeight, f.whole.bounds.Size().Y/6)
}

// sticksOut reports whether a limb reaches further to the side than down, as a drooping wing does and no leg.
func (f *figure) sticksOut(limb []int) bool {
	out := f.at[limb[len(limb)-1]].Sub(f.at[limb[0]])
	return math.Abs(out.X) > -out.Z
}
