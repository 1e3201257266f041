package editor

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// markerReach is how near to a marker's dot, in pixels, a click counts as on it, and lineReach to a path.
	markerReach, lineReach = 11, 5
	// markerRange is the distance, in metres, beyond which a marker that is not selected does not show.
	markerRange = 150
	// minorMarkerRange is the same for all markers but triggers. A level can have thousands of decals.
	minorMarkerRange = 15
)

// marked reports whether an item shows as a dot and an outline, because it has no model.
func (t *Tools) marked(it *item) bool {
	if !it.placed || it.isDrawn() || it.isLine() || t.scene.hidden[it.entry.ID] {
		return false
	}
	reach := float64(minorMarkerRange)
	if it.entry.Kind == kindTrigger {
		reach = markerRange
	}
	return t.selection.Has(it.entry.ID) || it.entry.Kind == kindPlayer || t.ShowMarkers && t.camera.distanceTo(it.place.Position) < reach
}

// tracedKinds are those whose paths show even when they are not selected. That of a row is plain from its pieces,
// and the bands of paint and scatter would only clutter the view.
var tracedKinds = []string{kindRoad, kindRiver, kindHole, kindTrigger, kindCreature}

// traced reports whether an item's path shows.
func (t *Tools) traced(it *item) bool {
	if it.path == nil || t.scene.hidden[it.entry.ID] {
		return false
	}
	return t.selection.Has(it.entry.ID) || t.ShowMarkers && slices.Contains(tracedKinds, it.entry.Kind) && t.camera.within(it.bounds, labelRange)
}

// pick returns the item at a pixel, if any, and the point of it that is there. Markers come first,
// and things that are too small to hit count as such. Lines on the ground come last.
func (t *Tools) pick(pixel geom.Vec2) (*item, geom.Vec3) {
	var marker *item
	p, nearest := t.camera.projection(), float64(markerReach)
	for _, it := range t.scene.items {
		distance := it.box.Centre.Dist(p.eye)
		tiny := it.template != nil && t.camera.distanceTo(it.box.Centre) < labelRange && it.box.Half.Len()*p.focal < markerReach/2*distance
		if !tiny && !t.marked(it) || t.scene.outOfReach(it) {
			continue
		}
		if dot, ahead := p.pixel(it.place.Position); ahead && dot.Dist(pixel) < nearest {
			marker, nearest = it, dot.Dist(pixel)
		}
	}
	if marker != nil {
		return marker, marker.place.Position
	}
	r := t.camera.ray(pixel)
	hit := t.scene.cast(r, t.scene.outOfReach)
	if row, distance := t.scene.castStretches(r, kindRow); distance < hit.distance {
		return row.item, r.at(distance)
	}
	if hit.item != nil {
		return hit.item, r.at(hit.distance)
	}
	return t.pickLine(pixel)
}

func (t *Tools) pickLine(pixel geom.Vec2) (found *item, at geom.Vec3) {
	p, nearest := t.camera.projection(), float64(lineReach)
	for _, it := range t.scene.items {
		if !t.traced(it) || t.scene.outOfReach(it) {
			continue
		}
		line := t.scene.drape(it.path.line())
		for i, to := range line {
			a, aAhead := p.pixel(line[max(0, i-1)])
			b, bAhead := p.pixel(to)
			if distance := toSegment(pixel, a, b); aAhead && bAhead && distance < nearest && (t.camera.distanceTo(to) < labelRange || t.selection.Has(it.entry.ID)) {
				found, at, nearest = it, to, distance
			}
		}
	}
	return found, at
}
