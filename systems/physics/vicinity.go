package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

const (
	// cliffGradient is the rise over run from which terrain counts as a wall in a [Vicinity].
	cliffGradient = 1.0
	// obstacleShare is the share of a walker's mass from which a loose thing is an obstacle to its skin. It pushes lighter ones aside.
	obstacleShare = 0.25
)

// Vicinity holds the obstacles in one small region, and answers many questions about them for the cost of one search.
// It is for keeping a posed body out of them, and holds until anything moves.
type Vicinity struct {
	physics *World
	shapes  []shape
	bounds  []geom.Bounds // of each shape
	cliffs  []int         // triangles of the terrain
}

// Face is a point on the surface of an obstacle.
type Face struct {
	ID            ecs.ID
	Point, Normal geom.Vec3
	// Top is the height of the top of the piece that it is on. A cliff has none.
	Top float64
	// Fixed is set for what cannot be pushed.
	Fixed bool
}

// NewVicinity returns one that is empty.
func (p *World) NewVicinity() *Vicinity { return &Vicinity{physics: p} }

// IsClear reports, quickly, whether a region is sure to have no obstacle.
func (v *Vicinity) IsClear(region geom.Bounds) bool {
	if !inRange(region.Min) || !inRange(region.Max) {
		return true
	}
	broad := v.physics.broad
	broad.query(region, geom.Vec3{}, ecs.Filter{Skip: ecs.WalkerLayer})
	// The leaves of a BVH are padded by their history, so each is tested exactly.
	if slices.ContainsFunc(broad.foundColliders, func(c *collider) bool { return c.bounds.Overlaps(region) }) {
		return false
	}
	return len(broad.foundScatter) == 0 && !v.mayHaveCliffs(region)
}

func (v *Vicinity) mayHaveCliffs(region geom.Bounds) bool {
	s := v.physics.surface
	return s.terrain != nil && s.slopes.steepest(region) > cliffGradient
}

// Gather finds what would stop a walker in a region: scenery, cliffs, doors, and loose things that are heavy for it.
// It leaves out what the walker holds or has attached to it, and reports whether there is anything.
func (v *Vicinity) Gather(region geom.Bounds, walker ecs.ID, mass float64) bool {
	p := v.physics
	v.shapes, v.bounds, v.cliffs = v.shapes[:0], v.bounds[:0], v.cliffs[:0]
	if !inRange(region.Min) || !inRange(region.Max) {
		return false
	}
	v.shapes = slices.DeleteFunc(p.broad.overlapping(v.shapes, region, ecs.Filter{Skip: ecs.WalkerLayer}), func(s shape) bool {
		c := s.collider
		if c == nil {
			return false
		}
		drive := ecs.Drives.Get(p.world, c.id)
		if c.id == walker || drive != nil && drive.Holder == walker || c.leader == walker && c.ledAt == p.world.Tick() {
			return true
		}
		return !c.isFixed() && len(c.links) == 0 && c.body.ScaledMass < obstacleShare*mass
	})
	for i := range v.shapes {
		v.bounds = append(v.bounds, v.shapes[i].box.Bounds())
	}
	if v.mayHaveCliffs(region) {
		terrain := p.surface.terrain
		for i := range terrain.Within(region.Min.XY(), region.Max.XY()) {
			a, b, c := terrain.Corners(i)
			normal := collide.UpNormal(a, b, c)
			if normal.XY().Len() > cliffGradient*normal.Z && collide.TriangleBounds([3]geom.Vec3{a, b, c}).Overlaps(region) {
				v.cliffs = append(v.cliffs, i)
			}
		}
	}
	return len(v.shapes)+len(v.cliffs) > 0
}

// Top returns the height of the highest obstacle.
func (v *Vicinity) Top() float64 {
	top := math.Inf(-1)
	for _, b := range v.bounds {
		top = max(top, b.Max.Z)
	}
	if len(v.cliffs) > 0 {
		return math.Inf(1)
	}
	return top
}

// isFixed reports whether a collider, which is nil for scattered scenery, cannot be pushed.
func (c *collider) isFixed() bool { return c == nil || c.body == nil || c.body.Frozen }

// Nearest appends the nearest point of each obstacle that is within some metres of a point and does not hold it.
// The normal of each is the way from there to the point.
func (v *Vicinity) Nearest(found []Face, point geom.Vec3, within float64) []Face {
	const touching = 1e-6 // metres
	region := geom.Bounds{Min: point, Max: point}.Grow(within)
	offer := func(on geom.Vec3, id ecs.ID, top float64, fixed bool) {
		if gap := on.Dist(point); gap > touching && gap < within {
			found = append(found, Face{id, on, point.Sub(on).Scale(1 / gap), top, fixed})
		}
	}
	for i := range v.shapes {
		if s := &v.shapes[i]; v.bounds[i].Overlaps(region) {
			offer(s.box.Closest(point), s.ID, v.bounds[i].Max.Z, s.collider.isFixed())
		}
	}
	for _, triangle := range v.cliffs {
		if on, up := collide.ClosestOnTerrain(v.physics.surface.terrain, triangle, point); point.Sub(on).Dot(up) > 0 {
			offer(on, ecs.None, math.Inf(1), true)
		}
	}
	return found
}

// Crossing returns where a line first goes into an obstacle.
func (v *Vicinity) Crossing(from, to geom.Vec3) (face Face, found bool) {
	if from == to {
		return face, false
	}
	ray, region, nearest := collide.Ray(from, to), geom.Bounds{Min: from.Min(to), Max: from.Max(to)}, math.Inf(1)
	for i := range v.shapes {
		if s := &v.shapes[i]; v.bounds[i].Overlaps(region) {
			if impact, ok := ray.AgainstBox(&s.box); ok && impact.Fraction < nearest {
				face, nearest = Face{s.ID, impact.Point, impact.Normal, v.bounds[i].Max.Z, s.collider.isFixed()}, impact.Fraction
			}
		}
	}
	if len(v.cliffs) > 0 {
		if impact, ok := collide.CastTerrain(&ray, v.physics.surface.terrain); ok && impact.Fraction < nearest {
			face, nearest = Face{ecs.None, impact.Point, impact.Normal, math.Inf(1), true}, impact.Fraction
		}
	}
	return face, nearest <= 1
}
