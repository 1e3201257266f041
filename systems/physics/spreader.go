package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

const (
	// maxCoincident is the most bodies at one spot that are left for contacts to ease apart.
	maxCoincident = 4
	// spreadGap is the room, in metres, left between the bodies that are set apart. It is more than contacts reach across.
	spreadGap = 3 * contactMargin
	// checkedLayers is how many layers of places are searched for free ones. Those above are taken as they come.
	checkedLayers = 8
)

// spreader sets apart bodies that are all at one spot. Left there, each would have contacts with all the rest.
type spreader struct {
	surface *surface
	broad   *broadPhase
	rays    *raycaster
	counts  map[cell]int
	found   []shape // scratch
}

// cell is a cube of a grid so fine that two bodies with their centres in it are deep in each other.
type cell struct {
	x, y, z int64
	// exponent is that of its side, in metres, as a power of two.
	exponent int
}

func cellOf(c *collider) cell {
	// No side of a body is shorter than its volume over the square of its diameter.
	_, exponent := math.Frexp(c.volume / (4 * c.radius * c.radius))
	at := c.centreOfMass().Scale(math.Ldexp(1, 1-exponent))
	return cell{int64(math.Round(at.X)), int64(math.Round(at.Y)), int64(math.Round(at.Z)), exponent - 1}
}

// maySpread reports whether a body needs looking at. Linked ones may overlap, and one that only trembles has been looked at before.
func maySpread(c *collider) bool {
	speed := c.body.Velocity.Len()
	return len(c.links) == 0 && c.ragdoll == nil && (speed == 0 || speed > sleepSpeed)
}

// spread finds the crowded spots among some bodies, and lays out each.
func (sp *spreader) spread(awake []*collider) {
	if len(awake) <= maxCoincident {
		return
	}
	clear(sp.counts)
	most := 0
	for _, c := range awake {
		if maySpread(c) {
			key := cellOf(c)
			count := sp.counts[key] + 1
			sp.counts[key], most = count, max(most, count)
		}
	}
	if most <= maxCoincident {
		return
	}
	var order []cell
	piles := map[cell][]*collider{}
	for _, c := range awake {
		if key := cellOf(c); maySpread(c) && sp.counts[key] > maxCoincident {
			if piles[key] == nil {
				order = append(order, key)
			}
			piles[key] = append(piles[key], c)
		}
	}
	for _, key := range order {
		sp.layOut(piles[key])
	}
}

// layOut leaves the first body of a pile, and moves the rest to the nearest free places of a level grid round it.
// Where walls leave too few, it goes on in the layer above.
func (sp *spreader) layOut(pile []*collider) {
	var size geom.Vec3
	for _, c := range pile {
		size = size.Max(c.bounds.Size())
	}
	pitch, origin := size.Add(geom.V3(spreadGap, spreadGap, spreadGap)), pile[0].bounds.Centre()
	perLayer, waiting := 2*len(pile), pile[1:]
	for i := 1; len(waiting) > 0; i++ {
		x, y := squareSpiral(i % perLayer)
		layer := i / perLayer
		place := origin.Add(geom.V3(x*pitch.X, y*pitch.Y, float64(layer)*pitch.Z))
		if ground, over := sp.surface.terrain.Height(place.XY()); over && sp.isAboveTerrain(origin) {
			place.Z = max(place.Z, ground+size.Z/2+float64(layer)*pitch.Z)
		}
		if layer < checkedLayers && !sp.isFree(origin, place, size) {
			continue
		}
		c := waiting[0]
		c.at.Position, waiting = c.at.Position.Add(place.Sub(c.bounds.Centre())), waiting[1:]
		sp.broad.refit(c)
	}
}

// isAboveTerrain reports whether a point is in the open, and not in a cave or a cellar.
func (sp *spreader) isAboveTerrain(point geom.Vec3) bool {
	ground, _ := sp.surface.terrain.Height(point.XY())
	return point.Z >= ground-deepOverlap
}

// isFree reports whether a body of some size could be at a place, with nothing fixed between there and an origin.
func (sp *spreader) isFree(origin, place, size geom.Vec3) bool {
	way := place.Sub(origin)
	ray := collide.Ray(origin, place.AddScaled(way.Normalize(), size.Len()/2))
	if _, blocked := sp.rays.cast(ray, ecs.Filter{Skip: ^ecs.FixedLayer}); blocked || !sp.surface.covers(place.XY()) {
		return false
	}
	room := geom.Bounds{Min: place.AddScaled(size, -0.5), Max: place.AddScaled(size, 0.5)}
	sp.found = sp.broad.overlapping(sp.found[:0], room.Grow(-contactMargin/2), ecs.Filter{Skip: ecs.FixedLayer})
	return len(sp.found) == 0
}

// squareSpiral returns the nth point of a grid, counting ring by ring outwards from the origin.
func squareSpiral(n int) (x, y float64) {
	ring := int(math.Sqrt(float64(n))+1) / 2
	if ring == 0 {
		return 0, 0
	}
	along := n - (2*ring-1)*(2*ring-1)
	x, y = float64(ring), float64(along%(2*ring)-ring+1)
	for range along / (2 * ring) {
		x, y = -y, x
	}
	return x, y
}
