// Package bvh is a bounding volume hierarchy, for finding what lies in a region or along a ray.
//
// Its shape depends on its history, so it may report items in any order, and some that are only
// near. A caller that must be repeatable tests each item exactly and sorts what is left.
package bvh

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxPending is how many new items are searched one by one before the tree is rebuilt.
	maxPending = 16
	// fatMargin is how far, in metres, an item that has moved may move again without changing the tree.
	fatMargin = 0.25
	// rounding widens bounds by this share of their distance from the origin, to cover their storage as float32.
	rounding = 1e-6

	none = -1
)

// Leaf names an item for as long as it is in the tree.
type Leaf int32

// Tree holds items by their bounds. Its zero value is empty. Moving an item refits the nodes
// above it, and a query rebuilds the whole when that has happened about once for each item.
type Tree[T any] struct {
	// Spatial sorts items by height too. Leave it unset for things that are spread over the ground.
	Spatial bool

	leaves  []leaf[T]
	free    []Leaf
	pending []Leaf
	nodes   []node // the root is first
	keys    []uint64
	changes int
}

type leaf[T any] struct {
	item   T
	bounds aabb
	node   int32 // none while it is pending or free
	live   bool
}

// node is followed at once by its first child. Without a second child, it holds a leaf.
type node struct {
	bounds aabb
	parent int32
	second int32
	leaf   Leaf
}

type aabb struct{ low, high geom.Vec3f }

func aabbOf(b geom.Bounds) aabb {
	far := b.Min.Abs().Max(b.Max.Abs()).Scale(rounding)
	return aabb{b.Min.Sub(far).F32(), b.Max.Add(far).F32()}
}

func (a *aabb) overlaps(b *aabb) bool {
	return a.low.X <= b.high.X && b.low.X <= a.high.X && a.low.Y <= b.high.Y && b.low.Y <= a.high.Y &&
		a.low.Z <= b.high.Z && b.low.Z <= a.high.Z
}

func (a *aabb) union(b *aabb) aabb {
	return aabb{
		geom.Vec3f{X: min(a.low.X, b.low.X), Y: min(a.low.Y, b.low.Y), Z: min(a.low.Z, b.low.Z)},
		geom.Vec3f{X: max(a.high.X, b.high.X), Y: max(a.high.Y, b.high.Y), Z: max(a.high.Z, b.high.Z)},
	}
}

// Grow makes room for more items.
func (t *Tree[T]) Grow(count int) {
	t.leaves, t.pending, t.keys = slices.Grow(t.leaves, count), slices.Grow(t.pending, count), slices.Grow(t.keys, count)
}

// Add puts an item in the tree.
func (t *Tree[T]) Add(item T, bounds geom.Bounds) Leaf {
	at := Leaf(len(t.leaves))
	if last := len(t.free) - 1; last >= 0 {
		at, t.free = t.free[last], t.free[:last]
	} else {
		t.leaves = append(t.leaves, leaf[T]{})
	}
	t.leaves[at] = leaf[T]{item: item, bounds: aabbOf(bounds), node: none, live: true}
	t.pending = append(t.pending, at)
	return at
}

// Remove takes an item out.
func (t *Tree[T]) Remove(at Leaf) {
	if n := t.leaves[at].node; n == none {
		t.pending = slices.DeleteFunc(t.pending, func(l Leaf) bool { return l == at })
	} else {
		t.nodes[n].leaf = none
		t.changes++
	}
	t.leaves[at] = leaf[T]{node: none}
	t.free = append(t.free, at)
}

// Move gives an item new bounds.
func (t *Tree[T]) Move(at Leaf, bounds geom.Bounds) {
	l, exact := &t.leaves[at], aabbOf(bounds)
	if l.bounds.union(&exact) == l.bounds {
		return
	}
	l.bounds = aabbOf(bounds.Grow(fatMargin))
	if l.node == none {
		return
	}
	t.changes++
	t.nodes[l.node].bounds = l.bounds
	for n := t.nodes[l.node].parent; n != none; n = t.nodes[n].parent {
		fitted := t.nodes[n+1].bounds.union(&t.nodes[t.nodes[n].second].bounds)
		if fitted == t.nodes[n].bounds {
			break
		}
		t.nodes[n].bounds = fitted
	}
}

// Rebalance rebuilds the tree if it is due. Queries do so by themselves.
func (t *Tree[T]) Rebalance() {
	if len(t.pending) <= maxPending && t.changes <= maxPending+len(t.leaves) {
		return
	}
	all := geom.NoBounds()
	for i := range t.leaves {
		if l := &t.leaves[i]; l.live {
			all = all.Include(l.bounds.centre())
		}
	}
	// Sorting along a Z-order (Morton) curve brings neighbours together.
	code, scale := planarCode, (1<<planarBits-1)/max(all.Size().X, all.Size().Y, 1)
	if t.Spatial {
		code, scale = spatialCode, (1<<spatialBits-1)/max(all.Size().X, all.Size().Y, all.Size().Z, rounding)
	}
	t.keys = t.keys[:0]
	for i := range t.leaves {
		if l := &t.leaves[i]; l.live {
			cell := l.bounds.centre().Sub(all.Min).Scale(scale)
			t.keys = append(t.keys, code(cell)<<32|uint64(i))
		}
	}
	slices.Sort(t.keys)
	t.nodes, t.pending, t.changes = slices.Grow(t.nodes[:0], 2*len(t.keys)), nil, 0
	if len(t.keys) > 0 {
		t.build(t.keys, none)
	}
}

func (a *aabb) centre() geom.Vec3 { return a.low.F64().Lerp(a.high.F64(), 0.5) }

// planarBits and spatialBits are the bits that each axis has in a Morton code of two and of three axes.
const planarBits, spatialBits = 16, 10

func planarCode(cell geom.Vec3) uint64 { return mortonBits(cell.X) | mortonBits(cell.Y)<<1 }

func spatialCode(cell geom.Vec3) (code uint64) {
	for axis, along := range [...]float64{cell.X, cell.Y, cell.Z} {
		v := uint64(along) & (1<<spatialBits - 1)
		v = (v | v<<16) & 0x030000ff
		v = (v | v<<8) & 0x0300f00f
		v = (v | v<<4) & 0x030c30c3
		code |= (v | v<<2) & 0x09249249 << axis
	}
	return code
}

// mortonBits puts a zero bit between each two of a 16-bit number.
func mortonBits(cell float64) uint64 {
	v := uint64(cell) & 0xffff
	v = (v | v<<8) & 0x00ff00ff
	v = (v | v<<4) & 0x0f0f0f0f
	v = (v | v<<2) & 0x33333333
	return (v | v<<1) & 0x55555555
}

// build adds the nodes for a run of sorted keys and returns the first.
func (t *Tree[T]) build(keys []uint64, parent int32) int32 {
	n := int32(len(t.nodes))
	t.nodes = append(t.nodes, node{parent: parent, second: none, leaf: none})
	if len(keys) == 1 {
		at := Leaf(uint32(keys[0]))
		t.leaves[at].node = n
		t.nodes[n].leaf, t.nodes[n].bounds = at, t.leaves[at].bounds
		return n
	}
	bit := uint64(1) << (bits.Len64(keys[0]^keys[len(keys)-1]) - 1)
	half := sort.Search(len(keys), func(i int) bool { return keys[i]&bit != 0 })
	t.build(keys[:half], n)
	second := t.build(keys[half:], n)
	t.nodes[n].second, t.nodes[n].bounds = second, t.nodes[n+1].bounds.union(&t.nodes[second].bounds)
	return n
}

// maxDepth bounds the depth of the tree, as each level splits on another bit of the keys.
const maxDepth = 64

// Query appends the items whose bounds overlap a region.
func (t *Tree[T]) Query(found []T, region geom.Bounds) []T {
	return t.QuerySwept(found, region, geom.Vec3{})
}

// QuerySwept appends the items whose bounds a box meets as it moves by travel.
func (t *Tree[T]) QuerySwept(found []T, start geom.Bounds, travel geom.Vec3) []T {
	if len(t.leaves) == 0 {
		return found
	}
	t.Rebalance()
	path := newSweep(start, travel)
	for _, at := range t.pending {
		if l := &t.leaves[at]; path.bounds.overlaps(&l.bounds) && (path.straight || path.passes(&l.bounds)) {
			found = append(found, l.item)
		}
	}
	var stack [maxDepth]int32
	for top := min(len(t.nodes), 1); top > 0; {
		top--
		for i := stack[top]; path.bounds.overlaps(&t.nodes[i].bounds); i++ {
			n := &t.nodes[i]
			if !path.straight && !path.passes(&n.bounds) {
				break
			}
			if n.second == none {
				if n.leaf != none {
					found = append(found, t.leaves[n.leaf].item)
				}
				break
			}
			stack[top] = n.second
			top++
		}
	}
	return found
}

// sweep is the space that a moving box sweeps.
type sweep struct {
	bounds aabb
	// straight is set if it runs along an axis or stands still, so that it fills its bounds.
	straight             bool
	centre, half, travel geom.Vec3
}

func newSweep(start geom.Bounds, travel geom.Vec3) sweep {
	if travel == (geom.Vec3{}) {
		return sweep{bounds: aabbOf(start), straight: true}
	}
	end := geom.Bounds{Min: start.Min.Add(travel), Max: start.Max.Add(travel)}
	return sweep{aabbOf(start.Union(end)), travel.X == 0 && travel.Y == 0, start.Centre(), start.Size().Scale(0.5), travel}
}

// passes looks for a gap at right angles to both the travel and an axis, and reports finding none.
func (p *sweep) passes(b *aabb) bool {
	half := b.high.F64().Sub(b.low.F64()).Scale(0.5).Add(p.half)
	miss, d := b.centre().Sub(p.centre).Cross(p.travel).Abs(), p.travel.Abs()
	return miss.Z <= half.X*d.Y+half.Y*d.X && miss.X <= half.Y*d.Z+half.Z*d.Y && miss.Y <= half.X*d.Z+half.Z*d.X
}
