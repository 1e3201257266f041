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

// nearestAxis returns the level axis of the world that is most like a direction on the screen.
func (e *Editor) nearestAxis(direction geom.Vec2) geom.Vec3 {
	d := direction.Rotate(round(e.Camera.Heading, math.Pi/2))
	return geom.V3(math.Round(d.X), math.Round(d.Y), 0)
}

// Nudge moves the selection by steps of the grid: to the right, away and up.
func (e *Editor) Nudge(steps geom.Vec3) {
	const fine = 0.1 // metres, without a grid
	e.Move(e.nearestAxis(steps.XY()).Add(geom.Vec3{Z: steps.Z}).Scale(cmp.Or(e.Snap.Grid, fine)))
}

// Move moves the selection. What stands on the ground stays on it, unless it is moved up or down.
func (e *Editor) Move(by geom.Vec3) { e.transform("move", moving(by)) }

// Turn turns the selection about an axis through its middle.
func (e *Editor) Turn(axis geom.Vec3, angle float64) {
	e.transform("turn", turning(pivotOf(e.movables()), axis, angle))
}

// Resize scales the selection about its middle.
func (e *Editor) Resize(factor float64) { e.transform("scale", scaling(pivotOf(e.movables()), factor)) }

// change gives the keys that put an item in a new place. It starts from the item as it was when a drag began.
type change func(it *item) []document.Pair

func (e *Editor) transform(verb string, c change) {
	e.Cancel()
	if items := e.movables(); len(items) > 0 {
		e.do(verb+" "+e.subject(), c.of(items))
	}
}

func (c change) of(items []*item) func(*document.Edit) {
	return func(edit *document.Edit) {
		for _, it := range items {
			for _, pair := range c(it) {
				// What is no different keeps the way in which it was typed.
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

func moving(by geom.Vec3) change {
	return func(it *item) []document.Pair {
		return []document.Pair{{Key: "position", Value: position(it.place.Position.Add(by), it.grounded && by.Z == 0)}}
	}
}

func turning(pivot, axis geom.Vec3, angle float64) change {
	turn := geom.AxisAngle(axis, angle)
	return func(it *item) []document.Pair {
		to := pivot.Add(turn.Rotate(it.place.Position.Sub(pivot)))
		pairs := []document.Pair{{Key: "position", Value: position(to, it.grounded && math.Abs(to.Z-it.place.Position.Z) < lengthStep)}}
		typed := func(key string) float64 { return geom.Radians(it.entry.Get(key).Number(0)) }
		angles := angleKeys(turn.Mul(geom.Orient(typed("heading"), typed("pitch"), typed("roll"))))
		switch {
		case it.entry.Kind == kindPlayer, it.entry.Kind == kindCreature:
			return append(pairs, angles[0]) // they stay upright
		case it.isThing(), it.entry.Kind == kindDecal, len(it.zones()) > 0:
			return append(pairs, angles...)
		}
		return pairs
	}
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

func scaling(pivot geom.Vec3, factor float64) change {
	return func(it *item) []document.Pair {
		pairs := []document.Pair{{Key: "position", Value: position(pivot.Lerp(it.place.Position, factor), it.grounded)}}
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
		return append(pairs, stretching(geom.V3(factor, factor, factor))(it)...)
	}
}

func side(length float64) float64 {
	return round(geom.Clamp(length, minSide, tomlfile.Reach), lengthStep)
}

// stretches reports whether an item is a box whose sides can be set one by one.
func (it *item) stretches() bool { return len(it.entry.Get("size").Items()) == 3 }

func stretching(factors geom.Vec3) change {
	return func(it *item) []document.Pair {
		if !it.stretches() {
			return nil
		}
		size := it.entry.Get("size").Numbers()
		return []document.Pair{{Key: "size", Value: document.Numbers(side(size[0]*factors.X), side(size[1]*factors.Y), side(size[2]*factors.Z))}}
	}
}

// Drop stands each selected thing on what is under it: another thing, or else the ground.
func (e *Editor) Drop() {
	e.transform("drop", func(it *item) []document.Pair {
		at, down := it.place.Position, ray{it.box.Centre, geom.Vec3{Z: -1}}
		under := e.stage.cast(down, func(other *item) bool { return e.selected[other.entry.ID] || other.yields() })
		if under.item != nil {
			at.Z += down.at(under.distance).Z - it.box.Bounds().Min.Z
		}
		return []document.Pair{{Key: "position", Value: position(at, under.item == nil)}}
	})
}
