package locomotion_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// walking returns a raptor that is under way.
func walking(t *testing.T) *paddock {
	t.Helper()
	prefab, _ := own("raptor")(t)
	p := onTheLevel(prefab)
	p.intent().Goal = ecs.SomePoint(geom.V3(0, 60, 0))
	p.run(1.5)
	return p
}

func TestAnAnimalFollowsItsComponentsAcrossASave(t *testing.T) {
	const goesOn, stops = 1, 0
	for name, c := range map[string]struct {
		change     func(*ecs.World, ecs.ID)
		pace, mass float64 // times what they were
	}{
		"faster":      {func(w *ecs.World, id ecs.ID) { ecs.Builds.Get(w, id).WalkSpeed *= 2 }, 2, 1},
		"heavier":     {func(w *ecs.World, id ecs.ID) { ecs.Builds.Get(w, id).Mass *= 3 }, goesOn, 3},
		"larger":      {func(w *ecs.World, id ecs.ID) { ecs.Transforms.Get(w, id).Scale = 2 }, math.Sqrt2, 8},
		"own walker":  {func(w *ecs.World, id ecs.ID) { ecs.Walkers.Get(w, id).Mass *= 5 }, goesOn, 5},
		"no speed":    {func(w *ecs.World, id ecs.ID) { ecs.Builds.Get(w, id).WalkSpeed = 0 }, stops, 1},
		"no build":    {ecs.Builds.Remove, stops, 1},
		"no intent":   {ecs.Intents.Remove, stops, 1},
		"no activity": {ecs.Activities.Remove, goesOn, 1},
		"no drawing":  {ecs.Drawings.Remove, goesOn, 1},
		"no pose":     {ecs.Poses.Remove, goesOn, 1},
		"no boxes":    {ecs.HitBoxes.Remove, goesOn, 1},
		"no mouth":    {ecs.Mouths.Remove, goesOn, 1},
		"no walker":   {ecs.Walkers.Remove, stops, 0},
	} {
		t.Run(name, func(t *testing.T) {
			p, loaded := walking(t), walking(t)
			pace, mass := p.build.WalkSpeed, p.build.Mass
			c.change(p.World, p.id)
			saved, err := p.Save()
			must(t, err)
			must(t, loaded.Load(saved))
			p.run(3)
			from := p.at().Position
			p.run(1)
			loaded.run(4)
			if got := p.at().Position.Dist(from) / pace; !(math.Abs(got-c.pace) < 0.1) {
				t.Errorf("it goes at %.2f times its old pace, want %.2f", got, c.pace)
			}
			if walker := ecs.Walkers.Get(p.World, p.id); walker != nil && math.Abs(walker.Mass/mass-c.mass) > 1e-9 {
				t.Errorf("it weighs %g times as much, want %g", walker.Mass/mass, c.mass)
			}
			if p.at() != loaded.at() {
				t.Errorf("it is at %v, but at %v after a save", p.at(), loaded.at())
			}
		})
	}
}

func TestAnEditedMassShowsInAnOldSave(t *testing.T) {
	p := walking(t)
	saved, err := p.Save()
	must(t, err)
	build := p.build
	build.Mass = 777
	edited := onTheLevel(p.prefab.With(ecs.Builds.With(build)))
	must(t, edited.Load(saved))
	if got := ecs.Walkers.Get(edited.World, edited.id).Mass; got != build.Mass {
		t.Errorf("it weighs %g kg, want %g", got, build.Mass)
	}
}

func TestABuildAloneMakesAnEntityWalk(t *testing.T) {
	p := walking(t)
	start := geom.V3(10, 0, p.build.Rig.HipHeight)
	id, err := p.Create("", geom.At(start))
	must(t, err)
	ecs.Builds.Set(p.World, id, asset.Build{})
	ecs.Builds.Set(p.World, id, p.build)
	ecs.Intents.Get(p.World, id).Goal = ecs.SomePoint(geom.V3(10, 60, 0))
	p.run(3)
	if gone := ecs.Transforms.Get(p.World, id).Position.Dist(start); gone < 2*p.build.WalkSpeed {
		t.Errorf("it has gone %.2f m", gone)
	}
}
