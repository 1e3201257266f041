package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// minCover is the cover from which a layer gives the ground its material.
	minCover = 0.5
	// minLayerCell is the least side, in metres, of a cell of the index of layers, and maxLayerCells the most along a side.
	minLayerCell  = 4.0
	maxLayerCells = 512
)

// groundLayers finds the material of the terrain's painted layers. Every road is a layer, and most are far
// from any one place, so it caches for each cell of a grid how many of the top layers can be skipped there.
type groundLayers struct {
	layers []asset.GroundLayer
	origin geom.Vec2
	cell   float64
	side   int
	// skips are one more than that number, and zero until it is known.
	skips []uint8
}

func newGroundLayers(terrain *asset.Terrain, layers []asset.GroundLayer) groundLayers {
	p := groundLayers{layers: layers, cell: minLayerCell}
	if terrain != nil {
		size := max(terrain.Bounds.Size().X, terrain.Bounds.Size().Y)
		p.origin, p.cell = terrain.Bounds.Min.XY(), max(minLayerCell, size/maxLayerCells)
		p.side = int(size/p.cell) + 1
		p.skips = make([]uint8, p.side*p.side)
	}
	return p
}

// material returns that of the top layer that has one and mostly shows at a place.
func (p *groundLayers) material(place geom.Vec2) (material string) {
	for i := len(p.layers) - 1 - p.skip(place); i >= 0 && material == ""; i-- {
		if layer := &p.layers[i]; layer.Cover == nil || layer.Cover.At(place) >= minCover {
			material = layer.Material
		}
	}
	return material
}

// skip returns a number of layers, from the top, of which none mostly shows at a place.
func (p *groundLayers) skip(place geom.Vec2) int {
	at := place.Sub(p.origin).Scale(1 / p.cell)
	if side := float64(p.side); !(at.X >= 0 && at.Y >= 0 && at.X < side && at.Y < side) {
		return 0
	}
	x, y := int(at.X), int(at.Y)
	known := &p.skips[y*p.side+x]
	if *known == 0 {
		low := p.origin.Add(geom.V2(float64(x), float64(y)).Scale(p.cell))
		high := low.Add(geom.V2(p.cell, p.cell))
		*known = 1
		for i := len(p.layers) - 1; i >= 0 && *known < math.MaxUint8 && !mayShow(p.layers[i].Cover, low, high); i-- {
			*known++
		}
	}
	return int(*known) - 1
}

// mayShow reports whether cover may reach minCover anywhere in a rectangle.
func mayShow(cover *asset.Grid, low, high geom.Vec2) bool {
	if cover == nil {
		return true
	}
	index := func(metres float64, count int) int {
		return int(geom.ClampFinite(metres/cover.Spacing, 0, float64(count-1)))
	}
	low, high = low.Sub(cover.Origin), high.Sub(cover.Origin).Add(geom.V2(cover.Spacing, cover.Spacing))
	rows, west, east := len(cover.Values)/cover.Columns, index(low.X, cover.Columns), index(high.X, cover.Columns)
	for y, north := index(low.Y, rows), index(high.Y, rows); y <= north; y++ {
		for _, value := range cover.Values[y*cover.Columns+west : y*cover.Columns+east+1] {
			if float64(value) >= minCover*math.MaxUint8 {
				return true
			}
		}
	}
	return false
}
