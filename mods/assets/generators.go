package assets

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/mods/store"
)

// prefabGenerators are what a prefab's key "generator" can name. Each reads its own keys, and sets
// the model and its collision boxes.
func prefabGenerators() map[string]func(*store.Source, *geometry) {
	return map[string]func(*store.Source, *geometry){
		"box":       generateBox,
		"building":  generateBuilding,
		"cave":      generateCave,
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

func generatePrefab(s *store.Source, p *geometry) {
	if !mayGenerate(s) {
		return
	}
	generators := prefabGenerators()
	if generate := generators[s.Choice("generator", "", slices.Sorted(maps.Keys(generators))...)]; generate != nil {
		generate(s, p)
		*s.Generated += meshBytes(p.Model)
		for _, t := range p.Tiles {
			*s.Generated += meshBytes(t.Model)
		}
	} else {
		s.Skip()
	}
}
