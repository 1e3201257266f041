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
		xHandle: {R: 255, G: 82, B: 82, A: 255}, yHandle: {R: 130, G: 240, B: 70, A: 255}, zHandle: {R: 70, G: 140, B: 255, A: 255}, levelHandle: white,
	}
)

func (e *Editor) drawLinks(c *canvas) {
	const before = 0.6 // of the way along, where the arrow's head is
	for _, l := range e.snapshots.links {
		p, from, to := pen{faded(triggerColour, 0.7), 1.5}, l.from.box.Centre, l.to.box.Centre
		if e.selected[l.from.entry.ID] || e.selected[l.to.entry.ID] {
			p = pen{selectedColour, 2}
		} else if !e.ShowMarkers || min(from.Dist(c.eye), to.Dist(c.eye)) > labelRange {
			continue
		}
		c.line(p, from, to)
		c.arrowhead(from, from.Lerp(to, before), arrowLength, p.colour)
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

// drawItems draws the markers and the selection.
func (e *Editor) drawItems(c *canvas) (labels []Label) {
	outlines := 0
	for _, it := range e.stage.items {
		selected, marked, hovered := e.selected[it.entry.ID], e.marked(it), it == e.hover.item && e.drag == nil
		if selected {
			e.drawCourse(c, it)
		}
		if !it.placed || !selected && !marked && !hovered {
			continue
		}
		p, near := pen{faded(it.colour(), 0.8), 1.3}, it.place.Position.Dist(c.eye) < labelRange
		if selected {
			p = pen{selectedColour, 1.8}
		} else if hovered {
			p.colour = faded(white, 0.7)
		}
		if (selected || hovered || near) && outlines < maxOutlines {
			outlines++
			e.drawOutline(c, it, p)
		}
		dot, ahead := c.pixel(it.place.Position)
		if !ahead || !image.Pt(int(dot.X), int(dot.Y)).In(c.picture.Rect) {
			continue
		}
		if marked {
			c.disc(dot, dotRadius+1.5, shadow)
			c.disc(dot, dotRadius, it.colour())
		}
		if hovered || marked && (near || selected) && len(labels) < maxLabels {
			labels = append(labels, Label{cmp.Or(it.name, it.entry.Kind), dot.Add(geom.V2(0, 2*dotRadius))})
		}
	}
	return labels
}

func (e *Editor) drawOutline(c *canvas, it *item, p pen) {
	zones := it.zones()
	if len(zones) == 0 {
		c.box(it.box, p)
	}
	for _, zone := range zones {
		e.drawZone(c, zone, p)
	}
	if it.entry.Kind == kindPlayer {
		feet := it.place.Position.Sub(geom.Vec3{Z: pelvisHeight})
		ahead := feet.AddScaled(it.place.Rotation.Forward(), 1.5)
		c.line(p, feet, ahead)
		c.arrowhead(feet, ahead, arrowLength, p.colour)
	}
}

// drawZone draws a volume, and tints the ground that it takes in.
func (e *Editor) drawZone(c *canvas, zone asset.Zone, p pen) {
	centre, thin := zone.Box.Centre, pen{faded(p.colour, 0.55), 1}
	var footprint []geom.Vec3
	if r := zone.Radius; r > 0 {
		for _, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			c.line(thin, e.aboveGround(circle(centre, axis, r))...)
		}
		if ground, over := e.stage.terrain.Height(centre.XY()); over && math.Abs(centre.Z-ground) < r {
			footprint = e.onGround(circle(centre, geom.Vec3{Z: 1}, math.Sqrt(r*r-(centre.Z-ground)*(centre.Z-ground))))
			c.line(p, footprint...)
		}
	} else {
		c.box(zone.Box, p)
		corners := zone.Box.Corners()
		footprint = []geom.Vec3{corners[0], corners[1], corners[3], corners[2], corners[0]}
	}
	for i := 2; i < len(footprint)-1; i++ {
		a, aAhead := c.pixel(footprint[0])
		b, bAhead := c.pixel(footprint[i-1])
		d, dAhead := c.pixel(footprint[i])
		if aAhead && bAhead && dAhead && c.eye.Dist(centre) > zone.Bounds().Size().Len()/2 {
			c.polygon(faded(p.colour, 0.16), a, b, d)
		}
	}
}

// onGround moves points up or down to the terrain.
func (e *Editor) onGround(points []geom.Vec3) []geom.Vec3 {
	for i, p := range points {
		if height, over := e.stage.terrain.Height(p.XY()); over {
			points[i].Z = height
		}
	}
	return points
}

// aboveGround lifts the points that are under the terrain.
func (e *Editor) aboveGround(points []geom.Vec3) []geom.Vec3 {
	for i, p := range e.onGround(slices.Clone(points)) {
		points[i].Z = max(points[i].Z, p.Z)
	}
	return points
}

// drawCourse joins up the points of a road or a band.
func (e *Editor) drawCourse(c *canvas, it *item) {
	var points []geom.Vec3
	for _, point := range it.entry.Get("points").Items() {
		if n := point.Numbers(); len(n) == 2 {
			points = append(points, geom.V3(n[0], n[1], 0))
		}
	}
	c.line(pen{selectedColour, 2}, e.onGround(points)...)
	for _, point := range points {
		if dot, ahead := c.pixel(point); ahead {
			c.disc(dot, dotRadius-2, selectedColour)
		}
	}
}

func (e *Editor) drawTool(c *canvas) {
	e.drawSowing(c)
	switch at := e.hover.spot.at; {
	case e.drag != nil && e.drag.box:
		a, b := e.drag.from, e.pointer.At
		if corners := []geom.Vec2{a, geom.V2(b.X, a.Y), b, geom.V2(a.X, b.Y)}; a.X != b.X && a.Y != b.Y {
			c.polygon(faded(selectedColour, 0.15), corners...)
			for i, corner := range corners {
				c.stroke(corner, corners[(i+1)%len(corners)], pen{selectedColour, 1})
			}
		}
	case e.Tool.Selects():
		e.drawGizmo(c)
	case !e.hover.found:
	case e.Tool.IsBrush():
		rim := e.onGround(circle(at, geom.Vec3{Z: 1}, e.Brush.Radius))
		c.line(pen{shadow, 4}, rim...)
		c.line(pen{white, 2}, rim...)
		c.line(pen{faded(white, 0.6), 1}, e.onGround(circle(at, geom.Vec3{Z: 1}, e.Brush.Radius/2))...)
	case e.Tool == Trigger:
		e.drawZone(c, asset.Zone{Box: geom.Box{Centre: at.Add(geom.Vec3{Z: pelvisHeight})}, Radius: defaultRadius}, pen{triggerColour, 1.5})
	default:
		ghost, _ := e.ghost()
		c.box(ghost.box.Transformed(ghost.object.Transform), pen{faded(white, 0.7), 1.3})
	}
}

// drawSowing dots the cover of a stroke of [Scatter], whose things show only when it is over.
func (e *Editor) drawSowing(c *canvas) {
	const radius = 3 // pixels, at full cover
	if e.stroke == nil || e.stroke.tool != Scatter {
		return
	}
	for _, sh := range append([]*sheet{e.stroke.sheet}, e.stroke.covers...) {
		for _, t := range cmp.Or(sh, &sheet{}).tiles {
			for i, cover := range t.Values {
				if dot, ahead := c.pixel(e.onGround([]geom.Vec3{t.Point(i).At(0)})[0]); ahead && cover > 0 {
					c.disc(dot, radius*cover, playerColour)
				}
			}
		}
	}
}

func (e *Editor) drawGizmo(c *canvas) {
	const width, knob = 3, 6 // pixels
	g, lit := e.gizmo(), e.hover.handle
	if g.size == 0 {
		return
	}
	if e.drag != nil {
		lit = e.drag.handle
	}
	colourOf := func(h handle) color.NRGBA {
		if h == lit {
			return color.NRGBA{R: 255, G: 240, B: 90, A: 255}
		}
		return handleColours[h]
	}
	for _, h := range axisHandles {
		points := g.outline(h)
		c.line(pen{faded(shadow, 0.6), width + 2}, points...)
		c.line(pen{colourOf(h), width}, points...)
		if tip, ahead := c.pixel(points[1]); g.tool == Scale && ahead {
			c.polygon(colourOf(h), tip.Add(geom.V2(-knob, -knob)), tip.Add(geom.V2(knob, -knob)), tip.Add(geom.V2(knob, knob)), tip.Add(geom.V2(-knob, knob)))
		} else if g.tool == Move {
			c.arrowhead(points[0], points[1], arrowLength+4, colourOf(h))
		}
	}
	if hub, _ := c.pixel(g.pivot); g.tool != Turn {
		c.disc(hub, knob+1.5, shadow)
		c.disc(hub, knob, colourOf(levelHandle))
	}
}
