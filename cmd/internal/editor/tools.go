package editor

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Tools turns the pointer into selections, drags and brush strokes.
type Tools struct {
	Settings

	history   *History
	scene     *scene
	selection *Selection
	status    *Status
	camera    *Camera
	commands  *Commands
	ground    groundLayers

	pointer Pointer
	hover   hover
	drag    *drag
	// stroke is the latest, until a snapshot shows its result.
	stroke *stroke
	// sketch is the points that have been clicked for a line or a room, and storey is what a room stands on.
	sketch []geom.Vec2
	storey placement
}

// dragThreshold is how far, in pixels, the pointer must move for a click to become a drag.
const dragThreshold = 4

// Pointer is the mouse in one frame.
type Pointer struct {
	// At is in the picture's pixels. Over says that nothing else is in the way.
	At   geom.Vec2
	Over bool
	// Pressed says that the left button went down in this frame, and Held that it still is.
	Pressed, Held bool
	// Shift adds to the selection and reverses a brush. Free turns snapping off.
	Shift, Free bool
	// Seconds is the length of the frame.
	Seconds float64
}

// drag is what a press of the button began.
type drag struct {
	from    geom.Vec2
	moved   bool
	gesture *gesture
	// move runs every frame once the pointer has moved or, for a brush, from the start. End may be nil.
	move, end func()
	// box says that a rectangle of selection is being drawn, and handle which handle is held.
	box    bool
	handle handle
	// preview is a path as it will be when its point is let go, or nil.
	preview *polyline
}

// hover is what is under the pointer.
type hover struct {
	item   *item
	handle handle
	knob   int // from 1
	gap    gap
	// placement is where the tool would act, if found.
	placement placement
	found     bool
}

// Point gives the tool the mouse. Call it every frame.
func (t *Tools) Point(p Pointer) {
	t.pointer = p
	if t.activeDrag() == nil {
		t.findHover()
		if p.Pressed && p.Over {
			t.press()
		}
	}
	d := t.activeDrag()
	if d == nil {
		return
	}
	d.moved = d.moved || p.At.Dist(d.from) > dragThreshold
	if d.moved {
		d.move()
	}
	if !p.Held {
		t.history.commit()
		if d.end != nil {
			d.end()
		}
	}
}

// activeDrag returns the drag that is under way, or nil. A command or a save may have ended the last one.
func (t *Tools) activeDrag() *drag {
	if t.drag == nil || t.drag.gesture != t.history.active {
		return nil
	}
	return t.drag
}

// Use takes up a tool, and cancels any drag or sketch.
func (t *Tools) Use(tool Tool) {
	t.history.Cancel()
	t.Tool, t.sketch = tool, nil
}

func (t *Tools) snap() Snap {
	if t.pointer.Free {
		return Snap{}
	}
	return t.Snap
}

func (t *Tools) pixel() geom.Vec2 { return t.pointer.At }

func (t *Tools) ray() ray { return t.camera.ray(t.pointer.At) }

// Pointed returns the point of the level that is under the pointer.
func (t *Tools) Pointed() (geom.Vec3, bool) {
	if !t.pointer.Over {
		return geom.Vec3{}, false
	}
	r := t.ray()
	hit := t.scene.cast(r, nil)
	return r.at(hit.distance), hit.found()
}

func (t *Tools) findHover() {
	t.hover = hover{}
	h, at, r := &t.hover, t.pixel(), t.ray()
	switch {
	case !t.pointer.Over:
	case t.Tool.Selects():
		h.knob = t.knobAt(at)
		if h.knob == 0 {
			h.handle = t.gizmo().handleAt(at)
		}
		if h.knob == 0 && h.handle == noHandle {
			h.item, h.placement.at = t.pick(at)
		}
	case t.Tool.IsBrush():
		distance := r.toTerrain(t.scene.terrain)
		h.placement, h.found = placement{at: r.at(distance), grounded: true}, distance < miss
	case t.Tool.sketches():
		if it := t.scene.cast(r, t.scene.outOfReach).item; t.Tool == Patrol && !t.Sketching() && it != nil && it.entry.Kind == kindCreature && !t.selection.Has(it.entry.ID) {
			h.item = it
			return
		}
		point, found := t.groundPoint(nil)
		h.placement.at, h.found = t.scene.onGround(point), found
	case t.Tool == Doorway:
		h.gap = t.findGap()
		h.placement, h.found = h.gap.filling, h.gap.item != nil
	case t.Tool == Place:
		h.placement, h.found = t.findPlace(t.scene.templateOf(t.scene.entryFor(t.Asset)))
	default:
		h.placement, h.found = t.findPlace(nil)
	}
}

func (t *Tools) press() {
	switch h := t.hover; {
	case h.knob != 0:
		t.knobs()[h.knob-1].press()
	case h.handle != noHandle:
		t.grab(h.handle, t.gizmo().pivot)
	case t.Tool.Selects():
		t.pressItem(h.item, h.placement.at)
	case h.item != nil:
		t.selection.Set(h.item.entry.ID)
	case !h.found:
	case t.Tool == Place:
		t.commands.put(t.Asset, h.placement)
	case t.Tool == Trigger:
		t.commands.putTrigger(h.placement)
		t.Tool = Move
	case t.Tool.sketches():
		t.pressSketch(h.placement.at.XY())
	case t.Tool == Room:
		t.pressRoom(h.placement)
	case t.Tool == Doorway:
		t.cut(h.gap)
	case t.Tool == Height && t.pointer.Shift:
		t.pickHeight(h.placement.at)
	default:
		t.dragBrush()
	}
}

// pressItem starts a click or a drag on an item, which may be nil. A click selects its group, and a second one the item alone.
// Only what is already selected can be dragged: any other drag draws a rectangle.
func (t *Tools) pressItem(it *item, point geom.Vec3) {
	selected, shift := it != nil && t.selection.Has(it.entry.ID), t.pointer.Shift
	if selected && !shift && t.Tool == Move {
		t.grab(hubHandle, point)
	} else {
		t.drag = &drag{from: t.pointer.At, gesture: t.history.begin("select"), box: true, move: t.selectBox(t.pointer.At)}
	}
	d := t.drag
	d.end = func() {
		switch {
		case d.moved, it == nil:
		case selected && shift:
			t.selection.Toggle(it.entry.ID)
		case selected:
			t.selection.Set(it.entry.ID)
		default:
			t.selection.Set(append(slices.Clone(t.selection.ids), t.scene.withGroups(it.entry.ID)...)...)
		}
	}
}

// selectBox starts a rectangle of selection, and returns what keeps it up to date.
func (t *Tools) selectBox(from geom.Vec2) func() {
	if !t.pointer.Shift {
		t.selection.Set()
	}
	kept := t.selection.ids
	return func() {
		ids, p := slices.Clone(kept), t.camera.projection()
		rectangle := geom.NoBounds().Include(from.At(0)).Include(t.pointer.At.At(0))
		inside := func(at geom.Vec3) bool {
			pixel, ahead := p.pixel(at)
			return ahead && rectangle.Overlaps(geom.NoBounds().Include(pixel.At(0)))
		}
		for _, it := range t.scene.items {
			if !it.isDrawn() && !t.marked(it) && (!it.isLine() || !t.traced(it) && it.entry.Kind != kindRow) || t.scene.outOfReach(it) {
				continue
			}
			if inside(it.box.Centre) && (!it.isLine() || inside(it.bounds.Min) && inside(it.bounds.Max)) {
				ids = append(ids, it.entry.ID)
			}
		}
		t.selection.Set(t.scene.withGroups(ids...)...)
	}
}

// grab starts dragging the selection by a handle, which is held at a point.
func (t *Tools) grab(h handle, held geom.Vec3) {
	items, g := t.selection.movable(), t.gizmo()
	var steer steering
	switch t.Tool {
	case Turn:
		steer = g.steerTurn(h, t)
	case Scale:
		steer = g.steerScale(h, t)
	default:
		steer = g.steerMove(h, held, t, t.joinEnds(items))
	}
	gesture := t.history.begin(strings.ToLower(t.Tool.String()) + " " + t.selection.label())
	t.drag = &drag{from: t.pointer.At, gesture: gesture, handle: h, move: func() {
		if c, amount := steer(); c != nil {
			t.status.Report(amount, gesture.apply(c.of(items)))
		}
	}}
}

// ghost returns what a click of [Place] or [Doorway] would put down, or nil.
func (t *Tools) ghost() *item {
	if t.Tool != Place && t.Tool != Doorway || !t.hover.found || t.Chosen().Name == "" {
		return nil
	}
	m := t.scene.templateOf(t.scene.entryFor(t.Chosen()))
	ghost := &item{template: m, grounded: t.hover.placement.grounded}
	t.scene.stand(ghost, t.scene.draft.Place([]byte(document.Lines(t.hover.placement.place(m)...)), m.object.Prefab, t.scene.terrain))
	return ghost
}

// Rotate turns what is about to be placed or, with any other tool, the selection, about the upright.
func (t *Tools) Rotate(angle float64) {
	if t.Tool == Place {
		t.Heading = geom.WrapAngle(t.Heading + angle)
	} else {
		t.commands.Turn(geom.Vec3{Z: 1}, angle)
	}
}

// Stroke draws the tool's brush through points, staying some seconds at each, as one command.
func (t *Tools) Stroke(seconds float64, reverse bool, points ...geom.Vec2) {
	if len(points) == 0 || !t.Tool.IsBrush() {
		return
	}
	s := t.beginStroke(points[0], reverse)
	if s == nil {
		return
	}
	for _, at := range points {
		t.status.ShowError(s.brushTo(at, t.Brush, seconds))
	}
	t.history.commit()
}

// dragBrush starts a stroke that follows the pointer.
func (t *Tools) dragBrush() {
	s, seconds := t.beginStroke(t.hover.placement.at.XY(), t.pointer.Shift), clickDab
	if s == nil {
		return
	}
	t.drag = &drag{moved: true, gesture: s.gesture, move: func() {
		r := t.ray()
		distance := r.toTerrain(s.terrain)
		t.hover.placement.at, t.hover.found = r.at(distance), distance < miss
		if t.hover.found {
			t.status.ShowError(s.brushTo(t.hover.placement.at.XY(), t.Brush, seconds))
		}
		seconds = geom.Clamp(t.pointer.Seconds, minDab, maxDab)
	}}
}

// beginStroke returns nil, with the reason in the status, if the brush cannot be used.
func (t *Tools) beginStroke(at geom.Vec2, reverse bool) *stroke {
	s := &stroke{Settings: t.Settings, scene: t.scene, gesture: t.history.begin(strings.ToLower(t.Tool.String())), reverse: reverse, first: at, last: at}
	err := s.openLayers(t.ground)
	if err != nil {
		t.history.Cancel()
		s = nil
	}
	t.status.Report(t.Tool.String(), err)
	t.stroke = s
	return s
}
