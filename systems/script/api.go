package script

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// Access says who may call a function, and when.
type Access uint8

const (
	// always is for anyone at any time.
	always Access = iota
	// reads needs a game, and changes nothing in it.
	reads
	// declares is for a file's top level, which runs again after an edit.
	declares
	// changes is not for a file's top level, nor for pilots.
	changes
	// flies is for pilots and tests.
	flies
	// steers is flies for what needs the player's body.
	steers
)

// function declares one function of the API.
type function struct {
	name string
	// parameters and results are typed as LuaLS would have them. The type Place stands for a thing,
	// a thing's name, or two or three numbers.
	parameters, results string
	access              Access
	doc                 string
	run                 func(*call) int
}

// section is a group of functions in the reference.
type section struct {
	// owner is "cycad", "pilot", "test", or thingType for methods.
	owner, title, doc string
	functions         []function
}

const thingType = "Thing"

// field is a property of a thing.
type field struct {
	name, kind, doc string
	get             func(p *program, id ecs.ID) lua.LValue
}

// sections returns the whole API, in the order of the reference.
func sections() []section {
	return []section{
		declaringAPI(), lookingAPI(), changingAPI(), thingAPI(), thingChangingAPI(), conditionAPI(), componentAPI(),
		sensingAPI(), wantingAPI(), movingAPI(), pathAPI(), bodyAPI(), attachAPI(),
		modsAPI(), progressAPI(), controlsAPI(), playerAPI(), screenAPI(), pilotAPI(), pilotStateAPI(), testAPI(),
	}
}

// bind gives the program's state the API.
func (p *program) bind() {
	l := p.box.L
	tables := map[string]*lua.LTable{}
	members := map[string]lua.LValue{}
	for _, s := range sectionsWith(p.declared) {
		if s.owner == "pilot" && p.role == modRole || s.owner == "test" && p.role != testRole {
			continue
		}
		if tables[s.owner] == nil && s.owner != thingType {
			tables[s.owner] = l.NewTable()
			l.SetGlobal(s.owner, tables[s.owner])
		}
		for _, f := range s.functions {
			if bound := p.wrap(s.owner, f); s.owner == thingType {
				members[f.name] = bound
			} else {
				tables[s.owner].RawSetString(f.name, bound)
			}
		}
	}
	l.SetGlobal("require", p.wrap("", function{name: "require", run: require}))
	for owner, t := range tables {
		p.guard(owner, t)
	}
	p.bindThings(members)
	p.hidden = map[string]lua.LValue{
		callExportName: p.wrap("cycad", function{name: "import", run: callExport}),
		findExportName: p.wrap("cycad", function{name: "import", run: findExport}),
		innerName:      p.wrap("", function{name: "inner", run: callInner}),
	}
	named := maps.Clone(members)
	maps.Copy(named, p.hidden)
	p.box.Seal(named)
}

// These are the names, in saves, of the functions that scripts are handed and cannot look up.
const callExportName, findExportName, innerName = "(call export)", "(find export)", "(inner)"

// guard makes a table of the API explain a mistyped name, and gives cycad its fields.
func (p *program) guard(owner string, t *lua.LTable) {
	l := p.box.L
	meta := l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
		"__index": func(l *lua.LState) int {
			name := p.box.Describe(l.Get(2))
			switch owner + "." + name {
			case "cycad.storage":
				l.Push(p.storage)
			case "cycad.player":
				l.Push(p.present(ecs.PlayerID))
			default:
				var names []string
				for _, key := range sandbox.SortedKeys(t) {
					names = append(names, key.String())
				}
				hint := tomlfile.Suggest(name[:min(len(name), longestName)], append(names, "storage", "player"))
				p.box.Charge(l, len(names)*len(name), 0)
				if hint != "" {
					l.RaiseError("there is no %s.%s%s", owner, name, hint)
				}
				l.Push(lua.LNil)
			}
			return 1
		},
		"__newindex": func(l *lua.LState) int {
			if storage, isTable := l.Get(3).(*lua.LTable); isTable && owner == "cycad" && l.Get(2) == lua.LString("storage") {
				p.storage = storage
				return 0
			}
			l.RaiseError("%s takes no new fields; keep data in cycad.storage, which is a table", owner)
			return 0
		},
	})
	meta.RawSetString("__metatable", lua.LFalse)
	t.Metatable = meta
}

func (p *program) bindThings(methods map[string]lua.LValue) {
	getters := map[string]field{}
	for _, f := range thingFields() {
		getters[f.name] = f
	}
	idOf := func(l *lua.LState) ecs.ID {
		h, _ := sandbox.Unwrap(l.Get(1))
		return ecs.ID(h)
	}
	p.box.L.SetFuncs(p.box.HandleType(), map[string]lua.LGFunction{
		"__index": func(l *lua.LState) int {
			name := l.CheckString(2)
			if method, ok := methods[name]; ok {
				l.Push(method)
			} else if f, ok := getters[name]; ok && p.world != nil {
				l.Push(f.get(p, idOf(l)))
			} else {
				names := slices.AppendSeq(slices.Collect(maps.Keys(methods)), maps.Keys(getters))
				slices.Sort(names)
				name = name[:min(len(name), longestName)]
				p.box.Charge(l, len(names)*len(name), 0)
				l.RaiseError("a thing has no %q%s", name, tomlfile.Suggest(name, names))
			}
			return 1
		},
		"__newindex": func(l *lua.LState) int {
			if memory, isTable := l.Get(3).(*lua.LTable); isTable && l.Get(2) == lua.LString("memory") {
				p.memories[idOf(l)] = memory
				return 0
			}
			l.RaiseError("a thing takes no new fields; use thing.memory.%s", p.box.Describe(l.Get(2)))
			return 0
		},
		"__tostring": func(l *lua.LState) int {
			l.Push(lua.LString(p.nameOf(sandbox.Handle(idOf(l)))))
			return 1
		},
	})
}

// wrap makes a declared function callable, by those who may call it.
func (p *program) wrap(owner string, f function) *lua.LFunction {
	const callFuel = 4
	name := strings.TrimPrefix(owner+"."+f.name, ".")
	if owner == thingType {
		name = "thing:" + f.name
	}
	return p.box.L.NewFunction(func(l *lua.LState) int {
		c := &call{program: p, l: l, name: name, signature: f.parameters}
		c.charge(callFuel)
		if reason := p.refusal(f.access); reason != "" {
			c.fail("%s", reason)
		}
		if f.access == changes {
			p.noteMeddling()
		}
		return f.run(c)
	})
}

// refusal returns why the program may not now do a kind of thing, or nothing if it may.
func (p *program) refusal(a Access) string {
	switch {
	case a == always:
	case p.world == nil || a >= flies && p.loading:
		return "in a test file, call this inside a scenario's run function"
	case a == steers && (p.view() == nil || p.legs() == nil):
		return "this game has no player"
	case a == declares && !p.loading && p.role == modRole:
		return "call this at the top level of a file, so that it happens again after an edit"
	case a == changes && p.role == pilotRole:
		return "a pilot may act only through the player's controls"
	case a == changes && p.filtering:
		return `a handler of "harm" runs in the middle of a blow, so it cannot change the world; do this in cycad.on("hurt", ...)`
	case a == changes && (p.loading || p.settingUp):
		return `a file's top level runs again after each edit, so it cannot change the world; do this in cycad.on("start", ...)`
	}
	return ""
}
