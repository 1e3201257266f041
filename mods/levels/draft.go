package levels

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// Draft reads text as if it were in a level's file, for an editor. The text may be unsaved, wrong,
// or only a few of the level's tables. Any number of goroutines may use a draft.
// It is for Cycad's own commands, and may change.
type Draft struct {
	store *store.Store
	file  store.File
	name  string
	// imported keeps the last level of another game that the text has extended. Drafts from [Draft.Over] share it.
	imported *importCache
	// under, if set, is what the level inherits, and underneath the imported level in that.
	under      *store.Inheritance
	underneath *asset.Level
}

// NewDraft returns the draft of a level file. The file need not exist, but its folder must.
// If it lies in a mod, that mod is added to the catalogue.
func NewDraft(c *store.Store, path string) (*Draft, error) {
	// A link that lies in a mod is left to the mod's own files, which follow none that leads outside.
	modFolder, _ := store.LevelHome(path)
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 && modFolder == "" {
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return nil, err
		}
	}
	home, inside, err := c.HomeOf(path)
	if err != nil {
		return nil, err
	}
	name := norm.NFC.String(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if home.ID != "" {
		name = home.ID + ":" + store.LevelName(inside)
	}
	return &Draft{store: c, file: store.File{Mod: home, Path: inside}, name: name, imported: &importCache{}}, nil
}

// Close lets go of the level's folder.
func (d *Draft) Close() error {
	if d.file.Mod.ID != "" {
		return nil // the catalogue's
	}
	return d.file.Mod.Close()
}

// Name returns what problems call the level's file.
func (d *Draft) Name() string { return d.file.String() }

// Home returns the files that the level's paths can reach, and the level's own path among them.
func (d *Draft) Home() (files fs.FS, path string) { return d.file.Mod.Files, d.file.Path }

func (d *Draft) open(text []byte) (*store.Source, error) {
	table, err := store.ParseText(d.Name(), text)
	if err != nil {
		return nil, err
	}
	return d.store.Extend(store.LevelFolder, d.name, d.file, table)
}

// Level reads a whole level. With problems it returns them, as [tomlfile.FileErrors], and as much
// of the level as could be read, which may be nil. Shaped, if not nil, is what [Draft.Land] made of
// the same text, and saves doing that again. Progress may be nil.
func (d *Draft) Level(text []byte, shaped *asset.Terrain, progress Progress) (*asset.Level, error) {
	s, err := d.open(text)
	if err != nil {
		return nil, err
	}
	if s.Format(store.NewestFormat) > store.NewestFormat {
		return nil, s.Err()
	}
	s.Shaped = shaped
	if progress == nil {
		progress = func(string, float64) {}
	}
	return readDraft(s, d.imported.read(s), progress)
}

// Read reads the level as its file has it.
func (d *Draft) Read(progress Progress) (*asset.Level, error) {
	s, err := d.store.OpenSource(store.LevelFolder, d.name, d.file)
	if err != nil {
		return nil, err
	}
	return Read(s, progress)
}

// Land returns the terrain that [terrain] makes, before any sculpting and [Draft.Earthworks]. It may be nil.
func (d *Draft) Land(text []byte) *asset.Terrain {
	s, err := d.open(text)
	if err != nil {
		return nil
	}
	return newLayout(s, store.LevelLists, d.imported.read(s)).readTerrain()
}

// Earthworks returns the roads and rivers of a text that also has the level's [terrain].
func (d *Draft) Earthworks(text []byte) *Earthworks {
	s, err := d.open(text)
	if err != nil {
		return &Earthworks{}
	}
	takeRemovals(s, store.LevelLists)
	return readEarthworks(s)
}

// openPart begins to read a few tables, over any that they change.
func (d *Draft) openPart(text []byte) (*layout, error) {
	if d.under == nil {
		s, err := d.open(text)
		if err != nil {
			return nil, err
		}
		return newLayout(s, store.LevelLists, d.imported.read(s)), nil
	}
	table, err := store.ParseText(d.Name(), text)
	if err != nil {
		return nil, err
	}
	y := newLayout(d.under.Under(table), store.LevelLists, d.underneath)
	y.onlyTyped = true
	return y, nil
}

// Part is what a few tables of a level come to by themselves. The parts of assemblies follow the other objects and triggers.
type Part struct {
	Objects   []asset.Object
	Start     asset.Start
	Triggers  []asset.Trigger
	Sculpting []land.Patch
	Paint     []asset.GroundLayer
	// Lights are the objects that [[light]] tables become.
	Lights []asset.Object
}

// Part reads tables that stand on finished terrain, passing over whatever is wrong.
func (d *Draft) Part(text []byte, terrain *asset.Terrain) Part {
	y, err := d.openPart(text)
	if err != nil {
		return Part{}
	}
	s, level := y.source, y.level
	level.Terrain = terrain
	if s.Has("player") {
		readStart(s.Section("player"), level, y.imported)
	}
	y.readObjects()
	things := len(level.Objects)
	y.readLights()
	y.readTriggers()
	return Part{level.Objects[:things:things], level.Start, level.Triggers, readSculpting(s), readPaint(s), level.Objects[things:]}
}

// Place returns where the keys position, heading, pitch, roll and scale, given bare, put a prefab.
func (d *Draft) Place(text []byte, prefab *asset.Prefab, terrain *asset.Terrain) geom.Transform {
	s, err := d.open(text)
	if err != nil {
		return geom.Identity()
	}
	return ecs.Place(prefab, readPlacement(s, &asset.Object{Prefab: prefab}, terrain), terrain)
}

// Describe reads a few tables of a level on a token terrain. It returns what they come to, and the
// document with its [tomlfile.Table.Fields].
func (d *Draft) Describe(text []byte) (*asset.Level, *tomlfile.Table, error) {
	y, err := d.openPart(text)
	if err != nil {
		return nil, nil, err
	}
	y.source.Describe()
	y.source.Shaped = land.NewField(1, 1).Terrain()
	y.readLevel(func(string, float64) {})
	return y.level, y.source.Table, nil
}
