package rig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

var errNoLegs = errors.New("found no legs: no matching left and right chains of joints reach the ground " +
	"(list the legs, or give up and forward, in the species file)")

// pair is a left and a right limb, each as its joints from the top.
type pair [2][]int

// top returns the point midway between the limbs' first joints.
func (p pair) top(f *figure) geom.Vec3 { return f.at[p[0][0]].Lerp(f.at[p[1][0]], 0.5) }

// bottom returns the height of the lowest skin on either limb.
func (p pair) bottom(f *figure) float64 {
	low := math.Inf(1)
	for _, limb := range p {
		end := limb[len(limb)-1]
		low = min(low, f.below[limb[0]].bounds.Min.Z, f.below[end].bounds.Min.Z, f.at[end].Z)
	}
	return low
}

func (p pair) drop(f *figure) float64 { return p.top(f).Z - p.bottom(f) }

// standing returns the height of the tallest legs.
func (f *figure) standing(legs []pair) float64 {
	return max(legs[0].drop(f), legs[len(legs)-1].drop(f))
}

// pairs returns the branches of the skeleton that keep to one side and have a twin on the other, longest first.
func (f *figure) pairs() []pair {
	var sides [2][]int
	for j, parent := range f.parents {
		if side := f.below[j].side(); side != 0 && parent != none && f.below[parent].side() != side {
			sides[(side+1)/2] = append(sides[(side+1)/2], j)
		}
	}
	twin := func(j int, among []int) int {
		return slices.MinFunc(among, func(a, b int) int { return cmp.Compare(f.unlike(j, a), f.unlike(j, b)) })
	}
	var pairs []pair
	for _, left := range sides[0] {
		if len(sides[1]) == 0 {
			break
		}
		if right := twin(left, sides[1]); twin(right, sides[0]) == left && f.unlike(left, right) < 0.5 {
			pairs = append(pairs, pair{f.limb(left), f.limb(right)})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(b.drop(f), a.drop(f)) })
	return pairs
}

// unlike is how far two branches are from being mirror images, as a share of their size.
func (f *figure) unlike(a, b int) float64 {
	p, q := f.below[a].bounds.Size().Len(), f.below[b].bounds.Size().Len()
	// One may begin at a shoulder blade and the other just below it, which their skin does not show as much.
	const bySkin = 2.5
	apart := min(f.at[a].MirrorX().Dist(f.at[b]), bySkin*f.below[a].centre().MirrorX().Dist(f.below[b].centre())+0.1*max(p, q))
	return (apart + math.Abs(p-q)) / max(p, q, 1e-30)
}

// limb follows a branch to its end, taking the fork that reaches lowest, or of several toes the biggest.
func (f *figure) limb(top int) []int {
	level := 0.05 * f.below[top].bounds.Size().Len()
	chain := []int{top}
	for j := top; len(f.children[j]) > 0; chain = append(chain, j) {
		j = slices.MinFunc(f.children[j], func(a, b int) int {
			if gap := f.below[a].bounds.Min.Z - f.below[b].bounds.Min.Z; math.Abs(gap) > level {
				return cmp.Compare(gap, 0)
			}
			return cmp.Or(cmp.Compare(f.below[b].area, f.below[a].area), cmp.Compare(f.at[a].Z, f.at[b].Z))
		})
	}
	return chain
}

// legs returns the one or two pairs that the animal stands on, hindmost first.
func (f *figure) legs(c choices) ([]pair, error) {
	legs, err := f.givenLegs(c.legs)
	if len(c.legs) == 0 {
		legs, err = f.foundLegs(c.legCount)
	}
	slices.SortFunc(legs, func(a, b pair) int { return cmp.Compare(a.top(f).Y, b.top(f).Y) })
	return legs, err
}

func (f *figure) givenLegs(given [][]int) ([]pair, error) {
	var sides [2][][]int
	for _, leg := range given {
		side := 0
		if f.at[leg[0]].X+f.at[leg[len(leg)-1]].X > 0 {
			side = 1
		}
		sides[side] = append(sides[side], leg)
	}
	if len(sides[0]) != len(sides[1]) {
		return nil, fmt.Errorf("of the legs listed, %d are on one side and %d on the other", len(sides[0]), len(sides[1]))
	}
	legs := make([]pair, len(sides[0]))
	for side, list := range sides {
		slices.SortFunc(list, func(a, b []int) int { return cmp.Compare(f.at[a[0]].Y, f.at[b[0]].Y) })
		for i, leg := range list {
			legs[i][side] = leg
		}
	}
	return legs, nil
}

func (f *figure) foundLegs(count int) ([]pair, error) {
	// dangle is how far short of the ground a limb may stop and still be a leg, as a share of the longest.
	const dangle = 0.15
	pairs := f.pairs()
	if len(pairs) == 0 {
		return nil, errNoLegs
	}
	height, ground := pairs[0].drop(f), pairs[0].bottom(f)
	if height < 0.1*f.whole.bounds.Size().Z || ground > f.whole.bounds.Min.Z+height/2 {
		return nil, errNoLegs
	}
	legs := []pair{pairs[0]}
	for _, p := range pairs[1:] {
		reaches := p.bottom(f) < ground+dangle*height && p.drop(f) > height/4
		if count == 0 && reaches || len(legs) < count/2 {
			legs = append(legs, p)
		}
	}
	if len(legs) > 2 {
		// Wings may droop to the ground, but reach out much further than down.
		legs = slices.DeleteFunc(legs, func(p pair) bool { return f.below[p[1][0]].bounds.Size().X > 1.5*p.drop(f) })
	}
	if len(legs) > 2 || len(legs) < max(1, count/2) {
		return nil, fmt.Errorf("found %d legs (list two or four in the species file)", 2*len(legs))
	}
	for i, p := range legs {
		for _, limb := range p {
			if len(limb) < 3 {
				return nil, fmt.Errorf("the leg at joint %s has %d joints, and needs a hip, a knee and a foot",
					label(f.joints, limb[0]), len(limb))
			}
		}
		legs[i] = f.divide(p, p.top(f).Y > legs[len(legs)-1-i].top(f).Y)
	}
	return legs, nil
}

// divide picks the bones of a pair of legs. A foot in the air hangs at any angle, so its leg is divided as its twin is.
func (f *figure) divide(p pair, fore bool) pair {
	const lifted = 0.1 // share of the legs' height
	legs := pair{f.bones(p[0], fore), f.bones(p[1], fore)}
	for side, limb := range p {
		if len(limb) == len(p[1-side]) && f.below[limb[0]].bounds.Min.Z > p.bottom(f)+lifted*p.drop(f) {
			legs[side] = nil
			for _, j := range f.bones(p[1-side], fore) {
				legs[side] = append(legs[side], limb[slices.Index(p[1-side], j)])
			}
		}
	}
	return legs
}

// bones picks the hip, knee, ankle (if any) and foot from a limb that may also have a girdle, twist bones and toes.
func (f *figure) bones(limb []int, fore bool) []int {
	sole := min(f.below[limb[0]].bounds.Min.Z, f.at[limb[len(limb)-1]].Z)
	height := f.at[limb[0]].Z - sole
	bone := func(i int) geom.Vec3 { return f.at[limb[i+1]].Sub(f.at[limb[i]]) }
	goesOut := func(i int) bool { return math.Abs(bone(i).X) > -bone(i).Z }
	for len(limb) > 3 && (goesOut(0) || bone(0).Len() < 0.12*height || len(limb) > 4 && bone(1).Z > 0 && goesOut(1)) {
		limb = limb[1:]
	}
	for i := 2; i < len(limb)-1; i++ {
		// The higher a joint is, the flatter its bone must lie to be a toe.
		above := (f.at[limb[i]].Z - sole) / height
		if above < 0.2 && (-bone(i).Z*max(1, above/0.1) < bone(i).XY().Len() || f.below[limb[i+1]].empty() || -bone(i).Z < 0.05*height) {
			limb = limb[:i+1]
		}
	}
	// A joint that does not bend only spreads a twist.
	for limb = slices.Clone(limb); len(limb) > 4; {
		spare, straightest := 0, math.Cos(geom.Radians(4))
		for i := 1; i < len(limb)-1; i++ {
			if straight := bone(i - 1).Normalize().Dot(bone(i).Normalize()); straight > straightest {
				spare, straightest = i, straight
			}
		}
		if spare == 0 {
			break
		}
		limb = slices.Delete(limb, spare, spare+1)
	}
	if f.faces && len(limb) > 3 && isGirdle(bone(0), bone(1), height, fore) && (fore || len(limb) > 4) {
		limb = limb[1:]
	}
	for len(limb) > 4 && f.at[limb[3]].Z-sole > 0.25*height {
		limb = limb[1:]
	}
	return limb[:min(4, len(limb))]
}

// isGirdle reports whether a leg's first bone is a shoulder blade or a hip bone: it is short, and slopes the other way
// from the upper arm or thigh, which is then the second.
func isGirdle(first, second geom.Vec3, height float64, fore bool) bool {
	const short, sloping = 0.3, 0.2 // share of the leg's height; sine
	way := 1.0
	if fore {
		way = -1
	}
	return -first.Z < short*height && way*first.Y < -sloping*first.Len() && way*second.Y > 0
}

// arms returns the pairs that bear no weight and hang down, longest first.
func (f *figure) arms(legs []pair) []pair {
	return slices.DeleteFunc(f.pairs(), func(p pair) bool {
		isLeg := slices.ContainsFunc(legs, func(leg pair) bool { return f.under(leg[0][0], p[0][0]) })
		return isLeg || min(len(p[0]), len(p[1])) < 2 || p.drop(f) < 0.08*f.standing(legs)
	})
}

// limbJoints marks the joints of the legs and of all other paired branches, such as arms, ears and horns.
func (f *figure) limbJoints(legs []pair) []bool {
	var tops []int
	for _, p := range f.pairs() {
		tops = append(tops, p[0][0], p[1][0])
	}
	for _, p := range legs {
		tops = append(append(tops, p[0]...), p[1]...)
	}
	return f.marked(tops)
}
