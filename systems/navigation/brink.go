package navigation

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// deepest is the depth of water, in hip heights, at which a creature stops. Paths keep to less.
	deepest = 0.85
	// minProbeStride is the least distance, in metres, between the places where a creature tries the ground ahead.
	minProbeStride = 0.25
	// maxProbes is the most that it tries in one direction.
	maxProbes = 16
)

// Guard returns the parts of the tick that stop a creature at the brink of a drop or of deep water, whatever it has been told.
// The first trims the wish of the walker, so it must run after locomotion steers and before physics. The second runs after
// physics, and keeps the creature from being jostled over.
func (n *Navigator) Guard() (before, after ecs.System) {
	before = ecs.System{Name: "brinks", Step: func() {
		n.stood = n.stood[:0]
		for id := range agents.All(n.world) {
			walker := ecs.Walkers.Get(n.world, id)
			if walker.Grounded && len(walker.Segments) > 0 && (walker.Wish != geom.Vec2{} || len(walker.Touching) > 0) {
				n.guard(id, walker)
			}
		}
	}}
	return before, ecs.System{Name: "jostling", Step: func() {
		for _, f := range n.stood {
			n.holdGround(f)
		}
	}}
}

// foothold is where a creature stood, near what may be a brink.
type foothold struct {
	id   ecs.ID
	feet geom.Vec3
}

// holdGround puts a creature back if others have pushed it over a brink, unless one of those is far heavier.
func (n *Navigator) holdGround(old foothold) {
	const overwhelming = 3.0 // times its mass
	walker, jostled := ecs.Walkers.Get(n.world, old.id), false
	if walker == nil || len(walker.Segments) == 0 {
		return
	}
	for _, id := range walker.Touching {
		if other := ecs.Walkers.Get(n.world, id); other != nil {
			jostled = true
			if other.Mass > overwhelming*walker.Mass {
				return
			}
		}
	}
	if activity := ecs.Activities.Get(n.world, old.id); !jostled || activity != nil && activity.Stagger > 0 {
		return
	}
	at := ecs.Transforms.Get(n.world, old.id)
	way := at.Position.XY().Sub(old.feet.XY())
	f := footfall{Walker: walker, physics: n.physics, feet: old.feet, reach: way.Len() + walker.Segments[0].Radius/4, careful: true}
	if way != (geom.Vec2{}) && !f.safe(way.Normalize()) {
		at.Position = old.feet.Add(geom.Vec3{Z: walker.Hip}).AddScaled(walker.Carried, ecs.TickSeconds)
		walker.Velocity = walker.Carried
	}
}

// footfall is a walker that is trying the ground ahead.
type footfall struct {
	*ecs.Walker
	physics Physics
	feet    geom.Vec3
	// reach is how far ahead it must be safe, in metres. wading is set if it may go deeper, on its way out of the water.
	reach  float64
	wading bool
	// careful is set if it is not in charge of where it goes, and so cannot count on getting over a steep patch.
	careful bool
}

func (n *Navigator) guard(id ecs.ID, walker *ecs.Walker) {
	const deflection = math.Pi / 5
	trunk := &walker.Segments[0]
	f := footfall{Walker: walker, physics: n.physics, feet: ecs.Transforms.Get(n.world, id).Position.XY().At(walker.Feet)}
	f.reach = trunk.Radius/2 + max(walker.Wish.Len(), walker.Velocity.Sub(walker.Carried).XY().Len())*(1.5*walker.Response+2*ecs.TickSeconds)
	if walker.Floor.Layer == ecs.TerrainLayer {
		region := geom.Bounds{Min: f.feet, Max: f.feet}.Grow(f.reach + trunk.To)
		// A gradient is never less than its angle, so this errs on the side of looking.
		if _, gentle := n.mesh.Gentle(navmesh.Size{Gradient: walker.MaxSlope, Wade: deepest * walker.Hip}, region); gentle {
			return
		}
	}
	if activity := ecs.Activities.Get(n.world, id); walker.Jump > 0 || activity != nil && activity.Action == ecs.Leap {
		return
	}
	if t := trips.Get(n.world, id); t == nil || len(t.Legs) == 0 {
		// With no path to trust, it keeps its forefeet on the ground too.
		f.reach += max(0, trunk.End.Sub(f.feet.XY()).Dot(walker.Wish.Normalize()))
	} else if t.Legs[0].To.Move == navmesh.Drop && t.Progress.Backing == 0 {
		return
	} else {
		f.wading = t.Legs[0].To.Move == navmesh.Wade
	}
	n.stood = append(n.stood, foothold{id, f.feet})
	if walker.Wish == (geom.Vec2{}) {
		return
	}
	for _, turn := range [...]float64{0, deflection, -deflection, 2 * deflection, -2 * deflection} {
		if wish := walker.Wish.Rotate(turn); f.safe(wish.Normalize()) {
			walker.Wish = wish.Scale(math.Cos(turn))
			return
		}
	}
	walker.Wish = geom.Vec2{}
}

// safe reports whether the walker can go its reach in a direction without falling, sliding or going out of its depth.
func (f *footfall) safe(way geom.Vec2) bool {
	radius := f.Segments[0].Radius
	probes := min(math.Ceil(f.reach/max(radius, minProbeStride)), maxProbes)
	stride, at, footing := f.reach/probes, f.feet.XY(), f.feet.Z
	// On ground too steep to stand on, it looks further, to learn whether that ends within a step.
	for i, sure := 0.0, true; i < probes || !sure; i++ {
		if i >= probes {
			stride = max(radius, minProbeStride)
		}
		at = at.Add(way.Scale(stride))
		floor, found := f.floor(at, footing, stride)
		if !found || !f.level(&floor) {
			if bridged, ok := f.acrossCrack(at, way, footing); ok {
				floor, found = bridged, true
			}
		}
		if !found || i > probes+maxProbes || !f.level(&floor) && footing-floor.Point.Z > f.Step/2 && f.careful || f.tooDeep(floor.Point) {
			return false
		}
		sure = f.level(&floor)
		if sure {
			footing = floor.Point.Z
		} else if floor.Point.Z > footing {
			return true // it is a wall
		}
	}
	return true
}

// level reports whether the walker can stand on a floor.
func (f *footfall) level(floor *ecs.Hit) bool {
	if floor.Layer == ecs.TerrainLayer {
		return floor.Normal.Z >= math.Cos(f.MaxSlope)
	}
	return floor.Normal.Z >= ecs.MinFloorNormalZ
}

// acrossCrack returns a floor that would bear a foot over a crack: a solid one just ahead, or one to each side.
func (f *footfall) acrossCrack(at, way geom.Vec2, footing float64) (ecs.Hit, bool) {
	const foot = 0.6 // times the trunk's radius
	bears := func(way geom.Vec2) (ecs.Hit, bool) {
		floor, found := f.floor(at.Add(way.Scale(foot*f.Segments[0].Radius)), footing, 0)
		return floor, found && floor.Layer != ecs.TerrainLayer && f.level(&floor)
	}
	if floor, ok := bears(way); ok {
		return floor, true
	}
	if _, ok := bears(geom.V2(-way.Y, way.X)); !ok {
		return ecs.Hit{}, false
	}
	return bears(geom.V2(way.Y, -way.X))
}

// floor returns the ground at a place, unless that is further below the last footing than a step and a slope over a stride.
func (f *footfall) floor(at geom.Vec2, footing, stride float64) (ecs.Hit, bool) {
	const slack, stairs = 1.1, 0.3 // times its step; and the gradient that is allowed for where a floor is level
	reach := slack*f.Step + stride
	floor, found := f.physics.Ground(at.At(footing+reach), 2*reach, ecs.Filter{Skip: ecs.WalkerLayer})
	gradient := max(stairs, floor.Normal.XY().Len()/max(floor.Normal.Z, ecs.MinFloorNormalZ))
	return floor, found && footing-floor.Point.Z <= slack*f.Step+gradient*stride
}

func (f *footfall) tooDeep(floor geom.Vec3) bool {
	if f.wading || floor.Z >= f.feet.Z {
		return false
	}
	surface, wet := f.physics.Water(floor.XY())
	return wet && surface-floor.Z > deepest*f.Hip
}
