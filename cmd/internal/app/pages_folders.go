package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/launcher"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
)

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

// typedPath makes a whole path of one that may be quoted, relative or start with ~.
func typedPath(typed string) string {
	typed = strings.Trim(strings.TrimSpace(typed), `"'`)
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(filepath.ToSlash(typed), "~/")) {
		typed = home + typed[1:]
	}
	if typed != "" && typed == filepath.VolumeName(typed) {
		typed += string(filepath.Separator) // D: alone is wherever the program last was on that drive
	}
	if whole, err := filepath.Abs(typed); err == nil {
		return whole
	}
	return typed
}
