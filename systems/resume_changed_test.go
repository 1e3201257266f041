package systems_test

import (
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

func TestANewObjectGetsItsLinkAndOldLinksAreNotMadeTwice(t *testing.T) {
	box := asset.NewPrefab("box", ecs.Bodies.With(ecs.Body{Mass: 5}), ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{
		{Box: geom.Box{Half: geom.V3(0.2, 0.2, 0.2), Rotation: geom.Yaw(0)}},
	}}))
	pinned := func(names ...string) *asset.Level {
		level := &asset.Level{}
		for i, name := range names {
			at := geom.V3(float64(name[0]), 0, 10)
			level.Objects = append(level.Objects, asset.Object{Name: name, Prefab: box, Transform: geom.At(at)})
			level.Links = append(level.Links, asset.Link{Name: name, Object: i, Other: asset.ToWorld, Coupling: asset.Coupling{Kind: asset.Weld, Pivot: at}})
		}
		return level
	}
	first, err := systems.New(pinned("gone", "kept", "freed"), systems.Options{})
	if err != nil {
		t.Fatal(err)
	}
	first.Physics().Unjoin(3)
	save, err := first.World.Save()
	if err != nil {
		t.Fatal(err)
	}
	second, changes, err := systems.Resume(pinned("new", "freed", "kept"), systems.Options{}, save)
	if err != nil || !slices.Equal(changes.Dropped, []string{"gone"}) || !slices.Equal(changes.Added, []string{"new"}) {
		t.Fatalf("%+v, %v", changes, err)
	}
	for range ecs.TickRate / 2 {
		second.Step(ecs.Input{})
	}
	for name, hangs := range map[string]bool{"new": true, "kept": true, "freed": false} {
		if z := ecs.Transforms.Get(second.World, second.World.Find(name)).Position.Z; z > 9.9 != hangs {
			t.Errorf("%s is at a height of %.2f m", name, z)
		}
	}
}

// resumeEdited plays a level that has one hinged door, and loads its save after an edit.
func resumeEdited(t *testing.T, play func(*systems.Game), before, after func(*asset.Level)) *systems.Game {
	t.Helper()
	leaf := asset.NewPrefab("leaf", ecs.Bodies.With(ecs.Body{Mass: 5}), ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{
		{Box: geom.Box{Half: geom.V3(0.5, 0.05, 1), Rotation: geom.Yaw(0)}},
	}}))
	level := func(edit func(*asset.Level)) *asset.Level {
		hinge := asset.Coupling{Kind: asset.Hinge, Pivot: geom.V3(9.5, 0, 10), Axis: geom.V3(0, 0, 1), Max: 1}
		l := &asset.Level{
			Objects: []asset.Object{{Name: "door", Prefab: leaf, Transform: geom.At(geom.V3(10, 0, 10))}},
			Links:   []asset.Link{{Other: asset.ToWorld, Coupling: hinge}},
		}
		edit(l)
		return l
	}
	game, err := systems.New(level(before), systems.Options{})
	if err != nil {
		t.Fatal(err)
	}
	play(game)
	save, err := game.World.Save()
	if err == nil {
		game, _, err = systems.Resume(level(after), systems.Options{}, save)
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestASaveFollowsEditedLinks(t *testing.T) {
	asIs, idle := func(*asset.Level) {}, func(*systems.Game) {}
	unlinked := func(l *asset.Level) { l.Links = nil }
	retuned := func(l *asset.Level) { l.Links[0].Max, l.Links[0].Motor = 2, asset.Motor{Speed: 3, Force: 40} }
	moved := func(l *asset.Level) { l.Objects[0].Transform.Position.Y, l.Links[0].Pivot.Y = 30, 30 }
	carry := func(g *systems.Game) { g.Physics().Teleport(g.World.Find("door"), geom.V3(50, 0, 10), geom.Yaw(0)) }

	game := resumeEdited(t, func(g *systems.Game) { g.Physics().SetMotor(1, asset.Motor{Speed: -1}) }, asIs, retuned)
	if links := game.Physics().Links(ecs.None); len(links) != 1 || links[0].Max != 2 || links[0].Motor != (asset.Motor{Speed: -1, Force: 40}) {
		t.Errorf("want the new limit and force, with the speed that play set; got %+v", links)
	}
	game = resumeEdited(t, idle, asIs, moved)
	for range ecs.TickRate / 2 {
		game.Step(ecs.Input{})
	}
	if at := placeOf(game, "door"); at.Dist(geom.V3(10, 30, 10)) > 0.05 {
		t.Errorf("a door that was moved in the level hangs at %v", at)
	}
	for name, c := range map[string]struct {
		game  *systems.Game
		links int
	}{
		"added":                     {resumeEdited(t, idle, unlinked, asIs), 1},
		"added to what was carried": {resumeEdited(t, carry, unlinked, asIs), 0},
		"removed":                   {resumeEdited(t, idle, asIs, unlinked), 0},
		"broken, and then edited":   {resumeEdited(t, func(g *systems.Game) { g.Physics().Unjoin(1) }, asIs, retuned), 0},
	} {
		if links := c.game.Physics().Links(ecs.None); len(links) != c.links {
			t.Errorf("a link that was %s leaves %+v", name, links)
		}
	}
}
