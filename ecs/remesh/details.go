package remesh

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// levels are the triangles of each level of detail that is made, and the greatest [asset.Detail.Below] at which it
// takes over. The last three are those of the built-in animals.
var levels = [...]struct {
	triangles int
	below     float64
}{{50_000, 3}, {12_000, 1.6}, {3200, 0.8}, {900, 0.3}, {250, 0.09}}

const (
	// worthwhile is how many times more triangles the level before must have.
	worthwhile = 2
	// maxError is how far a level may be from the true surface, in radians at the eye: two pixels at 720 lines.
	maxError = 0.003
	// heavy is the triangles above which a thing that is not an animal gets levels.
	heavy = 4000
	// minArea is the share of its area that such a thing must keep. Leaves and railings go whole, and would leave it bald.
	minArea = 0.8
)

// WithDetails returns a model of a thing with simpler levels of detail added, if it is heavy and has none.
// Otherwise it returns the model as it is.
func WithDetails(model *asset.Model) *asset.Model {
	if len(model.Details) != 1 || model.Details[0].Mesh.TriangleCount() <= heavy {
		return model
	}
	return extended(model, false)
}

// WithHerdDetails returns an animal's model with as many levels added as make it as cheap to draw, at any distance, as
// a built-in one. Levels of its own that are already light are left as they are.
func WithHerdDetails(model *asset.Model) *asset.Model {
	const light = 1000 // triangles
	if count := len(model.Details); count == 0 || count > 1 && model.Details[count-1].Mesh.TriangleCount() <= light {
		return model
	}
	return extended(model, true)
}

func extended(model *asset.Model, animal bool) *asset.Model {
	details := slices.Clone(model.Details)
	last := details[len(details)-1]
	if len(details) == 1 {
		last.Below = math.Inf(1)
	}
	var s *simplifier
	var area float64
	for _, level := range levels {
		if last.FaceCamera || last.Mesh.TriangleCount() < worthwhile*level.triangles {
			continue
		}
		if s == nil {
			s = newSimplifier(last.Mesh)
			area = s.area()
		}
		s.reduce(level.triangles)
		if s.left == 0 || s.left >= last.Mesh.TriangleCount() || !animal && s.area() < minArea*area {
			break
		}
		last = asset.Detail{Mesh: s.mesh(), Below: min(level.below, last.Below/2)}
		if !animal {
			last.Below = min(last.Below, maxError/s.worst)
		}
		details = append(details, last)
	}
	if len(details) == len(model.Details) {
		return model
	}
	detailed := *model
	detailed.Details = details
	return &detailed
}
