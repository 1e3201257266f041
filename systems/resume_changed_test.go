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
