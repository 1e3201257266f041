package script

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// savedProgram is all that lasts of a program.
type savedProgram struct {
	// Data is a list of cycad.storage and a table of each thing's memory, frozen together so that they may share tables.
	Data  sandbox.Data `cbor:"Data"`
	Clock clock        `cbor:"Clock"`
	// Stopped lists the keys of the callbacks that have failed. They stay stopped for as long as the
	// code is that of Digest. Their errors are not saved, as those hold the paths of one machine.
	Stopped []string `cbor:"Stopped"`
	Digest  []byte   `cbor:"Digest"`
}

func (h *Host) save() (map[string]savedProgram, error) {
	saved := map[string]savedProgram{}
	for _, p := range h.programs {
		saved[p.id] = p.save()
	}
	return saved, nil
}

func (p *program) save() savedProgram {
	memories := p.box.NewTable()
	for id, memory := range p.memories {
		if key, _ := memory.Next(lua.LNil); key != lua.LNil && p.world.Exists(id) {
			memories.RawSet(p.handle(id), memory)
		}
	}
	data, err := sandbox.Freeze(p.bundle(memories))
	if err != nil {
		p.report(p.blame(err))
	}
	saved := savedProgram{Data: data, Clock: p.clock, Stopped: slices.Sorted(maps.Keys(p.stopped))}
	if len(saved.Stopped) > 0 {
		saved.Digest = p.loadedDigest
	}
	return saved
}

func (p *program) bundle(memories *lua.LTable) *lua.LTable {
	bundle := p.box.NewTable()
	bundle.Append(p.storage)
	bundle.Append(memories)
	return bundle
}

// refill puts saved data into the program's storage and memories. With merge, what the data lacks is kept.
func (p *program) refill(data sandbox.Data, merge bool) {
	memories := p.box.NewTable()
	p.box.Restore(p.bundle(memories), data, merge)
	clear(p.memories)
	memories.ForEach(func(key, value lua.LValue) {
		id, isThing := sandbox.Unwrap(key)
		if memory, isTable := value.(*lua.LTable); isThing && isTable {
			p.memories[ecs.ID(id)] = memory
		}
	})
}

func (h *Host) restore(saved map[string]savedProgram) error {
	if !h.fresh {
		h.loadAll() // so that nothing lingers in globals from the game being left
	}
	for _, p := range h.programs {
		was, known := saved[p.id]
		if !known {
			continue
		}
		p.refill(was.Data, false)
		p.clock = was.Clock
		if bytes.Equal(was.Digest, p.loadedDigest) {
			p.stopAgain(was.Stopped)
		}
	}
	return nil
}

// stopAgain stops what had failed before a save.
func (p *program) stopAgain(keys []string) {
	for _, key := range keys {
		if _, known := p.stopped[key]; known {
			continue
		}
		what := key
		if key == wholeProgram {
			what = "all of it"
			p.stopAll()
		} else if i := slices.IndexFunc(p.callbacks, func(c *callback) bool { return c.key == key }); i >= 0 {
			p.callbacks[i].stopped = true
			what = sandbox.Place(p.callbacks[i].function) + ": " + key
		}
		p.stopped[key] = p.title + ": " + what + " was stopped by an error before the game was saved"
		p.report(p.stopped[key])
	}
}

// Reload loads again each script whose files have changed, keeping its storage, memories and timers.
// If the new code does not load, the old runs on. It returns a line to show for each. Call it between ticks.
func (h *Host) Reload() (outcomes []string) {
	for i, old := range h.programs {
		if !old.edited() {
			continue
		}
		saved, p := old.save(), h.newProgram(old.origin, modRole)
		h.errors = slices.DeleteFunc(h.errors, old.owns)
		p.refill(saved.Data, false)
		if err := p.load(); err != nil {
			old.files = slices.Concat(p.files, slices.DeleteFunc(old.files, p.hasRead))
			h.report(p.blame(err))
			outcomes = append(outcomes, "The old code runs on. "+p.blame(err))
			continue
		}
		p.refill(saved.Data, true)
		if _, failed := old.stopped[wholeProgram]; !failed {
			p.clock.carryOver(saved.Clock)
		}
		h.programs[i] = p
		h.gatherBehaviours()
		outcomes = append(outcomes, "Reloaded "+p.title)
		h.say(outcomes[len(outcomes)-1])
	}
	return outcomes
}

func (p *program) owns(message string) bool {
	return strings.HasPrefix(message, p.title+":")
}

func (p *program) hasRead(file sourceFile) bool {
	return slices.ContainsFunc(p.files, func(f sourceFile) bool { return f.name == file.name })
}
