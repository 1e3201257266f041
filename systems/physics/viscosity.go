package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// maxViscosity is the greatest rate, per second, at which a contact slows sliding.
	maxViscosity = 1000
	// rockingShare is the share of that rate at which a body's spin slows while it lifts the body.
	rockingShare = 0.5
)

// addViscosity slows each viscous body along the fixed things on which it slides. The force acts at its centre of mass, so
// it does not trip the body as more friction would. One on a link is left to that.
func (np *narrowPhase) addViscosity() {
	for i := range np.manifolds {
		m := &np.manifolds[i]
		c, fixed := m.a.collider, m.b.collider
		if m.a.slot == rigid.Static || !(c.body.Viscosity > 0) || len(c.links) > 0 || fixed == nil || fixed.layer != ecs.FixedLayer {
			continue
		}
		points := np.points[m.first:][:m.count]
		touching := slices.IndexFunc(points, func(p collide.ContactPoint) bool { return p.Gap < contactMargin && p.Normal.Z >= ecs.MinFloorNormalZ })
		if touching < 0 {
			continue
		}
		point, normal := points[touching].Position, points[touching].Normal
		b := &np.solver.Bodies[m.a.slot]
		if b.Velocity.Z > 0 { // it is being levered up over the edge
			b.SpinDrag = max(b.SpinDrag, rockingShare*min(c.body.Viscosity, maxViscosity))
		}
		slip := b.VelocityAt(point).Sub(fixed.velocityAt(point))
		slip = slip.AddScaled(normal, -slip.Dot(normal))
		if slip == (geom.Vec3{}) {
			continue
		}
		along := slip.Normalize()
		j := np.solver.AddJoint(m.a.slot, rigid.Static)
		j.Motor(j.Linear(b.Centre, along, 0), b.Velocity.Sub(slip).Dot(along), -min(c.body.Viscosity, maxViscosity)*c.body.SolverMass*slip.Len(), 0)
	}
}
