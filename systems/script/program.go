package script

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// loadFuel is the budget of a file's top level, in instructions.
	loadFuel = 5 * sandbox.CallFuel
	// tickFuel, plus creatureFuel for each creature, is what all of a program's calls may use in one tick.
	tickFuel, creatureFuel = 3 * sandbox.CallFuel, 10_000
)

// role says what a program is for, and so what it may do.
type role uint8

const (
	modRole role = iota
	pilotRole
	testRole
)

// program is one Lua state and all that it has registered.
type program struct {
	*Host
	origin
	role    role
	box     *sandbox.State
	loading bool
	// rng serves math.random where that must not disturb the world's generator: in a top level, and in pilots.
	rng *rand.Rand

	storage  *lua.LTable
	memories map[ecs.ID]*lua.LTable
	minds    map[*asset.Species]*lua.LTable
	modules  map[string]lua.LValue
	// requiring is the mod whose file is running its top level.
	requiring string
	files     []sourceFile
	// homeFile caches the result of home.
	homeFile store.File
	// loadedDigest is that of the files that loading read.
	loadedDigest []byte

	events        []event
	handlers      map[string][]*callback // by event
	timerHandlers map[string]*callback   // by the name that timers use
	own           []*behaviour
	callbacks     []*callback
	clock         clock
	// stopped holds the error of each callback that has failed, by its key.
	stopped map[string]string
	// spent is the fuel used in this tick, and posted the messages sent and things spawned.
	spent, posted int

	pilot     *Pilot
	scenarios []scenario
}

// callback is a function that the game calls, or the several of one behaviour, which stop together.
type callback struct {
	// key tells it from the program's others, across a save.
	key      string
	function lua.LValue
	stopped  bool
	cost     Cost
}

func (h *Host) newProgram(from origin, as role) *program {
	p := &program{
		Host: h, origin: from, role: as, requiring: from.mod, events: eventsWith(h.declared),
		memories: map[ecs.ID]*lua.LTable{}, minds: map[*asset.Species]*lua.LTable{}, modules: map[string]lua.LValue{},
		handlers: map[string][]*callback{}, timerHandlers: map[string]*callback{}, stopped: map[string]string{},
	}
	var seed uint64
	if h.world != nil {
		seed = h.world.Seed()
	}
	p.rng = rand.New(rand.NewPCG(seed, uint64(len(from.id))))
	p.box = sandbox.New(sandbox.Host{Print: h.say, Rand: p.chance, Held: p.held})
	p.storage = p.box.NewTable()
	p.bind()
	return p
}

func (p *program) chance() *rand.Rand {
	if p.loading || p.role != modRole {
		return p.rng
	}
	return p.world.Rand
}

// load runs the program's first file.
func (p *program) load() error {
	defer func() { p.loading, p.loadedDigest = false, p.digest() }()
	chunk, err := p.compile(p.entry)
	if chunk == nil {
		return err
	}
	p.loading = true
	if _, _, err = p.box.Call(loadFuel, p.box.Load(chunk)); err == nil && p.box.Hoarding() {
		err = fmt.Errorf("%s:1: %w", p.entry.name, sandbox.ErrMemory)
	}
	return err
}

func (p *program) blame(err error) string { return p.title + ": " + err.Error() }

// wholeProgram is the key under which a program that was abandoned keeps its error.
const wholeProgram = "*"

// abandon stops all of a program.
func (p *program) abandon(err error) {
	p.stopped[wholeProgram] = p.blame(err)
	p.report(p.stopped[wholeProgram])
	p.stopAll()
}

func (p *program) stopAll() {
	for _, c := range p.callbacks {
		c.stopped = true
	}
	p.clock = clock{}
}

func (p *program) newCallback(key string, function lua.LValue) *callback {
	c := &callback{key: key, function: function}
	p.callbacks = append(p.callbacks, c)
	return c
}

func (p *program) beginTick() { p.spent, p.posted = 0, 0 }

// invoke calls a function for a callback and returns its first result. An error stops the callback for good.
func (p *program) invoke(c *callback, function lua.LValue, arguments ...lua.LValue) lua.LValue {
	if c.stopped || function == lua.LNil {
		return lua.LNil
	}
	began := time.Now()
	results, used, err := p.box.Call(sandbox.CallFuel, function, arguments...)
	c.cost.Time += time.Since(began)
	c.cost.Instructions += used
	if p.spent += used; err == nil && p.spent > tickFuel+creatureFuel*ecs.AIStates.Len(p.world) {
		err = fmt.Errorf("%s: the mod's scripts together ran for too long in one tick", sandbox.Place(function))
	}
	if p.box.Hoarding() {
		p.release(fmt.Errorf("%s: %w: it keeps over %d MB, so all of it is stopped",
			sandbox.Place(function), sandbox.ErrMemory, sandbox.MaxMemory>>20), err)
		return lua.LNil
	}
	if err != nil {
		p.stop(c, err)
	}
	if len(results) == 0 || err != nil {
		return lua.LNil
	}
	return results[0]
}

func (p *program) stop(c *callback, err error) {
	if !errors.Is(err, errGameOver) {
		c.stopped, p.spent, p.stopped[c.key] = true, 0, p.blame(err)
		p.report(p.stopped[c.key])
	}
}

// release abandons a program that hoards, and lets go of all that it holds. The error of its last call, if any, is the one told.
func (p *program) release(hoarding, failure error) {
	if failure != nil {
		hoarding = failure
	}
	p.abandon(hoarding)
	for _, c := range p.callbacks {
		c.function = lua.LNil
	}
	for _, b := range p.own {
		b.enter, b.update, b.exit = lua.LNil, lua.LNil, lua.LNil
	}
	clear(p.memories)
	clear(p.minds)
	clear(p.modules)
	p.box = sandbox.New(sandbox.Host{Print: p.say, Rand: p.chance, Held: p.held})
	p.storage = p.box.NewTable()
	p.bind()
}

// held yields the values that the host keeps for the program.
func (p *program) held(yield func(lua.LValue) bool) {
	values := slices.AppendSeq([]lua.LValue{p.storage}, maps.Values(p.modules))
	for _, t := range p.memories {
		values = append(values, t)
	}
	for _, t := range p.minds {
		values = append(values, t)
	}
	for _, c := range p.callbacks {
		values = append(values, c.function)
	}
	for _, b := range p.own {
		values = append(values, b.enter, b.update, b.exit)
	}
	slices.Values(values)(yield)
}

func (p *program) forgetTheRemoved() {
	maps.DeleteFunc(p.memories, func(id ecs.ID, _ *lua.LTable) bool { return !p.world.Exists(id) })
}

// handle returns the Lua value for an entity, or nil for none.
func (p *program) handle(id ecs.ID) lua.LValue {
	if id == ecs.None {
		return lua.LNil
	}
	return p.box.Wrap(sandbox.Handle(id))
}

func (p *program) memory(id ecs.ID) *lua.LTable {
	t := p.memories[id]
	if t == nil {
		t = p.box.NewTable()
		p.memories[id] = t
	}
	return t
}
