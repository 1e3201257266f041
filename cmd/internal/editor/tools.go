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

// Settings are the tool in hand and its options.
type Settings struct {
	Tool  Tool
	Snap  Snap
	Brush Brush
	// Asset is what [Place] and [Scatter] put down, and Texture what [Paint] does.
	Asset, Texture Asset
	// ShowMarkers shows triggers and the like, and lets them be picked, even when they are not selected.
	ShowMarkers bool
}

var defaultSettings = Settings{
	Snap: Snap{Grid: 0.25, Degrees: 15, Scale: 0.1}, Brush: Brush{Radius: 6, Strength: 0.5},
	Asset: Asset{"base:crate", PrefabAsset}, Texture: Asset{"base:dirt", TextureAsset}, ShowMarkers: true,
}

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
}

// hover is what is under the pointer.
type hover struct {
	item   *item
	handle handle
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

// Use takes up a tool, and cancels any drag.
func (t *Tools) Use(tool Tool) {
	t.history.Cancel()
	t.Tool = tool
}

func (t *Tools) snap() Snap {
	if t.pointer.Free {
		return Snap{}
	}
	return t.Snap
}

func (t *Tools) pixel() geom.Vec2 { return t.pointer.At }

func (t *Tools) ray() ray { return t.camera.ray(t.pointer.At) }

func (t *Tools) findHover() {
	t.hover = hover{}
	at, r := t.pixel(), t.ray()
	switch {
	case !t.pointer.Over:
	case t.Tool.Selects():
		t.hover.handle = t.gizmo().handleAt(at)
		if t.hover.handle == noHandle {
			t.hover.item, t.hover.placement.at = t.pick(at)
		}
	case t.Tool.IsBrush():
		distance := r.toTerrain(t.scene.terrain)
		t.hover.placement, t.hover.found = placement{r.at(distance), true}, distance < miss
	default:
		hit := t.scene.cast(r, (*item).isSoft)
		point, grid := r.at(hit.distance), t.snap().Grid
		if hit.found() && hit.item == nil {
			snapped := geom.V2(round(point.X, grid), round(point.Y, grid))
			if height, over := t.scene.terrain.Height(snapped); over {
				point = snapped.At(height)
			}
		}
		t.hover.placement, t.hover.found = placement{point, hit.item == nil}, hit.found()
	}
}

func (t *Tools) press() {
	switch h := t.hover; {
	case h.handle != noHandle:
		t.grab(h.handle, t.gizmo().pivot)
	case h.item != nil:
		t.pressItem(h.item.entry.ID, h.placement.at)
	case t.Tool.Selects():
		t.drag = &drag{from: t.pointer.At, gesture: t.history.begin("select"), box: true}
		t.drag.move = t.selectBox(t.drag.from)
	case !h.found:
	case t.Tool == Place:
		t.commands.put(t.Asset, h.placement)
	case t.Tool == Trigger:
		t.commands.putTrigger(h.placement)
		t.Tool = Move
	default:
		t.dragBrush()
	}
}

// pressItem selects an item and, with [Move], lets the selection be dragged by the point that was pressed.
func (t *Tools) pressItem(id document.ID, point geom.Vec3) {
	if t.pointer.Shift {
		t.selection.Toggle(id)
		return
	}
	if !t.selection.Has(id) {
		t.selection.Set(id)
	}
	if t.Tool != Move {
		t.selection.Set(id)
		return
	}
	t.grab(hubHandle, point)
	d := t.drag
	d.end = func() {
		if !d.moved {
			t.selection.Set(id)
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
		for _, it := range t.scene.items {
			if it.model() == nil && !t.marked(it) {
				continue
			}
			if pixel, ahead := p.pixel(it.box.Centre); ahead && rectangle.Overlaps(geom.NoBounds().Include(pixel.At(0))) {
				ids = append(ids, it.entry.ID)
			}
		}
		t.selection.Set(ids...)
	}
}

// grab starts dragging the selection by a handle, which is held at a point.
func (t *Tools) grab(h handle, held geom.Vec3) {
	items, g := t.selection.placed(), t.gizmo()
	var steer steering
	switch t.Tool {
	case Turn:
		steer = g.steerTurn(h, t)
	case Scale:
		steer = g.steerScale(h, t)
	default:
		steer = g.steerMove(h, held, t)
	}
	gesture := t.history.begin(strings.ToLower(t.Tool.String()) + " " + t.selection.label())
	t.drag = &drag{from: t.pointer.At, gesture: gesture, handle: h, move: func() {
		if c, amount := steer(); c != nil {
			t.status.Report(amount, gesture.apply(c.of(items)))
		}
	}}
}

// ghost returns what a click of [Place] would put down, and where.
func (t *Tools) ghost() (template, bool) {
	if t.Tool != Place || !t.hover.found {
		return template{}, false
	}
	m := *t.scene.templateOf(t.scene.entryFor(t.Asset))
	m.object.Transform = t.scene.draft.Place([]byte(document.Lines(t.hover.placement.place(&m)...)), m.object.Prefab, t.scene.terrain)
	return m, true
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
	s := &stroke{Settings: t.Settings, scene: t.scene, gesture: t.history.begin(strings.ToLower(t.Tool.String())), reverse: reverse, last: at}
	err := s.openLayers(t.ground)
	if err != nil {
		t.history.Cancel()
		s = nil
	}
	t.status.Report(t.Tool.String(), err)
	t.stroke = s
	return s
}
