package commands

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/cmd/internal/modtest"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

// checkTicks is how long a level is played to see that its scripts start.
const checkTicks = 3 * ecs.ThinkTicks

// findings are what is wrong with a level or a mod, each told once.
type findings struct {
	Errors   []string `json:"errors"`
	Warnings []string `json:"warnings"`
	// Ignored sums what the levels' imports passed over.
	Ignored []asset.Omission `json:"ignored"`
	game    systems.Options
}

func addNew(list *[]string, lines ...string) {
	for _, line := range lines {
		if !slices.ContainsFunc(*list, func(known string) bool { return strings.HasSuffix(line, known) }) {
			*list = append(*list, line)
		}
	}
}

// note records an error, if there is one, and reports whether all was well.
func (f *findings) note(err error) bool {
	if err == nil {
		return true
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		// A level that cannot load lists its warnings among its errors.
		if place, doubt, found := strings.Cut(line, ": warning: "); found {
			addNew(&f.Warnings, place+": "+doubt)
		} else {
			addNew(&f.Errors, line)
		}
	}
	return false
}

func (f *findings) print(out *cli.Streams) {
	for _, line := range f.Errors {
		out.Printf("error: %s\n", line)
	}
	for _, line := range f.Warnings {
		out.Printf("warning: %s\n", line)
	}
	f.printIgnored(out)
	if len(f.Errors)+len(f.Warnings)+len(f.Ignored) == 0 {
		out.Printf("no problems\n")
	}
}

func (f *findings) checkMod(catalogue *mods.Catalogue, m *mods.Mod) {
	for _, err := range append(script.CheckSyntax(m), catalogue.Check(m)...) {
		f.note(err)
	}
	for _, file := range modtest.Files(m) {
		_, err := script.Scenarios(catalogue, m, file)
		f.note(err)
	}
	for _, name := range append(catalogue.Provided(m, "levels"), "") {
		if level, err := modtest.Level(catalogue, m, name); f.note(err) {
			f.try(catalogue, level)
		}
	}
	f.note(errors.Join(catalogue.CheckSounds()...))
	errs, warnings := modfiles.CheckDepends(catalogue, m)
	addNew(&f.Errors, errs...)
	addNew(&f.Warnings, warnings...)
}

// try plays a level for a moment.
func (f *findings) try(catalogue *mods.Catalogue, level *asset.Level) {
	addNew(&f.Warnings, level.Warnings...)
	addNew(&f.Warnings, modfiles.CheckScriptLetters(level.Scripting.Script)...)
	f.addIgnored(level.Ignored)
	f.game.Catalogue = catalogue
	game, err := systems.New(level, f.game)
	if !f.note(err) {
		return
	}
	for range checkTicks {
		game.Step(ecs.Input{})
	}
	_, err = game.World.Save()
	f.note(err)
	addNew(&f.Errors, game.Scripts().Errors()...)
	mistakes, doubts := game.Scripts().Doubts()
	for _, mistake := range mistakes {
		addNew(&f.Errors, level.Name+": "+mistake)
	}
	for _, control := range game.Scripts().Controls() {
		if _, err := window.ParseBinding(control.Keys, nil); err != nil {
			addNew(&f.Errors, fmt.Sprintf("the control %q: %v", control.Name, err))
		}
	}
	for _, doubt := range doubts {
		addNew(&f.Warnings, level.Name+": "+doubt)
	}
}
