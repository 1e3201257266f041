// Package navmesh finds ways over every surface that a body can walk on, at any number of heights.
//
// As in Recast, the world is rasterised into columns of spans, which are eroded by the body's radius and merged into
// convex patches. That is done for one square tile and one size of body at a time, when a search first needs it.
// A tile with nothing on it but gentle ground is one patch, and is never rasterised.
//
// Work is counted, never timed, and whatever runs out of its allowance goes on in a later tick. A tile depends only on
// the world as it stands, so a save need not hold any. It holds the [Ledger] of those whose work has been paid for.
package navmesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A unit of work is about ten nanoseconds. These are the prices of what is not counted cell by cell.
const (
	surveyWork, partWork = 120, 25
	obstacleWork         = 45
	nodeWork             = 100
	heightWork           = 6
	rayWork              = 400
)

// farthest bounds every coordinate, in metres, so that a cell's coordinates fit in 32 bits.
const farthest = 1e7

// Physics is what a mesh needs of the physical world.
type Physics interface {
	Survey(region geom.Bounds, mass float64) ecs.Survey
	Stamp(start geom.Bounds, travel geom.Vec3, mass float64) uint64
	Obstacles(region geom.Bounds, mass float64, visit func(*ecs.Obstacle))
	Unobstructed(start geom.Bounds, travel geom.Vec3, mass float64) bool
	Steepest(region geom.Bounds) float64
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
}

// Mesh is the navigation mesh of a world, for bodies of every size.
type Mesh struct {
	world   *ecs.World
	physics Physics
	layers  map[Size]*layer
	// waters has the rectangle round each of the level's.
	waters []geom.Bounds
	// job is the tile that is being built. There is one at a time.
	job     job
	builder builder

	// epoch counts the times that the world may have changed. A tile is checked against it once in each.
	epoch int64
	// work has been done in this epoch, of an allowance.
	work, allowance int
	// built is set once a tile has been worked on. Until then one may be, whatever the allowance, so that no search waits for ever.
	built bool
	// stalled is set once a tile has been wanted that the allowance does not cover. What was worked out since is void.
	stalled bool
}

// New returns the mesh of a world. It builds nothing yet.
func New(w *ecs.World, physics Physics) *Mesh {
	m := &Mesh{world: w, physics: physics, layers: map[Size]*layer{}}
	for _, water := range w.Level.Waters {
		bounds := geom.NoBounds()
		for _, t := range water.Triangles {
			bounds = bounds.Include(t[0].At(0)).Include(t[1].At(0)).Include(t[2].At(0))
		}
		m.waters = append(m.waters, bounds)
	}
	return m
}

// Unlimited is an allowance that never runs out.
const Unlimited = math.MaxInt / 2

// begin starts a piece of work on the world as it now is.
func (m *Mesh) begin(allowance int) {
	m.epoch++
	m.work, m.allowance, m.built, m.stalled = 0, allowance, false, false
}

func (m *Mesh) spent() bool { return m.stalled || m.work >= m.allowance }

// Straight reports whether there is only gentle, dry ground on the way from a body's feet to a place, outside some zones.
// It needs no tiles, and says no if in doubt. It also returns where the way ends, and the work that it did.
func (m *Mesh) Straight(size Size, from geom.Vec3, to geom.Vec2, zones []Zone) (end geom.Vec3, open bool, work int) {
	const longestPiece, margin = 12.0, 0.1 // metres
	terrain := m.world.Level.Terrain
	if ground, over := terrain.Height(from.XY()); !over || math.Abs(ground-from.Z) > size.Step {
		return from, false, heightWork
	}
	radius, start := size.Radius+margin, from.XY()
	pieces := math.Ceil(start.Dist(to) / longestPiece)
	for i := 1.0; i <= pieces; i++ {
		work += surveyWork
		next := start.Lerp(to, i/pieces)
		region := geom.NoBounds().Include(from).Include(next.At(from.Z)).Grow(radius)
		gradient, gentle := m.Gentle(size, region)
		ground, _ := terrain.Height(next)
		bulge := gradient * from.XY().Dist(next) / 2
		body := geom.Bounds{Min: from.Sub(geom.V3(radius, radius, bulge)), Max: from.Add(geom.V3(radius, radius, bulge+size.Height))}
		if !gentle || !m.physics.Unobstructed(body, next.At(ground).Sub(from), size.Mass) || !avoids(zones, from, next.At(ground)) {
			return from, false, work
		}
		from = next.At(ground)
	}
	return from, true, work
}

// Gentle reports whether a body could walk anywhere on the terrain of a region, but for obstacles. It says no
// if in doubt. The gradient is one that the terrain does not exceed.
func (m *Mesh) Gentle(size Size, region geom.Bounds) (gradient float64, gentle bool) {
	gradient = m.physics.Steepest(region)
	if gradient > size.Gradient {
		return gradient, false
	}
	level := m.world.Level
	region.Min.Z, region.Max.Z = 0, 0
	for i, bounds := range m.waters {
		if !bounds.Overlaps(region) {
			continue
		}
		middle, _ := level.Terrain.Height(region.Centre().XY())
		if lowest := middle - gradient*region.Size().Len()/2; level.Waters[i].Height-lowest > size.Wade {
			return gradient, false
		}
	}
	for i := 0; size.KeepsOut && i < len(level.Scripting.KeepOut); i++ {
		if flat(level.Scripting.KeepOut[i].Bounds()).Overlaps(region) {
			return gradient, false
		}
	}
	return gradient, true
}

func flat(b geom.Bounds) geom.Bounds {
	b.Min.Z, b.Max.Z = 0, 0
	return b
}
