package mods

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// prefabGenerators are what a prefab's key "generator" can name. Each reads its own keys, and sets
// the model and its collision boxes.
func prefabGenerators() map[string]func(*source, *asset.Prefab) {
	return map[string]func(*source, *asset.Prefab){
		"box":       generateBox,
		"building":  generateBuilding,
		"hull":      generateHull,
		"pieces":    generatePieces,
		"rock":      generateRock,
		"log":       generateLog,
		"conifer":   conifer.generate,
		"broadleaf": broadleaf.generate,
		"rosette":   rosette.generate,
		"tuft":      tuft.generate,
	}
}

func generatePrefab(s *source, p *asset.Prefab) {
	if !s.mayGenerate() {
		return
	}
	generators := prefabGenerators()
	if generate := generators[s.Choice("generator", "", slices.Sorted(maps.Keys(generators))...)]; generate != nil {
		generate(s, p)
		*s.generated += meshBytes(p.Model)
	} else {
		s.Skip()
	}
}
