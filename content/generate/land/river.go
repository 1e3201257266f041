package land

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// freeboard is how far, in metres, a river's surface lies below the lowest of its banks.
	freeboard = 0.25
	// bankSlope is the rise of a cut bank for each metre. At 27 degrees the player can climb it.
	bankSlope = 0.5
	// maxBank is the furthest, in metres, that a bank is cut back. A deeper gorge has steeper sides.
	maxBank = 60
)

// River is a level channel of water along a smooth curve.
type River struct {
	Points       []geom.Vec2
	Width, Depth float64
	Surface      float64 // the height of the water
}

func (r River) course() Band { return Band{Points: r.Points, Radius: r.Width / 2} }

// Brim returns the highest surface that a river could have without spilling.
func (f *Field) Brim(r River) float64 {
	lowest, _ := f.heightsBeside(r)
	return lowest - freeboard
}

// heightsBeside returns the range of the ground in a river and just beyond its edges.
func (f *Field) heightsBeside(r River) (lowest, highest float64) {
	lowest, highest = f.At(r.Points[0]), f.At(r.Points[0])
	beside := r.course()
	beside.Fade = 2 * f.spacing
	beside.visit(f.lattice, func(i int, _ float64, _ geom.Vec2) {
		lowest, highest = min(lowest, float64(f.heights[i])), max(highest, float64(f.heights[i]))
	})
	return lowest, highest
}

// Cut digs a river's bed, and slopes its banks back to the ground. It raises nothing.
func (f *Field) Cut(r River) {
	_, highest := f.heightsBeside(r)
	valley := r.course()
	valley.Fade = geom.Clamp(3*(highest-r.Surface)/bankSlope, 2*f.spacing, maxBank)
	cut := slices.Clone(f.heights)
	valley.visit(f.lattice, func(i int, _ float64, nearest geom.Vec2) {
		distance, ground := f.point(i).Dist(nearest), float64(f.heights[i])
		bed := r.Surface + (distance-valley.Radius)*bankSlope
		if across := distance / valley.Radius; across < 1 {
			bed = r.Surface - r.Depth*(1-across*across)
		}
		// The outer third of the valley fades out, so that a bank that has not met the ground leaves no step.
		fade := geom.Smoothstep(valley.reach(), valley.reach()-valley.Fade/3, distance)
		cut[i] = float32(min(ground, geom.Lerp(ground, bed, fade)))
	})
	f.heights = cut
}

// Sheet returns triangles that cover a river and a margin of its banks.
func (r River) Sheet(margin float64) (triangles [][3]geom.Vec2) {
	curve, half := r.course().Curve(), r.Width/2+margin
	for i, to := range curve[1:] {
		from := curve[i]
		way := to.Sub(from)
		if way == (geom.Vec2{}) {
			way = geom.V2(1, 0)
		}
		// Each stretch reaches past its ends, which fills the outside of a bend.
		along := way.Normalize().Scale(half)
		left := along.Rotate(math.Pi / 2)
		a, b := from.Sub(along), to.Add(along)
		triangles = append(triangles, [3]geom.Vec2{a.Sub(left), b.Sub(left), b.Add(left)}, [3]geom.Vec2{a.Sub(left), b.Add(left), a.Add(left)})
	}
	return triangles
}
