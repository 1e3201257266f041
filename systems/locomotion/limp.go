package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// legAt returns the leg that a point of the model's space is on, or noLeg.
func (c *creature) legAt(point geom.Vec3) int {
	const (
		girth     = 0.22 // leg reaches
		thighFrom = 0.4  // share of the thigh above which it is the flank that is hit
	)
	pose := ecs.Poses.Get(c.world, c.id)
	if pose == nil || len(pose.Joints) != len(c.body.joints) {
		return noLeg
	}
	nearest, least := noLeg, girth
	for i, l := range c.body.legs {
		from := pose.Joints[l.Hip].Position.Lerp(pose.Joints[l.Knee].Position, thighFrom)
		for _, j := range [...]int{l.Knee, l.Ankle, l.Foot} {
			if j == asset.NoJoint {
				continue
			}
			bone := pose.Joints[j].Position.Sub(from)
			along := saturate(point.Sub(from).Dot(bone) / bone.Dot(bone))
			if gap := from.AddScaled(bone, along).Dist(point) / l.reach; gap < least {
				nearest, least = i, gap
			}
			from = pose.Joints[j].Position
		}
	}
	return nearest
}

// lame adds to the limp in one leg.
func (c *creature) lame(leg int, by float64) {
	limp := ecs.Limps.Get(c.world, c.id)
	if limp == nil {
		limp = ecs.Limps.Set(c.world, c.id, schema.Default[ecs.Limp]())
	}
	*limp.Legs()[leg] = saturate(*limp.Legs()[leg] + by)
}

// healLimps mends wounded legs a little, and tells each creature which to spare.
func (l *locomotion) healLimps() {
	for id, limp := range ecs.Limps.All(l.world) {
		m := motions.Get(l.world, id)
		if m == nil || m.body == nil {
			continue
		}
		m.Act.Limp = 0
		legs := limp.Legs()
		for i, leg := range legs[:len(m.body.legs)] {
			if limp.Seconds > 0 {
				*leg = saturate(*leg - dt/limp.Seconds)
			}
			if *leg > m.Act.Limp {
				m.Act.Limp, m.Gait.Lame = saturate(*leg), i
			}
		}
	}
}

// cured stops a creature limping once it has lost the component.
func (l *locomotion) cured(id ecs.ID, _ *ecs.Limp) {
	if m := motions.Get(l.world, id); m != nil {
		m.Act.Limp = 0
	}
}
