package main

import (
	"errors"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
)

type simCommand struct {
	Level string `arg:"" help:"A .scn, .grf or level .toml, a folder that holds one level, or a name such as base:valley."`
	session.Flags
	Ticks  *cli.Count `placeholder:"N" help:"Run this many more ticks, at 60 to the second (default 0, or the rest of the replay)."`
	Load   string     `placeholder:"FILE" help:"Start from this saved game."`
	Save   string     `placeholder:"FILE" help:"Save the game here at the end."`
	Replay string     `placeholder:"FILE" help:"Take the player's input from this replay."`
	Record string     `placeholder:"FILE" help:"Write the player's input here as a replay."`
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
	cycad sim base:valley --replay walk.replay --wav walk.wav`
}

func (c *simCommand) Run(out *cli.Streams) error {
	if err := (session.Setup{Load: c.Load, Replay: c.Replay}).CheckOutputs(c.Save, c.Record, c.WAV); err != nil {
		return err
	}
	progress, finishProgress := out.Progress()
	defer finishProgress()
	run, err := session.Open(session.Setup{
		Level: c.Level, Flags: c.Flags, Load: c.Load, Replay: c.Replay, Record: c.Record != "", Progress: progress,
	}, out)
	if err != nil {
		return err
	}
	defer run.Close()

	ticks := run.ReplayLeft()
	if c.Ticks != nil {
		ticks = int64(*c.Ticks)
	}
	tape, err := c.startTape(run.Game, ticks)
	if err != nil {
		return err
	}
	defer tape.discard()
	for tick := int64(0); tick < ticks && ecs.OutcomeOf(run.World) == ecs.Playing; tick++ {
		run.Step(ecs.Input{})
		tape.tick()
		if tick%ecs.TickRate == 0 {
			progress("Simulating", float64(tick)/float64(ticks))
		}
	}
	finishProgress()

	if err := errors.Join(run.Write(c.Save, c.Record), tape.finish()); err != nil {
		return err
	}
	report, err := reportOn(run.Game)
	if err != nil {
		return err
	}
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}
