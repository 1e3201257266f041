package editor

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// The limits of a thing's scale, and of a side or radius in metres.
const minScale, maxScale, minSide = 0.001, 10_000, 0.05

// Nudge moves the selection by steps of a grid, in metres: to the right, away and up.
func (c *Commands) Nudge(steps geom.Vec3, grid float64) {
	const fine = 0.1 // metres, without a grid
	c.Move(c.camera.nearestAxis(steps.XY()).Add(geom.Vec3{Z: steps.Z}).Scale(cmp.Or(grid, fine)))
}

// Move moves the selection. What stands on the ground stays on it, unless it is moved up or down.
func (c *Commands) Move(by geom.Vec3) { c.apply("move", moving(by)) }

// Turn turns the selection about an axis through its middle.
func (c *Commands) Turn(axis geom.Vec3, angle float64) {
	c.apply("turn", turning(pivotOf(c.selection.movable()), axis, angle))
}

// Resize scales the selection about its middle.
func (c *Commands) Resize(factor float64) {
	c.apply("scale", scaling(pivotOf(c.selection.movable()), factor))
}

// transform puts items in new places. It starts from each as it was when a drag began.
type transform struct {
	// keys gives those of an item that has a position, and point, which may be nil, moves one of a path.
	keys  func(it *item) []document.Pair
	point func(geom.Vec3) geom.Vec3
}

func (c *Commands) apply(verb string, t *transform) {
	c.history.Cancel()
	if items := c.selection.movable(); len(items) > 0 {
		c.history.do(verb+" "+c.selection.label(), t.of(items))
	}
}

func (t *transform) of(items []*item) func(*document.Edit) {
	return func(edit *document.Edit) {
		for _, it := range items {
			if it.path != nil && t.point != nil {
				points := make([]geom.Vec2, len(it.path.points))
				for i, p := range it.path.points {
					points[i] = t.point(p.At(it.place.Position.Z)).XY()
				}
				value := pointList(points)
				if value == pointList(it.path.points) {
					value = it.entry.Table().At(it.path.at).Get(pointsKey)
				}
				edit.Set(it.entry.ID, it.path.at, pointsKey, value)
			}
			if it.isLine() {
				continue
			}
			for _, pair := range t.keys(it) {
				// An unchanged value keeps its spelling.
				if was := it.entry.Get(pair.Key); document.Numbers(was.Numbers()...) == document.Numbers(pair.Value.Numbers()...) {
					pair.Value = was
				}
				edit.Set(it.entry.ID, nil, pair.Key, pair.Value)
			}
		}
	}
}

// pivotOf returns the mean of the origins.
func pivotOf(items []*item) (pivot geom.Vec3) {
	for _, it := range items {
		pivot = pivot.AddScaled(it.place.Position, 1/float64(len(items)))
	}
	return pivot
}

func moving(by geom.Vec3) *transform {
	return &transform{point: by.Add, keys: func(it *item) []document.Pair {
		return []document.Pair{{Key: "position", Value: position(it.place.Position.Add(by), it.grounded && by.Z == 0)}}
	}}
}

func turning(pivot, axis geom.Vec3, angle float64) *transform {
	turn := geom.AxisAngle(axis, angle)
	point := func(p geom.Vec3) geom.Vec3 { return pivot.Add(turn.Rotate(p.Sub(pivot))) }
	return &transform{point: point, keys: func(it *item) []document.Pair {
		to := point(it.place.Position)
		pairs := []document.Pair{{Key: "position", Value: position(to, it.grounded && math.Abs(to.Z-it.place.Position.Z) < lengthStep)}}
		typed := func(key string) float64 { return geom.Radians(it.entry.Get(key).Number(0)) }
		angles := angleKeys(turn.Mul(geom.Orient(typed("heading"), typed("pitch"), typed("roll"))))
		switch {
		case it.entry.Kind == kindPlayer, it.entry.Kind == kindCreature, it.entry.Kind == kindHole && it.entry.Get("size") != "":
			return append(pairs, angles[0]) // they stay upright
		case it.isThing(), it.entry.Kind == kindDecal, len(it.zones()) > 0, it.isBox():
			return append(pairs, angles...)
		}
		return pairs
	}}
}

// angleKeys is the inverse of [geom.Orient]. An angle of 0 is left unset.
func angleKeys(q geom.Quat) []document.Pair {
	const upright = 1e-6
	forward, heading := q.Forward(), 0.0
	if forward.XY().Len() > upright {
		heading = forward.XY().Heading()
	}
	pitch := math.Atan2(forward.Z, forward.XY().Len())
	rest := geom.Orient(heading, pitch, 0).Inverse().Mul(q)
	pair := func(key string, angle float64) document.Pair {
		if degrees := round(geom.Degrees(geom.WrapAngle(angle)), angleStep); degrees != 0 {
			return document.Pair{Key: key, Value: document.Number(degrees)}
		}
		return document.Pair{Key: key}
	}
	return []document.Pair{pair("heading", heading), pair("pitch", pitch), pair("roll", 2*math.Atan2(rest.Y, rest.W))}
}

func scaling(pivot geom.Vec3, factor float64) *transform {
	point := func(p geom.Vec3) geom.Vec3 { return pivot.Lerp(p, factor) }
	return &transform{point: point, keys: func(it *item) []document.Pair {
		pairs := []document.Pair{{Key: "position", Value: position(point(it.place.Position), it.grounded)}}
		switch radius := it.entry.Get("radius").Number(0); {
		case it.isThing(), it.entry.Kind == kindDecal:
			scale := document.Number(round(geom.Clamp(it.place.Scale*factor, minScale, maxScale), lengthStep))
			if scale == "1" && (!it.isThing() || it.Objects[0].Prefab.UsualScale == 0) {
				scale = ""
			}
			return append(pairs, document.Pair{Key: "scale", Value: scale})
		case radius > 0:
			return append(pairs, document.Pair{Key: "radius", Value: document.Number(side(radius * factor))})
		}
		return append(pairs, stretching(geom.V3(factor, factor, factor)).keys(it)...)
	}}
}

func side(length float64) float64 {
	return round(geom.Clamp(length, minSide, tomlfile.Reach), lengthStep)
}

// isBox reports whether an item is a box whose sides can be set one by one.
func (it *item) isBox() bool { return len(it.entry.Get("size").Items()) == 3 }

func stretching(factors geom.Vec3) *transform {
	return &transform{keys: func(it *item) []document.Pair {
		if !it.isBox() {
			return nil
		}
		size := it.entry.Get("size").Numbers()
		return []document.Pair{{Key: "size", Value: document.Numbers(side(size[0]*factors.X), side(size[1]*factors.Y), side(size[2]*factors.Z))}}
	}}
}

// Drop stands each selected thing on what is under it: another thing, or else the ground.
func (c *Commands) Drop() {
	c.apply("drop", &transform{keys: func(it *item) []document.Pair {
		at, down := it.place.Position, ray{it.box.Centre, geom.Vec3{Z: -1}}
		under := c.scene.collide(down, func(other *item) bool { return c.selection.Has(other.entry.ID) })
		if !under.terrain {
			foot := it.box.Bounds().Min.Z
			if it.template != nil && it.template.object.Prefab.Parts != nil { // an assembly may have foundations
				foot = at.Z - it.template.lift*it.place.Scale
			}
			at.Z += down.at(under.distance).Z - foot
		}
		return []document.Pair{{Key: "position", Value: position(at, under.terrain)}}
	}})
}
