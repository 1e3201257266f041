package editor

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const pointsKey, patrolKey = "points", "patrol"

// polyline is the path of an item: the points of a road, a river, a row, a zone, a band or a patrol.
type polyline struct {
	// at is the table of the entry that has them.
	at     document.Path
	points []geom.Vec2
	// closed joins the last to the first, and smooth passes a curve through them.
	closed, smooth bool
}

// pathOf returns that of an entry, or nil.
func pathOf(entry *document.Entry) *polyline {
	p := polyline{closed: entry.Kind == kindTrigger, smooth: entry.Kind != kindTrigger && entry.Kind != kindRow && entry.Kind != kindHole}
	if entry.Kind == kindCreature {
		p = polyline{at: document.Path{{Key: patrolKey}}}
		route := entry.Table().At(p.at).Get("route").Text()
		p.closed = route == "" || route == "loop"
	}
	p.points = pointsOf(entry.Table().At(p.at).Get(pointsKey))
	if len(p.points) == 0 || !entry.Listed() {
		return nil
	}
	return new(p)
}

func pointsOf(value document.Value) (points []geom.Vec2) {
	for _, point := range value.Items() {
		if n := point.Numbers(); len(n) == 2 {
			points = append(points, geom.V2(n[0], n[1]))
		}
	}
	return points
}

func pointList(points []geom.Vec2) document.Value {
	values := make([]document.Value, len(points))
	for i, p := range points {
		values[i] = position(p.At(0), true)
	}
	return document.List(values...)
}

// line returns the points of the path as it runs.
func (p *polyline) line() []geom.Vec2 {
	switch {
	case p.smooth:
		return land.Band{Points: p.points}.Curve()
	case p.closed && len(p.points) > 2:
		return append(slices.Clip(p.points), p.points[0])
	}
	return p.points
}

// minPoints returns how few points the path may have.
func (p *polyline) minPoints() int {
	if p.closed && len(p.at) == 0 {
		return 3
	}
	return 2
}

// drape returns a line on the ground, with enough points to follow it.
func (g *ground) drape(line []geom.Vec2) (draped []geom.Vec3) {
	const step, maxSteps = 2, 64 // metres, and between two points
	for i, to := range line {
		from := line[max(0, i-1)]
		steps := geom.Clamp(math.Ceil(from.Dist(to)/step), 1, maxSteps)
		for n := 1.0; n <= steps; n++ {
			draped = append(draped, g.onGround(from.Lerp(to, n/steps)))
		}
	}
	return draped
}

// placeLine gives an item that has only points a place in their middle.
func (s *scene) placeLine(it *item) {
	bounds := geom.NoBounds()
	for _, p := range it.path.points {
		bounds = bounds.Include(s.onGround(p))
	}
	middle := s.onGround(bounds.Centre().XY())
	box := bounds.Box()
	box.Centre = box.Centre.Sub(middle)
	it.setPlace(geom.At(middle), box)
}

// pathKnobs returns a knob on each point of an item's path, and a minor one between each two that adds another.
func (t *Tools) pathKnobs(it *item) (knobs []knob) {
	p := it.path
	for i, point := range p.points {
		knobs = append(knobs, knob{at: t.scene.onGround(point), press: func() { t.pressPoint(it, i) }})
		if i+1 < len(p.points) || p.closed && i > 1 {
			between := point.Lerp(p.points[(i+1)%len(p.points)], 0.5)
			knobs = append(knobs, knob{at: t.scene.onGround(between), minor: true, press: func() {
				t.dragPoint(it, slices.Insert(slices.Clone(p.points), i+1, between), i+1)
			}})
		}
	}
	return knobs
}

// pressPoint drags a point or, with Shift, removes it.
func (t *Tools) pressPoint(it *item, i int) {
	switch p := it.path; {
	case !t.pointer.Shift:
		t.dragPoint(it, p.points, i)
	case len(p.points) <= p.minPoints():
		t.status.ShowError(fmt.Errorf("it needs at least %d points", p.minPoints()))
	default:
		t.setPoints("remove a point of ", it, slices.Delete(slices.Clone(p.points), i, i+1))
	}
}

func (t *Tools) setPoints(verb string, it *item, points []geom.Vec2) {
	t.history.do(verb+it.line.Name, func(edit *document.Edit) { edit.Set(it.entry.ID, it.path.at, pointsKey, pointList(points)) })
}

// dragPoint moves one of some points, and any that lie on it, as the two ends of a closed fence do. The level changes
// only when it is let go, since a road reshapes the ground that the pointer is aimed at.
func (t *Tools) dragPoint(it *item, points []geom.Vec2, i int) {
	preview := *it.path
	preview.points = slices.Clone(points)
	d := &drag{from: t.pointer.At, gesture: t.history.begin("move a point"), preview: &preview}
	d.move = func() {
		to, found := t.groundPoint(it)
		for n, was := range points {
			if found && was == points[i] {
				preview.points[n] = to
			}
		}
	}
	d.end = func() {
		if d.moved {
			t.setPoints("move a point of ", it, preview.points)
		}
	}
	t.drag = d
}

// groundPoint returns the point of the terrain that is under the pointer, snapped to the grid or to the end of
// a piece or a row other than one.
func (t *Tools) groundPoint(except *item) (geom.Vec2, bool) {
	r := t.ray()
	distance := r.toTerrain(t.scene.terrain)
	if distance == miss {
		return geom.Vec2{}, false
	}
	at, grid := r.at(distance), t.snap().Grid
	if joint, found := nearestJoint(t.joints(except), at.XY(), t.snapReach(at)); found {
		return joint.at, true
	}
	return geom.V2(round(at.X, grid), round(at.Y, grid)), true
}
