package land

import (
	"math"
	"math/bits"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// horizonColumns is the number of wedges that the view is cut into.
	horizonColumns = 96
	// HorizonJobs is the number of parts in which the horizon is found.
	HorizonJobs = 6
	// The ground is sampled on rings round the eye: the first at firstRing metres, and
	// ringsPerDoubling more each time the distance doubles.
	firstRing, ringsPerDoubling, maxRings = 4.0, 6, 60
)

// Wedge is a range of headings.
type Wedge struct {
	Middle geom.Vec2 // of length 1
	Half   float64   // radians to each side; π for the whole circle
}

// angleError is the most, in radians, by which angle is wrong.
const angleError = 0.002

// angle returns how far anticlockwise of the middle a direction is. Thousands are needed in a
// frame, so it fits a curve to the arctangent over an eighth of the circle.
func (w Wedge) angle(direction geom.Vec2) float64 {
	x, y := w.Middle.Dot(direction), w.Middle.Cross(direction)
	small, large := math.Abs(y), math.Abs(x)
	steep := small > large
	if steep {
		small, large = large, small
	}
	t := small / large
	angle := t * (math.Pi/4 + (1-t)*(0.2447+0.0663*t))
	if steep {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Misses returns the radians by which a circle, placed relative to the wedge's tip, is outside it.
// It errs on the low side, and is not above zero for one that reaches in.
func (w Wedge) Misses(centre geom.Vec2, radius float64) float64 {
	tangent := centre.Dot(centre) - radius*radius
	if !(tangent > 0) {
		return 0
	}
	return math.Abs(w.angle(centre)) - angleError - radius/math.Sqrt(tangent) - w.Half
}

// Horizon knows, for each heading and distance, the steepest sight line that the ground
// has certainly stopped by then.
type Horizon struct {
	land   *Land
	eye    geom.Vec3
	wedge  Wedge
	margin float64
	rings  int
	radii  [maxRings]float64
	// open is the distance to the nearest hole in each column. Sight may go under the ground from there on.
	open   [horizonColumns]float64
	slopes [maxRings][horizonColumns]float32
}

// Aim starts a horizon that reaches to a distance. The ground counts as lower than it is by the
// slope margin, which allows for the error of its coarser meshes.
func (h *Horizon) Aim(l *Land, eye geom.Vec3, wedge Wedge, distance, margin float64) {
	h.land, h.eye, h.wedge, h.margin, h.rings = l, eye, wedge, margin, 0
	if ground, ok := l.terrain.Height(eye.XY()); !ok || eye.Z < ground {
		return // from beside or below, a ray can pass under the ground
	}
	h.findHoles()
	for ; h.rings < maxRings; h.rings++ {
		h.radii[h.rings] = firstRing * math.Exp2(float64(h.rings)/ringsPerDoubling)
		if h.radii[h.rings] > distance {
			return
		}
	}
}

func (h *Horizon) findHoles() {
	for i := range h.open {
		h.open[i] = math.Inf(1)
	}
	for _, hole := range h.land.terrain.HoleBounds() {
		centre, radius := hole.Centre().Sub(h.eye).XY(), hole.Size().Len()/2
		first, last, near := 0, horizonColumns-1, centre.Len()-radius
		if angle, half := h.wedge.angle(centre), radius/near+angleError; near > 0 && math.Abs(angle)+half < math.Pi {
			first, last = h.column(angle-half), h.column(angle+half)
		}
		for i := first; i <= last; i++ {
			h.open[i] = min(h.open[i], near)
		}
	}
}

// column returns the column that holds an angle from the middle of the view, or the nearest.
func (h *Horizon) column(angle float64) int {
	return int(geom.Clamp((angle/h.wedge.Half+1)*horizonColumns/2, 0, horizonColumns-1))
}

// Compute finds one of the horizon's [HorizonJobs]. All may be found at once.
func (h *Horizon) Compute(share int) {
	if h.rings == 0 {
		return
	}
	const columns = horizonColumns / HorizonJobs
	first, eye, width := share*columns, h.eye.XY(), 2*h.wedge.Half/horizonColumns
	var rays [columns + 1]geom.Vec2
	for i := range rays {
		rays[i] = h.wedge.Middle.Rotate(h.wedge.Half * (2*float64(first+i)/horizonColumns - 1))
	}
	var stopped [columns]float32
	for i := range stopped {
		stopped[i] = float32(math.Inf(-1))
	}
	relief := h.land.Relief
	origin, perMetre := eye.Sub(relief.origin), float64(relief.side)/relief.size
	for ring, radius := range h.radii[:h.rings] {
		// A column's piece of the ring starts in one cell, and ends in that or the next.
		level := min(bits.Len(uint(radius*width*perMetre)), len(relief.floors)-1)
		floors, side, scale := relief.floors[level], relief.side>>level, perMetre/float64(int(1)<<level)
		index := func(ray geom.Vec2) (x, y int) { // negative before the origin
			return int((origin.X+ray.X*radius)*scale+1) - 1, int((origin.Y+ray.Y*radius)*scale+1) - 1
		}
		rise, sink := float32(1/radius), float32(h.eye.Z/radius+h.margin)
		ax, ay := index(rays[0])
		for i := range stopped {
			bx, by := index(rays[i+1])
			if x, y := min(ax, bx), min(ay, by); min(x, y) >= 0 && max(ax, bx, ay, by) < side && radius < h.open[first+i] {
				stopped[i] = max(stopped[i], floors[y*side+x]*rise-sink)
			}
			ax, ay = bx, by
		}
		copy(h.slopes[ring][first:], stopped[:])
	}
}

// log2Below is a little less than the logarithm of a number above one, and is read from its bits.
func log2Below(v float64) float64 {
	const mantissaBits = 52
	return float64(int64(math.Float64bits(v)-math.Float64bits(1))) / (1 << mantissaBits)
}

// Hides reports whether the ground hides all of a box.
func (h *Horizon) Hides(box *geom.Bounds) bool {
	centre, radius := box.Centre().Sub(h.eye).XY(), box.Size().XY().Len()/2
	distance := centre.Len()
	near := distance - radius
	if h.rings == 0 || near <= firstRing {
		return false
	}
	rise := box.Max.Z - h.eye.Z
	slope := float32(max(rise/near, rise/(distance+radius)))
	ring := &h.slopes[min(h.rings-1, int(log2Below(near/firstRing)*ringsPerDoubling))]

	angle, half := h.wedge.angle(centre), radius/near+angleError // the tangent errs on the wide side
	if math.Abs(angle)+half > math.Pi {
		return false
	}
	for _, stopped := range ring[h.column(angle-half) : h.column(angle+half)+1] {
		if slope >= stopped {
			return false
		}
	}
	return true
}
