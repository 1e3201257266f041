package rig

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// rewired returns a model whose joints hang together as their skin does. An animator's rig, such as Rigify's, hangs
// the bones that move skin from helpers, or from the root, and holds them together with constraints that no file keeps.
func rewired(model *asset.Model) *asset.Model {
	skin, bonds := skinOf(model), bondsOf(model)
	across, middle := midline(model, skin, choices{})
	f := newFigure(model.Joints, skin, geom.Pose(geom.Vec3{X: -middle.Dot(across)}, geom.Between(across, geom.Vec3{X: 1})))
	skinned, above := f.cutToChains(bonds)
	if len(skinned) == 0 {
		return model
	}
	root := f.joinChains(skinned, bonds, above)
	out := *model
	out.Joints = slices.Clone(model.Joints)
	for j, parent := range f.parents {
		out.Joints[j].Parent = parent
		if parent == none && j != root {
			out.Joints[j].Parent = root
		}
	}
	return &out
}

// cutToChains hangs each joint that moves skin from the nearest such joint above it if their skin is joined, and
// otherwise from nothing. It returns those joints, and the one that was above each.
func (f *figure) cutToChains(bonds [][]float32) (skinned, above []int) {
	was := slices.Clone(f.parents)
	above = make([]int, len(was))
	for j, up := range was {
		if bonds[j][j] == 0 {
			continue
		}
		for up != none && bonds[up][up] == 0 {
			up = was[up]
		}
		skinned, above[j], f.parents[j] = append(skinned, j), up, up
		if up != none && bonds[j][up] == 0 {
			f.parents[j] = none
		}
	}
	return skinned, above
}

// joinChains hangs the chains, one by one, from the largest, and returns the top of that.
func (f *figure) joinChains(skinned []int, bonds [][]float32, above []int) (root int) {
	parents := f.parents
	tops, areas, members := make([]int, len(parents)), make([]float64, len(parents)), make([][]int, len(parents))
	for _, j := range skinned {
		top := j
		for parents[top] != none {
			top = parents[top]
		}
		tops[j], areas[top], members[top] = top, areas[top]+f.own[j].area, append(members[top], j)
	}
	root = slices.MaxFunc(skinned, func(a, b int) int { return cmp.Compare(areas[a], areas[b]) })
	for {
		joint, parent := f.nextLink(skinned, bonds, above, func(j int) bool { return tops[j] == root })
		if joint == none {
			return root
		}
		// A whole limb hangs from the trunk, not from a lone bone beside it that its twin may lack.
		chain, up := members[tops[joint]], parents[parent]
		lone := !slices.ContainsFunc(skinned, func(j int) bool { return parents[j] == parent })
		if lone && len(chain) >= 3 && up != none && f.own[parent].leans() != 0 && f.own[up].leans() == 0 {
			parent = up
		}
		// A chain that is joined by its far end, as Rigify's tail is, is turned round.
		for joint != none {
			parents[joint], joint, parent = parent, parents[joint], joint
		}
		for _, j := range chain {
			tops[j] = root
		}
	}
}

// nextLink returns the loose joint that is most firmly bound to one that is joined already, and that joint. It is the
// top of its chain or, if that has no bond, any joint of it. Failing both, a top goes back to the joint that was above it,
// or to the nearest. Both are none if nothing is loose.
func (f *figure) nextLink(skinned []int, bonds [][]float32, above []int, joined func(int) bool) (joint, parent int) {
	const favour = 100 // of a chain's top over its other joints, and of the trunk over a limb to hang it from
	joint, parent = none, none
	var loose, fixed []int
	for _, j := range skinned {
		if joined(j) {
			fixed = append(fixed, j)
		} else {
			loose = append(loose, j)
		}
	}
	firmest := float32(0)
	for _, j := range loose {
		for _, k := range fixed {
			bond := bonds[j][k]
			if f.parents[j] == none {
				bond *= favour
			}
			if side := f.own[k].leans(); side == 0 && !f.own[k].empty() {
				bond *= favour
			} else if side != f.own[j].leans() {
				continue
			}
			if bond > firmest {
				joint, parent, firmest = j, k, bond
			}
		}
	}
	if joint != none || len(loose) == 0 {
		return joint, parent
	}
	for _, j := range loose {
		if f.parents[j] == none && above[j] != none && joined(above[j]) {
			return j, above[j]
		}
	}
	joint = loose[slices.IndexFunc(loose, func(j int) bool { return f.parents[j] == none })]
	return joint, slices.MinFunc(fixed, func(a, b int) int { return cmp.Compare(f.at[a].Dist(f.at[joint]), f.at[b].Dist(f.at[joint])) })
}

// bondsOf measures how much each two joints move the same triangles. A joint's bond with itself is zero if it moves none.
func bondsOf(model *asset.Model) [][]float32 {
	const slight = 0.05 // a weight that exporters leave lying about
	mesh, bonds := model.Details[0].Mesh, make([][]float32, len(model.Joints))
	for j := range bonds {
		bonds[j] = make([]float32, len(bonds))
	}
	bond := func(a, b *asset.Binding) {
		for i, p := range a.Weights {
			for k, q := range b.Weights {
				if min(p, q) > slight {
					bonds[a.Joints[i]][b.Joints[k]] += p * q
					bonds[b.Joints[k]][a.Joints[i]] += p * q
				}
			}
		}
	}
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			for k, v := range t {
				bond(&mesh.Bindings[v], &mesh.Bindings[v])
				bond(&mesh.Bindings[v], &mesh.Bindings[t[(k+1)%3]])
			}
		}
	}
	return bonds
}

// leans is like [flesh.side], but counts a shoulder whose skin runs up to the midline as being on its side.
func (f flesh) leans() int {
	const aside = 0.2 // share of its width
	if f.empty() || math.Abs(f.centre().X) <= aside*f.bounds.Size().X {
		return 0
	}
	return int(math.Copysign(1, f.centre().X))
}
