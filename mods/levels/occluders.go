package levels

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readOccluders reads a level's own [[occluder]] tables. They are scenery, with nothing to draw.
func readOccluders(s *store.Source, level *asset.Level) {
	model := &asset.Model{Name: "occluders"}
	for _, section := range s.Sections("occluder") {
		model.Occluders = append(model.Occluders, assets.ReadOccluder(section)...)
	}
	if len(model.Occluders) > 0 {
		level.Scatter = append(level.Scatter, asset.Scatter{Prefab: asset.NewPrefab(model.Name, ecs.Drawings.With(asset.Drawing{Model: model})), Places: []geom.Transform{geom.Identity()}})
	}
}
