package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const (
	// SwitchesName is the file, among the installed mods, that lists those that are turned off.
	SwitchesName = "switches.toml"
	// switchesFormat is the format of that file.
	switchesFormat = 1
)

// Installation is a mod in the player's folder.
type Installation struct {
	// File is the name of its folder or zip.
	File string
	On   bool
	// Mod is its manifest, with its files closed. If that cannot be read, Err says why.
	Mod *Mod
	Err error
}

// Installed lists the mods in a folder, whether on or off. After an error in the list of those
// that are off, all count as on.
func Installed(folder string) ([]Installation, error) {
	off, err := switchedOff(folder)
	var list []Installation
	for _, path := range installedPaths(folder) {
		i := Installation{File: filepath.Base(path), On: !slices.Contains(off, Fold(filepath.Base(path)))}
		i.Mod, i.Err = openMod(path)
		if i.Err == nil {
			_ = i.Mod.Close() // nothing was written
		}
		list = append(list, i)
	}
	return list, err
}

// Switch turns an installed mod on or off for every later [Open] of its folder.
func Switch(folder, file string, on bool) error {
	off, err := switchedOff(folder)
	if err != nil {
		return err
	}
	off = slices.DeleteFunc(off, func(name string) bool { return name == Fold(file) })
	if !on {
		off = append(off, Fold(file))
	}
	names := make([]any, len(off))
	for i, name := range off {
		names[i] = name
	}
	text := tomlfile.Marshal(schema.Document{
		{Key: "format", Value: float64(switchesFormat)},
		{Value: tomlfile.Comment("The folders and zips here that are not loaded.")}, {Key: "off", Value: names},
	})
	return safefile.WriteBytes(filepath.Join(folder, SwitchesName), text)
}

func switchedOff(folder string) (names []string, err error) {
	if folder == "" {
		return nil, nil
	}
	path := filepath.Join(folder, SwitchesName)
	text, err := safefile.ReadPath(path, tomlfile.MaxSize)
	if err != nil {
		if _, statErr := os.Stat(path); statErr != nil {
			return nil, nil //nolint:nilerr // without the file, or a folder to hold it, no mod is switched off
		}
		return nil, fmt.Errorf("%s: %w", path, Cause(err))
	}
	t, err := tomlfile.Parse(path, text)
	if err != nil {
		return nil, err
	}
	t.Format(switchesFormat)
	for _, name := range t.Strings("off") {
		names = append(names, Fold(name))
	}
	if err := t.Err(); err != nil {
		return nil, err
	}
	return names, nil
}

// openInstalled opens the mods in a folder that are switched on.
func openInstalled(folder string) ([]*Mod, error) {
	off, err := switchedOff(folder)
	if err != nil {
		return nil, err
	}
	return openMods(slices.DeleteFunc(installedPaths(folder), func(path string) bool {
		return slices.Contains(off, Fold(filepath.Base(path)))
	}))
}

// installedPaths lists the zips in a folder, and those of its folders that hold a mod.
func installedPaths(folder string) []string {
	if folder == "" {
		return nil
	}
	files := AnyCase{os.DirFS(folder)}
	var paths []string
	for _, name := range NamesIn(files, ".") {
		_, wrapped := wrapperIn(files, name)
		if Fold(filepath.Ext(name)) == ".zip" || Exists(files, name+"/"+ManifestName) || wrapped {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}
