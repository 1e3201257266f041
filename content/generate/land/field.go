// Package land generates terrain and what covers it: water, ground paint and scattered scenery.
// Lengths are in metres and angles in radians. The same inputs always give the same land.
package land

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// lattice is a square of evenly spaced points, numbered row by row from the south.
type lattice struct {
	origin  geom.Vec2
	spacing float64
	side    int // points
}

func (l lattice) point(i int) geom.Vec2 {
	return geom.V2(l.origin.X+float64(i%l.side)*l.spacing, l.origin.Y+float64(i/l.side)*l.spacing)
}

func (l lattice) size() float64 { return l.spacing * float64(l.side-1) }

// within calls visit for each point in a rectangle.
func (l lattice) within(low, high geom.Vec2, visit func(i int, p geom.Vec2)) {
	index := func(metres float64, round func(float64) float64) int {
		return int(geom.Clamp(round(metres/l.spacing), -1, float64(l.side)))
	}
	low, high = low.Sub(l.origin), high.Sub(l.origin)
	x0, x1 := max(0, index(low.X, math.Ceil)), min(l.side-1, index(high.X, math.Floor))
	y0, y1 := max(0, index(low.Y, math.Ceil)), min(l.side-1, index(high.Y, math.Floor))
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			visit(y*l.side+x, geom.V2(l.origin.X+float64(x)*l.spacing, l.origin.Y+float64(y)*l.spacing))
		}
	}
}

// Field is a square height map, centred on the origin unless it was surveyed.
type Field struct {
	lattice
	heights []float32
}

// NewField returns level ground at height 0, with so many cells along each side.
func NewField(size float64, cells int) *Field {
	return &Field{lattice{geom.V2(-size/2, -size/2), size / float64(cells), cells + 1}, make([]float32, (cells+1)*(cells+1))}
}

// At returns the height at p, blended between points and held at the edges.
func (f *Field) At(p geom.Vec2) float64 {
	return f.atCell(p.Sub(f.origin).Scale(1 / f.spacing))
}

// atCell is like At, for a point that is given in cells from the south-west corner.
func (f *Field) atCell(p geom.Vec2) float64 {
	x, y := p.X, p.Y
	if last := float64(f.side - 1); x < 0 || y < 0 || x > last || y > last {
		x, y = geom.Clamp(x, 0, last), geom.Clamp(y, 0, last)
	}
	column, row := min(int(x), f.side-2), min(int(y), f.side-2)
	i, east := row*f.side+column, x-float64(column)
	south := geom.Lerp(float64(f.heights[i]), float64(f.heights[i+1]), east)
	north := geom.Lerp(float64(f.heights[i+f.side]), float64(f.heights[i+f.side+1]), east)
	return geom.Lerp(south, north, y-float64(row))
}

// raise adds a height at every point.
func (f *Field) raise(by func(p geom.Vec2) float64) {
	for i := range f.heights {
		f.heights[i] += float32(by(f.point(i)))
	}
}

// AddPicture stretches a picture over the field, north at the top, and raises it by low where the
// picture is black and by high where it is white.
func (f *Field) AddPicture(picture image.Image, low, high float64) {
	f.raise(func(p geom.Vec2) float64 {
		return geom.Lerp(low, high, brightness(picture, p.Sub(f.origin).Scale(1/f.size())))
	})
}

// brightness returns a picture's grey, from 0 to 1, at a point from (0, 0), bottom left, to (1, 1).
func brightness(picture image.Image, p geom.Vec2) float64 {
	b := picture.Bounds()
	x, y := geom.Clamp(p.X, 0, 1)*float64(b.Dx()-1), geom.Clamp(1-p.Y, 0, 1)*float64(b.Dy()-1)
	grey := func(dx, dy int) float64 {
		pixel := picture.At(min(b.Min.X+int(x)+dx, b.Max.X-1), min(b.Min.Y+int(y)+dy, b.Max.Y-1))
		level, _, _, _ := color.Gray16Model.Convert(pixel).RGBA()
		return float64(level) / math.MaxUint16
	}
	east, south := x-math.Floor(x), y-math.Floor(y)
	return geom.Lerp(geom.Lerp(grey(0, 0), grey(1, 0), east), geom.Lerp(grey(0, 1), grey(1, 1), east), south)
}

// Terrain returns the field as a mesh.
func (f *Field) Terrain() *asset.Terrain {
	return asset.NewGridTerrain(f.origin, f.spacing, f.side, f.heights)
}

// FieldOf is the inverse of [Field.Terrain], for terrain that may since have been sculpted. It is nil for nil, or if
// the vertices make no square.
func FieldOf(terrain *asset.Terrain) *Field {
	if terrain == nil {
		return nil
	}
	side := int(math.Sqrt(float64(len(terrain.Positions))))
	if side < 2 || side*side != len(terrain.Positions) {
		return nil
	}
	f := NewField(terrain.Bounds.Size().X, side-1)
	for i, vertex := range terrain.Positions {
		f.heights[i] = vertex.Z
	}
	return f
}

// Over is like [Field.Terrain], but shares the triangles and the index of the terrain that the field came from, if it can.
func (f *Field) Over(terrain *asset.Terrain) *asset.Terrain {
	if len(terrain.Positions) != len(f.heights) {
		return f.Terrain()
	}
	changed := *terrain
	changed.Positions = slices.Clone(terrain.Positions)
	for i, height := range f.heights {
		changed.Positions[i].Z = height
	}
	changed.Bounds = (&asset.Mesh{Positions: changed.Positions}).Bounds()
	return &changed
}

// Cell returns the side of a cell.
func (f *Field) Cell() float64 { return f.spacing }

// Refined returns the same ground with its cells divided until they are no larger than cell, or as many as a side may have.
func (f *Field) Refined(cell float64, maxCells int) *Field {
	cells := f.side - 1
	split := min(int(math.Ceil(f.spacing/cell)), maxCells/cells)
	if split <= 1 {
		return f
	}
	fine := NewField(f.size(), cells*split)
	fine.raise(f.At)
	return fine
}
