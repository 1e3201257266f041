package script

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// savedProgram is all that lasts of a program.
type savedProgram struct {
	// State is the whole Lua state. Its root is a table with the keys below.
	State *sandbox.Snapshot `cbor:"State,omitempty" ecs:"unbounded"`
	// Data stands for State in saves of format 1. It is a list of cycad.storage and a table of each thing's memory.
	Data      *sandbox.Data   `cbor:"Data"`
	Callbacks []savedCallback `cbor:"Callbacks,omitempty"`
	Clock     clock           `cbor:"Clock"`
	Initial   initialState    `cbor:"Initial"`
	// Files are the keys of the files that the program has read, and Digest tells whether they have changed.
	Files  []string `cbor:"Files,omitempty"`
	Digest []byte   `cbor:"Digest"`
	// Stopped lists the keys of the callbacks that have failed, or wholeProgram.
	// Their errors are not saved, as those hold the paths of one machine.
	Stopped     []string     `cbor:"Stopped"`
	Version     string       `cbor:"Version,omitempty"`
	AwaitsStart bool         `cbor:"AwaitsStart,omitempty"`
	Screen      []screenItem `cbor:"Screen,omitempty"`
	// Setup lists the calls that its top level made to other mods.
	Setup []exportCall `cbor:"Setup,omitempty"`
	// PausedAt is the tick at which a game first went on without the program.
	PausedAt *int64 `cbor:"PausedAt,omitempty"`
}

// The keys of a snapshot's root. The first two are as in the list of format 1.
const (
	storageRoot lua.LNumber = iota + 1
	memoriesRoot
	modulesRoot
	mindsRoot
	functionsRoot
)

// wholeProgram stands among the stopped callbacks for a program that was abandoned.
const wholeProgram = "*"

type savedCallback struct {
	Kind       callbackKind   `cbor:"Kind"`
	Name       string         `cbor:"Name"`
	Interval   int64          `cbor:"Interval"`
	Species    []string       `cbor:"Species,omitempty"`
	StoppedFor []ecs.ID       `cbor:"StoppedFor,omitempty"`
	Wraps      bool           `cbor:"Wraps,omitempty"`
	Label      string         `cbor:"Label,omitempty"`
	Keys       []string       `cbor:"Keys,omitempty"`
	Moves      []asset.Medium `cbor:"Moves,omitempty"`
}

func (h *Host) save() (map[string]savedProgram, error) {
	saved := map[string]savedProgram{}
	for _, p := range h.programs {
		if p.abandoned || !p.idle() {
			saved[p.id] = p.save()
		}
	}
	maps.Copy(saved, h.paused)
	return saved, nil
}

func (p *program) save() savedProgram {
	saved := savedProgram{
		State: new(p.box.Snapshot(p.root(), p.chunks)), Clock: p.clock, Initial: p.initial,
		Digest: p.digest(), Version: p.dataVersion, AwaitsStart: p.awaitsStart, Screen: p.screen, Setup: p.setup,
	}
	for _, f := range p.files {
		saved.Files = append(saved.Files, f.key)
	}
	if p.abandoned {
		saved.Stopped = []string{wholeProgram}
	}
	for _, c := range p.callbacks {
		saved.Callbacks = append(saved.Callbacks, savedCallback{c.kind, c.name, c.interval, c.species, slices.Sorted(maps.Keys(c.stoppedFor)), c.wraps, c.label, c.keys, c.moves})
		if c.stopped && !p.abandoned {
			saved.Stopped = append(saved.Stopped, c.key)
		}
	}
	return saved
}

// root returns a table of all that the host holds for the program.
func (p *program) root() *lua.LTable {
	root, modules, minds, functions := p.dataRoot(), p.box.NewTable(), p.box.NewTable(), p.box.NewTable()
	for key, module := range p.modules {
		modules.RawSetString(key, module)
	}
	for key, table := range p.minds.byContent {
		minds.RawSetString(key, table)
	}
	for i, function := range p.callbackFunctions() {
		sandbox.Set(functions, lua.LNumber(i+1), function)
	}
	sandbox.Set(root, modulesRoot, modules)
	sandbox.Set(root, mindsRoot, minds)
	sandbox.Set(root, functionsRoot, functions)
	return root
}

// dataRoot returns the part of the root that outlives an edit: the storage and the memories.
func (p *program) dataRoot() *lua.LTable {
	root, memories := p.box.NewTable(), p.box.NewTable()
	for id, memory := range p.memories {
		if p.world.Exists(id) {
			sandbox.Set(memories, p.handle(id), memory)
		}
	}
	sandbox.Set(root, storageRoot, p.storage)
	sandbox.Set(root, memoriesRoot, memories)
	return root
}

var errDamaged = errors.New("its saved state is damaged")

// takeData is the reverse of dataRoot.
func (p *program) takeData(root *lua.LTable) error {
	storage, hasStorage := sandbox.Get(root, storageRoot).(*lua.LTable)
	memories, hasMemories := sandbox.Get(root, memoriesRoot).(*lua.LTable)
	if !hasStorage || !hasMemories {
		return errDamaged
	}
	p.storage = storage
	clear(p.memories)
	memories.ForEach(func(key, value lua.LValue) {
		id, isThing := sandbox.Unwrap(key)
		if memory, isTable := value.(*lua.LTable); isThing && isTable {
			p.memories[ecs.ID(id)] = memory
		}
	})
	return nil
}

func (h *Host) restore(saved map[string]savedProgram) error {
	if changed := h.restoreOptions(); changed || !h.fresh {
		h.loadAll()
	}
	stale := map[string]bool{}
	for _, p := range h.programs {
		stale[p.id] = h.setUpOtherwise(p.id, saved)
	}
	h.fresh, h.paused = false, maps.Clone(saved)
	for i, p := range h.programs {
		resumed, err := h.resume(p, stale[p.id])
		if err != nil {
			return fmt.Errorf("%s: %w", p.title, err)
		}
		resumed.awaitsLoad = true
		h.programs[i] = resumed
	}
	for id, left := range h.paused {
		if left.PausedAt == nil {
			left.PausedAt, left.Setup = new(h.world.Tick()), nil
			h.paused[id] = left
		}
	}
	h.gather()
	return nil
}

// resume returns the program that goes on from the saved state in h.paused, given one that has just run its top level.
// The state stays there while the mod has no code that loads. A stale one is upgraded even if its files are the same.
func (h *Host) resume(fresh *program, stale bool) (*program, error) {
	now := h.world.Tick()
	fresh.clock.delay(now - fresh.loadedAt)
	saved, known := h.paused[fresh.id]
	if !known {
		fresh.dataVersion = ""
		return fresh, nil
	}
	if saved.PausedAt != nil {
		saved.Clock.delay(now - *saved.PausedAt)
	}
	p, err := fresh, sandbox.ErrStale
	if !stale && (saved.PausedAt == nil || len(fresh.setup) == 0) { // a paused one no longer knows its setup
		p, err = h.restoreExactly(fresh, saved)
	}
	if errors.Is(err, sandbox.ErrStale) {
		if fresh.idle() {
			return fresh, nil
		}
		p, err = fresh, fresh.upgrade(saved)
	}
	if err != nil {
		return nil, err
	}
	delete(h.paused, p.id)
	p.awaitsStart, p.dataVersion = saved.AwaitsStart, saved.Version
	if bytes.Equal(saved.Digest, p.digest()) {
		p.stopAgain(saved.Stopped)
	}
	return p, nil
}

// restoreExactly rebuilds a program as it was saved, without running any of it.
// It gives [sandbox.ErrStale] if the program's files have changed.
func (h *Host) restoreExactly(fresh *program, saved savedProgram) (*program, error) {
	p := h.newProgram(fresh.origin, modRole)
	if saved.State == nil || !p.rereads(saved.Files, saved.Digest) {
		return nil, sandbox.ErrStale
	}
	root, err := p.box.Restore(*saved.State, p.chunk)
	if err != nil {
		return nil, err
	}
	modules, hasModules := sandbox.Get(root, modulesRoot).(*lua.LTable)
	minds, hasMinds := sandbox.Get(root, mindsRoot).(*lua.LTable)
	functions, hasFunctions := sandbox.Get(root, functionsRoot).(*lua.LTable)
	if !hasModules || !hasMinds || !hasFunctions {
		return nil, errDamaged
	}
	modules.ForEach(func(key, module lua.LValue) { p.modules[key.String()] = module })
	minds.ForEach(func(key, value lua.LValue) {
		if table, ok := value.(*lua.LTable); ok {
			put(&p.minds.byContent, key.String(), table)
		}
	})
	p.clock, p.initial, p.screen, p.setup = saved.Clock, saved.Initial, saved.Screen, saved.Setup
	if !slices.Contains(saved.Stopped, wholeProgram) {
		h.errors = slices.DeleteFunc(h.errors, p.owns) // those of the top level, which is not used
	}
	return p, errors.Join(p.takeData(root), p.restoreCallbacks(saved.Callbacks, functions))
}

func (p *program) restoreCallbacks(saved []savedCallback, functions *lua.LTable) error {
	for i, s := range saved {
		if s.Interval < 1 || i >= maxCallbacks {
			return errDamaged
		}
		function := func(n int) lua.LValue { return sandbox.Get(functions, lua.LNumber(i*functionsPerCallback+n)) }
		c := newCallback(s.Kind, s.Name, function(1))
		c.enter, c.update, c.exit, c.interval = function(2), function(3), function(4), s.Interval
		c.species, c.wraps, c.label, c.keys = append(c.species, s.Species...), s.Wraps, s.Label, s.Keys
		c.moves = append(c.moves, s.Moves...)
		for _, id := range s.StoppedFor {
			put(&c.stoppedFor, id, true)
		}
		p.register(c)
		if len(c.stoppedFor) > 0 {
			p.reportStopped(c.place() + ": " + c.title() + ", for some animals,")
		}
	}
	return nil
}

// stopAgain stops what had failed before a save.
func (p *program) stopAgain(keys []string) {
	p.abandoned = slices.Contains(keys, wholeProgram)
	if p.abandoned && !slices.ContainsFunc(p.errors, p.owns) {
		p.reportStopped("all of it")
	}
	for _, c := range p.callbacks {
		c.stopped = p.abandoned || slices.Contains(keys, c.key)
		if c.stopped && !p.abandoned {
			p.reportStopped(c.place() + ": " + c.title())
		}
	}
}

func (p *program) reportStopped(what string) {
	p.report(p.title + ": " + p.withPaths(what) + " was stopped by an error before the game was saved")
}

// SavedWith gives the version that a mod had in the save just loaded. A save of format 1 has that only in its header.
func (h *Host) SavedWith(mod, version string) {
	for _, p := range h.programs {
		if p.mod == mod && p.awaitsLoad && p.dataVersion == "" {
			p.dataVersion = version
		}
	}
}

// Inherit makes scripts' references to things that loading has made anew refer to their heirs, which also get their memories.
func (h *Host) Inherit(heirs map[ecs.ID]ecs.ID) {
	for _, p := range h.programs {
		for old, heir := range heirs {
			p.box.Rebind(sandbox.Handle(old), sandbox.Handle(heir))
			if memory := p.memories[old]; memory != nil {
				p.memories[heir] = memory
			}
		}
	}
}
