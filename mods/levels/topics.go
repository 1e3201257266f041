package levels

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// Each topic reads its own keys of a file. These are all the topics, in the order in which they run.

// readLevelTopics fills in a level whose terrain, start and objects are already read.
func readLevelTopics(s *store.Source, level *asset.Level) {
	readEnvironment(s, level)
	readScripting(s, level)
	readSoundscape(s, level)
	readDecals(s, level)
	readOccluders(s, level)
	readCollisionSounds(s, level)
	readLinks(s, level)
	readTriggers(s, level)
}

// readObjectTopics fills in an [[object]] or [[creature]] whose prefab and place are already read.
// The prefab is shared: to change it for one object, replace it with a copy.
func readObjectTopics(s *store.Source, o *asset.Object) {
	o.Hidden, o.Asleep = s.Bool("hidden", false), s.Bool("asleep", false)
	assets.ReadOwnShape(s, o)
}

// readStartTopics fills in [player], whose place is already read.
func readStartTopics(s *store.Source, start *asset.Start) {
	start.Heading = s.Angle("heading", 0)
	assets.ReadAvatar(s, start)
}
