package levels

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// Progress is told what is being loaded and how much of the whole, from 0 to 1, is done.
// Calls never overlap, but may come from any goroutine.
type Progress = func(stage string, done float64)

// Read reads a level's TOML.
func Read(s *store.Source, progress Progress) (*asset.Level, error) {
	level, err := readDraft(s, readImported(s), progress)
	if problems, ok := errors.AsType[tomlfile.FileErrors](err); ok {
		file, _ := s.Where("")
		return nil, withWarnings(problems, level, file)
	} else if err != nil {
		return nil, err
	}
	return level, nil
}

// readImported returns the level of another game that a level extends, or nil.
func readImported(s *store.Source) *asset.Level {
	file := s.Lineage.Imported
	if file.Mod == nil {
		return nil
	}
	level, err := s.Store.Import(file)
	s.Check("extends", err)
	return level
}

// readDraft returns both a level's problems and as much of it as could be read.
func readDraft(s *store.Source, imported *asset.Level, progress Progress) (*asset.Level, error) {
	y := newLayout(s, store.LevelLists, imported)
	y.readLevel(progress)
	y.checkPlaces()
	y.level.Warnings = slices.Concat(y.imported.Warnings, s.Lineage.Warnings, y.level.Warnings, s.Store.TakeWarnings())
	progress("ready", 1)
	return y.level, s.Err()
}

func (y *layout) readLevel(progress Progress) {
	s, level, imported := y.source, y.level, y.imported
	level.Name = s.String("name", cmp.Or(imported.Name, s.Name))
	defer prefetch(s)()

	progress("shaping the land", 0)
	terrain, works := s.Section("terrain"), readEarthworks(s)
	level.Terrain = land.Sculpt(cmp.Or(s.Shaped, y.readTerrain()), readSculpting(s))
	if decode[TerrainForm](terrain).None {
		level.Terrain = nil
	}
	level.Terrain = cutHoles(s, works.build(level))
	readOverhangs(terrain, level)
	startsOnGround := readStart(s.Section("player"), level, imported)

	progress("painting the ground", 0.35)
	l := newLandscape(y)
	l.readWaters(works.waters)
	l.readGround(works.roads)
	level.Ground.Rocky = terrain.Bool("rocky", imported.Ground.Rocky || !terrain.Has("mesh") && imported.Terrain == nil)
	level.Ground.Layers = append(level.Ground.Layers, readPaint(s)...)

	progress("placing things", 0.6)
	y.readObjects()
	y.readLights()
	if startsOnGround {
		raiseStart(level, y.floors)
	}

	progress("planting", 0.75)
	l.readScatter(s)
	readEnvironment(s, level, imported)
	readScript(s, level)
	readSoundscape(s, level, imported)
	readOccluders(s, level)
	y.readWorkings()
	y.exposeButtons()
}
