package systems

import (
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A later release may reshape a level's ground, or the things in it. Play is carried over both.

const (
	// sameGround is the difference in height, in metres, that counts as none. Processors differ in a generator's last bits.
	sameGround = 0.01
	// strayDistance is how far, in metres, a thing must be from its start to have been moved and not merely to have settled.
	strayDistance = 0.25
)

// standing is what a save notes of each thing that can move.
type standing struct {
	// Ground is the height of the terrain under it.
	Ground  float64 `cbor:"Ground"`
	Strayed bool    `cbor:"Strayed"`
}

// carrier holds what [Resume] must know of a save, while that is loading.
type carrier struct {
	loading   bool
	standings map[ecs.ID]standing
	dropped   []remains
}

// remains is what outlives a thing whose prefab has changed.
type remains struct {
	ecs.Identity
	id       ecs.ID
	at       geom.Transform
	hidden   bool
	loose    bool
	walker   *ecs.Walker
	health   *ecs.Health
	magazine *ecs.Magazine
}

func wireCarrier(g *Game) error {
	w, c := g.World, &g.carrier
	ecs.RegisterFunc(w, "standings",
		func() (map[ecs.ID]standing, error) { return standingsIn(w), nil },
		func(saved map[ecs.ID]standing) error { c.standings = saved; return nil })
	// Late in the tick is early to hear of a removal, so the thing is still whole.
	g.Add(Report, ecs.System{Name: "carrier", Removed: func(id ecs.ID) {
		if c.loading {
			c.dropped = append(c.dropped, remainsOf(w, id))
		}
	}})
	return nil
}

func standingsIn(w *ecs.World) map[ecs.ID]standing {
	standings := map[ecs.ID]standing{}
	for id, at := range ecs.Transforms.All(w) {
		if ecs.Bodies.Get(w, id) != nil || ecs.Walkers.Get(w, id) != nil {
			ground, _ := w.Level.Terrain.Height(at.Position.XY())
			object := w.Object(id)
			standings[id] = standing{ground, object == nil || object.Transform.Position.Dist(at.Position) > strayDistance}
		}
	}
	return standings
}

func copyOf[T any](value *T) *T {
	if value == nil {
		return nil
	}
	return new(*value)
}

func remainsOf(w *ecs.World, id ecs.ID) remains {
	appearance := ecs.Appearances.Get(w, id)
	return remains{
		Identity: *ecs.Identities.Get(w, id), id: id, at: *ecs.Transforms.Get(w, id),
		hidden: appearance != nil && appearance.Hidden, loose: ecs.Bodies.Get(w, id) != nil,
		walker: copyOf(ecs.Walkers.Get(w, id)), health: copyOf(ecs.Healths.Get(w, id)), magazine: copyOf(ecs.Magazines.Get(w, id)),
	}
}

// carryOver finishes the loading of a save. In an unchanged level it does nothing.
func (g *Game) carryOver(changes *ecs.Changes) {
	w, c := g.World, g.carrier
	g.carrier = carrier{}
	for _, id := range slices.Sorted(maps.Keys(c.standings)) {
		if walker := ecs.Walkers.Get(w, id); w.Exists(id) && !slices.Contains(changes.Moved, w.Name(id)) {
			g.followGround(id, c.standings[id].Ground, walker != nil && walker.Floor.ID == ecs.None)
		}
	}
	for _, old := range c.dropped {
		heir := g.heirOf(old, changes.Added)
		if heir == ecs.None {
			continue
		}
		g.bequeath(old, heir, c.standings[old.id])
		isOld := func(name string) bool { return name == old.Name }
		changes.Dropped, changes.Added = slices.DeleteFunc(changes.Dropped, isOld), slices.DeleteFunc(changes.Added, isOld)
		changes.Remade = append(changes.Remade, old.Name)
	}
}

// heirOf returns the thing that takes the place of one that was dropped, or none.
func (g *Game) heirOf(old remains, added []string) ecs.ID {
	w := g.World
	if old.Prefab != "" {
		heir, _ := w.Spawn(old.Prefab, old.Name, old.at) // it fails if the prefab has gone
		return heir
	}
	heir := w.Find(old.Name)
	if !slices.Contains(added, old.Name) || old.loose != (ecs.Bodies.Get(w, heir) != nil) || (old.walker == nil) != (ecs.Walkers.Get(w, heir) == nil) {
		return ecs.None
	}
	return heir
}

func (g *Game) bequeath(old remains, heir ecs.ID, stood standing) {
	w := g.World
	if walker := ecs.Walkers.Get(w, heir); walker != nil && old.walker != nil {
		old.at.Position.Z += walker.Hip - old.walker.Hip
	}
	if stood.Strayed {
		g.Physics().Teleport(heir, old.at.Position, old.at.Rotation)
		g.followGround(heir, stood.Ground, old.walker != nil && old.walker.Floor.ID == ecs.None)
	}
	if health := ecs.Healths.Get(w, heir); health != nil && old.health != nil {
		health.Points, health.Dead, health.DiedAt = health.Max*old.health.Fraction(), old.health.Dead, old.health.DiedAt
	}
	if magazine := ecs.Magazines.Get(w, heir); magazine != nil && old.magazine != nil {
		magazine.Rounds = old.magazine.Rounds
	}
	if old.hidden || ecs.Appearances.Get(w, heir) != nil {
		ecs.Appearances.Set(w, heir, ecs.Appearance{Hidden: old.hidden})
	}
}

// followGround moves a thing under which the terrain is no longer at the height that it was. One that
// stood on it stays on it. Any other is lifted if it would be buried, and else left to fall.
func (g *Game) followGround(id ecs.ID, was float64, stoodOnIt bool) {
	at := *ecs.Transforms.Get(g.World, id)
	ground, over := g.World.Level.Terrain.Height(at.Position.XY())
	rise := ground - was
	if !over || math.Abs(rise) <= sameGround {
		return
	}
	if !stoodOnIt {
		bottom := at.Position.Z
		if walker := ecs.Walkers.Get(g.World, id); walker != nil {
			bottom -= walker.Hip
		}
		for _, solid := range g.Physics().SolidsOf(nil, id) {
			bottom = min(bottom, solid.Box.Bounds().Min.Z)
		}
		rise = max(0, min(rise, ground-bottom))
	}
	g.Physics().Teleport(id, at.Position.Add(geom.Vec3{Z: rise}), at.Rotation)
}
