package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// scattered is one copy of a scattered prefab. Its boxes are worked out when they are needed.
type scattered struct {
	kind, place int32
	// first numbers its first box among all scattered ones, from 1.
	first int32
}

// name identifies a box for the life of the world. Scattered boxes are numbered parts of no
// entity, and part 0 of that is the terrain.
type name struct {
	ID   ecs.ID `cbor:"ID"`
	Part int32  `cbor:"Part"`
}

func (n name) number() uint64 { return uint64(n.ID)<<32 | uint64(uint32(n.Part)) }

// solid is one box that a search has found.
type solid struct {
	name
	box    collide.Box
	thing  *thing        // nil if it is scattered
	prefab *asset.Prefab // nil for a walker
	part   int
}

func (p *World) plantScatter() {
	first := int32(1)
	for kind, scatter := range p.world.Level.Scatter {
		if scatter.Prefab == nil || len(scatter.Prefab.Boxes) == 0 {
			continue
		}
		local := geom.NoBounds()
		for _, collider := range scatter.Prefab.Boxes {
			local = local.Union(collider.Box.Bounds())
		}
		for place, at := range scatter.Places {
			if bounds := local.Box().Transformed(at).Bounds().Grow(minHalf); sane(bounds.Min) && sane(bounds.Max) {
				p.scatter.Add(scattered{int32(kind), int32(place), first}, bounds)
				first += int32(len(scatter.Prefab.Boxes))
			}
		}
	}
	p.scatter.Tidy()
}

func (t *thing) solid(part int) solid {
	return solid{name{t.id, int32(part)}, t.boxes[part], t, t.prefab, part}
}

func (s *solid) layer() ecs.Layers {
	if s.thing == nil {
		return ecs.FixedLayer
	}
	return s.thing.layer
}

func (p *World) material(s *solid) string {
	if s.prefab != nil {
		return s.prefab.Boxes[s.part].Material
	}
	if walker := ecs.Walkers.Get(p.world, s.ID); walker != nil {
		return walker.Material
	}
	return ""
}

// search fills foundThings and foundScatter with what a box may meet as it moves, or where it stands.
func (p *World) search(start geom.Bounds, travel geom.Vec3, filter ecs.Filter) {
	p.foundThings, p.foundScatter = p.foundThings[:0], p.foundScatter[:0]
	if filter.Skip&ecs.FixedLayer == 0 {
		p.foundScatter = p.scatter.Along(p.foundScatter, start, travel)
		p.foundThings = p.fixed.Along(p.foundThings, start, travel)
	}
	if filter.Skip&ecs.LooseLayer == 0 {
		p.foundThings = p.loose.Along(p.foundThings, start, travel)
	}
	if filter.Skip&ecs.WalkerLayer == 0 {
		p.foundThings = p.upright.Along(p.foundThings, start, travel)
	}
	if filter.Ignore != [3]ecs.ID{} {
		p.foundThings = slices.DeleteFunc(p.foundThings, func(t *thing) bool { return slices.Contains(filter.Ignore[:], t.id) })
	}
}

// sortFound puts what a search found in an order that does not depend on the trees.
func (p *World) sortFound() {
	slices.SortFunc(p.foundScatter, func(a, b scattered) int { return cmp.Compare(a.first, b.first) })
	slices.SortFunc(p.foundThings, byID)
}

// appendScattered appends those of the scattered boxes found that overlap a region.
func (p *World) appendScattered(found []solid, region geom.Bounds) []solid {
	for _, s := range p.foundScatter {
		scatter := &p.world.Level.Scatter[s.kind]
		for part := range scatter.Prefab.Boxes {
			if box := placeBox(scatter.Prefab.Boxes[part].Box, scatter.Places[s.place]); box.Bounds().Overlaps(region) {
				found = append(found, solid{name{ecs.None, s.first + int32(part)}, box, nil, scatter.Prefab, part})
			}
		}
	}
	return found
}

func (p *World) appendFound(found []solid, region geom.Bounds) []solid {
	p.sortFound()
	found = p.appendScattered(found, region)
	for _, t := range p.foundThings {
		if !t.bounds.Overlaps(region) {
			continue
		}
		for part := range t.boxes {
			if len(t.boxes) == 1 || t.boxes[part].Bounds().Overlaps(region) {
				found = append(found, t.solid(part))
			}
		}
	}
	return found
}

// gather appends, in the order of their names, the boxes whose bounds overlap a region.
func (p *World) gather(found []solid, region geom.Bounds, filter ecs.Filter) []solid {
	if region.Min.Finite() && region.Max.Finite() {
		far := geom.V3(farthest, farthest, farthest)
		p.search(geom.Bounds{Min: region.Min.Max(far.Neg()), Max: region.Max.Min(far)}, geom.Vec3{}, filter)
		found = p.appendFound(found, region)
	}
	return found
}

// cast returns the first surface that a moving shape meets.
func (p *World) cast(c collide.Cast, filter ecs.Filter) (ecs.Hit, bool) {
	start := c.Bounds()
	if !sane(start.Min) || !sane(start.Max) || !sane(c.Travel) || c.Travel == (geom.Vec3{}) {
		return ecs.Hit{}, false
	}
	if filter.Skip&ecs.TerrainLayer == 0 {
		if impact, ok := collide.CastTerrain(&c, p.surface.terrain); ok {
			ground := p.terrainHit(impact.Point, impact.Normal, impact.Fraction*c.Travel.Len())
			c.Travel = c.Travel.Scale(impact.Fraction)
			if hit, ok := p.castBoxes(&c, filter); ok {
				return hit, true
			}
			return ground, true
		}
	}
	return p.castBoxes(&c, filter)
}

func (p *World) terrainHit(point, normal geom.Vec3, distance float64) ecs.Hit {
	material, _ := p.surface.at(point.XY())
	return ecs.Hit{Layer: ecs.TerrainLayer, Point: point, Normal: normal, Distance: distance, Material: material}
}

func (p *World) castBoxes(c *collide.Cast, filter ecs.Filter) (ecs.Hit, bool) {
	start := c.Bounds()
	p.search(start, c.Travel, filter)
	p.found = p.appendFound(p.found[:0], start.Union(geom.Bounds{Min: start.Min.Add(c.Travel), Max: start.Max.Add(c.Travel)}))
	var nearest *solid
	best := collide.Impact{Fraction: math.Inf(1)}
	for i := range p.found {
		if impact, ok := c.Meets(&p.found[i].box); ok && impact.Fraction < best.Fraction {
			nearest, best = &p.found[i], impact
		}
	}
	if nearest == nil {
		return ecs.Hit{}, false
	}
	return p.hit(nearest, best.Point, best.Normal, best.Fraction*c.Travel.Len()), true
}

func (p *World) hit(s *solid, point, normal geom.Vec3, distance float64) ecs.Hit {
	return ecs.Hit{ID: s.ID, Part: s.part, Layer: s.layer(), Point: point, Normal: normal, Distance: distance, Material: p.material(s)}
}

// Ray returns the first surface on the way from one point to another.
// It passes freely out of a box that it starts in, and up through the terrain.
func (p *World) Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool) {
	return p.cast(collide.Ray(from, to), filter)
}

// SweepSphere returns the first surface that a ball meets on its way.
// What it touches at the start is met at a distance of zero, unless the ball is leaving it.
func (p *World) SweepSphere(from, to geom.Vec3, radius float64, filter ecs.Filter) (ecs.Hit, bool) {
	c := collide.Ray(from, to)
	c.Radius = max(radius, 0)
	return p.cast(c, filter)
}

// SweepBox is [World.SweepSphere] for a box whose centre moves to a point.
func (p *World) SweepBox(box geom.Box, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool) {
	return p.cast(collide.Cast{Shape: collide.NewBox(box), IsBox: true, Travel: to.Sub(box.Centre)}, filter)
}

// Ground returns the highest surface straight below a point and within depth of it. It is quicker
// than a ray, and also finds terrain that lies above the point, at a negative distance.
func (p *World) Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool) {
	if !sane(from) || !(depth >= 0) {
		return ecs.Hit{}, false
	}
	depth = min(depth, farthest)
	triangle, height, over := p.surface.terrain.Locate(from.XY())
	if over = over && filter.Skip&ecs.TerrainLayer == 0 && from.Z-height <= depth; over {
		depth = from.Z - height
	}
	if depth > 0 {
		down := collide.Ray(from, from.XY().At(from.Z-depth))
		if hit, ok := p.castBoxes(&down, filter); ok {
			return hit, true
		}
	}
	if !over {
		return ecs.Hit{}, false
	}
	return p.terrainHit(from.XY().At(height), collide.UpNormal(p.surface.terrain.Corners(triangle)), depth), true
}

func (p *World) export(s *solid) ecs.Solid {
	awake := s.thing != nil && (s.thing.walker != nil || s.thing.body != nil && !s.thing.body.Asleep)
	return ecs.Solid{ID: s.ID, Part: s.part, Layer: s.layer(), Box: s.box.Geom(), Material: p.material(s), Awake: awake}
}

func (p *World) overlap(found []ecs.Solid, region geom.Bounds, filter ecs.Filter, keep func(*collide.Box) bool) []ecs.Solid {
	p.found = p.gather(p.found[:0], region, filter)
	for i := range p.found {
		if keep(&p.found[i].box) {
			found = append(found, p.export(&p.found[i]))
		}
	}
	return found
}

// Solids appends, in id order, the boxes whose bounds overlap a region. Terrain is no box.
func (p *World) Solids(found []ecs.Solid, region geom.Bounds, filter ecs.Filter) []ecs.Solid {
	return p.overlap(found, region, filter, func(*collide.Box) bool { return true })
}

// OverlapBox appends, in id order, the boxes that overlap a box.
func (p *World) OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid {
	shape := collide.NewBox(box)
	return p.overlap(found, shape.Bounds(), filter, func(b *collide.Box) bool { return collide.Gap(&shape, b) <= 0 })
}

// OverlapSphere appends, in id order, the boxes that overlap a ball.
func (p *World) OverlapSphere(found []ecs.Solid, centre geom.Vec3, radius float64, filter ecs.Filter) []ecs.Solid {
	region := geom.Bounds{Min: centre, Max: centre}.Grow(radius)
	return p.overlap(found, region, filter, func(b *collide.Box) bool { return b.Closest(centre).Dist(centre) <= radius })
}

// SolidsOf appends the boxes of one entity.
func (p *World) SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid {
	if t := p.things[id]; t != nil && t.present {
		for part := range t.boxes {
			s := t.solid(part)
			found = append(found, p.export(&s))
		}
	}
	return found
}
