package story

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Sight is a cone from the player's eye. The real view differs from window to window, and a game must not depend on it.
type Sight struct {
	// HalfAngle is in radians, and Range in metres.
	HalfAngle, Range float64
}

// Reaches reports whether a point is in the cone, with nothing before it but the thing whose point it is.
func (s Sight) Reaches(w *ecs.World, physics Physics, point geom.Vec3, thing ecs.ID) bool {
	view, has := ecs.Views.Read(w, ecs.PlayerID)
	way := point.Sub(view.Eye)
	if !has || way.Len() > s.Range || way.Dot(view.Rotation().Forward()) < way.Len()*math.Cos(s.HalfAngle) {
		return false
	}
	arm, _ := ecs.Arms.Read(w, ecs.PlayerID)
	filter := ecs.Ignoring(ecs.PlayerID, arm.Held, thing)
	filter.Through = asset.PassesSight
	_, blocked := physics.Ray(view.Eye, point, filter)
	return !blocked
}
