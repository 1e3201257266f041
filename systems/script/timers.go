package script

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// maxTimers bounds a program's waiting timers, and maxPayload the bytes that a timer or message carries.
const maxTimers, maxPayload = 4096, 8 << 10

// clock holds a program's timers.
type clock struct {
	LastID int     `cbor:"LastID"`
	Timers []timer `cbor:"Timers"` // in the order in which they were set
}

type timer struct {
	ID int `cbor:"ID"`
	// Due is a tick, and Period the ticks between repeats, or 0.
	Due     int64        `cbor:"Due"`
	Period  int64        `cbor:"Period"`
	Handler string       `cbor:"Handler"`
	Data    sandbox.Data `cbor:"Data"`
	// Standing marks a timer that was set at a file's top level.
	Standing bool `cbor:"Standing"`
}

func ticksOf(seconds float64) int64 { return max(1, int64(math.Round(seconds*ecs.TickRate))) }

// key identifies a timer that a top level has set, across edits.
func (t timer) key() string { return fmt.Sprint(t.Period, " ", t.Handler) }

// delay puts off all timers by some ticks.
func (c *clock) delay(ticks int64) {
	c.Timers = slices.Clone(c.Timers)
	for i := range c.Timers {
		c.Timers[i].Due += ticks
	}
}

// carryOver takes on the timers of an earlier version of the program, whose top level set those with the keys in setBefore.
// Of the timers that the new top level has set, only the new ones start. A repeating one that it no longer sets ends.
func (c *clock) carryOver(old clock, setBefore []string) {
	setNow := map[string]bool{}
	for _, t := range c.Timers {
		setNow[t.key()] = true
	}
	added := slices.DeleteFunc(c.Timers, func(t timer) bool { return slices.Contains(setBefore, t.key()) })
	c.LastID = max(c.LastID, old.LastID)
	c.Timers = slices.DeleteFunc(slices.Clone(old.Timers), func(t timer) bool { return t.Standing && t.Period > 0 && !setNow[t.key()] })
	for _, t := range added {
		if t.ID <= old.LastID {
			c.LastID++
			t.ID = c.LastID
		}
		c.Timers = append(c.Timers, t)
	}
}

func setTimer(c *call, repeat bool) int {
	ticks, handler := ticksOf(c.number()), c.text()
	if c.timerHandlers[handler] == nil && !c.loading {
		c.fail("there is no timer %q: declare it with cycad.timer(%q, function(data) ... end)", handler, handler)
	}
	if len(c.clock.Timers) >= maxTimers {
		c.fail("over %d timers are waiting", maxTimers)
	}
	c.clock.LastID++
	t := timer{ID: c.clock.LastID, Due: c.world.Tick() + ticks, Handler: handler, Data: c.payload(), Standing: c.loading}
	if repeat {
		t.Period = ticks
	}
	c.clock.Timers = append(c.clock.Timers, t)
	return c.numbers(float64(t.ID))
}

func cancelTimer(c *call) int {
	id := int(c.number())
	c.charge(len(c.clock.Timers) / 16)
	c.clock.Timers = slices.DeleteFunc(c.clock.Timers, func(t timer) bool { return t.ID == id })
	return 0
}

// runTimers calls the handlers of the timers that are due. Those may set and cancel others.
func (p *program) runTimers() {
	now := p.world.Tick()
	for {
		i := slices.IndexFunc(p.clock.Timers, func(t timer) bool { return t.Due <= now })
		if i < 0 {
			return
		}
		t := p.clock.Timers[i]
		handler := p.timerHandlers[t.Handler]
		p.clock.Timers[i].Due = now + t.Period
		if t.Period <= 0 || handler == nil {
			p.clock.Timers = slices.Delete(p.clock.Timers, i, i+1)
		}
		if handler == nil {
			p.report(p.title + ": " + p.entry.name + ":1: a timer names \"" + t.Handler + "\", which no cycad.timer declares")
			continue
		}
		p.invoke(handler, scope{}, handler.function, p.box.Thaw(t.Data))
	}
}
