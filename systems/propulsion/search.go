package propulsion

import (
	"container/heap"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxNodes is the most cells that a search looks at, and nodesPerTick how many of them it takes in one tick.
	maxNodes, nodesPerTick = 8000, 60
	// greed weighs the distance left against that already gone. Above 1 it finds a way sooner, if not the shortest.
	greed = 1.6
)

// search is an A* search of a square grid that can be spread over ticks, and saved part of the way through.
type search struct {
	// Origin is the middle of the first cell, Cell the side of each, and Goal where it is making for.
	Origin geom.Vec2 `cbor:"Origin"`
	Cell   float64   `cbor:"Cell"`
	Goal   geom.Vec2 `cbor:"Goal"`
	// Nodes is empty when there is no search.
	Nodes []node `cbor:"Nodes"`

	index map[[2]int32]int32 `cbor:"-"`
	open  []int32            `cbor:"-"`
}

type node struct {
	At [2]int32 `cbor:"At"`
	// Parent indexes an earlier node, and Cost is the cells gone to get here.
	Parent int32   `cbor:"Parent"`
	Cost   float64 `cbor:"Cost"`
	// Closed is set once it has been expanded, or found to be shut.
	Closed bool `cbor:"Closed"`
	Shut   bool `cbor:"Shut"`
}

func newSearch(from, goal geom.Vec2, cell float64) search {
	s := search{Origin: from, Cell: cell, Goal: goal, Nodes: []node{{}}}
	s.restore()
	return s
}

// restore rebuilds what is not saved. It drops a search whose nodes do not lead back to its start.
func (s *search) restore() {
	s.index, s.open = make(map[[2]int32]int32, len(s.Nodes)), nil
	for i, n := range s.Nodes {
		if i > 0 && (n.Parent < 0 || int(n.Parent) >= i) {
			*s = search{}
			return
		}
		s.index[n.At] = int32(i)
		if !n.Closed {
			s.open = append(s.open, int32(i))
		}
	}
	heap.Init((*frontier)(s))
}

func (s *search) place(i int32) geom.Vec2 {
	return s.Origin.Add(geom.V2(float64(s.Nodes[i].At[0]), float64(s.Nodes[i].At[1])).Scale(s.Cell))
}

// frontier is a search's open nodes as a heap. No two rank alike, so the order in which they come out does not depend on its history.
type frontier search

func (f *frontier) rank(i int32) float64 {
	return f.Nodes[i].Cost + greed*(*search)(f).place(i).Dist(f.Goal)/f.Cell
}

func (f *frontier) Len() int { return len(f.open) }

func (f *frontier) Less(i, j int) bool {
	a, b := f.rank(f.open[i]), f.rank(f.open[j])
	return a < b || a == b && f.open[i] < f.open[j]
}

func (f *frontier) Swap(i, j int) { f.open[i], f.open[j] = f.open[j], f.open[i] }

func (f *frontier) Push(x any) {
	if i, ok := x.(int32); ok {
		f.open = append(f.open, i)
	}
}

func (f *frontier) Pop() any {
	last := f.open[len(f.open)-1]
	f.open = f.open[:len(f.open)-1]
	return last
}

// advance does a tick's work. Once it is done it returns the way to the goal or, if there is none, to the cell nearest to that.
func (s *search) advance(passable func(geom.Vec2) bool) (corners []geom.Vec2, found, done bool) {
	for range nodesPerTick {
		if len(s.open) == 0 || len(s.Nodes) >= maxNodes {
			return s.finish(s.nearest()), false, true
		}
		i := s.open[0]
		heap.Pop((*frontier)(s))
		n := &s.Nodes[i]
		n.Closed, n.Shut = true, i > 0 && !passable(s.place(i))
		if n.Shut {
			continue
		}
		if s.place(i).Dist(s.Goal) <= s.Cell {
			return s.finish(i), true, true
		}
		s.expand(i)
	}
	return nil, false, false
}

func (s *search) expand(from int32) {
	for _, step := range [...][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		at := [2]int32{s.Nodes[from].At[0] + step[0], s.Nodes[from].At[1] + step[1]}
		if _, seen := s.index[at]; !seen {
			s.index[at] = int32(len(s.Nodes))
			s.Nodes = append(s.Nodes, node{At: at, Parent: from, Cost: s.Nodes[from].Cost + math.Hypot(float64(step[0]), float64(step[1]))})
			heap.Push((*frontier)(s), s.index[at])
		}
	}
}

// nearest returns the node reached that is nearest to the goal.
func (s *search) nearest() (best int32) {
	for i, n := range s.Nodes {
		if n.Closed && !n.Shut && s.place(int32(i)).Dist(s.Goal) < s.place(best).Dist(s.Goal) {
			best = int32(i)
		}
	}
	return best
}

// finish ends the search, and returns the places on the way to a node.
func (s *search) finish(last int32) []geom.Vec2 {
	corners := []geom.Vec2{s.place(last)}
	for i := s.Nodes[last].Parent; last > 0 && i > 0; i = s.Nodes[i].Parent {
		corners = append(corners, s.place(i))
	}
	slices.Reverse(corners)
	*s = search{}
	return corners
}
