package commands

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

// simTrace writes the lines of --trace. It is nil without that flag.
type simTrace struct {
	tracer *script.Tracer
	out    *cli.Streams
}

func (c *simCommand) startTrace(game *systems.Game, out *cli.Streams) *simTrace {
	if c.Trace == "" {
		return nil
	}
	return &simTrace{game.Scripts().Trace(c.Trace), out}
}

func (t *simTrace) tick() {
	if t == nil {
		return
	}
	for _, line := range t.tracer.Lines() {
		fmt.Fprintln(t.out.Log, line)
	}
}

func (t *simTrace) finish() error {
	if t != nil && t.tracer.Err() != nil {
		return fmt.Errorf("--trace: %w", t.tracer.Err())
	}
	return nil
}

// profileReport holds the mean costs of a tick, dearest first. The scripts' time is also in that of the system "scripts".
type profileReport struct {
	Systems []costReport `json:"systems"`
	Scripts []costReport `json:"scripts"`
}

type costReport struct {
	Name         string  `json:"name"`
	Milliseconds float64 `json:"ms"`
	Instructions float64 `json:"instructions,omitempty"`
}

// profileOf returns nil for a game that was not profiled.
func profileOf(game *systems.Game, ticks int64) *profileReport {
	if game.Options().Profile == nil {
		return nil
	}
	report, count := &profileReport{Systems: []costReport{}, Scripts: []costReport{}}, float64(max(1, ticks))
	mean := func(total time.Duration) float64 { return 1000 * total.Seconds() / count }
	for name, total := range game.Options().Profile {
		report.Systems = append(report.Systems, costReport{Name: name, Milliseconds: mean(total)})
	}
	slices.SortFunc(report.Systems, func(a, b costReport) int { return cmp.Compare(b.Milliseconds, a.Milliseconds) })
	for _, cost := range game.Scripts().TakeCosts() {
		if cost.Instructions > 0 {
			report.Scripts = append(report.Scripts, costReport{cost.Name, mean(cost.Time), float64(cost.Instructions) / count})
		}
	}
	return report
}

func (r *profileReport) print(out *cli.Streams) {
	const minShown = 0.0005 // milliseconds
	if r == nil {
		return
	}
	out.Printf("\n%-32s %8s\n", "system, each tick", "ms")
	for _, cost := range r.Systems {
		if cost.Milliseconds >= minShown {
			out.Printf("%-32s %8.3f\n", cost.Name, cost.Milliseconds)
		}
	}
	out.Printf("\n%-32s %8s %13s\n", "script, each tick", "ms", "instructions")
	for _, cost := range r.Scripts {
		out.Printf("%-32s %8.3f %13.1f\n", cost.Name, cost.Milliseconds, cost.Instructions)
	}
}
