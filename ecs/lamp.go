package ecs

import "github.com/cycad-engine/cycad/ecs/asset"

// Lamps are on things that give light.
var Lamps = NewComponent[asset.Lamp]("lamp", Flat(), savedOnlyIfUsed(), Help("The lights that a thing carries. They are out while it is hidden."))
