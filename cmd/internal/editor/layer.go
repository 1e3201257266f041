package editor

import (
	"image"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// The values along a side of a patch, so that its rows fit on a line.
	sculptSide, coverSide = 16, 32
	// patchKey holds the patches of a layer of paint or a scatter rule.
	patchKey = "patch"
	// storedStep is the finest step in a stored corner or spacing, in metres.
	storedStep = 1e-4
)

var blankRows = document.List(document.Text("."))

// layer is brushwork during a stroke: a grid cut into tiles, each stored as a patch.
// It holds the tiles that the stroke has touched, more finely than the file does.
type layer struct {
	notation land.Notation
	bounds   geom.Bounds // of the terrain; the grid starts at its south-west corner
	spacing  float64
	side     int
	// owner is the entry whose patches the tiles are. For sculpting it is 0, and each is an entry.
	owner  document.ID
	stored []storedPatch
	tiles  map[image.Point]*tile
	dirty  []*tile
}

// storedPatch is a patch that was in the document when the stroke began.
type storedPatch struct {
	table *document.Table
	id    document.ID
}

type tile struct {
	land.Patch
	written []float64
	id      document.ID // of its [[sculpt]], if it has one
}

// cellOf returns the side of a cell of a grid of terrain; for any other mesh, that of a grid with as many triangles.
func cellOf(t *asset.Terrain) float64 {
	const finest = 0.05 // metres
	size := t.Bounds.Size()
	return max(math.Sqrt(2*size.X*size.Y/float64(max(1, len(t.Triangles)))), finest)
}

func newSculptLayer(s *scene) *layer {
	l := &layer{notation: land.Offsets, bounds: s.base.Bounds, spacing: cellOf(s.base), side: sculptSide, tiles: map[image.Point]*tile{}}
	for _, it := range s.sculpts {
		if it.entry.Parent == nil { // patches add up, so the level's own lie over those that it inherits
			l.stored = append(l.stored, storedPatch{it.entry.Table(), it.entry.ID})
		}
	}
	return l
}

func newCoverLayer(terrain *asset.Terrain, owner *document.Entry) *layer {
	size := terrain.Bounds.Size()
	l := &layer{
		notation: land.Marks, bounds: terrain.Bounds, spacing: math.Ceil(max(size.X, size.Y, 1) / coverCells),
		side: coverSide, owner: owner.ID, tiles: map[image.Point]*tile{},
	}
	for _, table := range owner.Table().Tables(patchKey) {
		l.stored = append(l.stored, storedPatch{table: table})
	}
	return l
}

// holds reports whether a stored patch is a tile's.
func (t *tile) holds(table *document.Table) bool {
	corner := table.Get("corner").Numbers()
	return len(corner) == 2 && geom.V2(corner[0], corner[1]).Dist(t.Corner) < 2*storedStep &&
		math.Abs(table.Get("spacing").Number(1)-t.Spacing) < storedStep && len(table.Get("rows").Items()) == t.Columns
}

// tile returns the tile at an index, as stored or else blank.
func (l *layer) tile(index image.Point) *tile {
	if t := l.tiles[index]; t != nil {
		return t
	}
	corner := l.bounds.Min.XY().Add(geom.V2(float64(index.X*l.side), float64((index.Y+1)*l.side-1)).Scale(l.spacing))
	t := &tile{Patch: land.Patch{Corner: corner, Spacing: l.spacing, Columns: l.side, Values: make([]float64, l.side*l.side)}}
	if i := slices.IndexFunc(l.stored, func(p storedPatch) bool { return t.holds(p.table) }); i >= 0 {
		stored := t.Patch
		if l.notation.Read(&stored, l.stored[i].table.Get("rows").Texts()) == nil && stored.Columns == l.side {
			t.Patch, t.id = stored, l.stored[i].id
		}
	}
	t.written, l.tiles[index] = slices.Clone(t.Values), t
	return t
}

// brush gives each point in a circle a new value. Unwritten is how much of the old one the document
// lacks, and weight falls from 1 in the middle to 0 at the edge. A nil layer is left alone.
func (l *layer) brush(centre geom.Vec2, radius float64, apply func(at geom.Vec2, value, unwritten, weight float64) float64) {
	if l == nil {
		return
	}
	radius = max(radius, l.spacing) // or it could fall between the points
	last := l.bounds.Size().Scale(1 / l.spacing)
	index := func(metres, last float64) int { return int(geom.Clamp(metres/l.spacing, 0, math.Round(last))) }
	offset := centre.Sub(l.bounds.Min.XY())
	for y := index(offset.Y-radius, last.Y); y <= index(offset.Y+radius, last.Y); y++ {
		for x := index(offset.X-radius, last.X); x <= index(offset.X+radius, last.X); x++ {
			at := l.bounds.Min.XY().Add(geom.V2(float64(x), float64(y)).Scale(l.spacing))
			weight := geom.Smoothstep(radius, 0, at.Dist(centre))
			if weight == 0 {
				continue
			}
			t, i := l.tile(image.Pt(x/l.side, y/l.side)), (l.side-1-y%l.side)*l.side+x%l.side
			t.Values[i] = apply(at, t.Values[i], t.Values[i]-t.written[i], weight)
			if l.owner != 0 {
				t.Values[i] = geom.Clamp(t.Values[i], 0, 1)
			}
			if t.Values[i] != t.written[i] && !slices.Contains(l.dirty, t) {
				l.dirty = append(l.dirty, t)
			}
		}
	}
}

// write stores the tiles that have changed, and removes those that have become blank.
func (l *layer) write(edit *document.Edit) {
	if l == nil {
		return
	}
	for _, t := range l.dirty {
		copy(t.written, t.Values)
		var rows document.Value
		if lines := l.notation.Write(&t.Patch); lines != nil {
			rows = document.Rows(lines)
		}
		if l.owner == 0 {
			t.writeEntry(edit, rows)
		} else {
			t.writePatch(edit, l.owner, rows)
		}
	}
	l.dirty = nil
}

func (t *tile) keys(rows document.Value) []document.Pair {
	return []document.Pair{
		{Key: "corner", Value: document.Numbers(t.Corner.X, t.Corner.Y)},
		{Key: "spacing", Value: document.Number(t.Spacing)},
		{Key: "rows", Value: rows},
	}
}

func (t *tile) writeEntry(edit *document.Edit, rows document.Value) {
	switch {
	case rows == "":
		edit.Remove(t.id)
		t.id = 0
	case t.id == 0:
		t.id = edit.Add(kindSculpt, t.keys(rows)...)
	default:
		edit.Set(t.id, nil, "rows", rows)
	}
}

func (t *tile) writePatch(edit *document.Edit, owner document.ID, rows document.Value) {
	patches := edit.Entry(owner).Table().Tables(patchKey)
	i := slices.IndexFunc(patches, t.holds)
	blank := len(patches) == 1 && patches[0].Get("rows") == blankRows
	switch path := (document.Path{{Key: patchKey, Index: max(i, 0)}}); {
	case i < 0 && rows == "":
	case blank:
		for _, pair := range t.keys(rows) {
			edit.Set(owner, path, pair.Key, pair.Value)
		}
	case i < 0:
		edit.Push(owner, nil, patchKey, t.keys(rows)...)
	case rows != "":
		edit.Set(owner, path, "rows", rows)
	case len(patches) == 1: // a scatter rule without any patch would hold everywhere
		edit.Set(owner, path, "rows", blankRows)
	default:
		edit.Drop(owner, path)
	}
}
