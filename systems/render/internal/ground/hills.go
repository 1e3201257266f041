package ground

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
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

// mapHills finds how much of the sun the ground sees past the hills.
func (g *Ground) mapHills() {
	size := g.terrain.Bounds.Size()
	spacing := max(hillSpacing, max(size.X, size.Y)/hillColumns)
	columns, rows := int(size.X/spacing)+2, int(size.Y/spacing)+2
	g.hills = asset.Grid{Origin: g.terrain.Bounds.Min.XY(), Spacing: spacing, Columns: columns, Values: make([]uint8, columns*rows)}
	for i := range g.hills.Values {
		at := g.hills.Origin.Add(geom.V2(float64(i%columns), float64(i/columns)).Scale(spacing))
		g.hills.Values[i] = uint8(math.MaxUint8 * g.pastHills(at.At(g.relief.Middle(at))))
	}
}

// pastHills returns how much of the sun is seen from a point.
func (g *Ground) pastHills(p geom.Vec3) float64 {
	drift := g.casters.sun.Drift
	rise, towards := 1/drift.Len(), drift.Normalize().Scale(-1)
	seen := 1.0
	for distance := hillNearest; distance < hillFarthest && p.Z+distance*(rise-hillSoftness) < g.terrain.Bounds.Max.Z; distance *= hillStride {
		slope := (g.relief.Middle(p.XY().Add(towards.Scale(distance))) - p.Z) / distance
		seen = min(seen, 0.5+(rise-slope)/(2*hillSoftness))
	}
	return max(seen, 0)
}
