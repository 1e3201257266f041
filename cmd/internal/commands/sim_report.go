package commands

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/eventlog"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/story"
)

// simReport is what sim prints. Other programs read it, so fields are added but never changed.
type simReport struct {
	Tick    int64       `json:"tick"`
	Hash    string      `json:"hash"`
	Outcome ecs.Outcome `json:"outcome"`
	// NextLevel is the level that a won game leads on to, if any.
	NextLevel string `json:"next_level,omitempty"`
	// Fired names the triggers that have fired, in the level's order.
	Fired     []string         `json:"fired"`
	Player    *playerReport    `json:"player,omitempty"` // nil in a game without one
	Objects   []moveableReport `json:"objects"`
	Creatures []creatureReport `json:"creatures"`
	Errors    []string         `json:"errors"`
	Profile   *profileReport   `json:"profile,omitempty"`
	// Death says what killed the player.
	Death      string       `json:"death,omitempty"`
	Difficulty string       `json:"difficulty"`
	Figures    []ecs.Figure `json:"figures"`
	// Levels are those that were played, with --campaign. The rest of the report is of the last.
	Levels []levelReport `json:"levels,omitempty"`
	// Events and LongestGap are set with --events.
	Events     []eventlog.Event `json:"events,omitempty"`
	LongestGap *eventlog.Gap    `json:"longest_gap,omitempty"`
}

type levelReport struct {
	Level   string      `json:"level"`
	Ticks   int64       `json:"ticks"`
	Outcome ecs.Outcome `json:"outcome"`
}

type playerReport struct {
	Position reportedPlace `json:"position"`
	Heading  float64       `json:"heading"` // degrees
	Health   float64       `json:"health"`
}

type moveableReport struct {
	Name     string        `json:"name"`
	Position reportedPlace `json:"position"`
	Rotation [4]float64    `json:"rotation"`
}

type creatureReport struct {
	Name      string        `json:"name"`
	Position  reportedPlace `json:"position"`
	Health    float64       `json:"health"`
	Behaviour string        `json:"behaviour"`
	Legs      int           `json:"legs"`
	Travelled float64       `json:"travelled"`
}

type reportedPlace [3]float64

func placeOf(p geom.Vec3) reportedPlace { return reportedPlace{p.X, p.Y, p.Z} }

func (p reportedPlace) String() string { return fmt.Sprintf("%.2f,%.2f,%.2f", p[0], p[1], p[2]) }

func healthOf(w *ecs.World, id ecs.ID) ecs.Health {
	if health := ecs.Healths.Get(w, id); health != nil {
		return *health
	}
	return ecs.Health{}
}

func reportOn(game *systems.Game) (*simReport, error) {
	w := game.World
	hash, err := w.Hash()
	if err != nil {
		return nil, err
	}
	report := &simReport{
		Tick: w.Tick(), Hash: hash, Outcome: ecs.OutcomeOf(w),
		Objects: []moveableReport{}, Creatures: []creatureReport{}, Errors: append([]string{}, game.Scripts().Errors()...),
	}
	report.Fired = append([]string{}, game.Fired()...)
	report.Difficulty, report.Figures = ecs.ProgressOf(w).Difficulty.String(), append([]ecs.Figure{}, story.Figures(w)...)
	if fate, dead := ecs.Fates.Read(w, ecs.PlayerID); dead {
		report.Death = fate.Sentence()
	}
	for id, at := range ecs.Transforms.All(w) {
		place, turn := placeOf(at.Position), at.Rotation
		switch {
		case id == ecs.PlayerID:
			heading := cmp.Or(geom.Degrees(turn.Heading()), 0) // never -0
			report.Player = &playerReport{place, heading, healthOf(w, id).Points}
		case ecs.Creatures.Get(w, id) != nil:
			report.Creatures = append(report.Creatures, reportOnCreature(w, id))
		case ecs.Bodies.Get(w, id) != nil:
			report.Objects = append(report.Objects, moveableReport{w.Name(id), place, [4]float64{turn.X, turn.Y, turn.Z, turn.W}})
		}
	}
	return report, nil
}

func reportOnCreature(w *ecs.World, id ecs.ID) creatureReport {
	report := creatureReport{
		Name: w.Name(id), Position: placeOf(ecs.Transforms.Get(w, id).Position), Health: healthOf(w, id).Points,
	}
	if thought := ecs.AIStates.Get(w, id); thought != nil {
		report.Behaviour = thought.Behaviour
	}
	if build := ecs.Builds.Get(w, id); build != nil && build.Rig != nil {
		report.Legs = len(build.Rig.Legs)
	}
	if activity := ecs.Activities.Get(w, id); activity != nil {
		report.Travelled = activity.Travelled
	}
	return report
}

func (r *simReport) print(out *cli.Streams) {
	for _, level := range r.Levels {
		out.Printf("level      %s: %s after %.0f s\n", level.Level, level.Outcome, float64(level.Ticks)*ecs.TickSeconds)
	}
	out.Printf("tick       %d (%.1f s)\n", r.Tick, float64(r.Tick)*ecs.TickSeconds)
	out.Printf("hash       %s\n", r.Hash)
	out.Printf("outcome    %s\n", r.Outcome)
	if r.Death != "" {
		out.Printf("death      %s\n", r.Death)
	}
	for _, figure := range r.Figures {
		if figure.Value != 0 || figure.Of != 0 {
			out.Printf("figure     %s: %s\n", figure.Name, story.Amount(figure))
		}
	}
	if r.LongestGap != nil {
		out.Printf("events     %d; %v\n", len(r.Events), r.LongestGap)
	}
	if r.NextLevel != "" {
		out.Printf("next level %s\n", r.NextLevel)
	}
	if len(r.Fired) > 0 {
		out.Printf("fired      %s\n", strings.Join(r.Fired, ", "))
	}
	if p := r.Player; p != nil {
		out.Printf("player     at %v, heading %.0f, health %.0f\n", p.Position, p.Heading, p.Health)
	}
	out.Printf("moveables  %d (--json lists them)\n", len(r.Objects))
	for _, c := range r.Creatures {
		out.Printf("creature   %s at %v, health %.0f, travelled %.1f m  %s\n", c.Name, c.Position, c.Health, c.Travelled, c.Behaviour)
	}
	for _, message := range r.Errors {
		out.Printf("error      %s\n", message)
	}
	r.Profile.print(out)
}
