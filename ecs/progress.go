package ecs

import (
	"fmt"
	"slices"
	"strings"
)

// Difficulty is how hard a game is. Saves store the values.
type Difficulty uint8

// The difficulties.
const (
	Normal Difficulty = iota
	Easy
	Hard
)

// Difficulties returns them all, from the easiest.
func Difficulties() []Difficulty { return []Difficulty{Easy, Normal, Hard} }

// String returns "easy", "normal" or "hard".
func (d Difficulty) String() string { return ByDifficulty(d, "easy", "normal", "hard") }

// ParseDifficulty is the reverse of [Difficulty.String], in any letter case.
func ParseDifficulty(name string) (Difficulty, error) {
	for _, d := range Difficulties() {
		if strings.EqualFold(strings.TrimSpace(name), d.String()) {
			return d, nil
		}
	}
	return Normal, fmt.Errorf("%.40q is not easy, normal or hard", name)
}

// ByDifficulty returns the one of three values that goes with a difficulty.
func ByDifficulty[T any](d Difficulty, easy, normal, hard T) T {
	switch d {
	case Easy:
		return easy
	case Hard:
		return hard
	default:
		return normal
	}
}

// AttackShare returns the multiple of an animal's attack that the player takes.
func (d Difficulty) AttackShare() float64 { return ByDifficulty(d, 0.5, 1, 1.5) }

// Progress is what runs on from one level of a campaign to the next.
type Progress struct {
	Difficulty Difficulty `cbor:"Difficulty,omitempty"`
	// EarlierTicks are those of the levels before this one.
	EarlierTicks int64 `cbor:"EarlierTicks,omitempty"`
	// Figures are in the order in which they were first counted.
	Figures []Figure `cbor:"Figures,omitempty"`
}

// Figure is a number that is shown at the end of a game.
type Figure struct {
	Name  string  `cbor:"Name" json:"name"`
	Value float64 `cbor:"Value" json:"value"`
	// Of, unless zero, is the most that it could be.
	Of float64 `cbor:"Of,omitempty" json:"of,omitempty"`
}

// The figures that the game itself counts.
const (
	ShotsFigure   = "Shots fired"
	KillsFigure   = "Animals killed"
	NotesFigure   = "Notes and tapes"
	SecretsFigure = "Secrets"
)

// Figure returns the figure with a name, in any letter case, or one of zero.
func (p *Progress) Figure(name string) Figure {
	if i := p.indexOf(name); i >= 0 {
		return p.Figures[i]
	}
	return Figure{Name: name}
}

// Count adds to a figure's value and to its most.
func (p *Progress) Count(name string, value, of float64) {
	i := p.indexOf(name)
	if i < 0 {
		i, p.Figures = len(p.Figures), append(p.Figures, Figure{Name: name})
	}
	p.Figures[i].Value += value
	p.Figures[i].Of += of
}

func (p *Progress) indexOf(name string) int {
	return slices.IndexFunc(p.Figures, func(f Figure) bool { return strings.EqualFold(f.Name, name) })
}

// ProgressOf returns the world's progress, for reading and writing.
func ProgressOf(w *World) *Progress { return &w.progress }
