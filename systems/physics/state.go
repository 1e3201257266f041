package physics

import (
	"errors"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
)

// state is what physics saves besides components.
type state struct {
	Links    []*link    `cbor:"Links"` // in id order
	LastLink ecs.LinkID `cbor:"LastLink"`
	// LevelLinks is nil in format 1.
	LevelLinks []levelLink `cbor:"LevelLinks"`
	// Manifolds and Points are the [contactCache].
	Manifolds []cachedManifold `cbor:"Touches"`
	Points    []cachedPoint    `cbor:"Grips"`
	Pairs     pairCache        `cbor:"Pairs"`
}

func (p *World) save() (state, error) {
	cache := &p.dynamics.narrow.cache
	return state{p.links.all, p.links.lastID, p.links.given, cache.manifolds, cache.points, p.dynamics.narrow.pairs}, nil
}

// restore takes a saved state, unless using it could panic.
func (p *World) restore(saved state) error {
	for _, m := range saved.Manifolds {
		if m.First < 0 || m.Count < 0 || m.First > len(saved.Points) || m.Count > len(saved.Points)-m.First {
			return errors.New("a contact refers to points that are not there")
		}
	}
	if slices.ContainsFunc(saved.Points, func(c cachedPoint) bool { return !inRange(c.Offset) || !inRange(c.Impulse) }) {
		return errors.New("a contact is not finite")
	}
	if !saved.Pairs.valid() {
		return errors.New("a kept contact is missing or not finite")
	}
	if slices.ContainsFunc(saved.Links, func(l *link) bool { return l == nil || !l.valid() }) {
		return errors.New("a link is missing or not finite")
	}
	p.links.all, p.links.lastID, p.links.given = saved.Links, saved.LastLink, saved.LevelLinks
	p.dynamics.narrow.cache = contactCache{manifolds: saved.Manifolds, points: saved.Points}
	p.dynamics.narrow.pairs = saved.Pairs
	return nil
}
