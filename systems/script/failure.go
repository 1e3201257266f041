package script

import (
	"errors"
	"fmt"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// tickFuel, plus creatureFuel for each creature, is what all of a program's calls may use in one tick, in instructions.
// Calls that fail have a tickFuel of their own, so that they cannot starve the others.
const tickFuel, creatureFuel = 3 * sandbox.CallFuel, 10_000

// scope says what an error in a call stops. The zero value stops the callback altogether.
type scope struct {
	// animal, if set, is the only one for which the callback stops.
	animal ecs.ID
	// foreign marks a call with another mod's data. Its error is reported and stops nothing.
	foreign bool
}

func (p *program) beginTick() { p.spent, p.wasted, p.posted = 0, 0, 0 }

// invoke calls one of a callback's functions and returns its first result. After an error it returns nil.
func (p *program) invoke(c *callback, within scope, function lua.LValue, arguments ...lua.LValue) lua.LValue {
	if function == lua.LNil || !c.runsFor(within.animal) {
		return lua.LNil
	}
	began := time.Now()
	results, used, err := p.box.Call(sandbox.CallFuel, function, arguments...)
	c.cost.Time += time.Since(began)
	c.cost.Instructions += used
	p.totalFuel += used
	if p.box.Hoarding() {
		if err == nil {
			err = hoardingError(function)
		}
		p.release(err)
		return lua.LNil
	}
	if err != nil {
		p.wasted += used
		if p.wasted > tickFuel {
			within, p.wasted = scope{}, 0
		}
		p.stop(c, within, err)
		return lua.LNil
	}
	p.spent += used
	if p.spent > tickFuel+creatureFuel*ecs.AIStates.Len(p.world) {
		p.spent = 0
		p.stop(c, scope{}, fmt.Errorf("%s: the mod's scripts together ran for too long in one tick", sandbox.Place(function)))
		return lua.LNil
	}
	if len(results) == 0 {
		return lua.LNil
	}
	return results[0]
}

func hoardingError(function lua.LValue) error {
	return fmt.Errorf("%s: %w: it keeps over %d MB, so all of it is stopped", sandbox.Place(function), sandbox.ErrMemory, sandbox.MaxMemory>>20)
}

// stop reports an error, and stops a callback within a scope until the program's files change.
func (p *program) stop(c *callback, within scope, err error) {
	if errors.Is(err, errGameOver) {
		return
	}
	if !c.reported[err.Error()] && len(c.reported) < maxReports {
		put(&c.reported, err.Error(), true)
		p.report(p.blame(err) + p.context(c, within) + p.traceback(err))
	}
	if within.foreign {
		return
	}
	p.interrupt(c, within.animal)
	if within.animal == ecs.None {
		c.stopped = true
	} else {
		put(&c.stoppedFor, within.animal, true)
	}
}

// maxReports bounds the different errors that are reported for one callback.
const maxReports = 20

// context names the callback and the animal of a failed call, as the error itself may lie in a file that the mod requires.
func (p *program) context(c *callback, within scope) string {
	if within.animal == ecs.None {
		return ""
	}
	return fmt.Sprintf(" (in %s at %s, for %q)", c.title(), p.withPaths(c.place()), p.nameOf(sandbox.Handle(within.animal)))
}

func (p *program) blame(err error) string { return p.title + ": " + p.withPaths(err.Error()) }

func (p *program) traceback(err error) string { return p.withPaths(sandbox.Traceback(err)) }

// owns reports whether an error message is about this program.
func (p *program) owns(message string) bool { return strings.HasPrefix(message, p.title+":") }

// abandon stops all of a program.
func (p *program) abandon(err error) {
	p.report(p.blame(err) + p.traceback(err))
	p.abandoned, p.clock, p.screen = true, clock{}, nil
	for _, c := range p.callbacks {
		p.interrupt(c, ecs.None)
		c.stopped = true
	}
}

// release abandons a program that hoards memory, and lets go of all that it holds.
func (p *program) release(err error) {
	p.abandon(err)
	for _, c := range p.callbacks {
		c.function, c.enter, c.update, c.exit = lua.LNil, lua.LNil, lua.LNil, lua.LNil
	}
	p.resetState()
}
