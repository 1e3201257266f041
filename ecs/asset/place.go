package asset

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// PelvisHeight is how far above the ground, in metres, a standing player's pelvis is.
const PelvisHeight = 1.05

// Placement is where a new thing goes, as it is typed.
type Placement struct {
	Position geom.Place `key:"position,required" unit:"metres" help:"Where its origin is. With two numbers, it stands on the ground."`
	Rotation geom.Quat  `key:",inline"`
	Scale    float64    `key:"scale" range:"0.0001,10000" help:"Its size, as a multiple of the model's. Left out, the prefab's usual_scale."`
}

// Resolve returns the point that a place stands for. Where there is no ground, that is at height 0. The terrain may be nil.
func (t *Terrain) Resolve(p geom.Place) geom.Vec3 {
	at := p.Vec3()
	if p.OnGround {
		at.Z, _ = t.Height(at.XY())
	}
	return at
}

// CheckPlace refuses a place on the ground that is off the edge of the terrain. A nil terrain has no edge.
func (t *Terrain) CheckPlace(p geom.Place) error {
	if _, over := t.Height(p.Vec3().XY()); over || t == nil || !p.OnGround {
		return nil
	}
	return fmt.Errorf("there is no ground at [%g, %g]; the terrain runs from [%g, %g] to [%g, %g]",
		p.X, p.Y, t.Bounds.Min.X, t.Bounds.Min.Y, t.Bounds.Max.X, t.Bounds.Max.Y)
}
