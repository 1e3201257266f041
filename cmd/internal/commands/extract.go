package commands

import (
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/extract"
)

type extractCommand struct {
	Source string `arg:"" help:"A Trespasser level or game folder, an Operation Genesis folder, or one file of either."`
	Output string `short:"o" required:"" placeholder:"DIR" help:"Write the mod here. The folder's name is the mod's id."`
	Force  bool   `help:"Write into a folder that is not empty. Only the files of an extracted mod are replaced."`
	JSON   bool   `help:"Print the report as JSON."`
}

func (*extractCommand) Help() string {
	return `The mod holds GLB models, PNG textures, WAV sounds, and the TOML of prefabs, species and levels.
A file that cannot be read is listed and passed over. The source is never changed.

Examples:

	cycad extract "C:\Games\Trespasser" -o tres
	cycad play tres:be --mod tres
	cycad extract JPOG/Data -o jpog
	cycad extract JPOG/Data/Models/Trex.tmd -o trex`
}

func (c *extractCommand) Run(out *cli.Streams) error {
	progress, finishProgress := out.Progress()
	report, err := extract.Run(c.Source, c.Output, extract.Options{Overwrite: c.Force, Progress: progress})
	finishProgress()
	if errors.Is(err, extract.ErrNotEmpty) {
		return fmt.Errorf("%w; choose another folder, or give --force to replace what is extracted again", err)
	} else if err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		out.Warnf("%s", warning)
	}
	for _, failure := range report.Failures {
		out.Warnf("left out of %s: %s", failure.File, failure.Cause)
	}
	if report.Kept != "" {
		out.Warnf("some files differed from their new versions; the old ones are in %s", report.Kept)
	}
	if c.JSON {
		return out.JSON(report)
	}
	out.Printf("Wrote the mod %q to %s\n", report.ID, c.Output)
	for _, row := range []struct {
		what  string
		count int
	}{
		{"levels", len(report.Levels)}, {"prefabs", report.Prefabs}, {"species", report.Species}, {"models", report.Models},
		{"textures", report.Textures}, {"sounds", report.Sounds}, {"left out", len(report.Failures)},
	} {
		if row.count > 0 {
			out.Printf("  %-9s %d\n", row.what, row.count)
		}
	}
	for _, level := range report.Levels {
		out.Printf("Play it with: cycad play %s --mod %q\n", level, c.Output)
	}
	return nil
}
