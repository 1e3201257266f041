package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// Ray returns the first surface on the way from one point to another.
// It passes freely out of a box that it starts in, and up through the terrain.
func (p *World) Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool) {
	return p.rays.cast(collide.Ray(from, to), filter)
}

// SweepSphere returns the first surface that a ball meets on its way.
// What it touches at the start is met at a distance of zero, unless the ball is leaving it.
func (p *World) SweepSphere(from, to geom.Vec3, radius float64, filter ecs.Filter) (ecs.Hit, bool) {
	c := collide.Ray(from, to)
	c.Radius = max(radius, 0)
	return p.rays.cast(c, filter)
}

// SweepBox is [World.SweepSphere] for a box whose centre moves to a point.
func (p *World) SweepBox(box geom.Box, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool) {
	return p.rays.cast(collide.Cast{Shape: collide.NewBox(box), IsBox: true, Travel: to.Sub(box.Centre)}, filter)
}

// Ground returns the highest surface straight below a point and within depth of it. It is quicker
// than a ray, and also finds terrain that lies above the point, at a negative distance, unless that is the roof of a cave.
func (p *World) Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool) {
	if !inRange(from) || !(depth >= 0) {
		return ecs.Hit{}, false
	}
	depth = min(depth, maxMagnitude)
	triangle, height, over := p.surface.terrain.Locate(from.XY())
	over = over && filter.Skip&ecs.TerrainLayer == 0 && from.Z-height <= depth && !p.surface.terrain.InHole(from.XY()) && !p.rays.isUnderground(from)
	if over {
		depth = from.Z - height
	}
	if depth > 0 {
		down := collide.Ray(from, from.XY().At(from.Z-depth))
		if hit, ok := p.rays.castBoxes(&down, filter); ok {
			return hit, true
		}
	}
	if !over {
		return ecs.Hit{}, false
	}
	return p.surface.hit(from.XY().At(height), collide.UpNormal(p.surface.terrain.Corners(triangle)), depth), true
}

// Solids appends, in id order, the solids whose bounds overlap a region: each triangle of a mesh is one, and the terrain is none.
func (p *World) Solids(found []ecs.Solid, region geom.Bounds, filter ecs.Filter) []ecs.Solid {
	return p.rays.overlap(found, region, filter, func(*collide.Box) bool { return true })
}

// OverlapBox appends, in id order, the solids that overlap a box.
func (p *World) OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid {
	shape := collide.NewBox(box)
	return p.rays.overlap(found, shape.Bounds(), filter, func(b *collide.Box) bool { return collide.Separation(&shape, b) <= 0 })
}

// OverlapSphere appends, in id order, the solids that overlap a ball.
func (p *World) OverlapSphere(found []ecs.Solid, centre geom.Vec3, radius float64, filter ecs.Filter) []ecs.Solid {
	region := geom.Bounds{Min: centre, Max: centre}.Grow(radius)
	return p.rays.overlap(found, region, filter, func(b *collide.Box) bool { return b.Closest(centre).Dist(centre) <= radius })
}

// SolidsOf appends the solids of one entity. A whole mesh is one.
func (p *World) SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid {
	for _, c := range p.collidersOf(id) {
		for part := range c.boxes {
			s := c.shape(part)
			found = append(found, s.solid(p.world))
		}
	}
	return found
}

// Water returns the height of the water's surface at a place, if there is any above the terrain.
func (p *World) Water(at geom.Vec2) (height float64, ok bool) {
	ground, over := p.surface.terrain.Height(at)
	if !over {
		ground = math.Inf(-1)
	}
	height, ok = p.surface.waterAbove(at, ground)
	if !ok {
		return 0, false
	}
	return height, true
}
