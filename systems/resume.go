package systems

import (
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
	if physics := g.Physics(); physics != nil {
		physics.MigrateLinks(changes.Created)
	}
	g.migrate(changes)
	g.Scripts().Inherit(changes.Heirs)
	return g, changes, nil
}
