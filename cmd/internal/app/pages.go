package app

import (
	"cmp"
	"fmt"
	"image/color"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/trespasser"
)

var (
	pauseTint   = ui.Alpha(ui.Night, 0.25)
	deathTint   = color.NRGBA{R: 24, G: 2, B: 2, A: 90}
	victoryTint = ui.Alpha(ui.Amber, 0.08)
)

// link is a button that opens a page.
func (a *App) link(label string, page func() ui.Page) ui.Item {
	return ui.Button(label, func() { a.menu.Push(page()) })
}

func (a *App) showTitle() {
	a.saveOnLeaving()
	a.menu.Show(ui.Page{Style: ui.Cover, Title: a.about.Title, Subtitle: a.about.Tagline, Items: a.titleItems})
	a.start(request{level: a.about.FirstLevel, backdrop: true})
}

func (a *App) titleItems() []ui.Item {
	main, others := a.campaigns()
	play := func() { a.begin(request{level: a.about.FirstLevel, title: "New game"}, main) }
	items := []ui.Item{ui.Button("Play", play)}
	if last := a.slots.Newest(); last != nil {
		items = []ui.Item{
			ui.Button("Continue", func() { a.loadEntry(last) }).WithDetail(last.Origin.Level + "  ·  " + ago(last.Written)),
			ui.Button("New game", play),
		}
	}
	for _, c := range others {
		items = append(items, ui.Button(c.Title, func() { a.begin(request{level: c.Levels[0], title: c.Title}, c) }))
	}
	return append(append(items, a.pluginLinks(true)...),
		a.link("Levels", a.levelsPage), a.link("Load game", a.loadPage), a.link("Mods", a.modsPage),
		a.link("Settings", a.settingsPage), a.link("Controls", a.controlsPage), ui.Button("Quit", a.quit))
}

// showPause stops the game, and shows the page for how it stands.
func (a *App) showPause() {
	a.finishSaving()
	a.game.screen.SetPaused(true)
	switch ecs.OutcomeOf(a.game.World) {
	case ecs.Playing:
		a.menu.Show(a.pausePage())
	case ecs.Dead:
		a.menu.Show(a.deathPage())
	case ecs.Won:
		a.menu.Show(a.victoryPage())
	}
}

// progressLine names the level in play, and how long it has run.
func (a *App) progressLine() string {
	return cmp.Or(trespasser.Title(session.LevelFile(a.game.level)), a.game.World.Level.Name) + "  ·  " + playTime(a.game.World.Tick())
}

func (a *App) pausePage() ui.Page {
	g := a.game
	restart := func() ui.Page {
		return a.question("Start again?", "Whatever you have not saved will be lost.", "Start again", a.restart)
	}
	items := func() []ui.Item {
		items := slices.Concat([]ui.Item{ui.Button("Resume", a.resume)}, a.pluginLinks(false), []ui.Item{
			a.link("Save game", a.savePage), a.link("Load game", a.loadPage),
			a.link("Settings", a.settingsPage), a.link("Start again", restart), ui.Button("Main menu", a.showTitle), ui.Button("Quit", a.quit),
		})
		if hint := g.Mission().Hint; hint != "" {
			items = append(items, ui.Heading("Hint"), ui.Text(g.screen.Bindings.Fill(hint)))
		}
		return items
	}
	return ui.Page{Style: ui.Front, Title: "Paused", Subtitle: a.progressLine(), Tint: pauseTint, Items: items, Card: a.legends, Back: a.resume}
}

func (a *App) deathPage() ui.Page {
	g := a.game
	items := func() (items []ui.Item) {
		if file, err := os.Stat(g.lastSave); err == nil {
			items = append(items, ui.Button("Try again", func() { a.reload(g.lastSave) }).WithDetail("From your save of "+ago(file.ModTime())))
		}
		return append(append(items, a.earlierCheckpoints()...), ui.Button("Start again", a.restart), a.link("Load game", a.loadPage),
			ui.Button("Main menu", a.showTitle), ui.Button("Quit", a.quit))
	}
	subtitle := a.progressLine()
	if fate, known := ecs.Fates.Read(g.World, ecs.PlayerID); known {
		subtitle = strings.TrimSuffix(fate.Sentence(), ".") + "  ·  " + subtitle
	}
	return ui.Page{Style: ui.Front, Title: "You died", Subtitle: subtitle, Tint: deathTint, Items: items}
}

func (a *App) victoryPage() ui.Page {
	g := a.game
	items := func() (items []ui.Item) {
		if next, leads := g.Next(); leads {
			items = append(items, ui.Button("Next level", func() { a.startLeg(next) }))
		}
		items = append(items, a.link("Choose a level", a.levelsPage), ui.Button("Play again", a.restart),
			ui.Button("Main menu", a.showTitle), ui.Button("Quit", a.quit), ui.Heading("Figures"))
		for _, fact := range a.figures() {
			items = append(items, ui.Figure(fact))
		}
		return items
	}
	return ui.Page{Style: ui.Front, Title: "You made it", Subtitle: a.progressLine(), Tint: victoryTint, Items: items}
}

// notice is a page with something to read and one way on.
func (a *App) notice(title, label string, then func(), text ...ui.Item) ui.Page {
	return ui.Page{Style: ui.Dialog, Title: title, Back: then, Items: func() []ui.Item { return append(text, ui.Button(label, then)) }}
}

// question asks before doing what cannot be undone.
func (a *App) question(title, text, label string, then func()) ui.Page {
	return ui.Page{Style: ui.Dialog, Title: title, Items: func() []ui.Item {
		return []ui.Item{ui.Text(text), ui.Button("Cancel", a.menu.Pop), ui.Button(label, func() { a.menu.Pop(); then() })}
	}}
}

func troubleText(err error) ui.Item {
	item := ui.Text(firstLines(err.Error(), 8))
	item.Troubled = true
	return item
}

// firstLines shortens a message that the log has in full.
func firstLines(text string, limit int) string {
	if lines := strings.SplitN(text, "\n", limit+1); len(lines) > limit {
		return strings.Join(lines[:limit], "\n") + "\n…"
	}
	return text
}

func playTime(ticks int64) string {
	seconds := ticks / ecs.TickRate
	if seconds < 3600 {
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
}

func ago(then time.Time) string {
	switch age := time.Since(then); {
	case age < 0 || age >= time.Hour:
		return then.Format("2 Jan 2006, 15:04")
	case age < 2*time.Minute:
		return "a moment ago"
	default:
		return fmt.Sprintf("%d minutes ago", age/time.Minute)
	}
}
