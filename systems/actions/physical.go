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

// BindPhysics binds the actions that move and link things. It returns the part of the tick that works plugs and carries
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
	return ecs.System{Name: "paths", Step: func() { m.usePlugs(); m.stepJourneys() }, Loaded: m.upgradeJourneys}
}

// spawn takes the place of the plain action, which knows of no floors.
func (m mover) spawn(call *ecs.ActionCall, a asset.Spawn) error {
	if !a.OnGround {
		return spawn(call, a)
	}
	return spawnOn(m.floorsAt(a.Transform.Position, ecs.None), call, a)
}

// floorsAt returns the fixed things that are above or below a point, except one.
func (m mover) floorsAt(point geom.Vec3, except ecs.ID) *ecs.Floors {
	column := geom.Bounds{Min: point.XY().At(-columnReach), Max: point.XY().At(columnReach)}
	floors, last := &ecs.Floors{}, ecs.None
	for _, solid := range m.physics.Solids(nil, column, ecs.Filter{Skip: ^ecs.FixedLayer, Ignore: [3]ecs.ID{except}}) {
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
			m.physics.Launch(id, a.Velocity)
			continue
		}
		point, impulse := ecs.Transforms.Get(m.world, id).Position, a.Impulse
		set(&point, a.At)
		if from := ecs.Transforms.Get(m.world, call.Thing(a.From)); a.From != "" && from != nil {
			point, impulse = from.Position, from.Rotation.Rotate(impulse)
		}
		m.physics.Impulse(id, point, impulse)
	}
	return nil
}

func (m mover) teleport(call *ecs.ActionCall, a asset.Teleport) error {
	if a.Position == nil && a.Rotation == nil && !a.Stand && a.Clearance == nil {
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
		}
		if a.Clearance != nil {
			var found bool
			if to, found = m.clearPlace(id, to, stand, *a.Clearance); !found {
				continue
			}
		} else if stand {
			to = w.Stand(id, to, m.floorsAt(to.Position, id))
		}
		if view := ecs.Views.Get(w, id); view != nil && a.Rotation != nil {
			view.Heading = to.Rotation.Heading()
		}
		release(w, id)
		m.physics.Teleport(id, to.Position, to.Rotation)
		if stand && a.Clearance == nil {
			m.climb(id)
		}
	}
	return nil
}

// clearPlace raises a place until a thing would have a gap between it and all that is solid, and reports whether it found one.
func (m mover) clearPlace(id ecs.ID, to geom.Transform, onTerrain bool, gap float64) (geom.Transform, bool) {
	const (
		maxRises = 20
		// roomScale is how much larger than itself a thing needs its room to be.
		roomScale = 1.1
	)
	w := m.world
	if _, over := w.Level.Terrain.Height(to.Position.XY()); onTerrain && over {
		to = w.Stand(id, to, &ecs.Floors{})
		to.Position.Z += gap
	}
	own := ecs.Colliders.Get(w, id).Bounds()
	if walker := ecs.Walkers.Get(w, id); walker != nil && len(walker.Segments) > 0 {
		trunk := walker.Segments[0]
		own = geom.Bounds{
			Min: geom.V3(-trunk.Radius, -trunk.Radius, -walker.Hip).Scale(1 / to.Scale), Max: geom.V3(trunk.Radius, trunk.Radius, trunk.Top-walker.Hip).Scale(1 / to.Scale),
		}
	}
	if own.Empty() {
		return to, true
	}
	for range maxRises + 1 {
		room := own.Box().Transformed(to)
		room.Half = room.Half.Scale(roomScale)
		solids := m.physics.OverlapBox(nil, room, ecs.Filter{Skip: ecs.WalkerLayer | ecs.TerrainLayer, Ignore: [3]ecs.ID{id}})
		if len(solids) == 0 {
			return to, true
		}
		rise := standingGap
		for _, solid := range solids {
			rise = max(rise, solid.Box.Bounds().Max.Z+gap-room.Bounds().Min.Z)
		}
		to.Position.Z += rise
	}
	return to, false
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
