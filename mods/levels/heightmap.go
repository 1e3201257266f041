package levels

import (
	"image"
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/picture"
	"github.com/cycad-engine/cycad/mods/store"
)

// heightMap is the picture that a [terrain] takes its heights from.
type heightMap struct {
	picture.Heights
	// stretch makes a square of it, whatever its shape.
	stretch bool
}

// readHeightMap returns nil if the terrain has none, or a problem was noted.
func readHeightMap(s *store.Source) *heightMap {
	f, ok := s.File("heightmap")
	if !s.Has("heightmap") {
		return nil
	}
	columns, stretch := s.Int("columns", 0, 2, picture.MaxSide), s.Bool("stretch", false)
	if !ok {
		return nil
	}
	data, err := f.Read()
	if !s.Check("heightmap", err) {
		return nil
	}
	heights, err := picture.DecodeHeights(f.String(), data, columns)
	if !s.Check("heightmap", err) {
		return nil
	}
	return &heightMap{heights, stretch}
}

// side returns the pixels along its longer side.
func (m *heightMap) side() int { return max(m.Grey.Bounds().Dx(), m.Grey.Bounds().Dy()) }

// raise adds it to a field. A survey keeps its own heights unless the level gives others.
func (m *heightMap) raise(s *store.Source, field *land.Field, low, high float64) {
	if m.Surveyed && !s.Has("height") {
		low, high = m.Low, m.High
	}
	if m.stretch {
		field.AddPicture(m.Grey, low, high)
	} else {
		field.AddPicture(padded{m.Grey, m.side()}, low, high)
	}
}

// padded is a picture in the middle of a square, which its edges run on to fill.
type padded struct {
	image.Image
	side int
}

func (p padded) Bounds() image.Rectangle { return image.Rect(0, 0, p.side, p.side) }

func (p padded) margin() image.Point {
	return p.Bounds().Size().Sub(p.Image.Bounds().Size()).Div(2)
}

func (p padded) At(x, y int) color.Color {
	own := p.Image.Bounds()
	at := image.Pt(x, y).Sub(p.margin()).Add(own.Min)
	return p.Image.At(geom.Clamp(at.X, own.Min.X, own.Max.X-1), geom.Clamp(at.Y, own.Min.Y, own.Max.Y-1))
}

// crop cuts square terrain of some size and cell, in metres, down to the part that the map covers.
func (m *heightMap) crop(square *asset.Terrain, size, cell float64) *asset.Terrain {
	pixels := m.Grey.Bounds().Size()
	if m.stretch || pixels.X == pixels.Y {
		return square
	}
	margin, pixel := padded{m.Grey, m.side()}.margin(), size/float64(m.side()-1)
	northWest := geom.V2(float64(margin.X)*pixel-size/2, size/2-float64(margin.Y)*pixel)
	half := geom.V2(float64(pixels.X-1), float64(pixels.Y-1)).Scale(pixel / 2)
	middle := northWest.Add(geom.V2(half.X, -half.Y))
	var heights []float32
	var origin geom.Vec2
	columns := 0
	for _, vertex := range square.Positions {
		p := vertex.F64()
		if math.Abs(p.X-middle.X) > max(half.X+cell/2, 1.01*cell) || math.Abs(p.Y-middle.Y) > max(half.Y+cell/2, 1.01*cell) {
			continue
		}
		if len(heights) == 0 {
			origin = p.XY()
		}
		if p.Y == origin.Y {
			columns++
		}
		heights = append(heights, vertex.Z)
	}
	if columns < 2 || len(heights) < 2*columns {
		return square
	}
	return asset.NewGridTerrain(origin, cell, columns, heights)
}
