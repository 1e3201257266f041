package editor

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// hinge is a link that turns, with the object that it holds.
type hinge struct {
	link, object *item
	asset.Coupling
}

// hingeOf returns the hinge that holds an item, or that it is.
func (s *scene) hingeOf(it *item) (h hinge, found bool) {
	turns := func(link *item) bool {
		kind := link.entry.Get("kind").Text()
		return kind == "hinge" || kind == "door"
	}
	switch {
	case it.entry.Kind == kindLink && turns(it):
		h.link, h.object = it, s.first(kindObject, func(o *item) bool { return o.name == it.entry.Get("object").Text() })
	case it.entry.Kind == kindObject && it.name != "":
		h.object, h.link = it, s.first(kindLink, func(l *item) bool { return l.entry.Get("object").Text() == it.name && turns(l) })
	}
	if h.link == nil || h.object == nil || h.object.template == nil {
		return h, false
	}
	keys := asset.LinkKeys{Kind: h.link.entry.Get("kind").Text()}
	vector := func(key string) *geom.Vec3 {
		if n := h.link.entry.Get(key).Numbers(); len(n) == 3 {
			return new(geom.V3(n[0], n[1], n[2]))
		}
		return nil
	}
	keys.Pivot, keys.Axis = vector("pivot"), vector("axis")
	if limits := h.link.entry.Get("limits").Numbers(); len(limits) == 2 {
		keys.Limits = new([2]float64(limits))
	}
	h.Coupling = keys.Coupling(h.object.place, ecs.Colliders.In(h.object.template.object.Prefab), 0)
	return h, h.Axis.Len() > 0
}

// pin returns the ends of the hinge's axis, a little beyond its object.
func (h hinge) pin() (foot, head geom.Vec3) {
	const beyond = 0.25 // metres
	low, high := 0.0, 0.0
	for _, corner := range h.object.box.Corners() {
		along := corner.Sub(h.Pivot).Dot(h.Axis)
		low, high = min(low, along), max(high, along)
	}
	return h.Pivot.AddScaled(h.Axis, low), h.Pivot.AddScaled(h.Axis, high+beyond)
}

// arm returns the way from the axis to the object's far edge, at rest.
func (h hinge) arm() geom.Vec3 {
	way := h.object.box.Centre.Sub(h.Pivot)
	way = way.AddScaled(h.Axis, -way.Dot(h.Axis))
	if way.Len() < minSide {
		return h.Axis.Perpendicular().Normalize().Scale(h.object.box.Half.Len())
	}
	return way.Scale(2)
}

// rim returns where the object's far edge is, level with the foot of the pin, once it has turned by an angle.
func (h hinge) rim(angle float64) geom.Vec3 {
	foot, _ := h.pin()
	return foot.Add(geom.AxisAngle(h.Axis, angle).Rotate(h.arm()))
}

// swing returns the least and the greatest angle. Without limits, they are nearly half a turn each way.
func (h hinge) swing() [2]float64 {
	const nearly = 0.97
	if h.Min == h.Max {
		return [2]float64{-nearly * math.Pi, nearly * math.Pi}
	}
	return [2]float64{h.Min, h.Max}
}

// hingeKnobs returns one that moves the pivot, and one for each limit.
func (t *Tools) hingeKnobs(h hinge) []knob {
	foot, head := h.pin()
	// steer drags a knob in the plane across the axis, and gives the link the key that comes of that.
	steer := func(key string, through geom.Vec3, value func(to geom.Vec3) document.Value) func() {
		return func() {
			gesture := t.history.begin("set the " + key + " of " + h.object.name)
			t.drag = &drag{from: t.pointer.At, gesture: gesture, move: func() {
				if to, ok := t.ray().alongPlane(through, h.Axis); ok {
					v := value(to)
					t.status.Report(fmt.Sprintf("Hinge %s %s", key, display(v, false)), gesture.apply(func(edit *document.Edit) { edit.Set(h.link.entry.ID, nil, key, v) }))
				}
			}}
		}
	}
	knobs := []knob{{at: head, press: steer("pivot", head, func(to geom.Vec3) document.Value {
		return position(t.snapPivot(h, h.Pivot.Add(to.Sub(head))), false)
	})}}
	for end, angle := range h.swing() {
		knobs = append(knobs, knob{at: h.rim(angle), minor: true, press: steer("limits", foot, func(to geom.Vec3) document.Value {
			arm, way, limits := h.arm(), to.Sub(foot), h.swing()
			limits = [2]float64{round(geom.Degrees(limits[0]), 1), round(geom.Degrees(limits[1]), 1)}
			degrees := round(geom.Degrees(math.Atan2(arm.Cross(way).Dot(h.Axis), arm.Dot(way))), cmp.Or(t.snap().Degrees, 1))
			limits[end] = [2]float64{min(degrees, 0), max(degrees, 0)}[end]
			if limits[0] == limits[1] { // some travel must be left
				limits[end] = [2]float64{-1, 1}[end]
			}
			return document.Numbers(limits[:]...)
		})})
	}
	return knobs
}

// snapPivot returns a point in the space of a hinge's object, drawn to the sides and the middle of that.
func (t *Tools) snapPivot(h hinge, at geom.Vec3) geom.Vec3 {
	local, box := h.object.place.Unapply(at), h.object.template.box
	if t.pointer.Free {
		return local
	}
	reach := t.snapReach(at) / 2 / h.object.place.Scale
	snap := func(v, centre, half float64) float64 {
		nearest := centre + geom.Clamp(round(v-centre, half), -half, half)
		if half < reach {
			nearest = centre
		}
		if math.Abs(v-nearest) < reach {
			return nearest
		}
		return v
	}
	return geom.V3(snap(local.X, box.Centre.X, box.Half.X), snap(local.Y, box.Centre.Y, box.Half.Y), snap(local.Z, box.Centre.Z, box.Half.Z))
}

// Hinge hangs each selected object as a door, making it loose if it is not.
func (c *Commands) Hinge() {
	c.history.Cancel()
	names, hung, linked := c.scene.newNamer(), 0, map[string]bool{}
	for _, it := range c.scene.items {
		if it.entry.Kind == kindLink {
			linked[it.entry.Get("object").Text()] = true
		}
	}
	c.history.do("hang on a hinge", func(edit *document.Edit) {
		for _, it := range c.selection.movable() {
			if it.name != "" && linked[it.name] || it.entry.Kind != kindObject || it.template == nil || it.template.object.Prefab.Parts != nil {
				continue
			}
			hung++
			name := it.entry.Get("name")
			if it.name == "" {
				name = names.after("door")
				edit.Set(it.entry.ID, nil, "name", name)
			}
			if ecs.Bodies.In(it.template.object.Prefab) == nil {
				edit.Set(it.entry.ID, nil, "loose", "true")
			}
			if it.grounded { // clear of the ground, which would hold it
				const lift = 0.02 // metres
				edit.Set(it.entry.ID, nil, "position", position(it.place.Position.Add(geom.Vec3{Z: lift}), false))
			}
			edit.Add(kindLink, document.Pair{Key: "object", Value: name}, document.Pair{Key: "kind", Value: document.Text("door")})
		}
		if hung == 0 {
			edit.Fail(errors.New("select an object that has no link yet, and is no assembly"))
		}
	})
}
