package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/launcher"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/settings"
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

func (a *App) folderPage() ui.Page {
	home, _ := os.UserHomeDir() // without one, start at the top
	return a.folderAt(cmp.Or(a.live.TrespasserFolder, home, string(filepath.Separator)))
}

func (a *App) folderAt(folder string) ui.Page {
	visit := func(next string) {
		next = typedPath(next)
		if info, err := os.Stat(next); err != nil {
			a.say("There is no folder %s", next)
			return
		} else if !info.IsDir() {
			next = filepath.Dir(next)
		}
		a.menu.Pop()
		a.menu.Push(a.folderAt(next))
	}
	items := []ui.Item{ui.Field("Folder", folder, "Go", visit).WithHelp("Type a path and press Enter, or choose below.")}
	if scenes := scenesUnder(folder); len(scenes) > 0 {
		items = append(items, ui.Button("Use this folder", func() {
			a.change(func(s *settings.Settings) { s.TrespasserFolder = folder })
			a.storeSettings()
			a.menu.Pop()
		}).WithDetail(fmt.Sprintf("Trespasser levels here: %d", len(scenes))))
	}
	items = append(items, ui.Heading("Go to"))
	if parent := filepath.Dir(folder); parent != folder {
		items = append(items, ui.Button("‹  Up a folder", func() { visit(parent) }))
	}
	if drives := launcher.Drives(); len(drives) > 1 {
		items = append(items, a.link("Another drive…", func() ui.Page { return a.drivesPage(drives, visit) }))
	}
	folders, _ := session.EntriesOf(folder)
	for _, inner := range folders {
		items = append(items, ui.Button(filepath.Base(inner), func() { visit(inner) }))
	}
	return ui.Page{Title: "Where is Trespasser?", Items: func() []ui.Item { return items }}
}

// drivesPage goes back to the page of folders, and has that visit the drive which is chosen.
func (a *App) drivesPage(drives []string, visit func(string)) ui.Page {
	var items []ui.Item
	for _, drive := range drives {
		items = append(items, ui.Button(drive, func() {
			a.menu.Pop()
			visit(drive)
		}))
	}
	return ui.Page{Title: "Drives", Items: func() []ui.Item { return items }}
}

func (a *App) modsPage() ui.Page {
	folder := a.options.Setup.ModFolder()
	items := func() (items []ui.Item) {
		var options []ui.Item
		installed, err := store.Installed(folder)
		if err != nil {
			items = append(items, troubleText(err))
		} else if catalogue, err := mods.Load(a.modOptions()); err != nil {
			items = append(items, troubleText(err))
		} else {
			options = a.optionItems(catalogue.Mods())
			_ = catalogue.Close() // they were only read
		}
		for _, mod := range installed {
			items = append(items, a.modSwitch(folder, mod))
		}
		for _, path := range a.options.Setup.Mods {
			items = append(items, ui.Text("On for this run: "+path))
		}
		return append(append(items, options...), ui.Heading("Adding mods"), ui.Text("Put a mod's folder or zip in\n"+folder), ui.Button("Look again", func() { a.modsChanged = true }))
	}
	return ui.Page{Title: "Mods", Items: items, Back: func() {
		a.storeSettings()
		a.menu.Pop()
		if a.modsChanged {
			a.start(request{level: a.about.FirstLevel, backdrop: true})
		}
	}}
}

func (a *App) modSwitch(folder string, installed store.Installation) ui.Item {
	item := ui.Toggle(installed.File, installed.On, func(on bool) {
		if err := store.Switch(folder, installed.File, on); err != nil {
			a.warn(err)
		}
		a.modsChanged = true
	})
	if mod := installed.Mod; installed.Err != nil {
		item.Detail, item.Troubled = "It cannot be read.", true
	} else {
		item.Label, item.Detail = mod.Name+"  "+mod.Version, mod.Description
	}
	return item.WithHelp(filepath.Join(folder, installed.File))
}
