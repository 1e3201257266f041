package actions

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

// cruises are on things that are held at a velocity.
var cruises = ecs.NewComponent[cruise]("cruise")

type cruise struct {
	Velocity geom.Vec3 `cbor:"Velocity"`
	// Until, unless zero, is the last tick in which it is held.
	Until int64 `cbor:"Until"`
}

// BindMotion binds the actions "cruise", "leap" and "shuffle". It returns the part of the tick that
// keeps things cruising, which belongs before physics.
func BindMotion(w *ecs.World, world *physics.World) ecs.System {
	m := mover{w, world}
	ecs.BindAction(w, m.cruise)
	ecs.BindAction(w, m.leap)
	ecs.BindAction(w, m.shuffle)
	return ecs.System{Name: "cruises", Step: m.stepCruises}
}

func (m mover) cruise(call *ecs.ActionCall, a asset.Cruise) error {
	for _, id := range call.Things(a.Thing) {
		switch {
		case a.Velocity == nil:
			cruises.Remove(m.world, id)
		case !a.Yields || !cruises.Has(m.world, id):
			cruises.Set(m.world, id, cruise{Velocity: *a.Velocity, Until: endTick(m.world, a.Seconds)})
		}
	}
	return nil
}

func (m mover) stepCruises() {
	for id, c := range cruises.All(m.world) {
		_ = m.push(&ecs.ActionCall{World: m.world}, asset.Push{Thing: id.Ref(), Velocity: c.Velocity}) // a push cannot fail
		if c.Until != 0 && m.world.Tick() >= c.Until {
			cruises.Remove(m.world, id)
		}
	}
}

func (m mover) leap(call *ecs.ActionCall, a asset.Leap) error {
	for _, id := range call.Things(a.Thing) {
		ahead := geom.Facing(ecs.Transforms.Get(m.world, id).Rotation.Heading())
		velocity := ahead.Scale(math.Cos(a.Pitch)).At(math.Sin(a.Pitch)).Scale(a.Speed)
		if err := m.push(call, asset.Push{Thing: id.Ref(), Velocity: velocity}); err != nil {
			return err
		}
	}
	return nil
}

func (m mover) shuffle(call *ecs.ActionCall, a asset.Shuffle) error {
	ids := call.Things(a.Things...)
	places := make([]geom.Transform, len(ids))
	for i, from := range m.world.Rand.Perm(len(ids)) {
		places[i] = *ecs.Transforms.Get(m.world, ids[from])
	}
	move := func(stand bool) error {
		for i, id := range ids {
			to := asset.Teleport{Thing: id.Ref(), Position: new(places[i].Position.Place()), Rotation: &places[i].Rotation, Stand: stand}
			if err := m.teleport(call, to); err != nil {
				return err
			}
		}
		return nil
	}
	// All move before any stands, or one would stand on another that has yet to leave.
	if err := move(false); err != nil || !a.Stand {
		return err
	}
	return move(true)
}
