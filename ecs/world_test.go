package ecs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	counters = NewComponent[int]("test-counter")
	pings    = NewEvent[int64]("test-ping")
)

type anyName struct{ prefab asset.Prefab }

func (c *anyName) Prefab(string) (*asset.Prefab, error) { return &c.prefab, nil }

func emptyWorld(seed uint64) *World {
	level := &asset.Level{Objects: []asset.Object{{Name: "rock", Prefab: &asset.Prefab{}, Transform: geom.Identity()}}}
	return NewWorld(level, &anyName{}, seed)
}

// churningWorld spawns, changes and removes entities at random, in the middle of its own loop.
func churningWorld(t *testing.T, seed uint64) *World {
	t.Helper()
	w := emptyWorld(seed)
	var heard int64
	Register(w, "heard", &heard)
	w.Schedule(System{Name: "listen", Step: func() {
		for _, ping := range pings.Read(w) {
			heard = heard*31 + ping
		}
	}}, System{
		Name:    "churn",
		Spawned: func(id ID) { counters.Set(w, id, 0) },
		Step: func() {
			for id, count := range counters.All(w) {
				*count++
				switch w.Rand.IntN(12) {
				case 0:
					w.Remove(id - ID(w.Rand.IntN(2)))
				case 1:
					Appearances.Set(w, id, Appearance{Frame: *count})
				case 2:
					Appearances.Remove(w, id)
					pings.Send(w, int64(id))
				}
			}
			if _, err := w.Spawn("test:thing", fmt.Sprint(w.Tick()), geom.At(geom.V3(w.Rand.Float64(), 0, 0))); err != nil {
				t.Fatal(err)
			}
		},
	})
	w.Populate()
	return w
}

// hashLater runs a world for a while, and returns its hash.
func hashLater(t *testing.T, w *World) string {
	t.Helper()
	for range 200 {
		w.Step(Input{})
	}
	hash, err := w.Hash()
	if err != nil {
		t.Fatal(err)
	}
	return hash
}

func TestALoadedWorldGoesOnAsTheSavedOneDoes(t *testing.T) {
	first, second := churningWorld(t, 1), churningWorld(t, 2)
	if hashLater(t, first) == hashLater(t, second) {
		t.Fatal("two seeds give one hash")
	}
	saved, err := first.Save()
	if err != nil {
		t.Fatal(err)
	}
	if err := second.Load(saved); err != nil {
		t.Fatal(err)
	}
	if a, b := hashLater(t, first), hashLater(t, second); a != b {
		t.Errorf("hash %s became %s across a save", a, b)
	}
	for cut := 0; cut < len(saved); cut += 97 {
		if churningWorld(t, 1).Load(saved[:cut]) == nil {
			t.Fatalf("a save cut at byte %d loaded", cut)
		}
	}
}

func TestEverySystemReadsAnEventOnce(t *testing.T) {
	w := emptyWorld(0)
	var early, late []int64
	w.Schedule(
		System{Name: "early", Step: func() { early = append(early, pings.Read(w)...) }},
		System{Name: "sender", Step: func() { pings.Send(w, w.Tick()) }},
		System{Name: "late", Step: func() { late = append(late, pings.Read(w)...) }},
	)
	w.Step(Input{})
	pings.Send(w, 100)
	w.Step(Input{})
	w.Step(Input{})
	if want := []int64{1, 100, 2}; !slices.Equal(early, want) {
		t.Errorf("the earlier system read %v, want %v", early, want)
	}
	if want := []int64{1, 100, 2, 3}; !slices.Equal(late, want) {
		t.Errorf("the later system read %v, want %v", late, want)
	}
}

func TestARemovedIDIsNeverAnotherEntity(t *testing.T) {
	w := emptyWorld(0)
	w.Populate()
	rock := w.Find("rock")
	w.Remove(rock)
	next, err := w.Spawn("test:thing", "new", geom.Identity())
	if err != nil || next == rock || w.Exists(rock) || Transforms.Get(w, rock) != nil {
		t.Errorf("after removing %d, spawned %d (%v); the old one exists: %v", rock, next, err, w.Exists(rock))
	}
}

func TestRegisterRefusesStateThatWouldBeLost(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "secret is not exported") {
			t.Errorf("panic = %q", message)
		}
	}()
	Register(emptyWorld(0), "bad", &struct{ Inner []struct{ secret int } }{})
}
