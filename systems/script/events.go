package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// maxCallbacks bounds the handlers, timers and behaviours that one program declares.
const maxCallbacks = 1000

// event is something that cycad.on can listen to.
type event struct {
	name, parameters, doc string
	// send calls emit once for each time that the event has happened. Those without it are sent from elsewhere.
	send func(p *program, n pending, emit func(...lua.LValue))
}

// pending holds the events of this tick that do not come from an [ecs.Event].
type pending struct {
	start    bool
	spawned  []ecs.ID
	messages []message
}

// builtInEvents are delivered in this order.
var builtInEvents = []event{
	{"start", "", "The level has begun. It does not come again after a save or a reload.",
		func(_ *program, n pending, emit func(...lua.LValue)) {
			if n.start {
				emit()
			}
		}},
	{"spawn", "thing: Thing", "A creature is in the level at its start, or anything has been spawned.",
		func(p *program, n pending, emit func(...lua.LValue)) {
			for _, id := range n.spawned {
				if p.world.Exists(id) {
					emit(p.handle(id))
				}
			}
		}},
	{"notice", "self: Thing, thing: Thing, sense: string", "An animal has noticed a creature that it did not know of.",
		each(ecs.Sightings, func(p *program, s ecs.Sighting) []lua.LValue {
			return p.ifThere([]lua.LValue{p.handle(s.Creature), p.handle(s.Thing), lua.LString(s.Sense)}, s.Creature, s.Thing)
		})},
	{"noise", "kind: string, x: number, y: number, z: number, range: number, source: Thing?",
		"There was a `shot`, `impact`, `splash` or `call`, or a script's noise. `range` is how far it carries.",
		each(ecs.Noises, func(p *program, n ecs.Noise) []lua.LValue {
			at := n.Position
			return []lua.LValue{lua.LString(n.Kind), lua.LNumber(at.X), lua.LNumber(at.Y), lua.LNumber(at.Z), lua.LNumber(n.Range), p.present(n.Source)}
		})},
	{"hurt", "victim: Thing, points: number, attacker: Thing?, cause: string",
		"A creature or the player was hurt by a `bullet`, `attack`, `impact`, `fall` or `script`. A bite hurts on several ticks.",
		each(ecs.Hurts, func(p *program, h ecs.Harm) []lua.LValue {
			return p.ifThere([]lua.LValue{p.handle(h.Victim), lua.LNumber(h.Points), p.present(h.Attacker), lua.LString(h.Cause)}, h.Victim)
		})},
	{"death", "victim: Thing, killer: Thing?, cause: string", "A creature or the player has died.",
		each(ecs.Deaths, func(p *program, h ecs.Harm) []lua.LValue {
			return p.ifThere([]lua.LValue{p.handle(h.Victim), p.present(h.Attacker), lua.LString(h.Cause)}, h.Victim)
		})},
	{"hand", "action: string, thing: Thing?", "The player's hand did something: `touch`, `take`, `drop`, `throw`, `swing`, `use`, `stow` or `draw`.",
		each(ecs.HandEvents, func(p *program, e ecs.HandEvent) []lua.LValue {
			return []lua.LValue{lua.LString(e.Action), p.present(e.Thing)}
		})},
	{"trigger", "name: string, subject: Thing?", "One of the level's triggers has fired.",
		each(ecs.Firings, func(p *program, f ecs.Firing) []lua.LValue {
			return []lua.LValue{lua.LString(f.Trigger), p.present(f.Subject)}
		})},
	{"message", "self: Thing, topic: string, data: any, from: Thing", "An animal has a message from its kin: see `Thing:tell`.", sendMessages},
	{tickEvent, "tick: integer", "A tick has begun. There are sixty in a second, and the first is 1.",
		func(p *program, _ pending, emit func(...lua.LValue)) { emit(lua.LNumber(p.world.Tick())) }},
	{thinkEvent, "self: Thing, dt: number", "An animal is about to score its behaviours, as it does five times a second. This is the place to change its drives.", nil},
}

const tickEvent, thinkEvent = "tick", "think"

// each sends an ecs event's messages, leaving out those for which arguments gives nil.
func each[T any](source *ecs.Event[T], arguments func(*program, T) []lua.LValue) func(*program, pending, func(...lua.LValue)) {
	return func(p *program, _ pending, emit func(...lua.LValue)) {
		for _, message := range source.Read(p.world) {
			if values := arguments(p, message); values != nil {
				emit(values...)
			}
		}
	}
}

// present returns a handle for an entity, or nil if it has gone.
func (p *program) present(id ecs.ID) lua.LValue {
	if !p.world.Exists(id) {
		return lua.LNil
	}
	return p.handle(id)
}

func (p *program) ifThere(values []lua.LValue, ids ...ecs.ID) []lua.LValue {
	if slices.ContainsFunc(ids, func(id ecs.ID) bool { return !p.world.Exists(id) }) {
		return nil
	}
	return values
}

func sendMessages(p *program, n pending, emit func(...lua.LValue)) {
	w := p.world
	for _, m := range n.messages {
		for id, ai := range ecs.AIStates.All(w) {
			from := ecs.Transforms.Get(w, m.From)
			if from != nil && id != m.From && ecs.Transforms.Get(w, id).Position.Dist(from.Position) <= m.Range &&
				ecs.Kin(w, id, m.From) && ai.Thinking(w, id) {
				emit(p.handle(id), lua.LString(m.Topic), p.box.Thaw(m.Data), p.handle(m.From))
			}
		}
	}
}

func (h *Host) takePending() pending {
	n := pending{!h.state.Started, h.state.Spawned, h.state.Messages}
	h.state.Started, h.state.Spawned, h.state.Messages = true, nil, nil
	return n
}

// deliver calls the program's handlers with all that has happened since the last tick.
func (p *program) deliver(n pending) {
	for _, e := range p.events {
		if e.send != nil && len(p.handlers[e.name]) > 0 {
			e.send(p, n, func(arguments ...lua.LValue) { p.emit(e.name, arguments...) })
		}
	}
	p.ring()
}

func (p *program) emit(name string, arguments ...lua.LValue) {
	for _, c := range p.handlers[name] {
		p.invoke(c, c.function, arguments...)
	}
}

func listen(c *call) int {
	name := c.text()
	var names []string
	for _, e := range c.events {
		names = append(names, e.name)
	}
	if !slices.Contains(names, name) {
		c.fail("there is no event %q%s", name, tomlfile.Suggest(name, names))
	}
	key := fmt.Sprintf("on %s #%d", name, len(c.handlers[name])+1)
	c.handlers[name] = append(c.handlers[name], c.declare(key, c.function()))
	return 0
}

func (c *call) declare(key string, function lua.LValue) *callback {
	if len(c.callbacks) >= maxCallbacks {
		c.fail("a mod may declare at most %d handlers, timers and behaviours", maxCallbacks)
	}
	return c.newCallback(key, function)
}
