package editor

import (
	"github.com/cycad-engine/cycad/ecs/asset"
)

func partsOf(asset.Object, bool, *asset.Terrain) []asset.Object { return nil }

func spanOf(p *asset.Prefab) (float64, float64) { return prefabBounds(p).Size().X, 0 }

type label struct{ Title, Kind string }
