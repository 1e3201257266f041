package ecs

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// reload loads one world's save into another, which must then have the same hash.
func reload(t *testing.T, from, into *World) {
	t.Helper()
	data, err := from.Save()
	if err == nil {
		err = into.Load(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	then, _ := from.Hash()
	if now, _ := into.Hash(); now != then {
		t.Errorf("the hash was %s, and is %s after loading", then, now)
	}
}

// resumeIn loads a world's save into a level of other objects.
func resumeIn(t *testing.T, from *World, objects ...asset.Object) (*World, Changes) {
	t.Helper()
	data, err := from.Save()
	if err != nil {
		t.Fatal(err)
	}
	level, err := Arrange(&asset.Level{Objects: objects}, data)
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorld(level, from.Catalogue, 0)
	w.Populate()
	changes, err := w.Reconcile(data)
	if err != nil {
		t.Fatal(err)
	}
	return w, changes
}

func worldOf(objects ...asset.Object) *World {
	w := NewWorld(&asset.Level{Objects: objects}, nil, 0)
	w.Populate()
	return w
}

func objectAt(name string, x float64, prefab *asset.Prefab) asset.Object {
	return asset.Object{Name: name, Prefab: prefab, Transform: geom.At(geom.V3(x, 0, 0))}
}

func TestWhatPlayHasNotChangedFollowsTheFiles(t *testing.T) {
	crate := func(mass, points float64, more ...asset.Component) asset.Object {
		return objectAt("crate", 0, asset.NewPrefab("a:crate", Bodies.With(Body{Mass: mass}), Vitals.With(asset.Vitals{Points: points}),
			Weapons.With(Weapon{DamageScale: mass}), Grips.With(asset.Grip{})).With(more...))
	}
	w, id := worldOf(crate(10, 50)), ObjectID(0)
	Healths.Set(w, id, *Healths.Original(w, id)).Points = 20
	Bodies.Get(w, id).Floats, Weapons.Get(w, id).DamageScale = true, 3
	Grips.Remove(w, id)

	after, changes := resumeIn(t, w, crate(99, 200, baskets.With(basket{Eggs: 6})))
	body, health := Bodies.Get(after, id), Healths.Get(after, id)
	if body.Mass != 99 || !body.Floats || health.Max != 200 || health.Points != 20 || Weapons.Get(after, id).DamageScale != 3 {
		t.Errorf("the crate has %+v, %+v and %+v", body, health, Weapons.Get(after, id))
	}
	if Grips.Has(after, id) || baskets.Get(after, id).Eggs != 6 || len(changes.Remade) > 0 {
		t.Errorf("its grip is %v and its basket %v, after %+v", Grips.Get(after, id), baskets.Get(after, id), changes)
	}
}

func TestAnEntityOwnsWhatItsPrefabGaveIt(t *testing.T) {
	prefab := asset.NewPrefab("a:hen", baskets.With(basket{Names: []string{"a"}}))
	hens := []asset.Object{objectAt("one", 0, prefab), objectAt("two", 1, prefab)}
	w, loaded := worldOf(hens...), worldOf(hens...)
	baskets.Get(w, ObjectID(0)).Names[0] = "b"
	reload(t, w, loaded)
	if got := fmt.Sprint(baskets.In(prefab).Names, baskets.Get(loaded, ObjectID(0)).Names, baskets.Get(loaded, ObjectID(1)).Names); got != "[a] [b] [a]" {
		t.Errorf("the prefab and the hens have %s", got)
	}
}

func TestUnnamedObjectsAreKnownByWhatAndWhereTheyAre(t *testing.T) {
	hen, fox := asset.NewPrefab("a:hen"), asset.NewPrefab("a:fox")
	w := worldOf(objectAt("creature #1", 1, hen), objectAt("creature #2", 2, hen), objectAt("object #1", 3, asset.NewPrefab("object #1")), objectAt("old", 4, fox))
	for i := range 4 {
		counters.Set(w, ObjectID(i), i+1)
	}
	raised := objectAt("creature #3", 2, hen)
	raised.Transform.Position.Z = 5
	after, changes := resumeIn(t, w, objectAt("creature #1", 1, fox), objectAt("creature #2", 9, hen), raised,
		objectAt("object #1", 8, asset.NewPrefab("object #1")), objectAt("object #2", 3, asset.NewPrefab("object #2")), objectAt("renamed", 4, fox))
	var got []string
	for id, count := range counters.All(after) {
		got = append(got, fmt.Sprint(after.Name(id), "=", *count))
	}
	if fmt.Sprint(got, changes.Dropped, changes.Moved) != "[creature #3=2 object #2=3 renamed=4] [creature #1] [creature #3]" {
		t.Errorf("the counters are %q, after %+v", got, changes)
	}
}

func TestAModelIsSavedByName(t *testing.T) {
	model := &asset.Model{Name: "test:cone"}
	w, loaded := worldOf(), worldOf()
	id := create(t, w, Drawings.With(asset.Drawing{Model: model, Range: 7}))
	if _, err := w.Save(); err == nil || !strings.Contains(err.Error(), "AddModel") {
		t.Errorf("a model that no save can find gave %v", err)
	}
	w.AddModel(model)
	loaded.AddModel(model)
	reload(t, w, loaded)
	if drawing := Drawings.Get(loaded, id); drawing.Model != model || drawing.Range != 7 {
		t.Errorf("loaded %+v", drawing)
	}
}

// A Go name may then change without changing a save.
func TestEveryStoredFieldOfThisPackageHasATag(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var check func(reflect.Type)
	check = func(of reflect.Type) {
		switch kind := of.Kind(); {
		case seen[of] || shared(of):
		case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
			check(of.Elem())
		case kind == reflect.Struct && (strings.HasSuffix(of.PkgPath(), "/ecs") || strings.HasSuffix(of.PkgPath(), "/asset")):
			seen[of] = true
			for field := range of.Fields() {
				if tag := field.Tag.Get("cbor"); tag == "" && !field.Anonymous {
					t.Errorf("%v.%s has no cbor tag", of, field.Name)
				} else if tag != "-" {
					check(field.Type)
				}
			}
		}
	}
	for _, c := range Components() {
		if !strings.HasPrefix(c.Name, "test") {
			check(c.GoType)
		}
	}
}
