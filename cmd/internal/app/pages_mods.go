package app

import (
	"path/filepath"

	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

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
