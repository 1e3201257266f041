package editor

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods"
)

type beacon struct {
	Reach float64 `key:"reach" unit:"metres" default:"8" range:"0,100" help:"How far it is seen."`
}

var beacons = ecs.NewComponent[beacon]("test_beacon")

// unfolded returns the selection's form with every heading open.
func unfolded(e *Editor) []Row {
	for {
		_, rows := e.Inspector.Form()
		i := slices.IndexFunc(rows, func(r Row) bool { return r.Folded })
		if i < 0 {
			return rows
		}
		e.Inspector.Fold(rows[i])
	}
}

func field(t *testing.T, e *Editor, key string) Row {
	t.Helper()
	rows := unfolded(e)
	i := slices.IndexFunc(rows, func(r Row) bool { return r.Kind == FieldRow && r.Key == key })
	if i < 0 {
		t.Fatalf("the form has no %s", key)
	}
	return rows[i]
}

func enter(t *testing.T, e *Editor, key, typed string) {
	t.Helper()
	if err := e.Inspector.SetField(field(t, e, key), typed); err != nil {
		t.Fatal(err)
	}
}

// openInMod opens a level with one lantern, in a mod that declares the lantern and a component for it.
func openInMod(t *testing.T) *Editor {
	t.Helper()
	folder := writeFiles(t, filepath.Join(t.TempDir(), "farm"), map[string]string{
		"mod.toml":             "format = 1\nid = \"farm\"\nversion = \"1.0.0\"\n",
		"components/fuel.toml": "format = 1\n[key.litres]\ntype = \"number\"\ndefault = 1\nhelp = \"What is left.\"\n",
		"prefabs/lantern.toml": "format = 1\ngenerator = \"box\"\nloose = true\nmass = 3\n[fuel]\nlitres = 2\n",
		"levels/yard.toml":     "format = 1\n[[object]]\nname = \"lantern\"\nprefab = \"farm:lantern\"\nposition = [0, 5]\n[object.test_beacon]\nreach = 9\n",
	})
	e, err := Open(Options{Path: filepath.Join(folder, "levels", "yard.toml"), Mods: mods.Options{Paths: []string{folder}}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	e.Selection.Set(named(e, "lantern").entry.ID)
	return e
}

func TestAnObjectOverridesItsPrefabsComponents(t *testing.T) {
	e := openInMod(t)
	if mass := field(t, e, "mass"); mass.Default != "3" || mass.Value != "" || mass.Unit() == "" {
		t.Errorf("the mass is %+v", mass)
	}
	if litres := field(t, e, "litres"); litres.Default != "2" || !strings.Contains(litres.Help(), "What is left.") {
		t.Errorf("the mod's key is %+v", litres)
	}
	enter(t, e, "mass", "7")
	enter(t, e, "litres", "5")
	if body := ecs.Bodies.In(load(t, e).Objects[0].Prefab); body.Mass != 7 || field(t, e, "litres").Value != "5" {
		t.Errorf("the mass is %g in\n%s", body.Mass, e.File.Bytes())
	}
	enter(t, e, "farm:fuel", "false")
	if load(t, e).Objects[0].Prefab.Components.Get("farm:fuel") != nil {
		t.Errorf("it still has fuel in\n%s", e.File.Bytes())
	}
}

func TestAProgramsComponentIsRemovedAddedAndSet(t *testing.T) {
	e := openInMod(t)
	loaded := func() *beacon { return beacons.In(load(t, e).Objects[0].Prefab) }
	enter(t, e, "test_beacon", "")
	if loaded() != nil {
		t.Fatalf("it was not removed from\n%s", e.File.Bytes())
	}
	enter(t, e, "test_beacon", "true")
	reach := field(t, e, "reach")
	if loaded().Reach != 8 || reach.Help() != "How far it is seen. (metres, 0 to 100)" {
		t.Errorf("added, it is %v, with the help %q", loaded(), reach.Help())
	}
	if e.Inspector.SetField(reach, "101") == nil {
		t.Error("it took a value out of range")
	}
	enter(t, e, "reach", "20")
	if loaded().Reach != 20 {
		t.Errorf("set, it is %v", loaded())
	}
}

func TestEveryRegisteredActionShowsItsKeys(t *testing.T) {
	e := open(t, camp)
	e.Commands.PutTrigger(geom.V2(0, 9))
	for _, name := range asset.Actions.Names() {
		e.Inspector.Add(row(e, AddRow, "do"), name)
		rows := unfolded(e)
		for _, f := range asset.Actions.Named(name).Struct.Fields {
			shown := func(r Row) bool { return r.Declared == f && r.Help() != "" }
			dependent := f.Type == reflect.TypeFor[schema.Document]() // it has no keys until a component is chosen
			if !dependent && !f.Inline && f.Help != "" && f.Kind < schema.Table && !slices.ContainsFunc(rows, shown) {
				t.Errorf("%s does not show %s", name, f.Key)
			}
		}
		e.History.Undo()
	}
}

func TestTheSetActionShowsTheChosenComponentsKeys(t *testing.T) {
	e := openInMod(t)
	e.Commands.PutTrigger(geom.V2(0, 9))
	e.Inspector.Add(row(e, AddRow, "do"), "set")
	if got := e.Inspector.Suggestions(field(t, e, "component")); !slices.Contains(got, "farm:fuel") {
		t.Errorf("the component may be %q", got)
	}
	enter(t, e, "target", "lantern")
	enter(t, e, "component", "farm:fuel")
	enter(t, e, "litres", "4")
	set, _ := load(t, e).Triggers[0].Do[0].(asset.Set)
	if set.Keys.Get("litres") != 4.0 {
		t.Errorf("it does %+v, from\n%s", set, e.File.Bytes())
	}
}

func TestASpawnShowsWhatItMakesAndNoDefaultThatIsOutOfRange(t *testing.T) {
	folder := writeFiles(t, t.TempDir(), map[string]string{"yard.toml": `format = 2
[[trigger]]
name = "zone"
when = "enter"
points = [[0, 0], [5, 0], [0, 5]]
do = [{ action = "spawn" }]
`})
	e, err := Open(Options{Path: filepath.Join(folder, "yard.toml")})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close() //nolint:errcheck // nothing was changed
	e.Selection.SetAll()
	if row(e, FieldRow, "prefab").Key == "" || row(e, FieldRow, "species").Key == "" {
		t.Error("prefab and species are folded away")
	}
	for _, key := range []string{"times", "scale", "position"} {
		if shown := field(t, e, key).Default; shown != "" {
			t.Errorf("%s seems to be %q", key, shown)
		}
	}
}
