package navigation

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/locomotion"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

// SpeciesBody returns the body of a species' animals at a scale, if they get about by walking.
func SpeciesBody(species *asset.Prefab, scale float64) (navmesh.Body, bool) {
	build := ecs.Builds.In(species)
	if build == nil || build.Rig == nil || build.Moves != asset.Walks || len(build.Rig.Legs) == 0 {
		return navmesh.Body{}, false
	}
	return navmesh.NewBody(new(locomotion.WalkerOf(build, scale)), build, ecs.Minds.In(species), scale), true
}
