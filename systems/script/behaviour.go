package script

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// behaviour is one thing that an animal may do. Its callback's function is the score.
type behaviour struct {
	*callback
	program             *program
	name                string
	species             []string
	enter, update, exit lua.LValue
	// interval is the ticks between updates.
	interval int64
}

func declareBehaviour(c *call) int {
	fields := c.options("name", "species", "score", "enter", "update", "exit", "interval")
	short := strings.ToLower(fields.text("name", ""))
	if short == "" || fields.function("score") == lua.LNil {
		c.fail("a behaviour needs a name and a score function")
	}
	b := &behaviour{
		program: c.program, name: c.fullName(short), interval: ticksOf(fields.number("interval", 0)),
		enter: fields.function("enter"), update: fields.function("update"), exit: fields.function("exit"),
	}
	if slices.ContainsFunc(c.own, func(other *behaviour) bool { return other.name == b.name }) {
		c.fail("the behaviour %q is declared twice", b.name)
	}
	if !strings.HasPrefix(b.name, c.id+":") && !c.declaredEarlier(b.name) {
		c.fail("there is no behaviour %q to replace%s", b.name, tomlfile.Suggest(b.name, c.behaviourNames()))
	}
	for _, name := range fields.texts("species") {
		b.species = append(b.species, c.speciesName(name))
	}
	b.callback = c.declare("behaviour "+b.name, fields.function("score"))
	c.own = append(c.own, b)
	return 0
}

// fullName adds the program's id to a name that has no mod's.
func (p *program) fullName(name string) string {
	if name = strings.ToLower(name); !strings.Contains(name, ":") {
		return p.id + ":" + name
	}
	return name
}

func (h *Host) behaviourNames() (names []string) {
	for _, p := range h.programs {
		for _, b := range p.own {
			names = append(names, b.name)
		}
	}
	return names
}

func (h *Host) declaredEarlier(name string) bool { return slices.Contains(h.behaviourNames(), name) }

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
	h.behaviours, h.byName = nil, map[string]*behaviour{}
	for _, p := range h.programs {
		for _, b := range p.own {
			if replaced := h.byName[b.name]; replaced != nil && b.stopped {
				continue
			} else if replaced != nil {
				h.behaviours = slices.DeleteFunc(h.behaviours, func(other *behaviour) bool { return other == replaced })
			}
			h.behaviours, h.byName[b.name] = append(h.behaviours, b), b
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

// run gives one animal its tick.
func (h *Host) run(id ecs.ID, ai *ecs.AIState) {
	w := h.world
	turn := ecs.ThinksNow(w, id)
	if !ai.Thinking(w, id) {
		h.change(id, ai, nil)
		return
	}
	if turn {
		for _, p := range h.programs {
			if len(p.handlers[thinkEvent]) > 0 && w.Exists(id) {
				p.emit(thinkEvent, p.handle(id), lua.LNumber(ecs.ThinkTicks*ecs.TickSeconds))
			}
		}
	}
	current := h.byName[ai.Behaviour]
	if turn || ai.Undecided || current != nil && current.stopped {
		ai.Undecided = false
		current = h.choose(id, ai)
		h.change(id, ai, current)
	}
	if current != nil && w.Exists(id) && (w.Tick()-ai.Since)%current.interval == 0 {
		p := current.program
		p.invoke(current.callback, current.update, p.handle(id), lua.LNumber(float64(current.interval)*ecs.TickSeconds))
	}
}

// choose returns the behaviour with the best score above zero. Of equals, the running one wins, and then the later.
func (h *Host) choose(id ecs.ID, ai *ecs.AIState) (best *behaviour) {
	prefab := h.world.Prefab(id)
	if prefab == nil || prefab.Species == nil {
		return nil
	}
	if id == h.watched {
		h.scores = h.scores[:0]
	}
	highest := 0.0
	for _, b := range h.behaviours {
		if b.stopped || ai.Forbidden[b.name] || b.species != nil && !slices.Contains(b.species, prefab.Species.Name) || !h.world.Exists(id) {
			continue
		}
		score := b.score(id)
		if id == h.watched {
			h.scores = append(h.scores, Score{b.name, score})
		}
		if score > highest || score == highest && best != nil && best.name != ai.Behaviour {
			best, highest = b, score
		}
	}
	return best
}

func (b *behaviour) score(id ecs.ID) float64 {
	p := b.program
	result := p.invoke(b.callback, b.function, p.handle(id))
	score, isNumber := result.(lua.LNumber)
	if !isNumber && lua.LVAsBool(result) || math.IsNaN(float64(score)) {
		p.stop(b.callback, fmt.Errorf("%s: the score of %s must be a number, not %s", sandbox.Place(b.function), b.name, p.box.Describe(result)))
		return 0
	}
	return float64(score)
}

// change ends an animal's behaviour and begins another, unless they are the same. Either may be none.
func (h *Host) change(id ecs.ID, ai *ecs.AIState, next *behaviour) {
	w := h.world
	name := ""
	if next != nil {
		name = next.name
	}
	if name == ai.Behaviour || !w.Exists(id) {
		return
	}
	if b := h.byName[ai.Behaviour]; b != nil {
		b.program.invoke(b.callback, b.exit, b.program.handle(id))
	}
	ai.Behaviour, ai.Since = name, w.Tick()
	if intent := ecs.Intents.Get(w, id); intent != nil {
		*intent = ecs.Intent{}
	}
	if next != nil && w.Exists(id) {
		next.program.invoke(next.callback, next.enter, next.program.handle(id))
	}
}
