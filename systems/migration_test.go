package systems_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// resumeInRelease loads a game's save after replacements, in pairs, in the files of its mod.
func resumeInRelease(t *testing.T, p *pen, game *systems.Game, replacements ...string) (*systems.Game, ecs.Changes) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(p.folder, "*", "*.toml"))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		if err := os.WriteFile(path, []byte(strings.NewReplacer(replacements...).Replace(string(text))), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	catalogue, err := mods.Load(mods.Options{Paths: []string{p.folder}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = catalogue.Close() })
	state, err := game.World.Save()
	if err != nil {
		t.Fatal(err)
	}
	resumed, changes, err := systems.Resume(levelNamed("pen:pen")(t, catalogue), systems.Options{Catalogue: catalogue}, state)
	if err != nil {
		t.Fatal(err)
	}
	return resumed, changes
}

func placeOf(game *systems.Game, name string) geom.Vec3 {
	return ecs.Transforms.Get(game.World, game.World.Find(name)).Position
}

func TestASaveFollowsGroundThatHasMoved(t *testing.T) {
	for _, rise := range []float64{3, -3} {
		p := openPen(t)
		before := p.underWay(t)
		after, _ := resumeInRelease(t, p, before, "shape = [", fmt.Sprintf("shape = [{ position = [0, 0], radius = 100, raise = %g }, ", rise))
		for range ecs.TickRate * 3 / 2 {
			before.Step(ecs.Input{})
			after.Step(ecs.Input{})
		}
		for _, name := range []string{"Player", "beast", "block", "dropped"} {
			if moved := placeOf(after, name).Z - placeOf(before, name).Z; math.Abs(moved-rise) > 0.3 {
				t.Errorf("the ground rose by %g m, and %s by %.2f", rise, name, moved)
			}
		}
		if health := ecs.Healths.Get(after.World, ecs.PlayerID); health.Points != health.Max {
			t.Errorf("the player has %+v", health)
		}
	}
}

func TestASaveKeepsThingsThatHaveBeenReshaped(t *testing.T) {
	p := openPen(t)
	before := p.underWay(t)
	ecs.Harms.Send(before.World, ecs.Harm{Victim: before.World.Find("beast"), Points: 1e6, Cause: ecs.ByScript})
	before.Step(ecs.Input{})
	after, changes := resumeInRelease(t, p, before,
		"base:raptor", "base:triceratops", "loose = true\n", "loose = true\nbox = [{ size = [0.1, 0.1, 0.1] }, { size = [0.2, 0.1, 0.1] }]\n")
	if fmt.Sprint(changes.Remade, changes.Dropped, changes.Added, changes.Moved) != "[gun block beast dropped] [] [] []" {
		t.Fatalf("got %+v", changes)
	}
	for _, name := range changes.Remade {
		if was, is := placeOf(before, name), placeOf(after, name); was.XY().Dist(is.XY()) > 0.01 {
			t.Errorf("%s was at %v, and is at %v", name, was, is)
		}
	}
	exercise(t, after, p.renderer, 10)
	if w := after.World; ecs.Alive(w, w.Find("beast")) || ecs.Magazines.Get(w, w.Find("gun")).Rounds != 5 {
		t.Errorf("the beast has %+v and the gun %+v", ecs.Healths.Get(w, w.Find("beast")), ecs.Magazines.Get(w, w.Find("gun")))
	}
}

func TestASaveFollowsAnEditedLeashUnlessPlayHasRetiedIt(t *testing.T) {
	p := openPen(t)
	before := p.underWay(t)
	ecs.AIStates.Get(before.World, before.World.Find("beast")).StayAway = ecs.PlayerID
	after, _ := resumeInRelease(t, p, before, "mind = { ", `mind = { stay_near = { target = "block" }, stay_away = { target = "block" }, never = ["base:wander"], `)
	state := ecs.AIStates.Get(after.World, after.World.Find("beast"))
	if state.StayNear != after.World.Find("block") || state.StayAway != ecs.PlayerID || !state.Forbidden["base:wander"] {
		t.Errorf("got %+v", state)
	}
}
