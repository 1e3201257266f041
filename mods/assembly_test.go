package mods

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const hatchAssembly = `format = 2
[[object]]
name = "lid"
generator = "box"
size = [1, 0.1, 2]
loose = true
position = [0, 0, 1]
[[object]]
name = "post"
generator = "box"
size = 1
position = [10, 0]
[[link]]
object = "lid"
kind = "slide"
limits = [0, 1]
[[keep_out]]
position = [0, 2, 1]
size = [1, 1, 1]
[[trigger]]
name = "near"
when = "enter"
who = ["player", "lid"]
position = [0, 3, 1]
radius = 1
if = "not fired(near)"
do = [
  { action = "push", target = "lid", velocity = [1, 0, 0] },
  { action = "move", target = "post", stop = [{ seconds = 1, position = [1, 0, 5] }] },
  { action = "spawn", prefab = "hatch", name = "twin", position = [0, 9] },
  { action = "sound", sound_like = "click", on = "self" },
]
`

// withAssemblies opens a level of a mod that has the assembly "hatch" and some other files.
func withAssemblies(t *testing.T, files tree, level string) (*asset.Level, error) {
	t.Helper()
	files["mod.toml"], files["prefabs/hatch.toml"] = manifestOf("m", "1.0.0", ""), hatchAssembly
	files["levels/l.toml"] = "format = 2\n[terrain]\nsize = 100\n[[terrain.shape]]\nposition = [20, 30]\nradius = 4\nfade = 1\nheight = 3\n" + level + plainSky
	return loaded(t, Options{Paths: []string{files.folder(t)}}).Open("m:l", nil)
}

func as[T any](t *testing.T, value any) T {
	t.Helper()
	typed, is := value.(T)
	if !is {
		t.Fatalf("%+v is no %T", value, typed)
	}
	return typed
}

func wantAt(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Dist(want) < 0.01) {
		t.Errorf("%s is at %v, want %v", what, got, want)
	}
}

func TestEachCopyOfAnAssemblyHasItsOwnNamesAndPlaces(t *testing.T) {
	l, err := withAssemblies(t, tree{}, `
[[object]]
name = "a"
prefab = "hatch"
position = [20, 20]
heading = 90
[[object]]
prefab = "hatch"
position = [-20, 0, 5]
scale = 2
[[trigger]]
when = "whenever"
if = "fired(a/near)"
do = [{ action = "hide", target = ["a/lid", "a/twin/lid"] }]
`)
	if err != nil {
		t.Fatal(err)
	}
	const want = "a, object #2, a/lid, a/post, object #2/lid, object #2/post, link a/lid, link object #2/lid, on trigger #1, on a/near, on object #2/near"
	if namesOf(l) != want {
		t.Fatalf("it has %s", namesOf(l))
	}
	wantAt(t, "the lid", l.Objects[2].Transform.Position, geom.V3(20, 20, 1))
	wantAt(t, "the post on the hill", l.Objects[3].Transform.Position, geom.V3(20, 30, 3.5))
	wantAt(t, "the post of the copy in the air", l.Objects[5].Transform.Position, geom.V3(0, 0, 6))
	wantAt(t, "the slide's axis", l.Links[0].Axis, geom.V3(0, 1, 0))
	wantAt(t, "the keep-out box", l.Scripting.KeepOut[0].Centre, geom.V3(18, 20, 1))
	wantNear(t, "the large slide's travel", l.Links[1].Max, 2)
	near := l.Triggers[1]
	visit, push, move, spawn := as[asset.Visit](t, near.When[0]), as[asset.Push](t, near.Do[0]), as[asset.Move](t, near.Do[1]), as[asset.Spawn](t, near.Do[2])
	wantAt(t, "the zone", visit.Zone.Box.Centre, geom.V3(17, 20, 1))
	wantAt(t, "the push", push.Velocity, geom.V3(0, 1, 0))
	wantAt(t, "the stop", *move.Paths[0].Stops[0].Position, geom.V3(20, 21, 5))
	wantAt(t, "the spawn", spawn.Transform.Position, geom.V3(11, 20, 0))
	names := []string{visit.Who.Names[0], near.If.Terms[0].Trigger, push.Thing, move.Paths[0].Thing, spawn.Name, as[asset.Play](t, near.Do[3]).On}
	if !slices.Equal(names, []string{"a/lid", "a/near", "a/lid", "a/post", "a/twin", "a"}) || !visit.Who.Player || l.Links[1].Object != 4 {
		t.Errorf("the trigger names %q", names)
	}
}

func TestALevelChangesAndRemovesThePartsOfOneCopy(t *testing.T) {
	pen := "format = 2\ngenerator = 'box'\nsize = [30, 30, 0.2]\nusual_scale = 1\n[[object]]\nname = 'in'\nprefab = 'hatch'\nposition = [0, 5]\n[[object]]\nname = 'out'\nprefab = 'hatch'\nposition = [0, -5]"
	l, err := withAssemblies(t, tree{"prefabs/pen.toml": pen}, `
[[object]]
name = "pen/in"
position = [-30, -30]
[[object]]
name = "pen"
prefab = "pen"
position = [0, 0]
[[object]]
name = "pen/out"
remove = true
[[object]]
name = "pen/in/lid"
mass = 3
[[link]]
name = "pen/in/lid"
limits = [0, 4]
[[trigger]]
name = "pen/in/near"
times = 1
[[object]]
name = "slab"
prefab = "pen"
parts = false
position = [-20, 30]
[[object]]
name = "card"
generator = "box"
size = 0.2
position = [1, 1]
`)
	if err != nil {
		t.Fatal(err)
	}
	if namesOf(l) != "pen, slab, card, pen/in, pen/in/lid, pen/in/post, link pen/in/lid, on pen/in/near" {
		t.Fatalf("it has %s", namesOf(l))
	}
	lid, near := objectNamed(t, l, "pen/in/lid"), l.Triggers[0]
	wantAt(t, "the lid", lid.Transform.Position, geom.V3(-30, -30, 1))
	wantAt(t, "the pivot", l.Links[0].Pivot, geom.V3(-30, -30, 1))
	wantAt(t, "the zone", as[asset.Visit](t, near.When[0]).Zone.Box.Centre, geom.V3(-30, -27, 1))
	wantAt(t, "the card on the pen's floor", objectNamed(t, l, "card").Transform.Position, geom.V3(1, 1, 0.3))
	if ecs.Bodies.In(lid.Prefab).Mass != 3 || l.Links[0].Max != 4 || l.Links[0].Kind != asset.Slide || near.Times != 1 || len(near.Do) != 4 {
		t.Errorf("%+v\n%+v", l.Links[0], near)
	}
}

func TestAssembliesAreBoundedBeforeTheyAreExpanded(t *testing.T) {
	holding := func(name string, copies int) string {
		return "format = 2\n" + strings.Repeat(fmt.Sprintf("[[object]]\nprefab = %q\nposition = [0, 0]\n", name), copies)
	}
	chain := func(length, copies int) tree {
		files := tree{fmt.Sprint("prefabs/a", length, ".toml"): "format = 2\nsolid = false"}
		for i := range length {
			files[fmt.Sprint("prefabs/a", i, ".toml")] = holding(fmt.Sprint("a", i+1), copies)
		}
		return files
	}
	for want, files := range map[string]tree{
		`a0.toml:3: object.prefab: the assembly "m:a0" holds itself`: {"prefabs/a0.toml": holding("a0", 1)},
		`a1.toml:3: object.prefab: the assembly "m:a0" holds itself`: {"prefabs/a0.toml": holding("a1", 1), "prefabs/a1.toml": holding("A0", 1)},
		`the assembly "m:a23" is nested past the limit of 16`:        chain(40, 1),
		`the copies in "m:a7" have over the limit of 20000 parts`:    chain(10, 40),
	} {
		_, err := withAssemblies(t, files, "[[object]]\nprefab = 'a0'\nposition = [0, 0]")
		wantError(t, err, want)
	}
	_, err := withAssemblies(t, tree{}, "[[object]]\nname = 'a'\nprefab = 'hatch'\nposition = [0, 0]\n[[object]]\nname = 'a/lip'\nmass = 1")
	wantError(t, err, `"a" has no part "lip"; did you mean "lid"?`)
}

func TestAPatrolInAnAssemblyMovesWithItsCopy(t *testing.T) {
	post := "format = 2\n[[creature]]\nname = 'dog'\nspecies = 'base:raptor'\nposition = [0, 0]\npatrol = { points = [[5, 0]] }\nguard = { heading = 10 }\nmind.stay_near.target = 'self'"
	l, err := withAssemblies(t, tree{"prefabs/post.toml": post}, "[[object]]\nname = 'p'\nprefab = 'post'\nposition = [-10, 0]\nheading = 90")
	if err != nil {
		t.Fatal(err)
	}
	dog := objectNamed(t, l, "p/dog").Prefab
	wantAt(t, "the waypoint", ecs.Patrols.In(dog).Points[0].At(0), geom.V3(-10, 5, 0))
	wantNear(t, "the guard's heading", *ecs.Guards.In(dog).Heading, 100*math.Pi/180)
	if got := ecs.Minds.In(dog).StayNear.Target; got != "p" {
		t.Errorf("it stays near %q", got)
	}
}

func TestLabelsAreStatedOrWorkedOut(t *testing.T) {
	c := loaded(t, Options{Paths: []string{tree{
		"mod.toml": manifestOf("m", "1.0.0", ""), "prefabs/a.toml": "format = 2\ntitle = 'Tool shack'\nkind = 'Building'\ngenerator = 'box'",
		"prefabs/old_a.toml": "format = 1\nextends = 'a'", "prefabs/wall.toml": "format = 1\nbox = [{ size = [1, 1, 1] }]",
	}.folder(t)}})
	for name, want := range map[string]Label{
		"m:a": {Title: "Tool shack", Kind: "building"}, "m:old_a": {Title: "Old a", Kind: "building"}, "m:wall": {Title: "Wall", Kind: "helper"},
		"base:raptor": {Title: "Raptor", Kind: "animal"}, "base:machine-pistol": {Title: "Machine pistol", Kind: "gun"},
		"base:fir-young": {Title: "Fir young", Kind: "plant"}, "base:crate": {Title: "Crate", Kind: "prop"},
	} {
		if got := c.Label(name); !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %+v", name, got)
		}
	}
}
