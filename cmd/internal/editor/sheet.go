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

// sheet is a layer of brushwork during a stroke: a lattice cut into tiles, each stored as a patch.
// It holds the tiles that the stroke has touched, more finely than the file does.
type sheet struct {
	notation land.Notation
	bounds   geom.Bounds // of the terrain; the lattice starts at its south-west corner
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

// cellOf returns the side of a cell of a grid of terrain; for any other mesh, its like.
func cellOf(t *asset.Terrain) float64 {
	const finest = 0.05 // metres
	size := t.Bounds.Size()
	return max(math.Sqrt(2*size.X*size.Y/float64(max(1, len(t.Triangles)))), finest)
}

func newSculptSheet(s *stage) *sheet {
	sh := &sheet{notation: land.Offsets, bounds: s.land.Bounds, spacing: cellOf(s.land), side: sculptSide, tiles: map[image.Point]*tile{}}
	for _, it := range s.sculpts {
		sh.stored = append(sh.stored, storedPatch{it.entry.Table(), it.entry.ID})
	}
	return sh
}

func newCoverSheet(terrain *asset.Terrain, owner *document.Entry) *sheet {
	size := terrain.Bounds.Size()
	sh := &sheet{
		notation: land.Marks, bounds: terrain.Bounds, spacing: math.Ceil(max(size.X, size.Y, 1) / coverCells),
		side: coverSide, owner: owner.ID, tiles: map[image.Point]*tile{},
	}
	for _, table := range owner.Table().Tables(patchKey) {
		sh.stored = append(sh.stored, storedPatch{table: table})
	}
	return sh
}

// holds reports whether a stored patch is a tile's.
func (t *tile) holds(table *document.Table) bool {
	corner := table.Get("corner").Numbers()
	return len(corner) == 2 && geom.V2(corner[0], corner[1]).Dist(t.Corner) < 2*storedStep &&
		math.Abs(table.Get("spacing").Number(1)-t.Spacing) < storedStep && len(table.Get("rows").Items()) == t.Columns
}

// tile returns the tile at an index, as stored or else blank.
func (sh *sheet) tile(index image.Point) *tile {
	if t := sh.tiles[index]; t != nil {
		return t
	}
	corner := sh.bounds.Min.XY().Add(geom.V2(float64(index.X*sh.side), float64((index.Y+1)*sh.side-1)).Scale(sh.spacing))
	t := &tile{Patch: land.Patch{Corner: corner, Spacing: sh.spacing, Columns: sh.side, Values: make([]float64, sh.side*sh.side)}}
	if i := slices.IndexFunc(sh.stored, func(p storedPatch) bool { return t.holds(p.table) }); i >= 0 {
		stored := t.Patch
		if sh.notation.Read(&stored, sh.stored[i].table.Get("rows").Texts()) == nil && stored.Columns == sh.side {
			t.Patch, t.id = stored, sh.stored[i].id
		}
	}
	t.written, sh.tiles[index] = slices.Clone(t.Values), t
	return t
}

// brush gives each point in a circle a new value. Unwritten is how much of the old one the document
// lacks, and weight falls from 1 in the middle to 0 at the edge. A nil sheet is left alone.
func (sh *sheet) brush(centre geom.Vec2, radius float64, apply func(at geom.Vec2, value, unwritten, weight float64) float64) {
	if sh == nil {
		return
	}
	radius = max(radius, sh.spacing) // or it could fall between the points
	last := sh.bounds.Size().Scale(1 / sh.spacing)
	index := func(metres, last float64) int { return int(geom.Clamp(metres/sh.spacing, 0, math.Round(last))) }
	offset := centre.Sub(sh.bounds.Min.XY())
	for y := index(offset.Y-radius, last.Y); y <= index(offset.Y+radius, last.Y); y++ {
		for x := index(offset.X-radius, last.X); x <= index(offset.X+radius, last.X); x++ {
			at := sh.bounds.Min.XY().Add(geom.V2(float64(x), float64(y)).Scale(sh.spacing))
			weight := geom.Smoothstep(radius, 0, at.Dist(centre))
			if weight == 0 {
				continue
			}
			t, i := sh.tile(image.Pt(x/sh.side, y/sh.side)), (sh.side-1-y%sh.side)*sh.side+x%sh.side
			t.Values[i] = apply(at, t.Values[i], t.Values[i]-t.written[i], weight)
			if sh.owner != 0 {
				t.Values[i] = geom.Clamp(t.Values[i], 0, 1)
			}
			if t.Values[i] != t.written[i] && !slices.Contains(sh.dirty, t) {
				sh.dirty = append(sh.dirty, t)
			}
		}
	}
}

// write stores the tiles that have changed, and removes those that have become blank.
func (sh *sheet) write(edit *document.Edit) {
	if sh == nil {
		return
	}
	for _, t := range sh.dirty {
		copy(t.written, t.Values)
		var rows document.Value
		if lines := sh.notation.Write(&t.Patch); lines != nil {
			rows = document.Rows(lines)
		}
		if sh.owner == 0 {
			t.writeEntry(edit, rows)
		} else {
			t.writePatch(edit, sh.owner, rows)
		}
	}
	sh.dirty = nil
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
