package ecs

import (
	"fmt"
	"strings"
	"testing"
)

type basket struct {
	Full  bool
	Eggs  int
	Names []string
}

var baskets = NewComponent[basket]("test:basket")

// watchedWorld has a system that logs what it hears, after one that runs early.
func watchedWorld(log *strings.Builder, early func()) *World {
	w := emptyWorld(0)
	w.Schedule(System{Name: "early", Step: early}, System{
		Name: "watcher", Start: func() { log.WriteString("start ") }, Step: func() { log.WriteString("step ") },
		Observers: []Observer{baskets.Observe(Hooks[basket]{
			Added:   func(id ID, b *basket) { fmt.Fprintf(log, "+%d:%t ", b.Eggs, counters.Has(w, id)) },
			Changed: func(_ ID, old, now *basket) { fmt.Fprintf(log, "%d%v>%d%v ", old.Eggs, old.Names, now.Eggs, now.Names) },
			Removed: func(id ID, last *basket) { fmt.Fprintf(log, "-%d:%t ", last.Eggs, w.Exists(id)) },
		})},
	})
	w.Populate()
	return w
}

func TestHooksFollowAComponent(t *testing.T) {
	var log strings.Builder
	var b *basket
	w := watchedWorld(&log, func() { b.Eggs *= 10 })
	id := create(t, w, baskets.With(basket{Eggs: 1, Names: []string{"a"}}), counters.With(0))
	b = baskets.Set(w, id, basket{Eggs: 1, Names: []string{"a"}})
	b.Names[0] = "b"
	baskets.Set(w, id, *b)
	b.Eggs = 2
	w.Step(Input{})
	baskets.Remove(w, id)
	baskets.Set(w, id, basket{Eggs: 3})
	w.Remove(id)
	if want := "start +1:true 1[a]>1[b] 1[b]>2[b] 2[b]>20[b] step -20:true +3:true -3:false "; log.String() != want {
		t.Errorf("heard %q, not %q", log.String(), want)
	}
}

func TestAWriteIsHeardOnceAcrossASave(t *testing.T) {
	var before, after strings.Builder
	w, loaded := watchedWorld(&before, nil), watchedWorld(&after, nil)
	baskets.Get(w, create(t, w, baskets.With(basket{}))).Eggs = 1
	reload(t, w, loaded)
	loaded.Step(Input{})
	if before.String() != "start +0:false 0[]>1[] " || after.String() != "start step " {
		t.Errorf("heard %q, and after loading %q", before.String(), after.String())
	}
}
