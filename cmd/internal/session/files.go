package session

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/savefile"
)

// start is a state that a game can begin from, and the file that holds it.
type start struct {
	savefile.Save
	path string
	// replayed is set if recorded input follows, which is of no use in a level with other things.
	replayed bool
}

// startingFiles is what was read for [Setup].Load and Replay.
type startingFiles struct {
	starts []start // the save's, then the replay's
	replay *savefile.Replay
}

func readFiles(setup Setup) (files startingFiles, err error) {
	if setup.Resume != nil {
		return startingFiles{starts: []start{{Save: *setup.Resume.save, path: "the game in play"}}}, nil
	}
	if setup.Load != "" {
		save, err := readFile(setup.Load, savefile.ReadSave)
		if err != nil {
			return files, err
		}
		files.starts = append(files.starts, start{Save: *save, path: setup.Load})
	}
	if setup.Replay != "" {
		files.replay, err = readFile(setup.Replay, savefile.ReadReplay)
		if err != nil {
			return files, err
		}
		files.starts = append(files.starts, start{Save: files.replay.Start, path: setup.Replay, replayed: true})
		if saved, first := files.beginning().Tick, files.replay.Start.Tick; saved < first {
			return files, fmt.Errorf("%s starts after tick %d, but %s was saved at tick %d; leave out --load",
				setup.Replay, first, setup.Load, saved)
		}
	}
	return files, nil
}

func readFile[T any](path string, read func(string, io.Reader) (*T, error)) (*T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return read(path, file)
}

// beginning returns what the game starts from. With no file that is tick 0 and no state.
func (f startingFiles) beginning() start {
	if len(f.starts) == 0 {
		return start{}
	}
	return f.starts[0]
}

func (f startingFiles) seed(typed *cli.Seed) uint64 {
	if typed != nil {
		return uint64(*typed)
	}
	return f.beginning().Origin.Seed
}

// Write saves the game as it now is, and writes its inputs so far as a replay, for which the setup
// must have asked to record. An empty path leaves that file out.
func (s *Session) Write(savePath, replayPath string) (err error) {
	if savePath != "" {
		err = s.writeSave(savePath)
	}
	if replayPath != "" {
		err = errors.Join(err, s.writeReplay(replayPath))
	}
	return err
}

// Snapshot returns the game as it now is. It shares nothing with the game, which may run on.
func (s *Session) Snapshot() (*savefile.Save, error) {
	state, err := s.World.Save()
	if err != nil {
		return nil, err
	}
	return &savefile.Save{Origin: s.origin, Tick: s.World.Tick(), State: state}, nil
}

func (s *Session) writeSave(path string) error {
	if ecs.OutcomeOf(s.World) != ecs.Playing && cli.SameFile(s.loadPath, path) {
		return fmt.Errorf("the game is over, so %s keeps the game that was loaded from it", path)
	}
	save, err := s.Snapshot()
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return safefile.Write(path, func(w io.Writer) error { return savefile.WriteSave(w, save) })
}

func (s *Session) writeReplay(path string) error {
	replay := *s.recording
	replay.Trim()
	if replay.LastTick() < s.World.Tick() {
		s.out.Warnf("%s: the replay is full, so it stops at tick %d", path, replay.LastTick())
	} else if hash, err := s.World.Hash(); err == nil { // the inputs are worth keeping even without one
		replay.Hash = hash
	}
	return safefile.Write(path, func(w io.Writer) error { return savefile.WriteReplay(w, &replay) })
}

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
