// Package session is one run of a game for a command: the mods and level that its flags name,
// the save or replay that it starts from, and the save or recording that it leaves.
package session

import (
	"cmp"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems"
)

// openingShare is the part of the progress bar that reading the level fills.
const openingShare = 0.85

// Flags go with every command that takes a level. Embed them in the command's struct.
type Flags struct {
	Mods       []string    `name:"mod" sep:"none" placeholder:"PATH" help:"Load the mod in this folder or zip. May be repeated."`
	Seed       *cli.Seed   `placeholder:"N" help:"Seed for everything left to chance (default 0)."`
	ModValues  []string    `name:"option" sep:"none" placeholder:"MOD:NAME=VALUE" help:"Set one of a mod's options. May be repeated."`
	Difficulty *Difficulty `placeholder:"NAME" help:"Play on easy, normal or hard (default normal)."`
	Program
}

// Setup describes a run. Only Level is needed.
type Setup struct {
	Level string
	Flags
	// Load and Replay are files to start from and to take input from.
	Load, Replay string
	// Force lets the save at the end replace the one that was loaded.
	Force bool
	// Resume, if set, is a game to go on from, in place of those files.
	Resume *Suspended
	// Campaign is the mod:name of the one to follow. Without it, that is the first that has the level.
	Campaign string
	// Arrival, if set, is what the player brings from the level before.
	Arrival *systems.Arrival
	// Backdrop marks a game that only runs behind the title.
	Backdrop bool
	// Preferred are the player's values for mods' options, by mod:name. The flags and the files come first.
	Preferred map[string]string
	// Watch notes the state of the files, for [Session.LoadedStamp].
	Watch bool
	// Profile is as in [systems.Options].
	Profile map[string]time.Duration
	// Record keeps every input for [Session.Write].
	Record bool
	// Progress hears how loading goes, from 0 to 1.
	Progress mods.Progress
	// Read, if set, gives the level in place of its file.
	Read Reader
}

// Reader makes a level from the mods' assets.
type Reader = func(*mods.Catalogue, mods.Progress) (*asset.Level, error)

// Session is a game that knows where it came from. Step the session, not its game.
type Session struct {
	*systems.Game
	Catalogue *mods.Catalogue
	// Differences say how the level and mods are not those of the file that the game started from.
	Differences []string

	stage      *stage
	out        *cli.Streams
	origin     savefile.Origin
	levelID    string
	campaign   *store.Campaign
	replay     *savefile.Replay
	replayPath string
	loadPath   string
	recording  *savefile.Replay
}

// stage is what the sessions of one level share.
type stage struct {
	level *asset.Level
	// source is the level as it was asked for, and stamp the state of the files then.
	source string
	stamp  uint64
	users  atomic.Int32 // of the catalogue
}

// Open loads the mods and the level and brings the game to its first or saved tick.
func Open(setup Setup, out *cli.Streams) (*Session, error) {
	files, err := readFiles(setup)
	if err != nil {
		return nil, err
	}
	catalogue, err := mods.Load(setup.ModOptionsFor(setup.Level, setup.Mods))
	if err != nil {
		return nil, err
	}
	return begin(catalogue, &stage{}, setup, files, out)
}

// Again starts another game without reading the level and mods anew. The setup must name the same ones.
// It may run on another goroutine while this game is played.
func (s *Session) Again(setup Setup) (*Session, error) {
	files, err := readFiles(setup)
	if err != nil {
		return nil, err
	}
	return begin(s.Catalogue, s.stage, setup, files, s.out)
}

func begin(catalogue *mods.Catalogue, stage *stage, setup Setup, files startingFiles, out *cli.Streams) (*Session, error) {
	if setup.Progress == nil {
		setup.Progress = func(string, float64) {}
	}
	stage.users.Add(1)
	s := &Session{Catalogue: catalogue, stage: stage, out: out, replay: files.replay, replayPath: setup.Replay, loadPath: setup.Load}
	if r := files.replay; r != nil && r.Architecture != "" && r.Architecture != runtime.GOARCH {
		s.differ(start{path: setup.Replay}, "it was recorded on a processor of the kind %q and this one is %q, so it will soon play out differently", r.Architecture, runtime.GOARCH)
	}
	err := s.openLevel(setup)
	if err == nil {
		err = s.start(setup, files)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Session) openLevel(setup Setup) (err error) {
	if s.stage.level != nil {
		return nil
	}
	read := setup.Read
	if read == nil {
		read = func(c *mods.Catalogue, progress mods.Progress) (*asset.Level, error) {
			return c.Open(setup.Level, progress)
		}
	}
	s.stage.level, err = read(s.Catalogue, func(stage string, done float64) { setup.Progress(stage, done*openingShare) })
	if err != nil {
		return err
	}
	s.stage.source = setup.Level
	if setup.Watch {
		s.stage.stamp = s.FileStamp()
	}
	for _, warning := range s.stage.level.Warnings {
		s.out.Warnf("%s", warning)
	}
	return nil
}

func (s *Session) start(setup Setup, files startingFiles) (err error) {
	level := s.stage.level
	s.origin = originOf(setup.Level, level, s.Catalogue.Mods(), files.seed(setup.Seed))
	for _, file := range files.starts {
		if err := s.admit(file); err != nil {
			return fmt.Errorf("%s: %w", file.path, err)
		}
	}
	from := files.beginning()
	s.origin.Options, err = chooseOptions(s.Catalogue.Mods(), setup, from)
	if err != nil {
		return err
	}
	difficulty, err := chooseDifficulty(setup, files)
	if err != nil {
		return err
	}
	s.levelID = s.IDOf(setup.Level)
	s.joinCampaign(cmp.Or(from.Origin.Campaign, setup.Campaign))

	setup.Progress("Placing things", openingShare)
	if err := setup.Resume.check(level, s.Catalogue); err != nil {
		return err
	}
	options := systems.Options{
		Seed: s.origin.Seed, Catalogue: s.Catalogue, Log: s.out.Log, Plugins: setup.Plugins(), ModOptions: s.origin.Options, Profile: setup.Profile,
		Difficulty: difficulty, Arrival: setup.Arrival, LevelID: s.levelID, Backdrop: setup.Backdrop,
	}
	if err := s.makeGame(options, from); err != nil {
		return err
	}
	s.origin.Difficulty = ecs.ProgressOf(s.World).Difficulty.String()
	if !setup.Record {
		return nil
	}
	first := savefile.Save{Origin: s.origin, Tick: s.World.Tick(), State: from.State, Arriving: from.Arriving}
	if len(first.State) == 0 && s.Arrival() != nil {
		first.Arriving = true
		first.State, err = s.World.Save()
	}
	s.recording = &savefile.Replay{Start: first, Architecture: runtime.GOARCH}
	return err
}

// makeGame starts the level, or goes on from a file's state.
func (s *Session) makeGame(options systems.Options, from start) (err error) {
	if len(from.State) == 0 {
		s.Game, err = systems.New(s.stage.level, options)
		return err
	}
	var changes ecs.Changes
	s.Game, changes, err = systems.Resume(s.stage.level, options, from.State)
	if err != nil {
		return fmt.Errorf("%s: %w", from.path, err)
	}
	if from.Arriving { // what was recorded was a new game, whose scripts heard of no load
		options.Arrival = s.Arrival()
		return s.makeGame(options, start{})
	}
	s.noteChanges(from, changes)
	for _, mod := range from.Origin.Mods {
		s.Scripts().SavedWith(mod.ID, mod.Version)
	}
	s.Differences = append(s.Differences, s.Scripts().Losses()...)
	return nil
}

// Close lets go of the mods' files, unless another session still has them. Call it once.
func (s *Session) Close() {
	if s.stage.users.Add(-1) == 0 {
		_ = s.Catalogue.Close() // they were only read
	}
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
