package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
)

// longestPlay is the most ticks that a pilot may take.
const longestPlay = 3600 * ecs.TickRate

type playCommand struct {
	Level string `arg:"" help:"${level}"`
	session.Flags
	Pilot string     `required:"" placeholder:"FILE" help:"The Lua script that works the player's controls."`
	Every cli.Count  `default:"1" placeholder:"N" help:"Time one second in every N, and draw only that and the second before it (default ${default})."`
	Ticks *cli.Count `placeholder:"N" help:"Stop after this many ticks, at 60 to the second, if the pilot has not finished."`
	Size  cli.Size   `default:"1280x720" placeholder:"WxH" help:"Size of the picture (default ${default})."`
	session.RendererFlags
	NoOverlap  bool   `help:"Never run a tick during drawing, so that every frame's allocations can be counted."`
	CPUProfile string `name:"cpuprofile" placeholder:"FILE" help:"Profile the whole run, with its untimed ticks."`
	JSON       bool   `help:"Print the report as JSON."`
}

func (*playCommand) Help() string {
	return `Each frame is one tick, its sound and one picture, made as the game makes them but without a window or a sound
device. The first second is never timed, nor is the pilot's own thinking.

Examples:

	cycad-bench play base:valley --pilot content/pilots/valley.lua --every 20
	cycad-bench play base:shore --pilot content/pilots/shore.lua --ticks 600 --cpuprofile cpu.prof`
}

func (c *playCommand) Validate() error {
	err := cli.Within("--every", c.Every, 1, longestPlay/ecs.TickRate)
	if c.Ticks != nil {
		err = errors.Join(err, cli.Within("--ticks", *c.Ticks, ecs.TickRate+1, longestPlay))
	}
	return err
}

type playReport struct {
	machine
	Ticks   int64       `json:"ticks"`
	Outcome ecs.Outcome `json:"outcome"`
	// Frames is the number that were timed.
	Frames     int    `json:"frames"`
	Frame      spread `json:"frame"`
	Simulation spread `json:"simulation"`
	Sound      spread `json:"sound"`
	Drawing    spread `json:"drawing"`
	// Overlapped is the number whose tick ran during their drawing. In the rest, Allocations counts those of
	// drawing and mixing, and AllocatingFrames the frames with any.
	Overlapped       int    `json:"overlapped"`
	Allocations      uint64 `json:"allocations"`
	AllocatingFrames int    `json:"allocating_frames"`
}

// spread describes the wall times of one part of the frames.
type spread struct {
	MedianMS float64 `json:"median_ms"`
	P99MS    float64 `json:"p99_ms"`
	WorstMS  float64 `json:"worst_ms"`
	// Share is of all the frames' time. Parts that run at once add up to more than the whole.
	Share float64 `json:"share"`
}

func (c *playCommand) Run(out *cli.Streams) error {
	if err := out.CheckOutputs(cli.Profile.At(c.CPUProfile)); err != nil {
		return err
	}
	run, err := session.Open(session.Setup{Level: c.Level, Flags: c.Flags}, out)
	if err != nil {
		return err
	}
	defer run.Close()
	var costs []frameCost
	if err := profiled(out, c.CPUProfile, func() (err error) { costs, err = c.fly(run, out); return err }); err != nil {
		return err
	}
	report := reportOnFrames(costs)
	report.Ticks, report.Outcome = run.World.Tick(), ecs.OutcomeOf(run.World)
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

// fly lets the pilot play, and returns what each timed frame cost.
func (c *playCommand) fly(run *session.Session, out *cli.Streams) (costs []frameCost, err error) {
	pilot, err := run.Scripts().Pilot(c.Pilot)
	if err != nil {
		return nil, err
	}
	defer pilot.Close()
	ticks := longestPlay
	if c.Ticks != nil {
		ticks = int(*c.Ticks)
	}
	progress, finishProgress := out.Progress()
	defer finishProgress()

	loop := newFrameLoop(run, c.Options(), c.Size, c.NoOverlap)
	for tick := 0; tick < ticks && ecs.OutcomeOf(run.World) == ecs.Playing && !pilot.Finished(); tick++ {
		progress("Playing", float64(tick)/float64(ticks))
		// A second is timed, or warms the renderer for the next, or is not drawn.
		second, every := tick/ecs.TickRate, int(c.Every)
		counts := second > 0 && (second-1)%every == 0
		cost, err := loop.frame(pilot.Input(), counts || second%every == 0)
		if err = errors.Join(err, pilot.Err()); err != nil {
			return nil, err
		}
		if counts {
			costs = append(costs, cost)
		}
	}
	if len(costs) == 0 {
		return nil, fmt.Errorf("%s: the run ended at tick %d, within its first second, which is not timed", c.Pilot, run.World.Tick())
	}
	return costs, nil
}

func reportOnFrames(costs []frameCost) playReport {
	report := playReport{machine: thisMachine(), Frames: len(costs)}
	var whole, simulation, sound, drawing []time.Duration
	var total time.Duration
	for _, cost := range costs {
		whole, drawing = append(whole, cost.whole), append(drawing, cost.drawing)
		simulation, sound = append(simulation, cost.simulation), append(sound, cost.sound)
		total += cost.whole
		if cost.overlapped {
			report.Overlapped++
		}
		report.Allocations += cost.allocations
		if cost.allocations > 0 {
			report.AllocatingFrames++
		}
	}
	report.Frame, report.Drawing = spreadOf(whole, total), spreadOf(drawing, total)
	report.Simulation, report.Sound = spreadOf(simulation, total), spreadOf(sound, total)
	return report
}

// spreadOf sorts some times, and describes them.
func spreadOf(times []time.Duration, total time.Duration) spread {
	slices.Sort(times)
	percentile := func(rank int) float64 { return milliseconds(times[(rank*len(times)+99)/100-1]) }
	var sum time.Duration
	for _, t := range times {
		sum += t
	}
	return spread{MedianMS: percentile(50), P99MS: percentile(99), WorstMS: percentile(100), Share: float64(sum) / float64(max(1, total))}
}

func (r *playReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores\n%d frames timed of %d ticks; the outcome is %s\n\n", r.CPU, r.Cores, r.Frames, r.Ticks, r.Outcome)
	out.Printf("%-12s %10s %10s %10s %7s\n", "", "median ms", "99th ms", "worst ms", "share")
	row := func(name string, s spread) {
		out.Printf("%-12s %10.2f %10.2f %10.2f %6.1f%%\n", name, s.MedianMS, s.P99MS, s.WorstMS, 100*s.Share)
	}
	row("simulation", r.Simulation)
	row("sound", r.Sound)
	row("drawing", r.Drawing)
	row("whole frame", r.Frame)
	out.Printf("\nThe tick ran during the drawing in %d frames.\n", r.Overlapped)
	if rest := r.Frames - r.Overlapped; rest > 0 {
		out.Printf("Drawing and mixing made %d allocations, in %d of the other %d.\n", r.Allocations, r.AllocatingFrames, rest)
	}
}
