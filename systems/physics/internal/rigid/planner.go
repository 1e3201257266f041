package rigid

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
)

const (
	// maxRefinement is the most times [Substeps] that an island takes. At 8, a body bears 1,000 times its mass.
	maxRefinement = 8
	// islandBudget bounds an island's manifolds times its refinement, so that a big heap costs no more than it must.
	islandBudget = 512
	// maxSag is how far, in metres, a load may press a body into its support before its island is refined.
	maxSag = 0.002
	// maxStackSag is the same for all the layers of a stack together.
	maxStackSag = 0.003
	// bucklingMargin is how many times stiffer a stack is made than one that would just buckle.
	bucklingMargin = 4
	// minSupportZ is the least upward part of a contact's normal for it to bear weight.
	minSupportZ = 0.5
	// unitSag is how far, in metres, a body sinks under its own weight without refinement.
	unitSag = ecs.Gravity / (2 * math.Pi * stiffHertz * 2 * math.Pi * stiffHertz)
)

// planner decides how many substeps each island takes.
//
// A contact is a spring whose stiffness goes by the lighter body's mass and the square of the number of substeps.
// So a light body gives under a heavy one, and a slender stack buckles as a column does. The planner passes
// weight down each island to see that coming. It keeps nothing between ticks.
type planner struct {
	nodes    []node // by body
	supports []support
}

// node is a body's place in its island.
type node struct {
	parent int // in a union-find
	// manifolds and stiffness are kept at an island's root: its count of the one, and how many times stiffer it must be.
	manifolds int
	stiffness float64
	// refinement is that of its island, or zero if it is static or kinematic.
	refinement int
	// load is the mass that rests on it. Height and layers are those of the tallest stack that does.
	load, height float64
	layers       int
	// feet is the number of manifolds that it rests on.
	feet int
}

// support is a manifold by which one body rests on another.
type support struct {
	upper, lower int
	height       float64 // of the upper's centre
}

// refinementOf returns that of the island of a constraint between two bodies.
func (pl *planner) refinementOf(a, b int) int {
	return max(1, pl.nodes[a].refinement, pl.nodes[b].refinement)
}

func (pl *planner) plan(s *Solver) {
	pl.findIslands(s)
	pl.findSupports(s)
	for _, rest := range pl.supports {
		pl.passDown(s, rest)
	}
	for i := range pl.nodes {
		if n := &pl.nodes[i]; n.load > 0 {
			root := pl.root(i)
			root.stiffness = max(root.stiffness, n.stiffnessNeeded(&s.Bodies[i]))
		}
	}
	for i := range pl.nodes {
		if s.Bodies[i].InverseMass == 0 {
			continue
		}
		pl.nodes[i].refinement = 1
		if root := pl.root(i); root.stiffness > 1 {
			pl.nodes[i].refinement = int(min(math.Ceil(math.Sqrt(root.stiffness)), maxRefinement, float64(islandBudget/root.manifolds)))
		}
	}
}

func (pl *planner) root(body int) *node {
	for pl.nodes[body].parent != body {
		n := &pl.nodes[body]
		n.parent = pl.nodes[n.parent].parent
		body = n.parent
	}
	return &pl.nodes[body]
}

func (pl *planner) findIslands(s *Solver) {
	pl.nodes = pl.nodes[:0]
	for i := range s.Bodies {
		pl.nodes = append(pl.nodes, node{parent: i})
	}
	join := func(a, b int) {
		if s.Bodies[a].InverseMass != 0 && s.Bodies[b].InverseMass != 0 {
			pl.root(a).parent = pl.root(b).parent
		}
	}
	for i := range s.manifolds {
		join(s.manifolds[i].a, s.manifolds[i].b)
	}
	for i := range s.Rows {
		join(int(s.Rows[i].a), int(s.Rows[i].b))
	}
	for i := range s.manifolds {
		pl.root(s.moverOf(&s.manifolds[i])).manifolds++
	}
}

// moverOf returns a body of a manifold that contacts can move, if either is one.
func (s *Solver) moverOf(p *manifold) int {
	if s.Bodies[p.a].InverseMass != 0 {
		return p.a
	}
	return p.b
}

// findSupports lists, from the top down, what rests on what in the islands that are small enough to refine.
func (pl *planner) findSupports(s *Solver) {
	pl.supports = pl.supports[:0]
	for i := range s.manifolds {
		p := &s.manifolds[i]
		if p.first == p.end || 2*pl.root(s.moverOf(p)).manifolds > islandBudget {
			continue
		}
		upper, lower, up := p.a, p.b, s.Contacts[p.first].normal.Z
		if up < 0 {
			upper, lower = lower, upper
		}
		if math.Abs(up) < minSupportZ || s.Bodies[upper].InverseMass == 0 {
			continue
		}
		pl.nodes[upper].feet++
		if s.Bodies[lower].InverseMass != 0 {
			pl.supports = append(pl.supports, support{upper, lower, s.Bodies[upper].Centre.Z})
		}
	}
	slices.SortStableFunc(pl.supports, func(a, b support) int { return cmp.Compare(b.height, a.height) })
}

// passDown gives a lower body its share of what an upper one weighs and bears.
func (pl *planner) passDown(s *Solver, rest support) {
	upper, lower := &pl.nodes[rest.upper], &pl.nodes[rest.lower]
	lower.load += (upper.load + 1/s.Bodies[rest.upper].InverseMass) / float64(upper.feet)
	lower.height = max(lower.height, upper.height+rest.height-s.Bodies[rest.lower].Centre.Z)
	lower.layers = max(lower.layers, upper.layers+1)
}

// stiffnessNeeded returns how many times stiffer than usual a body's contacts must be to bear its load.
func (n *node) stiffnessNeeded(b *Body) float64 {
	// Greenhill's limit for a column under its own weight is 7.84, and half a cube's width, squared,
	// is 1.5 times the square of its radius of gyration.
	const column = 7.84 * 1.5
	sag := n.load * b.InverseMass * unitSag
	slenderness := max(b.InverseInertia.X.X, b.InverseInertia.Y.Y) / b.InverseMass // one over that square
	return max(sag/maxSag, sag*float64(n.layers)/2/maxStackSag, bucklingMargin*sag*n.height*float64(n.layers)*slenderness/column)
}
