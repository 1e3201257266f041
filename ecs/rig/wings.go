package rig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// findWings gives a rig its wings or flippers, from its normalised model. A walker gets only what is plainly
// a pair of spread wings, so that it can fold them. A flier with none makes do with its arms.
func findWings(model *asset.Model, rig *asset.Rig, build *asset.Build) error {
	f := newFigure(model.Joints, skinOf(model), geom.Identity())
	pairs, err := f.givenWings(rig, build.Overrides.Wings)
	if err != nil {
		return err
	}
	if len(pairs) == 0 {
		pairs = f.foundWings(rig, build.Moves)
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.top(f).Y, a.top(f).Y) })
	for _, p := range pairs {
		rig.Wings = append(rig.Wings, p[0], p[1])
	}
	if len(rig.Arms) > 0 && slices.ContainsFunc(pairs, func(p pair) bool { return f.under(p[0][0], rig.Arms[0][0]) || f.under(rig.Arms[0][0], p[0][0]) }) {
		rig.Arms = nil
	}
	return nil
}

func (f *figure) givenWings(rig *asset.Rig, names []string) ([]pair, error) {
	var sides [2][][]int
	var tops []int
	for _, name := range names {
		top := lookUp(f.joints, name)
		switch {
		case top == none:
			return nil, fmt.Errorf("a wing is given as %q, and the model has no such joint", name)
		case f.below[top].side() == 0:
			return nil, fmt.Errorf("the wing at joint %s does not move skin on one side of the body", label(f.joints, top))
		case f.holdsLeg(rig, top) || slices.ContainsFunc(tops, func(j int) bool { return f.under(j, top) || f.under(top, j) }):
			return nil, fmt.Errorf("joint %s would have two roles (check the joints named in the species file)", label(f.joints, top))
		}
		side := (f.below[top].side() + 1) / 2
		sides[side], tops = append(sides[side], f.wing(top)), append(tops, top)
	}
	if len(sides[0]) != len(sides[1]) {
		return nil, errors.New("wings must be given in pairs, as many on the left as on the right")
	}
	pairs := make([]pair, len(sides[0]))
	for side, wings := range sides {
		slices.SortStableFunc(wings, func(a, b []int) int { return cmp.Compare(f.at[a[0]].Y, f.at[b[0]].Y) })
		for i, wing := range wings {
			pairs[i][side] = wing
		}
	}
	return pairs, nil
}

func (f *figure) holdsLeg(rig *asset.Rig, top int) bool {
	return slices.ContainsFunc(rig.Legs, func(leg asset.Leg) bool { return f.under(leg.Hip, top) || f.under(top, leg.Hip) })
}

func (f *figure) foundWings(rig *asset.Rig, moves asset.Medium) (found []pair) {
	const (
		minFlipper = 0.05 // share of the body's length
		minWing    = 0.3  // share of the body's length that a spread wing reaches sideways
		minChord   = 0.17 // share of that reach, from front to back. An arm held out is narrower.
	)
	length := f.whole.bounds.Size().Y
	neck := slices.Concat(rig.Neck, []int{rig.Head})
	for _, p := range f.pairs() {
		top := p[1][0]
		if f.under(top, neck[len(neck)/2]) || f.holdsLeg(rig, top) {
			continue // an ear, a horn or a leg
		}
		size := f.below[top].bounds.Size()
		spread := size.X > minWing*length && size.X > size.Z && size.Y > minChord*size.X
		if spread || moves == asset.Swims && size.Len() > minFlipper*length {
			found = append(found, pair{f.wing(f.pastGirdle(p[0][0])), f.wing(f.pastGirdle(top))})
		}
	}
	if len(found) == 0 && moves == asset.Flies && len(rig.Arms) == 2 {
		found = []pair{pair(rig.Arms)}
	}
	return found
}

// pastGirdle skips a limb's first joint if that is a collar bone, which starts at the backbone.
func (f *figure) pastGirdle(top int) int {
	const central = 0.02 // share of the limb's size
	if chain := f.wing(top); len(chain) > 2 && math.Abs(f.at[top].X) < central*f.below[top].bounds.Size().Len() {
		return chain[1]
	}
	return top
}

// wing follows a branch along its leading edge: at each fork, towards the skin that is furthest from its root.
func (f *figure) wing(top int) []int {
	under := f.marked([]int{top})
	tip, _ := f.best(func(p patch) float64 { return unless(!under[p.joint], p.at.Dist(f.at[top])) })
	chain := f.path(top, tip.joint)
	// A joint at the same place as the one before is a rib or a feather's root, and no bone.
	for i := 1; i < len(chain); i++ {
		if f.at[chain[i]] == f.at[chain[i-1]] {
			return chain[:i]
		}
	}
	return chain
}
