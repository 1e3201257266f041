package skylight

import (
	"image"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// headroom is how far, in metres, a face must be from the terrain to be a ceiling.
	headroom = 0.8
	// Ceilings are sought at points finestSpacing metres apart, or farther if there would be over maxPoints.
	finestSpacing, maxPoints = 0.5, 2e6
	// plotSide is the points along each side of a plot.
	plotSide = 4
	// farthest is the most points from the origin at which there may be a ceiling.
	farthest = 1 << 20
)

// roofPlan is a map of where a level has ceilings.
type roofPlan struct {
	spacing float64
	plots   map[image.Point]*plot
	// order lists the plots as they were found, so that rooms are the same each time.
	order []image.Point
}

// plot is a square of the plan.
type plot struct {
	// covered has a bit for each point that is under a ceiling, and bounds holds those ceilings.
	covered uint16
	bounds  geom.Bounds
	solids  []int
	// room counts from one. It is zero where no roof is broad enough to make it dark, as under a cable or a beam.
	room int
}

// ceilingArea returns the area in plan of a triangle that may be a ceiling.
func ceilingArea(a, b, c geom.Vec3, twoSided bool) float64 {
	area := c.Sub(a).XY().Cross(b.Sub(a).XY()) / 2
	if twoSided {
		area = math.Abs(area)
	}
	if !(area > 0) || !geom.Finite(area) {
		return 0
	}
	return area
}

func newRoofPlan(solids []Solid, terrain *asset.Terrain) *roofPlan {
	var roofs []int
	var area float64
	for i := range solids {
		if s := &solids[i]; !s.isBoulder(terrain) {
			roofs = append(roofs, i)
			s.eachTriangle(s.Transform, &s.Bounds, func(a, b, c geom.Vec3, twoSided bool) { area += ceilingArea(a, b, c, twoSided) })
		}
	}
	p := &roofPlan{spacing: max(finestSpacing, math.Sqrt(area/maxPoints)), plots: map[image.Point]*plot{}}
	for _, i := range roofs {
		solids[i].eachTriangle(solids[i].Transform, &solids[i].Bounds, func(a, b, c geom.Vec3, twoSided bool) {
			if ceilingArea(a, b, c, twoSided) > 0 {
				p.eachPoint(a, b, c, func(point image.Point, at geom.Vec3) { p.cover(point, at, i, terrain) })
			}
		})
	}
	return p
}

// eachPoint visits the points of the plan that lie under a triangle, with the place on it above each.
func (p *roofPlan) eachPoint(a, b, c geom.Vec3, visit func(point image.Point, at geom.Vec3)) {
	normal, low, high := b.Sub(a).Cross(c.Sub(a)), a.Min(b).Min(c).Scale(1/p.spacing), a.Max(b).Max(c).Scale(1/p.spacing)
	for row := math.Ceil(max(low.Y, -farthest) - offGrid); row+offGrid <= min(high.Y, farthest); row++ {
		y, left, right := (row+offGrid)*p.spacing, math.Inf(1), math.Inf(-1)
		for _, edge := range [...][2]geom.Vec3{{a, b}, {b, c}, {c, a}} {
			if from, to := edge[0], edge[1]; from.Y <= y != (to.Y <= y) {
				x := geom.Lerp(from.X, to.X, (y-from.Y)/(to.Y-from.Y)) / p.spacing
				left, right = min(left, x), max(right, x)
			}
		}
		for column := math.Ceil(max(left, -farthest) - offGrid); column+offGrid <= min(right, farthest); column++ {
			at := geom.V2((column+offGrid)*p.spacing, y)
			visit(image.Pt(int(column), int(row)), at.At(a.Z-normal.XY().Dot(at.Sub(a.XY()))/normal.Z))
		}
	}
}

// plotOf returns the plot that holds a point, and the point's bit there.
func plotOf(point image.Point) (key image.Point, bit uint16) {
	within := point.Mod(image.Rect(0, 0, plotSide, plotSide))
	return point.Sub(within).Div(plotSide), 1 << (within.Y*plotSide + within.X)
}

func (p *roofPlan) cover(point image.Point, at geom.Vec3, solid int, terrain *asset.Terrain) {
	if height, found := terrain.Height(at.XY()); found && math.Abs(at.Z-height) < headroom || !at.Finite() {
		return
	}
	key, bit := plotOf(point)
	here := p.plots[key]
	if here == nil {
		here = &plot{bounds: geom.NoBounds()}
		p.plots[key], p.order = here, append(p.order, key)
	}
	here.covered, here.bounds = here.covered|bit, here.bounds.Include(at)
	if len(here.solids) == 0 || here.solids[len(here.solids)-1] != solid {
		here.solids = append(here.solids, solid)
	}
}

// broad reports whether any point of a plot is covered, and its four neighbours too.
func (p *roofPlan) broad(key image.Point) bool {
	for i := range plotSide * plotSide {
		if !slices.ContainsFunc([]image.Point{{}, {X: 1}, {X: -1}, {Y: 1}, {Y: -1}}, func(step image.Point) bool {
			other, bit := plotOf(key.Mul(plotSide).Add(image.Pt(i%plotSide, i/plotSide)).Add(step))
			return p.plots[other] == nil || p.plots[other].covered&bit == 0
		}) {
			return true
		}
	}
	return false
}

// around returns the nth of the nine plots round one.
func around(key image.Point, n int) image.Point { return key.Add(image.Pt(n%3-1, n/3-1)) }

// divide gives the plots their rooms, and returns those of each. A room is broad plots that touch, and those round them.
func (p *roofPlan) divide() (rooms [][]*plot) {
	for _, first := range p.order {
		if p.plots[first].room != 0 || !p.broad(first) {
			continue
		}
		p.plots[first].room = len(rooms) + 1
		plots := []*plot{p.plots[first]}
		for waiting := []image.Point{first}; len(waiting) > 0; waiting = waiting[1:] {
			for n := range 9 {
				key := around(waiting[0], n)
				if next := p.plots[key]; next != nil && next.room == 0 {
					if next.room, plots = len(rooms)+1, append(plots, next); p.broad(key) {
						waiting = append(waiting, key)
					}
				}
			}
		}
		rooms = append(rooms, plots)
	}
	return rooms
}

// belongs reports whether a place is a room's, or lies beside it and is no other's.
func (p *roofPlan) belongs(at geom.Vec2, room int) bool {
	key, _ := plotOf(image.Pt(int(math.Round(at.X/p.spacing)), int(math.Round(at.Y/p.spacing))))
	if here := p.plots[key]; here != nil && here.room != 0 {
		return here.room == room
	}
	for n := range 9 {
		if other := p.plots[around(key, n)]; other != nil && other.room == room {
			return true
		}
	}
	return false
}
