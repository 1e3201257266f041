package script

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// maxTimers bounds a program's waiting timers, and maxCargo the bytes that a timer or message carries.
const maxTimers, maxCargo = 4096, 8 << 10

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

// carryOver takes on the timers of an earlier version of the program. Of those that loading has just
// set, it keeps the repeating ones, in place of their forerunners; the others would happen twice.
func (c *clock) carryOver(old clock) {
	repeats := func(t timer) bool { return t.Standing && t.Period > 0 }
	standing := slices.DeleteFunc(c.Timers, func(t timer) bool { return !repeats(t) })
	c.LastID, c.Timers = old.LastID, slices.DeleteFunc(slices.Clone(old.Timers), repeats)
	for _, t := range standing {
		c.LastID++
		t.ID = c.LastID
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
	t := timer{ID: c.clock.LastID, Due: c.world.Tick() + ticks, Handler: handler, Data: c.cargo(), Standing: c.loading}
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

// ring calls the handlers of the timers that are due. Those may set and cancel others.
func (p *program) ring() {
	now := p.world.Tick()
	for {
		i := slices.IndexFunc(p.clock.Timers, func(t timer) bool { return t.Due <= now })
		if i < 0 {
			return
		}
		t := p.clock.Timers[i]
		alarm := p.timerHandlers[t.Handler]
		if p.clock.Timers[i].Due = now + t.Period; t.Period <= 0 || alarm == nil {
			p.clock.Timers = slices.Delete(p.clock.Timers, i, i+1)
		}
		if alarm == nil {
			p.report(p.title + ": " + p.entry.name + ":1: a timer names \"" + t.Handler + "\", which no cycad.timer declares")
			continue
		}
		p.invoke(alarm, alarm.function, p.box.Thaw(t.Data))
	}
}
