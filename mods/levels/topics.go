package levels

import (
	"github.com/cycad-engine/cycad/ecs/asset"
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
	readLinks(s, level)
	readTriggers(s, level)
}
