package editor

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxOutlines bounds the selected things that get a box, and maxLabels the names that are written.
	maxOutlines, maxLabels = 2000, 24
	// labelRange is the distance, in metres, within which a marker is named and outlined even if not selected.
	labelRange = 70
	// dotRadius is that of a marker, and arrowLength that of an arrow's head, in pixels.
	dotRadius, arrowLength = 6, 14
)

var (
	selectedColour = color.NRGBA{R: 255, G: 190, B: 60, A: 255}
	triggerColour  = color.NRGBA{R: 90, G: 215, B: 255, A: 255}
	playerColour   = color.NRGBA{R: 150, G: 255, B: 130, A: 255}
	markerColour   = color.NRGBA{R: 230, G: 150, B: 255, A: 255}
	white          = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	shadow         = color.NRGBA{A: 150}
	handleColours  = [...]color.NRGBA{
		xHandle: {R: 255, G: 82, B: 82, A: 255}, yHandle: {R: 130, G: 240, B: 70, A: 255}, zHandle: {R: 70, G: 140, B: 255, A: 255}, hubHandle: white,
	}
)

// overlay draws the markers, links, selection and tool over one rendered picture.
type overlay struct {
	canvas
	scene     *scene
	selection *Selection
	tools     *Tools
}

func (o *overlay) drawLinks(links []link) {
	const before = 0.6 // of the way along, where the arrow's head is
	for _, l := range links {
		p, from, to := pen{faded(triggerColour, 0.7), 1.5}, l.from.box.Centre, l.to.box.Centre
		if o.selection.Has(l.from.entry.ID) || o.selection.Has(l.to.entry.ID) {
			p = pen{selectedColour, 2}
		} else if !o.tools.ShowMarkers || min(o.tools.camera.distanceTo(from), o.tools.camera.distanceTo(to)) > labelRange || o.scene.hidden[l.from.entry.ID] {
			continue
		}
		o.line(p, from, to)
		o.arrowhead(from, from.Lerp(to, before), arrowLength, p.colour)
	}
}

func (it *item) colour() color.NRGBA {
	switch it.entry.Kind {
	case kindTrigger:
		return triggerColour
	case kindPlayer:
		return playerColour
	}
	return markerColour
}

func (it *item) pen(selected, hovered bool) pen {
	switch {
	case selected:
		return pen{selectedColour, 1.8}
	case hovered:
		return pen{faded(white, 0.7), 1.3}
	}
	return pen{faded(it.colour(), 0.8), 1.3}
}

// drawItems draws the markers and the selection.
func (o *overlay) drawItems() (labels []Label) {
	outlines := 0
	for _, it := range o.scene.items {
		selected, marked, hovered := o.selection.Has(it.entry.ID), o.tools.marked(it), it == o.tools.hover.item && o.tools.activeDrag() == nil
		if o.tools.traced(it) || hovered && it.path != nil {
			o.drawPath(it.path, it.pen(selected, hovered), selected || hovered)
			marked = marked || it.isLine() && it.entry.Kind == kindTrigger
		}
		if !it.placed || !selected && !marked && !hovered {
			continue
		}
		near := o.tools.camera.distanceTo(it.place.Position) < labelRange
		if (selected || hovered || near) && outlines < maxOutlines && !it.isLine() {
			outlines++
			o.drawOutline(it, it.pen(selected, hovered))
		}
		dot, ahead := o.pixel(it.place.Position)
		if !ahead || !image.Pt(int(dot.X), int(dot.Y)).In(o.picture.Rect) {
			continue
		}
		if marked && !it.isLine() {
			o.disc(dot, dotRadius+1.5, shadow)
			o.disc(dot, dotRadius, it.colour())
		}
		if hovered || marked && (near || selected) && len(labels) < maxLabels {
			labels = append(labels, Label{cmp.Or(it.name, it.entry.Kind), dot.Add(geom.V2(0, 2*dotRadius))})
		}
	}
	return labels
}

func (o *overlay) drawOutline(it *item, p pen) {
	zones := it.zones()
	if len(zones) == 0 {
		o.box(it.box, p)
	}
	for _, zone := range zones {
		o.drawZone(zone, p)
	}
	if it.entry.Kind == kindPlayer {
		feet := it.place.Position.Sub(geom.Vec3{Z: pelvisHeight})
		ahead := feet.AddScaled(it.place.Rotation.Forward(), 1.5)
		o.line(p, feet, ahead)
		o.arrowhead(feet, ahead, arrowLength, p.colour)
	}
}

// drawZone draws a volume, and tints the ground that it takes in.
func (o *overlay) drawZone(zone asset.Zone, p pen) {
	centre, thin := zone.Box.Centre, pen{faded(p.colour, 0.55), 1}
	var footprint []geom.Vec3
	if r := zone.Radius; r > 0 {
		for _, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			o.line(thin, o.aboveGround(circle(centre, axis, r))...)
		}
		if ground, over := o.scene.terrain.Height(centre.XY()); over && math.Abs(centre.Z-ground) < r {
			footprint = o.onGround(circle(centre, geom.Vec3{Z: 1}, math.Sqrt(r*r-(centre.Z-ground)*(centre.Z-ground))))
			o.line(p, footprint...)
		}
	} else {
		o.box(zone.Box, p)
		corners := zone.Box.Corners()
		footprint = []geom.Vec3{corners[0], corners[1], corners[3], corners[2], corners[0]}
	}
	for i := 2; i < len(footprint)-1; i++ {
		a, aAhead := o.pixel(footprint[0])
		b, bAhead := o.pixel(footprint[i-1])
		d, dAhead := o.pixel(footprint[i])
		if aAhead && bAhead && dAhead && o.eye.Dist(centre) > zone.Bounds().Size().Len()/2 {
			o.polygon(faded(p.colour, 0.16), a, b, d)
		}
	}
}

// onGround moves points up or down to the terrain.
func (o *overlay) onGround(points []geom.Vec3) []geom.Vec3 {
	for i, p := range points {
		if height, over := o.scene.terrain.Height(p.XY()); over {
			points[i].Z = height
		}
	}
	return points
}

// aboveGround lifts the points that are under the terrain.
func (o *overlay) aboveGround(points []geom.Vec3) []geom.Vec3 {
	for i, p := range o.onGround(slices.Clone(points)) {
		points[i].Z = max(points[i].Z, p.Z)
	}
	return points
}

func (o *overlay) drawTool() []Label {
	o.drawScatterCover()
	switch at, drag := o.tools.hover.placement.at, o.tools.activeDrag(); {
	case drag != nil && drag.box:
		a, b := drag.from, o.tools.pointer.At
		if corners := []geom.Vec2{a, geom.V2(b.X, a.Y), b, geom.V2(a.X, b.Y)}; a.X != b.X && a.Y != b.Y {
			o.polygon(faded(selectedColour, 0.15), corners...)
			for i, corner := range corners {
				o.stroke(corner, corners[(i+1)%len(corners)], pen{selectedColour, 1})
			}
		}
	case o.tools.Tool.Selects():
		o.drawGizmo()
		o.drawKnobs()
	case o.tools.Tool >= Road && o.tools.Tool <= Doorway:
		return o.drawDrawing()
	case !o.tools.hover.found:
	case o.tools.Tool.IsBrush():
		rim := o.onGround(circle(at, geom.Vec3{Z: 1}, o.tools.Brush.Radius))
		o.line(pen{shadow, 4}, rim...)
		o.line(pen{white, 2}, rim...)
		o.line(pen{faded(white, 0.6), 1}, o.onGround(circle(at, geom.Vec3{Z: 1}, o.tools.Brush.Radius/2))...)
	case o.tools.Tool == Trigger:
		o.drawZone(asset.Zone{Box: geom.Box{Centre: at.Add(geom.Vec3{Z: pelvisHeight})}, Radius: defaultRadius}, pen{triggerColour, 1.5})
	default:
		o.box(o.tools.ghost().box, pen{faded(white, 0.7), 1.3})
	}
	return nil
}

// drawScatterCover dots the cover of a stroke of [Scatter], whose things show only when it is over.
func (o *overlay) drawScatterCover() {
	const radius = 3 // pixels, at full cover
	s := o.tools.stroke
	if s == nil || s.Tool != Scatter || s.gesture.cancelled {
		return
	}
	for _, l := range append([]*layer{s.layer}, s.covers...) {
		for _, t := range cmp.Or(l, &layer{}).tiles {
			for i, cover := range t.Values {
				if dot, ahead := o.pixel(o.onGround([]geom.Vec3{t.Point(i).At(0)})[0]); ahead && cover > 0 {
					o.disc(dot, radius*cover, playerColour)
				}
			}
		}
	}
}

func (o *overlay) drawGizmo() {
	const width, knob = 3, 6 // pixels
	g, lit := o.tools.gizmo(), o.tools.hover.handle
	if g.size == 0 {
		return
	}
	if drag := o.tools.activeDrag(); drag != nil {
		lit = drag.handle
	}
	colourOf := func(h handle) color.NRGBA {
		if h == lit {
			return litColour
		}
		return handleColours[h]
	}
	for _, h := range axisHandles {
		points := g.outline(h)
		o.line(pen{faded(shadow, 0.6), width + 2}, points...)
		o.line(pen{colourOf(h), width}, points...)
		if tip, ahead := o.pixel(points[1]); g.tool == Scale && ahead {
			o.polygon(colourOf(h), tip.Add(geom.V2(-knob, -knob)), tip.Add(geom.V2(knob, -knob)), tip.Add(geom.V2(knob, knob)), tip.Add(geom.V2(-knob, knob)))
		} else if g.tool == Move {
			o.arrowhead(points[0], points[1], arrowLength+4, colourOf(h))
		}
	}
	if hub, _ := o.pixel(g.pivot); g.tool != Turn {
		o.disc(hub, knob+1.5, shadow)
		o.disc(hub, knob, colourOf(hubHandle))
	}
}
