package app

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems/script"
)

// This file holds what mods add to the menus: controls, questions and options.

// followControls gives the settings an action for each control of the game's scripts, which an edit may change.
func (a *App) followControls(controls []script.Control) {
	if slices.EqualFunc(controls, a.modControls, func(c, d script.Control) bool {
		return c.Name == d.Name && c.Label == d.Label && slices.Equal(c.Keys, d.Keys)
	}) {
		return
	}
	actions, err := a.live.Actions.WithMods(controls)
	a.modControls = controls
	a.stored.UseActions(actions)
	a.live.UseActions(actions)
	for _, action := range actions {
		if action.OfMod && action.Default != (window.Binding{}) && a.live.Keys[action.Name] == (window.Binding{}) {
			err = errors.Join(err, fmt.Errorf("“%s” has no key: give it a free one under Settings", action.Label))
		}
	}
	if err != nil {
		a.warn(err)
	}
	a.menu.Refresh()
}

// showQuestion stops the game until the player answers a mod. Escape leads to the pause menu, and the question comes back after it.
func (a *App) showQuestion(question script.Question) {
	g := a.game
	g.screen.SetPaused(true)
	items := []ui.Item{ui.Text(g.screen.Bindings.Fill(question.Text))}
	for i, choice := range question.Choices {
		items = append(items, ui.Button(choice, func() {
			g.screen.Choose(i + 1)
			a.resume()
		}))
	}
	title := g.World.Level.Name
	if id, _, _ := strings.Cut(question.Name, ":"); store.ModByID(g.Catalogue.Mods(), id) != nil && id != store.BaseID {
		title = store.Title(store.ModByID(g.Catalogue.Mods(), id).Name)
	}
	a.menu.Show(ui.Page{Style: ui.Dialog, Title: title, Items: func() []ui.Item { return items }, Back: a.showPause})
}

// optionItems lists each mod's options under its name.
func (a *App) optionItems(loaded []*mods.Mod) (items []ui.Item) {
	values := store.OptionValues(loaded, a.live.Options)
	for _, m := range loaded {
		if len(m.Options) > 0 {
			items = append(items, ui.Heading(m.Name))
		}
		for _, option := range m.Options {
			name := m.ID + ":" + option.Name
			item := optionItem(option, values[name], func(typed string) { a.setOption(name, option, typed) })
			items = append(items, item.WithHelp(strings.TrimSpace(option.Help+" It holds for new games; a save keeps its own.")))
		}
	}
	return items
}

func (a *App) setOption(name string, option store.Option, typed string) {
	value, err := option.Parse(typed)
	if err != nil {
		a.say("%s %v", option.Label, err)
		return
	}
	options := map[string]string{}
	maps.Copy(options, a.live.Options)
	options[name] = value
	if value == option.Default {
		delete(options, name)
	}
	a.change(func(s *settings.Settings) { s.Options = options })
}

func optionItem(option store.Option, value string, set func(string)) ui.Item {
	switch {
	case option.Kind == store.SwitchOption:
		return ui.Toggle(option.Label, value == "true", func(on bool) { set(strconv.FormatBool(on)) })
	case option.Step > 0:
		current, _ := strconv.ParseFloat(value, 64) // the option has parsed it
		return ui.Slider(option.Label, optionStops(option), current, store.FormatNumber, func(n float64) { set(store.FormatNumber(n)) })
	case option.Choices != nil:
		return ui.Choice(option.Label, option.Choices, value, store.Title, set)
	}
	return ui.Field(option.Label, value, "Set", set)
}

// optionStops returns the numbers of a slider, without the stray digits that adding steps would leave.
func optionStops(option store.Option) (numbers []float64) {
	const precision = 1e9
	for i := 0.0; option.Min+(i+0.5)*option.Step < option.Max; i++ {
		numbers = append(numbers, max(option.Min, math.Round((option.Min+i*option.Step)*precision)/precision))
	}
	return append(numbers, option.Max)
}
