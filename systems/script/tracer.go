package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Tracer writes what one animal notices and decides. It only reads the game.
type Tracer struct {
	host *Host
	name string
	id   ecs.ID
	// These are as they were after the last tick.
	behaviour   string
	action      ecs.Action
	unreachable bool
}

// Trace returns a tracer for the animal with a name, which may yet be spawned.
func (h *Host) Trace(name string) *Tracer { return &Tracer{host: h, name: name} }

// Err says so if no animal has had the name.
func (t *Tracer) Err() error {
	if t.id != ecs.None || ecs.AIStates.Has(t.host.world, t.host.world.Find(t.name)) {
		return nil
	}
	var names []string
	for id := range ecs.AIStates.All(t.host.world) {
		names = append(names, t.host.world.Name(id))
	}
	return fmt.Errorf("no animal was called %q%s", t.name, tomlfile.Suggest(t.name, names))
}

// Lines returns what has happened to the animal in the tick just run.
func (t *Tracer) Lines() (lines []string) {
	h, w := t.host, t.host.world
	if !w.Exists(t.id) {
		t.id = cmp.Or(w.Find(t.name), t.id)
	}
	ai := ecs.AIStates.Get(w, t.id)
	if ai == nil {
		return nil
	}
	say := func(format string, values ...any) {
		lines = append(lines, fmt.Sprintf("%7.2f s  %s ", w.Time(), t.name)+fmt.Sprintf(format, values...))
	}
	for _, s := range ecs.Sightings.Read(w) {
		if s.Creature == t.id && w.Exists(s.Thing) {
			say("notices %s by %s, %.0f m away", w.Name(s.Thing), s.Sense, h.position(s.Thing).Dist(h.position(t.id)))
		}
	}
	if ai.Behaviour != t.behaviour {
		say("%s -> %s\n           scores: %s\n           drives: %s", cmp.Or(t.behaviour, "nothing"), cmp.Or(ai.Behaviour, h.doing(t.id)), h.topScores(t.id), drivesOf(ai))
	}
	for _, m := range h.state.Messages {
		if m.From == t.id {
			say("tells its kin %s", m.Topic)
		}
	}
	route, _ := ecs.Routes.Read(w, t.id)
	if route.Unreachable && !t.unreachable {
		say("finds no way to %.1f, %.1f", route.Goal.X, route.Goal.Y)
	}
	activity, _ := ecs.Activities.Read(w, t.id)
	if activity.Action != t.action && activity.Action != ecs.NoAction {
		say("begins %s", activity.Action)
	}
	for _, harm := range ecs.Hurts.Read(w) {
		if harm.Victim == t.id {
			say("loses %.0f points to %s, in the %s", harm.Points, strings.TrimSuffix(string(harm.Cause)+" of "+w.Name(harm.Attacker), " of "), harm.Part)
		}
	}
	t.behaviour, t.action, t.unreachable = ai.Behaviour, activity.Action, route.Unreachable
	return lines
}

func drivesOf(ai *ecs.AIState) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(ai.Drives)) {
		if ai.Drives[name] >= 0.005 {
			words = append(words, fmt.Sprintf("%s %.2f", name, ai.Drives[name]))
		}
	}
	return cmp.Or(strings.Join(words, ", "), "none")
}
