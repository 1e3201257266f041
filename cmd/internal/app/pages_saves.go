package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/saveslots"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
)

// longestTitle is the most letters in the name of a save.
const longestTitle = 80

func (a *App) loadPage() ui.Page {
	a.finishSaving()
	saves := a.saveList(func(entry *saveslots.Entry) {
		if entry.Err != nil {
			a.menu.Push(a.notice("That cannot be loaded", "Back", a.menu.Pop, troubleText(entry.Err)))
		} else {
			a.loadEntry(entry)
		}
	})
	return ui.Page{Title: "Load game", Items: func() []ui.Item {
		if items := saves(); len(items) > 0 {
			return items
		}
		return []ui.Item{ui.Text("Nothing is saved yet. The game saves itself at checkpoints and when you leave it."), ui.Button("Back", a.menu.Pop)}
	}}
}

func (a *App) savePage() ui.Page {
	defaultTitle := a.game.World.Level.Name + " " + playTime(a.game.World.Tick())
	write := func(path, title string) {
		a.save(path, title)
		a.finishSaving()
		a.menu.Pop()
	}
	named := func(typed string) {
		letters := []rune(cmp.Or(strings.TrimSpace(typed), defaultTitle))
		title := string(letters[:min(len(letters), longestTitle)])
		write(a.slots.NewPath(title), title)
	}
	saves := a.saveList(func(entry *saveslots.Entry) {
		a.menu.Push(a.question("Save over it?", fmt.Sprintf("“%s” will be lost.", titleOf(entry)), "Save over it",
			func() { write(entry.Path, cmp.Or(entry.Title, defaultTitle)) }))
	})
	return ui.Page{Title: "Save game", Items: func() []ui.Item {
		items := []ui.Item{ui.Field("Name", "", "Save", named).WithPlaceholder(defaultTitle).WithHelp("Type a name if you like, and press Enter.")}
		if others := saves(); len(others) > 0 {
			items = append(append(items, ui.Heading("Or save over")), others...)
		}
		return items
	}}
}

// saveList returns a function that gives a row for each save.
func (a *App) saveList(choose func(*saveslots.Entry)) func() []ui.Item {
	pictures := map[*saveslots.Entry]*ebiten.Image{}
	return func() (items []ui.Item) {
		for _, entry := range a.slots.List() {
			if pictures[entry] == nil && entry.Thumbnail != nil {
				pictures[entry] = ebiten.NewImageFromImage(entry.Thumbnail)
			}
			item := ui.Button(titleOf(entry), func() { choose(entry) }).WithHelp(entry.Path)
			item.Picture, item.Erase = pictures[entry], func(int) { a.menu.Push(a.deleteQuestion(entry)) }
			item.Detail = fmt.Sprintf("%s  ·  %s played  ·  %s", entry.Origin.Level, playTime(entry.Tick), ago(entry.Written))
			if entry.Err != nil {
				item.Detail, item.Troubled = entry.Err.Error(), true
			}
			items = append(items, item)
		}
		return items
	}
}

func (a *App) deleteQuestion(entry *saveslots.Entry) ui.Page {
	return a.question("Delete this save?", fmt.Sprintf("“%s” will be gone for good.", titleOf(entry)), "Delete", func() {
		if err := os.Remove(entry.Path); err != nil {
			a.warn(err)
		}
	})
}

func titleOf(entry *saveslots.Entry) string { return cmp.Or(entry.Title, filepath.Base(entry.Path)) }
