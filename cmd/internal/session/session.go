// Package session is one run of a game for a command: the mods and level that its flags name,
// the save or replay that it starts from, and the save or recording that it leaves.
package session

import (
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// openingShare is the part of the progress bar that reading the level fills.
const openingShare = 0.85

// Flags go with every command that takes a level. Embed them in the command's struct.
type Flags struct {
	Mods []string  `name:"mod" sep:"none" placeholder:"PATH" help:"Load the mod in this folder or zip. May be repeated."`
	Seed *cli.Seed `placeholder:"N" help:"Seed for everything left to chance (default 0)."`
}

// Setup describes a run. Only Level is needed.
type Setup struct {
	Level string
	Flags
	// Load and Replay are files to start from and to take input from.
	Load, Replay string
	// Record keeps every input for [Session.Write].
	Record bool
	// Progress hears how loading goes, from 0 to 1.
	Progress mods.Progress
	// Configure may change the options that the game is made with.
	Configure func(*systems.Options)
}

// Session is a game that knows where it came from. Step the session, not its game.
type Session struct {
	*systems.Game
	Catalogue *mods.Catalogue

	out        *cli.Streams
	origin     savefile.Origin
	replay     *savefile.Replay
	replayPath string
	recording  *savefile.Replay
}

// Open loads the mods and the level and brings the game to its first or saved tick.
func Open(setup Setup, out *cli.Streams) (*Session, error) {
	files, err := readFiles(setup)
	if err != nil {
		return nil, err
	}
	catalogue, err := mods.Load(mods.Options{Paths: setup.Mods, UserFolder: mods.UserFolder()})
	if err != nil {
		return nil, err
	}
	s := &Session{Catalogue: catalogue, out: out, replay: files.replay, replayPath: setup.Replay}
	if err := s.start(setup, files); err != nil {
		return nil, errors.Join(err, catalogue.Close())
	}
	return s, nil
}

func (s *Session) start(setup Setup, files startingFiles) error {
	progress := setup.Progress
	if progress == nil {
		progress = func(string, float64) {}
	}
	level, err := s.Catalogue.Open(setup.Level, func(stage string, done float64) { progress(stage, done*openingShare) })
	if err != nil {
		return err
	}
	for _, warning := range level.Warnings {
		s.out.Warnf("%s", warning)
	}
	s.origin = originOf(setup.Level, level, s.Catalogue.Mods(), files.seed(setup.Seed))
	for _, file := range files.starts {
		if err := s.admit(file); err != nil {
			return fmt.Errorf("%s: %w", file.path, err)
		}
	}

	progress("Placing things", openingShare)
	options := systems.Options{Seed: s.origin.Seed, Catalogue: s.Catalogue, Log: s.out.Log}
	if setup.Configure != nil {
		setup.Configure(&options)
	}
	if s.Game, err = systems.New(level, options); err != nil {
		return err
	}
	begin := files.beginning()
	if len(begin.State) > 0 {
		if err := s.World.Load(begin.State); err != nil {
			return fmt.Errorf("%s: %w", begin.path, err)
		}
	}
	if setup.Record {
		s.recording = &savefile.Replay{Start: savefile.Save{Origin: s.origin, Tick: s.World.Tick(), State: begin.State}}
	}
	return nil
}

// Close lets go of the mods' files.
func (s *Session) Close() {
	_ = s.Catalogue.Close() // they were only read
}

// ReplayLeft returns the number of ticks for which the replay, if any, still has input.
func (s *Session) ReplayLeft() int64 {
	if s.replay == nil {
		return 0
	}
	return max(0, s.replay.LastTick()-s.World.Tick())
}

// Step runs one tick. While the replay lasts, its input takes the place of the one given.
func (s *Session) Step(input ecs.Input) {
	left := s.ReplayLeft()
	if left > 0 {
		input = s.replay.Input(s.World.Tick() + 1)
	}
	s.Game.Step(input)
	if left == 1 {
		s.compareWithReplay()
	}
	if s.recording != nil && len(s.recording.Inputs) < savefile.MaxTicks {
		s.recording.Inputs = append(s.recording.Inputs, input)
	}
}

func (s *Session) compareWithReplay() {
	if hash, err := s.World.Hash(); err == nil && s.replay.Hash != "" && hash != s.replay.Hash {
		s.out.Warnf("%s: at tick %d the game is not as it was recorded: the level, a mod, the starting save, "+
			"Cycad's version or the kind of processor differs", s.replayPath, s.World.Tick())
	}
}
