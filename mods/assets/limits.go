package assets

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxGenerated bounds the bytes of the textures and meshes that one file's own tables generate.
	maxGenerated = 512 << 20
	// maxExtent bounds how far a model or a box reaches from its origin, in metres.
	maxExtent = 1e6
	// UncheckedScale is the largest scale at which an object is not held to maxExtent again, which takes a pass over its mesh.
	UncheckedScale = 100
)

// mayGenerate reports whether the file has yet to reach [maxGenerated], and notes a problem if not.
func mayGenerate(s *store.Source) bool {
	if *s.Generated > maxGenerated {
		s.Errorf("generator", "the file is over its limit of %d MB of generated textures and meshes; share them as assets", maxGenerated>>20)
		s.Skip()
	}
	return *s.Generated <= maxGenerated
}

// meshBytes estimates the memory of a model's meshes. The model may be nil.
func meshBytes(model *asset.Model) (bytes int) {
	const vertexBytes = 60 // with its share of the triangles
	if model != nil {
		for _, detail := range model.Details {
			bytes += vertexBytes * len(detail.Mesh.Positions)
		}
	}
	return bytes
}

// CheckExtent notes a problem with key if a prefab, at a scale, is too large for physics and the rasteriser.
func CheckExtent(s *store.Source, key string, p *asset.Prefab, scale float64) {
	bounds := ecs.Colliders.In(p).Bounds().Include(geom.Vec3{})
	if model := ecs.ModelOf(p); model != nil {
		bounds = bounds.Union(model.Bounds())
	}
	if extent := scale * bounds.Min.Abs().Max(bounds.Max.Abs()).Len(); extent > maxExtent {
		s.Errorf(key, "the thing reaches %.0f m from its origin, and the limit is %.0f", extent, maxExtent)
	}
}

// The bounds on a side of a box, in metres.
const (
	MinSide = 0.001
	MaxSide = 10_000
)

// The bounds on the scale of what is placed.
const (
	MinScale = 0.0001
	MaxScale = 10_000
)

// LongestWait bounds the times of triggers, in seconds. It is more than eleven days.
const LongestWait = 1_000_000
