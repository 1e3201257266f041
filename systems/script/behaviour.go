package script

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// rousedTicks is how long an animal that was hurt or woken stays awake, wherever the player is.
const rousedTicks = 20 * ecs.TickRate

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

// giveMind gives a creature its components, and reports whether the entity is one.
func (h *Host) giveMind(id ecs.ID) bool {
	w := h.world
	prefab := w.Prefab(id)
	if prefab == nil || prefab.Species == nil || len(h.mods) == 0 && w.Level.Scripting.Script == nil {
		return false
	}
	mind := &prefab.Species.Mind
	thought := ecs.AIState{Undecided: true, Dormant: mind.WakeRange > 0, Drives: maps.Clone(mind.Drives), Forbidden: map[string]bool{}}
	for _, name := range mind.Never {
		thought.Forbidden[name] = true
	}
	thought.StayNear, thought.StayAway = h.find(mind.StayNear.Target), h.find(mind.StayAway.Target)
	ecs.AIStates.Set(w, id, thought)
	ecs.Perceptions.Set(w, id, ecs.Perception{})
	ecs.Routes.Set(w, id, ecs.Route{})
	return true
}

// find returns the entity with a name, or none. The player answers to hers in any letter case.
func (h *Host) find(name string) ecs.ID {
	if name == "" {
		return ecs.None
	}
	id := h.world.Find(name)
	if id == ecs.None && strings.EqualFold(name, h.world.Name(ecs.PlayerID)) {
		return ecs.PlayerID
	}
	return id
}

// direct applies what triggers ask of minds, and wakes whatever was hurt.
func (h *Host) direct() {
	w := h.world
	for _, hurt := range ecs.Hurts.Read(w) {
		if thought := ecs.AIStates.Get(w, hurt.Victim); thought != nil {
			h.rouse(hurt.Victim, thought, true)
		}
	}
	for _, d := range ecs.Directives.Read(w) {
		thought := ecs.AIStates.Get(w, d.Creature)
		if thought == nil {
			continue
		}
		for name, value := range d.Drives {
			put(&thought.Drives, name, geom.Clamp(value, 0, 1))
		}
		for name, allowed := range d.Behaviours {
			allow(thought, name, allowed)
		}
		if d.StayNear != "" {
			thought.StayNear = h.find(d.StayNear)
		}
		if d.StayAway != "" {
			thought.StayAway = h.find(d.StayAway)
		}
		if d.Awake != nil {
			h.rouse(d.Creature, thought, *d.Awake)
		}
		if d.Suspended != nil {
			thought.Suspended = *d.Suspended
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

func allow(thought *ecs.AIState, name string, allowed bool) {
	if thought.Undecided = true; allowed {
		delete(thought.Forbidden, name)
	} else {
		put(&thought.Forbidden, name, true)
	}
}

// rouse wakes an animal for a while, or makes it dormant.
func (h *Host) rouse(id ecs.ID, thought *ecs.AIState, awake bool) {
	if thought.AwakeUntil = 0; awake {
		thought.AwakeUntil = h.world.Tick() + rousedTicks
	}
	h.setDormant(id, thought, !awake)
}

func (h *Host) setDormant(id ecs.ID, thought *ecs.AIState, dormant bool) {
	if thought.Dormant != dormant {
		thought.Dormant = dormant
		ecs.WakeEvents.Send(h.world, ecs.WakeEvent{Creature: id, Awake: !dormant})
	}
}

// run gives one animal its tick.
func (h *Host) run(id ecs.ID, thought *ecs.AIState) {
	w := h.world
	turn := ecs.ThinksNow(w, id)
	if turn {
		h.checkWaking(id, thought)
	}
	if !thought.Thinking(w, id) {
		h.change(id, thought, nil)
		return
	}
	if turn {
		for _, p := range h.programs {
			if len(p.handlers[thinkEvent]) > 0 && w.Exists(id) {
				p.emit(thinkEvent, p.handle(id), lua.LNumber(ecs.ThinkTicks*ecs.TickSeconds))
			}
		}
	}
	current := h.byName[thought.Behaviour]
	if turn || thought.Undecided || current != nil && current.stopped {
		thought.Undecided = false
		current = h.choose(id, thought)
		h.change(id, thought, current)
	}
	if current != nil && w.Exists(id) && (w.Tick()-thought.Since)%current.interval == 0 {
		p := current.program
		p.invoke(current.callback, current.update, p.handle(id), lua.LNumber(float64(current.interval)*ecs.TickSeconds))
	}
}

func (h *Host) checkWaking(id ecs.ID, thought *ecs.AIState) {
	w := h.world
	prefab := w.Prefab(id)
	if prefab == nil || prefab.Species == nil || prefab.Species.Mind.WakeRange <= 0 || !ecs.Alive(w, id) {
		return
	}
	mind := &prefab.Species.Mind
	distance := ecs.Transforms.Get(w, id).Position.Dist(ecs.Transforms.Get(w, ecs.PlayerID).Position)
	if distance < mind.WakeRange {
		h.setDormant(id, thought, false)
	} else if distance > mind.SleepRange && w.Tick() > thought.AwakeUntil {
		h.setDormant(id, thought, true)
	}
}

// choose returns the behaviour with the best score above zero. Of equals, the running one wins, and then the later.
func (h *Host) choose(id ecs.ID, thought *ecs.AIState) (best *behaviour) {
	prefab := h.world.Prefab(id)
	if prefab == nil || prefab.Species == nil {
		return nil
	}
	if id == h.watched {
		h.scores = h.scores[:0]
	}
	highest := 0.0
	for _, b := range h.behaviours {
		if b.stopped || thought.Forbidden[b.name] || b.species != nil && !slices.Contains(b.species, prefab.Species.Name) || !h.world.Exists(id) {
			continue
		}
		score := b.score(id)
		if id == h.watched {
			h.scores = append(h.scores, Score{b.name, score})
		}
		if score > highest || score == highest && best != nil && best.name != thought.Behaviour {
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
func (h *Host) change(id ecs.ID, thought *ecs.AIState, next *behaviour) {
	w := h.world
	name := ""
	if next != nil {
		name = next.name
	}
	if name == thought.Behaviour || !w.Exists(id) {
		return
	}
	if b := h.byName[thought.Behaviour]; b != nil {
		b.program.invoke(b.callback, b.exit, b.program.handle(id))
	}
	thought.Behaviour, thought.Since = name, w.Tick()
	if intent := ecs.Intents.Get(w, id); intent != nil {
		*intent = ecs.Intent{}
	}
	if next != nil && w.Exists(id) {
		next.program.invoke(next.callback, next.enter, next.program.handle(id))
	}
}
