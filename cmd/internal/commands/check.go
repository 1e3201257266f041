package commands

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

type checkCommand struct {
	Target string `arg:"" name:"level-or-mod" help:"A level, the folder of Trespasser, or a mod's folder, zip or id."`
	otherMods
	Seed cli.Seed `placeholder:"N" help:"Seed for the moment of play (default 0)."`
	JSON bool     `help:"Print the errors and warnings as JSON."`
}

func (*checkCommand) Help() string {
	return `It reads every file, decodes every sound, compiles every script, looks for a font for every letter and plays each level for a moment. Errors give the exit status 1; warnings do not. For Trespasser it also counts every class, property and action that Cycad ignores.

Examples:

	cycad check my-mod
	cycad check my-level.toml --mod my-mod`
}

func (c *checkCommand) Run(out *cli.Streams) error {
	found := findings{Errors: []string{}, Warnings: []string{}, Ignored: []asset.Omission{}, game: systems.Options{Seed: uint64(c.Seed), Plugins: c.Plugins()}}
	target := c.Target
	if !c.isMod() {
		target = "base"
	}
	if catalogue, m, err := c.load(target); found.note(err) {
		defer catalogue.Close() //nolint:errcheck // nothing was written
		if c.isMod() {
			found.checkMod(catalogue, m)
			addNew(&found.Warnings, modfiles.CheckLetters(m)...) // not in checkMod: it reads every file, and mod pack packs what that reads
		} else if scenes := playableScenes(c.Target); len(scenes) > 0 {
			found.checkScenes(catalogue, scenes)
		} else if level, err := catalogue.Open(c.Target, nil); found.note(err) {
			addNew(&found.Warnings, modfiles.CheckLevelLetters(catalogue, c.Target)...)
			found.try(catalogue, level)
			found.note(errors.Join(catalogue.CheckSounds()...))
		}
	}
	if c.JSON {
		if err := out.JSON(found); err != nil {
			return err
		}
	} else {
		found.print(out)
	}
	if len(found.Errors) > 0 {
		return fmt.Errorf("%s has %d error(s)", c.Target, len(found.Errors))
	}
	return nil
}

func (c *checkCommand) isMod() bool {
	info, err := os.Stat(c.Target)
	if err != nil || isModID(c.Target) {
		return isModID(c.Target)
	}
	manifest := func(name string) bool { return strings.EqualFold(filepath.Base(name), "mod.toml") }
	if !info.IsDir() {
		return manifest(c.Target) || strings.EqualFold(filepath.Ext(c.Target), ".zip")
	}
	entries, _ := os.ReadDir(c.Target) // opening it as a level reports the error
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return manifest(e.Name()) || e.Name() == "main.lua" })
}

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
