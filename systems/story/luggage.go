package story

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// Luggage is what the player takes to the next level.
type Luggage struct {
	Progress ecs.Progress `cbor:"Progress"`
	// Health is the player's share of it, or 0 in a game without a player.
	Health float64 `cbor:"Health"`
	// Items are in the hand, at the hip and on the back.
	Items [3]*Item `cbor:"Items"`
}

// Item is a thing in [Luggage]: its prefab, and what a level or play may have made different.
type Item struct {
	Prefab string     `cbor:"Prefab"`
	Scale  float64    `cbor:"Scale"`
	Gun    *asset.Gun `cbor:"Gun,omitempty"`
	Rounds int        `cbor:"Rounds,omitempty"`
	Note   *ecs.Note  `cbor:"Note,omitempty"`
	Tape   *ecs.Tape  `cbor:"Tape,omitempty"`
}

// Pack returns what the player would take on leaving now. It shares nothing with the world.
func Pack(w *ecs.World) Luggage {
	l := Luggage{Progress: *ecs.ProgressOf(w)}
	l.Progress.EarlierTicks, l.Progress.Figures = Ticks(w), slices.Clone(l.Progress.Figures)
	if health, has := ecs.Healths.Read(w, ecs.PlayerID); has {
		const least = 0.01 // since to die in the tick of winning is to win
		l.Health = max(least, health.Fraction())
	}
	arm, _ := ecs.Arms.Read(w, ecs.PlayerID)
	for i, id := range [...]ecs.ID{arm.Held, arm.Hip, arm.Back} {
		if prefab := w.Prefab(id); prefab != nil && (ecs.Guns.Has(w, id) || ecs.Carried.Has(w, id)) {
			at, _ := ecs.Transforms.Read(w, id)
			magazine, _ := ecs.Magazines.Read(w, id)
			l.Items[i] = &Item{prefab.Name, at.Scale, copyOf(ecs.Guns, w, id), magazine.Rounds, copyOf(ecs.Notes, w, id), copyOf(ecs.Tapes, w, id)}
		}
	}
	return l
}

func copyOf[T any](c *ecs.Component[T], w *ecs.World, id ecs.ID) *T {
	if value, has := c.Read(w, id); has {
		return &value
	}
	return nil
}

// Unpack sets the health of a new world's player, and makes the items there, for the arm to take.
// It makes all that it can, and says what it cannot.
func (l Luggage) Unpack(w *ecs.World) (things [3]ecs.ID, err error) {
	if !w.Exists(ecs.PlayerID) {
		return things, nil
	}
	if health := ecs.Healths.Get(w, ecs.PlayerID); health != nil && l.Health > 0 {
		health.Points = min(1, l.Health) * health.Max
	}
	for i, item := range l.Items {
		if item != nil {
			var refusal error
			things[i], refusal = item.make(w)
			err = errors.Join(err, refusal)
		}
	}
	return things, err
}

func (item *Item) make(w *ecs.World) (ecs.ID, error) {
	bundle := asset.Bundle{ecs.Carried.With(ecs.Luggage{})}
	if item.Gun != nil {
		bundle = append(bundle, ecs.Guns.With(*item.Gun))
	}
	if item.Note != nil {
		bundle = append(bundle, ecs.Notes.With(*item.Note))
	}
	if item.Tape != nil {
		bundle = append(bundle, ecs.Tapes.With(*item.Tape))
	}
	at, _ := ecs.Transforms.Read(w, ecs.PlayerID)
	at.Scale = item.Scale
	id, err := w.Spawn(item.Prefab, item.Prefab, at, bundle...)
	if err != nil {
		return ecs.None, fmt.Errorf("%q was left behind, since only a mod's prefab can be carried to another level: %w", item.Prefab, err)
	}
	if magazine := ecs.Magazines.Get(w, id); magazine != nil {
		magazine.Rounds = item.Rounds
	}
	return id, nil
}
