package land

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// horizonColumns is the number of wedges that the view is cut into.
	horizonColumns = 96
	// The ground is sampled on rings round the eye: the first at firstRing metres, and
	// ringsPerDoubling more each time the distance doubles.
	firstRing, ringsPerDoubling, maxRings = 4.0, 6, 60
)

// Wedge is a range of headings.
type Wedge struct {
	Middle geom.Vec2 // of length 1
	Half   float64   // radians to each side; π for the whole circle
}

// angle returns how far anticlockwise of the middle a direction is.
func (w Wedge) angle(direction geom.Vec2) float64 {
	return math.Atan2(w.Middle.Cross(direction), w.Middle.Dot(direction))
}

// Touches reports whether a circle, placed relative to the wedge's tip, reaches into it.
func (w Wedge) Touches(centre geom.Vec2, radius float64) bool {
	distance := centre.Len()
	return distance <= radius || math.Abs(w.angle(centre))-math.Asin(radius/distance) <= w.Half
}

// Horizon knows, for each heading and distance, the steepest sight line that the ground
// has certainly stopped by then.
type Horizon struct {
	eye    geom.Vec3
	wedge  Wedge
	rings  int
	slopes [maxRings][horizonColumns]float32
}

// Survey finds the horizon out to a distance. The ground counts as lower than it is by the
// slope margin, which allows for the error of its coarser meshes.
func (h *Horizon) Survey(l *Land, eye geom.Vec3, wedge Wedge, distance, margin float64) {
	h.eye, h.wedge, h.rings = eye, wedge, 0
	if ground, ok := l.terrain.Height(eye.XY()); !ok || eye.Z < ground {
		return // from beside or below, a ray can pass under the ground
	}
	var rays [horizonColumns + 1]geom.Vec2
	for i := range rays {
		rays[i] = wedge.Middle.Rotate(wedge.Half * (2*float64(i)/horizonColumns - 1))
	}
	for ; h.rings < maxRings; h.rings++ {
		radius := firstRing * math.Exp2(float64(h.rings)/ringsPerDoubling)
		if radius > distance {
			return
		}
		for column := range horizonColumns {
			a, b := eye.XY().Add(rays[column].Scale(radius)), eye.XY().Add(rays[column+1].Scale(radius))
			low := l.Relief.lowest(a, b)
			slope := float32((low-eye.Z)/radius - margin)
			if h.rings > 0 && h.slopes[h.rings-1][column] > slope {
				slope = h.slopes[h.rings-1][column]
			}
			h.slopes[h.rings][column] = slope
		}
	}
}

// lowest returns a height that the ground between two points is nowhere below.
func (r *Relief) lowest(a, b geom.Vec2) float64 {
	scale := float64(r.side) / r.size
	index := func(metres float64) int { return int(metres*scale+1) - 1 } // negative before the origin
	ax, ay, bx, by := index(a.X-r.origin.X), index(a.Y-r.origin.Y), index(b.X-r.origin.X), index(b.Y-r.origin.Y)
	x0, y0, x1, y1 := min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)
	if min(x0, y0) < 0 || max(x1, y1) >= r.side {
		return noGround
	}
	return float64(r.over(x0, y0, x1, y1).low)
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
	ring := &h.slopes[min(h.rings-1, int(math.Log2(near/firstRing)*ringsPerDoubling))]

	angle, half := h.wedge.angle(centre), radius/near // the tangent errs on the wide side
	if math.Abs(angle)+half > math.Pi {
		return false
	}
	column := func(angle float64) int {
		return int(geom.Clamp((angle/h.wedge.Half+1)*horizonColumns/2, 0, horizonColumns-1))
	}
	for _, stopped := range ring[column(angle-half) : column(angle+half)+1] {
		if slope >= stopped {
			return false
		}
	}
	return true
}
