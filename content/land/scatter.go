package land

import (
	"math"

	"github.com/cycad-engine/cycad/content/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Sowing describes how copies of things are strewn over a zone.
type Sowing struct {
	Zone    Zone
	Seed    paint.Noise
	Kinds   []Kind  // equally likely
	Density float64 // things a square metre, where the zone is at full strength; more than 0
	Scale   [2]float64
	Align   float64 // from 0, upright, to 1, square to the ground
	Sink    float64 // at scale 1
	// Roads and Waters are kept clear.
	Roads  []*asset.Grid
	Waters []asset.Water
}

// Kind is the room that one sort of thing takes at scale 1.
type Kind struct {
	Radius float64 // of what is solid; 0 if things pass through it
	Lift   float64 // of its origin above the ground
}

// Area returns the square metres that a sowing looks at.
func (s *Site) Area() float64 { return s.heights.size() * s.heights.size() }

// Reserve keeps later sowings off a circle.
func (s *Site) Reserve(centre geom.Vec2, radius float64) {
	s.eachPlot(centre, radius, func(i int) { s.taken[i] = true })
}

func (s *Site) eachPlot(centre geom.Vec2, radius float64, visit func(i int)) {
	radius = max(radius, s.plots.spacing*math.Sqrt2/2) // which always holds a point
	reach := geom.V2(radius, radius)
	s.plots.within(centre.Sub(reach), centre.Add(reach), func(i int, p geom.Vec2) {
		if p.Dist(centre) <= radius {
			visit(i)
		}
	})
}

// Sow returns the places of each kind, and reserves those of solid ones. There is one chance in
// each cell of a grid, so a change to one part of the site leaves the rest as it was.
func (s *Site) Sow(sowing Sowing) [][]geom.Transform {
	places, strength := make([][]geom.Transform, len(sowing.Kinds)), s.measure(sowing.Zone)
	cell := 1 / math.Sqrt(sowing.Density)
	cells := int(math.Ceil(s.heights.size() / cell))
	for i := range cells * cells {
		x, y := i%cells, i/cells
		roll := func(which paint.Noise) float64 { return (sowing.Seed*8 + which).White(x, y) }
		at := s.heights.origin.Add(geom.V2(float64(x)+roll(0), float64(y)+roll(1)).Scale(cell))
		if roll(2) >= strength(at) {
			continue
		}
		which, scale := int(roll(3)*float64(len(sowing.Kinds))), geom.Lerp(sowing.Scale[0], sowing.Scale[1], roll(4))
		kind := sowing.Kinds[which]
		height, over := s.terrain.Height(at)
		if !over || !s.isFree(sowing, at.At(height), kind.Radius*scale) {
			continue
		}
		if kind.Radius > 0 {
			s.Reserve(at, kind.Radius*scale)
		}
		up := geom.Vec3{Z: 1}
		if sowing.Align > 0 {
			up = up.Lerp(s.terrain.Normal(at), sowing.Align).Unit()
		}
		places[which] = append(places[which], geom.Transform{
			Position: at.At(height).AddScaled(up, (kind.Lift-sowing.Sink)*scale),
			Rotation: geom.Between(geom.Vec3{Z: 1}, up).Mul(geom.Yaw(2 * math.Pi * roll(5))),
			Scale:    scale,
		})
	}
	return places
}

func (s *Site) isFree(sowing Sowing, at geom.Vec3, radius float64) bool {
	const verge = 1 // metres between a road and anything sown
	free := true
	s.eachPlot(at.XY(), radius, func(i int) { free = free && !s.taken[i] })
	for i := range sowing.Waters {
		free = free && (at.Z >= sowing.Waters[i].Height || !sowing.Waters[i].Covers(at.XY()))
	}
	for _, road := range sowing.Roads {
		for _, way := range [...]geom.Vec2{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			free = free && road.At(at.XY().Add(way.Scale(radius+verge))) < 0.5
		}
	}
	return free
}
