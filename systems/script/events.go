package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// event is something that cycad.on can listen to.
type event struct {
	name, parameters, doc string
	// send calls emit once for each time that the event has happened. Those without it are sent from elsewhere.
	send func(p *program, n pending, emit emitter)
}

// emitter calls an event's handlers.
type emitter func(within scope, arguments ...lua.LValue)

// pending holds the events of this tick that do not come from an [ecs.Event].
type pending struct {
	// first is set in the level's first tick.
	first    bool
	spawned  []ecs.ID
	messages []message
	learnt   []ecs.Sighting
	emitted  []emitted
	switches []switched
	answer   *answer
}

// builtInEvents are delivered in this order.
var builtInEvents = []event{
	{"start", "", "The level has begun, or the mod is new to a loaded save. It comes once to each mod.",
		func(p *program, _ pending, emit emitter) {
			if p.awaitsStart {
				emit(scope{})
			}
		}},
	{"load", "saved_version: string?", "A save has been loaded. `saved_version` is the version that your mod had in it, or nil if it is new to the save.",
		func(p *program, _ pending, emit emitter) {
			if p.awaitsLoad {
				emit(scope{}, optionalText(p.dataVersion))
			}
		}},
	{"spawn", "thing: Thing", "A creature is in the level at its start, or anything has been spawned.",
		func(p *program, n pending, emit emitter) {
			for _, id := range n.spawned {
				if p.world.Exists(id) {
					emit(scope{}, p.handle(id))
				}
			}
		}},
	{"notice", "self: Thing, thing: Thing, sense: string", "An animal has noticed or learnt of a creature that it did not know of.", sendNotices},
	{"noise", "kind: string, x: number, y: number, z: number, range: number, source: Thing?",
		"There was a `shot`, `impact`, `splash` or `call`, or a script's noise. A blast counts as a `shot`. `range` is how far it carries.",
		each(ecs.Noises, func(p *program, n ecs.Noise) []lua.LValue {
			at := n.Position
			return []lua.LValue{lua.LString(n.Kind), lua.LNumber(at.X), lua.LNumber(at.Y), lua.LNumber(at.Z), lua.LNumber(n.Range), p.present(n.Source)}
		})},
	{"touch", "thing: Thing, other: Thing?, x: number, y: number, z: number, speed: number",
		"Two things have met, at a closing speed. It comes once for the pair, in either order. `other` is nil for terrain and scattered plants.", sendTouches},
	{harmEvent, harmParameters,
		"A harm is about to be done, after armour. Return other points, or false to refuse it. The handler cannot change the world.", nil},
	{"hurt", harmParameters,
		"A creature or the player was hurt in its `body`, `head` or `tail`. The cause is `bullet`, `attack`, `impact`, `fall`, `explosion`, `drowning`, `spit`, `script`, or what the action `health` gave.",
		each(ecs.Hurts, func(p *program, h ecs.Harm) []lua.LValue {
			if !p.world.Exists(h.Victim) {
				return nil
			}
			return p.harmArguments(h)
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
	{"read", "thing: Thing?, title: string", "The player has read a note or played a tape for the first time.",
		each(ecs.Readings, func(p *program, r ecs.Reading) []lua.LValue {
			return []lua.LValue{p.present(r.Thing), lua.LString(r.Title)}
		})},
	{"returned", "thing: Thing?", "A needed thing that was lost is back where it started.",
		each(ecs.Returns, func(p *program, r ecs.Return) []lua.LValue { return []lua.LValue{p.present(r.Thing)} })},
	{"message", "self: Thing, topic: string, data: any, from: Thing", "An animal has a message from its kin: see `Thing:tell`.", sendMessages},
	{"behaviour", "self: Thing, now: string?, before: string?", "An animal changed its behaviour in the last tick.", sendSwitches},
	{"control", "name: string", "A control that a mod declared has been pressed. Another mod's comes as `mod:name`.", sendControls},
	{"choice", "name: string, number: integer, text: string", "The player has answered a question from `cycad.ask`. Another mod's comes as `mod:name`.", sendAnswer},
	{tickEvent, "tick: integer", "A tick has begun. There are sixty in a second, and the first is 1.",
		func(p *program, _ pending, emit emitter) { emit(scope{}, lua.LNumber(p.world.Tick())) }},
	{thinkEvent, "self: Thing, dt: number", "An animal is about to score its behaviours, as it does five times a second. This is the place to change its drives.", nil},
	{"mod:event", "data: any", "A mod has sent an event of its own with `cycad.emit`. That mod need not be loaded.", nil},
}

const tickEvent, thinkEvent = "tick", "think"

// each sends an ecs event's messages, leaving out those for which arguments gives nil.
func each[T any](source *ecs.Event[T], arguments func(*program, T) []lua.LValue) func(*program, pending, emitter) {
	return func(p *program, _ pending, emit emitter) {
		for _, message := range source.Read(p.world) {
			if values := arguments(p, message); values != nil {
				emit(scope{}, values...)
			}
		}
	}
}

// optionalText returns a string, or nil for an empty one.
func optionalText(text string) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return lua.LString(text)
}

// present returns a handle for an entity, or nil if it has gone.
func (p *program) present(id ecs.ID) lua.LValue {
	if p.world != nil && !p.world.Exists(id) {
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

// sendNotices delivers what the senses have noticed, and what scripts made animals learn in the last tick.
func sendNotices(p *program, n pending, emit emitter) {
	sensed := slices.DeleteFunc(slices.Clone(ecs.Sightings.Read(p.world)), func(s ecs.Sighting) bool {
		return s.Sense == ecs.ByWord && (slices.Contains(n.learnt, s) || slices.Contains(p.state.Learnt, s))
	})
	for _, s := range slices.Concat(n.learnt, sensed) {
		if ecs.AIStates.Get(p.world, s.Creature) != nil && p.world.Exists(s.Thing) {
			emit(scope{animal: s.Creature}, p.handle(s.Creature), p.handle(s.Thing), lua.LString(s.Sense))
		}
	}
}

func (h *Host) takePending() pending {
	n := pending{spawned: h.state.Spawned, messages: h.state.Messages, learnt: h.state.Learnt, first: !h.state.Started}
	n.emitted, n.switches, n.answer = h.state.Emitted, h.state.Switches, h.takeAnswer()
	h.state.Emitted, h.state.Switches = nil, nil
	h.state.Started, h.state.Spawned, h.state.Messages, h.state.Learnt = true, nil, nil, nil
	return n
}

// deliver calls the program's handlers with all that has happened since the last tick.
func (p *program) deliver(n pending) {
	if p.idle() && p.role == modRole {
		return
	}
	p.beginTick()
	if p.awaitsStart && !n.first && p.role == modRole {
		n.spawned = p.withAllCreatures(n.spawned)
	}
	p.awaitsStart = p.awaitsStart && p.role == modRole || n.first
	for _, e := range p.events {
		if e.send != nil && len(p.handlers[e.name]) > 0 {
			e.send(p, n, func(within scope, arguments ...lua.LValue) { p.emit(e.name, within, arguments...) })
		}
	}
	p.awaitsStart, p.awaitsLoad, p.dataVersion = false, false, p.version
	p.hearEmitted(n.emitted)
	p.runTimers()
}

// withAllCreatures adds to a list of spawned things every creature, for a mod that joins a game in play.
func (h *Host) withAllCreatures(spawned []ecs.ID) []ecs.ID {
	all := slices.Clone(spawned)
	for id := range ecs.Creatures.All(h.world) {
		all = append(all, id)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (p *program) emit(name string, within scope, arguments ...lua.LValue) {
	for _, c := range p.handlers[name] {
		p.invoke(c, within, c.function, arguments...)
	}
}

func listen(c *call) int {
	name := c.text()
	var names []string
	for _, e := range c.events {
		names = append(names, e.name)
	}
	owner, short, ofMod := strings.Cut(name, ":")
	ofProgram := slices.ContainsFunc(c.declared, func(d Declaration) bool { return strings.HasPrefix(d.name, owner+":") }) && c.modByID(owner) == nil
	if ofMod && !ofProgram {
		name = store.Fold(owner) + ":" + short
	} else if !slices.Contains(names, name) {
		c.fail("there is no event %q%s", name, tomlfile.Suggest(name, names))
	}
	c.declare(newCallback(handlerKind, name, c.function()))
	return 0
}

// sendTouches delivers each contact that has begun, once for each pair of things.
func sendTouches(p *program, _ pending, emit emitter) {
	sent := map[[2]ecs.ID]bool{}
	for _, contact := range ecs.Contacts.Read(p.world) {
		pair, at := [2]ecs.ID{min(contact.A, contact.B), max(contact.A, contact.B)}, contact.Point
		if !contact.Began || sent[pair] || !p.world.Exists(contact.A) || contact.B != ecs.None && !p.world.Exists(contact.B) {
			continue
		}
		sent[pair] = true
		emit(scope{}, p.handle(contact.A), p.handle(contact.B), lua.LNumber(at.X), lua.LNumber(at.Y), lua.LNumber(at.Z), lua.LNumber(contact.Closing))
	}
}
