package script

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// This file carries calls from one program's state to another's.

// maxSetupBytes bounds the arguments of all the calls that one top level makes to other mods.
const maxSetupBytes = 4 << 20

// exportCall is a call of another mod's function.
//
// Those that a top level makes are kept as its setup. They count as part of the other mod's own top level:
// when that runs again they are made again, and when they change it runs again.
type exportCall struct {
	Mod       string         `cbor:"Mod"`
	Name      string         `cbor:"Name"`
	Arguments []sandbox.Data `cbor:"Arguments"`
}

func (e exportCall) equal(other exportCall) bool {
	return e.Mod == other.Mod && e.Name == other.Name && slices.EqualFunc(e.Arguments, other.Arguments, func(a, b sandbox.Data) bool {
		return a.Root == b.Root && slices.EqualFunc(a.Tables, b.Tables, slices.Equal)
	})
}

// callExport is behind every imported function. The mod's id and the function's name come before the arguments.
func callExport(c *call) int {
	const crossingFuel = 40
	request := exportCall{Mod: c.text(), Name: c.text()}
	c.name = request.Mod + "." + request.Name
	target := c.programByID(request.Mod)
	switch {
	case c.role == pilotRole:
		c.fail("a pilot may act only through the player's controls; thing:memory_of reads what a mod knows")
	case c.role == testRole && c.loading:
		c.fail("in a test file, call this inside a scenario's run function")
	case target == nil:
		c.fail("the mod %q is not loaded", request.Mod)
	}
	size := listBytes
	for c.read < c.l.GetTop() {
		data, err := sandbox.Freeze(c.take())
		if err != nil {
			c.fail("argument %d: %v", len(request.Arguments)+1, err)
		}
		c.charge(data.Bytes() / 8)
		request.Arguments, size = append(request.Arguments, data), size+data.Bytes()
	}
	c.charge(crossingFuel)
	if c.loading {
		c.setupBytes += size
		if c.setupBytes > maxSetupBytes {
			c.fail("a top level may pass at most %d MB to other mods", maxSetupBytes>>20)
		}
		c.setup = append(c.setup, request)
	}
	c.noteMeddling()
	results, used, err := target.serve(request, c.box.Fuel(), c.loading)
	if errors.Is(err, sandbox.ErrFuel) {
		c.box.Abort(c.l, fmt.Errorf("%s: %w", c.name, sandbox.ErrFuel))
	}
	c.charge(used)
	if err != nil {
		c.fail("%v", err)
	}
	for _, data := range results {
		c.box.Charge(c.l, data.Bytes()/8, data.Bytes())
		c.l.Push(c.box.Thaw(data))
	}
	return len(results)
}

// serve runs one of the program's exports. For a top level, it may not change the world.
func (p *program) serve(request exportCall, fuel int, forTopLevel bool) (results []sandbox.Data, used int, err error) {
	export := p.exports[request.Name]
	switch {
	case p.abandoned:
		return nil, 0, fmt.Errorf("the mod %q has been stopped by an error", p.id)
	case export == nil:
		return nil, 0, fmt.Errorf("the mod %q exports no %q%s", p.id, request.Name, tomlfile.Suggest(request.Name, slices.Sorted(maps.Keys(p.exports))))
	case p.serving:
		return nil, 0, fmt.Errorf("the mod %q is in the middle of a call already", p.id)
	}
	arguments := make([]lua.LValue, len(request.Arguments))
	for i, data := range request.Arguments {
		arguments[i] = p.box.Thaw(data)
	}
	outer := p.settingUp
	p.serving, p.settingUp = true, outer || forTopLevel
	values, used, err := p.box.Call(fuel, export.function, arguments...)
	p.serving, p.settingUp = false, outer
	for i, value := range values {
		data, wrong := sandbox.Freeze(value)
		if wrong != nil {
			return nil, used, fmt.Errorf("result %d: %w", i+1, wrong)
		}
		results = append(results, data)
	}
	if p.box.Hoarding() {
		err = hoardingError(export.function)
		p.release(err)
	}
	return results, used, err
}

// repeatSetup makes again the calls that other top levels have made to a program, which has just run its own.
func (h *Host) repeatSetup(p *program) {
	for _, caller := range h.programs {
		for _, request := range callsTo(p.id, caller.setup) {
			if _, _, err := p.serve(request, loadFuel, true); err != nil {
				h.report(caller.blame(fmt.Errorf("%s.%s: %w", request.Mod, request.Name, err)))
			}
		}
	}
}

func callsTo(mod string, calls []exportCall) []exportCall {
	return slices.DeleteFunc(slices.Clone(calls), func(call exportCall) bool { return call.Mod != mod })
}

// setUpOtherwise reports whether a mod has been set up by other calls than it was in a save, as their callers have come, gone or changed.
func (h *Host) setUpOtherwise(mod string, saved map[string]savedProgram) bool {
	for id, then := range saved {
		if h.programByID(id) == nil && len(callsTo(mod, then.Setup)) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(h.programs, func(p *program) bool {
		then := saved[p.id]
		return !slices.EqualFunc(callsTo(mod, p.setup), callsTo(mod, then.Setup), exportCall.equal) &&
			(then.PausedAt != nil || !bytes.Equal(p.digest(), then.Digest))
	})
}

// checkCopies reports each file that a program has required from a mod which runs it too, once the two copies differ.
// It looks in the first ticks, and then once a second.
func (h *Host) checkCopies() {
	const period, maxCompared = 64, 5000 // ticks; tables and functions
	if tick := h.world.Tick(); tick%period != 0 && tick&(tick-1) != 0 {
		return
	}
	for _, p := range h.programs {
		for _, key := range slices.Sorted(maps.Keys(p.modules)) {
			id, _, _ := strings.Cut(key, ":")
			owner := h.programByID(id)
			if owner == nil || owner == p || owner.modules[key] == nil || p.box.Alike(p.modules[key], owner.box, owner.modules[key], maxCompared) {
				continue
			}
			h.report(p.blame(fmt.Errorf("%s holds state, and require has made a private copy of it, which now differs from that of the mod %q; "+
				"share it with cycad.export there and cycad.import(%q) here", key, id, id)))
		}
	}
}
