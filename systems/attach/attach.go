// Package attach makes things follow others: those that a level attaches, and those that the action "attach" does.
package attach

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// minMove is a move, in metres or radians, too small to follow. Without it, rounding would keep things awake.
const minMove = 1e-6

// differ reports whether two poses are more than minMove apart.
func differ(a, b geom.Transform) bool {
	return a.Position.Dist(b.Position) > minMove || a.Rotation.Mul(b.Rotation.Inverse()).Vector().Len() > minMove
}

// Physics is what attachments need of the physical world.
type Physics interface {
	Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat)
	Follow(id, leader ecs.ID, local geom.Transform)
	SetVelocity(id ecs.ID, velocity, spin geom.Vec3)
}

// attachment is one of the level's, with its names resolved.
type attachment struct {
	id, parent ecs.ID
	// local is where it started, in the parent's space.
	local geom.Transform
}

// New returns two systems. Lead belongs before physics, and makes each attached thing a kinematic body. Settle belongs
// after it, and corrects those whose parents did not go where they were heading. Neither has state: the level says all.
func New(w *ecs.World, physics Physics) (lead, settle ecs.System) {
	attachments := resolve(w.Level)
	lead = ecs.System{Name: "attach-lead", Step: func() {
		for _, f := range attachments {
			physics.Follow(f.id, f.parent, f.local)
		}
	}}
	return lead, ecs.System{Name: "attach", Step: func() {
		for _, f := range attachments {
			at, parent := ecs.Transforms.Get(w, f.id), ecs.Transforms.Get(w, f.parent)
			if at == nil || parent == nil {
				continue
			}
			to := parent.Mul(f.local)
			if differ(to, *at) {
				physics.Teleport(f.id, to.Position, to.Rotation)
			}
		}
	}}
}

func resolve(level *asset.Level) (attachments []attachment) {
	if len(level.Attachments) == 0 {
		return nil
	}
	ids := map[string]ecs.ID{}
	for i, object := range level.Objects {
		ids[object.Name] = ecs.ObjectID(i)
	}
	ids[asset.PlayerName] = ecs.PlayerID
	for _, a := range level.Attachments {
		id, parent, start := ids[a.Object], ids[a.To], geom.Pose(level.Start.Position, geom.Yaw(level.Start.Heading))
		if parent == ecs.None || id <= ecs.PlayerID {
			continue
		}
		if parent != ecs.PlayerID {
			start = level.Objects[parent-ecs.ObjectID(0)].Transform
		}
		attachments = append(attachments, attachment{id, parent, start.Inverse().Mul(level.Objects[id-ecs.ObjectID(0)].Transform)})
	}
	return attachments
}
