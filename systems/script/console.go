package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

const consoleID = "console"

// Cost is what a behaviour, handler or timer has used.
type Cost struct {
	Name         string
	Instructions int
	// Time is by the wall clock, and so has no bearing on the game.
	Time    time.Duration
	Stopped bool
}

// Watch chooses the animal that the console calls self.
func (h *Host) Watch(id ecs.ID) { h.watched = id }

// TakeCosts returns what each script has used since the last call, dearest first.
func (h *Host) TakeCosts() (costs []Cost) {
	for _, p := range h.programs {
		for _, c := range p.callbacks {
			if c.kind == controlKind || c.kind == exportKind { // an export's cost is its caller's
				continue
			}
			name, isBehaviour := strings.CutPrefix(c.key, "behaviour ")
			if !isBehaviour {
				name = p.id + " " + name
			}
			costs = append(costs, Cost{name, c.cost.Instructions, c.cost.Time, c.stopped})
			c.cost = Cost{}
		}
	}
	slices.SortStableFunc(costs, func(a, b Cost) int { return cmp.Compare(b.Instructions, a.Instructions) })
	return costs
}

// Transcript returns the latest lines that scripts and the console have written, oldest first.
func (h *Host) Transcript() []string { return h.transcript }

// Scopes returns the ids that [Host.Execute] takes: that of the console's own state, then each mod's.
func (h *Host) Scopes() []string {
	scopes := []string{consoleID}
	for _, p := range h.programs {
		scopes = append(scopes, p.id)
	}
	return scopes
}

// Execute runs a line that was typed, among the globals of a scope, and writes it and what came of it
// to the transcript. An expression's values are shown. Call it between ticks.
func (h *Host) Execute(scope, line string) {
	const depth = 2
	h.say(scope + "> " + line)
	if h.console == nil {
		h.console = h.newProgram(origin{id: consoleID, title: consoleID}, modRole)
	}
	p := cmp.Or(h.programByID(scope), h.console)
	const prelude = "local self, player = ...; "
	chunk, err := p.chunk(typedPrefix + prelude + "return " + line)
	if err != nil {
		chunk, err = p.chunk(typedPrefix + prelude + line)
	}
	if err != nil {
		h.say(err.Error())
		return
	}
	p.beginTick()
	results, _, err := p.box.Call(sandbox.CallFuel, p.box.Load(chunk), p.present(h.watched), p.present(ecs.PlayerID))
	var shown []string
	for _, result := range results {
		shown = append(shown, p.box.Show(result, depth, h.nameOf))
	}
	switch {
	case p.box.Hoarding():
		p.release(fmt.Errorf("%s:1: %w", consoleID, sandbox.ErrMemory))
	case err != nil:
		h.say(p.withPaths(err.Error() + sandbox.Traceback(err)))
	case len(shown) > 0:
		h.say(strings.Join(shown, ", "))
	}
}
