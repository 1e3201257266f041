package bvh_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/bvh"
)

func TestQueriesFindWhatASearchOfEverythingDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	point := func(size float64) geom.Vec3 { return geom.V3(r.Float64(), r.Float64(), r.Float64()).Scale(size) }
	box := func() geom.Bounds {
		low := point(20)
		return geom.Bounds{Min: low, Max: low.Add(point(3))}
	}
	for _, spatial := range []bool{false, true} {
		tree, leaves, bounds := bvh.Tree[int]{Spatial: spatial}, map[int]bvh.Leaf{}, map[int]geom.Bounds{}
		for range 1500 {
			item := r.IntN(200)
			switch leaf, held := leaves[item]; {
			case !held:
				bounds[item] = box()
				leaves[item] = tree.Add(item, bounds[item])
			case r.IntN(3) == 0:
				tree.Remove(leaf)
				delete(leaves, item)
				delete(bounds, item)
			default:
				bounds[item] = box()
				tree.Move(leaf, bounds[item])
			}
			start, travel := box(), point(10).Sub(point(10)).Scale(float64(r.IntN(2)))
			found, shift := tree.QuerySwept(nil, start, travel), travel.Scale(r.Float64())
			for other, b := range bounds {
				if b.Overlaps(geom.Bounds{Min: start.Min.Add(shift), Max: start.Max.Add(shift)}) && !slices.Contains(found, other) {
					t.Fatalf("item %d was missed", other)
				}
			}
			swept := start.Union(geom.Bounds{Min: start.Min.Add(travel), Max: start.Max.Add(travel)}).Grow(3.5) // an item keeps bounds that still hold it
			for i, other := range found {
				if b, held := bounds[other]; !held || !b.Overlaps(swept) || slices.Contains(found[:i], other) {
					t.Fatalf("item %d is gone, far away or found twice", other)
				}
			}
		}
	}
}

func TestManyItemsAtOnePlaceAreAllFound(t *testing.T) {
	tree := bvh.Tree[int]{Spatial: true}
	for i := range 5000 {
		tree.Add(i, geom.Bounds{})
	}
	if found := tree.Query(nil, geom.Bounds{}); len(found) != 5000 {
		t.Errorf("found %d", len(found))
	}
}
