package app

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/launcher"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

// Open opens what has been dropped on the window. A level is played, a mod is on for this run, and a model gets a window of its own.
// The game in play is saved first.
func (a *App) Open(path string) {
	switch launcher.KindOf(path, a.modOptions()) {
	case launcher.Level:
		a.ending = nil
		a.saveOnLeaving()
		a.start(request{level: path, reread: true})
	case launcher.Mod:
		if err := a.openMod(path); err != nil {
			a.warn(fmt.Errorf("%s was not opened:\n%w", filepath.Base(path), err))
		}
	case launcher.Model:
		a.options.View(path)
		a.say("Opening %s in a window of its own", filepath.Base(path))
	}
}

// openMod turns on the mod at a path in place of any with its id, and lists its levels if it has any.
func (a *App) openMod(path string) error {
	id, err := store.IDOf(path)
	if err != nil {
		return err
	}
	paths := append(slices.DeleteFunc(slices.Clone(a.options.Setup.Mods), func(other string) bool {
		otherID, _ := store.IDOf(other) // one that has gone bad is reported below
		return otherID == id
	}), path)
	options := a.modOptions()
	options.Paths = paths
	catalogue, err := mods.Load(options)
	if err != nil {
		return err
	}
	defer catalogue.Close() //nolint:errcheck // they were only read
	mod := store.ModByID(catalogue.Mods(), id)
	a.options.Setup.Mods, a.modsChanged, a.ending = paths, true, nil
	a.showTitle()
	if levels := catalogue.Provided(mod, store.LevelFolder.Path); len(levels) > 0 {
		page := a.levelsPage()
		page.Chosen = catalogue.LevelTitle(levels[0])
		a.menu.Push(page)
	}
	a.say("%s is on until you quit. Mods says how to keep it.", mod.Name)
	return nil
}
