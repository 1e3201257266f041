package navmesh

import (
	"container/heap"
	"slices"
)

// maxDrops is the most drops that a search keeps in reserve.
const maxDrops = 256

// patchKey names a patch, or the part of one that begins at a cell.
type patchKey struct {
	_      struct{} `cbor:",toarray"`
	X, Y   int32
	Number uint16
}

// node is a patch that a search has reached.
type node struct {
	_     struct{} `cbor:",toarray"`
	Patch patchKey
	// It left its parent's patch at Exit and came into this one at At. A leap or a drop goes by way of TakeOff.
	Exit, TakeOff, At spot
	Move              Move
	// Parent is -1 at the start.
	Parent int32
	Cost   float32
	// Wet is set in deep water, and Closed once its neighbours have been tried.
	Wet, Closed bool
}

// frontier is the state of A*.
type frontier struct {
	Nodes []node  `cbor:"Nodes"`
	Open  openSet `cbor:"Open"`
	// Drops lead to where the body could not get back from. They wait until all else has been tried.
	Drops []node `cbor:"Drops"`
	// Expanded counts the patches that have been tried, and Area their square metres.
	Expanded int     `cbor:"Expanded"`
	Area     float64 `cbor:"Area"`

	index map[patchKey]int32 `cbor:"-"`
}

func (f *frontier) valid() bool {
	orphan := func(n node) bool { return n.Parent < -1 || int(n.Parent) >= len(f.Nodes) }
	return !slices.ContainsFunc(f.Nodes, orphan) && !slices.ContainsFunc(f.Drops, orphan) &&
		!slices.ContainsFunc(f.Open, func(o openNode) bool { return o.Node < 0 || int(o.Node) >= len(f.Nodes) })
}

func (f *frontier) find(key patchKey) (int32, bool) {
	if f.index == nil {
		f.index = make(map[patchKey]int32, len(f.Nodes))
		for i, n := range f.Nodes {
			f.index[n.Patch] = int32(i)
		}
	}
	i, known := f.index[key]
	return i, known
}

// relax takes a way into a patch, unless it knows one that is as short. The rest of the way is expected to cost ahead.
func (f *frontier) relax(n node, ahead float64) {
	i, known := f.find(n.Patch)
	switch {
	case !known:
		i = int32(len(f.Nodes))
		f.Nodes, f.index[n.Patch] = append(f.Nodes, n), i
	case f.Nodes[i].Closed || f.Nodes[i].Cost <= n.Cost:
		return
	default:
		f.Nodes[i] = n
	}
	f.Open.add(openNode{Node: i, Estimate: n.Cost + float32(ahead)})
}

func (f *frontier) openDrops() {
	for _, n := range f.Drops {
		f.relax(n, 0)
	}
	f.Drops = nil
}

// openNode is a node that has yet to be expanded, with the length expected of a path through it.
type openNode struct {
	_        struct{} `cbor:",toarray"`
	Node     int32
	Estimate float32
}

// openSet is a heap of open nodes. It grows and shrinks itself, as heap.Push and heap.Pop would allocate.
type openSet []openNode

func (o *openSet) Len() int           { return len(*o) }
func (o *openSet) Less(i, j int) bool { return (*o)[i].Estimate < (*o)[j].Estimate }
func (o *openSet) Swap(i, j int)      { (*o)[i], (*o)[j] = (*o)[j], (*o)[i] }
func (o *openSet) Push(any)           {}
func (o *openSet) Pop() any           { return nil }

func (o *openSet) add(n openNode) {
	*o = append(*o, n)
	heap.Fix(o, len(*o)-1)
}

func (o *openSet) take() openNode {
	first, last := (*o)[0], len(*o)-1
	(*o)[0], *o = (*o)[last], (*o)[:last]
	if last > 0 {
		heap.Fix(o, 0)
	}
	return first
}
