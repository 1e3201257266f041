package commands

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/eventlog"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

type simCommand struct {
	Level string `arg:"" help:"${level}"`
	session.Flags
	Ticks    *cli.Count `placeholder:"N" help:"Run this many more ticks, at 60 to the second (default 0, or the rest of the replay or pilot)."`
	Load     string     `placeholder:"FILE" help:"Start from this saved game."`
	Save     string     `placeholder:"FILE" help:"Save the game here at the end."`
	Force    bool       `help:"Let --save replace the file given to --load."`
	Replay   string     `placeholder:"FILE" help:"Take the player's input from this replay."`
	Record   string     `placeholder:"FILE" help:"Write the player's input here as a replay."`
	Pilots   []string   `name:"pilot" sep:"none" placeholder:"PATH" help:"Let this Lua script work the player's controls, or LEVEL.lua in this folder. Repeat it for each level of a campaign."`
	Campaign bool       `help:"Go on from level to level, as the window does."`
	Events   string     `placeholder:"FILE" help:"Write what the player sees and hears happen to this file, or for - to standard error, and report the longest gap."`
	Trace    string     `placeholder:"NAME" help:"Write what the animal with this name notices and decides, to standard error."`
	Profile  bool       `help:"Report the time that each system and script took."`
	soundFlags
	JSON bool `help:"Print the report as JSON."`
}

func (*simCommand) Help() string {
	return `The run stops early if the game ends. The same level, mods, seed and input always give the same hash.
Saves and replays remember their seed, and are refused with another level. A replay also needs all its mods.

Examples:

	cycad sim base:valley --ticks 600 --json
	cycad sim base:valley --ticks 300 --save half.sav
	cycad sim base:valley --load half.sav --ticks 300
	cycad sim base:valley --replay walk.replay --wav walk.wav
	cycad sim my-level.toml --pilot finish.lua
	cycad sim base:shore --campaign --pilot content/pilots --difficulty hard --events log.txt
	cycad sim my-level.toml --ticks 600 --trace guard --profile`
}

// maxPilotTicks bounds a pilot's run when no --ticks are given.
const maxPilotTicks = 3600 * ecs.TickRate

// maxLevels ends a ring of levels that lead to each other.
const maxLevels = 1000

func (c *simCommand) Validate() error {
	switch {
	case c.Campaign && c.WAV != "":
		return errors.New("--wav records one level; leave out --campaign")
	case !c.Campaign && len(c.Pilots) > 1:
		return errors.New("one level takes one --pilot; add --campaign to play more")
	}
	return checkOneInput(strings.Join(c.Pilots, ""), c.Replay)
}

func checkOneInput(pilot, replay string) error {
	if pilot != "" && replay != "" {
		return errors.New("--pilot and --replay both give the player's input; choose one")
	}
	return nil
}

var eventsKind = cli.Kind{Noun: "a log of events", Matches: func(head []byte) bool { return bytes.HasPrefix(head, []byte(eventlog.Heading)) }}

func (c *simCommand) eventsOutput() cli.Output {
	if c.Events == "-" {
		return cli.Output{}
	}
	return eventsKind.At(c.Events)
}

func (c *simCommand) checkOutputs(out *cli.Streams) error {
	return session.Setup{Load: c.Load, Force: c.Force, Replay: c.Replay}.CheckOutputs(out, c.Save, c.Record, cli.WAV.At(c.WAV), c.eventsOutput())
}

// simRun is one run of the command, through one level or several.
type simRun struct {
	*simCommand
	out      *cli.Streams
	progress mods.Progress
	// log is nil without --events.
	log    *eventlog.Log
	levels []levelReport
	errors []string
	// ticks counts those that have been run.
	ticks int64
}

func (c *simCommand) Run(out *cli.Streams) error {
	if err := c.checkOutputs(out); err != nil {
		return err
	}
	progress, finishProgress := out.Progress()
	defer finishProgress()
	setup := session.Setup{Level: c.Level, Flags: c.Flags, Load: c.Load, Replay: c.Replay, Record: c.Record != "", Progress: progress}
	if c.Profile {
		setup.Profile = map[string]time.Duration{}
	}
	r := &simRun{simCommand: c, out: out, progress: progress}
	if c.Events != "" {
		r.log = &eventlog.Log{}
	}
	for {
		run, err := session.Open(setup, out)
		if err != nil {
			return err
		}
		err = r.play(run)
		next, leads := run.Next()
		if err != nil || !leads || !c.Campaign || len(r.levels) == maxLevels {
			defer run.Close()
			finishProgress()
			if err != nil {
				return err
			}
			return r.finish(run, next.Level)
		}
		run.Close()
		setup = setup.For(next)
	}
}

// pilotFor returns the file of the pilot for the level that is next to be played, or nothing if none was asked for.
func (r *simRun) pilotFor(run *session.Session) (string, error) {
	if len(r.Pilots) == 0 {
		return "", nil
	}
	given := r.Pilots[min(len(r.levels), len(r.Pilots)-1)]
	if info, err := os.Stat(given); err == nil && info.IsDir() {
		name := filepath.Base(run.Origin().Source)
		name = strings.TrimSuffix(name[strings.LastIndexByte(name, ':')+1:], filepath.Ext(name))
		return filepath.Join(given, store.Fold(name)+".lua"), nil
	}
	if len(r.levels) >= len(r.Pilots) {
		return "", fmt.Errorf("%s has no pilot: give one --pilot for each level, or a folder of them", run.Origin().Source)
	}
	return given, nil
}

// play runs one level.
func (r *simRun) play(run *session.Session) error {
	pilotFile, err := r.pilotFor(run)
	if err = errors.Join(err, r.checkOutputs(r.out)); err != nil { // now against what the level has read
		return err
	}
	ticks := run.ReplayLeft()
	input, finished := func() ecs.Input { return ecs.Input{} }, func() bool { return false }
	if pilotFile != "" {
		pilot, err := run.Scripts().Pilot(pilotFile)
		if err != nil {
			return err
		}
		defer pilot.Close()
		input = pilot.Input
		if r.Ticks == nil {
			ticks, finished = maxPilotTicks, pilot.Finished
		}
	}
	if r.Ticks != nil {
		ticks = int64(*r.Ticks) - r.ticks
	}
	recorder, err := r.startRecording(run.Game, ticks)
	if err != nil {
		return err
	}
	defer recorder.discard()
	first, tracer, watcher := run.World.Tick(), r.startTrace(run.Game, r.out), r.log.Watch(run.Game)
	for tick := int64(0); tick < ticks && ecs.OutcomeOf(run.World) == ecs.Playing && !finished(); tick++ {
		run.Step(input())
		recorder.tick()
		tracer.tick()
		watcher.Ticked()
		if tick%ecs.TickRate == 0 && tracer == nil {
			r.progress("Simulating", float64(tick)/float64(ticks))
		}
	}
	r.ticks += run.World.Tick() - first
	r.levels = append(r.levels, levelReport{run.Origin().Source, run.World.Tick(), ecs.OutcomeOf(run.World)})
	r.errors = append(r.errors, run.Scripts().Errors()...)
	return errors.Join(recorder.finish(r.out), tracer.finish())
}

// finish writes the files and the report, given the last level that was played.
func (r *simRun) finish(run *session.Session, next string) error {
	if err := errors.Join(run.Write(r.Save, r.Record), r.writeEvents()); err != nil {
		return err
	}
	report, err := reportOn(run.Game)
	if err != nil {
		return err
	}
	report.NextLevel, report.Errors = cmp.Or(run.Mission().NextLevel, next), append([]string{}, r.errors...)
	report.Profile = profileOf(run.Game, r.ticks)
	if r.Campaign {
		report.Levels = r.levels
	}
	if r.log != nil {
		report.Events, report.LongestGap = r.log.Events, new(r.log.LongestGap())
	}
	if r.JSON {
		return r.out.JSON(report)
	}
	report.print(r.out)
	return nil
}

func (r *simRun) writeEvents() error {
	switch r.Events {
	case "":
		return nil
	case "-":
		return r.log.Write(r.out.Log)
	default:
		return r.out.WriteFile(r.eventsOutput(), r.log.Write)
	}
}
