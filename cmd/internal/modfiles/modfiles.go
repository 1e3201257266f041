// Package modfiles works out which files a mod needs, its own and other mods', for checking and packing it.
package modfiles

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	soundsFolder = "sounds"
	testsFolder  = "tests"
)

// assetFolders are those whose TOML files can be asked for by name.
var assetFolders = []string{"avatars", "components", "levels", "materials", "prefabs", soundsFolder, "species", "textures"}

// IsMod reports whether a path is that of a mod: its folder, its zip or its manifest. It goes by names alone.
func IsMod(file string) bool {
	if entries, err := os.ReadDir(file); err == nil {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
			return store.Fold(e.Name()) == store.ManifestName || store.Fold(e.Name()) == "main.lua"
		})
	}
	name := store.Fold(filepath.Base(file))
	return name == store.ManifestName || path.Ext(name) == ".zip"
}

// IsReservedID reports whether a new mod may not have an id: base's, or one by which scripts that belong to no mod are known.
func IsReservedID(id string) bool {
	return slices.Contains([]string{store.BaseID, "level", "pilot", "console"}, id)
}

// filesOf lists a mod's files in order. A hidden folder, such as .git, stands for all that it holds.
func filesOf(m *mods.Mod) []string { return appendFiles(nil, m, ".", 0) }

// appendFiles follows links to folders, as a name in a script would.
func appendFiles(names []string, m *mods.Mod, folder string, links int) []string {
	entries, _ := fs.ReadDir(m.Files, folder) // a folder that cannot be read holds nothing
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		switch {
		case isHidden(name):
			names = append(names, name)
		case entry.IsDir():
			names = appendFiles(names, m, name, links)
		case links == 0 && entry.Type()&fs.ModeSymlink != 0 && isFolder(m, name): // a second could lead round in a circle
			names = appendFiles(names, m, name, links+1)
		default:
			names = append(names, name)
		}
	}
	return names
}

func isFolder(m *mods.Mod, name string) bool {
	info, err := fs.Stat(m.Files, name)
	return err == nil && info.IsDir()
}

func isHidden(name string) bool {
	return strings.Contains("/"+name, "/.") || strings.HasPrefix(name, "__MACOSX")
}

func isFile(m *mods.Mod, name string) bool {
	info, err := fs.Stat(m.Files, name)
	return err == nil && info.Mode().IsRegular()
}

// isAsset reports whether a file is an asset, or an override of one, that a script or another mod can ask for by name.
func isAsset(name string) bool {
	parts := strings.Split(store.Fold(name), "/")
	if parts[0] == store.OverridesFolder && len(parts) > 2 {
		parts = parts[2:]
	}
	if extensionOf(name) == ".toml" {
		return slices.Contains(assetFolders, parts[0])
	}
	return parts[0] == soundsFolder && slices.Contains(audio.Extensions(), extensionOf(name))
}
