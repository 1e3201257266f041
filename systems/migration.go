package systems

import (
	"maps"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/mind"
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
	// Stranded is set for a player who was stranded when saved, and whom loading must not move.
	Stranded bool `cbor:"Stranded,omitempty"`
}

// migration holds what [Resume] must know of a save, while that is loading.
type migration struct {
	loading   bool
	standings map[ecs.ID]standing
	dropped   map[ecs.ID]remains
	rules     map[ecs.ID]mind.Rules
}

// remains is where a thing was whose prefab has changed.
type remains struct {
	at geom.Transform
	// hip is the height of a walker's pelvis, and onTerrain is set if it stood on no thing.
	hip       float64
	onTerrain bool
}

func buildMigration(g *Game) error {
	w, c := g.World, &g.migration
	ecs.RegisterFunc(w, "standings",
		func() (map[ecs.ID]standing, error) { return g.standings(), nil },
		func(saved map[ecs.ID]standing) error { c.standings = saved; return nil })
	ecs.RegisterFunc(w, "mind rules",
		func() (map[ecs.ID]mind.Rules, error) { return mind.RulesOf(w), nil },
		func(saved map[ecs.ID]mind.Rules) error { c.rules = saved; return nil })
	// Removed hooks run in reverse order, so this one runs first, while the components still exist.
	g.Add(Report, ecs.System{Name: "migration", Removed: func(id ecs.ID) {
		if c.loading {
			c.dropped[id] = remainsOf(w, id)
		}
	}})
	return nil
}

func (g *Game) standings() map[ecs.ID]standing {
	w, standings := g.World, map[ecs.ID]standing{}
	for id, at := range ecs.Transforms.All(w) {
		if ecs.Bodies.Has(w, id) || ecs.Walkers.Has(w, id) {
			ground, _ := w.Level.Terrain.Height(at.Position.XY())
			object := w.Object(id)
			standings[id] = standing{ground, object == nil || object.Transform.Position.Dist(at.Position) > strayDistance, id == ecs.PlayerID && g.playerStranded()}
		}
	}
	return standings
}

func remainsOf(w *ecs.World, id ecs.ID) remains {
	old := remains{at: *ecs.Transforms.Get(w, id)}
	if walker := ecs.Walkers.Get(w, id); walker != nil {
		old.hip, old.onTerrain = walker.Hip, walker.Floor.ID == ecs.None
	}
	return old
}

// migrate finishes the loading of a save. In an unchanged level it does nothing.
func (g *Game) migrate(changes ecs.Changes) {
	w, c := g.World, g.migration
	g.migration = migration{}
	mind.FollowEdits(w, c.rules)
	for _, id := range slices.Sorted(maps.Keys(c.standings)) {
		stood := c.standings[id]
		if heir, remade := changes.Heirs[id]; remade && stood.Strayed {
			old := c.dropped[id]
			old.at.Position.Z += remainsOf(w, heir).hip - old.hip
			g.Physics().Teleport(heir, old.at.Position, old.at.Rotation)
			g.followGround(heir, stood.Ground, old.onTerrain)
		} else if _, moved := slices.BinarySearch(changes.Relocated, id); w.Exists(id) && !moved {
			g.followGround(id, stood.Ground, remainsOf(w, id).onTerrain)
		}
	}
	if stood, noted := c.standings[ecs.PlayerID]; noted && !stood.Stranded && g.playerStranded() {
		g.rescuePlayer()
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
