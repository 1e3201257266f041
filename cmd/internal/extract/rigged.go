package extract

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
)

// withSkeleton returns the model to write for an animal. If the rigger had to make its skeleton, that is the model with
// it, at its finest only, so that it can be refined in a modelling program. The keys then name the joints for the species.
func (w *writer) withSkeleton(original *asset.Model, build asset.Build) (*asset.Model, schema.Document) {
	if !rig.MadeSkeleton(build) {
		return original, nil
	}
	rigged := *build.Source
	rigged.Details = slices.Clone(rigged.Details[:len(original.Details)])
	form := assets.RigForm{RigOverrides: build.Overrides}
	for _, joints := range build.Overrides.Legs {
		form.LegTables = append(form.LegTables, assets.LegForm{Joints: joints})
	}
	return &rigged, entry("rig", keysOf(w, form))
}
