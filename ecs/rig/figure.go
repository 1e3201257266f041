package rig

import (
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// figure is a skeleton and the skin on it, seen in one trial frame: Z up, with X zero on the midline.
type figure struct {
	joints   []asset.Joint // as in the model, for their names
	frame    geom.Transform
	at       []geom.Vec3
	parents  []int
	children [][]int
	patches  []patch
	// own is the skin that each joint moves, and below that of the joint and all that hangs from it.
	own, below []flesh
	whole      flesh
	// faces is set once it is known to face +Y.
	faces bool
}

// patch is the skin round one vertex, given to the joint that moves it most.
type patch struct {
	at    geom.Vec3
	area  float64
	joint int
}

// flesh sums up some patches. Areas are used, not counts, as teeth and claws hold most of a mesh's vertices.
type flesh struct {
	bounds      geom.Bounds
	moment      geom.Vec3
	area, right float64 // right is the area with X above zero
}

func noFlesh() flesh { return flesh{bounds: geom.NoBounds()} }

func (f flesh) empty() bool { return f.bounds.Empty() }

func (f flesh) centre() geom.Vec3 { return f.moment.Scale(1 / f.area) }

func (f flesh) plus(g flesh) flesh {
	return flesh{f.bounds.Union(g.bounds), f.moment.Add(g.moment), f.area + g.area, f.right + g.right}
}

func (p patch) flesh() flesh {
	f := flesh{bounds: geom.Bounds{Min: p.at, Max: p.at}, moment: p.at.Scale(p.area), area: p.area}
	// A vertex on the midline is on both sides, whichever way its place was rounded.
	const onMidline = 1e-6 // the square of its distance, as a share of its area
	if p.at.X*p.at.X < onMidline*p.area {
		f.right = p.area / 2
	} else if p.at.X > 0 {
		f.right = p.area
	}
	return f
}

// side is -1 or 1 for flesh that lies on the left or the right, and 0 for flesh across the midline.
func (f flesh) side() int {
	const mostly = 0.85
	switch {
	case f.empty():
		return 0
	case f.right > mostly*f.area:
		return 1
	case f.right < (1-mostly)*f.area:
		return -1
	}
	return 0
}

// skinOf returns a patch for each vertex of the finest mesh.
func skinOf(model *asset.Model) []patch {
	mesh := model.Details[0].Mesh
	size := mesh.Bounds().Size().Len()
	patches := make([]patch, len(mesh.Positions))
	for i, binding := range mesh.Bindings {
		joint, _ := binding.MainJoint()
		// The speck of area keeps a vertex of no triangle from dividing by zero.
		patches[i] = patch{mesh.Positions[i].F64(), size * size * 1e-12, min(joint, len(model.Joints)-1)}
	}
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a, b, c := patches[t[0]].at, patches[t[1]].at, patches[t[2]].at
			third := b.Sub(a).Cross(c.Sub(a)).Len() / 6
			for _, i := range t {
				patches[i].area += third
			}
		}
	}
	return patches
}

// newFigure takes joints and skin through frame.
func newFigure(joints []asset.Joint, skin []patch, frame geom.Transform) *figure {
	f := &figure{joints: joints, frame: frame, whole: noFlesh()}
	for _, joint := range joints {
		f.at = append(f.at, frame.Apply(joint.Bind.Position))
		f.parents = append(f.parents, joint.Parent)
		f.own = append(f.own, noFlesh())
	}
	f.patches = slices.Clone(skin)
	for i := range f.patches {
		p := &f.patches[i]
		p.at = frame.Apply(p.at)
		f.own[p.joint] = f.own[p.joint].plus(p.flesh())
		f.whole = f.whole.plus(p.flesh())
	}
	f.link()
	return f
}

// link works out all that follows from the parents.
func (f *figure) link() {
	f.children = make([][]int, len(f.at))
	f.below = slices.Clone(f.own)
	for j, parent := range f.parents {
		if parent != none {
			f.children[parent] = append(f.children[parent], j)
		}
		for up := parent; up != none; up = f.parents[up] {
			f.below[up] = f.below[up].plus(f.own[j])
		}
	}
}

// under reports whether joint is top or hangs from it.
func (f *figure) under(joint, top int) bool {
	for joint != none && joint != top {
		joint = f.parents[joint]
	}
	return joint != none
}

// path returns the joints on the way from one to another, both included.
func (f *figure) path(from, to int) []int {
	var up, down []int
	for ; from != none && !f.under(to, from); from = f.parents[from] {
		up = append(up, from)
	}
	for ; to != from; to = f.parents[to] {
		down = append(down, to)
	}
	if from != none {
		up = append(up, from)
	}
	slices.Reverse(down)
	return append(up, down...)
}

// best returns the patch with the highest score, if any scores above minus infinity.
func (f *figure) best(score func(patch) float64) (found patch, ok bool) {
	most := math.Inf(-1)
	for _, p := range f.patches {
		if s := score(p); s > most {
			found, most, ok = p, s, true
		}
	}
	return found, ok
}

// adopt hangs each stray from the joint whose skin is nearest to it. A stray is a second root, or a
// foot that hangs from the root, as it does in rigs made for an animator's own IK.
func (f *figure) adopt() {
	ankleHigh := geom.Lerp(f.whole.bounds.Min.Z, f.whole.centre().Z, 0.4)
	isLow := func(j int) bool {
		return !f.below[j].empty() && max(f.below[j].centre().Z, f.at[j].Z) < ankleHigh && f.below[j].bounds.Max.Z < f.whole.centre().Z
	}
	trunk := none
	for j, parent := range f.parents {
		if parent == none && (trunk == none || f.below[j].area > f.below[trunk].area) {
			trunk = j
		}
	}
	var strays []int
	for j, parent := range f.parents {
		onTrunk := parent != none && f.below[parent].area > f.whole.area/2
		if j != trunk && (parent == none || onTrunk && isLow(j) && f.below[j].side() != 0) {
			strays = append(strays, j)
		}
	}
	stray := f.marked(strays)
	for _, j := range strays {
		f.parents[j] = trunk
		// A foot belongs on a leg, even if some skin of the root is nearer.
		side := f.below[j].side()
		nearest, ok := f.best(func(p patch) float64 {
			return unless(stray[p.joint] || side != 0 && isLow(j) && f.own[p.joint].side() != side, -p.at.Dist(f.at[j]))
		})
		if ok {
			f.parents[j] = nearest.joint
		}
	}
	f.link()
}

// marked says of each joint whether it is under one of the tops.
func (f *figure) marked(tops []int) []bool {
	marks := make([]bool, len(f.at))
	for j := range marks {
		for up := j; up != none && !marks[j]; up = f.parents[up] {
			marks[j] = slices.Contains(tops, up)
		}
	}
	return marks
}

// unless returns the score of something that is not ruled out.
func unless(ruledOut bool, score float64) float64 {
	if ruledOut {
		return math.Inf(-1)
	}
	return score
}

// named reports whether the joint's name holds one of the words.
func (f *figure) named(joint int, words ...string) bool {
	name := strings.ToLower(f.joints[joint].Name)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

// flat drops the distance from the midline.
func flat(p geom.Vec3) geom.Vec3 { return geom.Vec3{Y: p.Y, Z: p.Z} }
