package commands

import (
	"errors"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
)

type simCommand struct {
	Level string `arg:"" help:"${level}"`
	session.Flags
	Ticks   *cli.Count `placeholder:"N" help:"Run this many more ticks, at 60 to the second (default 0, or the rest of the replay or pilot)."`
	Load    string     `placeholder:"FILE" help:"Start from this saved game."`
	Save    string     `placeholder:"FILE" help:"Save the game here at the end."`
	Replay  string     `placeholder:"FILE" help:"Take the player's input from this replay."`
	Record  string     `placeholder:"FILE" help:"Write the player's input here as a replay."`
	Pilot   string     `placeholder:"FILE" help:"Let this Lua script work the player's controls."`
	Trace   string     `placeholder:"NAME" help:"Write what the animal with this name notices and decides, to standard error."`
	Profile bool       `help:"Report the time that each system and script took."`
	soundFlags
	JSON bool `help:"Print the report as JSON."`
}

func (*simCommand) Help() string {
	return `The run stops early if the game ends. The same level, mods, seed and input always give the same hash.
Saves and replays remember their seed, and are refused with another level or without one of their mods.

Examples:

	cycad sim base:valley --ticks 600 --json
	cycad sim base:valley --ticks 300 --save half.sav
	cycad sim base:valley --load half.sav --ticks 300
	cycad sim base:valley --replay walk.replay --wav walk.wav
	cycad sim my-level.toml --pilot finish.lua
	cycad sim my-level.toml --ticks 600 --trace guard --profile`
}

// maxPilotTicks bounds a pilot's run when no --ticks are given.
const maxPilotTicks = 3600 * ecs.TickRate

func (c *simCommand) Validate() error { return checkOneInput(c.Pilot, c.Replay) }

func checkOneInput(pilot, replay string) error {
	if pilot != "" && replay != "" {
		return errors.New("--pilot and --replay both give the player's input; choose one")
	}
	return nil
}

func (c *simCommand) checkOutputs(out *cli.Streams) error {
	return session.Setup{Replay: c.Replay}.CheckOutputs(out, c.Save, c.Record, cli.WAV.At(c.WAV))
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
	run, err := session.Open(setup, out)
	if err != nil {
		return err
	}
	defer run.Close()
	if err := c.checkOutputs(out); err != nil { // now against what the level has read
		return err
	}

	ticks := run.ReplayLeft()
	input, finished := func() ecs.Input { return ecs.Input{} }, func() bool { return false }
	if c.Pilot != "" {
		pilot, err := run.Scripts().Pilot(c.Pilot)
		if err != nil {
			return err
		}
		defer pilot.Close()
		input = pilot.Input
		if c.Ticks == nil {
			ticks, finished = maxPilotTicks, pilot.Finished
		}
	}
	if c.Ticks != nil {
		ticks = int64(*c.Ticks)
	}
	recorder, err := c.startRecording(run.Game, ticks)
	if err != nil {
		return err
	}
	defer recorder.discard()
	first, tracer := run.World.Tick(), c.startTrace(run.Game, out)
	for tick := int64(0); tick < ticks && ecs.OutcomeOf(run.World) == ecs.Playing && !finished(); tick++ {
		run.Step(input())
		recorder.tick()
		tracer.tick()
		if tick%ecs.TickRate == 0 && tracer == nil {
			progress("Simulating", float64(tick)/float64(ticks))
		}
	}
	finishProgress()

	if err := errors.Join(run.Write(c.Save, c.Record), recorder.finish(out), tracer.finish()); err != nil {
		return err
	}
	report, err := reportOn(run.Game)
	if err != nil {
		return err
	}
	report.Profile = profileOf(run.Game, run.World.Tick()-first)
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}
