package systems

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// Resume makes a game from what [ecs.World.Save] returned. Where the level or its mods have
// changed since, it loads what it can and says what it could not.
func Resume(level *asset.Level, options Options, save []byte) (*Game, ecs.Changes, error) {
	level, err := ecs.Arrange(level, save)
	if err != nil {
		return nil, ecs.Changes{}, err
	}
	options.Arrival = nil // the save has its own
	g, err := New(level, options)
	if err != nil {
		return nil, ecs.Changes{}, err
	}
	g.migration = migration{loading: true, dropped: map[ecs.ID]remains{}}
	changes, err := g.World.Reconcile(save)
	if err != nil {
		return nil, ecs.Changes{}, err
	}
	g.linkNewObjects(changes.Created)
	g.migrate(changes)
	g.Scripts().Inherit(changes.Heirs)
	return g, changes, nil
}

// linkNewObjects makes those of the level's links that a save cannot have had.
func (g *Game) linkNewObjects(created []ecs.ID) {
	if g.Physics() == nil {
		return
	}
	isNew := func(id ecs.ID) bool {
		_, found := slices.BinarySearch(created, id)
		return found && g.World.Exists(id)
	}
	for _, link := range g.World.Level.Links {
		id, other := ecs.ObjectID(link.Object), ecs.None
		if link.Other != asset.ToWorld {
			other = ecs.ObjectID(link.Other)
		}
		if isNew(id) || isNew(other) {
			_, _ = g.Physics().Join(link.Name, id, other, link.Coupling) // it fails only if one end was destroyed in play
		}
	}
}
