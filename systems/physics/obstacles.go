package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

const (
	// pushableShare is the mass of the heaviest loose thing that a walker goes through, as a share of its own,
	// and doorShare that of the heaviest door that it pushes open.
	pushableShare, doorShare = 0.1, 0.5
	// doorAjar is the travel, in radians, beyond which a door stands in the room rather than in its doorway.
	doorAjar = 1.3
	// passingSpeed, in metres a second, is the speed above which a loose thing will be gone before a walker gets there.
	passingSpeed = 1.0
	// A loose obstacle's place is rounded to placeGrain, in metres, and its axes to axisGrain, so that trembling
	// does not change its stamp. That moves no part of it by more than grainMargin, in metres.
	placeGrain, axisGrain, grainMargin = 1.0 / 32, 1.0 / 128, 0.5
)

// obstacleFinder answers what is in a walker's way, for navigation. Its answers depend on the world as it stands alone.
type obstacleFinder struct {
	world *ecs.World
	broad *broadPhase
	// The rest is scratch.
	whole, convex []shape
	obstacle      ecs.Obstacle
}

// Survey sums up the obstacles in a region to a walker of some mass. Those are the solid things but
// for terrain, walkers, what they carry, carcasses, and what it would push aside, push open or break through.
func (p *World) Survey(region geom.Bounds, mass float64) (survey ecs.Survey) {
	found := p.obstacles.find(region, geom.Vec3{}, mass, true)
	for i := range found {
		s := &found[i]
		survey.Parts, survey.Pieces = survey.Parts+1, survey.Pieces+s.box.Pieces()
		if s.collider != nil {
			survey.Stamp = stamp(survey.Stamp, &s.box)
		}
	}
	return survey
}

// Stamp is the stamp of a [World.Survey] of the space that a box sweeps as it moves by travel. It is quick among scenery.
func (p *World) Stamp(start geom.Bounds, travel geom.Vec3, mass float64) (hash uint64) {
	found := p.obstacles.find(start, travel, mass, false)
	for i := range found {
		hash = stamp(hash, &found[i].box)
	}
	return hash
}

// stamp mixes a shape into a hash, which is then never zero.
func stamp(hash uint64, box *collide.Box) uint64 {
	const multiplier = 0x9e3779b97f4a7c15
	mix := func(v float64) {
		hash = (hash ^ math.Float64bits(v+0)) * multiplier
		hash ^= hash >> 32
	}
	for _, v := range [...]geom.Vec3{box.Centre, box.Axes[0], box.Axes[1], {X: box.Half[0], Y: box.Half[1], Z: box.Half[2]}} {
		mix(v.X)
		mix(v.Y)
		mix(v.Z)
	}
	mix(box.Signature())
	return hash | 1
}

// Obstacles visits, in a fixed order, the convex pieces of what [World.Survey] finds. The visitor must not keep them.
func (p *World) Obstacles(region geom.Bounds, mass float64, visit func(*ecs.Obstacle)) {
	o := &p.obstacles
	add := func(normal geom.Vec3, offset float64) {
		o.obstacle.Planes = append(o.obstacle.Planes, ecs.Plane{Normal: normal, Offset: offset})
	}
	found := o.find(region, geom.Vec3{}, mass, true)
	for i := range found {
		o.convex = p.broad.appendConvex(o.convex[:0], &found[i], region)
		for j := range o.convex {
			box := &o.convex[j].box
			o.obstacle = ecs.Obstacle{Bounds: box.Bounds(), Planes: o.obstacle.Planes[:0], Facet: box.IsTriangle()}
			box.EachPlane(add)
			visit(&o.obstacle)
		}
	}
}

// Unobstructed reports whether a box that moves by travel meets the bounds of no obstacle.
func (p *World) Unobstructed(start geom.Bounds, travel geom.Vec3, mass float64) bool {
	return len(p.obstacles.find(start, travel, mass, true)) == 0
}

// Steepest returns a gradient that no terrain under a region exceeds. Near a hole or the terrain's edge it is infinite.
func (p *World) Steepest(region geom.Bounds) float64 {
	t := p.surface.terrain
	if t == nil || t.NearHole(region) || !p.surface.slopes.coversAll(region) {
		return math.Inf(1)
	}
	return p.surface.slopes.steepest(region)
}

// find returns, in id order, the whole shapes of the obstacles whose bounds a box meets as it moves by travel.
func (o *obstacleFinder) find(start geom.Bounds, travel geom.Vec3, mass float64, scenery bool) []shape {
	bp := o.broad
	if !inRange(start.Min) || !inRange(start.Max) || !inRange(travel) {
		return nil
	}
	wide := start.Grow(grainMargin)
	bp.foundColliders = bp.loose.QuerySwept(bp.fixed.QuerySwept(bp.foundColliders[:0], wide, travel), wide, travel)
	bp.foundScatter = bp.foundScatter[:0]
	if scenery {
		bp.foundScatter = bp.scatter.QuerySwept(bp.foundScatter, wide, travel)
	}
	bp.foundColliders = slices.DeleteFunc(bp.foundColliders, func(c *collider) bool { return !o.obstructs(c, mass) })
	o.whole = bp.appendFound(o.whole[:0], wide.Include(wide.Min.Add(travel)).Include(wide.Max.Add(travel)))
	kept := o.whole[:0]
	for _, s := range o.whole {
		if !meets(wide, travel, s.box.Bounds()) {
			continue
		}
		if s.layer() == ecs.LooseLayer {
			s.box.Centre = rounded(s.box.Centre, placeGrain)
			for i, axis := range s.box.Axes {
				s.box.Axes[i] = rounded(axis, axisGrain)
			}
		}
		if meets(start, travel, s.box.Bounds()) {
			kept = append(kept, s)
		}
	}
	return kept
}

func rounded(v geom.Vec3, grain float64) geom.Vec3 {
	return geom.V3(math.Round(v.X/grain), math.Round(v.Y/grain), math.Round(v.Z/grain)).Scale(grain)
}

// meets reports whether a box that moves by travel meets another.
func meets(start geom.Bounds, travel geom.Vec3, other geom.Bounds) bool {
	enter, leave := 0.0, 1.0
	low, high := other.Min.Sub(start.Max), other.Max.Sub(start.Min)
	for _, axis := range [...][3]float64{{low.X, high.X, travel.X}, {low.Y, high.Y, travel.Y}, {low.Z, high.Z, travel.Z}} {
		if axis[2] != 0 {
			a, b := axis[0]/axis[2], axis[1]/axis[2]
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if axis[0] > 0 || axis[1] < 0 {
			return false
		}
	}
	return enter <= leave
}

// obstructs reports whether a walker of some mass must plan its way round a collider, or over it.
func (o *obstacleFinder) obstructs(c *collider, mass float64) bool {
	b := c.body
	switch {
	case ecs.Creatures.Has(o.world, c.id) || ecs.RammingHarm(mass, ecs.Breakables.Get(o.world, c.id)) > 0:
		return false
	case o.carried(c.id):
		return false
	case b == nil || b.Frozen:
		return true
	case slices.ContainsFunc(c.links, (*link).anchored):
		return b.ScaledMass > doorShare*mass || slices.ContainsFunc(c.links, func(l *link) bool { return !l.swingsOpen() })
	}
	return b.ScaledMass > pushableShare*mass && b.Velocity.Len() < passingSpeed && !ecs.Drives.Has(o.world, c.id)
}

// carried reports whether a thing is attached to a walker, and so goes where that does.
func (o *obstacleFinder) carried(id ecs.ID) bool {
	attachment := ecs.Attachments.Get(o.world, id)
	return attachment != nil && ecs.Walkers.Has(o.world, attachment.Parent)
}

// swingsOpen reports whether the link is the hinge of an unlatched door that has yet to open.
func (l *link) swingsOpen() bool {
	return l.Kind == asset.Hinge && l.isDoor() && l.Motor.Force == 0 && math.Abs(l.Travel) < doorAjar
}
