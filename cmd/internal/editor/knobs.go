package editor

import "github.com/cycad-engine/cycad/ecs/geom"

// knobReach is how near to a knob, in pixels, a press counts as on it.
const knobReach = 8

// knob is a dot on the one selected item that can be dragged: a point of its path, or a part of its hinge.
type knob struct {
	at    geom.Vec3
	minor bool
	press func()
}

// handled returns the item that has knobs, or nil.
func (t *Tools) handled() *item {
	if ids := t.selection.ids; t.Tool == Move && len(ids) == 1 && !t.scene.outOfReach(t.scene.byID[ids[0]]) {
		return t.scene.byID[ids[0]]
	}
	return nil
}

func (t *Tools) knobs() []knob {
	it := t.handled()
	if it == nil {
		return nil
	}
	if it.path != nil {
		return t.pathKnobs(it)
	}
	if h, found := t.scene.hingeOf(it); found {
		return t.hingeKnobs(h)
	}
	return nil
}

// knobAt returns the number, from 1, of the knob at a pixel, or 0.
func (t *Tools) knobAt(pixel geom.Vec2) (number int) {
	nearest, p := float64(knobReach), t.camera.projection()
	for i, k := range t.knobs() {
		if dot, ahead := p.pixel(k.at); ahead && dot.Dist(pixel) < nearest {
			number, nearest = i+1, dot.Dist(pixel)
		}
	}
	return number
}
