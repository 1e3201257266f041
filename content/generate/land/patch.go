package land

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// MaxPatchSide is the limit on a patch's rows and on its columns.
	MaxPatchSide = 256
	// maxOffset is the limit on one sculpted offset, in centimetres.
	maxOffset     = 1_000_000
	centimetres   = 100
	coverMarks    = ".123456789abcde#" // from none to all
	maxCoverCells = 2048               // along a side
)

// Patch is a small grid of brushwork: heights to add, in metres, or cover from 0 to 1.
// It dies away over one spacing beyond its edge, so patches that abut add up without a seam.
type Patch struct {
	Corner  geom.Vec2 // where the first value lies: the north-west
	Spacing float64
	Columns int
	Values  []float64 // row by row from the north
}

// Point returns where value i lies.
func (p *Patch) Point(i int) geom.Vec2 {
	return p.Corner.Add(geom.V2(float64(i%p.Columns), -float64(i/p.Columns)).Scale(p.Spacing))
}

// Bounds returns the rectangle that the patch bears on, at height 0.
func (p *Patch) Bounds() geom.Bounds {
	return geom.NoBounds().Include(p.Corner.At(0)).Include(p.Point(len(p.Values) - 1).At(0)).Grow(p.Spacing)
}

// At returns the patch's value at a point, blended between its own.
func (p *Patch) At(at geom.Vec2) float64 {
	x, y := (at.X-p.Corner.X)/p.Spacing, (p.Corner.Y-at.Y)/p.Spacing
	column, row := int(math.Floor(x)), int(math.Floor(y))
	value := func(column, row int) float64 {
		if column < 0 || column >= p.Columns || row < 0 || row >= len(p.Values)/p.Columns {
			return 0
		}
		return p.Values[row*p.Columns+column]
	}
	along := func(row int) float64 { return geom.Lerp(value(column, row), value(column+1, row), x-float64(column)) }
	return geom.Lerp(along(row), along(row+1), y-float64(row))
}

// Notation is a way of writing a patch's values as rows of text.
type Notation struct {
	split     func(row string) []string
	parse     func(word string) (float64, bool)
	format    func(value float64) string
	separator string
	expected  string
}

var (
	// Offsets are whole centimetres with spaces between.
	Offsets = Notation{
		split: strings.Fields, separator: " ", expected: fmt.Sprintf("a whole number of centimetres up to %d", maxOffset),
		parse: func(word string) (float64, bool) {
			n, err := strconv.Atoi(word)
			return float64(n) / centimetres, err == nil && n >= -maxOffset && n <= maxOffset
		},
		format: func(value float64) string {
			return strconv.Itoa(int(geom.Clamp(math.Round(value*centimetres), -maxOffset, maxOffset)))
		},
	}
	// Marks are one character for each value, so that the rows make a picture.
	Marks = Notation{
		split: func(row string) []string { return strings.Split(strings.ToLower(row), "") }, expected: "one of " + coverMarks,
		parse: func(word string) (float64, bool) {
			i := strings.Index(coverMarks, word)
			return float64(i) / float64(len(coverMarks)-1), i >= 0
		},
		format: func(value float64) string {
			i := int(math.Round(geom.Clamp(value, 0, 1) * float64(len(coverMarks)-1)))
			return coverMarks[i : i+1]
		},
	}
)

// Read sets a patch's columns and values from rows of text.
func (n Notation) Read(p *Patch, rows []string) error {
	if len(rows) == 0 || len(rows) > MaxPatchSide {
		return fmt.Errorf("there must be from 1 to %d rows, not %d", MaxPatchSide, len(rows))
	}
	p.Values = nil
	for i, row := range rows {
		words := n.split(row)
		if i == 0 {
			p.Columns = len(words)
		}
		if len(words) != p.Columns || len(words) == 0 || len(words) > MaxPatchSide {
			return fmt.Errorf("row %d has %d values; all rows need the same number, from 1 to %d", i+1, len(words), MaxPatchSide)
		}
		for _, word := range words {
			value, ok := n.parse(word)
			if !ok {
				return fmt.Errorf("row %d: %q is not %s", i+1, word, n.expected)
			}
			p.Values = append(p.Values, value)
		}
	}
	return nil
}

// Write returns a patch's values as rows of text, or nil if all would be written as nothing.
func (n Notation) Write(p *Patch) (rows []string) {
	blank, nothing := true, n.format(0)
	for values := range slices.Chunk(p.Values, p.Columns) {
		words := make([]string, len(values))
		for i, value := range values {
			words[i] = n.format(value)
			blank = blank && words[i] == nothing
		}
		rows = append(rows, strings.Join(words, n.separator))
	}
	if blank {
		return nil
	}
	return rows
}

// Sculpt returns terrain with each vertex raised by the patches over it. The original is unchanged.
func Sculpt(terrain *asset.Terrain, patches []Patch) *asset.Terrain {
	if terrain == nil || len(patches) == 0 {
		return terrain
	}
	sculpted := *terrain // heights do not bear on the index, so it is shared
	sculpted.Positions = slices.Clone(terrain.Positions)
	raisedBy := make([]int32, len(terrain.Positions)) // the last patch to, from 1
	for i := range patches {
		patch, stamp := &patches[i], int32(i+1)
		bounds := patch.Bounds()
		for triangle := range terrain.Within(bounds.Min.XY(), bounds.Max.XY()) {
			for _, vertex := range terrain.Triangles[triangle] {
				if at := &sculpted.Positions[vertex]; raisedBy[vertex] != stamp {
					at.Z += float32(patch.At(at.F64().XY()))
					raisedBy[vertex] = stamp
				}
			}
		}
	}
	sculpted.Bounds = (&asset.Mesh{Positions: sculpted.Positions}).Bounds()
	return &sculpted
}

// Coat returns the cover that patches add up to.
func Coat(patches []Patch) *asset.Grid {
	if len(patches) == 0 {
		return lattice{spacing: 1, side: 1}.grid()
	}
	bounds, spacing := geom.NoBounds(), math.Inf(1)
	for i := range patches {
		bounds, spacing = bounds.Union(patches[i].Bounds()), min(spacing, patches[i].Spacing)
	}
	size := max(bounds.Size().X, bounds.Size().Y)
	spacing = max(spacing, size/maxCoverCells)
	l := lattice{bounds.Min.XY(), spacing, int(math.Ceil(size/spacing)) + 1}
	grid := l.grid()
	for i := range patches {
		reach := patches[i].Bounds()
		l.within(reach.Min.XY(), reach.Max.XY(), func(j int, p geom.Vec2) {
			grid.Values[j] = paint.Byte(float64(grid.Values[j])/math.MaxUint8 + patches[i].At(p))
		})
	}
	return grid
}
