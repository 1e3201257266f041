package raster

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// maxCorners is more than a triangle can have once each plane has cut it.
const maxCorners = 3 + 2*kernel.PlaneCount

// polygon is a triangle in the course of being clipped.
type polygon struct {
	corners [maxCorners]kernel.Point
	count   int
}

func (p *polygon) add(corner kernel.Point) {
	if p.count < maxCorners {
		p.corners[p.count] = corner
		p.count++
	}
}

func (b *Batch) clipCrossing(pass Pass) {
	crossing := b.crossing
	b.crossing = crossing[:0] // what clip bins is all inside, so it adds none
	for i := range crossing {
		b.clip(&crossing[i], pass)
	}
}

// clip cuts a triangle to the near plane and the guard band, and bins what is left.
// The corners that it keeps land where the kernel put them, since the Go version gives the same bits.
func (b *Batch) clip(t *asset.Triangle, pass Pass) {
	var polygons [2]polygon
	whole, cut := &polygons[0], &polygons[1]
	for _, i := range t {
		if b.places != nil {
			whole.add(b.projection.Place(&b.places[i/kernel.Lanes], int(i)))
		} else {
			whole.add(b.projection.Point(&b.blocks[i/kernel.Lanes], int(i)))
		}
	}
	for plane := 0; plane < kernel.PlaneCount && whole.count > 0; plane++ {
		whole.cut(b.projection, plane, cut)
		whole, cut = cut, whole
	}
	first := uint32(len(b.vertices))
	for i := range whole.count {
		b.vertices = append(b.vertices, b.divide(&whole.corners[i]))
	}
	var storage [maxCorners]asset.Triangle
	fan := storage[:0]
	for i := 2; i < whole.count; i++ {
		fan = append(fan, asset.Triangle{0, uint32(i - 1), uint32(i)})
	}
	b.fan = kernel.AppendBlocks(b.fan[:0], fan)
	b.add(b.fan, first, pass)
}

// divide keeps a corner inside the guard band, even where huge numbers have rounded it out.
func (b *Batch) divide(corner *kernel.Point) kernel.Vertex {
	v := b.projection.Divide(corner)
	const limit = kernel.MaxGuard * kernel.Subpixels
	v.X = b.projection.CentreX + max(-limit, min(limit, v.X-b.projection.CentreX))
	v.Y = b.projection.CentreY + max(-limit, min(limit, v.Y-b.projection.CentreY))
	return v
}

// cut leaves in kept the part of p that is inside a plane.
func (p *polygon) cut(projection *kernel.Projection, plane int, kept *polygon) {
	kept.count = 0
	from := &p.corners[p.count-1]
	fromInside := projection.Inside(from)[plane]
	for i := range p.count {
		to := &p.corners[i]
		toInside := projection.Inside(to)[plane]
		// An edge is always cut from its inner end, so that the two triangles on it get the same point.
		switch {
		case fromInside >= 0 && toInside < 0:
			kept.add(between(from, to, fromInside, toInside))
		case fromInside < 0 && toInside >= 0:
			kept.add(between(to, from, toInside, fromInside))
		}
		if toInside >= 0 {
			kept.add(*to)
		}
		from, fromInside = to, toInside
	}
}

func between(in, out *kernel.Point, inside, outside float32) kernel.Point {
	t := float64(inside) / (float64(inside) - float64(outside))
	mix := func(a, b float32) float32 { return float32(float64(a) + (float64(b)-float64(a))*t) }
	return kernel.Point{
		Right: mix(in.Right, out.Right), Down: mix(in.Down, out.Down), Depth: mix(in.Depth, out.Depth),
		U: mix(in.U, out.U), V: mix(in.V, out.V), R: mix(in.R, out.R), G: mix(in.G, out.G), B: mix(in.B, out.B),
	}
}
