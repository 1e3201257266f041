package editor

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// knobRadius is that of a knob's dot, in pixels.
const knobRadius = 5

var litColour = color.NRGBA{R: 255, G: 240, B: 90, A: 255}

// drawPath draws one on the ground, as a whole or only where it is near. A patrol's has arrows.
func (o *overlay) drawPath(p *polyline, ink pen, whole bool) {
	line := p.line()
	draped := o.scene.drape(line)
	for _, ink := range [...]pen{{faded(shadow, 0.5), ink.width + 2}, ink} {
		for i, to := range draped[1:] {
			if whole || o.tools.camera.distanceTo(to) < labelRange {
				o.line(ink, draped[i], to)
			}
		}
	}
	for i := 1; len(p.at) > 0 && i < len(line); i++ {
		const along = 0.7 // of each leg, clear of the knob in its middle
		o.arrowhead(o.scene.onGround(line[i-1]), o.scene.onGround(line[i-1].Lerp(line[i], along)), arrowLength, ink.colour)
	}
}

func (o *overlay) drawKnob(at geom.Vec3, radius float64, colour color.NRGBA) {
	if dot, ahead := o.pixel(at); ahead {
		o.disc(dot, radius+1.5, shadow)
		o.disc(dot, radius, colour)
	}
}

// drawKnobs draws the hinge of the selection, the knobs, and any path whose point is being dragged.
func (o *overlay) drawKnobs() {
	if d := o.tools.activeDrag(); d != nil && d.preview != nil {
		o.drawSketch(d.preview)
		return
	}
	if it := o.tools.handled(); it != nil {
		if h, found := o.scene.hingeOf(it); found {
			o.drawHinge(h)
		}
	}
	for i, k := range o.tools.knobs() {
		switch {
		case i+1 == o.tools.hover.knob:
			o.drawKnob(k.at, knobRadius+1, litColour)
		case k.minor:
			o.drawKnob(k.at, knobRadius-1.5, white)
		default:
			o.drawKnob(k.at, knobRadius, selectedColour)
		}
	}
}

// drawHinge draws its pin, and the ground that its object sweeps.
func (o *overlay) drawHinge(h hinge) {
	foot, head := h.pin()
	swing, fan := h.swing(), []geom.Vec3{foot}
	for i := range ringPieces + 1 {
		fan = append(fan, h.rim(geom.Lerp(swing[0], swing[1], float64(i)/ringPieces)))
	}
	o.line(pen{markerColour, 3}, foot, head)
	o.line(pen{markerColour, 1.5}, append(fan, foot)...)
}

func (o *overlay) drawSketch(p *polyline) {
	o.drawPath(p, pen{white, 2}, true)
	for _, point := range p.points {
		o.drawKnob(o.scene.onGround(point), knobRadius-1, selectedColour)
	}
}

// drawDrawing draws what a tool that draws would make, with the size of its last stretch.
func (o *overlay) drawDrawing() []Label {
	t, words := o.tools, ""
	at, points := t.hover.placement.at, t.sketch
	switch g := t.hover.gap; {
	case t.Tool == Doorway && g.item != nil:
		middle := g.foot.at.Add(geom.Vec3{Z: g.height / 2})
		o.box(geom.Box{Centre: middle, Rotation: g.box.Rotation, Half: geom.V3(g.width/2, g.box.Half.Y, g.height/2)}, pen{white, 2})
	case t.Tool == Doorway:
	case t.Tool == Room && t.Sketching() && t.hover.found:
		room := t.roomBox(points[0], at.XY())
		o.box(room.Box(), pen{white, 2})
		words = fmt.Sprintf("%.2f × %.2f m", room.Size().X, room.Size().Y)
	case t.hover.found:
		if t.Sketching() {
			words = fmt.Sprintf("%.2f m", at.XY().Dist(points[len(points)-1]))
		}
		o.drawSketch(t.sketched(append(slices.Clip(points), at.XY())))
	case t.Sketching():
		o.drawSketch(t.sketched(points))
	}
	if words == "" {
		return nil
	}
	return []Label{{words, t.pointer.At.Add(geom.V2(0, 3*dotRadius))}}
}
