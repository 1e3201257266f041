package editor

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Tool is what the left button does in the view.
type Tool uint8

// The tools. The first three also select, and all from Raise on are brushes.
const (
	Move Tool = iota
	Turn
	Scale
	Place
	Trigger
	Raise
	Lower
	Smooth
	Flatten
	Paint
	Scatter
	ToolCount
)

var toolNames = [ToolCount]string{"Move", "Turn", "Scale", "Place", "Trigger", "Raise", "Lower", "Smooth", "Flatten", "Paint", "Scatter"}

func (t Tool) String() string { return toolNames[t] }

// Selects reports whether the tool selects things and has handles.
func (t Tool) Selects() bool { return t <= Scale }

// IsBrush reports whether the tool works on the ground within a circle.
func (t Tool) IsBrush() bool { return t >= Raise }

// Snap gives the steps that handles move by. Zero is none.
type Snap struct {
	Grid    float64 // metres
	Degrees float64
	Scale   float64
}

var defaultSnap = Snap{Grid: 0.25, Degrees: 15, Scale: 0.1}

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
	gesture *document.Gesture
	// move runs every frame once the pointer has moved or, for a brush, from the start. End may be nil.
	move, end func()
	// box says that a rectangle of selection is being drawn, and handle which handle is held.
	box    bool
	handle handle
}

// hover is what is under the pointer.
type hover struct {
	item   *item
	handle handle
	// spot is where the tool would act, if found.
	spot  spot
	found bool
}

// Point gives the tool the mouse. Call it every frame.
func (e *Editor) Point(p Pointer) {
	e.pointer = p
	if e.drag == nil {
		e.findHover()
		if p.Pressed && p.Over {
			e.press()
		}
	}
	d := e.drag
	if d == nil {
		return
	}
	d.moved = d.moved || p.At.Dist(d.from) > dragThreshold
	if d.moved {
		d.move()
	}
	if !p.Held && e.drag == d {
		e.drag = nil
		if d.end != nil {
			d.end()
		}
	}
}

// Dragging reports whether a drag is under way.
func (e *Editor) Dragging() bool { return e.drag != nil }

// Cancel takes back the drag that is under way, and reports whether there was one.
func (e *Editor) Cancel() bool {
	d := e.drag
	e.drag = nil
	if d != nil && d.gesture != nil {
		d.gesture.Cancel()
		e.stroke = nil
		e.report("Cancelled", nil)
		e.sync()
	}
	return d != nil
}

func (e *Editor) snap() Snap {
	if e.pointer.Free {
		return Snap{}
	}
	return e.Snap
}

func (e *Editor) findHover() {
	e.hover = hover{}
	at, r := e.pointer.At, e.Camera.ray(e.pointer.At)
	switch {
	case !e.pointer.Over:
	case e.Tool.Selects():
		e.hover.handle = e.gizmo().handleAt(at)
		if e.hover.handle == noHandle {
			e.hover.item, e.hover.spot.at = e.pick(at)
		}
	case e.Tool.IsBrush():
		distance := r.toTerrain(e.stage.terrain)
		e.hover.spot, e.hover.found = spot{r.at(distance), true}, distance < miss
	default:
		hit := e.stage.cast(r, (*item).yields)
		point, grid := r.at(hit.distance), e.snap().Grid
		if hit.found() && hit.item == nil {
			snapped := geom.V2(round(point.X, grid), round(point.Y, grid))
			if height, over := e.stage.terrain.Height(snapped); over {
				point = snapped.At(height)
			}
		}
		e.hover.spot, e.hover.found = spot{point, hit.item == nil}, hit.found()
	}
}

func (e *Editor) press() {
	switch h := e.hover; {
	case h.handle != noHandle:
		e.grab(h.handle, e.gizmo().pivot)
	case h.item != nil:
		e.pressItem(h.item.entry.ID, h.spot.at)
	case e.Tool.Selects():
		e.drag = &drag{from: e.pointer.At, box: true}
		e.drag.move = e.selectBox(e.drag.from)
	case !h.found:
	case e.Tool == Place:
		e.put(e.Asset, h.spot)
	case e.Tool == Trigger:
		e.putTrigger(h.spot)
		e.Tool = Move
	default:
		e.beginStroke()
	}
}

// pressItem selects an item and, with [Move], lets the selection be dragged by the point that was pressed.
func (e *Editor) pressItem(id document.ID, point geom.Vec3) {
	if e.pointer.Shift {
		e.Toggle(id)
		return
	}
	if !e.selected[id] {
		e.Select(id)
	}
	if e.Tool != Move {
		e.Select(id)
		return
	}
	e.grab(levelHandle, point)
	d := e.drag
	d.end = func() {
		if !d.moved {
			e.Select(id)
		}
	}
}

// selectBox starts a rectangle of selection, and returns what keeps it up to date.
func (e *Editor) selectBox(from geom.Vec2) func() {
	if !e.pointer.Shift {
		e.Select()
	}
	kept := e.selection
	return func() {
		ids, p := slices.Clone(kept), e.Camera.projection()
		rectangle := geom.NoBounds().Include(from.At(0)).Include(e.pointer.At.At(0))
		for _, it := range e.stage.items {
			if it.model() == nil && !e.marked(it) {
				continue
			}
			if pixel, ahead := p.pixel(it.box.Centre); ahead && rectangle.Overlaps(geom.NoBounds().Include(pixel.At(0))) {
				ids = append(ids, it.entry.ID)
			}
		}
		e.Select(ids...)
	}
}

// grab starts dragging the selection by a handle, which is held at a point.
func (e *Editor) grab(h handle, held geom.Vec3) {
	items, g := e.movables(), e.gizmo()
	var steer func() (change, string)
	switch e.Tool {
	case Turn:
		steer = e.steerTurn(g, h)
	case Scale:
		steer = e.steerScale(g, h)
	default:
		steer = e.steerMove(g, h, held)
	}
	gesture := e.File.Begin(strings.ToLower(e.Tool.String()) + " " + e.subject())
	e.drag = &drag{from: e.pointer.At, gesture: gesture, handle: h, move: func() {
		if c, amount := steer(); c != nil {
			e.report(amount, gesture.Continue(e.onSelection(c.of(items))))
			e.sync()
		}
	}}
}
