package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/mods/sandbox"
)

// initialState is what a program's top level set up. Comparing it with that of edited files
// tells what the edit has added from what play has removed.
type initialState struct {
	// Data is the root of the storage and the memories.
	Data sandbox.Data `cbor:"Data"`
	// Timers identifies each timer that was set, as timer.key does.
	Timers []string `cbor:"Timers,omitempty"`
}

// noteInitialState runs as the top level ends.
func (p *program) noteInitialState() {
	data := p.dataRoot()
	p.initial.Data, _ = sandbox.Freeze(data) // only the keys matter, so functions may be left out
	for _, t := range p.clock.Timers {
		p.initial.Timers = append(p.initial.Timers, t.key())
	}
	p.box.NameValues(p.root(), data, p.modules, p.chunks)
}

// upgrade gives a program that has just run its top level the storage, memories and timers of other code.
func (p *program) upgrade(saved savedProgram) error {
	snapshot, initial := saved.State, saved.Initial
	if snapshot == nil {
		if saved.Data == nil {
			return errDamaged
		}
		snapshot, initial = new(saved.Data.Snapshot()), p.initial // format 1 does not say what its top level set up
	}
	if slices.Contains(saved.Stopped, wholeProgram) {
		initial = initialState{}
	}
	p.screen = saved.Screen
	p.clock.carryOver(saved.Clock, initial.Timers)
	lost, err := p.carry(*snapshot, initial.Data)
	p.reportLosses(lost)
	return err
}

// carry copies the storage and memories from a snapshot of other code, as [sandbox.State.Carry] does.
func (p *program) carry(snapshot sandbox.Snapshot, initial sandbox.Data) ([]sandbox.Loss, error) {
	root := p.dataRoot()
	lost, err := p.box.Carry(root, snapshot, initial)
	if err != nil {
		return nil, err
	}
	return lost, p.takeData(root)
}

// reportLosses names the functions and metatables that an edit has left without a match.
func (p *program) reportLosses(lost []sandbox.Loss) {
	const maxListed = 20
	for _, loss := range lost[:min(len(lost), maxListed)] {
		others := ""
		if loss.Count > 1 {
			others = fmt.Sprintf(" and %d more", loss.Count-1)
		}
		p.lose(fmt.Sprintf("%s has changed, and nothing in it matches %s, so that is gone from %s%s", p.title, loss.What, p.pathOf(loss.Path), others))
	}
	if len(lost) > maxListed {
		p.lose(fmt.Sprintf("%s has changed, and nothing in it matches %d more functions and metatables", p.title, len(lost)-maxListed))
	}
}

func (h *Host) lose(line string) {
	h.losses = append(h.losses, line)
	h.say(line)
}

// Losses returns a line for each function and metatable in scripts' data that changed files could not supply.
func (h *Host) Losses() []string { return slices.Clone(h.losses) }

// pathOf describes the keys that lead from a program's root to a value.
func (p *program) pathOf(keys []lua.LValue) string {
	var path strings.Builder
	if len(keys) > 1 && keys[0] == memoriesRoot {
		path.WriteString(p.box.Show(keys[1], 0, p.nameOf) + ".memory")
		keys = keys[2:]
	} else if len(keys) > 0 {
		path.WriteString("cycad.storage")
		keys = keys[1:]
	}
	for _, key := range keys {
		if name, isString := key.(lua.LString); isString && len(name) <= longestName {
			path.WriteString("." + string(name))
		} else {
			path.WriteString("[" + p.box.Show(key, 0, p.nameOf) + "]")
		}
	}
	return path.String()
}

// Reload loads again each script whose files have changed, keeping its storage, memories and timers.
// If the new code does not load, the old runs on. It returns lines to show. Call it between ticks.
func (h *Host) Reload() (outcomes []string) {
	for i, old := range h.programs {
		if !old.edited() {
			continue
		}
		h.errors = slices.DeleteFunc(h.errors, old.owns)
		known := len(h.losses)
		if err := h.replace(i); err != nil {
			h.report(old.blame(err) + old.traceback(err))
			outcomes = append(outcomes, "The old code runs on. "+old.blame(err))
			continue
		}
		h.say("Reloaded " + old.title)
		outcomes = append(append(outcomes, "Reloaded "+old.title), h.losses[known:]...)
	}
	return outcomes
}

// replace reloads one of the programs. The mods that its top level sets up are reloaded without its calls first, and with them afterwards.
func (h *Host) replace(i int) error {
	old := h.programs[i]
	setup := old.setup
	old.setup = nil
	h.replaceCalled(setup)
	old.setup = setup
	p, err := h.reload(old)
	if err == nil {
		h.programs[i] = p
		h.gather()
	}
	if p != nil {
		h.replaceCalled(slices.Concat(setup, p.setup))
	}
	return err
}

func (h *Host) replaceCalled(setup []exportCall) {
	for i, p := range h.programs {
		if len(callsTo(p.id, setup)) > 0 {
			_ = h.replace(i) // its old code runs on, and the edit that is to blame has been reported
		}
	}
}

// reload returns the program that takes the place of one whose files have changed.
// If its top level fails, it comes with the error.
func (h *Host) reload(old *program) (*program, error) {
	saved, p := old.save(), h.newProgram(old.origin, modRole)
	_, isPaused := h.paused[p.id]
	if !isPaused {
		// The new top level can read the data. Its metatables and functions are matched afterwards.
		if _, err := p.carry(*saved.State, sandbox.Data{}); err != nil {
			return nil, err
		}
	}
	if err := p.load(); err != nil {
		old.rejected = p.files
		return p, err
	}
	h.repeatSetup(p)
	if isPaused || p.idle() {
		p.awaitsLoad = isPaused
		if !isPaused && !old.idle() {
			saved.PausedAt, saved.Setup = new(h.world.Tick()), nil
			put(&h.paused, p.id, saved)
		}
		return h.resume(p, false)
	}
	p.awaitsStart, p.awaitsLoad, p.dataVersion = old.awaitsStart, old.awaitsLoad, old.dataVersion
	p.initial.Data = old.initial.Data // this top level ran on the data of play
	return p, p.upgrade(saved)
}
