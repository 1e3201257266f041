package script

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
)

// The access rules of a function that a Go program declares.
const (
	// Reads is for a function that changes nothing. Pilots and a file's top level may call it.
	Reads = reads
	// Changes is for a function that changes the world. Handlers, behaviours, tests and the console may call it.
	Changes = changes
)

// Declaration is a Lua function or event that a Go program adds. Make one with [Function] or [Event].
// Any number of games may share it.
type Declaration struct {
	// name is "owner:name".
	name     string
	function *function
	event    *event
	// err is what is wrong with the declaration. [Host.Declare] reports it.
	err error
}

// Call is one call of a declared function.
type Call struct {
	World *ecs.World
	// Mod is the id of the mod that calls, or "level", "pilot" or "console".
	Mod  string
	call *call
}

// Charge counts work against the calling script's limit, in Lua instructions of about 70 ns.
// If the limit is passed, it does not return: charge before doing the work.
func (c Call) Charge(instructions int) { c.call.charge(max(0, instructions)) }

// Nothing is the arguments of a function that takes none, or the result of one that returns none.
type Nothing struct{}

// Function declares a Lua function. Scripts call the name "park:hatch" as park.hatch(...).
//
// A is a struct whose fields are the parameters, in order. R is one result, or a struct of several.
// A field is named by its `key` tag, or else by its Go name in snake case. These types cross:
//
//	bool, string, integers, floats   as themselves; `range:"0,10"` bounds a number, and `unit:"degrees"` is radians in Go
//	ecs.ID                           a thing, or as an argument its name; ecs.None is nil
//	geom.Vec3                        as an argument, a place; as a result, x, y and z
//	*T                               an optional T
//	[]T                              a list, as a result
//
// An error from run becomes a Lua error that names the function.
func Function[A, R any](name string, access Access, doc string, run func(Call, A) (R, error)) Declaration {
	// callFuel is what converting arguments and results costs, in instructions.
	const callFuel = 20
	parameters, err := parametersOf(reflect.TypeFor[A]())
	if err != nil {
		return Declaration{name: name, err: err}
	}
	results, err := resultsOf(reflect.TypeFor[R]())
	_, short, _ := strings.Cut(name, ":")
	return Declaration{name: name, err: err, function: &function{short, signature(parameters), signature(results), access, doc, func(c *call) int {
		c.charge(callFuel)
		if access == Changes {
			c.post()
		}
		var arguments A
		c.readArguments(parameters, reflect.ValueOf(&arguments).Elem())
		result, err := run(Call{World: c.world, Mod: c.id, call: c}, arguments)
		if err != nil {
			c.fail("%v", err)
		}
		values, bytes := c.luaValues(results, reflect.ValueOf(&result).Elem())
		c.box.Charge(c.l, bytes/listSlotBytes, bytes)
		return c.give(values...)
	}}}
}

// Event declares a Lua event, which scripts hear with cycad.on("park:hatched", handler) once for each message
// of source. The handler's arguments are the fields of T, which cross as the results of a [Function] do.
func Event[T any](name, doc string, source *ecs.Event[T]) Declaration {
	arguments, err := resultsOf(reflect.TypeFor[T]())
	return Declaration{name: name, err: err, event: &event{name, signature(arguments), doc, func(p *program, _ pending, emit emitter) {
		for _, message := range source.Read(p.world) {
			values, _ := p.luaValues(arguments, reflect.ValueOf(&message).Elem())
			emit(scope{}, values...)
		}
	}}}
}

var declaredName = regexp.MustCompile(`^[a-z_][a-z0-9_]*:[a-z_][a-z0-9_]*$`)

// reservedOwners are Lua's keywords and the globals that every script has.
var reservedOwners = strings.Fields(`and break do else elseif end false for function goto if in local nil not or repeat return then true until while
	assert collectgarbage debug error getmetatable ipairs math next pairs pcall print rawequal rawget rawset require select setmetatable string table
	tonumber tostring type unpack xpcall cycad pilot test`)

// Declare adds functions and events to the API of this game's scripts. Call it before the world is populated.
func (h *Host) Declare(declarations ...Declaration) error {
	for _, d := range declarations {
		owner, _, _ := strings.Cut(d.name, ":")
		sameName := func(other Declaration) bool { return other.name == d.name && (other.event == nil) == (d.event == nil) }
		switch {
		case d.err != nil:
			return fmt.Errorf("the Lua declaration %q: %w", d.name, d.err)
		case !declaredName.MatchString(d.name):
			return fmt.Errorf(`the Lua declaration %q needs a name such as "park:hatch", of small letters, digits and underscores`, d.name)
		case d.function != nil && slices.Contains(reservedOwners, owner):
			return fmt.Errorf("the Lua function %q would hide Lua's own %q", d.name, owner)
		case slices.ContainsFunc(h.declared, sameName):
			return fmt.Errorf("%q is declared to Lua twice", d.name)
		case h.programs != nil:
			return fmt.Errorf("%q is declared to Lua after the scripts have loaded", d.name)
		}
		h.declared = append(h.declared, d)
	}
	return nil
}

// sectionsWith returns the built-in API, then a section for each owner of declared functions.
func sectionsWith(declared []Declaration) []section {
	all := sections()
	for _, d := range declared {
		if d.function == nil {
			continue
		}
		owner, _, _ := strings.Cut(d.name, ":")
		i := slices.IndexFunc(all, func(s section) bool { return s.owner == owner })
		if i < 0 {
			i, all = len(all), append(all, section{owner: owner, title: "`" + owner + "`"})
		}
		all[i].functions = append(all[i].functions, *d.function)
	}
	return all
}

// eventsWith returns the built-in events with the declared ones, which are delivered just before "tick".
func eventsWith(declared []Declaration) []event {
	var added []event
	for _, d := range declared {
		if d.event != nil {
			added = append(added, *d.event)
		}
	}
	tick := slices.IndexFunc(builtInEvents, func(e event) bool { return e.name == tickEvent })
	return slices.Concat(builtInEvents[:tick], added, builtInEvents[tick:])
}
