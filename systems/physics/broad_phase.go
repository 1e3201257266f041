package physics

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/bvh"
)

// broadPhase finds the colliders and scattered scenery whose bounds overlap a region or a sweep.
// It keeps one BVH for each layer.
type broadPhase struct {
	colliders             map[ecs.ID]*collider
	fixed, loose, walkers bvh.Tree[*collider]
	scenery               []scenery
	scatter               bvh.Tree[scattered]
	forms                 formCache

	// foundColliders and foundScatter hold the result of the last query.
	foundColliders []*collider
	foundScatter   []scattered

	whole     []shape // scratch
	triangles []int32 // scratch
}

// scenery is a scattered prefab that is solid.
type scenery struct {
	geometry *asset.Shape
	parts    []part
	places   []geom.Transform
}

// scattered is one copy of some scenery. Its boxes are worked out when they are needed.
type scattered struct {
	kind, place int32
	// first numbers its first box among all scattered ones, from 1.
	first int32
}

func newBroadPhase(scatters []asset.Scatter) *broadPhase {
	bp := &broadPhase{colliders: map[ecs.ID]*collider{}, forms: formCache{}}
	for _, scatter := range scatters {
		if geometry := ecs.Colliders.In(scatter.Prefab); geometry != nil && len(geometry.Boxes) > 0 {
			bp.scenery = append(bp.scenery, scenery{geometry, bp.forms.partsOf(geometry, false), scatter.Places})
		}
	}
	bp.addScatter()
	return bp
}

func (bp *broadPhase) addScatter() {
	first := int32(1)
	for kind, scatter := range bp.scenery {
		local := geom.NoBounds()
		for _, part := range scatter.parts {
			local = local.Union(part.box.Bounds())
		}
		for place, at := range scatter.places {
			if bounds := local.Box().Transformed(at).Bounds().Grow(minHalf); inRange(bounds.Min) && inRange(bounds.Max) {
				bp.scatter.Add(scattered{int32(kind), int32(place), first}, bounds)
				first += int32(len(scatter.parts))
			}
		}
	}
	bp.scatter.Rebalance()
}

// clear forgets every collider, and keeps the scenery.
func (bp *broadPhase) clear() {
	clear(bp.colliders)
	bp.fixed, bp.loose, bp.walkers = bvh.Tree[*collider]{}, bvh.Tree[*collider]{}, bvh.Tree[*collider]{}
}

// add takes in a collider whose boxes are placed. One that is not solid stays out of the BVHs.
func (bp *broadPhase) add(c *collider, solid bool) {
	bp.colliders[c.id] = c
	if solid {
		bp.insert(c)
	}
}

func (bp *broadPhase) treeOf(c *collider) *bvh.Tree[*collider] {
	switch c.layer {
	case ecs.LooseLayer:
		return &bp.loose
	case ecs.WalkerLayer:
		return &bp.walkers
	default:
		return &bp.fixed
	}
}

func (bp *broadPhase) insert(c *collider) {
	if !c.inBroadPhase {
		c.leaf, c.inBroadPhase = bp.treeOf(c).Add(c, c.bounds), true
	}
}

// remove takes a collider out of its BVH.
func (bp *broadPhase) remove(c *collider) {
	if c.inBroadPhase {
		bp.treeOf(c).Remove(c.leaf)
		c.inBroadPhase = false
	}
}

// refit moves a collider's boxes, and its leaf in the BVH, to its transform.
func (bp *broadPhase) refit(c *collider) {
	c.updateBoxes()
	if c.inBroadPhase {
		bp.treeOf(c).Move(c.leaf, c.bounds)
	}
}

// query fills foundColliders and foundScatter with what a box may meet as it moves by travel, which may be zero.
func (bp *broadPhase) query(start geom.Bounds, travel geom.Vec3, filter ecs.Filter) {
	bp.foundColliders, bp.foundScatter = bp.foundColliders[:0], bp.foundScatter[:0]
	if filter.Skip&ecs.FixedLayer == 0 {
		bp.foundScatter = bp.scatter.QuerySwept(bp.foundScatter, start, travel)
		bp.foundColliders = bp.fixed.QuerySwept(bp.foundColliders, start, travel)
	}
	if filter.Skip&ecs.LooseLayer == 0 {
		bp.foundColliders = bp.loose.QuerySwept(bp.foundColliders, start, travel)
	}
	if filter.Skip&ecs.WalkerLayer == 0 {
		bp.foundColliders = bp.walkers.QuerySwept(bp.foundColliders, start, travel)
	}
	if filter.Ignore != [3]ecs.ID{} {
		bp.foundColliders = slices.DeleteFunc(bp.foundColliders, func(c *collider) bool { return slices.Contains(filter.Ignore[:], c.id) })
	}
}

// sortFound puts the result of a query in an order that does not depend on the history of the BVHs.
func (bp *broadPhase) sortFound() {
	slices.SortFunc(bp.foundScatter, func(a, b scattered) int { return cmp.Compare(a.first, b.first) })
	slices.SortFunc(bp.foundColliders, byID)
}

// appendScattered appends those of the scattered boxes found that overlap a region.
func (bp *broadPhase) appendScattered(found []shape, region geom.Bounds) []shape {
	for _, s := range bp.foundScatter {
		scatter := &bp.scenery[s.kind]
		for part := range scatter.parts {
			if box := scatter.parts[part].placed(scatter.places[s.place]); box.Bounds().Overlaps(region) {
				found = append(found, shape{shapeID{ecs.None, s.first + int32(part)}, box, nil, scatter.geometry, min(part, len(scatter.geometry.Boxes)-1)})
			}
		}
	}
	return found
}

func (bp *broadPhase) appendFound(found []shape, region geom.Bounds) []shape {
	bp.sortFound()
	found = bp.appendScattered(found, region)
	for _, c := range bp.foundColliders {
		if !c.bounds.Overlaps(region) {
			continue
		}
		for part := range c.boxes {
			if len(c.boxes) == 1 || c.boxes[part].Bounds().Overlaps(region) {
				found = append(found, c.shape(part))
			}
		}
	}
	return found
}

// overlapping appends, in the order of their ids, the convex shapes whose bounds overlap a region. A mesh gives its triangles.
func (bp *broadPhase) overlapping(found []shape, region geom.Bounds, filter ecs.Filter) []shape {
	if region.Min.Finite() && region.Max.Finite() {
		far := geom.V3(maxMagnitude, maxMagnitude, maxMagnitude)
		bp.query(geom.Bounds{Min: region.Min.Max(far.Neg()), Max: region.Max.Min(far)}, geom.Vec3{}, filter)
		bp.whole = bp.appendFound(bp.whole[:0], region)
		for i := range bp.whole {
			found = bp.appendConvex(found, &bp.whole[i], region)
		}
	}
	return found
}

func (bp *broadPhase) appendConvex(found []shape, s *shape, region geom.Bounds) []shape {
	if !s.box.IsMesh() {
		return append(found, *s)
	}
	bounds, one := s.box.Bounds(), *s
	bp.triangles = s.box.Triangles(bp.triangles[:0], geom.Bounds{Min: region.Min.Max(bounds.Min), Max: region.Max.Min(bounds.Max)}, geom.Vec3{})
	for _, i := range bp.triangles {
		one.box = s.box.Triangle(i)
		if one.box.Bounds().Overlaps(region) {
			found = append(found, one)
		}
	}
	return found
}
