package mods

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// penFolder holds a small mod that has one of each kind of asset.
const penFolder = "../systems/testdata/pen"

func sampleFile(f *testing.F, path string) []byte {
	f.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	return text
}

func wantNamed(t *testing.T, err error, file string) {
	t.Helper()
	if err != nil && !strings.Contains(err.Error(), file) {
		t.Errorf("%s is not named in: %v", file, err)
	}
}

func readerOf[T any](c *Catalogue, k *store.Kind[T]) func() error {
	return func() error {
		_, err := k.Find(c.Store, nil, "fuzz:it")
		return err
	}
}

// fuzzAssets reads bytes as each of some kinds of asset.
func fuzzAssets(f *testing.F, seeds []string, folders ...string) {
	for _, seed := range seeds {
		f.Add(sampleFile(f, seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		files := tree{"mod.toml": manifestOf("fuzz", "1", "")}
		for _, folder := range folders {
			files[folder+"/it.toml"] = string(text)
		}
		c := loaded(t, Options{Paths: []string{penFolder, files.folder(t)}})
		readers := map[string]func() error{
			"prefabs": readerOf(c, assets.Prefabs), "species": readerOf(c, assets.SpeciesKind), "materials": readerOf(c, assets.Materials),
			"sounds": readerOf(c, assets.Sounds), "textures": readerOf(c, assets.Textures), "avatars": readerOf(c, assets.Avatars),
		}
		for _, folder := range folders {
			wantNamed(t, readers[folder](), ".toml")
		}
	})
}

func FuzzPrefab(f *testing.F) {
	fuzzAssets(f, []string{
		penFolder + "/prefabs/gun.toml", "testdata/format1/prefabs/table.toml", "testdata/format1/prefabs/shrub.toml", "testdata/shed.toml",
	}, "prefabs")
}

func FuzzSpecies(f *testing.F) { fuzzAssets(f, []string{penFolder + "/species/beast.toml"}, "species") }

func FuzzSmallAssets(f *testing.F) {
	fuzzAssets(f, []string{penFolder + "/materials/tin.toml", penFolder + "/sounds/hum.toml", penFolder + "/textures/earth.toml"},
		"materials", "sounds", "textures", "avatars")
}

// FuzzLevel reads every table, but on ground that is ready made, since shaping it would take most of the time.
func FuzzLevel(f *testing.F) {
	f.Add(sampleFile(f, penFolder+"/levels/pen.toml"))
	f.Add([]byte(`format = 1
sky.colour = "#000000"
ground = {texture = "earth", patch = {corner = [0, 0], rows = [".4#", "#.."]}}
sculpt = {corner = [0, 0], spacing = 2, rows = ["0 -50", "10 0"]}
row = {prefab = "block", points = [[0, 0], [5, 5]], spacing = 1}
road = {points = [[0, 0], [5, 5]], texture = "earth"}
trigger = {name = "a", if = "not (fired(a) xor holds(a)) == fired(a)"}`))
	draft, err := loaded(f, Options{Paths: []string{penFolder}}).Draft(penFolder + "/levels/fuzz.toml")
	if err != nil {
		f.Fatal(err)
	}
	ground := asset.NewGridTerrain(geom.V2(-16, -16), 32, 2, make([]float32, 4))
	f.Fuzz(func(t *testing.T, text []byte) {
		_, err := draft.Level(text, ground, nil)
		wantNamed(t, err, ".toml")
	})
}

// readWhole loads mods, and reads every file of each.
func readWhole(t *testing.T, options Options, named string) {
	c, err := Load(options)
	wantNamed(t, err, named)
	if err != nil {
		return
	}
	defer c.Close() //nolint:errcheck // nothing was written
	for _, m := range c.Mods() {
		if m.Path != "" {
			_ = fs.WalkDir(m.Files, ".", func(name string, _ fs.DirEntry, _ error) error {
				_, err := m.Read(name)
				wantNamed(t, err, named)
				return nil
			})
		}
	}
}

func FuzzZip(f *testing.F) {
	f.Add([]byte(tree{"mod.toml": manifestOf("a", "1.0", ""), `Prefabs\b.toml`: "format = 1", "../c": ""}.zipped(f, "top/")))
	path := filepath.Join(f.TempDir(), "fuzz.zip")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		readWhole(t, Options{Paths: []string{path}}, filepath.Dir(path))
	})
}

func FuzzInstalledFolder(f *testing.F) {
	f.Add([]byte(manifestOf("a", "1.2.0-rc.1", `"base >= 1, < 2", "b@^1"`)), []byte("format = 1\noff = ['c']"))
	folder := tree{"a/mod.toml": "", "b/mod.toml": manifestOf("b", "1.0", "")}.folder(f)
	f.Fuzz(func(t *testing.T, manifest, switches []byte) {
		err := errors.Join(os.WriteFile(filepath.Join(folder, "a", store.ManifestName), manifest, 0o600), os.WriteFile(filepath.Join(folder, store.SwitchesName), switches, 0o600))
		if err != nil {
			t.Fatal(err)
		}
		readWhole(t, Options{UserFolder: folder}, folder)
	})
}
