package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// WalkerOf returns the walker that an animal of a build has at a scale. The build must have a rig with legs.
func WalkerOf(build *asset.Build, scale float64) ecs.Walker {
	at := geom.Identity()
	at.Scale = scale
	return newBody(build.Rig).walker(at, steering.Positive(build.Mass))
}
