package ecs

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Sense is a way of noticing.
type Sense string

// The senses.
const (
	BySight Sense = "sight"
	BySound Sense = "sound"
	ByScent Sense = "scent"
	ByTouch Sense = "touch" // it was hurt by the thing, or is up against it
	ByWord  Sense = "word"  // a script told it
)

// Perception is what a creature knows of the world.
type Perception struct {
	// Known lists the creatures that it senses or remembers, nearest first.
	Known []Percept `cbor:"Known"`
	// Heard is the noise that most has its attention, and HeardAt the tick of that, or 0.
	Heard   Noise `cbor:"Heard"`
	HeardAt int64 `cbor:"HeardAt"`
}

// Percept is the last that a creature noticed of a thing.
type Percept struct {
	ID    ID        `cbor:"ID"`
	Where geom.Vec3 `cbor:"Where"`
	Tick  int64     `cbor:"Tick"`
	Sense Sense     `cbor:"Sense"`
	// Visible is set while the thing is in sight.
	Visible bool `cbor:"Visible"`
	Kin     bool `cbor:"Kin"`
}

// Of returns what is known of a thing, or nil.
func (p *Perception) Of(id ID) *Percept {
	for i := range p.Known {
		if p.Known[i].ID == id {
			return &p.Known[i]
		}
	}
	return nil
}

// Kin reports whether two creatures belong together: they share a team or, having none, a sociable species.
func Kin(w *World, a, b ID) bool {
	one, other := Creatures.Get(w, a), Creatures.Get(w, b)
	if one == nil || other == nil {
		return false
	}
	if first, second := teamOf(w, a), teamOf(w, b); first != 0 || second != 0 {
		return first == second
	}
	mind := Minds.Get(w, a)
	return one.Species == other.Species && (mind == nil || !mind.Solitary)
}

func teamOf(w *World, id ID) int {
	if vitals := Vitals.Get(w, id); vitals != nil {
		return vitals.Team
	}
	return 0
}

// Noise is a sound, as far as animals care.
type Noise struct {
	// Kind is "shot", "impact", "splash", "step", "call" or a mod's own.
	Kind     string    `cbor:"Kind"`
	Source   ID        `cbor:"Source"`
	Position geom.Vec3 `cbor:"Position"`
	// Range is how far ordinary ears hear it, in metres.
	Range float64 `cbor:"Range"`
}

// Sighting is an animal noticing a thing, by any sense.
type Sighting struct {
	Creature ID    `cbor:"Creature"`
	Thing    ID    `cbor:"Thing"`
	Sense    Sense `cbor:"Sense"`
}
