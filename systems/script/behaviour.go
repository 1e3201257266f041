package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// media are the words for each [asset.Medium].
var media = []string{asset.Walks: "walk", asset.Flies: "fly", asset.Swims: "swim"}

func declareBehaviour(c *call) int { return c.addBehaviour(false) }

func declareWrapper(c *call) int { return c.addBehaviour(true) }

func (c *call) addBehaviour(wraps bool) int {
	fields := c.options("name", "species", "moves", "score", "enter", "update", "exit", "interval")
	short := strings.ToLower(fields.text("name", ""))
	b := newCallback(behaviourKind, c.fullName(short), fields.function("score"))
	switch {
	case wraps && strings.HasPrefix(b.name, c.id+":"):
		c.fail(`name must be that of an earlier mod's behaviour, such as "base:attack"`)
	case !wraps && (short == "" || b.function == lua.LNil):
		c.fail("a behaviour needs a name and a score function")
	}
	b.enter, b.update, b.exit, b.wraps = fields.function("enter"), fields.function("update"), fields.function("exit"), wraps
	usual := 0.0
	if others := c.behavioursNamed(b.name); wraps && len(others) > 0 {
		usual = float64(others[len(others)-1].interval) * ecs.TickSeconds
	}
	b.interval = ticksOf(fields.number("interval", usual))
	for _, name := range fields.texts("moves") {
		medium := slices.Index(media, name)
		if medium < 0 {
			c.fail("moves must be one or more of %s, not %q", strings.Join(media, ", "), name)
		}
		b.moves = append(b.moves, asset.Medium(medium))
	}
	for _, name := range fields.texts("species") {
		b.species = append(b.species, c.speciesName(name))
	}
	if slices.ContainsFunc(c.callbacks, b.duplicates) {
		c.fail("the behaviour %q is declared twice", b.name)
	}
	if !strings.HasPrefix(b.name, c.id+":") && len(c.behavioursNamed(b.name)) == 0 {
		if c.isOfMissingDependency(b.name) {
			return 0
		}
		c.fail("there is no behaviour %q to replace or wrap%s", b.name, tomlfile.Suggest(b.name, c.behaviourNames()))
	}
	c.declare(b)
	return 0
}

// duplicates reports whether a behaviour has the name of an earlier one of its mod, without being for species or a way of moving of its own.
func (c *callback) duplicates(earlier *callback) bool {
	shared := slices.ContainsFunc(c.species, func(name string) bool { return slices.Contains(earlier.species, name) })
	apart := c.moves != nil && earlier.moves != nil && !slices.ContainsFunc(c.moves, func(m asset.Medium) bool { return slices.Contains(earlier.moves, m) })
	return !apart && earlier.kind == behaviourKind && earlier.name == c.name && (c.species == nil || shared)
}

// fullName adds the program's id to a name that has no mod's.
func (p *program) fullName(name string) string {
	name = strings.ToLower(name)
	if !strings.Contains(name, ":") {
		return p.id + ":" + name
	}
	return name
}

// behavioursNamed lists those with a name that the programs before this one have declared.
func (p *program) behavioursNamed(name string) (found []*callback) {
	for _, other := range p.programs {
		if other.id == p.id {
			break
		}
		for _, c := range other.callbacks {
			if c.kind == behaviourKind && c.name == name {
				found = append(found, c)
			}
		}
	}
	return found
}

// isOfMissingDependency reports whether a mod:name belongs to an optional dependency that is not loaded.
func (p *program) isOfMissingDependency(name string) bool {
	id, _, _ := strings.Cut(name, ":")
	own := p.modByID(p.mod)
	return own != nil && own.Dependency(id) != nil && p.modByID(id) == nil
}

// knownBehaviour fails on a name that no behaviour has, unless its mod is one that may be missing, or has failed to load.
func (c *call) knownBehaviour(name string) string {
	id, _, _ := strings.Cut(name, ":")
	if owner := c.programByID(id); c.byName[name] == nil && !c.loading && !c.isOfMissingDependency(name) && (owner == nil || !owner.abandoned) {
		names := c.behaviourNames()
		c.charge(len(names) * len(name))
		c.fail("there is no behaviour %q%s", name, store.SuggestName(name, names))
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

// gather lists the behaviours and controls of all programs.
func (h *Host) gather() {
	h.behaviours, h.byName, h.controls = nil, map[string][]*callback{}, nil
	for _, p := range h.programs {
		for _, c := range p.callbacks {
			if c.kind == behaviourKind {
				h.behaviours, h.byName[c.name] = append(h.behaviours, c), append(h.byName[c.name], c)
			} else if c.kind == controlKind && !slices.ContainsFunc(h.controls, func(other Control) bool { return other.Name == c.name }) {
				h.controls = append(h.controls, Control{c.name, c.label, c.keys})
			}
		}
	}
}
