package mods

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/schema"
)

const tameComponent = `format = 1
help = "How tame an animal is."
[key.trust]
type = "number"
range = [0, 1]
default = 0.25
[key.mood]
type = "text"
choices = ["wild", "calm"]
[key.owner]
type = "thing"
`

func farm(t *testing.T, level string, more tree) (*Catalogue, string) {
	t.Helper()
	files := tree{
		"mod.toml": manifestOf("farm", "1", ""), "components/tame.toml": tameComponent, "levels/l.toml": "format = 1\n" + level + plainSky,
		"prefabs/post.toml": "format = 1\ngenerator = 'box'\nmass = 7\nmaterial = 'wood'\n[tame]\nmood = 'calm'",
	}
	maps.Copy(files, more)
	return loaded(t, Options{Paths: []string{files.folder(t)}}), "farm:l"
}

func TestAnObjectOverridesAnyComponent(t *testing.T) {
	c, name := farm(t, `object = [
		{ prefab = "post", position = [0, 0] },
		{ prefab = "post", position = [2, 0], loose = true, friction = 0, material = "metal", shadow = false, vitals.points = 5, tame.trust = 1 },
		{ prefab = "base:revolver", position = [4, 0], mass = 3, gun.rounds = 40, "farm:tame" = {} },
		{ prefab = "base:revolver", position = [6, 0], gun = false },
	]
	creature = [{ species = "base:raptor", position = [9, 0], build = { length = 1, run_speed = 20 }, voice.pitch = 900, mind.sight = 5 }]`, nil)
	o := opened(t, c, name).Objects
	tame := func(i int) string {
		return fmt.Sprint(schema.Encoder{}.Encode(o[i].Prefab.Components.Get("farm:tame"), nil))
	}
	revolver, _ := c.Prefab("base:revolver")
	post, shape, raptor := o[1].Prefab, ecs.Colliders.In(o[1].Prefab), o[4].Prefab
	for what, holds := range map[string]bool{
		"the plain post is fixed, and as it was":  ecs.Bodies.In(o[0].Prefab) == nil && tame(0) == "[{trust 0.25} {mood calm}]",
		"the loose one has its prefab's mass":     ecs.Bodies.In(post).Mass == 7 && tame(1) == "[{trust 1} {mood calm}]",
		"it is slippery metal with no shadow":     shape.Friction < 1e-9 && shape.MaterialOf(0) == "base:metal" && ecs.Drawings.In(post).NoShadow,
		"it shares the model, and can be hurt":    ecs.ModelOf(post) == ecs.ModelOf(o[0].Prefab) && ecs.Vitals.In(post).Points == 5,
		"the gun holds more, and gains a table":   ecs.Guns.In(o[2].Prefab).Capacity == 40 && tame(2) == "[{trust 0.25} {mood wild}]",
		"other revolvers are as they were":        ecs.Guns.In(revolver).Rounds < 40 && ecs.Bodies.In(revolver).Mass != 3,
		"a table can be switched off":             ecs.Guns.In(o[3].Prefab) == nil && ecs.Grips.In(o[3].Prefab) != nil,
		"the raptor is rigged anew at its length": ecs.ModelOf(raptor).Bounds().Size().Y < 1.01 && ecs.Builds.In(raptor).Rig.HipHeight < 0.5,
		"and has its own pace, voice and sight":   ecs.Builds.In(raptor).RunSpeed == 20 && ecs.Voices.In(raptor).Pitch == 900 && ecs.Minds.In(raptor).Sight == 5,
	} {
		if !holds {
			t.Errorf("not so: %s", what)
		}
	}
}

func TestFaultyComponentsAreExplained(t *testing.T) {
	for keys, want := range map[string]string{
		"tame.trust = 2":    "tame.trust: must be from 0 to 1",
		"tame.trsut = 1":    `did you mean "trust"`,
		"tame.owner = 'x'":  `unknown key "object.tame.owner"`,
		"mas = 1":           `did you mean "mass"`,
		"mind.sight = 1":    `unknown key "object.mind"`,
		"gun.rounds = 1":    "needs loose = true",
		"health.points = 1": `unknown key "object.health"`,
	} {
		c, name := farm(t, "[[object]]\nprefab = 'post'\nposition = [0, 0]\n"+keys, nil)
		_, err := c.Open(name, nil)
		wantError(t, err, "l.toml:", want)
	}
	for text, want := range map[string]string{
		"[key.a]":                  "key.a.type: must be set",
		"key.'a b'.type = 'text'":  "only letters",
		"key.a = { type = 'odd' }": "is not one of",
		"key.a = { type = 'integer', range = [1, 5], default = 9 }": "must be from 1 to 5",
		"key.a = { type = 'text', choices = ['x,y'] }":              "no comma",
	} {
		c, name := farm(t, "[[object]]\nprefab = 'post'\nposition = [0, 0]\nbad.a = 1", tree{"components/bad.toml": "format = 1\n" + text})
		wantError(t, c.Check(c.Mods()[1])[0], "bad.toml:2", want)
		_, err := c.Open(name, nil)
		wantError(t, err, "bad.toml:2", want)
	}
}

func TestAModsComponentOutlastsItsModsAbsence(t *testing.T) {
	c, name := farm(t, "[[object]]\nprefab = 'base:crate'\nposition = [0, 0]", nil)
	level, crate := opened(t, c, name), ecs.ObjectID(0)
	var save []byte
	for _, catalogue := range []*Catalogue{c, loaded(t, Options{}), c} {
		w := ecs.NewWorld(level, catalogue, 0)
		w.Populate()
		var err error
		if tame := w.Component("farm:tame"); save == nil {
			tame.SetValue(w, crate, tame.New())
		} else if err = w.Load(save); err != nil || (tame != nil) != (catalogue == c) || tame != nil && !tame.Has(w, crate) {
			t.Fatalf("loading gave %v, with the component %v", err, tame)
		}
		save, err = w.Save()
		if err != nil {
			t.Fatal(err)
		}
	}
}

var update = flag.Bool("update", false, "rewrite the generated part of docs/build/components.md")

func TestTheReferenceListsEveryComponent(t *testing.T) {
	const page, marker = "../docs/build/components.md", "<!-- The rest is generated: go test ./mods -run Reference -update -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	head, _, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), marker)
	sections := []string{head + marker}
	for _, c := range ecs.Components() {
		if c.Public() {
			sections = append(sections, c.Markdown())
		}
	}
	want := strings.Join(sections, "\n")
	if *update {
		err = os.WriteFile(page, []byte(want), 0o644)
	} else if want != strings.ReplaceAll(string(text), "\r\n", "\n") {
		t.Errorf("%s is out of date: run the test with -update", page)
	}
	if err != nil {
		t.Fatal(err)
	}
}
