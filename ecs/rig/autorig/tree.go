package autorig

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
)

const (
	// A branch accounts for the voxels within coverScale times its radius, plus coverMargin voxels.
	// Less leaves twigs on every bulge, and more loses a tyrannosaur's arms.
	coverScale, coverMargin = 1.25, 2.0
	maxBranches             = 250
)

// node is a point of a centre line, with the radius of the largest ball there that fits in the solid.
type node struct {
	at     geom.Vec3
	radius float64
}

// tree is the curve skeleton of a solid. Its root, node 0, is deep in the body, and parents come before children.
type tree struct {
	nodes    []node
	parents  []int
	branches []branch
}

// branch is the nodes from first to tip, which grow from the parent of the first. The furthest-reaching come first.
type branch struct{ first, tip int }

// trace finds the curve skeleton as in TEASAR (Sato and others, 2000): again and again it joins the furthest voxel
// that no branch accounts for to the tree, by a path that keeps to the middle.
func trace(s *solid) *tree {
	const offCentre = 0.25 // depth that a root gives up for each voxel from the centre of mass
	root, best := int32(0), math.Inf(-1)
	order := make([]int32, len(s.places))
	for i := range order {
		order[i] = int32(i)
		if score := float64(s.depth[i]) - offCentre*s.at(int32(i)).Dist(s.centre); score > best {
			root, best = int32(i), score
		}
	}
	before, lengths := centredPaths(s, root)
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(lengths[b], lengths[a]), cmp.Compare(a, b)) })

	t := &tree{nodes: []node{{s.at(root), float64(s.depth[root])}}, parents: []int{none}}
	nodeOf, covered := map[int32]int{root: 0}, make([]bool, len(order))
	for _, tip := range order {
		if covered[tip] || tip == root {
			continue
		}
		var path []int32
		parent, joined := 0, false
		for voxel := tip; !joined; {
			path, voxel = append(path, voxel), before[voxel]
			parent, joined = nodeOf[voxel]
		}
		t.branches = append(t.branches, branch{len(t.nodes), len(t.nodes) + len(path) - 1})
		last := geom.Vec3{X: math.Inf(1)}
		for _, voxel := range slices.Backward(path) {
			n := node{s.at(voxel), float64(s.depth[voxel])}
			t.nodes, t.parents = append(t.nodes, n), append(t.parents, parent)
			parent = len(t.nodes) - 1
			nodeOf[voxel], covered[voxel] = parent, true
			if n.at.Dist(last) > n.radius/3 {
				last = n.at
				s.eachWithin(n.at, coverScale*n.radius+coverMargin, func(v int32) { covered[v] = true })
			}
		}
		if len(t.branches) == maxBranches {
			break
		}
	}
	return t
}

// centredPaths returns the voxel before each on its way from the root, and the length of that way.
// A step costs more the nearer it is to the skin.
func centredPaths(s *solid, root int32) (before []int32, lengths []float32) {
	before, lengths = make([]int32, len(s.places)), make([]float32, len(s.places))
	costs := slices.Repeat([]float32{math.MaxFloat32}, len(s.places))
	var queue remesh.Queue[int32]
	costs[root] = 0
	for queue.Push(0, root); queue.Len() > 0; {
		cost, voxel := queue.Pop()
		if cost > costs[voxel] {
			continue
		}
		for _, step := range &s.steps {
			next := s.index[s.places[voxel]+step.offset]
			if next == none || costs[next] <= cost {
				continue
			}
			if total := cost + step.length/(s.depth[next]*s.depth[next]); total < costs[next] {
				costs[next], before[next], lengths[next] = total, voxel, lengths[voxel]+step.length
				queue.Push(total, next)
			}
		}
	}
	return before, lengths
}

// fork returns the last node that is on the way from the root to both a and b.
func (t *tree) fork(a, b int) int {
	for a != b {
		if a > b {
			a = t.parents[a]
		} else {
			b = t.parents[b]
		}
	}
	return a
}

// path returns the nodes from one to another, both included.
func (t *tree) path(from, to int) (line curve) {
	fork := t.fork(from, to)
	for ; from != fork; from = t.parents[from] {
		line = append(line, t.nodes[from])
	}
	line = append(line, t.nodes[fork])
	turn := len(line)
	for ; to != fork; to = t.parents[to] {
		line = append(line, t.nodes[to])
	}
	slices.Reverse(line[turn:])
	return line
}

// moved returns the tree taken through a transform that keeps its size.
func (t *tree) moved(frame geom.Transform) *tree {
	out := &tree{slices.Clone(t.nodes), t.parents, t.branches}
	for i, n := range t.nodes {
		out.nodes[i].at = frame.Apply(n.at)
	}
	return out
}
