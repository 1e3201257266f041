package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// source is the components that a collider is made from, and their values as physics last saw them.
// It comes first in a collider, so that polling a sleeper reads little memory.
type source struct {
	at        *geom.Transform
	body      *ecs.Body    // nil unless it is loose
	component *asset.Shape // nil for a walker or a hand

	seenAt                 geom.Transform
	seenMass               masses
	seenFrozen, seenAsleep bool
	// geometry is a copy of the component, with boxes of its own.
	geometry asset.Shape
}

// masses is every field of a body that its mass depends on, or that is derived from those.
type masses struct{ stated, minSolver, maxSolver, scaled, solver float64 }

func massesOf(b *ecs.Body) masses {
	return masses{b.Mass, b.SolverRange[0], b.SolverRange[1], b.ScaledMass, b.SolverMass}
}

// written reports whether anything but physics has changed the components.
func (s *source) written() bool { return *s.at != s.seenAt || s.bodyWritten() || s.reshaped() }

func (s *source) bodyWritten() bool {
	b := s.body
	return b != nil && (b.Asleep != s.seenAsleep || b.Frozen != s.seenFrozen || massesOf(b) != s.seenMass || b.Asleep && isMoving(b))
}

func (s *source) reshaped() bool {
	now, seen := s.component, &s.geometry
	return now != nil && (now.Friction != seen.Friction || now.Fit != seen.Fit || now.Model != seen.Model || now.Material != seen.Material || !slices.Equal(now.Boxes, seen.Boxes))
}

func isMoving(b *ecs.Body) bool { return b.Velocity != geom.Vec3{} || b.Spin != geom.Vec3{} }

// repairTransform undoes a write that leaves no usable place, and gives a rotation unit length.
func (s *source) repairTransform() {
	const tolerance = 1e-6
	if !s.at.Finite() || !inRange(s.at.Position) || !(s.at.Scale > 0 && s.at.Scale <= maxMagnitude) {
		*s.at = s.seenAt
	}
	if q := s.at.Rotation; math.Abs(q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W-1) > tolerance {
		s.at.Rotation = q.Normalize()
	}
}
