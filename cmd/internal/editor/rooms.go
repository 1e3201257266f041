package editor

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/levels"
)

// The sizes of a room that is blocked out, in metres. Its walls are as thick as the generator makes them.
const (
	roomHeight, wallThickness, roofThickness = 3.0, 0.25, 0.2
	minRoomSide, doorwayHeight               = 1.0, 2.3
)

const wallKey = "wall"

// pressRoom takes a corner of a room. The second is another click, or the end of a drag.
func (t *Tools) pressRoom(at placement) {
	if t.Sketching() {
		t.putRoom(t.sketch[0], at.at.XY())
		return
	}
	t.sketch, t.storey = []geom.Vec2{at.at.XY()}, at
	d := &drag{from: t.pointer.At, gesture: t.history.begin("room"), move: t.findHover}
	d.end = func() {
		if d.moved && t.hover.found && t.Sketching() {
			t.pressRoom(t.hover.placement)
		}
	}
	t.drag = d
}

// roomBox returns the space of a room between two corners. On a slope it starts at the lowest ground, and clears the highest.
func (t *Tools) roomBox(a, b geom.Vec2) geom.Bounds {
	bounds := geom.NoBounds().Include(a.At(t.storey.at.Z)).Include(b.At(t.storey.at.Z))
	if t.storey.grounded {
		for _, p := range t.scene.drape([]geom.Vec2{a, geom.V2(a.X, b.Y), b, geom.V2(b.X, a.Y), a, b}) {
			bounds = bounds.Include(p)
		}
	}
	bounds.Max.Z += roomHeight
	return bounds
}

func (t *Tools) putRoom(a, b geom.Vec2) {
	bounds := t.roomBox(a, b)
	size := bounds.Size()
	if min(size.X, size.Y) < minRoomSide {
		t.status.ShowError(fmt.Errorf("each side of a room must be at least %g m", minRoomSide))
		return
	}
	x, y, height := size.X/2, size.Y/2, round(size.Z, lengthStep)
	// The walls along X cover the corners, and the others fit between them.
	const half = wallThickness / 2
	var walls []document.Value
	for _, w := range [...][4]float64{{-x - half, -y, x + half, -y}, {x, -y + half, x, y - half}, {x + half, y, -x - half, y}, {-x, y - half, -x, -y + half}} {
		walls = append(walls, document.Inline(document.Pair{Key: "from", Value: document.Numbers(w[0], w[1])}, document.Pair{Key: "to", Value: document.Numbers(w[2], w[3])}))
	}
	roof := document.Inline(
		document.Pair{Key: "position", Value: document.Numbers(0, 0, height+roofThickness/2)},
		document.Pair{Key: "size", Value: document.Numbers(size.X+2*wallThickness, size.Y+2*wallThickness, roofThickness)})
	t.sketch = nil
	t.commands.add(kindObject, []document.Pair{
		{Key: "name", Value: t.scene.newNamer().after("room")},
		{Key: "generator", Value: document.Text("building")},
		{Key: "position", Value: position(bounds.Centre().XY().At(bounds.Min.Z), t.storey.grounded && height == roomHeight)},
		{Key: "texture", Value: document.Text("base:concrete")},
		{Key: "material", Value: document.Text("base:concrete")},
		{Key: "height", Value: document.Number(height)},
		{Key: wallKey, Value: document.List(walls...)},
		{Key: "part", Value: document.List(roof)},
	})
}

// stretch is one straight wall of a building, or one leg of a row.
type stretch struct {
	item     *item
	index    int
	from, to geom.Vec2
	box      geom.Box
}

// stretches returns those of a row, or of an object that has walls of its own.
func (s *scene) stretches(it *item) (all []stretch) {
	add := func(i int, from, to geom.Vec2, bottom, top, thickness float64) {
		way := to.Sub(from)
		box := geom.Box{Centre: from.Lerp(to, 0.5).At((bottom + top) / 2), Rotation: geom.Yaw(math.Atan2(way.Y, way.X)), Half: geom.V3(way.Len(), thickness, top-bottom).Scale(0.5)}
		all = append(all, stretch{it, i, from, to, box})
	}
	if it.entry.Kind == kindRow && it.path != nil {
		const thickness = 0.6 // metres
		piece := s.pieceOf(it)
		for i, to := range it.path.points[1:] {
			a, b := s.onGround(it.path.points[i]), s.onGround(to)
			add(i, a.XY(), to, min(a.Z, b.Z), max(a.Z, b.Z)+piece.height(), thickness)
		}
	}
	if it.entry.Kind == kindObject && it.placed {
		for i, wall := range it.entry.Table().Tables(wallKey) {
			if ends := pointsOf(document.List(wall.Get("from"), wall.Get("to"))); len(ends) == 2 {
				add(i, it.place.Apply(ends[0].At(0)).XY(), it.place.Apply(ends[1].At(0)).XY(), it.bounds.Min.Z, it.bounds.Max.Z, wallThickness*it.place.Scale)
			}
		}
	}
	return all
}

// pieceOf returns the template of a row's first prefab.
func (s *scene) pieceOf(row *item) *template {
	entry := row.entry
	if entry.Parent != nil {
		entry = s.portableOnce(row)
	}
	names := append(entry.Get("prefab").Items(), "")
	return s.templateOf(kindObject, []document.Pair{{Key: "prefab", Value: names[0]}})
}

// castStretches returns the first stretch that a ray meets, and the distance to it.
func (s *scene) castStretches(r ray, kinds ...string) (first stretch, distance float64) {
	distance = miss
	for _, it := range s.items {
		if !slices.Contains(kinds, it.entry.Kind) || it.entry.Kind != kindRow && !r.meets(it.bounds, distance) || s.outOfReach(it) {
			continue
		}
		for _, st := range s.stretches(it) {
			if enter, _, met := st.box.Cross(r.from, r.along); met && enter > 0 && enter < distance {
				first, distance = st, enter
			}
		}
	}
	return first, distance
}

// gap is where a doorway would be cut.
type gap struct {
	stretch
	// along is from the start of the stretch to its middle.
	along, width, height float64
	// foot is in its middle, and filling is where what fills it goes.
	foot, filling placement
}

// findGap returns the doorway under the pointer. Its item is nil if there is none.
func (t *Tools) findGap() gap {
	r := t.ray()
	st, distance := t.scene.castStretches(r, kindRow, kindObject)
	if distance == miss {
		return gap{}
	}
	g, way := gap{stretch: st, width: t.Opening, height: doorwayHeight}, st.to.Sub(st.from).Normalize()
	g.foot.heading = math.Atan2(way.Y, way.X)
	var middle geom.Vec2
	if filling := t.Chosen(); filling.Name != "" {
		m := t.scene.templateOf(t.scene.entryFor(filling))
		length, turn := levels.Span(m.object.Prefab)
		g.width, g.height, g.foot.heading = length, m.height(), g.foot.heading+turn
		middle = levels.PieceBox(m.object.Prefab).Centre.XY().Scale(m.scale())
	}
	g.along = round(r.at(distance).XY().Sub(st.from).Dot(way), t.snap().Grid)
	g.along = max(g.width/2, min(g.along, st.from.Dist(st.to)-g.width/2))
	g.foot.at, g.foot.grounded = t.scene.onGround(st.from.Add(way.Scale(g.along))), true
	if floor := st.item.place.Position.Z; st.item.entry.Kind == kindObject && floor > g.foot.at.Z+lengthStep {
		g.foot.at.Z, g.foot.grounded = floor, false
	}
	g.filling = g.foot
	g.filling.at = g.foot.at.Sub(middle.Rotate(g.foot.heading).At(0))
	return g
}

// cut makes a doorway, and puts in it whatever has been chosen to fill it.
func (t *Tools) cut(g gap) {
	if g.width > g.from.Dist(g.to)+lengthStep {
		t.status.ShowError(errors.New("the doorway is wider than that wall"))
		return
	}
	names, it := t.scene.newNamer(), g.item
	var filled document.ID
	t.history.do("cut a doorway in "+it.line.Name, func(edit *document.Edit) {
		if it.entry.Kind == kindRow {
			t.splitRow(edit, g, names)
		} else {
			scale, sill := it.place.Scale, g.foot.at.Z-it.place.Position.Z
			edit.Push(it.entry.ID, document.Path{{Key: wallKey, Index: g.index}}, "opening",
				document.Pair{Key: "at", Value: document.Number(g.along / scale)},
				document.Pair{Key: "width", Value: document.Number(g.width / scale)},
				document.Pair{Key: "height", Value: document.Number((sill + g.height) / scale)})
		}
		if filling := t.Chosen(); filling.Name != "" {
			kind, pairs := t.scene.keysFor(filling, g.filling, names)
			filled = edit.Add(kind, pairs...)
		}
		edit.MarkSubjects(cmp.Or(filled, it.entry.ID))
	})
	t.selection.Set(cmp.Or(filled, it.entry.ID))
}

// splitRow opens a closed row at a gap, and makes two of any other.
func (t *Tools) splitRow(edit *document.Edit, g gap, names namer) {
	points, way := g.item.path.points, g.to.Sub(g.from).Normalize()
	before := append(slices.Clone(points[:g.index+1]), g.from.Add(way.Scale(g.along-g.width/2)))
	after := append([]geom.Vec2{g.from.Add(way.Scale(g.along + g.width/2))}, points[g.index+1:]...)
	lines := [][]geom.Vec2{before, after}
	if points[0] == points[len(points)-1] {
		lines = [][]geom.Vec2{append(after, before...)}
	}
	id := g.item.entry.ID
	for _, line := range lines {
		line = slices.CompactFunc(line, func(a, b geom.Vec2) bool { return a.Dist(b) < minSide })
		if len(line) < 2 {
			continue
		}
		if id == 0 {
			id = edit.Copy(t.scene.copyable(g.item))
			edit.Set(id, nil, "name", names.after(cmp.Or(g.item.name, kindRow)))
		}
		edit.Set(id, nil, pointsKey, pointList(line))
		id = 0
	}
	edit.Remove(id) // if the gap took all of it
}
