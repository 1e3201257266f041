package ecs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// marks are enough components to make more archetypes than donburi has room for at first.
var marks = func() (all []*Component[int]) {
	for i := range 12 {
		all = append(all, NewComponent[int](fmt.Sprint("test:mark", i)))
	}
	return all
}()

func create(t testing.TB, w *World, bundle ...asset.Component) ID {
	t.Helper()
	id, err := w.Create("made", geom.Identity(), bundle...)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func TestQueriesAgreeWithDonburiAndWithALookAtEveryEntity(t *testing.T) {
	w, chance := emptyWorld(0), rand.New(rand.NewPCG(1, 2))
	w.Populate()
	query := NewQuery2(marks[0], marks[1]).Without(marks[2])
	theirs := donburi.NewQuery(filter.And(filter.Contains(marks[0].Type(), marks[1].Type()), filter.Not(filter.Contains(marks[2].Type()))))
	ids := []ID{create(t, w)}
	for step := range 6000 {
		switch id, mark := ids[chance.IntN(len(ids))], marks[chance.IntN(len(marks))]; chance.IntN(100) {
		case 0:
			w.Remove(id)
		case 1:
			ids = append(ids, create(t, w, mark.With(1)))
		default:
			mark.Set(w, id, int(id))
			if chance.IntN(2) == 0 {
				mark.Remove(w, id)
			}
		}
		if step%200 != 0 {
			continue
		}
		want := slices.DeleteFunc(slices.Clone(ids), func(id ID) bool { return !marks[0].Has(w, id) || !marks[1].Has(w, id) || marks[2].Has(w, id) })
		var viaDonburi []ID
		for entry := range theirs.Iter(w.Donburi()) {
			if marks[0].Type().Get(entry) == marks[0].Get(w, IDOf(entry)) {
				viaDonburi = append(viaDonburi, IDOf(entry))
			}
		}
		slices.Sort(viaDonburi)
		if got := slices.Collect(query.All(w)); !slices.Equal(got, want) || !slices.Equal(viaDonburi, want) {
			t.Fatalf("step %d: ours finds %v and donburi's %v, not %v", step, got, viaDonburi, want)
		}
	}
	if count := len(w.Donburi().Archetypes()); count < 600 {
		t.Fatalf("only %d archetypes were made", count)
	}
	counters.Set(w, create(t, w, marks[3].With(1), marks[7].With(1)), 1) // the first use of a component, and a late one
}

func TestAQuerysLoopMayChangeWhatMatches(t *testing.T) {
	w := emptyWorld(0)
	w.Populate()
	first, second, third := create(t, w, marks[0].With(1), marks[1].With(2)), create(t, w, marks[0].With(1), marks[1].With(2)), create(t, w, marks[0].With(5))
	var visited []ID
	NewQuery2(marks[0], marks[1]).Each(w, func(id ID, a, b *int) {
		visited, *a = append(visited, id), *a+*b
		w.Remove(second)
		marks[1].Remove(w, id)
		if id == first {
			marks[1].Set(w, third, 10)
		}
	})
	if !slices.Equal(visited, []ID{first, third}) || *marks[0].Get(w, third) != 15 {
		t.Errorf("visited %v", visited)
	}
}

func TestSettingAComponentOnNoEntityIsRefused(t *testing.T) {
	w := emptyWorld(0)
	w.Populate()
	gone := create(t, w)
	w.Remove(gone)
	for _, id := range []ID{None, PlayerID, gone, 999} {
		if counters.Set(w, id, 1) != nil || counters.SetValue(w, id, new(1)) || counters.Has(w, id) {
			t.Errorf("entity %d took a component", id)
		}
	}
	reload(t, w, emptyWorld(0))
}
