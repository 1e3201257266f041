package trespasser

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/tpa"
)

// vocals names the kinds of call in the order in which an AI Command numbers them.
var vocals = [...]string{
	"pain", "call", "roar", "snarl", "stalk", "whimper", "death", "attack", "bite", "chew", "drink", "swallow", "sniff", "tear",
}

// packSource is one of the game's packs, its key in fm.ini, and what is played from it.
type packSource struct {
	file, key string
	kinds     []asset.SoundKind
}

var packSources = []packSource{
	{"Stream.tpa", "StreamTPA", []asset.SoundKind{asset.SpeechSound, asset.MusicSound}},
	{"Ambient.tpa", "AmbientTPA", []asset.SoundKind{asset.AmbientSound}},
	{"Effects.tpa", "EffectsTPA", []asset.SoundKind{asset.EffectSound}},
}

// importSounds opens the packs of the game and the mod, and gives each animal the names of its recorded calls.
// A level plays without its packs, so a damaged one is only a warning.
func (im *importer) importSounds() {
	scape := &im.level.Soundscape
	scape.Ambience = asset.Ambience{Wind: 1, Insects: 1, Birds: 1, Water: 1}
	scape.Foot, scape.Bullet, scape.Water = "ANNE-FOOT", "BULLET", "WATER"
	settings, _, err := im.folder.missionAt(im.folder.home)
	if err != nil {
		im.warnf("its settings are left out: %v", err)
	}
	for _, source := range packSources {
		stack := im.openPacks(source, settings.packs(source.key, source.file, im.level.Name))
		var pack interface {
			asset.SoundPack
			asset.CollisionTable
		} = stack
		if len(stack) == 0 {
			continue
		} else if len(stack) == 1 {
			pack = stack[0]
		}
		for _, kind := range source.kinds {
			scape.Packs[kind] = pack
		}
		if slices.ContainsFunc(stack, func(p *tpa.Pack) bool { return len(p.Records) > 0 }) {
			scape.Collisions = pack
		}
	}
	if scape.Packs[asset.AmbientSound] != nil {
		scape.Ambience.Birds = 0 // the level's triggers play its own
	}
	im.importCalls()
}

func (im *importer) openPacks(source packSource, names []string) (stack tpa.Stack) {
	const maxPacks = 64
	if len(names) > maxPacks {
		im.warnf("%s: %s: the sound packs after the first %d are left out", missionFile, source.key, maxPacks)
		names = names[:maxPacks]
	}
	for _, stored := range names {
		name, found := im.folder.seek(tails(stored)...)
		if !found {
			if stored != source.file && stored != "" {
				im.warnf("%s names the sound pack %s, which is missing", missionFile, stored)
			}
			continue
		}
		pack, err := OpenPack(im.folder.fsys, name)
		if err != nil {
			im.warnf("its sounds are left out: %v", err)
			continue
		}
		for _, odd := range pack.Skipped {
			im.warnf("a sound is left out: %v", odd)
		}
		stack = append(stack, pack)
	}
	return stack
}

func (im *importer) importCalls() {
	bySpecies := map[int]map[string][]string{}
	for t := range im.ofClass("AI Command") {
		species, vocal := t.props.Int("Dinosaur", 0), t.props.Int("Vocal", -1)
		if vocal < 0 || vocal >= len(vocals) {
			continue
		}
		samples := grf.List[string](t.props, "A")
		for _, timed := range grf.List[*grf.Group](t.props, "A") {
			samples = append(samples, timed.Text("Sample", ""))
		}
		if bySpecies[species] == nil {
			bySpecies[species] = map[string][]string{}
		}
		bySpecies[species][vocals[vocal]] = samples
	}
	for t := range im.ofClass("CAnimal") {
		if voice := ecs.Voices.In(t.prefab); voice != nil {
			voice.Foot = t.props.Text("SoundMaterial", "")
			voice.Samples = bySpecies[t.stored.Properties.Int("Dinosaur", t.props.Int("Dinosaur", 0))]
		}
	}
}

// OpenPack reads the directory of a .tpa file. The pack holds no file open: it opens it again for each sound.
func OpenPack(fsys fs.FS, name string) (*tpa.Pack, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: only ordinary files of up to %d bytes are read", name, maxFileSize)
	}
	return tpa.Open(name, reopened{fsys, name}, int(info.Size()))
}

// reopened reads parts of a file, opening it each time.
type reopened struct {
	fsys fs.FS
	name string
}

// ReadAt implements [io.ReaderAt].
func (r reopened) ReadAt(p []byte, offset int64) (n int, err error) {
	file, err := r.fsys.Open(r.name)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if direct, ok := file.(io.ReaderAt); ok {
		return direct.ReadAt(p, offset)
	}
	if _, err := io.CopyN(io.Discard, file, offset); err != nil { // as in a zip
		return 0, err
	}
	return io.ReadFull(file, p)
}
