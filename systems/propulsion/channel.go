package propulsion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// channel is a swimmer's way through water that is deep enough.
type channel struct {
	// Corners are the turns still to be made before the target.
	Corners []geom.Vec2 `cbor:"Corners"`
	Search  search      `cbor:"Search"`
	// For is the target that the corners or the search lead to.
	For geom.Vec2 `cbor:"For"`
	// Ends is set if the corners end short of the target, because there is no way.
	Ends bool `cbor:"Ends"`
	// Escape is the nearest deep water to a swimmer that is in too little, once that has been Sought.
	Escape ecs.OptionalPoint `cbor:"Escape"`
	Sought bool              `cbor:"Sought"`
}

// horizon is the most cells along a straight line that a swimmer checks at once.
const horizon = 24

// girth is half the height of the trunk, in metres.
func (c *creature) girth() float64 { return max(c.body.depth*c.at.Scale, c.hip) }

// draught is the least depth of water that it swims in.
func (c *creature) draught() float64 { return 2.2 * c.girth() }

// cell is the distance between the places at which it sounds the water.
func (c *creature) cell() float64 { return max(c.size/5, 0.5) }

// sounding is the water at one place. Where there is none, its level is that of the ground.
type sounding struct{ bed, level float64 }

func (s sounding) depth() float64 { return s.level - s.bed }

// sound measures the water at a place, down to the terrain or to whatever stands under its surface.
func (c *creature) sound(at geom.Vec2) sounding {
	const deepest = 1000.0 // metres
	terrain := c.world.Level.Terrain
	ground, over := terrain.Height(at)
	level, wet := c.physics.Water(at)
	if !wet || !over && terrain != nil {
		return sounding{ground, ground}
	}
	if hit, found := c.physics.Ground(at.At(level), deepest, ecs.Filter{Skip: ecs.WalkerLayer | ecs.LooseLayer}); found {
		return sounding{hit.Point.Z, level}
	}
	return sounding{level - deepest, level}
}

// navigable reports whether there is water enough at a place and round about it, with nothing standing through its surface.
func (c *creature) navigable(at geom.Vec2) bool {
	water := c.sound(at)
	if water.depth() < c.draught() {
		return false
	}
	margin := 0.7*c.cell() + c.body.flank*c.at.Scale
	if terrain := c.world.Level.Terrain; terrain != nil {
		for _, way := range [...]geom.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
			if bed, over := terrain.Height(at.Add(way.Scale(margin))); !over || water.level-bed < c.draught() {
				return false
			}
		}
	}
	lane := geom.Box{Centre: at.At(water.level - c.draught()/2), Rotation: geom.IdentityQuat(), Half: geom.V3(margin, margin, c.draught()/2)}
	c.solids = c.physics.OverlapBox(c.solids[:0], lane, ecs.Filter{Skip: ^ecs.FixedLayer})
	return len(c.solids) == 0
}

// straight reports whether the way to a point is navigable, as far as the horizon. The first cell is taken on trust.
func (c *creature) straight(to geom.Vec2) bool {
	from := c.at.Position.XY()
	way, length := to.Sub(from).Normalize(), min(to.Dist(from), horizon*c.cell())
	for gone := c.cell(); gone < length; gone += c.cell() {
		if !c.navigable(from.Add(way.Scale(gone))) {
			return false
		}
	}
	return true
}

// nearestWater returns the navigable place that is nearest to a point, within three of its lengths.
func (c *creature) nearestWater(to geom.Vec2) (place geom.Vec2, found bool) {
	const count = 15
	found = rings(to, c.cell(), count, c.at.Position.XY().Sub(to).Heading(), func(at geom.Vec2) bool {
		place = at
		return c.navigable(at)
	})
	return place, found
}

// pilot returns the point to swim at on the way to the target, and the metres left to go. While it is still searching there is no point.
func (c *creature) pilot() (next geom.Vec2, left float64, ready bool) {
	const checkTicks, skips, drift = 15, 6, 0.25 // corners skipped in one check, and the share of its distance that a target may move
	ch, here, target := &c.Channel, c.at.Position.XY(), c.Course.Target.At.XY()
	fresh := !c.Course.Detour.Looked || ch.For.Dist(target) > max(c.cell(), drift*here.Dist(target))
	if fresh {
		*ch, c.Course.Detour.Looked = channel{For: target}, true
	}
	if len(ch.Search.Nodes) > 0 {
		corners, found, done := ch.Search.advance(c.navigable)
		if !done {
			return here, here.Dist(target), false
		}
		ch.Corners, ch.Ends = corners, !found
		c.Course.Nearest, c.Drive.Wanted = ch.length(here, target), c.pace(c.build.WalkSpeed)
	}
	if fresh || c.due(checkTicks) {
		for i := 0; i < skips && len(ch.Corners) > 1 && (here.Dist(ch.Corners[0]) < 1.5*c.cell() || c.straight(ch.Corners[1])); i++ {
			ch.Corners = ch.Corners[1:]
		}
		strayed := len(ch.Corners) > 0 && here.Dist(ch.Corners[0]) > 3*c.cell() && c.Drive.Wanted == 0 && !c.straight(ch.Corners[0])
		if len(ch.Corners) == 1 && !ch.Ends {
			ch.Corners = nil
		} else if strayed || len(ch.Corners) == 0 && !c.straight(target) {
			from, found := c.nearestWater(here)
			if !found {
				from = here
			}
			ch.Search = newSearch(from, target, c.cell())
			return here, here.Dist(target), false
		}
	}
	next = target
	if len(ch.Corners) > 0 {
		next = ch.Corners[0]
	}
	return next, ch.length(here, target), true
}

// length returns the metres from a place to the end of the channel.
func (ch *channel) length(from, target geom.Vec2) (metres float64) {
	for _, corner := range ch.Corners {
		metres, from = metres+from.Dist(corner), corner
	}
	if ch.Ends {
		return metres
	}
	return metres + from.Dist(target)
}
