package systems

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A later release may also build on the place where the player was saved, or take away what was underfoot.

// These are in metres.
const (
	// firmSearch is how far firm ground is looked for.
	firmSearch = 200.0
	// firmGap is the most air that may be under one who stands, and firmDepth the most water.
	firmGap, firmDepth = 0.6, 1.2
	// firmRoom is how far the player must be able to go from a new place, so that it is no crevice.
	firmRoom = 2.5
)

// standingStill skips what may move off by itself.
var standingStill = ecs.Filter{Skip: ecs.WalkerLayer | ecs.LooseLayer}

// playerStranded reports whether the player is inside something or, though saved standing, in the air or in deep water.
func (g *Game) playerStranded() bool {
	walker, walks := ecs.Walkers.Read(g.World, ecs.PlayerID)
	if !walks || len(walker.Segments) == 0 || walker.Carrier != ecs.None {
		return false
	}
	at, _ := ecs.Transforms.Read(g.World, ecs.PlayerID)
	feet, trunk := at.Position.XY().At(walker.Feet), walker.Segments[0]
	if g.obstructed(feet, trunk.Radius/3, walker.Step, trunk.Top) {
		return true
	}
	if !walker.Grounded {
		return false
	}
	if surface, wet := g.Physics().Water(feet.XY()); wet && surface-feet.Z > firmDepth && walker.Wading <= firmDepth {
		return true
	}
	_, over := g.Physics().Ground(feet.Add(geom.Vec3{Z: walker.Step}), walker.Step+firmGap, ecs.Ignoring(ecs.PlayerID))
	ledge := geom.Box{Centre: feet, Rotation: geom.IdentityQuat(), Half: geom.V3(trunk.Radius, trunk.Radius, firmGap/2)}
	return !over && len(g.Physics().OverlapBox(nil, ledge, ecs.Filter{Skip: ecs.WalkerLayer})) == 0
}

// obstructed reports whether scenery is in a square column, between two heights above some feet.
func (g *Game) obstructed(feet geom.Vec3, half, low, high float64) bool {
	room := geom.Box{Centre: feet.Add(geom.Vec3{Z: (low + high) / 2}), Rotation: geom.IdentityQuat(), Half: geom.V3(half, half, max(0, high-low)/2)}
	return len(g.Physics().OverlapBox(nil, room, standingStill)) > 0
}

// rescuePlayer puts the player on the nearest firm ground, or else at the level's start.
func (g *Game) rescuePlayer() {
	const firstStep, growth = 0.5, 1.15 // metres between the places tried, which grows with their distance
	walker, _ := ecs.Walkers.Read(g.World, ecs.PlayerID)
	at, _ := ecs.Transforms.Read(g.World, ecs.PlayerID)
	was := at.Position.XY().At(walker.Feet)
	best, nearest := g.World.Level.Start.Position, math.Inf(1)
	for radius, step := 0.0, firstStep; radius < min(nearest, firmSearch); radius, step = radius+step, step*growth {
		places := max(1, int(2*math.Pi*radius/step))
		for i := range places {
			place := was.XY().Add(geom.Facing(2 * math.Pi * float64(i) / float64(places)).Scale(radius))
			// A floor that is as high as the saved one comes before a roof over it.
			ground, _ := g.World.Level.Terrain.Height(place)
			for _, from := range [...]float64{was.Z + 1, ground + 1} {
				if feet, firm := g.firmGroundUnder(place.At(from), &walker); firm && feet.Dist(was) < nearest {
					best, nearest = feet.Add(geom.Vec3{Z: walker.Hip}), feet.Dist(was)
				}
			}
		}
	}
	g.Physics().Teleport(ecs.PlayerID, best, at.Rotation)
}

// firmGroundUnder returns the floor under a point, and whether the player could stand there and walk away.
func (g *Game) firmGroundUnder(point geom.Vec3, walker *ecs.Walker) (geom.Vec3, bool) {
	const standing, ways, openWays = 1.8, 8, 2 // the player's height in metres; the directions tried, and how many must be open
	floor, found := g.Physics().Ground(point, firmSearch, standingStill)
	if !found || floor.Normal.Z < math.Cos(walker.MaxSlope) || g.obstructed(floor.Point, walker.Segments[0].Radius, walker.Step, standing) {
		return floor.Point, false
	}
	if surface, wet := g.Physics().Water(point.XY()); wet && surface-floor.Point.Z > firmDepth/2 {
		return floor.Point, false
	}
	chest, open := floor.Point.Add(geom.Vec3{Z: standing / 2}), 0
	for i := range ways {
		end := chest.Add(geom.Facing(2 * math.Pi * float64(i) / ways).Scale(firmRoom).At(0))
		if _, blocked := g.Physics().Ray(chest, end, standingStill); !blocked {
			open++
		}
	}
	return floor.Point, open >= openWays
}
