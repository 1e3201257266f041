// Package attach makes a level's attached objects follow what they are attached to.
package attach

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// stillness is a move, in metres or radians, too small to follow. Without it, rounding would keep things awake.
const stillness = 1e-6

// Physics is what attachments need of the physical world.
type Physics interface {
	Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat)
}

// follower is an attachment with its names resolved.
type follower struct {
	id, leader ecs.ID
	// place is where it started, in the leader's space.
	place geom.Transform
}

// New returns the system. It belongs after physics. It has no state: the level says all.
func New(w *ecs.World, physics Physics) ecs.System {
	followers := resolve(w.Level)
	return ecs.System{Name: "attach", Step: func() {
		for _, f := range followers {
			at, leader := ecs.Transforms.Get(w, f.id), ecs.Transforms.Get(w, f.leader)
			if at == nil || leader == nil {
				continue
			}
			to := leader.Mul(f.place)
			if to.Position.Dist(at.Position) > stillness || to.Rotation.Mul(at.Rotation.Inverse()).Vector().Len() > stillness {
				physics.Teleport(f.id, to.Position, to.Rotation)
			}
		}
	}}
}

func resolve(level *asset.Level) (followers []follower) {
	if len(level.Attachments) == 0 {
		return nil
	}
	ids := map[string]ecs.ID{}
	for i, object := range level.Objects {
		ids[object.Name] = ecs.ObjectID(i)
	}
	ids[asset.PlayerName] = ecs.PlayerID
	for _, a := range level.Attachments {
		id, leader, start := ids[a.Object], ids[a.To], geom.Pose(level.Start.Position, geom.Yaw(level.Start.Heading))
		if leader == ecs.None || id <= ecs.PlayerID {
			continue
		}
		if leader != ecs.PlayerID {
			start = level.Objects[leader-ecs.ObjectID(0)].Transform
		}
		followers = append(followers, follower{id, leader, start.Inverse().Mul(level.Objects[id-ecs.ObjectID(0)].Transform)})
	}
	return followers
}
