package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// raycaster answers raycasts, shape casts and overlap queries.
type raycaster struct {
	world   *ecs.World
	surface *surface
	broad   *broadPhase
	found   []shape // scratch
}

// cast returns the first surface that a moving shape meets.
func (rc *raycaster) cast(c collide.Cast, filter ecs.Filter) (ecs.Hit, bool) {
	start := c.Bounds()
	if !inRange(start.Min) || !inRange(start.Max) || !inRange(c.Travel) || c.Travel == (geom.Vec3{}) {
		return ecs.Hit{}, false
	}
	if filter.Skip&ecs.TerrainLayer == 0 {
		if impact, ok := collide.CastTerrain(&c, rc.surface.terrain); ok {
			ground := rc.surface.hit(impact.Point, impact.Normal, impact.Fraction*c.Travel.Len())
			c.Travel = c.Travel.Scale(impact.Fraction)
			if hit, ok := rc.castBoxes(&c, filter); ok {
				return hit, true
			}
			return ground, true
		}
	}
	return rc.castBoxes(&c, filter)
}

func (rc *raycaster) castBoxes(c *collide.Cast, filter ecs.Filter) (ecs.Hit, bool) {
	start := c.Bounds()
	rc.broad.query(start, c.Travel, filter)
	rc.found = rc.broad.appendFound(rc.found[:0], start.Union(geom.Bounds{Min: start.Min.Add(c.Travel), Max: start.Max.Add(c.Travel)}))
	var nearest *shape
	best := collide.Impact{Fraction: math.Inf(1)}
	for i := range rc.found {
		if impact, ok := c.AgainstBox(&rc.found[i].box); ok && impact.Fraction < best.Fraction && !rc.passes(&rc.found[i], filter) {
			nearest, best = &rc.found[i], impact
		}
	}
	if nearest == nil {
		return ecs.Hit{}, false
	}
	return nearest.hit(rc.world, best.Point, best.Normal, best.Fraction*c.Travel.Len()), true
}

// passes reports whether a filter lets a cast go through a shape.
func (rc *raycaster) passes(s *shape, filter ecs.Filter) bool {
	return filter.Through != 0 && rc.world.Passes(s.material(rc.world))&filter.Through != 0
}

func (rc *raycaster) overlap(found []ecs.Solid, region geom.Bounds, filter ecs.Filter, keep func(*collide.Box) bool) []ecs.Solid {
	rc.found = rc.broad.overlapping(rc.found[:0], region, filter)
	for i := range rc.found {
		if keep(&rc.found[i].box) {
			found = append(found, rc.found[i].solid(rc.world))
		}
	}
	return found
}
