package mods

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods/store"
)

// tree is the contents of files by their paths.
type tree map[string]string

func (files tree) folder(t testing.TB) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func (files tree) zipped(t testing.TB, prefix string) string {
	t.Helper()
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for name, text := range files {
		w, err := archive.Create(prefix + name)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(w, text)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func manifestOf(id, version, depends string) string {
	return fmt.Sprintf("format = 1\nid = %q\nversion = %q\ndepends = [%s]\n", id, version, depends)
}

func loaded(t testing.TB, options Options) *Catalogue {
	t.Helper()
	c, err := Load(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want an error with %q, got:\n%v", part, err)
		}
	}
}

const blockPrefab = "format = 1\ngenerator = \"box\"\nloose = true\nmass = 7\n"

func TestLoadOrderFollowsDependenciesThenIDs(t *testing.T) {
	root := tree{
		"1/mod.toml": manifestOf("zebra", "2.1.0", ""), "2/mod.toml": manifestOf("ant", "1", `"zebra >= 2, < 3"`),
		"3/mod.toml": manifestOf("moth", "1", ""), "notes/readme.txt": "not a mod",
	}.folder(t)
	in := func(name string) string { return filepath.Join(root, name) }
	for _, options := range []Options{{UserFolder: root}, {Paths: []string{in("3"), in("2"), in("1"), in("1")}}, {Paths: []string{in("2")}, UserFolder: root}} {
		if got := store.IDsOf(loaded(t, options).Mods()); !slices.Equal(got, []string{"base", "moth", "zebra", "ant"}) {
			t.Errorf("%v: order %v", options, got)
		}
	}
}

func TestBadSetsOfModsAreExplained(t *testing.T) {
	for want, files := range map[string]tree{
		`mod.toml:4: a needs the mod "trees", which is not loaded`: {"a/mod.toml": manifestOf("a", "1", `"trees"`)},
		"a needs b ^2, but":            {"a/mod.toml": manifestOf("a", "1", `"b ^2"`), "b/mod.toml": manifestOf("b", "1.5.0", "")},
		"in a circle: b -> c -> b":     {"a/mod.toml": manifestOf("a", "1", `"b"`), "b/mod.toml": manifestOf("b", "1", `"c"`), "c/mod.toml": manifestOf("c", "1", `"b"`)},
		`are both the mod "a"`:         {"a/mod.toml": manifestOf("a", "1", ""), "b/mod.toml": manifestOf("A", "2", "")},
		"mod.toml:3: version:":         {"a/mod.toml": manifestOf("a", "new", "")},
		"mod.toml:2: id:":              {"a/mod.toml": manifestOf("a:b", "1", "")},
		"is not a range of versions":   {"a/mod.toml": manifestOf("a", "1", `"base newest"`)},
		"needs a newer Cycad":          {"a/mod.toml": "format = 3"},
		"a.zip: a mod is a folder or":  {"a.zip": "PK"},
		"is not a mod: it has no mod.": {"a.zip": tree{"x": ""}.zipped(t, "")},
	} {
		_, err := Load(Options{UserFolder: files.folder(t)})
		wantError(t, err, want)
	}
}

func TestEveryPackagingGivesTheSameMod(t *testing.T) {
	files := tree{"Mod.TOML": manifestOf("Shed", "1", ""), "Prefabs/Cafe\u0301 Block.Toml": blockPrefab}
	backslashed := tree{"Mod.TOML": files["Mod.TOML"], `prefabs\café block.toml`: blockPrefab}
	zips := tree{"flat.zip": files.zipped(t, ""), "nested.zip": files.zipped(t, "shed-1.0/"), "windows.zip": backslashed.zipped(t, `shed\`)}.folder(t)
	folder := files.folder(t)
	for _, path := range []string{folder, folder + "/Mod.TOML", zips + "/flat.zip", zips + "/nested.zip", zips + "/windows.zip"} {
		c := loaded(t, Options{Paths: []string{path}})
		if p, err := c.Prefab("SHED:café block"); err != nil || ecs.Bodies.In(p).Mass != 7 {
			t.Errorf("%s: %v, %v", path, p, err)
		}
		if !slices.Contains(c.Prefabs(), "shed:café block") {
			t.Errorf("%s: not listed", path)
		}
	}
}

func TestOverridesStackInLoadOrder(t *testing.T) {
	const override = "/overrides/a/prefabs/block.toml"
	c := loaded(t, Options{UserFolder: tree{
		"a/mod.toml": manifestOf("a", "1", ""), "a/prefabs/block.toml": blockPrefab + "friction = 0.1\nsize = 4",
		"b/mod.toml": manifestOf("b", "1", `"c"`), "b" + override: "format = 1\nextends = \"a:block\"\nmass = 9",
		"c/mod.toml": manifestOf("c", "1", `"a"`), "c" + override: "format = 1\nextends = \"a:block\"\nmass = 8\nfriction = 0.2",
		"c/overrides/a/prefabs/blocks.toml": blockPrefab,
	}.folder(t)})
	p, err := c.Prefab("a:block")
	if err != nil || ecs.Bodies.In(p).Mass != 9 || ecs.Colliders.In(p).Friction != 0.2 || ecs.BoxesOf(p)[0].Box.Half.X != 2 {
		t.Errorf("got %+v, %v", p, err)
	}
	if w := c.TakeWarnings(); len(w) != 1 || !strings.Contains(w[0], `overrides nothing: a has no prefabs/blocks.toml; did you mean "block.toml"?`) {
		t.Errorf("warnings %q", w)
	}
}

func TestAssetsThatGoRoundInCirclesAreRefused(t *testing.T) {
	c := loaded(t, Options{Paths: []string{tree{
		"mod.toml": manifestOf("a", "1", ""), "prefabs/x.toml": "format = 1\nextends = \"y\"", "prefabs/y.toml": "format = 1\nextends = \"x\"",
		"links/x.toml": "format = 1\nnext = \"y\"", "links/y.toml": "format = 1\nnext = \"x\"",
	}.folder(t)}})
	_, err := c.Prefab("a:x")
	wantError(t, err, "y.toml:2", "in a circle")

	links := &store.Kind[int]{Folder: store.Folder{Noun: "link", Path: "links"}}
	var bothStarted, done sync.WaitGroup
	bothStarted.Add(2)
	links.Read = func(s *store.Source) int {
		bothStarted.Done()
		bothStarted.Wait()
		return links.At(s, "next")
	}
	for _, name := range []string{"a:x", "a:y"} {
		done.Go(func() {
			_, err := links.Find(c.Store, nil, name)
			wantError(t, err, "in a circle")
		})
	}
	done.Wait()
}

func TestNamesStayInsideTheirMod(t *testing.T) {
	root := tree{"outside.png": "", "other.toml": blockPrefab, "a/mod.toml": manifestOf("a", "1", "")}.folder(t)
	if err := testenv.Symlink(filepath.Join(root, "outside.png"), filepath.Join(root, "a", "link.png")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	c := loaded(t, Options{Paths: []string{filepath.Join(root, "a")}})
	m := store.ModByID(c.Mods(), "a")
	for _, typed := range []string{"../../outside.png", `..\..\outside.png`, filepath.Join(root, "outside.png"), `C:\outside.png`, "../link.png"} {
		if f, err := (store.File{Mod: m, Path: "prefabs/x.toml"}).Beside(typed); err == nil {
			t.Errorf("%s led to %s", typed, f)
		}
	}
	if _, err := fs.ReadFile(m.Files, "LINK.png"); err == nil {
		t.Error("a link led out of the mod")
	}
	_, err := c.Prefab("a:../../other")
	wantError(t, err, "there is no prefab")
}

func TestOneNameGivesOnePointerOrAHint(t *testing.T) {
	c := loaded(t, Options{})
	first, _ := c.Prefab("base:rock")
	if second, _ := c.Prefab("Base:Rock"); first == nil || first != second {
		t.Errorf("got %p and %p", first, second)
	}
	for typed, want := range map[string]string{"base:crat": `did you mean "base:crate"?`, "crate": `did you mean "base:crate"?`, "farm:barn": `the mod "farm" is not loaded`} {
		_, err := c.Prefab(typed)
		wantError(t, err, want)
	}
}

func TestWhatIsWrongWithAnOptionIsNamed(t *testing.T) {
	for option, want := range map[string]string{
		`{ name = "a" }`:                                           "default",
		`{ name = "a b", default = 1 }`:                            "may hold only letters",
		`{ name = "a", default = 10, range = [1, 5] }`:             "must be a number from 1 to 5",
		`{ name = "a", default = 1, range = [1, 1] }`:              "must be above the first",
		`{ name = "a", default = 1, range = [0, 9], step = 0 }`:    "step",
		`{ name = "a", default = "x", choices = ["y"] }`:           `must be one of "y"`,
		`{ name = "a", default = true, range = [0, 1] }`:           `unknown key "option.range"`,
		`{ name = "a", default = "1", range = [0, 1] }`:            "must be a number, not text in quotes",
		`{ name = "a", default = [1] }`:                            "default",
		`{ name = "a", default = 1 }, { name = "A", default = 2 }`: "another option",
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "mod.toml"), []byte("format = 1\nid = 'm'\nversion = '1.0.0'\noption = ["+option+"]"), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(Options{Paths: []string{folder}}); err == nil || !strings.Contains(err.Error(), "mod.toml:4") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", option, err)
		}
	}
}

func TestANameMayHaveBackslashes(t *testing.T) {
	level, err := withAssemblies(t, tree{"prefabs/barn/bale.toml": blockPrefab}, "[[object]]\nprefab = 'Barn\\bale'\nposition = [0, 5]\n")
	if err != nil || level.Objects[0].Prefab.Name != "m:barn/bale" {
		t.Errorf("got %+v, %v", level, err)
	}
}

func TestAWinMayLeadToALevelOfALoader(t *testing.T) {
	root := tree{
		"mod.toml": manifestOf("m", "1", ""), "levels/two.maze": "",
		"levels/one.toml": "format = 2\ntrigger = [{ do = [{ action = 'win', level = 'two' }] }]\n" + plainSky,
	}.folder(t)
	load := func(fs.FS, string, *Catalogue) (*asset.Level, error) { return &asset.Level{}, nil }
	level, err := loaded(t, Options{Paths: []string{root}, LevelLoaders: map[string]LevelLoader{"Maze": load}}).Open("m:one", nil)
	if err != nil || level.Triggers[0].Do[0] != (asset.Win{NextLevel: "m:two"}) {
		t.Errorf("got %+v, %v", level, err)
	}
}
