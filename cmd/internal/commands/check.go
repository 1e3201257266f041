package commands

import (
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/modfiles"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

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
	if isModID(c.Target) || modfiles.IsMod(c.Target) {
		found.note(c.checkMod(&found))
	} else {
		found.note(c.checkLevel(&found))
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

// checkMod returns an error if the mod cannot even be loaded.
func (c *checkCommand) checkMod(found *findings) error {
	catalogue, m, err := c.load(c.Target)
	if err != nil {
		return err
	}
	defer catalogue.Close() //nolint:errcheck // nothing was written
	found.checkMod(catalogue, m)
	addNew(&found.Warnings, modfiles.CheckLetters(m)...) // apart from the rest: it reads every file, and mod pack packs what a check reads
	return nil
}

// checkLevel checks one level, or a folder of Trespasser's.
func (c *checkCommand) checkLevel(found *findings) error {
	catalogue, err := mods.Load(c.ModOptionsFor(c.Target, c.Mods))
	if err != nil {
		return err
	}
	defer catalogue.Close() //nolint:errcheck // nothing was written
	if scenes := playableScenes(c.Target); len(scenes) > 0 {
		found.checkScenes(catalogue, scenes)
		return nil
	}
	level, err := catalogue.Open(c.Target, nil)
	if err != nil {
		return err
	}
	addNew(&found.Warnings, modfiles.CheckLevelLetters(catalogue, c.Target)...)
	found.try(catalogue, level)
	return errors.Join(catalogue.CheckSounds()...)
}
