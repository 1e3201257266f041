package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems/story"
)

// The curtain between two levels closes in curtainClosing, and opens in curtainOpening.
const curtainClosing, curtainOpening = 1200 * time.Millisecond, 1800 * time.Millisecond

// curtain is the fade from one level to the next.
type curtain struct {
	// closed is from 0 to 1.
	closed float64
	title  string
}

// fading reports whether a level is loading behind the curtain.
func (a *App) fading() bool { return a.loading != nil && a.loading.fades && a.loading.next == nil }

func (a *App) moveCurtain(elapsed time.Duration) {
	elapsed = min(elapsed, toastFade)
	if a.fading() {
		a.curtain = curtain{min(1, a.curtain.closed+float64(elapsed)/float64(curtainClosing)), a.loading.title}
	} else {
		a.curtain.closed = max(0, a.curtain.closed-float64(elapsed)/float64(curtainOpening))
	}
}

func (a *App) drawCurtain(target *ebiten.Image) {
	if c := a.curtain; c.closed > 0 {
		ui.DrawCurtain(target, c.title, geom.Smoothstep(0, 0.8, c.closed), geom.Smoothstep(0.5, 1, c.closed))
	}
}

// onTheIsland reports whether the game starts in base. One that does not leaves what comes with Cycad out of its menus.
func (a *App) onTheIsland() bool { return strings.HasPrefix(a.about.FirstLevel, store.BaseID+":") }

// offered reports whether the menus list a mod's levels.
func (a *App) offered(mod *mods.Mod) bool { return mod.ID != store.BaseID || a.onTheIsland() }

// campaigns returns the one that a new game follows, which may be nil, and the others.
func (a *App) campaigns() (main *store.Campaign, others []*store.Campaign) {
	catalogue, err := mods.Load(a.modOptions())
	if err != nil {
		return nil, nil // loading the level behind the title says what is wrong
	}
	defer catalogue.Close() //nolint:errcheck // they were only read
	for _, c := range store.Campaigns(slices.DeleteFunc(slices.Clone(catalogue.Mods()), func(m *mods.Mod) bool { return !a.offered(m) })) {
		if main == nil && c.Has(store.Fold(a.about.FirstLevel)) {
			main = c
		} else {
			others = append(others, c)
		}
	}
	return main, others
}

// begin starts a new game. For one in a campaign it first asks for the difficulty, unless a flag has given that.
func (a *App) begin(r request, c *store.Campaign) {
	if c != nil {
		r.leg.Campaign = c.Name
	}
	if c == nil || a.options.Setup.Difficulty != nil {
		a.start(r)
		return
	}
	items := func() (items []ui.Item) {
		if c.Description != "" {
			items = append(items, ui.Text(c.Description))
		}
		for _, d := range ecs.Difficulties() {
			items = append(items, ui.Button(ui.Sentence(d.String()), func() {
				r.leg.Difficulty = new(session.Difficulty(d))
				a.start(r)
			}).WithDetail(ecs.ByDifficulty(d, "Animals do half the harm.", "As it is meant to be played.", "Animals do 50% more harm.")))
		}
		return append(items, ui.Button("Back", a.menu.Pop))
	}
	a.menu.Push(ui.Page{Style: ui.Front, Title: c.Title, Subtitle: "How hard?", Items: items, Chosen: ui.Sentence(ecs.Normal.String())})
}

// showVictory ends a level that has been won. One that goes on at once leaves the menu behind, in case the next cannot load.
func (a *App) showVictory() {
	if a.loading != nil || a.ending != nil {
		return
	}
	g := a.game
	a.showPause()
	mission, campaign := g.Mission(), cmp.Or(g.Campaign(), &store.Campaign{})
	switch next, leads := g.Next(); {
	case g.screen.Backdrop:
	case leads && next.AtOnce:
		a.startLeg(next)
	case !leads && mission.Title+mission.Closing+campaign.Credits != "":
		a.ending = &ui.Ending{
			Title: mission.Title, Text: mission.Closing, Figures: a.figures(),
			Game: cmp.Or(campaign.Title, g.World.Level.Name), Credits: campaign.Credits,
		}
	}
}

// endEnding goes to the title after credits, and otherwise to the menu of a won level.
func (a *App) endEnding() {
	credits := a.ending.Credits
	if a.ending = nil; credits != "" {
		a.showTitle()
	}
}

func (a *App) startLeg(leg session.Leg) {
	title := trespasser.Title(leg.Level)
	if id := a.game.IDOf(leg.Level); title == "" && id != "" {
		title = a.game.Catalogue.LevelTitle(id)
	}
	a.start(request{level: leg.Level, leg: leg, title: title, fades: true})
}

// figures returns those of the game so far.
func (a *App) figures() []ui.Fact {
	w := a.game.World
	facts := []ui.Fact{{Label: "Time", Value: playTime(story.Ticks(w))}}
	if difficulty := ecs.ProgressOf(w).Difficulty; a.game.Campaign() != nil || difficulty != ecs.Normal {
		facts = append(facts, ui.Fact{Label: "Difficulty", Value: ui.Sentence(difficulty.String())})
	}
	for _, figure := range story.Figures(w) {
		if figure.Value != 0 || figure.Of != 0 || a.game.Campaign() != nil {
			facts = append(facts, ui.Fact{Label: figure.Name, Value: story.Amount(figure)})
		}
	}
	return facts
}

// earlierCheckpoints returns a button for each kept checkpoint that this game could have come through, but for its last save.
func (a *App) earlierCheckpoints() (items []ui.Item) {
	g := a.game
	now := g.Origin()
	for _, entry := range a.slots.Checkpoints(now) {
		if then := entry.Origin; entry.Path != g.lastSave && entry.Tick <= g.World.Tick() && then.Difficulty == now.Difficulty && then.Seed == now.Seed {
			detail := fmt.Sprintf("%s  ·  %s", titleOf(entry), playTime(entry.Tick))
			items = append(items, ui.Button("Go back further", func() { a.reload(entry.Path) }).WithDetail(detail))
		}
	}
	return items
}
