package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

func declareBehaviour(c *call) int {
	fields := c.options("name", "species", "score", "enter", "update", "exit", "interval")
	short := strings.ToLower(fields.text("name", ""))
	if short == "" || fields.function("score") == lua.LNil {
		c.fail("a behaviour needs a name and a score function")
	}
	b := newCallback(behaviourKind, c.fullName(short), fields.function("score"))
	b.enter, b.update, b.exit = fields.function("enter"), fields.function("update"), fields.function("exit")
	b.interval = ticksOf(fields.number("interval", 0))
	for _, name := range fields.texts("species") {
		b.species = append(b.species, c.speciesName(name))
	}
	if slices.ContainsFunc(c.callbacks, b.duplicates) {
		c.fail("the behaviour %q is declared twice", b.name)
	}
	if !strings.HasPrefix(b.name, c.id+":") && !slices.Contains(c.behaviourNames(), b.name) {
		c.fail("there is no behaviour %q to replace%s", b.name, tomlfile.Suggest(b.name, c.behaviourNames()))
	}
	c.declare(b)
	return 0
}

// duplicates reports whether a behaviour has the name of an earlier one of its mod, without being for species of its own.
func (c *callback) duplicates(earlier *callback) bool {
	shared := slices.ContainsFunc(c.species, func(name string) bool { return slices.Contains(earlier.species, name) })
	return earlier.kind == behaviourKind && earlier.name == c.name && (c.species == nil || shared)
}

// fullName adds the program's id to a name that has no mod's.
func (p *program) fullName(name string) string {
	name = strings.ToLower(name)
	if !strings.Contains(name, ":") {
		return p.id + ":" + name
	}
	return name
}

func (h *Host) behaviourNames() (names []string) {
	for _, p := range h.programs {
		for _, c := range p.callbacks {
			if c.kind == behaviourKind {
				names = append(names, c.name)
			}
		}
	}
	return names
}

// speciesName returns the full name of a species, and fails if a mod that is loaded lacks it.
// A name without a mod may also be that of an animal in an imported level.
func (c *call) speciesName(name string) string {
	catalogue, ok := c.world.Catalogue.(interface{ Species() []string })
	if !ok {
		return name
	}
	known, full := catalogue.Species(), c.assetName(name)
	if slices.Contains(known, full) {
		return full
	}
	if id, _, named := strings.Cut(full, ":"); named && strings.Contains(name, ":") && c.modByID(id) != nil {
		c.fail("there is no species %q%s", name, tomlfile.Suggest(full, known))
	}
	return name
}

func (h *Host) gatherBehaviours() {
	h.behaviours, h.byName = nil, map[string][]*callback{}
	for _, p := range h.programs {
		for _, c := range p.callbacks {
			if c.kind == behaviourKind {
				h.behaviours, h.byName[c.name] = append(h.behaviours, c), append(h.byName[c.name], c)
			}
		}
	}
}

// put stores in a map that may be nil.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
