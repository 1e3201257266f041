package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// lookTicks is how often a flier looks for a way, and lookSeconds how far ahead.
	lookTicks, lookSeconds = 6, 2.2
	// skyHeight is how far above a place, in metres, a probe starts that must find the highest thing there.
	skyHeight = 500.0
	// steepestClimb is its steepest climb at speed, as a rise over a run.
	steepestClimb = 0.45
)

// detour is a flier's answer to what is ahead of it.
type detour struct {
	// Blocked is set while the straight way is shut. Heading and Slope are then the way to go.
	Blocked bool    `cbor:"Blocked"`
	Heading float64 `cbor:"Heading"`
	Slope   float64 `cbor:"Slope"`
	// Room is the metres that are free along the way that it is going, if that ends in sight.
	Room float64 `cbor:"Room"`
	// Floor is the highest that ground, water, trees and buildings stand along the way.
	Floor float64 `cbor:"Floor"`
	// Looked is set once these have been worked out.
	Looked bool `cbor:"Looked"`
}

// surface returns the height of the highest thing at a place, and whether the place is over the level's ground.
func (c *creature) surface(at geom.Vec2) (height float64, over bool) {
	hit, over := c.physics.Ground(at.At(c.at.Position.Z+skyHeight), 4*skyHeight, scenery)
	if !over {
		return c.at.Position.Z - c.size, c.world.Level.Terrain == nil
	}
	height = max(hit.Point.Z, c.trees().top(at, c.size/2))
	if level, wet := c.physics.Water(at); wet {
		height = max(height, level)
	}
	return height, true
}

// free returns how far the flier can go along a line, with its wings spread or, in a tight place, with its body alone.
func (c *creature) free(way geom.Vec3, length float64, spread bool) float64 {
	const (
		bodyWidth, wingRoom = 1.2, 1.2 // times the width of the trunk, and of the wings
		stroke              = 0.28     // sizes that the wings sweep above and below it
		draught             = 0.6      // hip heights that it needs under it
	)
	from, width := c.at.Position, bodyWidth*c.body.flank*c.at.Scale
	sweep := func(above, below float64, skip ecs.Layers) {
		box := geom.Box{Centre: from.AddScaled(up, (above-below)/2), Rotation: geom.Yaw(way.XY().Heading()), Half: geom.V3(width, c.hip/2, (above+below)/2)}
		if hit, met := c.physics.SweepBox(box, box.Centre.AddScaled(way, length), ecs.Filter{Skip: skip | ecs.WalkerLayer}); met {
			length = hit.Distance
		}
	}
	if !spread {
		sweep(c.body.depth*c.at.Scale, draught*c.hip, 0)
		return length
	}
	// Its wings keep themselves off the ground under it, so it may skim that.
	width = max(width, wingRoom*c.body.span*c.at.Scale/2)
	sweep(stroke*c.size, stroke*c.size, ecs.TerrainLayer)
	sweep(0, draught*c.hip, ^ecs.TerrainLayer)
	return c.trees().free(from, way, length, width)
}

func slanted(heading, slope float64) geom.Vec3 { return geom.Facing(heading).At(slope).Normalize() }

// lookAhead finds whether the way to a point is clear and, if it is not, another way.
func (c *creature) lookAhead(aim geom.Vec3, ends bool) {
	const stations, shy = 5, 0.3 // places at which the floor is measured, and the sizes short of its target at which a look ends
	const wary = 1.3             // times as far that it looks before it leaves a detour
	d, here := &c.Course.Detour, c.at.Position
	reach := max(lookSeconds*max(c.Drive.Speed, c.cruise()), c.size)
	out := aim.Sub(here)
	length := reach
	if d.Blocked {
		length *= wary
	}
	if ends {
		// The point may be only a waymark on the line to the target.
		length = geom.Clamp(c.Course.Target.At.Dist(here)-shy*c.size, 0, length)
	}
	d.Looked, d.Floor, d.Room = true, math.Inf(-1), unbounded
	for i := range stations {
		far := 2 * reach * float64(i) / (stations - 1)
		if ends {
			far = min(far, out.XY().Len())
		}
		floor, _ := c.surface(here.XY().Add(out.XY().Normalize().Scale(far)))
		d.Floor = max(d.Floor, floor)
	}
	if going := c.walker.Velocity; going.XY().Len() > c.cruise()/4 {
		stop := min(length, going.Len()*lookSeconds/2) + c.body.Snout.Y*c.at.Scale
		if room := c.free(going.Normalize(), stop, true); room < stop {
			d.Room = room
		}
	}
	// Near the place where it will land, it makes do with room for its body.
	landing := ends && c.Course.Lands && out.Len() < c.size
	was := d.Blocked
	d.Blocked = c.free(out.Normalize(), length, !landing) < length
	if d.Blocked {
		side := math.Copysign(1, geom.WrapAngle(c.heading-out.XY().Heading()))
		if was {
			side = math.Copysign(1, geom.WrapAngle(d.Heading-out.XY().Heading()))
		}
		c.findDetour(out.XY().Heading(), side, min(reach, max(out.Len(), c.size)))
	}
}

// findDetour chooses the clear way that is nearest to a heading, trying one side first. It would rather climb,
// since most things can be flown over. With no room for its wings it takes the longest way that its body fits.
func (c *creature) findDetour(heading, side, length float64) {
	turns := [...]float64{0, 0.45, -0.45, 0.9, -0.9, 1.5, -1.5, 2.2, -2.2, math.Pi} // radians
	const upright = 4                                                               // the slope of a climb straight out of a hole
	d, longest := &c.Course.Detour, -1.0
	try := func(turn, slope, length float64, spread bool) bool {
		room := c.free(slanted(heading+side*turn, slope), length, spread)
		// A way that it could only turn into by swinging past something is no way.
		if swing := geom.WrapAngle(heading + side*turn - c.heading); spread && room >= length && math.Abs(swing) > turns[1] && slope != upright {
			room *= c.free(slanted(c.heading+swing/2, slope), c.size, true) / c.size
		}
		if room >= length || !spread && room > longest {
			d.Heading, d.Slope, longest = geom.WrapAngle(heading+side*turn), slope, room
		}
		return room >= length
	}
	for _, slope := range [...]float64{steepestClimb, 0} {
		for _, turn := range turns {
			if try(turn, slope, length, true) {
				return
			}
		}
	}
	if try(0, upright, length, true) || try(0, upright, length, false) {
		return
	}
	for _, turn := range turns {
		if try(turn, 0, length, false) {
			return
		}
	}
}

// standing returns where the pelvis would be if the flier stood under a point, and whether it could stand there.
func (c *creature) standing(over geom.Vec3, depth float64) (geom.Vec3, bool) {
	const steepest, wading = 0.8, 0.3 // the least upward part of the floor's normal, and the hip heights of water that it stands in
	hit, found := c.physics.Ground(over, depth, scenery)
	level, wet := c.physics.Water(over.XY())
	return hit.Point.AddScaled(up, c.hip), found && hit.Normal.Z >= steepest && !(wet && level > hit.Point.Z+wading*c.hip)
}

// landingPlace returns the nearest place to a point on the ground at which the flier can come down from the open sky.
func (c *creature) landingPlace(goal geom.Vec3) (place geom.Vec3, found bool) {
	const step, count, sameFloor = 0.5, 6, 0.35 // sizes between rings, how many, and the slope of one floor
	found = rings(goal.XY(), step*c.size, count, c.at.Position.Sub(goal).XY().Heading(), func(at geom.Vec2) bool {
		var stands bool
		place, stands = c.standing(at.At(goal.Z+skyHeight), 2*skyHeight)
		if !stands || math.Abs(place.Z-goal.Z) > c.hip+sameFloor*at.Dist(goal.XY()) || c.trees().top(at, c.size/2) > place.Z {
			return false
		}
		wings := geom.Box{Centre: place.AddScaled(up, c.size/2), Rotation: geom.IdentityQuat(), Half: geom.V3(c.size, c.size, c.size).Scale(0.4)}
		c.solids = c.physics.OverlapBox(c.solids[:0], wings, ecs.Filter{Skip: ecs.WalkerLayer | ecs.TerrainLayer})
		return len(c.solids) == 0
	})
	return place, found
}

// canWalk reports whether a straight walk to a point keeps to dry and even floor, with nothing in the way.
func (c *creature) canWalk(goal geom.Vec3) bool {
	const maxSteps, climb = 64, 0.6 // probes, and the rise over the run of the steepest walk
	here := c.at.Position
	steps := min(int(here.Dist(goal)/c.hip)+1, maxSteps)
	rise, place := climb*max(c.hip, here.Dist(goal)/float64(steps)), here
	for i := 1; i <= steps; i++ {
		next, stands := c.standing(here.Lerp(goal, float64(i)/float64(steps)).XY().At(place.Z), c.hip+rise)
		if !stands || math.Abs(next.Z-place.Z) > rise {
			return false
		}
		place = next
	}
	length := here.Dist(place)
	return len(c.body.Legs) > 0 && math.Abs(place.Z-goal.Z) < c.hip && c.free(place.Sub(here).Normalize(), length, false) >= length
}
