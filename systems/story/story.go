// Package story runs what makes levels a journey: notes and tapes, secrets and the other figures, checkpoints,
// needed things, and what the player takes from one level to the next.
package story

import (
	"math"
	"slices"
	"strconv"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Physics is what this package needs of the physical world.
type Physics interface {
	Ray(from, to geom.Vec3, filter ecs.Filter) (ecs.Hit, bool)
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	SolidsOf(found []ecs.Solid, id ecs.ID) []ecs.Solid
	Water(at geom.Vec2) (height float64, ok bool)
	Teleport(id ecs.ID, position geom.Vec3, rotation geom.Quat)
	SetVelocity(id ecs.ID, velocity, spin geom.Vec3)
}

// Story keeps the figures of one world, and runs its notes, tapes and checkpoints.
type Story struct {
	world *ecs.World
	// playing reports whether a sound with a tag is playing, or waiting to.
	playing func(tag string) bool
	state   state
}

type state struct {
	// Surveyed is set once the level's notes and secrets have been added to the figures' totals.
	Surveyed bool `cbor:"Surveyed"`
	// Secrets are those that have been found, and Read the notes and tapes, each by its thing's name and its title.
	Secrets []string    `cbor:"Secrets,omitempty"`
	Read    [][2]string `cbor:"Read,omitempty"`
	// Tape is the last that was started.
	Tape ecs.ID `cbor:"Tape,omitempty"`
	// Checkpoint waits until the player is safe, and the tick SafeAt has come.
	Checkpoint *ecs.Checkpoint `cbor:"Checkpoint,omitempty"`
	SafeAt     int64           `cbor:"SafeAt,omitempty"`
}

// New returns the story of a world that has yet to be populated.
func New(w *ecs.World, playing func(tag string) bool) *Story {
	s := &Story{world: w, playing: playing}
	ecs.Register(w, "story", &s.state)
	ecs.BindAction(w, s.findSecret)
	return s
}

// Opening returns the system that takes out what the difficulty leaves out. It belongs first in the tick.
func (s *Story) Opening() ecs.System {
	return ecs.System{Name: "difficulty", Step: func() {
		w := s.world
		for id, there := range ecs.Presences.All(w) {
			if !present(w, *there) {
				w.Remove(id)
			}
		}
		if !s.state.Surveyed {
			s.survey()
		}
	}}
}

// Reading returns the system for notes and tapes. It belongs before sound.
func (s *Story) Reading() ecs.System { return ecs.System{Name: "notes", Step: s.read} }

// Closing returns the system for figures and checkpoints. It belongs after deaths are declared.
func (s *Story) Closing() ecs.System {
	return ecs.System{Name: "story", Step: func() {
		s.count()
		s.passCheckpoint()
	}}
}

// survey adds what the level has to find to the figures' totals.
func (s *Story) survey() {
	w, notes := s.world, 0
	for id := range ecs.Identities.All(w) {
		if w.Object(id) != nil && (ecs.Notes.Has(w, id) || ecs.Tapes.Has(w, id)) {
			notes++
		}
	}
	secrets, progress := len(secretsOf(w.Level)), ecs.ProgressOf(w)
	progress.Count(ecs.ShotsFigure, 0, 0)
	progress.Count(ecs.KillsFigure, 0, 0)
	progress.Count(ecs.NotesFigure, 0, float64(notes))
	progress.Count(ecs.SecretsFigure, 0, float64(secrets))
	s.state.Surveyed = true
}

// secretsOf returns the names of the secrets in a level's triggers.
func secretsOf(level *asset.Level) map[string]bool {
	names := map[string]bool{}
	for _, trigger := range level.Triggers {
		for _, action := range trigger.Do {
			if secret, ok := action.(asset.Secret); ok {
				names[secret.Name] = true
			}
		}
	}
	return names
}

// findSecret is the action "secret". One that only a script knows of joins the total as it is found.
func (s *Story) findSecret(_ *ecs.ActionCall, secret asset.Secret) error {
	if slices.Contains(s.state.Secrets, secret.Name) {
		return nil
	}
	s.state.Secrets = append(s.state.Secrets, secret.Name)
	s.countFind(ecs.SecretsFigure, secretsOf(s.world.Level)[secret.Name])
	ecs.Discoveries.Send(s.world, secret)
	return nil
}

func (s *Story) countFind(figure string, surveyed bool) {
	if surveyed {
		ecs.ProgressOf(s.world).Count(figure, 1, 0)
	} else {
		ecs.ProgressOf(s.world).Count(figure, 1, 1)
	}
}

func (s *Story) count() {
	w := s.world
	for _, shot := range ecs.Shots.Read(w) {
		if shot.Shooter == ecs.PlayerID && !shot.Dry {
			ecs.ProgressOf(w).Count(ecs.ShotsFigure, 1, 0)
		}
	}
	for _, death := range ecs.Deaths.Read(w) {
		if death.Attacker == ecs.PlayerID && ecs.Creatures.Has(w, death.Victim) {
			ecs.ProgressOf(w).Count(ecs.KillsFigure, 1, 0)
		}
	}
}

// Figures returns those of a game that are worth showing: all but the notes and secrets of one that has none.
func Figures(w *ecs.World) []ecs.Figure {
	return slices.DeleteFunc(slices.Clone(ecs.ProgressOf(w).Figures), func(f ecs.Figure) bool {
		return f.Of == 0 && (f.Name == ecs.NotesFigure || f.Name == ecs.SecretsFigure)
	})
}

// Ticks returns the length of the whole campaign so far.
func Ticks(w *ecs.World) int64 { return ecs.ProgressOf(w).EarlierTicks + w.Tick() }

func present(w *ecs.World, there ecs.Presence) bool {
	return ecs.ByDifficulty(ecs.ProgressOf(w).Difficulty, there.Easy, there.Normal, there.Hard)
}

// Amount words the value of a figure, as in "12" or "2 of 5".
func Amount(f ecs.Figure) string {
	const places = 100 // two after the point
	number := func(n float64) string { return strconv.FormatFloat(math.Round(n*places)/places, 'f', -1, 64) }
	if f.Of == 0 {
		return number(f.Value)
	}
	return number(f.Value) + " of " + number(f.Of)
}
