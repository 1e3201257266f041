package editor

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// Sizes of the handles, in pixels.
const (
	armLength   = 84
	handleReach = 8
	hubRadius   = 11
)

// ringPieces is the number of straight pieces in a circle.
const ringPieces = 48

// handle is a part of the gizmo.
type handle uint8

const (
	noHandle handle = iota
	xHandle
	yHandle
	zHandle
	// hubHandle is the hub. It moves things horizontally, or scales them evenly.
	hubHandle
)

var axisHandles = [...]handle{xHandle, yHandle, zHandle}

// gizmo is the handles of the selection. Its size is zero if there are none.
type gizmo struct {
	projection
	tool  Tool
	pivot geom.Vec3
	turn  geom.Quat
	size  float64 // metres
	// isBox says that the selection is one box, of which each arm of [Scale] changes one side.
	isBox bool
}

func (t *Tools) gizmo() *gizmo {
	items := t.selection.movable()
	g := &gizmo{projection: t.camera.projection(), tool: t.Tool, pivot: pivotOf(items), turn: geom.IdentityQuat()}
	if depth := g.depth(g.pivot); len(items) > 0 && t.Tool.Selects() && depth > render.NearPlane {
		g.size = armLength * depth / g.focal
	}
	g.isBox = t.Tool == Scale && len(items) == 1 && items[0].isBox()
	if g.isBox {
		g.turn = items[0].place.Rotation
	}
	return g
}

func (g *gizmo) axis(h handle) geom.Vec3 {
	axes := g.turn.Mat3()
	return [...]geom.Vec3{xHandle: axes.X, yHandle: axes.Y, zHandle: axes.Z, hubHandle: axes.Z}[h]
}

// circle returns points round an axis. The last is the first again.
func circle(centre, axis geom.Vec3, radius float64) []geom.Vec3 {
	u := axis.Perpendicular().Normalize().Scale(radius)
	v, points := axis.Cross(u), make([]geom.Vec3, ringPieces+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / ringPieces)
		points[i] = centre.AddScaled(u, cos).AddScaled(v, sin)
	}
	return points
}

// outline returns the line of an axis's handle: a ring round it, or an arm along it.
func (g *gizmo) outline(h handle) []geom.Vec3 {
	const sideRing = 0.75 // of the horizontal ring, which is the one most wanted
	switch {
	case g.tool != Turn:
		return []geom.Vec3{g.pivot, g.pivot.AddScaled(g.axis(h), g.size)}
	case h == zHandle:
		return circle(g.pivot, g.axis(h), g.size)
	}
	return circle(g.pivot, g.axis(h), sideRing*g.size)
}

// toSegment returns the distance from p to the line from a to b.
func toSegment(p, a, b geom.Vec2) float64 {
	along := b.Sub(a)
	return p.Dist(a.Lerp(b, geom.Clamp(p.Sub(a).Dot(along)/max(along.Dot(along), 1e-9), 0, 1)))
}

// nearestPiece returns how near to a pixel a handle comes, and the ends of the piece that does.
func (g *gizmo) nearestPiece(h handle, pixel geom.Vec2) (distance float64, a, b geom.Vec2) {
	distance, points := miss, g.outline(h)
	for i := range points[1:] {
		from, fromAhead := g.pixel(points[i])
		to, toAhead := g.pixel(points[i+1])
		if d := toSegment(pixel, from, to); fromAhead && toAhead && d < distance {
			distance, a, b = d, from, to
		}
	}
	return distance, a, b
}

func (g *gizmo) handleAt(pixel geom.Vec2) handle {
	if g.size == 0 {
		return noHandle
	}
	if hub, _ := g.pixel(g.pivot); g.tool != Turn && hub.Dist(pixel) < hubRadius {
		return hubHandle
	}
	found, nearest := noHandle, float64(handleReach)
	for _, h := range axisHandles {
		if distance, _, _ := g.nearestPiece(h, pixel); distance < nearest {
			found, nearest = h, distance
		}
	}
	return found
}

// cursor is the pointer as a drag of a handle reads it, afresh in each frame.
type cursor interface {
	pixel() geom.Vec2
	ray() ray
	snap() Snap
}

// steering returns the transform since a drag began, and a description for the status. The transform
// is nil while the pointer is somewhere that means nothing, such as the sky.
type steering func() (*transform, string)

// steerMove moves along an arm, or over the ground by the hub. Join may then correct the move.
func (g *gizmo) steerMove(h handle, held geom.Vec3, c cursor, join func(geom.Vec3) geom.Vec3) steering {
	axis := g.axis(h)
	normal := axis
	if h != hubHandle { // the plane through the axis that best faces the eye
		normal = axis.Cross(held.Sub(g.eye)).Cross(axis).Normalize()
	}
	from, began := c.ray().alongPlane(held, normal)
	return func() (*transform, string) {
		to, ok := c.ray().alongPlane(held, normal)
		if !ok || !began {
			return nil, ""
		}
		free, by, grid := geom.V3(1, 1, 0), to.Sub(from), c.snap().Grid
		if h != hubHandle {
			free = axis
		}
		goal := g.pivot.Add(by)
		// Heights go by whole steps, since a thing's origin is seldom its foot.
		by = geom.V3(round(goal.X, grid)-g.pivot.X, round(goal.Y, grid)-g.pivot.Y, round(by.Z, grid)).Mul(free)
		if h == hubHandle {
			by = join(by)
		}
		return moving(by), fmt.Sprintf("Move by %.2f, %.2f, %.2f m", by.X, by.Y, by.Z)
	}
}

func (g *gizmo) steerTurn(h handle, c cursor) steering {
	const edgeOn = 0.2 // sine of the angle below which a ring is too thin to follow round
	axis, start := g.axis(h), c.pixel()
	from, began := c.ray().toPlane(g.pivot, axis)
	thin := !began || math.Abs(g.pivot.Sub(g.eye).Normalize().Dot(axis)) < edgeOn
	hub, _ := g.pixel(g.pivot)
	aside, _ := g.pixel(g.pivot.AddScaled(axis.Cross(g.eye.Sub(g.pivot)).Normalize(), g.size))
	return func() (*transform, string) {
		angle := c.pixel().Sub(start).Dot(aside.Sub(hub).Normalize()) / armLength
		if !thin {
			to, ok := c.ray().toPlane(g.pivot, axis)
			if !ok {
				return nil, ""
			}
			a, b := from.Sub(g.pivot), to.Sub(g.pivot)
			angle = math.Atan2(a.Cross(b).Dot(axis), a.Dot(b))
		}
		degrees := round(geom.Degrees(angle), c.snap().Degrees)
		return turning(g.pivot, axis, geom.Radians(degrees)), fmt.Sprintf("Turn by %.1f°", degrees)
	}
}

func (g *gizmo) steerScale(h handle, c cursor) steering {
	const minFactor = 0.05
	start, outwards := c.pixel(), geom.V2(1, -1).Normalize()
	if h != hubHandle {
		_, hub, tip := g.nearestPiece(h, start)
		outwards = tip.Sub(hub).Normalize()
	}
	return func() (*transform, string) {
		step := c.snap().Scale
		factor := max(round(math.Exp2(c.pixel().Sub(start).Dot(outwards)/armLength), step), step, minFactor)
		words := fmt.Sprintf("Scale by %.2f", factor)
		if !g.isBox || h == hubHandle {
			return scaling(g.pivot, factor), words
		}
		own := (&gizmo{turn: geom.IdentityQuat()}).axis(h)
		return stretching(geom.V3(1, 1, 1).AddScaled(own, factor-1)), words
	}
}
