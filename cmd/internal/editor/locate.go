package editor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

// Locate returns options that edit a level: a .toml file, which need not exist, a folder or zip that holds one level,
// a file of Trespasser, or a name such as base:valley. What is built in, zipped, extracted or another game's is never changed:
// the options are then those of a level that extends it. Paths start from a folder, which is also where such a level goes.
func Locate(level, folder string, options Options) (Options, error) {
	path := level
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, level)
	}
	info, err := os.Stat(path)
	options.Path, options.Extends = path, ""
	switch extension := store.Fold(filepath.Ext(path)); {
	case err == nil && info.IsDir():
		found, err := mods.OnlyLevel(path)
		if err != nil {
			return options, err
		}
		return Locate(found, "", options)
	case extension == ".toml":
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return options, fmt.Errorf("%s: there is no folder %s; make it first", path, filepath.Dir(path))
		}
		return options, nil
	case err != nil && strings.Contains(level, ":") && filepath.VolumeName(level) == "":
		return locateNamed(store.Fold(level), folder, options)
	case err != nil && extension == "":
		return Locate(path+".toml", "", options)
	case err != nil:
		return options, fmt.Errorf("%s: %w", path, store.Cause(err))
	case isOriginal(path):
		return heirOf(filepath.Base(path), filepath.Dir(path), options), nil
	case extension == ".zip":
		id, err := store.IDOf(path)
		if err != nil {
			return options, err
		}
		options.Mods.Paths = append(slices.DeleteFunc(slices.Clone(options.Mods.Paths), func(other string) bool { return sameMod(other, path) }), path)
		return locateNamed(id+":", folder, options)
	}
	return options, fmt.Errorf("%s is not a level: give a .toml, .scn, .grf or .zip file, a folder, or a name such as base:valley", path)
}

// locateNamed finds mod:name or, with no name, the mod's only level.
func locateNamed(name, folder string, options Options) (Options, error) {
	catalogue, err := mods.Load(options.Mods)
	if err != nil {
		return options, err
	}
	defer catalogue.Close() //nolint:errcheck // it only read
	id, short, _ := strings.Cut(name, ":")
	m, all := store.ModByID(catalogue.Mods(), id), catalogue.Names(store.LevelFolder)
	if m == nil {
		return options, fmt.Errorf("%s: the mod %q is not loaded; add it with --mod", name, id)
	}
	if short == "" {
		own := slices.DeleteFunc(all, func(level string) bool { return !strings.HasPrefix(level, name) })
		if len(own) != 1 {
			return options, fmt.Errorf("the mod %q has %d levels; load it with --mod, and name one: %s", id, len(own), strings.Join(own, ", "))
		}
		return locateNamed(own[0], folder, options)
	}
	if info, err := os.Stat(m.Path); err == nil && info.IsDir() && !m.Extracted && filepath.IsLocal(short) {
		return Locate(filepath.Join(m.Path, store.LevelFolder.Path, short+".toml"), "", options)
	}
	if !slices.Contains(all, name) {
		return options, fmt.Errorf("there is no level %q%s", name, tomlfile.Suggest(name, all))
	}
	return heirOf(name, folder, options), nil
}

// heirOf returns the options of the level in a folder that extends another: the one that was saved before, or else a new one.
func heirOf(parent, folder string, options Options) Options {
	stem := parent[strings.LastIndexAny(parent, ":/")+1:]
	if isOriginal(stem) {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	options.Extends = parent
	for number := 1; ; number++ {
		options.Path = filepath.Join(folder, stem+"-edited.toml")
		if number > 1 {
			options.Path = filepath.Join(folder, fmt.Sprintf("%s-edited-%d.toml", stem, number))
		}
		data, err := safefile.ReadPath(options.Path, tomlfile.MaxSize)
		if _, missing := os.Lstat(options.Path); missing != nil {
			return options
		}
		if saved, notTOML := document.Parse("", data); err == nil && notTOML == nil && store.Fold(saved.Entries()[0].Get("extends").Text()) == store.Fold(parent) {
			return options
		}
	}
}

// Levels returns what can be opened: the other level files in this one's folder, and then every level of the mods.
func (e *Editor) Levels() []string {
	files := slices.DeleteFunc(store.NamesIn(os.DirFS(filepath.Dir(e.File.Path)), "."), func(name string) bool {
		isLevel := store.Fold(filepath.Ext(name)) == ".toml" && store.Fold(name) != store.ManifestName || store.Fold(filepath.Ext(name)) == ".scn"
		return !isLevel || name[0] == '.' || name == filepath.Base(e.File.Path)
	})
	return append(files, e.Library.catalogue.Names(store.LevelFolder)...)
}
