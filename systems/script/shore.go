package script

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// shores are points of shallow water. They depend only on the level, and are found when first asked for.
type shores []geom.Vec3

// nearestShore returns the point of shallow water that is nearest to a place.
func (h *Host) nearestShore(to geom.Vec3) (nearest geom.Vec3, found bool) {
	if h.shores == nil {
		h.shores = h.findShores()
	}
	least := math.Inf(1)
	for _, at := range *h.shores {
		if offset := at.Sub(to); offset.Dot(offset) < least {
			nearest, least, found = at, offset.Dot(offset), true
		}
	}
	return nearest, found
}

// findShores looks along a grid over each sheet of water for where wet ground meets dry.
func (h *Host) findShores() *shores {
	const lines, halvings = 64, 8
	found, level := shores{}, h.world.Level
	if level.Terrain == nil {
		return &found
	}
	for i := range level.Waters {
		water := &level.Waters[i]
		wet := func(at geom.Vec2) bool {
			height, over := level.Terrain.Height(at)
			return over && height < water.Height && water.Covers(at)
		}
		bounds := geom.NoBounds()
		for _, triangle := range water.Triangles {
			bounds = bounds.Include(triangle[0].At(0)).Include(triangle[1].At(0)).Include(triangle[2].At(0))
		}
		low, high := bounds.Min.Max(level.Terrain.Bounds.Min).XY(), bounds.Max.Min(level.Terrain.Bounds.Max).XY()
		step := high.Sub(low).Scale(1.0 / lines)
		for cell := range lines * lines {
			at := low.Add(geom.V2((float64(cell%lines)+0.5)*step.X, (float64(cell/lines)+0.5)*step.Y))
			if bounds.Empty() || !wet(at) {
				continue
			}
			for _, way := range [...]geom.Vec2{{X: step.X}, {X: -step.X}, {Y: step.Y}, {Y: -step.Y}} {
				in, out := at, at.Add(way)
				if _, over := level.Terrain.Height(out); !over || wet(out) {
					continue
				}
				for range halvings {
					if middle := in.Lerp(out, 0.5); wet(middle) {
						in = middle
					} else {
						out = middle
					}
				}
				found = append(found, in.At(water.Height))
			}
		}
	}
	return &found
}
