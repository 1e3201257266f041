package script

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// think gives one animal its tick: the think event and a choice of behaviour on its turn, then the behaviour's update.
func (h *Host) think(id ecs.ID, ai *ecs.AIState) {
	w := h.world
	if !ai.Thinking(w, id) {
		h.switchTo(id, ai, nil)
		return
	}
	turn := ecs.ThinksNow(w, id)
	if turn {
		for _, p := range h.programs {
			if len(p.handlers[thinkEvent]) > 0 && w.Exists(id) {
				p.emit(thinkEvent, scope{animal: id}, p.handle(id), lua.LNumber(ecs.ThinkSeconds(w, id)))
			}
		}
	}
	if turn || ai.Undecided {
		ai.Undecided = false
		h.switchTo(id, ai, h.choose(id, ai))
	}
	current := h.behaviourFor(id, ai.Behaviour)
	if current != nil && (w.Tick()-ai.Since)%current.interval == 0 {
		h.perform(performance{current, updateStage, id, float64(current.interval) * ecs.TickSeconds})
	}
}

// behaviourFor returns the behaviour that a name stands for in one animal, or nil.
func (h *Host) behaviourFor(id ecs.ID, name string) *callback { return h.lastFor(id, h.byName[name]) }

// lastFor returns the last of some behaviours that is for an animal and has not failed for it.
// Among those of one mod, the one for its nearest species wins.
func (h *Host) lastFor(id ecs.ID, behaviours []*callback) (best *callback) {
	nearest := 0
	for _, b := range slices.Backward(behaviours) {
		if best != nil && b.program != best.program {
			break
		}
		if distance := h.distanceTo(id, b); distance >= 0 && (best == nil || distance < nearest) && (!b.wraps || h.hasCore(id, b)) {
			best, nearest = b, distance
		}
	}
	return best
}

// distanceTo returns how far up an animal's lineage a behaviour's species is, or -1 if it does not run for the animal.
func (h *Host) distanceTo(id ecs.ID, b *callback) int {
	switch {
	case !b.runsFor(id) || b.moves != nil && !slices.Contains(b.moves, h.mediumOf(id)):
		return -1
	case b.species == nil:
		return math.MaxInt
	}
	return slices.IndexFunc(h.lineageOf(id), func(species string) bool { return slices.Contains(b.species, species) })
}

// earlier returns the behaviours with a wrapper's name that mods before its own have declared.
func (h *Host) earlier(wrapper *callback) []*callback {
	all := h.byName[wrapper.name]
	return all[:max(0, slices.IndexFunc(all, func(b *callback) bool { return b.program == wrapper.program }))]
}

// hasCore reports whether there is anything for a wrapper to wrap in one animal.
func (h *Host) hasCore(id ecs.ID, wrapper *callback) bool {
	return slices.ContainsFunc(h.earlier(wrapper), func(b *callback) bool { return !b.wraps && h.distanceTo(id, b) >= 0 })
}

func (h *Host) mediumOf(id ecs.ID) asset.Medium {
	build, _ := ecs.Builds.Read(h.world, id)
	return build.Moves
}

func (h *Host) speciesNameOf(id ecs.ID) string {
	creature, _ := ecs.Creatures.Read(h.world, id)
	return creature.Species
}

// lineageOf returns an animal's species, and then all that it extends.
func (h *Host) lineageOf(id ecs.ID) []string {
	species := h.speciesNameOf(id)
	lineage := h.lineages[species]
	if lineage == nil {
		lineage = []string{species}
		if catalogue, ok := h.world.Catalogue.(interface{ Lineage(species string) []string }); ok {
			lineage = catalogue.Lineage(species)
		}
		put(&h.lineages, species, lineage)
	}
	return lineage
}

// choose returns the behaviour with the best score above zero. Of equals, the running one wins, and then the later.
func (h *Host) choose(id ecs.ID, ai *ecs.AIState) (best *callback) {
	highest, sheet := 0.0, h.spareSheet[:0]
	for _, b := range h.behaviours {
		if ai.Forbidden[b.name] || h.behaviourFor(id, b.name) != b || !h.world.Exists(id) {
			continue
		}
		score := h.perform(performance{behaviour: b, stage: scoreStage, animal: id})
		sheet = append(sheet, Score{b.name, boundScore(score)})
		if score > highest || score == highest && best != nil && best.name != ai.Behaviour {
			best, highest = b, score
		}
	}
	if kept := scoreSheets.Get(h.world, id); kept != nil {
		h.spareSheet, *kept = *kept, sheet
	} else {
		h.spareSheet = nil
		scoreSheets.Set(h.world, id, sheet)
	}
	return best
}

// stage is one of a behaviour's functions.
type stage uint8

const (
	scoreStage stage = iota
	enterStage
	updateStage
	exitStage
)

// performance is one call of a behaviour for an animal. Seconds is the dt of an update.
type performance struct {
	behaviour *callback
	stage     stage
	animal    ecs.ID
	seconds   float64
}

// perform calls one of a behaviour's functions, and returns the score if that is the one.
// A wrapper gets one more argument, which calls what it wraps.
func (h *Host) perform(now performance) (score float64) {
	b, p := now.behaviour, now.behaviour.program
	function := [...]lua.LValue{b.function, b.enter, b.update, b.exit}[now.stage]
	switch {
	case !h.world.Exists(now.animal):
		return 0
	case b.wraps && function == lua.LNil:
		return h.performInside(now)
	}
	arguments := append(make([]lua.LValue, 0, 3), p.handle(now.animal))
	if now.stage == updateStage {
		arguments = append(arguments, lua.LNumber(now.seconds))
	}
	outer := h.wrapping
	if b.wraps {
		arguments, h.wrapping = append(arguments, p.hidden[innerName]), now
	}
	result := p.invoke(b, scope{animal: now.animal}, function, arguments...)
	h.wrapping = outer
	number, isNumber := result.(lua.LNumber)
	if now.stage == scoreStage && (!isNumber && lua.LVAsBool(result) || math.IsNaN(float64(number))) {
		p.stop(b, scope{animal: now.animal}, fmt.Errorf("%s: the score of %s must be a number, not %s", b.place(), b.name, p.box.Describe(result)))
		return 0
	}
	return float64(number)
}

func (h *Host) performInside(now performance) (score float64) {
	now.behaviour = h.lastFor(now.animal, h.earlier(now.behaviour))
	if now.behaviour == nil {
		return 0
	}
	return h.perform(now)
}

// callInner is the function that a wrapper is given.
func callInner(c *call) int {
	const fuel = 200
	now := c.wrapping
	if now.behaviour == nil || now.behaviour.program != c.program || c.filtering {
		c.fail("call it inside the function that was given it")
	}
	c.charge(fuel)
	before := c.totalFuel
	score := c.performInside(now)
	c.charge(c.totalFuel - before)
	if now.stage == scoreStage {
		return c.numbers(score)
	}
	return 0
}

// switched is a change of an animal's behaviour.
type switched struct {
	Animal ecs.ID `cbor:"Animal"`
	From   string `cbor:"From"`
	To     string `cbor:"To"`
}

// switchTo ends an animal's behaviour and begins another, unless they are the same. Either may be none.
func (h *Host) switchTo(id ecs.ID, ai *ecs.AIState, next *callback) {
	name := ""
	if next != nil {
		name = next.name
	}
	if name == ai.Behaviour || !h.world.Exists(id) {
		return
	}
	if old := h.behaviourFor(id, ai.Behaviour); old != nil {
		h.perform(performance{behaviour: old, stage: exitStage, animal: id})
	}
	h.setBehaviour(id, ai, name)
	if next != nil {
		h.perform(performance{behaviour: next, stage: enterStage, animal: id})
	}
}

func (h *Host) setBehaviour(id ecs.ID, ai *ecs.AIState, name string) {
	if name != ai.Behaviour {
		h.state.Switches = append(h.state.Switches, switched{id, ai.Behaviour, name})
	}
	ai.Behaviour, ai.Since = name, h.world.Tick()
	if intent := ecs.Intents.Get(h.world, id); intent != nil {
		*intent = ecs.Intent{}
	}
}

func sendSwitches(p *program, n pending, emit emitter) {
	for _, s := range n.switches {
		if p.world.Exists(s.Animal) {
			emit(scope{animal: s.Animal}, p.handle(s.Animal), optionalText(s.To), optionalText(s.From))
		}
	}
}

// interrupt makes the animals that are running a behaviour which is about to stop choose again: one, or given none, all.
func (h *Host) interrupt(c *callback, animal ecs.ID) {
	if c.kind != behaviourKind {
		return
	}
	interrupt := func(id ecs.ID, ai *ecs.AIState) {
		if ai != nil && ai.Behaviour == c.name && h.behaviourFor(id, c.name) == c {
			h.setBehaviour(id, ai, "")
			ai.Undecided = true
		}
	}
	if animal != ecs.None {
		interrupt(animal, ecs.AIStates.Get(h.world, animal))
		return
	}
	for id, ai := range ecs.AIStates.All(h.world) {
		interrupt(id, ai)
	}
}

// boundScore keeps a score within what a save may hold.
func boundScore(score float64) float64 { return geom.Clamp(score, -largestNumber, largestNumber) }
