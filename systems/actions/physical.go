package actions

import (
	"errors"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

const (
	// standingGap is how far, in metres, a solid must reach up into a teleported thing to be in its way.
	// It is also the gap left under a thing that is lifted over one.
	standingGap = 0.01
	// maxClimbs is how many boxes, one above another, a teleported thing is lifted over.
	maxClimbs = 16
	// columnReach is how far up and down, in metres, floors are looked for.
	columnReach = 1e5
)

// mover carries out the actions that need the physical world.
type mover struct {
	world   *ecs.World
	physics *physics.World
}

// BindPhysics binds the actions that move and link things. It returns the part of the tick that carries
// things along paths, which belongs before physics.
func BindPhysics(w *ecs.World, world *physics.World) ecs.System {
	m := mover{w, world}
	ecs.BindAction(w, m.spawn)
	ecs.BindAction(w, m.teleport)
	ecs.BindAction(w, m.move)
	ecs.BindAction(w, m.freeze)
	ecs.BindAction(w, m.push)
	ecs.BindAction(w, m.link)
	ecs.BindAction(w, m.unlink)
	ecs.BindAction(w, m.tuneLinks)
	return ecs.System{Name: "paths", Step: m.stepJourneys, Loaded: m.upgradeJourneys}
}

// spawn takes the place of the plain action, which knows of no floors.
func (m mover) spawn(call *ecs.ActionCall, a asset.Spawn) error {
	if !a.OnGround {
		return spawn(call, a)
	}
	return spawnOn(m.floorsAt(a.Transform.Position, ecs.None), call, a)
}

// floorsAt returns the fixed things that are above or below a point, but for one.
func (m mover) floorsAt(point geom.Vec3, but ecs.ID) *ecs.Floors {
	column := geom.Bounds{Min: point.XY().At(-columnReach), Max: point.XY().At(columnReach)}
	floors, last := &ecs.Floors{}, ecs.None
	for _, solid := range m.physics.Solids(nil, column, ecs.Filter{Skip: ^ecs.FixedLayer, Ignore: [3]ecs.ID{but}}) {
		if look := ecs.Appearances.Get(m.world, solid.ID); solid.ID != last && (look == nil || !look.Hidden) {
			floors.Add(ecs.Colliders.Get(m.world, solid.ID), *ecs.Transforms.Get(m.world, solid.ID))
		}
		last = solid.ID
	}
	return floors
}

func (m mover) freeze(call *ecs.ActionCall, a asset.Freeze) error {
	for _, id := range call.Things(a.Thing) {
		m.physics.Freeze(id, !a.Thaw)
	}
	return nil
}

func (m mover) push(call *ecs.ActionCall, a asset.Push) error {
	for _, id := range call.Things(a.Thing) {
		if !a.StaysFixed {
			m.physics.Freeze(id, false)
		}
		if a.Impulse == (geom.Vec3{}) {
			m.physics.SetVelocity(id, a.Velocity, geom.Vec3{})
			continue
		}
		point := ecs.Transforms.Get(m.world, id).Position
		set(&point, a.At)
		m.physics.Impulse(id, point, a.Impulse)
	}
	return nil
}

func (m mover) teleport(call *ecs.ActionCall, a asset.Teleport) error {
	if a.Position == nil && a.Rotation == nil && !a.Stand {
		return errors.New("position: must be set")
	}
	w, stand := m.world, a.Stand || a.Position != nil && a.Position.OnGround && !a.Sunk
	for _, id := range call.Things(a.Thing) {
		to := *ecs.Transforms.Get(w, id)
		if a.Position != nil {
			to.Position = w.Level.Terrain.Resolve(*a.Position)
		}
		if a.Rotation != nil {
			to.Rotation = a.Rotation.Normalize()
			if view := ecs.Views.Get(w, id); view != nil {
				view.Heading = to.Rotation.Heading()
			}
		}
		if stand {
			to = w.Stand(id, to, m.floorsAt(to.Position, id))
		}
		release(w, id)
		m.physics.Teleport(id, to.Position, to.Rotation)
		if stand {
			m.climb(id)
		}
	}
	return nil
}

// release makes any arm that holds a thing let go of it.
func release(w *ecs.World, id ecs.ID) {
	for _, arm := range ecs.Arms.All(w) {
		if arm.Held == id && id != ecs.None {
			arm.LetGo = true
		}
	}
}

// climb lifts a thing on top of whatever is in its way.
func (m mover) climb(id ecs.ID) {
	room := m.room(id)
	bottom := room.Centre.Z - room.Half.Z
	floor := bottom
	for range maxClimbs {
		room.Centre.Z = floor + standingGap + room.Half.Z
		solids := m.physics.OverlapBox(nil, room, ecs.Filter{Skip: ecs.WalkerLayer | ecs.TerrainLayer, Ignore: [3]ecs.ID{id}})
		if len(solids) == 0 {
			break
		}
		for _, solid := range solids {
			floor = max(floor, solid.Box.Bounds().Max.Z)
		}
	}
	if at := ecs.Transforms.Get(m.world, id); floor > bottom {
		m.physics.Teleport(id, at.Position.Add(geom.Vec3{Z: floor + standingGap - bottom}), at.Rotation)
	}
}

// room returns the upright box that a thing needs. A walker can step out from among things, so it needs only a post.
func (m mover) room(id ecs.ID) geom.Box {
	at := ecs.Transforms.Get(m.world, id).Position
	bounds := geom.NoBounds().Include(at)
	if walker := ecs.Walkers.Get(m.world, id); walker != nil {
		return bounds.Include(at.Sub(geom.Vec3{Z: walker.Hip})).Box()
	}
	for _, solid := range m.physics.SolidsOf(nil, id) {
		bounds = bounds.Union(solid.Box.Bounds())
	}
	return bounds.Box()
}
