package session

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/formats/savefile"
)

// Origin says which level and mods the game runs on.
func (s *Session) Origin() savefile.Origin { return s.origin }

// SavedLevel returns the level, as it was then asked for, of the file that a setup starts from.
func SavedLevel(setup Setup) (string, error) {
	files, err := readFiles(setup)
	return files.beginning().Origin.Source, err
}

// CheckOutputs refuses, before any work is done, paths that [Session.Write] could not or should not write to,
// and likewise those of any other results.
func (setup Setup) CheckOutputs(out *cli.Streams, savePath, replayPath string, others ...cli.Output) error {
	if cli.SameFile(setup.Load, savePath) && !setup.Force {
		return fmt.Errorf("will not write over %s, which is the game being loaded; choose another name, or add --force", savePath)
	}
	// A recording may stop short of the replay that drives it.
	if cli.SameFile(setup.Replay, replayPath) {
		return cli.ErrIsInput(replayPath)
	}
	return out.CheckOutputs(append(others, cli.Save.At(savePath), cli.Replay.At(replayPath))...)
}
