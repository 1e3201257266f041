package launcher

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

// Kind is what a file or folder that is dropped on the program can be opened as.
type Kind int

// The kinds. What is nothing else is taken for a level, whose reader says what is wrong with it.
const (
	Level Kind = iota
	Mod
	Model
)

// KindOf tells what is at a path, by its name and those of the files in it.
func KindOf(path string, options mods.Options) Kind {
	if modfiles.IsMod(path) {
		return Mod
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Level
	}
	name := store.Fold(filepath.Base(path))
	for ending := range options.ModelLoaders {
		if strings.HasSuffix(name, store.Fold(ending)) {
			return Model
		}
	}
	if model.IsFile(name) || model.Unread(name) != nil {
		return Model
	}
	return Level
}

// Arguments returns the command line that opens what is at a path. A level is given to the command that is named.
func Arguments(path, forLevel string, options mods.Options) []string {
	switch KindOf(path, options) {
	case Mod:
		return []string{"play", "--mod", path}
	case Model:
		return []string{"view", path}
	default:
		return []string{forLevel, path}
	}
}
