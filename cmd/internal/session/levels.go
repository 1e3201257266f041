package session

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
)

const (
	// searchDepth is how many folders down levels are looked for, as in an install's data folder.
	searchDepth = 2
	// maxSearched bounds the folders that one search opens, so that naming a whole disk does not hang.
	maxSearched = 200
)

// EntriesOf returns the paths of the folders and the files in a folder, but not the hidden ones.
func EntriesOf(folder string) (folders, files []string) {
	entries, _ := os.ReadDir(folder) // what cannot be read holds no levels
	for _, entry := range entries {
		name, isFolder := filepath.Join(folder, entry.Name()), entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			info, err := os.Stat(name)
			isFolder = err == nil && info.IsDir()
		}
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case isFolder:
			folders = append(folders, name)
		default:
			files = append(files, name)
		}
	}
	return folders, files
}

// filesUnder returns the files in and a little below a folder, nearest first.
func filesUnder(folder string) (found []string) {
	row, budget := []string{folder}, maxSearched
	for depth := 0; depth <= searchDepth; depth++ {
		var below []string
		for _, folder := range row[:min(len(row), budget)] {
			folders, files := EntriesOf(folder)
			below, found, budget = append(below, folders...), append(found, files...), budget-1
		}
		row = below
	}
	return found
}

// LevelFile returns the level that a folder opens, and anything else as it is.
func LevelFile(level string) string {
	if only, err := mods.OnlyLevel(level); err == nil {
		return only
	}
	return level
}

// levelAfter finds the level that another goes on to. A file is looked for in any letter case, and
// only at or below the folder of the level that names it or, for Trespasser, in its mod and its game.
func levelAfter(level, next string) string {
	next = strings.ReplaceAll(next, `\`, "/")
	if mod, inside, named := strings.Cut(next, ":"); named && !strings.Contains(mod, "/") && fs.ValidPath(inside) {
		return next
	}
	name := path.Base(next)
	info, err := os.Stat(level)
	if mod, inside, named := strings.Cut(level, ":"); err != nil && named {
		if path.Ext(name) == "" && fs.ValidPath(next) { // a level of the same mod
			return mod + ":" + next
		}
		return mod + ":" + path.Join(path.Dir(inside), strings.TrimSuffix(name, path.Ext(name)))
	}
	if path.Ext(name) == "" {
		name += ".toml"
	}
	scene := LevelFile(level)
	if file, found := trespasser.After(scene, name); found && trespasser.IsLevel(scene) && trespasser.IsLevel(file) {
		return file
	}
	if err != nil || !info.IsDir() {
		level = filepath.Dir(level)
	}
	for _, file := range filesUnder(level) {
		if base := filepath.Base(file); strings.EqualFold(base, name) {
			return file
		}
	}
	return filepath.Join(level, name)
}
