package mesh

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// maxOccluderTriangles is the most of a model's triangles, the largest, that hide other things.
const maxOccluderTriangles = 2048

// Occluder is some of the opaque triangles of a model's finest mesh. As they are the very triangles that
// are drawn, whatever lies behind them cannot show.
type Occluder struct {
	Places             []kernel.PlaceBlock
	OneSided, TwoSided []kernel.TriangleBlock
	Triangles          int
	// Area is about that of its outline, in the model's square units.
	Area float64
}

// newOccluder returns nil for a model that bends or has nothing opaque.
func newOccluder(m *Model) *Occluder {
	if m.Source.Sway != 0 || m.Source.Details[0].FaceCamera {
		return nil
	}
	type candidate struct {
		corners  asset.Triangle
		area     float64
		twoSided bool
	}
	var all []candidate
	finest := m.Details[0]
	for i := range finest.Parts {
		for k, part := 0, &finest.Parts[i]; k < len(part.Triangles) && part.Opaque(); k++ {
			t := part.Triangles[k]
			a, b, c := Position(finest.Blocks, t[0]).F64(), Position(finest.Blocks, t[1]).F64(), Position(finest.Blocks, t[2]).F64()
			if area := b.Sub(a).Cross(c.Sub(a)).Len() / 2; area > 0 {
				all = append(all, candidate{t, area, part.TwoSided})
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	least := 0.0
	if len(all) > maxOccluderTriangles {
		bySize := slices.SortedFunc(slices.Values(all), func(a, b candidate) int { return cmp.Compare(b.area, a.area) })
		least = bySize[maxOccluderTriangles].area
	}

	o, indices := &Occluder{}, map[uint32]uint32{}
	var oneSided, twoSided []asset.Triangle
	for _, c := range all {
		if c.area <= least {
			continue
		}
		for i, old := range c.corners {
			if _, known := indices[old]; !known {
				count := len(indices)
				indices[old], o.Places = uint32(count), kernel.AppendPlace(o.Places, count, Position(finest.Blocks, old))
			}
			c.corners[i] = indices[old]
		}
		if c.twoSided {
			twoSided = append(twoSided, c.corners)
		} else {
			oneSided = append(oneSided, c.corners)
		}
		o.Area += c.area / 4 // the mean outline of a convex solid
	}
	o.OneSided, o.TwoSided, o.Triangles = kernel.AppendBlocks(nil, oneSided), kernel.AppendBlocks(nil, twoSided), len(oneSided)+len(twoSided)
	return o
}
