package skylight

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// crossingSteps is the precision with which an edge's crossings are placed.
const crossingSteps = 126

// edge joins a node to the next along an axis. It holds the first and the last surface that cross it, or zeros. Each is one more
// than a place along the edge, times two. The first has one added if its back is to this node, and the last if its front is to the next.
type edge struct{ first, last uint8 }

func (e edge) open() bool { return e.last == 0 }

// The marks of a node.
const (
	// open has a bit for each axis on which the edge to the next node is clear.
	openX, openY, openZ = 1, 2, 4
	// outdoors has nothing above it, buried is inside something, and indoors lies between a floor and a ceiling.
	outdoors, buried, indoors = 8, 16, 32
)

// lattice is a grid of nodes, with Z changing first, and the surfaces that cross between them. Since only
// edges are blocked, a wall keeps the light out however thin it is.
type lattice struct {
	// frame takes a place in cells to the world.
	frame       geom.Transform
	size, steps [3]int
	edges       [][3]edge
	marks       []uint8
}

func newLattice(frame geom.Transform, cells geom.Vec3) *lattice {
	l := &lattice{frame: frame, size: [3]int{int(cells.X) + 2, int(cells.Y) + 2, int(cells.Z) + 2}}
	l.steps = [3]int{l.size[1] * l.size[2], l.size[2], 1}
	l.edges = make([][3]edge, l.size[0]*l.steps[0])
	l.marks = make([]uint8, len(l.edges))
	return l
}

// cut notes the edges that a triangle crosses. All that is above the lattice counts as crossing its top edges.
func (l *lattice) cut(a, b, c geom.Vec3, twoSided bool) {
	const overlap = 1e-7 // of a triangle, so that rounding leaves no gap between two
	parts := func(v geom.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }
	low, high := parts(a.Min(b).Min(c)), parts(a.Max(b).Max(c))
	from, ab, ac := parts(a), parts(b.Sub(a)), parts(c.Sub(a))
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		facing := ab[u]*ac[v] - ab[v]*ac[u]
		if facing == 0 || !geom.Finite(facing) {
			continue
		}
		lastU, lastV, scale := min(high[u], float64(l.size[u]-1)), min(high[v], float64(l.size[v]-1)), 1/facing
		for x := math.Ceil(max(low[u], 0)); x <= lastU; x++ {
			for y := math.Ceil(max(low[v], 0)); y <= lastV; y++ {
				dx, dy := x-from[u], y-from[v]
				if ofB, ofC := (dx*ac[v]-dy*ac[u])*scale, (ab[u]*dy-ab[v]*dx)*scale; ofB >= -overlap && ofC >= -overlap && ofB+ofC <= 1+overlap {
					l.cross(axis, int(x)*l.steps[u]+int(y)*l.steps[v], from[axis]+ab[axis]*ofB+ac[axis]*ofC, twoSided || facing < 0, twoSided || facing > 0)
				}
			}
		}
	}
}

// cross notes a surface at a place along a line of nodes, and whether it has a front towards either end.
func (l *lattice) cross(axis, line int, at float64, frontLow, frontHigh bool) {
	if top := float64(l.size[axis]); axis == 2 && at >= top {
		at = top - 1.0/crossingSteps
	} else if !(at >= 0 && at < top) {
		return
	}
	e, place := &l.edges[line+int(at)*l.steps[axis]][axis], 2*uint8(1+(at-math.Floor(at))*crossingSteps)
	first, last := place, place
	if !frontLow {
		first++
	}
	if frontHigh {
		last++
	}
	if e.open() || first < e.first {
		e.first = first
	}
	e.last = max(e.last, last)
}

// classify marks the nodes, and reports whether any is indoors.
func (l *lattice) classify() (found bool) {
	for i := range l.edges {
		for axis, e := range l.edges[i] {
			if e.open() {
				l.marks[i] |= 1 << axis
				continue
			}
			l.marks[i] |= e.first & 1 * buried
			if i/l.steps[axis]%l.size[axis]+1 < l.size[axis] {
				l.marks[i+l.steps[axis]] |= ^e.last & 1 * buried
			}
		}
	}
	for column := 0; column < len(l.marks); column += l.size[2] {
		marks, edges, under := l.marks[column:][:l.size[2]], l.edges[column:], uint8(outdoors)
		for z := range slices.Backward(marks) {
			if e := edges[z][2]; !e.open() {
				under = e.first & 1 * buried
			}
			marks[z] |= under
		}
		floored := false
		for z := range marks {
			if floored && marks[z]&(outdoors|buried) == 0 {
				marks[z], found = marks[z]|indoors, true
			}
			if e := edges[z][2]; !e.open() {
				floored = e.last&1 != 0
			}
		}
	}
	return found
}

// eachLine visits each line of nodes along an axis, with the index of its first.
func (l *lattice) eachLine(axis int, visit func(first int)) {
	for outer := 0; outer < len(l.marks); outer += l.steps[axis] * l.size[axis] {
		for inner := range l.steps[axis] {
			visit(outer + inner)
		}
	}
}
