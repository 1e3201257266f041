package script

import (
	"errors"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// errGameOver unwinds a pilot whose game has been put away.
var errGameOver = errors.New("the game is over")

// Pilot plays a game through the player's controls, as its script says. The script reads as a list of
// steps, each of which returns when it is done. A pilot lives outside the world: it is not saved, and
// the game has the same hash when its input is replayed without it.
type Pilot struct {
	program *program
	next    func() (ecs.Input, bool)
	stop    func()
	yield   func(ecs.Input) bool
	// controls last until the script changes them, but for turns and presses, which last one tick.
	controls ecs.Input
	// handling is set while the script's event handlers run, which cannot wait.
	handling bool
	finished bool
	err      error
}

// Pilot reads the pilot in a file. Close it when the game is done.
func (h *Host) Pilot(path string) (*Pilot, error) { return h.newPilot(fileAt(path)) }

// PilotFrom is [Host.Pilot] for source that is already at hand. Messages call it name.
func (h *Host) PilotFrom(name string, source []byte) (*Pilot, error) {
	return h.newPilot(fileOf(name, source))
}

func (h *Host) newPilot(file sourceFile) (*Pilot, error) {
	p := h.newProgram(origin{id: "pilot", title: "pilot", entry: file}, pilotRole)
	chunk, err := p.compile(file)
	if err != nil {
		return nil, err
	}
	return p.fly(p.box.Load(chunk)), nil
}

// fly makes a pilot of a function.
func (p *program) fly(main lua.LValue, arguments ...lua.LValue) *Pilot {
	pilot := &Pilot{program: p}
	p.pilot = pilot
	pilot.next, pilot.stop = iter.Pull(func(yield func(ecs.Input) bool) {
		pilot.yield = yield
		_, _, err := p.box.Call(sandbox.CallFuel, main, arguments...)
		if errors.Is(err, errGameOver) {
			return
		}
		pilot.finished = true
		if err != nil {
			pilot.err = err
			p.report(p.blame(err) + p.traceback(err))
			return
		}
		for listening := len(p.callbacks) > 0; listening; {
			listening = pilot.tick()
		}
	})
	return pilot
}

// Input runs the script until it waits for a tick, and returns the input for that. Call it once before each.
func (p *Pilot) Input() ecs.Input {
	input, _ := p.next()
	return input
}

// Finished reports whether the script has come to its end, or failed. Its event handlers may still be steering.
func (p *Pilot) Finished() bool { return p.finished }

// Err returns the error that ended the script, if any. It is also among the host's errors.
func (p *Pilot) Err() error { return p.err }

// Close ends the script.
func (p *Pilot) Close() { p.stop() }

// tick lets one tick pass, and reports whether the game goes on.
func (p *Pilot) tick() bool {
	input, first := p.controls, p.program.world.Tick() == 0
	p.controls.Turn, p.controls.Tilt, p.controls.Pressed = 0, 0, 0
	p.controls.Mods = ecs.ModInput{Held: p.controls.Mods.Held}
	if !p.yield(input) {
		return false
	}
	p.handling = true
	p.program.deliver(pending{first: first, emitted: p.program.state.Emitted, switches: p.program.state.Switches})
	p.handling = false
	return true
}

// wait lets one tick pass in the middle of a step.
func (c *call) wait() {
	if c.pilot.handling {
		c.fail("an event handler cannot wait; use pilot.move, pilot.turn and pilot.press there")
	}
	box := c.box
	if !c.pilot.tick() {
		box.Abort(c.l, errGameOver)
	}
	box.Refuel(sandbox.CallFuel)
	if box != c.box || box.Hoarding() {
		box.Abort(c.l, sandbox.ErrMemory)
	}
}

// during does something before each tick until it reports that it is done, and says whether that was in time.
func (c *call) during(seconds float64, done func() bool) bool {
	for range ticksOf(seconds) {
		if done() {
			return true
		}
		c.wait()
	}
	return done()
}

func (c *call) pause(seconds float64) { c.during(seconds, func() bool { return false }) }
