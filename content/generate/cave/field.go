package cave

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxRelief is the most, in metres, by which noise moves a wall. A narrow passage has reliefShare of its radius.
	maxRelief, reliefShare = 1.7, 0.3
	// skin is the depth of rock, in metres, beyond which a passage has no effect.
	skin = 2 * maxRelief
	// floorRelief is the height of the floor's bumps in metres, at the roughest. Things stand on it at the passage's own height.
	floorRelief = 0.07
	// shoulder is the share of its height at which a passage is widest.
	shoulder = 0.3
)

// section is a passage as it is at one place in the plan.
type section struct {
	*Passage
	aside                 float64 // metres from its middle line
	floor, radius, height float64
}

// at returns the section at a place. It blends those of the nearest stretches, so that a sloping floor has no step at a bend.
func (p *Passage) at(place geom.Vec2) section {
	const blend = 0.25 // metres by which a stretch may be further than the nearest, and have a sixteenth of its weight
	nearest := func(i int) (a, b Point, along, distance float64) {
		a, b = p.Points[i], p.Points[min(i+1, len(p.Points)-1)]
		line, offset := b.Floor.Sub(a.Floor).XY(), place.Sub(a.Floor.XY())
		along = geom.Clamp(offset.Dot(line)/max(line.Dot(line), 1e-9), 0, 1)
		return a, b, along, offset.Sub(line.Scale(along)).Len()
	}
	stretches := max(1, len(p.Points)-1)
	s, total := section{Passage: p, aside: math.Inf(1)}, 0.0
	for i := range stretches {
		_, _, _, distance := nearest(i)
		s.aside = min(s.aside, distance)
	}
	for i := range stretches {
		a, b, along, distance := nearest(i)
		near := blend / (blend + distance - s.aside)
		weight := near * near * near * near
		s.floor += weight * geom.Lerp(a.Floor.Z, b.Floor.Z, along)
		s.radius += weight * geom.Lerp(a.Radius, b.Radius, along)
		s.height += weight * geom.Lerp(a.Height, b.Height, along)
		total += weight
	}
	s.floor, s.radius, s.height = s.floor/total, s.radius/total, s.height/total
	return s
}

// vault returns about how far a point at a height is outside the smooth walls and roof.
func (s *section) vault(z float64) float64 {
	const flare = 0.06 // metres by which open walls lean back for each that they rise
	if s.Open {
		return s.aside - s.radius - flare*geom.Clamp(z-s.floor, 0, skin/2/flare)
	}
	rise := (1 - shoulder) * s.height
	u, v := s.aside/s.radius, max(z-s.floor-shoulder*s.height, (s.floor+shoulder*s.height-z)/2)/rise
	// An ellipse's equation over its gradient is near to the distance from it.
	size, slope := math.Hypot(u, v), math.Hypot(u/s.radius, v/rise)
	if slope == 0 {
		return -min(s.radius, rise)
	}
	return size * (size - 1) / slope
}

// relief returns how far rock juts out at a point, from about -1 to 1: in bulges, tilted beds and upright flutes.
func (c *Cave) relief(p geom.Vec3) float64 {
	bulges := c.Seed.At(0.17*p.X+0.09*p.Z, 0.17*p.Y-0.11*p.Z)
	knobs := (c.Seed + 1).At(0.43*p.X-0.3*p.Z, 0.43*p.Y+0.33*p.Z)
	flutes := 1 - 2*math.Abs((c.Seed+2).At(0.3*p.X, 0.3*p.Y))
	return geom.Clamp(0.6*bulges+0.35*knobs+0.3*(flutes-0.5)+0.4*c.bed(p), -1, 1)
}

// bed returns how hard the layer of rock at a point is, from -1 to 1.
func (c *Cave) bed(p geom.Vec3) float64 {
	return geom.Clamp(2.5*(c.Seed+3).At(0.04*(p.X+p.Y), 0.5*p.Z+0.07*p.X-0.04*p.Y), -1, 1)
}

// smoothMax rounds the corner between two distances, over a width.
func smoothMax(a, b, width float64) float64 {
	overlap := max(0, width-math.Abs(a-b))
	return max(a, b) + overlap*overlap/(4*width)
}

// depth returns about how far a point is into the rock, or below zero how far into the air. Bump is that of the floor
// under it, and pillar its distance from the nearest pillar's waist.
func (c *Cave) depth(p geom.Vec3, sections []section, bump, pillar float64) float64 {
	const scree, foot = 0.9, 2.2 // metres over which a floor curves up into a wall, and into a pillar
	depth, relief := skin, math.NaN()
	for i := range sections {
		s := &sections[i]
		wall, floor := s.vault(p.Z), s.floor+floorRelief*s.Rough*bump-p.Z
		if floor > skin || wall > 2*skin {
			continue
		}
		if math.IsNaN(relief) {
			relief = c.relief(p)
		}
		wall += relief * s.Rough * min(maxRelief, reliefShare*min(s.radius, s.height))
		depth = min(depth, smoothMax(wall, floor, scree))
	}
	if pillar < skin && depth < skin {
		depth = smoothMax(depth, 0.4*relief-pillar, foot)
	}
	return geom.Clamp(depth, -skin, skin)
}

// grid is the depths at the corners of a tile's cells, with its margin.
type grid struct {
	corner [3]int // of the first sample, in cells
	layers int
	depths []float64
	// rims holds, for each column, the height above which an open passage has no wall.
	rims []float64
}

const gridSide = tileCells + 2*margin + 1

func (g *grid) at(x, y, z int) float64 { return g.depths[(y*gridSide+x)*g.layers+z] }

// between returns the depth at a point, which is given in cells from the first sample.
func (g *grid) between(p geom.Vec3) (depth float64) {
	const inside = 1.001 // cells from the last sample
	p = p.Max(geom.Vec3{}).Min(geom.V3(gridSide-inside, gridSide-inside, float64(g.layers)-inside))
	x, y, z := int(p.X), int(p.Y), int(p.Z)
	column := func(dx, dy int) float64 { return geom.Lerp(g.at(x+dx, y+dy, z), g.at(x+dx, y+dy, z+1), p.Z-float64(z)) }
	east := p.X - float64(x)
	return geom.Lerp(geom.Lerp(column(0, 0), column(1, 0), east), geom.Lerp(column(0, 1), column(1, 1), east), p.Y-float64(y))
}

func (c *Cave) sample(t *tile) *grid {
	const raggedRim = 1.5 // metres
	bottom := int(math.Floor(t.low/c.Cell)) - margin
	g := &grid{corner: [3]int{t.x*tileCells - margin, t.y*tileCells - margin, bottom}, layers: int(math.Ceil(t.high/c.Cell)) + margin - bottom}
	g.depths = make([]float64, 0, gridSide*gridSide*g.layers)
	var sections []section
	for i := range gridSide * gridSide {
		place := geom.V2(float64(g.corner[0]+i%gridSide), float64(g.corner[1]+i/gridSide)).Scale(c.Cell)
		rim, pillar := math.Inf(-1), skin
		sections = sections[:0]
		for _, p := range t.passages {
			if s := p.at(place); s.aside < s.radius+skin+c.Cell {
				sections = append(sections, s)
				if p.Open {
					rim = max(rim, s.floor+s.height+raggedRim*(c.Seed+4).Fractal(0.2*place.X, 0.2*place.Y, 2))
				}
			}
		}
		if math.IsInf(rim, -1) {
			rim = math.Inf(1)
		}
		for _, p := range c.Pillars {
			pillar = min(pillar, place.Dist(p.At)-p.Radius)
		}
		g.rims = append(g.rims, rim)
		bump := (c.Seed + 5).At(0.45*place.X, 0.45*place.Y)
		for z := range g.layers {
			g.depths = append(g.depths, c.depth(place.At(float64(bottom+z)*c.Cell), sections, bump, pillar))
		}
	}
	return g
}
