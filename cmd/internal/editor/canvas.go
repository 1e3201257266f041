package editor

import (
	"image"
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// canvas draws smooth shapes over a finished picture.
type canvas struct {
	projection
	picture *image.RGBA
}

// pen is a colour and a width, in pixels.
type pen struct {
	colour color.NRGBA
	width  float64
}

// faded returns a colour with a share of its alpha.
func faded(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * share)
	return c
}

func (c *canvas) blend(x, y int, colour color.NRGBA, cover float64) {
	if cover <= 0 || !image.Pt(x, y).In(c.picture.Rect) {
		return
	}
	alpha, pixel := min(cover, 1)*float64(colour.A)/math.MaxUint8, c.picture.Pix[c.picture.PixOffset(x, y):]
	for i, channel := range [...]uint8{colour.R, colour.G, colour.B} {
		pixel[i] = uint8(geom.Lerp(float64(pixel[i]), float64(channel), alpha))
	}
}

// fill colours the pixels round some points by how far inside a shape they are.
func (c *canvas) fill(colour color.NRGBA, margin float64, inside func(geom.Vec2) float64, points ...geom.Vec2) {
	b := geom.NoBounds()
	for _, p := range points {
		b = b.Include(p.At(0))
	}
	b, size := b.Grow(margin+1), c.picture.Rect.Max
	for y := int(geom.Clamp(b.Min.Y, 0, float64(size.Y))); y < int(geom.Clamp(b.Max.Y, 0, float64(size.Y))); y++ {
		for x := int(geom.Clamp(b.Min.X, 0, float64(size.X))); x < int(geom.Clamp(b.Max.X, 0, float64(size.X))); x++ {
			c.blend(x, y, colour, inside(geom.V2(float64(x)+0.5, float64(y)+0.5))+0.5)
		}
	}
}

func (c *canvas) disc(centre geom.Vec2, radius float64, colour color.NRGBA) {
	c.fill(colour, radius, func(p geom.Vec2) float64 { return radius - p.Dist(centre) }, centre)
}

// polygon fills a convex shape.
func (c *canvas) polygon(colour color.NRGBA, corners ...geom.Vec2) {
	sense := math.Copysign(1, corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])))
	edges := make([]geom.Vec2, len(corners))
	for i, corner := range corners {
		edges[i] = corners[(i+1)%len(corners)].Sub(corner).Normalize().Scale(sense)
	}
	c.fill(colour, 0, func(p geom.Vec2) float64 {
		inside := miss
		for i, corner := range corners {
			inside = min(inside, edges[i].Cross(p.Sub(corner)))
		}
		return inside
	}, corners...)
}

// stroke draws a line between two pixels.
func (c *canvas) stroke(a, b geom.Vec2, p pen) {
	size, steep := c.picture.Rect.Max, math.Abs(b.Y-a.Y) > math.Abs(b.X-a.X)
	if steep { // work with the axes exchanged
		a, b, size = geom.V2(a.Y, a.X), geom.V2(b.Y, b.X), image.Pt(size.Y, size.X)
	}
	if a.X > b.X {
		a, b = b, a
	}
	slope := (b.Y - a.Y) / (b.X - a.X)
	stretch := math.Hypot(1, slope)
	reach := p.width * stretch / 2
	for x := math.Round(max(a.X, 0)); x < math.Round(min(b.X, float64(size.X))); x++ {
		middle := a.Y + slope*(x+0.5-a.X)
		for y := math.Floor(max(middle-reach-1, 0)); y < min(middle+reach+1, float64(size.Y)); y++ {
			if cover := (reach-math.Abs(y+0.5-middle))/stretch + 0.5; steep {
				c.blend(int(y), int(x), p.colour, cover)
			} else {
				c.blend(int(x), int(y), p.colour, cover)
			}
		}
	}
}

// line draws through points of the world.
func (c *canvas) line(p pen, points ...geom.Vec3) {
	const near = 2 * render.NearPlane
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		depthA, depthB := c.depth(a), c.depth(b)
		switch cut := a.Lerp(b, (near-depthA)/(depthB-depthA)); {
		case depthA < near && depthB < near:
			continue
		case depthA < near:
			a = cut
		case depthB < near:
			b = cut
		}
		from, _ := c.pixel(a)
		to, _ := c.pixel(b)
		c.stroke(from, to, p)
	}
}

// arrowhead draws one at to, pointing away from from. Its length is in pixels.
func (c *canvas) arrowhead(from, to geom.Vec3, length float64, colour color.NRGBA) {
	const breadth = 0.4 // of its length, on each side
	tail, tailAhead := c.pixel(from)
	tip, tipAhead := c.pixel(to)
	if along := tip.Sub(tail).Normalize().Scale(length); tailAhead && tipAhead && along.Len() > 0 {
		aside := geom.V2(-along.Y, along.X).Scale(breadth)
		c.polygon(colour, tip.Add(along.Scale(0.5)), tip.Sub(along.Scale(0.5)).Add(aside), tip.Sub(along.Scale(0.5)).Sub(aside))
	}
}

func (c *canvas) box(box geom.Box, p pen) {
	var edges render.Scene
	edges.AddBox(box, p.colour)
	for _, edge := range edges.Lines {
		c.line(p, edge.From, edge.To)
	}
}
