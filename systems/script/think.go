package script

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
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
				p.emit(thinkEvent, scope{animal: id}, p.handle(id), lua.LNumber(ecs.ThinkTicks*ecs.TickSeconds))
			}
		}
	}
	if turn || ai.Undecided {
		ai.Undecided = false
		h.switchTo(id, ai, h.choose(id, ai))
	}
	current := h.behaviourFor(id, ai.Behaviour)
	if current != nil && (w.Tick()-ai.Since)%current.interval == 0 && w.Exists(id) {
		p := current.program
		p.invoke(current, scope{animal: id}, current.update, p.handle(id), lua.LNumber(float64(current.interval)*ecs.TickSeconds))
	}
}

// behaviourFor returns the behaviour that a name stands for in one animal, or nil.
// That is the last one declared under the name which is for its species and has not failed for it.
func (h *Host) behaviourFor(id ecs.ID, name string) *callback {
	for _, b := range slices.Backward(h.byName[name]) {
		if b.runsFor(id) && (b.species == nil || slices.Contains(b.species, h.speciesNameOf(id))) {
			return b
		}
	}
	return nil
}

func (h *Host) speciesNameOf(id ecs.ID) string {
	if creature := ecs.Creatures.Get(h.world, id); creature != nil {
		return creature.Species
	}
	return ""
}

// choose returns the behaviour with the best score above zero. Of equals, the running one wins, and then the later.
func (h *Host) choose(id ecs.ID, ai *ecs.AIState) (best *callback) {
	if id == h.watched {
		h.scores = h.scores[:0]
	}
	highest := 0.0
	for _, b := range h.behaviours {
		if ai.Forbidden[b.name] || h.behaviourFor(id, b.name) != b || !h.world.Exists(id) {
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

func (c *callback) score(id ecs.ID) float64 {
	p, within := c.program, scope{animal: id}
	result := p.invoke(c, within, c.function, p.handle(id))
	score, isNumber := result.(lua.LNumber)
	if !isNumber && lua.LVAsBool(result) || math.IsNaN(float64(score)) {
		p.stop(c, within, fmt.Errorf("%s: the score of %s must be a number, not %s", sandbox.Place(c.function), c.name, p.box.Describe(result)))
		return 0
	}
	return float64(score)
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
		old.program.invoke(old, scope{animal: id}, old.exit, old.program.handle(id))
	}
	h.setBehaviour(id, ai, name)
	if next != nil && h.world.Exists(id) {
		next.program.invoke(next, scope{animal: id}, next.enter, next.program.handle(id))
	}
}

func (h *Host) setBehaviour(id ecs.ID, ai *ecs.AIState, name string) {
	ai.Behaviour, ai.Since = name, h.world.Tick()
	if intent := ecs.Intents.Get(h.world, id); intent != nil {
		*intent = ecs.Intent{}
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
