package session

import (
	"errors"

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
func (setup Setup) CheckOutputs(savePath, replayPath string, others ...string) error {
	return errors.Join(cli.CheckOutputs(append(others, savePath, replayPath)...),
		cli.CheckApart(setup.Replay, savePath), cli.CheckApart(setup.Load, replayPath))
}
