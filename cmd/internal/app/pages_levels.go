package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

// levelButton starts a level, in a campaign unless that is nil.
func (a *App) levelButton(title, level string, c *store.Campaign) ui.Item {
	return ui.Button(title, func() {
		// Files are read again, to show a builder's edits, unless the level has just loaded behind the title.
		a.begin(request{level: level, title: title, reread: a.game != nil && !a.game.screen.Backdrop}, c)
	})
}

func (a *App) levelsPage() ui.Page {
	ours := a.modLevels()
	var theirs []ui.Item
	listed := "" // the folder that theirs lists
	return ui.Page{Title: "Levels", Items: func() []ui.Item {
		if !a.plugins.Has("player") { // Trespasser's levels need one
			return append(slices.Clip(ours), ui.Button("Back", a.menu.Pop))
		}
		folder := a.live.TrespasserFolder
		if folder != listed {
			theirs, listed = a.trespasserLevels(folder), folder
		}
		items := slices.Concat(ours, []ui.Item{ui.Heading("Trespasser")}, theirs)
		if folder == "" {
			return append(items, a.link("Find your copy…", a.folderPage).WithDetail("Cycad plays the levels of the 1998 game and its demo."))
		}
		return append(items, a.link("Choose another folder…", a.folderPage).WithDetail(folder))
	}}
}

// trespasserLevels lists the game's levels in order, and under headings of their own whatever else the folder has.
func (a *App) trespasserLevels(folder string) (items []ui.Item) {
	headings := map[trespasser.SceneKind]string{trespasser.FanStart: "Fan levels", trespasser.FanLevel: "Fan levels", trespasser.OtherScene: "Saves and other scenes"}
	heading := ""
	for _, scene := range scenesUnder(folder) {
		if next := headings[scene.Kind]; next != heading && len(items) > 0 {
			items = append(items, ui.Heading(next))
		}
		items, heading = append(items, a.levelButton(scene.Title, scene.Path, nil).WithHelp(scene.Path)), headings[scene.Kind]
	}
	return items
}

// modOptions loads every mod that a game from the menus might.
func (a *App) modOptions() mods.Options {
	options := a.options.Setup.ModOptions(a.options.Setup.Mods)
	if a.onTheIsland() {
		options.Extras = []string{store.AllExtras}
	}
	return options
}

// modLevels lists the levels of each campaign in order, and then the rest of its mod's.
func (a *App) modLevels() (items []ui.Item) {
	catalogue, err := mods.Load(a.modOptions())
	if err != nil {
		return []ui.Item{troubleText(err)}
	}
	defer catalogue.Close() //nolint:errcheck // they were only read
	levels := catalogue.Levels()
	for _, mod := range catalogue.Mods() {
		if !a.offered(mod) {
			continue
		}
		for _, c := range mod.Campaigns {
			items = append(items, ui.Heading(c.Title))
			for _, level := range c.Levels {
				items = append(items, a.levelButton(catalogue.LevelTitle(level), level, c).WithHelp(level))
			}
		}
		heading := []ui.Item{ui.Heading(mod.Name)}
		for _, level := range levels {
			if strings.HasPrefix(level, mod.ID+":") && !slices.ContainsFunc(mod.Campaigns, func(c *store.Campaign) bool { return c.Has(level) }) {
				items, heading = append(append(items, heading...), a.levelButton(catalogue.LevelTitle(level), level, nil).WithHelp(level)), nil
			}
		}
	}
	return items
}

// scenesUnder returns the Trespasser levels in and a little below a folder, with paths that begin with it.
func scenesUnder(folder string) []trespasser.Listed {
	if folder == "" {
		return nil
	}
	scenes := trespasser.List(os.DirFS(folder))
	for i, scene := range scenes {
		scenes[i].Path = filepath.Join(folder, filepath.FromSlash(scene.Path))
	}
	return scenes
}
