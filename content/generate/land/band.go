package land

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Band is the ground near a point, or near a smooth curve through several.
type Band struct {
	Points []geom.Vec2
	Radius float64 // within which it has its full effect
	Fade   float64 // beyond that, over which the effect dies away; more than 0
	Ragged float64 // how far its edge wanders
	Seed   paint.Noise
}

// Curve returns at least two points along the Catmull-Rom spline through the band's own.
func (b Band) Curve() []geom.Vec2 {
	const maxPieces = 16 // between two points
	at := func(i int) geom.Vec2 { return b.Points[geom.Clamp(i, 0, len(b.Points)-1)] }
	curve := []geom.Vec2{at(0)}
	for i := range max(1, len(b.Points)-1) {
		from, to := at(i), at(i+1)
		leave, arrive := from.Add(to.Sub(at(i-1)).Scale(1.0/6)), to.Sub(at(i+2).Sub(from).Scale(1.0/6))
		pieces := int(geom.Clamp(from.Dist(to)/max(b.Radius, 1), 1, maxPieces))
		for piece := range pieces {
			t := float64(piece+1) / float64(pieces)
			middle := leave.Lerp(arrive, t)
			curve = append(curve, from.Lerp(leave, t).Lerp(middle, t).Lerp(middle.Lerp(arrive.Lerp(to, t), t), t))
		}
	}
	return curve
}

// Width returns that over which the band has at least half of its effect.
func (b Band) Width() float64 { return 2*b.Radius + b.Fade }

func (b Band) reach() float64 { return b.Radius + b.Fade + b.Ragged }

// visit reports, for points of a lattice near the band, its strength and the nearest point of its curve.
// A point is reported again whenever a nearer stretch is found.
func (b Band) visit(l lattice, report func(i int, strength float64, nearest geom.Vec2)) {
	curve, margin := b.Curve(), geom.V2(b.reach(), b.reach())
	nearness := make([]float32, l.side*l.side) // how far inside the reach
	for k, to := range curve[1:] {
		from := curve[k]
		low, high := from.At(0).Min(to.At(0)).XY(), from.At(0).Max(to.At(0)).XY()
		l.within(low.Sub(margin), high.Add(margin), func(i int, p geom.Vec2) {
			nearest := nearestOnSegment(from, to, p)
			distance := p.Dist(nearest)
			if inside := float32(b.reach() - distance); inside > nearness[i] {
				nearness[i] = inside
				if wavelength := 4 * b.Ragged; wavelength > 0 {
					distance += b.Ragged * b.Seed.Fractal(p.X/wavelength, p.Y/wavelength, 2)
				}
				report(i, geom.Smoothstep(b.Radius+b.Fade, b.Radius, distance), nearest)
			}
		})
	}
}

// nearestOnSegment returns the point between two others that is nearest to p.
func nearestOnSegment(from, to, p geom.Vec2) geom.Vec2 {
	along := to.Sub(from)
	return from.Add(along.Scale(geom.Clamp(p.Sub(from).Dot(along)/max(along.Dot(along), 1e-9), 0, 1)))
}

// Cover returns the band's strength as a grid that is fine enough to show its edge.
func (b Band) Cover() *asset.Grid {
	const maxCells = 1024 // along a side
	bounds := geom.NoBounds()
	for _, p := range b.Curve() {
		bounds = bounds.Include(p.At(0))
	}
	size := max(bounds.Size().X, bounds.Size().Y) + 2*b.reach()
	spacing := max(b.Fade/3, size/maxCells)
	// An empty border keeps the band from being held beyond the grid.
	l := lattice{bounds.Grow(b.reach() + spacing).Min.XY(), spacing, int(math.Ceil(size/spacing)) + 3}
	grid := l.grid()
	b.visit(l, func(i int, strength float64, _ geom.Vec2) { grid.Values[i] = paint.Byte(strength) })
	return grid
}

func (l lattice) grid() *asset.Grid {
	return &asset.Grid{Origin: l.origin, Spacing: l.spacing, Columns: l.side, Values: make([]uint8, l.side*l.side)}
}

// flatten moves the ground in a band towards a height that depends on its own, and on the nearest point of the curve.
func (f *Field) flatten(b Band, target func(height float64, nearest geom.Vec2) float64) {
	moulded := slices.Clone(f.heights)
	b.visit(f.lattice, func(i int, strength float64, nearest geom.Vec2) {
		height := float64(f.heights[i])
		moulded[i] = float32(geom.Lerp(height, target(height, nearest), strength))
	})
	f.heights = moulded
}

// Raise lifts the ground in a band, or lowers it.
func (f *Field) Raise(b Band, by float64) {
	f.flatten(b, func(height float64, _ geom.Vec2) float64 { return height + by })
}

// RaisePeaks is like Raise, but the lift comes in sharp ridges of about the given width.
func (f *Field) RaisePeaks(b Band, by, width float64) {
	before := slices.Clone(f.heights)
	f.Raise(b, by)
	for i, height := range before {
		if lift := f.heights[i] - height; lift != 0 {
			p := f.point(i).Scale(1 / width)
			f.heights[i] = height + lift*float32(0.35+0.8*ridges(b.Seed+1, p.X, p.Y))
		}
	}
}

// Level brings the ground in a band to one height.
func (f *Field) Level(b Band, to float64) {
	f.flatten(b, func(float64, geom.Vec2) float64 { return to })
}

// Grade makes a band level from side to side and evens out its bumps, as for a road.
func (f *Field) Grade(b Band) {
	f.flatten(b, func(_ float64, nearest geom.Vec2) float64 {
		east, north := geom.V2(b.reach(), 0), geom.V2(0, b.reach())
		return (f.At(nearest.Add(east)) + f.At(nearest.Sub(east)) + f.At(nearest.Add(north)) + f.At(nearest.Sub(north)) + f.At(nearest)) / 5
	})
}
