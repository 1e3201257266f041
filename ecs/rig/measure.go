package rig

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// measure fills in the sizes of a rig from its normalised model.
func measure(model *asset.Model, rig *asset.Rig, o asset.RigOverrides) {
	f := newFigure(model.Joints, skinOf(model), geom.Identity())
	if len(rig.Legs) > 0 {
		f.measureLegs(rig)
	} else {
		f.measureBelly(rig)
	}

	rig.Snout = f.furthest(rig.Head, rig.Head)
	if len(rig.Tail) > 0 {
		rig.TailTip = f.furthest(rig.Tail[len(rig.Tail)-1], rig.Pelvis)
	} else {
		rig.TailTip = geom.Vec3{Y: min(f.whole.bounds.Min.Y, -0.1*rig.HipHeight)}
	}
	if rig.Jaw != none {
		f.measureJaw(rig, o.Gape)
	}
	f.measureBoxes(rig)
	for part, bounds := range o.Boxes {
		if size := bounds.Size(); size.Finite() && min(size.X, size.Y, size.Z) > 0 {
			rig.Boxes[part].Box = bounds.Box()
		}
	}
}

func (f *figure) measureLegs(rig *asset.Rig) {
	for i := range rig.Legs {
		leg := &rig.Legs[i]
		at := f.at[leg.Foot]
		foot := f.below[leg.Foot].bounds.Include(at)
		if f.below[leg.Foot].empty() {
			foot.Min.Z = min(at.Z, f.below[leg.Hip].bounds.Min.Z)
		}
		leg.Sole, leg.Toe, leg.Heel = at.XY().At(foot.Min.Z), foot.Max.Y-at.Y, at.Y-foot.Min.Y
	}
	for _, leg := range rig.Legs[:2] {
		length, last := 0.0, leg.Sole
		for _, j := range []int{leg.Foot, leg.Ankle, leg.Knee, leg.Hip} {
			if j != none {
				length, last = length+f.at[j].Dist(last), f.at[j]
			}
		}
		rig.LegLength += length / 2
		rig.HipHeight -= leg.Sole.Z / 2
	}
	rig.HipHeight = max(rig.HipHeight, 0.3*rig.LegLength)
}

// furthest returns the point of the midline that is level with the end of the skin under top, as seen from a joint.
func (f *figure) furthest(top, from int) geom.Vec3 {
	under := f.marked([]int{top})
	way := math.Copysign(1, f.at[top].Y)
	tip, ok := f.best(func(p patch) float64 {
		out := p.at.Sub(f.at[from])
		// Horns reach further than a beak, but are higher.
		return unless(!under[p.joint], out.Y*way-0.5*max(0, out.Z)*max(0, way))
	})
	if !ok || flat(tip.at) == flat(f.at[top]) {
		return f.at[top].Add(geom.Vec3{Y: 0.1 * way * f.whole.bounds.Size().Z})
	}
	return flat(tip.at)
}

// measureJaw finds which way the jaw opens, and the gap at the front of the mouth in the bind pose.
func (f *figure) measureJaw(rig *asset.Rig, gape float64) {
	if gape == 0 {
		gape = defaultGape
	}
	hinge, onJaw, onHead := f.at[rig.Jaw], f.marked([]int{rig.Jaw}), f.marked([]int{rig.Head})
	reach := min(f.below[rig.Jaw].bounds.Max.Y, f.own[rig.Head].bounds.Max.Y) - hinge.Y
	jaw, rest := geom.NoBounds(), geom.NoBounds() // of angles above the hinge, in X
	for _, p := range f.patches {
		out := p.at.Sub(hinge)
		if !onHead[p.joint] || out.Y < 0.7*reach {
			continue
		}
		if angle := (geom.Vec3{X: math.Atan2(out.Z, out.Y)}); onJaw[p.joint] {
			jaw = jaw.Include(angle)
		} else {
			rest = rest.Include(angle)
		}
	}
	switch {
	case jaw.Empty() || rest.Empty() || reach <= 0:
		rig.Gape = gape
	case jaw.Centre().X < rest.Centre().X:
		rig.Gape, rig.JawRest = gape, geom.Clamp(rest.Min.X-jaw.Max.X, 0, gape)
	default:
		rig.Gape, rig.JawRest = -gape, -geom.Clamp(jaw.Min.X-rest.Max.X, 0, gape)
	}
}

func (f *figure) measureBoxes(rig *asset.Rig) {
	neck, tail := slices.Concat(rig.Neck, []int{rig.Head})[0], rig.Pelvis
	var limbs []int
	for _, leg := range rig.Legs {
		limbs = append(limbs, leg.Knee)
	}
	for _, arm := range rig.Arms {
		limbs = append(limbs, arm[1])
	}
	for _, wing := range rig.Wings {
		limbs = append(limbs, wing[0])
	}
	inLimb, inHead, inTail := f.marked(limbs), f.marked([]int{neck}), make([]bool, len(f.at))
	if len(rig.Tail) > 0 {
		tail, inTail = rig.Tail[0], f.marked(rig.Tail[:1])
	}
	var skins [asset.BodyPartCount][]patch
	for _, p := range f.patches {
		switch {
		case inLimb[p.joint]:
		case inHead[p.joint]:
			skins[asset.Head] = append(skins[asset.Head], p)
		case inTail[p.joint]:
			skins[asset.Tail] = append(skins[asset.Tail], p)
		default:
			skins[asset.Body] = append(skins[asset.Body], p)
		}
	}
	least := 0.05 * rig.HipHeight
	rig.Boxes = [...]asset.RigBox{
		asset.Body: {Joint: rig.Pelvis, Box: enclose(skins[asset.Body], f.at[tail], f.at[neck], least)},
		asset.Head: {Joint: neck, Box: enclose(skins[asset.Head], f.at[neck], rig.Snout, least)},
		asset.Tail: {Joint: tail, Box: enclose(skins[asset.Tail], rig.TailTip, f.at[tail], least)},
	}
}

// enclose returns a box that runs from one point to another, as wide and deep as most of the skin round that line.
func enclose(skin []patch, from, to geom.Vec3, least float64) geom.Box {
	frame := geom.Pose(from.Lerp(to, 0.5), geom.LookAlong(to.Sub(from), geom.Vec3{Z: 1}))
	if from == to {
		frame.Rotation = geom.IdentityQuat()
	}
	left, right := spread(skin, func(p geom.Vec3) float64 { return p.X })
	low, high := spread(skin, func(p geom.Vec3) float64 { return frame.Unapply(p).Z })
	half := geom.V3((right-left)/2, from.Dist(to)/2, (high-low)/2).Max(geom.V3(least, least, least))
	return geom.Box{Centre: frame.Apply(geom.Vec3{Z: (low + high) / 2}), Rotation: frame.Rotation, Half: half}
}

// spread returns the range of a measure over the skin, less the outliers: spikes, plates and frills.
func spread(skin []patch, measure func(geom.Vec3) float64) (low, high float64) {
	const outliers = 0.04 // share of the area, at each end
	total := 0.0
	values := make([]geom.Vec2, len(skin))
	for i, p := range skin {
		values[i] = geom.V2(measure(p.at), p.area)
		total += p.area
	}
	slices.SortFunc(values, func(a, b geom.Vec2) int { return cmp.Compare(a.X, b.X) })
	sum := 0.0
	for _, v := range values {
		if sum <= outliers*total {
			low = v.X
		}
		if sum <= (1-outliers)*total {
			high = v.X
		}
		sum += v.Y
	}
	return low, high
}
