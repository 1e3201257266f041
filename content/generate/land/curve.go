package land

import "github.com/cycad-engine/cycad/ecs/geom"

// Curve returns the line that the band follows.
func (b Band) Curve() []geom.Vec2 { return b.curve() }
