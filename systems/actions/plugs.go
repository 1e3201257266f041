package actions

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// usePlugs joins each plug that has been used to its mate, or parts the two.
func (m mover) usePlugs() {
	w := m.world
	for _, event := range ecs.HandEvents.Read(w) {
		if event.Action != ecs.Used || !ecs.Plugs.Has(w, event.Thing) {
			continue
		}
		used, mate := event.Thing, m.mateOf(event.Thing)
		if mate == ecs.None {
			continue
		}
		release(w, used)
		if m.cut(used, mate) != nil {
			continue
		}
		plug, socket := ecs.Plugs.Get(w, used), ecs.Transforms.Get(w, mate)
		meeting := socket.Apply(ecs.Plugs.Get(w, mate).Point)
		m.physics.Teleport(used, meeting.Sub(socket.Rotation.Rotate(plug.Point.Scale(ecs.Transforms.Get(w, used).Scale))), socket.Rotation)
		_, _ = m.physics.Join(w.Name(used), used, mate, asset.Coupling{Pivot: meeting, BreakForce: plug.BreakForce}) // what cannot be welded is only dropped
	}
}

// mateOf returns the nearest plug of another gender within a plug's radius, or [ecs.None].
func (m mover) mateOf(id ecs.ID) ecs.ID {
	plug, at := ecs.Plugs.Get(m.world, id), ecs.Transforms.Get(m.world, id).Position
	mate, nearest := ecs.None, plug.Radius
	for other, theirs := range ecs.Plugs.All(m.world) {
		if distance := ecs.Transforms.Get(m.world, other).Position.Dist(at); theirs.Gender != plug.Gender && distance <= nearest {
			mate, nearest = other, distance
		}
	}
	return mate
}
