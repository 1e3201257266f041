package script

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

// loadFuel is the budget of a file's top level, in instructions.
const loadFuel = 5 * sandbox.CallFuel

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
	minds    mindTables
	modules  map[string]lua.LValue
	// requiring is the mod whose file is running its top level.
	requiring string
	// files are those that it has read, in order, and chunks all that it has compiled, by key.
	files  []sourceFile
	chunks map[string]*sandbox.Chunk
	// homeFile caches the result of home.
	homeFile store.File
	// rejected are the files as the last reload that failed read them.
	rejected []sourceFile
	// initial is what the top level set up, before any play, and loadedAt the tick in which it ran.
	initial  initialState
	loadedAt int64

	events        []event
	callbacks     []*callback
	handlers      map[string][]*callback // by event
	timerHandlers map[string]*callback
	exports       map[string]*callback
	clock         clock
	// setup lists the calls that its top level has made to other mods, and setupBytes is their size.
	setup      []exportCall
	setupBytes int
	// serving is set while one of its exports runs.
	serving bool
	// hidden holds the built-in functions that are in no table, by name.
	hidden map[string]lua.LValue
	screen []screenItem
	// textures caches its pictures, by the names that it gave them.
	textures map[string]*asset.Texture

	// abandoned is set once all of the program has been stopped.
	abandoned bool
	// awaitsStart is set until it has had the start event, and awaitsLoad from the loading of a save until the load event.
	awaitsStart, awaitsLoad bool
	// dataVersion is the version of the mod that its data is from. After a load, it is the saved one until the load event.
	dataVersion string
	// spent and wasted are the fuel that calls which succeeded and failed have used in this tick. Posted counts the events sent.
	spent, wasted, posted int

	pilot     *Pilot
	scenarios []scenario
}

func (h *Host) newProgram(from origin, as role) *program {
	p := &program{
		Host: h, origin: from, role: as, requiring: from.mod, events: eventsWith(h.declared), awaitsStart: true, dataVersion: from.version,
		chunks: map[string]*sandbox.Chunk{}, handlers: map[string][]*callback{}, timerHandlers: map[string]*callback{},
	}
	var seed uint64
	if h.world != nil {
		seed, p.loadedAt = h.world.Seed(), h.world.Tick()
	}
	p.rng = rand.New(rand.NewPCG(seed, uint64(len(from.id))))
	p.resetState()
	return p
}

// resetState gives the program an empty Lua state with the API.
func (p *program) resetState() {
	p.box = sandbox.New(sandbox.Host{Print: p.say, Rand: p.generator, Held: p.held})
	p.storage, p.memories, p.minds, p.modules = p.box.NewTable(), map[ecs.ID]*lua.LTable{}, mindTables{}, map[string]lua.LValue{}
	p.bind()
}

func (p *program) generator() *rand.Rand {
	if p.loading || p.settingUp || p.role != modRole {
		return p.rng
	}
	return p.world.Rand
}

// load runs the top level of the program's first file.
func (p *program) load() error {
	chunk, err := p.compile(p.entry)
	if chunk == nil {
		return err
	}
	p.loading = true
	_, _, err = p.box.Call(loadFuel, p.box.Load(chunk))
	p.loading = false
	if err == nil && p.box.Hoarding() {
		err = fmt.Errorf("%s:1: %w", p.entry.name, sandbox.ErrMemory)
	}
	if err == nil && p.role == modRole {
		p.noteInitialState()
	}
	return err
}

// idle reports whether the program has no code to run: it has no file, or has been abandoned.
func (p *program) idle() bool { return p.abandoned || p.chunks[p.entry.key] == nil }

// held yields the values that the host keeps for the program.
func (p *program) held(yield func(lua.LValue) bool) {
	values := slices.AppendSeq(p.callbackFunctions(), maps.Values(p.modules))
	values = append(values, p.storage)
	for id, t := range p.memories {
		if p.world.Exists(id) {
			values = append(values, t)
		}
	}
	for _, t := range p.minds.byContent {
		values = append(values, t)
	}
	slices.Values(values)(yield)
}

// functionsPerCallback is how many values each callback has in callbackFunctions.
const functionsPerCallback = 4

func (p *program) callbackFunctions() (functions []lua.LValue) {
	for _, c := range p.callbacks {
		functions = append(functions, c.function, c.enter, c.update, c.exit)
	}
	return functions
}

// forgetRemoved drops what the program keeps for entities that are gone.
func (p *program) forgetRemoved() {
	maps.DeleteFunc(p.memories, func(id ecs.ID, _ *lua.LTable) bool { return !p.world.Exists(id) })
	maps.DeleteFunc(p.minds.byEntity, func(id ecs.ID, _ mindTable) bool { return !p.world.Exists(id) })
	for _, c := range p.callbacks {
		maps.DeleteFunc(c.stoppedFor, func(id ecs.ID, _ bool) bool { return !p.world.Exists(id) })
	}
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
