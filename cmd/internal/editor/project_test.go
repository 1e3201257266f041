package editor

import (
	"archive/zip"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/extract"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
)

// farm is a mod whose level names its assets without the mod.
var farm = map[string]string{
	"mod.toml":             "format = 1\nid = \"farm\"\nversion = \"1.0.0\"\n",
	"prefabs/hut.toml":     "format = 2\ngenerator = \"box\"\nsize = [2, 2, 2]\n",
	"prefabs/marker.toml":  "format = 2\n[[box]]\nsize = [1, 1, 1]\n",
	"prefabs/x9.toml":      "format = 2\ntitle = \"Old musket\"\nkind = \"gun\"\ngenerator = \"box\"\n",
	"prefabs/gunwale.toml": "format = 2\ngenerator = \"box\"\n",
	"levels/yard.toml": `format = 2
[terrain]
size = 80
[player]
position = [20, 20]
[[object]]
name = "hut"
prefab = "hut"
position = [20, 26]
heading = 90
[[object]]
prefab = "hut"
position = [0, 0]
[[road]]
points = [[0, -20], [20, -20]]
[[trigger]]
name = "visit"
when = "enter"
position = [10, 10]
radius = 2
do = [{ action = "spawn", prefab = "hut", position = [5, 5] }, { action = "win" }]
`,
}

func writeFiles(t *testing.T, folder string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func locate(t *testing.T, level, folder string, options Options) *Editor {
	t.Helper()
	options, err := Locate(level, folder, options)
	if err != nil {
		t.Fatal(err)
	}
	e, err := Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	return e
}

func openZippedFarm(t *testing.T, options Options) *Editor {
	t.Helper()
	folder, files := t.TempDir(), fstest.MapFS{}
	for name, text := range farm {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	file, err := os.Create(filepath.Join(folder, "farm.zip"))
	if err != nil {
		t.Fatal(err)
	}
	archive := zip.NewWriter(file)
	if err := errors.Join(archive.AddFS(files), archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	return locate(t, "farm.zip", folder, options)
}

func selectNamed(e *Editor, names ...string) {
	e.Selection.Set()
	for _, name := range names {
		e.Selection.Toggle(named(e, name).entry.ID)
	}
}

func objectNamed(level *asset.Level, name string) asset.Object {
	if i := slices.IndexFunc(level.Objects, func(o asset.Object) bool { return o.Name == name }); i >= 0 {
		return level.Objects[i]
	}
	return asset.Object{}
}

func TestAZippedLevelOpensAtItsPlayerAndIsExtended(t *testing.T) {
	e := openZippedFarm(t, Options{})
	if e.Camera.Eye.Dist(geom.V3(20, 20, 0)) > 20 || filepath.Base(e.File.Path) != "yard-edited.toml" {
		t.Errorf("%s opened at %v", e.File.Path, e.Camera.Eye)
	}
	click(e, geom.V3(20, 26, 2))
	e.Commands.Turn(geom.Vec3{Z: 1}, geom.Radians(-90))
	e.Commands.Duplicate()
	selectNamed(e, "object #2", "road #1")
	e.Commands.Delete()
	selectNamed(e, "visit")
	enter(t, e, "size", "1, 2, 3")
	e.Inspector.Add(row(e, AddRow, "do"), "win")
	wantText(t, e, `format = 2 extends = "farm:yard" [[object]] name = "hut" unset = ["heading"] [[object]] name = "hut-1" prefab = "farm:hut"`,
		`name = "object #2" remove = true`, `size = [1, 2, 3] unset = ["radius"]`, `prefab = "farm:hut", position = [5, 5]`)
	level := load(t, e)
	if got, want := summary(level, 0), summary(shown(e), 0); !slices.Equal(got, want) || len(got) != 2 || len(level.Triggers[0].Do) != 3 {
		t.Errorf("loaded as\n%v\nbut shown as\n%v", got, want)
	}
	if e.Inspector.SetField(field(t, e, "name"), "call") == nil {
		t.Error("what is inherited was renamed")
	}
	again, err := Locate("farm.zip", filepath.Dir(e.File.Path), Options{})
	if err != nil || again.Path != e.File.Path {
		t.Errorf("opened again, it is %s: %v", again.Path, err)
	}
}

func TestAddingToAnHeirOfFormat1DropsNothing(t *testing.T) {
	folder := writeFiles(t, writeFiles(t, t.TempDir(), farm), map[string]string{"levels/old.toml": "format = 1\nextends = \"yard\"\n[[trigger]]\nwhen = \"start\"\n"})
	e := locate(t, "levels/old.toml", folder, Options{})
	e.Commands.Put(crate, geom.V2(5, 0))
	if level := load(t, e); len(level.Objects) != 3 || len(level.Triggers) != 1 || len(shown(e).Objects) != 3 {
		t.Errorf("it has %d objects and %d triggers, from\n%s", len(level.Objects), len(level.Triggers), e.File.Bytes())
	}
}

func TestAddingToAnHeirOfFormat1KeepsItsRowsAndItsPlayerAsTheyWere(t *testing.T) {
	folder := writeFiles(t, writeFiles(t, t.TempDir(), farm), map[string]string{
		"prefabs/rail.toml": "format = 1\n[[box]]\nsize = [0.2, 3, 1]\n",
		"levels/act/old.toml": "format = 1\nextends = \"yard\"\n[player]\nposition = [1, 1]\n" +
			"[[row]]\nprefab = \"rail\"\nspacing = 2\npoints = [[0, 9], [8, 9]]\n",
	})
	e := locate(t, "levels/act/old.toml", folder, Options{})
	before := load(t, e)
	e.Commands.Put(crate, geom.V2(5, 0))
	after := load(t, e)
	if !before.Start.NoSwim || !after.Start.NoSwim || !slices.Equal(before.Scatter[0].Places, after.Scatter[0].Places) || e.ModFolder() != folder {
		t.Errorf("the row went from %v to %v, in the mod %q, with\n%s", before.Scatter[0].Places, after.Scatter[0].Places, e.ModFolder(), e.File.Bytes())
	}
}

func TestTheClipboardCarriesLinksTriggersNamesAndFiles(t *testing.T) {
	const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\n"
	path := filepath.Join(t.TempDir(), "clipboard.toml")
	folder := writeFiles(t, t.TempDir(), map[string]string{"a.toml": gatehouse + "[[object]]\nname = \"rock\"\nmodel = \"art/rock.obj\"\nposition = [2, 5]\n", "art/rock.obj": triangle})
	from, to := locate(t, "a", folder, Options{Clipboard: &Clipboard{Path: path}}), openZippedFarm(t, Options{Clipboard: &Clipboard{Path: path}})
	selectNamed(from, "gate", "rock")
	from.Commands.Group()
	from.Copy()
	to.Camera.Size = viewSize
	to.Paste()
	to.Paste()
	wantSelected(t, to, "pasted twice", "gate-1", "rock-1")
	wantText(t, to, `object = "gate-1"`, `name = "ambush-1"`, `target = "gate-1"`, `group = "group-2"`)
	level := load(t, to)
	gate, zone := objectNamed(level, "gate").Transform.Position.XY(), named(to, "ambush").place.Position.XY()
	if len(level.Links) != 2 || gate.Dist(geom.V2(20, 26)) > 5 || zone.Sub(gate).Dist(geom.V2(6, 7)) > 0.001 {
		t.Errorf("the gate is at %v and its trigger at %v, with %d links", gate, zone, len(level.Links))
	}
	to.Selection.Set()
	click(to, named(to, "gate").box.Centre)
	if len(to.Selection.IDs()) != 2 {
		t.Errorf("a click on a group selects %d", len(to.Selection.IDs()))
	}
}

func TestSavingElsewhereKeepsWhatNamesMean(t *testing.T) {
	folder := writeFiles(t, t.TempDir(), farm)
	e, elsewhere := locate(t, "levels/yard", folder, Options{}), writeFiles(t, t.TempDir(), map[string]string{"copy.toml": "# precious"})
	e.Commands.Put(crate, geom.V2(5, 0))
	if err := e.SaveAs(filepath.Join(elsewhere, "copy")); err != nil {
		t.Fatal(err)
	}
	original, _ := os.ReadFile(filepath.Join(folder, "levels", "yard.toml"))
	displaced, _ := os.ReadFile(filepath.Join(elsewhere, "copy.toml.1.bak"))
	if level := load(t, e); level.Objects[0].Prefab.Name != "farm:hut" || string(original) != farm["levels/yard.toml"] || string(displaced) != "# precious" {
		t.Errorf("it was saved as\n%s", e.File.Bytes())
	}
	if err := e.MakeMod("My Farm"); err != nil {
		t.Fatal(err)
	}
	if added, err := e.DeclareDependencies(); err != nil || !slices.Equal(added, []string{"farm"}) || filepath.Base(e.ModFolder()) != "my-farm" {
		t.Errorf("the mod in %s gained %v: %v", e.ModFolder(), added, err)
	}
	if left, _ := filepath.Glob(filepath.Join(folder, "levels", ".*")); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
}

func TestAnAssemblyKeepsItsLights(t *testing.T) {
	const lit = "[[light]]\nname = \"bulb\"\nposition = [4, 5]\nhidden = true\n[[light]]\nposition = [1, 2, 6]\n"
	e := locate(t, "levels/gate", writeFiles(t, writeFiles(t, t.TempDir(), farm), map[string]string{"levels/gate.toml": gatehouse + lit}), Options{})
	lamps := func() (found []asset.Object) {
		return slices.DeleteFunc(load(t, e).Objects, func(o asset.Object) bool { return ecs.Lamps.In(o.Prefab) == nil })
	}
	before := lamps()
	e.Selection.Set()
	for _, it := range e.scene.items {
		if it.entry.Kind == kindLight {
			e.Selection.Toggle(it.entry.ID)
		}
	}
	if err := errors.Join(e.MakeAssembly("Porch"), e.Save()); err != nil {
		t.Fatal(err)
	}
	if after := lamps(); len(before) != 2 || strings.Contains(string(e.File.Bytes()), "[[light]]") || !slices.EqualFunc(before, after, func(a, b asset.Object) bool {
		return a.Hidden == b.Hidden && a.Transform.Position.Dist(b.Transform.Position) < 0.001
	}) {
		t.Errorf("the lights went from %+v to %+v in\n%s", before, after, e.File.Bytes())
	}
}

func TestAnAssemblyIsMadeOfTheSelection(t *testing.T) {
	const outside = "[[object]]\nname = \"post\"\nprefab = \"hut\"\nposition = [4, 5, 3]\n[[object]]\nname = \"far\"\nprefab = \"hut\"\nposition = [-9, 0]\n" +
		"[[trigger]]\nname = \"both\"\nwhen = \"touch\"\nwho = \"far\"\nwith = \"post\"\ndo = [{ action = \"fire\", trigger = \"ambush\" }]\n"
	e := locate(t, "levels/gate", writeFiles(t, writeFiles(t, t.TempDir(), farm), map[string]string{"levels/gate.toml": gatehouse + outside}), Options{})
	before := load(t, e)
	selectNamed(e, "gate", "both")
	if err := e.MakeAssembly("Gate house"); err == nil || !strings.Contains(err.Error(), "both names far") {
		t.Errorf("with a trigger that reaches outside: %v", err)
	}
	selectNamed(e, "gate", "post")
	if err := errors.Join(e.MakeAssembly("Gate house"), e.Save()); err != nil {
		t.Fatal(err)
	}
	enter(t, e, "name", "north")
	wantText(t, e, `with = "north/post"`, `trigger = "north/ambush"`, `prefab = "farm:gate-house"`)
	after := load(t, e)
	for _, name := range []string{"gate", "post"} {
		if was, now := objectNamed(before, name).Transform.Position, objectNamed(after, "north/"+name).Transform.Position; was.Dist(now) > 0.001 {
			t.Errorf("%s went from %v to %v", name, was, now)
		}
	}
	if len(after.Links) != 1 || len(after.Triggers) != 2 || e.MakeAssembly("gate house") == nil {
		t.Errorf("it has %d links and %d triggers, or its file was replaced", len(after.Links), len(after.Triggers))
	}
	e.Inspector.Add(row(e, AddRow, partsKey), "north/gate")
	enter(t, e, "remove", "true")
	if len(load(t, e).Objects) != 3 || len(shown(e).Objects) != 3 {
		t.Errorf("the part is not gone from\n%s", e.File.Bytes())
	}
}

func TestAnAssemblyThatHoldsItselfIsRefusedByName(t *testing.T) {
	e := locate(t, "levels/yard", writeFiles(t, t.TempDir(), farm), Options{})
	e.Commands.Put(Asset{"farm:nest", PrefabAsset}, geom.V2(0, 9))
	before := string(e.File.Bytes())
	if err := e.MakeAssembly("nest"); err == nil || !strings.Contains(err.Error(), `"farm:nest" holds itself`) || string(e.File.Bytes()) != before || slices.Contains(e.Library.names("prefab"), "farm:nest") {
		t.Errorf("making it gave %v", err)
	}
}

func TestTheBrowserRanksExactNamesAndKindsFirst(t *testing.T) {
	e := openZippedFarm(t, Options{})
	search := func(query, shelf string) (names []string) {
		for _, a := range e.Library.Search(query, shelf, e.Tools.AssetKinds()...) {
			names = append(names, a.Name)
		}
		return names
	}
	for query, want := range map[string]string{"door": "base:door", "fern": "base:fern", "MUSKET": "farm:x9", "farm gun": "farm:x9", "raptor": "base:raptor", "marker": "farm:marker", "farm:hut": "farm:hut"} {
		if got := search(query, ""); len(got) == 0 || got[0] != want {
			t.Errorf("%s finds %v", query, got)
		}
	}
	if guns := search("gun", ""); guns[len(guns)-1] != "farm:gunwale" || !slices.Contains(guns, "base:revolver") {
		t.Errorf("gun finds %v", guns)
	}
	if slices.Contains(search("farm", ""), "farm:marker") || !slices.Equal(search("farm", "helper"), []string{"farm:marker"}) {
		t.Error("a helper must show on its own shelf alone")
	}
}

func TestAChangedModelIsReadAgain(t *testing.T) {
	tower := func(height string) map[string]string {
		return map[string]string{"tower.obj": "v 0 0 0\nv 1 0 0\nv 0 " + height + " 0\nv 0 0 1\nf 1 2 3\nf 1 3 4\n"}
	}
	folder := writeFiles(t, t.TempDir(), tower("2"))
	e := locate(t, "new", folder, Options{})
	e.Commands.Put(Asset{"tower.obj", ModelAsset}, geom.V2(0, 9))
	writeFiles(t, folder, tower("12"))
	for library, began := e.Library, time.Now(); e.Library == library && time.Since(began) < time.Minute; time.Sleep(time.Millisecond) {
		e.Library.watcher.next = time.Time{}
		e.Update()
	}
	if size := ecs.BoundsOf(named(e, "tower-1").Objects[0].Prefab).Size(); max(size.Y, size.Z) != 12 {
		t.Errorf("the model's size is %v", size)
	}
}

func TestEveryKindOfLevelIsShownAsItIsPlayed(t *testing.T) {
	testenv.Long(t)
	check := func(t *testing.T, e *Editor) {
		t.Helper()
		e.Selection.SetAll()
		e.Commands.Move(geom.V3(0.5, 0, 0))
		level := load(t, e)
		objects := shown(e).Objects
		var lights []asset.Object
		for _, it := range e.scene.items {
			lights = append(lights, it.Lights...)
		}
		for _, light := range lights { // by place, since one that has no name is numbered only in the whole level
			if !slices.ContainsFunc(level.Objects, func(o asset.Object) bool {
				return ecs.Lamps.In(o.Prefab) != nil && o.Transform.Position.Dist(light.Transform.Position) < 0.001
			}) {
				t.Errorf("%s is shown at %v, where play has no light", light.Name, light.Transform.Position)
			}
		}
		if len(objects)+len(lights) != len(level.Objects) || !slices.Equal(level.Terrain.Positions, e.scene.terrain.Positions) {
			t.Errorf("%d of %d objects are shown, or the terrain differs", len(objects)+len(lights), len(level.Objects))
		}
		for _, o := range objects {
			if played := objectNamed(level, o.Name).Transform; played.Position.Dist(o.Transform.Position) > 0.001 || math.Abs(played.Rotation.Dot(o.Transform.Rotation)) < 0.9999 || math.Abs(played.Scale-o.Transform.Scale) > 0.001 {
				t.Errorf("%s is shown at %v and played at %v", o.Name, o.Transform, played)
			}
		}
	}
	for _, name := range open(t, "").Library.names("level") {
		t.Run(name, func(t *testing.T) { check(t, locate(t, name, t.TempDir(), Options{})) })
	}
	t.Run("Trespasser's own", func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "demo")
		if err := os.CopyFS(folder, os.DirFS(testenv.Data(t, "trespasser-demo"))); err != nil {
			t.Fatal(err)
		}
		check(t, locate(t, folder, "", Options{}))
	})
	t.Run("extracted", func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "tres")
		if _, err := extract.Run(testenv.Data(t, "trespasser-demo"), folder, extract.Options{}); err != nil {
			t.Fatal(err)
		}
		check(t, locate(t, "tres:demo", t.TempDir(), Options{Mods: mods.Options{Paths: []string{folder}}}))
	})
}
