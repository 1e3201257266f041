package animals

import (
	"math"
	"sort"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// curve is a smooth function through some points that never overshoots them, so that a size stays positive.
type curve struct{ xs, ys []float64 }

func curveOf[T any](xs []float64, items []T, y func(T) float64) curve {
	c := curve{xs: xs}
	for _, item := range items {
		c.ys = append(c.ys, y(item))
	}
	return c
}

func (c curve) at(x float64) float64 {
	last := len(c.xs) - 2
	i := geom.Clamp(sort.SearchFloat64s(c.xs, x)-1, 0, last)
	chord := func(i int) float64 {
		i = geom.Clamp(i, 0, last)
		return (c.ys[i+1] - c.ys[i]) / (c.xs[i+1] - c.xs[i])
	}
	slope := func(before, after float64) float64 {
		if before*after <= 0 {
			return 0
		}
		return 2 * before * after / (before + after)
	}
	span, middle := c.xs[i+1]-c.xs[i], chord(i)
	t := geom.Clamp((x-c.xs[i])/span, 0, 1)
	bend := (slope(chord(i-1), middle)-middle)*(1-t) - (slope(middle, chord(i+1))-middle)*t
	return c.ys[i] + span*t*(middle+(1-t)*bend)
}

// parabola returns a point of the curve that passes through three, at t = 0, 0.5 and 1.
func parabola(from, via, to geom.Vec3, t float64) geom.Vec3 {
	control := via.Scale(2).Sub(from.Lerp(to, 0.5))
	return from.Lerp(control, t).Lerp(control.Lerp(to, t), t)
}

// station is a cross-section that a tube passes through.
type station struct {
	centre     geom.Vec3
	wide, deep float64 // half of each
}

// ring is a cross-section of a finished tube.
type ring struct {
	station
	axis, side, up geom.Vec3
	along          float64 // metres from the first station
	binding        asset.Binding
}

// sweep returns count rings through the stations, whose width lies as near to side as it can.
// Rings are closer where the tube is thin, so that its scales stay round and get smaller there.
func sweep(stations []station, side geom.Vec3, count int) []ring {
	alongs, thickest := make([]float64, len(stations)), 0.0
	axes := make([]geom.Vec3, len(stations))
	for i, s := range stations {
		before, after := stations[max(i-1, 0)].centre, stations[min(i+1, len(stations)-1)].centre
		alongs[i] = alongs[max(i-1, 0)] + max(s.centre.Dist(before), minSize/100)
		axes[i], thickest = after.Sub(before).Normalize(), max(thickest, s.wide+s.deep)
	}
	vector := func(of []geom.Vec3) func(float64) geom.Vec3 {
		x := curveOf(alongs, of, func(v geom.Vec3) float64 { return v.X })
		y := curveOf(alongs, of, func(v geom.Vec3) float64 { return v.Y })
		z := curveOf(alongs, of, func(v geom.Vec3) float64 { return v.Z })
		return func(along float64) geom.Vec3 { return geom.V3(x.at(along), y.at(along), z.at(along)) }
	}
	centres := make([]geom.Vec3, len(stations))
	for i, s := range stations {
		centres[i] = s.centre
	}
	centre, axis := vector(centres), vector(axes)
	wide := curveOf(alongs, stations, func(s station) float64 { return s.wide })
	deep := curveOf(alongs, stations, func(s station) float64 { return s.deep })

	rings := make([]ring, count)
	for i, along := range spread(alongs[0], alongs[len(alongs)-1], count, func(x float64) float64 { return wide.at(x) + deep.at(x) + thickest/5 }) {
		rings[i] = ring{station: station{centre(along), wide.at(along), deep.at(along)}, along: along - alongs[0]}
		rings[i].face(axis(along), side)
	}
	return rings
}

func (r *ring) face(axis, side geom.Vec3) {
	r.axis = axis.Normalize()
	r.up = side.Cross(r.axis).Normalize()
	if r.up == (geom.Vec3{}) {
		r.up = r.axis.Perpendicular()
	}
	r.side = r.axis.Cross(r.up)
}

// spread returns count places from first to last, with gaps in proportion to gap.
func spread(first, last float64, count int, gap func(float64) float64) []float64 {
	xs, sums := make([]float64, count), make([]float64, count)
	for i := range xs {
		xs[i] = geom.Lerp(first, last, float64(i)/float64(count-1))
		if i > 0 {
			sums[i] = sums[i-1] + 1/gap((xs[i-1]+xs[i])/2)
		}
	}
	inverse, places := curve{sums, xs}, make([]float64, count)
	for i := range places {
		places[i] = inverse.at(sums[count-1] * float64(i) / float64(count-1))
	}
	return places
}

const domeRings = 4

// dome returns the rings that close a tube's end r over a length, which is negative at its start.
func dome(r ring, length float64) []ring {
	rings := make([]ring, domeRings)
	for i := range rings {
		step := i + 1
		if length < 0 {
			step = domeRings - i
		}
		sin, cos := math.Sincos(math.Pi / 2 * float64(step) / domeRings)
		rings[i] = r
		rings[i].station = station{r.centre.AddScaled(r.axis, length*sin), r.wide * cos, r.deep * cos}
		rings[i].along += length * sin
	}
	return rings
}

// nearest returns the ring whose centre is closest to p.
func nearest(rings []ring, p geom.Vec3) *ring { return &rings[nearestIndex(rings, p)] }

func nearestIndex(rings []ring, p geom.Vec3) int {
	best, least := 0, math.Inf(1)
	for i := range rings {
		if d := rings[i].centre.Sub(p); d.Dot(d) < least {
			best, least = i, d.Dot(d)
		}
	}
	return best
}

// outline is a cross-section of size 1: to the side and up, for each column of a patch.
type outline []geom.Vec2

// arc returns an outline that starts at the top and turns through an angle, each point reshaped.
func arc(columns int, angle float64, reshape func(geom.Vec2) geom.Vec2) outline {
	o := make(outline, columns)
	for i := range o {
		o[i].X, o[i].Y = math.Sincos(angle * float64(i) / float64(columns-1))
		if reshape != nil {
			o[i] = reshape(o[i])
		}
	}
	return o
}

func (r *ring) at(v geom.Vec2) geom.Vec3 {
	return r.centre.AddScaled(r.side, r.wide*v.X).AddScaled(r.up, r.deep*v.Y)
}

// tube returns the patch that an outline makes along some rings.
func tube(rings []ring, o outline, form form) *patch {
	return newPatch(len(rings), len(o), form, func(row, column int, p *point) {
		r := &rings[row]
		p.position, p.binding, p.dorsal, p.along = r.at(o[column]), r.binding, o[column].Y, r.along
	})
}
