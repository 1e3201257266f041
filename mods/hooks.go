package mods

import "github.com/cycad-engine/cycad/ecs/asset"

// Each topic reads its own keys of a file. These are all the topics, in the order in which they run.

// readPrefabTopics fills in a prefab whose model and default boxes are already made.
func readPrefabTopics(s *source, p *asset.Prefab) {
	readLooks(s, p)
	readDrawing(s, p)
	readPhysical(s, p)
	readHandling(s, p)
	readGunSounds(s, p)
}

// readSpeciesTopics fills in the prefab of a species, whose Species is set but empty.
func readSpeciesTopics(s *source, p *asset.Prefab) {
	readDrawing(s, p)
	readSpeciesVitals(s, p)
	readSpeciesMind(s, p)
	readVoice(s, p)
	readFoot(s, p)
}

// readLevelTopics fills in a level whose terrain, start and objects are already read.
func readLevelTopics(s *source, level *asset.Level) {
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
func readObjectTopics(s *source, o *asset.Object) {
	o.Hidden, o.Asleep = s.Bool("hidden", false), s.Bool("asleep", false)
	readOwnShape(s, o)
	readCreatureVitals(s, o)
	readCreatureMind(s, o)
}

// readStartTopics fills in [player], whose place is already read.
func readStartTopics(s *source, start *asset.Start) {
	start.Heading = s.Angle("heading", 0)
	readAvatar(s, start)
}
