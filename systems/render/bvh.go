package render

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

// bvhLeafSize is the most instances in a leaf of the BVH.
const bvhLeafSize = kernel.Lanes

// A sort key holds an instance's kind, then its Morton code, then its index.
const (
	kindBits, coordinateBits, indexBits = 10, 13, 28
	kindShift                           = 2*coordinateBits + indexBits
	// rangeKinds are the first kinds, each for four times the range of the last. The rest are each for one model that stands in groves.
	rangeKinds = 16
)

// bvhNode is a node in the BVH. An inner node's first child follows it.
type bvhNode struct {
	bounds     geom.Bounds
	reach      float32 // the greatest of its instances'
	solidArea  float32 // likewise
	first, end int32   // its range of members
	second     int32   // its second child, or zero for a leaf
	grove      *grove
}

// bvhBuilder holds the members' sorted keys, and the mesh of each kind of grove.
type bvhBuilder struct {
	*staticInstances
	keys   []uint64
	groves []*mesh.Mesh
}

// buildBVH puts instances of a kind together, and among those the near together. A branch of grass is then
// dropped long before a branch of trees is.
func (s *staticInstances) buildBVH() {
	whole := geom.NoBounds()
	for _, i := range s.members {
		whole = whole.Include(s.all[i].bounds.Centre())
	}
	scale := (1<<coordinateBits - 1) / max(whole.Size().X, whole.Size().Y, 1)
	b, kinds := bvhBuilder{s, make([]uint64, len(s.members)), make([]*mesh.Mesh, rangeKinds)}, map[*mesh.Model]uint64{}
	for k, i := range s.members {
		in := &s.all[i]
		key := uint64(geom.Clamp(math.Log2(float64(in.reach)+1)/2, 0, rangeKinds-1))
		if card := in.billboard(); card != nil && len(b.groves) < 1<<kindBits {
			if kinds[in.model] == 0 {
				kinds[in.model], b.groves = uint64(len(b.groves)), append(b.groves, eightfold(card))
			}
			key = kinds[in.model]
		}
		at := in.bounds.Centre().Sub(whole.Min).Scale(scale)
		for bit := coordinateBits - 1; bit >= 0; bit-- {
			key = key<<2 | uint64(at.X)>>bit&1<<1 | uint64(at.Y)>>bit&1
		}
		b.keys[k] = key<<indexBits | uint64(i)
	}
	slices.Sort(b.keys)
	for k, key := range b.keys {
		s.members[k] = int32(key & (1<<indexBits - 1))
	}
	b.build(0, int32(len(s.members)))
}

// middle returns where to split some members: between kinds while there are several, and then so as to fill the leaves.
// It returns first if they make one leaf.
func (b *bvhBuilder) middle(first, end int32) int32 {
	keys := b.keys[first:end]
	if keys[0]>>kindShift == keys[len(keys)-1]>>kindShift {
		return first + (end-first+bvhLeafSize-1)/bvhLeafSize/2*bvhLeafSize
	}
	kind := max(keys[len(keys)/2]>>kindShift, keys[0]>>kindShift+1)
	before, _ := slices.BinarySearch(keys, kind<<kindShift)
	return first + int32(before)
}

func (b *bvhBuilder) build(first, end int32) int32 {
	index := int32(len(b.nodes))
	node := bvhNode{bounds: geom.NoBounds(), first: first, end: end}
	b.nodes = append(b.nodes, node)
	if middle := b.middle(first, end); middle > first {
		b.build(first, middle)
		node.second = b.build(middle, end)
		one, other := &b.nodes[index+1], &b.nodes[node.second]
		node.bounds, node.reach = one.bounds.Union(other.bounds), max(one.reach, other.reach)
		node.solidArea = max(one.solidArea, other.solidArea)
	} else {
		for _, i := range b.members[first:end] {
			in := &b.all[i]
			node.bounds, node.reach = node.bounds.Union(in.bounds), max(node.reach, in.reach)
			node.solidArea = max(node.solidArea, float32(solidArea(in.model, in.drawing, in.transform.Scale)))
		}
		if eight := b.groves[b.keys[first]>>kindShift]; eight != nil {
			node.grove = newGrove(b.all, b.members[first:end], eight)
		}
	}
	b.nodes[index] = node
	return index
}

// branch returns the node that a path of some levels leads to, a bit for each. A leaf that is met
// sooner belongs to the first of the paths through it.
func (s *staticInstances) branch(path, levels int) (index int32, ok bool) {
	if len(s.nodes) == 0 {
		return 0, false
	}
	for ; levels > 0 && s.nodes[index].second != 0; path, levels = path>>1, levels-1 {
		if path&1 == 0 {
			index++
		} else {
			index = s.nodes[index].second
		}
	}
	return index, path == 0
}
