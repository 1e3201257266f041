package editor

import "github.com/cycad-engine/cycad/ecs/geom"

const (
	// markerReach is how near to a marker's dot, in pixels, a click counts as on it.
	markerReach = 11
	// markerRange is the distance, in metres, beyond which a marker that is not selected does not show.
	markerRange = 150
	// minorMarkerRange is the same for all but triggers. A level can have thousands of decals.
	minorMarkerRange = 15
)

// marked reports whether an item shows as a dot and an outline, because it has no model.
func (t *Tools) marked(it *item) bool {
	if !it.placed || it.model() != nil {
		return false
	}
	reach := float64(minorMarkerRange)
	if it.entry.Kind == kindTrigger {
		reach = markerRange
	}
	return t.selection.Has(it.entry.ID) || it.entry.Kind == kindPlayer || t.ShowMarkers && it.place.Position.Dist(t.camera.Eye) < reach
}

// pick returns the item at a pixel, if any, and the point of it that is there. Markers come first,
// and things that are too small to hit count as such.
func (t *Tools) pick(pixel geom.Vec2) (*item, geom.Vec3) {
	var marker *item
	p, nearest := t.camera.projection(), float64(markerReach)
	for _, it := range t.scene.items {
		distance := it.box.Centre.Dist(p.eye)
		tiny := it.placed && it.isThing() && distance < labelRange && it.box.Half.Len()*p.focal < markerReach/2*distance
		if !tiny && !t.marked(it) {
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
	if hit := t.scene.cast(r, nil); hit.item != nil {
		return hit.item, r.at(hit.distance)
	}
	return nil, geom.Vec3{}
}
