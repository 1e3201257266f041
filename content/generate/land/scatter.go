package land

import (
	"cmp"
	"iter"
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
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
	Scale  float64 // multiplies the sowing's, unless it is 0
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
	places, bed := make([][]geom.Transform, len(sowing.Kinds)), s.bed(sowing)
	low, high := s.extent(sowing.Zone)
	for x, y := range bed.cornered(low.Sub(geom.V2(bed.cell, bed.cell)), high) {
		if place, ok := bed.try(x, y); ok {
			which := bed.kind(x, y)
			if radius := sowing.Kinds[which].Radius; radius > 0 {
				s.Reserve(place.Position.XY(), radius*place.Scale)
			}
			places[which] = append(places[which], place)
		}
	}
	return places
}

// Sower returns the places of one kind on demand, as [Site.Sow] would once all else is sown.
// It reserves nothing.
func (s *Site) Sower(sowing Sowing, kind int) asset.Sower { return &sower{s.bed(sowing), kind} }

type sower struct {
	bed
	only int
}

func (s *sower) Sow(places []geom.Transform, low, high geom.Vec2) []geom.Transform {
	for x, y := range s.cornered(low, high) {
		if s.kind(x, y) != s.only {
			continue
		}
		if place, ok := s.try(x, y); ok {
			places = append(places, place)
		}
	}
	return places
}

// bed is a sowing laid over a site.
type bed struct {
	Sowing
	site     *Site
	strength func(geom.Vec2) float64
	cell     float64 // metres
	cells    int     // along a side
}

func (s *Site) bed(sowing Sowing) bed {
	cell := 1 / math.Sqrt(sowing.Density)
	return bed{sowing, s, s.measure(sowing.Zone), cell, int(math.Ceil(s.heights.size() / cell))}
}

// cornered lists the column and row of each cell whose south-west corner is from low to just before high.
func (b *bed) cornered(low, high geom.Vec2) iter.Seq2[int, int] {
	// Kept this short, it is inlined, and a loop over it allocates nothing.
	return func(yield func(x, y int) bool) { b.eachCornered(low, high, yield) }
}

func (b *bed) eachCornered(low, high geom.Vec2, yield func(x, y int) bool) {
	index := func(metres float64) int { return int(geom.Clamp(math.Ceil(metres/b.cell), 0, float64(b.cells))) }
	low, high = low.Sub(b.site.heights.origin), high.Sub(b.site.heights.origin)
	west, east, south, north := index(low.X), index(high.X), index(low.Y), index(high.Y)
	for y := south; y < north; y++ {
		for x := west; x < east; x++ {
			if !yield(x, y) {
				return
			}
		}
	}
}

// The random numbers that each cell gets.
const (
	throwEast paint.Noise = iota
	throwNorth
	throwChance
	throwKind
	throwScale
	throwHeading
)

func (b *bed) roll(throw paint.Noise, x, y int) float64 { return (b.Seed*8 + throw).White(x, y) }

func (b *bed) kind(x, y int) int { return int(b.roll(throwKind, x, y) * float64(len(b.Kinds))) }

// try returns the place of a cell's thing, if it has one.
func (b *bed) try(x, y int) (place geom.Transform, ok bool) {
	at := b.site.heights.origin.Add(geom.V2(float64(x)+b.roll(throwEast, x, y), float64(y)+b.roll(throwNorth, x, y)).Scale(b.cell))
	if b.roll(throwChance, x, y) >= b.strength(at) {
		return place, false
	}
	kind, scale := b.Kinds[b.kind(x, y)], geom.Lerp(b.Scale[0], b.Scale[1], b.roll(throwScale, x, y))
	own := cmp.Or(kind.Scale, 1)
	scale *= own
	height, over := b.site.terrain.Height(at)
	if !over || b.site.terrain.InHole(at) || !b.isFree(at.At(height), kind.Radius*scale) {
		return place, false
	}
	up := geom.Vec3{Z: 1}
	if b.Align > 0 {
		up = up.Lerp(b.site.terrain.Normal(at), b.Align).Normalize()
	}
	return geom.Transform{
		Position: at.At(height).AddScaled(up, (kind.Lift-b.Sink/own)*scale),
		Rotation: geom.Between(geom.Vec3{Z: 1}, up).Mul(geom.Yaw(2 * math.Pi * b.roll(throwHeading, x, y))),
		Scale:    scale,
	}, true
}

func (b *bed) isFree(at geom.Vec3, radius float64) bool {
	const verge = 1 // metres between a road and anything sown
	free := true
	b.site.eachPlot(at.XY(), radius, func(i int) { free = free && !b.site.taken[i] })
	for i := range b.Waters {
		free = free && (at.Z >= b.Waters[i].Height || !b.Waters[i].Covers(at.XY()))
	}
	for _, road := range b.Roads {
		if !isNear(road, at.XY(), radius+verge) {
			continue
		}
		for _, way := range [...]geom.Vec2{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			free = free && road.At(at.XY().Add(way.Scale(radius+verge))) < 0.5
		}
	}
	return free
}

// isNear reports whether a point is within a margin of the rectangle that a grid spans.
func isNear(grid *asset.Grid, p geom.Vec2, margin float64) bool {
	p = p.Sub(grid.Origin)
	return p.X > -margin && p.Y > -margin &&
		p.X < float64(grid.Columns)*grid.Spacing+margin && p.Y < float64(len(grid.Values)/grid.Columns)*grid.Spacing+margin
}
