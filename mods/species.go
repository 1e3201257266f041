package mods

import "github.com/cycad-engine/cycad/ecs/asset"

var speciesKind = &kind[*asset.Prefab]{folder: folder{"species", "species"}}

func init() { speciesKind.read = readSpecies }

// readSpecies reads species/NAME.toml.
func readSpecies(s *source) *asset.Prefab {
	p := &asset.Prefab{Name: s.name, Species: &asset.Species{Name: s.name}, Model: readModel(s, "model")}
	readSpeciesTopics(s, p)
	return p
}

// readCreature returns the prefab of a level's [[creature]], or nil after noting a problem.
func readCreature(s *source) *asset.Prefab {
	s.Require("species")
	p, body := speciesKind.at(s, "species"), readModel(s, "model")
	if p == nil || body == nil {
		return p
	}
	own := *p
	own.Model = body
	return &own
}
