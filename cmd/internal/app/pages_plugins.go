package app

import (
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/systems"
)

// pluginLinks returns a button for each page that plugins add to the title page, or else to the pause menu.
func (a *App) pluginLinks(onTitle bool) (links []ui.Item) {
	for _, page := range a.plugins.Pages() {
		if page.OnTitle == onTitle {
			links = append(links, a.link(page.Title, func() ui.Page { return a.pluginPage(page) }))
		}
	}
	return links
}

func (a *App) pluginPage(page systems.Page) ui.Page {
	var game *systems.Game
	if !page.OnTitle {
		game = a.game.Game
	}
	return ui.Page{Title: page.Title, Items: func() (items []ui.Item) {
		for _, row := range page.Rows(game) {
			items = append(items, a.pluginItem(row, game != nil))
		}
		return append(items, ui.Button("Back", a.menu.Pop))
	}}
}

func (a *App) pluginItem(row systems.Row, playing bool) ui.Item {
	switch {
	case row.Heading:
		return ui.Heading(row.Text)
	case row.Press == 0 && row.Level == "" && row.Do == nil:
		return ui.Text(row.Text)
	default:
		return ui.Button(row.Text, func() { a.choose(row, playing) }).WithDetail(row.Detail)
	}
}

func (a *App) choose(row systems.Row, playing bool) {
	if row.Do != nil {
		if err := row.Do(); err != nil {
			a.warn(err)
			return
		}
	}
	switch {
	case row.Level != "":
		a.saveOnLeaving()
		a.start(request{level: row.Level, title: row.Text})
	case row.Press != 0 && playing:
		a.game.menuPresses |= row.Press
		a.resume()
	}
}
