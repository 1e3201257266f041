package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	// hillSpacing is the finest detail, in metres, of the shadows of hills; hillColumns bounds its cost.
	hillSpacing, hillColumns = 4.0, 256
	// Hills cast shadows from between hillNearest and hillFarthest metres, sampled at distances
	// hillStride times apart. Nearer ground is the slope itself, which its normal accounts for.
	hillNearest, hillFarthest, hillStride = 8.0, 600.0, 1.45
	// hillSoftness is half the width of such a shadow's edge, as a slope.
	hillSoftness = 0.12
)

func newHills(terrain geom.Bounds) asset.Grid {
	size := terrain.Size()
	spacing := max(hillSpacing, max(size.X, size.Y)/hillColumns)
	columns, rows := int(size.X/spacing)+2, int(size.Y/spacing)+2
	return asset.Grid{Origin: terrain.Min.XY(), Spacing: spacing, Columns: columns, Values: make([]uint8, columns*rows)}
}

// mapHills finds how much of the sun one row of the ground sees past the hills.
func (g *Ground) mapHills(c *casters, row int) {
	hills := &c.hills
	for column := range hills.Columns {
		at := hills.Origin.Add(geom.V2(float64(column), float64(row)).Scale(hills.Spacing))
		hills.Values[row*hills.Columns+column] = uint8(math.MaxUint8 * g.pastHills(c.sun, at.At(g.relief.Middle(at))))
	}
}

// pastHills returns how much of the sun is seen from a point.
func (g *Ground) pastHills(sun shadow.Sun, p geom.Vec3) float64 {
	drift := sun.Drift
	rise, towards := 1/drift.Len(), drift.Normalize().Scale(-1)
	seen := 1.0
	for distance := hillNearest; distance < hillFarthest && p.Z+distance*(rise-hillSoftness) < g.terrain.Bounds.Max.Z; distance *= hillStride {
		slope := (g.relief.Middle(p.XY().Add(towards.Scale(distance))) - p.Z) / distance
		seen = min(seen, 0.5+(rise-slope)/(2*hillSoftness))
	}
	return max(seen, 0)
}
