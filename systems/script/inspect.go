package script

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/systems/render"
)

// This file is for finding out why an animal does what it does.

// scoreSheets hold each animal's scores from when it last chose, in the order of the behaviours.
var scoreSheets = ecs.NewComponent[[]Score]("scores")

// Score is how much an animal wanted a behaviour when it last chose.
type Score struct {
	Behaviour string  `cbor:"1,keyasint"`
	Value     float64 `cbor:"2,keyasint,omitempty"`
}

// Scores returns an animal's, best first.
func (h *Host) Scores(id ecs.ID) []Score {
	sheet, _ := scoreSheets.Read(h.world, id)
	return slices.SortedStableFunc(slices.Values(sheet), func(a, b Score) int { return cmp.Compare(b.Value, a.Value) })
}

// listScores is thing:scores.
func listScores(c *call) int {
	sheet, _ := scoreSheets.Read(c.world, c.animal().id)
	c.box.Charge(c.l, valueFuel+2*len(sheet), listBytes*(1+len(sheet)))
	scores := c.box.NewTable()
	for _, score := range sheet {
		scores.RawSetString(score.Behaviour, lua.LNumber(score.Value))
	}
	return c.give(scores)
}

// topScores words an animal's best few.
func (h *Host) topScores(id ecs.ID) string {
	const shown = 4
	var words []string
	for _, score := range h.Scores(id) {
		if score.Value > 0 && len(words) < shown {
			words = append(words, fmt.Sprintf("%s %.2f", score.Behaviour, score.Value))
		}
	}
	return cmp.Or(strings.Join(words, ", "), "none above 0")
}

// doings says what the animals nearest to the player are doing, on lines that each begin with a line end.
func (h *Host) doings() string {
	const shown = 10
	view, _ := ecs.ViewOf(h.world)
	ids := ecs.AIStates.Info().IDs(h.world)
	distance := func(id ecs.ID) float64 { return h.position(id).XY().Dist(view.Eye.XY()) }
	slices.SortStableFunc(ids, func(a, b ecs.ID) int { return cmp.Compare(distance(a), distance(b)) })
	var text strings.Builder
	for _, id := range ids[:min(len(ids), shown)] {
		at := h.position(id)
		fmt.Fprintf(&text, "\n\t%s, at %.1f, %.1f and %.0f m from the player: %s", h.world.Name(id), at.X, at.Y, distance(id), h.doing(id))
	}
	if len(ids) > shown {
		fmt.Fprintf(&text, "\n\tand %d more", len(ids)-shown)
	}
	return text.String()
}

func (h *Host) doing(id ecs.ID) string {
	ai := ecs.AIStates.Get(h.world, id)
	switch health, _ := ecs.Healths.Read(h.world, id); {
	case health.Dead:
		return "dead"
	case health.Sedated:
		return "sedated"
	case ai.Suspended:
		return "suspended"
	case ai.Dormant:
		return "dormant"
	}
	doing := fmt.Sprintf("%s for %.0f s", cmp.Or(ai.Behaviour, "no behaviour"), h.age(ai.Since))
	if route, _ := ecs.Routes.Read(h.world, id); route.Unreachable {
		doing += ", with no way to its goal"
	} else if intent, _ := ecs.Intents.Read(h.world, id); intent.Goal.Set {
		doing += fmt.Sprintf(", making for %.1f, %.1f", intent.Goal.At.X, intent.Goal.At.Y)
	}
	return doing + " (" + h.topScores(id) + ")"
}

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

// maxLines bounds the lines that scripts have drawn. Past it, the older half goes.
const maxLines = 4000

// drawnLine is a line and the last tick in which it shows. Lines are no part of the game, and are not saved.
type drawnLine struct {
	render.Line
	until int64
}

func drawLine(c *call) int {
	const fuel, defaultSeconds = 20, 0.25
	c.charge(fuel)
	line := drawnLine{Line: render.Line{From: c.place().at, To: c.place().at, OnTop: true}}
	o := c.options("colour", "seconds")
	line.Colour, line.until = o.colour("colour", color.NRGBA{R: 255, G: 255, B: 255, A: 255}), c.world.Tick()+ticksOf(o.number("seconds", defaultSeconds))
	if len(c.lines) >= maxLines {
		c.dropOldLines()
		c.lines = slices.Delete(c.lines, 0, max(0, len(c.lines)-maxLines/2))
	}
	c.lines = append(c.lines, line)
	return 0
}

func (h *Host) dropOldLines() {
	h.lines = slices.DeleteFunc(h.lines, func(line drawnLine) bool { return line.until <= h.world.Tick() })
}

// ShowLines adds to a scene the lines that scripts have drawn.
func (h *Host) ShowLines(scene *render.Scene) {
	h.dropOldLines()
	for _, line := range h.lines {
		scene.Lines = append(scene.Lines, line.Line)
	}
}

// boundScore keeps a score within what a save may hold.
func boundScore(score float64) float64 { return geom.Clamp(score, -largestNumber, largestNumber) }
