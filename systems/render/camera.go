package render

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// LookAt returns an upright camera that looks from one point at another, with the player's field of view.
func LookAt(eye, target geom.Vec3) Camera {
	way := target.Sub(eye)
	return Camera{Eye: eye, Rotation: geom.Orient(math.Atan2(-way.X, way.Y), math.Atan2(way.Z, way.XY().Len()), 0)}
}

// Pointer returns the pointer that lies on a place in the scene's picture, from (0, 0) at its top left
// to (1, 1). The aspect is the picture's width over its height.
func (s *Scene) Pointer(at geom.Vec2, aspect float64) ecs.Pointer {
	half := math.Tan(s.Camera.FOV / 2)
	if s.Zoom > 0 {
		half /= s.Zoom
	}
	way := geom.V3((2*at.X-1)*half*aspect, 1, (1-2*at.Y)*half)
	return ecs.Pointer{At: at, Origin: s.Camera.Eye, Direction: s.Camera.Rotation.Rotate(way.Normalize())}
}

// pose returns where the camera is. A rotation that was left out looks along +Y.
func (c Camera) pose() geom.Transform {
	return geom.Pose(c.Eye, cmp.Or(c.Rotation, geom.IdentityQuat()))
}
