package mods

import "github.com/cycad-engine/cycad/ecs/asset"

func readEnvironment(_ *source, level *asset.Level) { level.Environment = asset.DefaultEnvironment() }
