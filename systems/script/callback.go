package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// maxCallbacks bounds the handlers, timers and behaviours that one program declares.
const maxCallbacks = 1000

// callbackKind says how a callback was declared. Saves store the text.
type callbackKind string

const (
	handlerKind   callbackKind = "on"
	timerKind     callbackKind = "timer"
	behaviourKind callbackKind = "behaviour"
	exportKind    callbackKind = "export"
	controlKind   callbackKind = "control"
)

// callback is what a script has given the game to call: an event's handler, a timer's, a behaviour or an export.
// A control is declared and saved as one too, and has no function.
type callback struct {
	program *program
	kind    callbackKind
	// name is that of the event, the timer, or the behaviour as mod:name.
	name string
	// key tells it from the program's others.
	key string
	// function is the handler, or a behaviour's score.
	function lua.LValue

	// These are for behaviours. Interval is the ticks between updates, and no species stands for all.
	enter, update, exit lua.LValue
	interval            int64
	species             []string
	// moves, if any, are the ways of getting about that it is for.
	moves []asset.Medium
	// wraps is set if it is called in place of an earlier behaviour, and may call that.
	wraps bool

	// These are for controls.
	label string
	keys  []string

	// stopped is set once an error has stopped it altogether, and stoppedFor holds the single animals for which one has.
	stopped    bool
	stoppedFor map[ecs.ID]bool
	reported   map[string]bool
	cost       Cost
}

func newCallback(kind callbackKind, name string, function lua.LValue) *callback {
	return &callback{kind: kind, name: name, function: function, enter: lua.LNil, update: lua.LNil, exit: lua.LNil, interval: 1}
}

func (c *callback) runsFor(animal ecs.ID) bool { return !c.stopped && !c.stoppedFor[animal] }

// place returns the file and line of its first function.
func (c *callback) place() string {
	functions := []lua.LValue{c.function, c.enter, c.update, c.exit}
	return sandbox.Place(functions[max(0, slices.IndexFunc(functions, func(f lua.LValue) bool { return f != lua.LNil }))])
}

func (c *callback) title() string {
	if c.kind == behaviourKind {
		return "the behaviour " + c.name
	}
	return fmt.Sprintf("the handler of %q", c.name)
}

// register adds a callback to the program.
func (p *program) register(c *callback) {
	c.program, c.key = p, string(c.kind)+" "+c.name
	switch c.kind {
	case handlerKind:
		p.handlers[c.name] = append(p.handlers[c.name], c)
		c.key += fmt.Sprintf(" #%d", len(p.handlers[c.name]))
	case timerKind:
		p.timerHandlers[c.name] = c
	case exportKind:
		put(&p.exports, c.name, c)
	case controlKind:
	case behaviourKind:
		if slices.ContainsFunc(p.callbacks, func(other *callback) bool { return other.key == c.key }) {
			c.key += " for " + strings.Join(c.species, ", ")
			for _, medium := range c.moves {
				c.key += " " + media[int(medium)%len(media)]
			}
		}
	}
	p.callbacks = append(p.callbacks, c)
}

// declare is register for a call of the API.
func (c *call) declare(declared *callback) {
	if len(c.callbacks) >= maxCallbacks {
		c.fail("a mod may declare at most %d handlers, timers, behaviours and exports", maxCallbacks)
	}
	c.register(declared)
}
