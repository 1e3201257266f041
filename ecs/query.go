package ecs

import (
	"fmt"
	"iter"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// Query finds the entities that have some components and lack others. It holds no state, so any number of worlds
// may share one. Each world keeps its matches up to date from its first use, so a loop costs only what it visits.
type Query struct {
	with, without []*ComponentInfo
	key           string
}

// NewQuery returns a query for the entities that have all the components, which must be declared in Go.
func NewQuery(with ...AnyComponent) Query { return Query{}.With(with...) }

// With returns the query narrowed to the entities that also have these components.
func (q Query) With(more ...AnyComponent) Query {
	q.with, q.key = extend(q.with, q.key, "+", more)
	return q
}

// Without returns the query narrowed to the entities that have none of these components.
func (q Query) Without(more ...AnyComponent) Query {
	q.without, q.key = extend(q.without, q.key, "-", more)
	return q
}

func extend(infos []*ComponentInfo, key, sign string, more []AnyComponent) ([]*ComponentInfo, string) {
	infos = slices.Clone(infos)
	for _, c := range more {
		if c.Info().stored == nil {
			panic(fmt.Sprintf("ecs: a query cannot hold %q, which a mod declares", c.Info().Name))
		}
		infos, key = append(infos, c.Info()), fmt.Sprint(key, sign, c.Info().index)
	}
	return infos, key
}

// All yields the matching entities in id order. The loop may spawn and remove entities, and set and remove components.
func (q Query) All(w *World) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		m := w.match(q)
		for i := 0; i < len(m.ids); {
			id := m.ids[i]
			if !yield(id) {
				return
			}
			i = after(m.ids, i, id)
		}
	}
}

// Len returns the number of matching entities.
func (q Query) Len(w *World) int { return len(w.match(q).ids) }

// Matches reports whether an entity exists and matches.
func (q Query) Matches(w *World, id ID) bool {
	_, found := slices.BinarySearch(w.match(q).ids, id)
	return found
}

// Query2 is a [Query] that hands two components to each call.
type Query2[A, B any] struct {
	Query
	a *Component[A]
	b *Component[B]
}

// NewQuery2 returns a query for the entities that have both components.
func NewQuery2[A, B any](a *Component[A], b *Component[B]) Query2[A, B] {
	return Query2[A, B]{NewQuery(a, b), a, b}
}

// With is [Query.With].
func (q Query2[A, B]) With(more ...AnyComponent) Query2[A, B] {
	q.Query = q.Query.With(more...)
	return q
}

// Without is [Query.Without].
func (q Query2[A, B]) Without(more ...AnyComponent) Query2[A, B] {
	q.Query = q.Query.Without(more...)
	return q
}

// Each calls a function for each matching entity, as [Query.All] yields them.
func (q Query2[A, B]) Each(w *World, visit func(ID, *A, *B)) {
	for id := range q.All(w) {
		visit(id, q.a.Get(w, id), q.b.Get(w, id))
	}
}

// match is one world's result of a query.
type match struct {
	filter filter.LayoutFilter
	ids    []ID // in order
}

func (w *World) match(q Query) *match {
	if m := w.matches[q.key]; m != nil {
		return m
	}
	m := &match{}
	terms := []filter.LayoutFilter{filter.Contains(entityIDs)}
	for _, c := range q.with {
		terms = append(terms, filter.Contains(c.stored))
	}
	for _, c := range q.without {
		terms = append(terms, filter.Not(filter.Contains(c.stored)))
	}
	m.filter = filter.And(terms...)
	for entry := range donburi.NewQuery(m.filter).Iter(w.storage.world) {
		m.ids = append(m.ids, IDOf(entry))
	}
	slices.Sort(m.ids)
	for _, c := range slices.Concat(q.with, q.without, []*ComponentInfo{Identities.ComponentInfo}) {
		w.columns[c.index].matches = append(w.columns[c.index].matches, m)
	}
	w.matches[q.key] = m
	return m
}

// update looks again at an entity that has gained or lost a component.
func (m *match) update(w *World, id ID) {
	entry := w.storage.entry(id)
	matches := entry != nil && m.filter.MatchesLayout(entry.Archetype().Layout().Components())
	switch i, listed := slices.BinarySearch(m.ids, id); {
	case matches && !listed:
		m.ids = slices.Insert(m.ids, i, id)
	case listed && !matches:
		m.ids = slices.Delete(m.ids, i, i+1)
	}
}
